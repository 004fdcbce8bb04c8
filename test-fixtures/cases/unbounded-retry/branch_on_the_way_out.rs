//! Fault: a branch after the success is no cap on the failures.
#[tokio::main]
async fn main() {
    let mut s = snmp2::AsyncSession::new_v2c("host:161", b"x", 0).await.unwrap();
    let max = std::env::args().count();
    let mut limit = max;
    let v = loop { //~ unbounded-retry
        let r = match s.getnext(&[1]).await {
            Ok(v) => { if max > 3 { limit += 1; } v }
            Err(snmp2::Error::AuthUpdated) => continue,
            Err(_) => return,
        };
        break r;
    };
    println!("{v:?} {limit}");
}
//- Cargo.toml
[package]
name="case"
version="0.1.0"
edition="2021"
[dependencies]
tokio={version="1",features=["full"]}
snmp2="0.4"
reqwest="0.12"
