//! Fine: the session has a timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
ssh2 = "0.9"

//- src/lib.rs
pub fn restart(socket: std::net::TcpStream) -> anyhow::Result<()> {
    let mut session = ssh2::Session::new()?;
    session.set_timeout(5000);
    session.set_tcp_stream(socket);
    session.handshake()?;
    let mut channel = session.channel_session()?;
    Ok(channel.exec("reboot")?)
}
