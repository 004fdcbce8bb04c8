//! Generates the gRPC client without protoc. As with a `.proto` file, the code lands out of the linter's sight.

use tonic_build::manual::{Builder, Method, Service};

fn main() {
    let get_order = Method::builder()
        .name("get_order")
        .route_name("GetOrder")
        .input_type("super::OrderRequest")
        .output_type("super::Order")
        .codec_path("tonic_prost::ProstCodec")
        .build();
    let orders = Service::builder().package("shop").name("Orders").method(get_order).build();
    Builder::new().build_server(false).compile(&[orders]);
}
