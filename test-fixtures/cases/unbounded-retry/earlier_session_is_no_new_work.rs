//! A session that does I/O and idles is not a job that the reconnect holds up. A received message is.

use std::time::Duration;

use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::sync::mpsc::Receiver;
use tokio::time::sleep;

async fn session(stream: &mut TcpStream, bytes: &mut Receiver<u8>) {
    if let Some(byte) = bytes.recv().await {
        let _ = stream.write_u8(byte).await;
    }
}

async fn uplink(mut stream: TcpStream, mut bytes: Receiver<u8>) {
    loop {
        session(&mut stream, &mut bytes).await;
        stream = loop { //~ unbounded-retry note
            match TcpStream::connect("uplink:7000").await {
                Ok(stream) => break stream,
                Err(_) => sleep(Duration::from_secs(1)).await,
            }
        };
    }
}

async fn courier(mut bytes: Receiver<u8>) {
    loop {
        let Some(byte) = bytes.recv().await else { return };
        let mut stream = loop { //~ unbounded-retry warning
            match TcpStream::connect("sink:7000").await {
                Ok(stream) => break stream,
                Err(_) => sleep(Duration::from_secs(1)).await,
            }
        };
        let _ = stream.write_u8(byte).await;
    }
}

pub fn start(stream: TcpStream, samples: Receiver<u8>, orders: Receiver<u8>) {
    tokio::spawn(uplink(stream, samples));
    tokio::spawn(courier(orders));
}
