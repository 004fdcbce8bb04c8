use std::io::{BufRead, Write};
use std::time::Duration;

use anyhow::{Result, bail};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};

const LIMIT: Duration = Duration::from_secs(2);

pub async fn socket_timed_connect_then_read(address: &str) -> Result<String> {
    let mut stream = timeout(LIMIT, TcpStream::connect(address)).await??;
    timeout(LIMIT, stream.write_all(b"STATUS\n")).await??;
    let mut line = String::new();
    BufReader::new(stream).read_line(&mut line).await?;
    Ok(line)
}

pub async fn socket_timed_connect_then_upload(address: &str) -> Result<()> {
    let snapshot = vec![b'.'; 16 << 20];
    let mut stream = timeout(LIMIT, TcpStream::connect(address)).await??;
    stream.write_all(&snapshot).await?;
    Ok(())
}

pub async fn socket_raced_with_a_sleep(address: &str) -> Result<u8> {
    let exchange = async {
        let mut stream = TcpStream::connect(address).await?;
        stream.write_all(b"STATUS\n").await?;
        stream.read_u8().await
    };
    tokio::select! {
        status = exchange => Ok(status?),
        () = sleep(LIMIT) => bail!("{address} did not answer"),
    }
}

pub async fn socket_timeout_of_duration_max(address: &str) -> Result<u8> {
    timeout(Duration::MAX, async {
        let mut stream = TcpStream::connect(address).await?;
        stream.write_all(b"STATUS\n").await?;
        Ok(stream.read_u8().await?)
    })
    .await?
}

pub fn std_socket_timeouts(address: &str) -> Result<String> {
    let mut stream = std::net::TcpStream::connect_timeout(&address.parse()?, LIMIT)?;
    stream.set_read_timeout(Some(LIMIT))?;
    stream.set_write_timeout(Some(LIMIT))?;
    stream.write_all(b"STATUS\n")?;
    let mut line = String::new();
    std::io::BufReader::new(stream).read_line(&mut line)?;
    Ok(line)
}

pub async fn std_socket_timeouts_after_from_std(address: &str) -> Result<u8> {
    let mut stream = std::net::TcpStream::connect_timeout(&address.parse()?, LIMIT)?;
    stream.set_read_timeout(Some(LIMIT))?;
    stream.set_write_timeout(Some(LIMIT))?;
    stream.write_all(b"STATUS\n")?;
    stream.set_nonblocking(true)?;
    Ok(TcpStream::from_std(stream)?.read_u8().await?)
}
