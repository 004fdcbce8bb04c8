//! Fault: no argument can end the loop, so it is reported itself.
async fn walk(s: &mut snmp2::AsyncSession, max: usize, auth: Option<u8>) {
    let mut data = vec![];
    let mut limit = max;
    let v = loop { //~ unbounded-retry
        let r = match s.getnext(&[1]).await {
            Ok(v) => { if data.is_empty() { data = match auth { None => { log::info!("a"); vec![1] } Some(p) => { log::info!("b"); vec![p] } }; } v }
            Err(snmp2::Error::AuthUpdated) => continue,
            Err(e) => { if auth.is_none() { log::error!("{e}"); } return; }
        };
        break r;
    };
    println!("{v:?} {limit} {data:?}");
}
#[tokio::main]
async fn main() {
    let mut s = snmp2::AsyncSession::new_v2c("host:161", b"x", 0).await.unwrap();
    walk(&mut s, std::env::args().count(), None).await;
}
//- Cargo.toml
[package]
name="case"
version="0.1.0"
edition="2021"
[dependencies]
tokio={version="1",features=["full"]}
snmp2="0.4"
log="0.4"
