//! A module that a macro declares is read.

macro_rules! backends {
    ($($name:ident),+) => {
        $(mod $name;)+
        async fn fetch_all() {
            $(let _ = $name::fetch().await;)+
        }
    };
}

backends!(remote);

#[tokio::main]
async fn main() {
    fetch_all().await;
}

//- src/remote.rs
pub async fn fetch() -> reqwest::Result<reqwest::Response> {
    reqwest::get("http://127.0.0.1:1").await //~ missing-deadline
}
