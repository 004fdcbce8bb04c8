//! Fault: S3 has no default limit on the response, for one request or for a page.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
aws-config = "1"
aws-sdk-s3 = "1"

//- src/lib.rs
use aws_config::BehaviorVersion;
use aws_sdk_s3::Client;

pub struct Bucket {
    client: Client,
}

impl Bucket {
    pub async fn open() -> Self {
        Self { client: Client::new(&aws_config::load_defaults(BehaviorVersion::latest()).await) }
    }

    pub async fn remove(&self, key: &str) -> anyhow::Result<()> {
        self.client.delete_object().bucket("photos").key(key).send().await?; //~ missing-deadline
        Ok(())
    }

    pub async fn pages(&self) -> anyhow::Result<usize> {
        let pages = self.client.list_objects_v2().bucket("photos").into_paginator().send();
        Ok(pages.try_collect().await?.len()) //~ missing-deadline
    }
}
