use expect_test::expect;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, list, manifest, run_in_repository, text};

/// Ends each program: `get(n)` takes up to `n` seconds, and `hang()` any time.
const HELPERS: &str = r#"
use std::time::Duration;
use tokio::time::{sleep, timeout};
async fn get(seconds: u64) -> bool {
    let limit = Duration::from_secs(seconds);
    reqwest::Client::new().get("http://localhost").timeout(limit).send().await.is_ok()
}
async fn hang() -> bool {
    reqwest::get("http://localhost").await.is_ok()
}
"#;

/// Three routes with no layer around them.
const ROUTES: &str = r#"pub fn routes() -> axum::Router {
    let api = axum::Router::new().route("/slow", axum::routing::get(slow)).route("/sum", axum::routing::post(sum));
    axum::Router::new().nest("/api", api).route("/export", axum::routing::get(export))
}
async fn slow() {
    let _ = timeout(Duration::from_secs(8), hang()).await;
}
async fn sum() {
    get(3).await;
    get(4).await;
}
async fn export() {
    get(40).await;
}"#;

pub fn library(source: &str) -> Sandbox {
    Sandbox::library(&format!("{source}{HELPERS}"))
}

#[track_caller]
fn entry(sandbox: &Sandbox, function: &str) -> Value {
    let report = sandbox.run(&["budget", function, "--format", "json"]).exits(0).json();
    let [only] = list(&report["entries"]) else { panic!("not one entry: {report:#}") };
    only.clone()
}

#[test]
fn the_example_has_two_faults_and_its_twin_none() {
    let report = run_in_repository("test-fixtures/example-service", &["--format", "json"]).exits(1).json();
    let rules: Vec<_> = list(&report["findings"]).iter().map(|it| text(&it["rule"])).collect();
    assert_eq!(rules, ["missing-deadline", "timeout-inversion"]);
    let run = run_in_repository("test-fixtures/example-service-repaired", &["--strict", "--fail-on", "note"]);
    assert_eq!(run.exits(0).says("0 unbounded, 0 unknown").stdout, "");
}

#[test]
fn worst_cases_follow_the_shape_of_the_code() {
    for (body, certainty, milliseconds) in [
        ("get(2).await; get(3).await;", "exact", 5000),
        ("if flag { get(2).await; } else { get(3).await; }", "exact", 3000),
        ("tokio::join!(get(2), get(3));", "exact", 3000),
        ("tokio::select! { _ = get(2) => {} _ = get(3) => {} }", "exact", 2000),
        ("let _ = timeout(Duration::from_secs(4), hang()).await;", "exact", 4000),
        ("for _ in 0..3 { if get(2).await { return; } sleep(Duration::from_secs(1)).await; }", "exact", 9000),
        ("for _ in 0..1000 { get(2).await; }", "exact", 2_000_000),
        ("let a = tokio::spawn(get(2)); let b = tokio::spawn(get(3)); a.await; b.await;", "exact", 3000),
        ("let a = tokio::spawn(get(5)); get(2).await; a.await; get(1).await;", "exact", 6000),
        ("tokio::spawn(hang()); get(2).await;", "exact", 2000),
        ("get(2).await; get(seconds).await;", "at-least", 2000),
        ("for _ in items { get(2).await; }", "at-least", 2000),
        ("get(seconds).await;", "unknown", 0),
        ("get(2).await; hang().await;", "unbounded", 2000),
        ("while !get(2).await {}", "unbounded", 2000),
    ] {
        let sandbox =
            library(&format!("pub async fn run(flag: bool, seconds: u64, items: Vec<u8>) {{ {body} }}"));
        let entry = entry(&sandbox, "run");
        let number = (certainty == "exact").then_some(milliseconds);
        let found = json!([entry["certainty"], entry["at_least_ms"], entry["worst_case_ms"]]);
        assert_eq!(found, json!([certainty, milliseconds, number]), "{body}");
    }
}

#[test]
fn a_library_s_own_retries_and_pauses_are_added_up() {
    let middleware = |policy: &str| {
        format!(
            "let policy = reqwest_retry::policies::ExponentialBackoff::builder(){policy};
            let http = reqwest_middleware::ClientBuilder::new(reqwest::Client::builder().timeout(seconds(5)).build()?)
                .with(reqwest_retry::RetryTransientMiddleware::new_with_policy(policy))
                .build();
            http.get(\"http://localhost\").send().await?.text().await?;"
        )
    };
    let aws = |timeouts: &str, retries: &str| {
        format!(
            "let timeouts = aws_config::timeout::TimeoutConfig::builder().operation_attempt_timeout(seconds(5)){timeouts}.build();
            let config = aws_config::from_env().timeout_config(timeouts){retries}.load().await;
            aws_sdk_s3::Client::new(&config).head_object().send().await?;"
        )
    };
    let store = |retry: &str| {
        format!(
            "let store = object_store::aws::AmazonS3Builder::from_env(){retry}.build()?;
            store.head(&\"key\".into()).await?;"
        )
    };
    for (body, milliseconds) in [
        (store(""), 225_000),
        (store(".with_retry(object_store::RetryConfig { max_retries: 1, ..Default::default() })"), 60_100),
        (middleware(".build_with_max_retries(3)"), 27_000),
        (middleware(".retry_bounds(seconds(2), seconds(3)).build_with_max_retries(2)"), 20_000),
        (aws("", ""), 18_000),
        (aws(".operation_timeout(seconds(12))", ""), 12_000),
        (aws("", ".retry_config(aws_config::retry::RetryConfig::disabled())"), 5_000),
        (aws("", ".retry_config(aws_config::retry::RetryConfig::standard().with_max_attempts(4))"), 27_000),
    ] {
        let sandbox = Sandbox::library(&format!(
            "fn seconds(count: u64) -> std::time::Duration {{ std::time::Duration::from_secs(count) }}
            pub async fn run() -> anyhow::Result<()> {{ {body} Ok(()) }}"
        ));
        sandbox.write(
            "Cargo.toml",
            "[package]\nname = 'case'\nedition = '2024'\n[dependencies]\nreqwest = '0.13'\nreqwest-middleware = '0.5'\n\
             reqwest-retry = '0.9'\naws-config = '1'\naws-sdk-s3 = '1'\nobject_store = '0.14'\n",
        );
        assert_eq!(entry(&sandbox, "run")["worst_case_ms"], json!(milliseconds), "{body}");
    }
}

#[test]
fn a_total_limit_caps_the_phases_that_it_covers() {
    let sandbox = Sandbox::library(
        "use std::time::Duration;
        pub async fn run() {
            let client = store::Client::new().dial(Duration::from_secs(2)).total(Duration::from_secs(10));
            client.get().await;
        }",
    );
    sandbox.write("Cargo.toml", manifest("case") + "store = '1'").write(
        "deadline.toml",
        "[[library]]
        crates = ['store']
        limits = { dial = { kind = 'total' }, total = { kind = 'total' } }
        types.Client.role = 'client'
        functions = { 'Client::new' = 'new(Client)', 'Client::dial' = 'set(dial, $0, $1)', \
            'Client::total' = 'set(total, $0, $1)', 'Client::get' = 'async(wait(get, $0))' }
        waits.get = { what = 'read', on = 'store', system = 'cache', remedy = '', \
            phases = { connect = ['dial', 'total'], reply = ['total'] } }",
    );
    assert_eq!(entry(&sandbox, "run")["worst_case_ms"], 10_000);
}

#[test]
fn the_tree_shows_each_hop_and_marks_where_a_limit_runs_out() {
    let sandbox = library(
        r#"pub async fn page(is_cached: bool) {
    let _ = timeout(Duration::from_secs(10), load(is_cached)).await;
}
async fn load(is_cached: bool) {
    if is_cached {
        get(1).await;
    } else {
        tokio::join!(get(2), async { get(3).await; get(1).await });
    }
    for _ in 0..3 {
        get(3).await;
    }
    println!("{}", never_waits());
}
fn never_waits() -> u8 { 0 }"#,
    );
    expect![[r#"
        exported: budget none, worst case 10 s, slack -

        page                             10 s  ███████████████·····  src/lib.rs:1
        └ timeout 10 s                   10 s  ███████████████·····  src/lib.rs:2
          └ load                         13 s  ████████████████████  src/lib.rs:2
            ├ get                        1 s   ██··················  src/lib.rs:6   not on the longest path
            │ └ HTTP request `send`      1 s   ██··················  src/lib.rs:20  timeout 1 s
            ├ side by side               4 s   ██████··············  src/lib.rs:8
            │ ├ get                      2 s   ███·················  src/lib.rs:8
            │ │ └ HTTP request `send`    2 s   ███·················  src/lib.rs:20  timeout 2 s
            │ └ in sequence              4 s   ██████··············  src/lib.rs:8
            │   ├ get                    3 s   █████···············  src/lib.rs:8
            │   │ └ HTTP request `send`  3 s   █████···············  src/lib.rs:20  timeout 3 s
            │   └ get                    1 s   ·····█··············  src/lib.rs:8
            │     └ HTTP request `send`  1 s   ·····█··············  src/lib.rs:20  timeout 1 s
            └ get                        9 s   ······██████████████  src/lib.rs:11  ◀ the 10 s above runs out here; 3 times
              └ HTTP request `send`      3 s   ······█████·········  src/lib.rs:20  timeout 3 s
    "#]].assert_eq(&sandbox.run(&["budget", "page"]).exits(0).stdout);
    let inner = entry(&sandbox, "load");
    assert_eq!(
        json!([inner["kind"], inner["budget_ms"], inner["slack_ms"]]),
        json!(["function", 10_000, -3000])
    );
}

#[test]
fn the_further_rounds_of_a_loop_follow_its_first() {
    let entry = entry(&library("pub async fn run() { while !get(2).await {} get(1).await; }"), "run");
    let hops = list(&entry["hops"]).iter().filter(|hop| hop["depth"] == 0);
    assert_eq!(hops.map(|hop| text(&hop["certainty"])).collect::<Vec<_>>(), ["exact", "unbounded", "exact"]);
}

#[test]
fn a_function_is_named_by_the_end_of_its_path() {
    let sandbox = library(
        "pub async fn load() { Store.load().await; get(1).await; }
        struct Store;
        impl Store { async fn load(&self) { get(2).await; } }
        pub fn idle() {}",
    );
    let report = sandbox.run(&["budget", "load", "--format", "json"]).json();
    let found: Vec<_> = list(&report["entries"]).iter().map(|it| [&it["function"], &it["kind"]]).collect();
    assert_eq!(json!(found), json!([["load", "exported"], ["Store::load", "function"]]));
    assert_eq!(entry(&sandbox, "Store::load")["worst_case_ms"], 2000);
    assert_eq!(entry(&sandbox, "case::load")["worst_case_ms"], 3000);
    sandbox.run(&["budget", "laod"]).refuses("did you mean `load`?");
    sandbox.run(&["budget", "idle"]).refuses("only a function that waits");
}

#[test]
fn unreadable_code_is_not_passed_over() {
    library("mod missing;\npub async fn run() { get(1).await; }")
        .run(&["budget"])
        .says("src/lib.rs:1:5: this code is left out")
        .prints("1 s");
}

#[test]
fn a_declared_budget_holds_the_routes_that_it_names() {
    let sandbox = library(ROUTES);
    sandbox.run(&[]).exits(0);
    sandbox.write("deadline.toml", "[[budget]]\nname = 'the gateway'\nroute = '/api/*'\nlimit = '5s'");
    assert_eq!(sandbox.sites(&[]), ["budget-overrun src/lib.rs:8", "timeout-inversion src/lib.rs:6"]);
    sandbox.run(&[]).prints("the 5 s that the gateway gives it");
    expect![[r#"
        Entry point    Function  Budget  Worst case  Slack     Where
        GET /api/slow  slow      5 s     8 s         3 s over  src/lib.rs:5
        GET /export    export    none    40 s        -         src/lib.rs:12
        POST /api/sum  sum       5 s     7 s         2 s over  src/lib.rs:8
    "#]]
    .assert_eq(&sandbox.run(&["budget"]).exits(0).stdout);
    expect![[r#"
        POST /api/sum: budget 5 s, worst case 7 s, slack 2 s over

        budget from the gateway  5 s  ██████████████······  src/lib.rs:8
        sum                      7 s  ████████████████████  src/lib.rs:8
        ├ get                    3 s  █████████···········  src/lib.rs:9
        │ └ HTTP request `send`  3 s  █████████···········  src/lib.rs:19  timeout 3 s
        └ get                    4 s  ·········███████████  src/lib.rs:10
          └ HTTP request `send`  4 s  ·········███████████  src/lib.rs:19  ◀ the 5 s above runs out here; timeout 4 s
    "#]].assert_eq(&sandbox.run(&["budget", "sum"]).exits(0).stdout);

    sandbox.write("deadline.toml", "[[budget]]\nroute = 'POST /api/*'\nlimit = '5s'");
    assert_eq!(sandbox.sites(&[]), ["budget-overrun src/lib.rs:8"]);
    sandbox.write("deadline.toml", "[[budget]]\nroute = '/v2/*'\nlimit = '5s'");
    sandbox.run(&[]).refuses("deadline.toml:2:9: `/v2/*` matches no route");
}

#[test]
fn a_declared_budget_holds_a_function_that_is_no_entry_point() {
    let sandbox = library(
        "pub async fn run() { step().await; get(9).await; }\nasync fn step() { get(3).await; get(4).await; }",
    );
    sandbox.write("deadline.toml", "[[budget]]\nfunction = 'step'\nlimit = '5s'");
    assert_eq!(sandbox.sites(&[]), ["budget-overrun src/lib.rs:2"]);
    assert_eq!(entry(&sandbox, "step")["slack_ms"], -2000);
    sandbox.edit("deadline.toml", "5s", "8s").run(&[]).exits(0);
    sandbox.edit("deadline.toml", "step", "stpe").run(&[]).refuses("`stpe` matches no function that waits");
}

#[test]
fn an_rpc_is_followed_into_the_service_that_answers_it() {
    let sandbox = Sandbox::empty();
    sandbox.write("Cargo.toml", "[workspace]\nmembers = ['front', 'fares']").package(
        "front",
        "front",
        r#"mod proto { tonic::include_proto!("fares"); }
#[tokio::main]
async fn main() {
    let endpoint = tonic::transport::Endpoint::from_static("http://localhost");
    let channel = endpoint.timeout(std::time::Duration::from_secs(10)).connect_lazy();
    let _ = proto::fares_client::FaresClient::new(channel).quote(()).await;
}"#,
    );
    sandbox.package(
        "fares",
        "fares",
        r#"mod proto { tonic::include_proto!("fares"); }
use tonic::{Request, Response, Status, transport::{Channel, Server}};
struct Table;
#[tonic::async_trait]
impl proto::fares_server::Fares for Table {
    async fn quote(&self, request: Request<()>) -> Result<Response<()>, Status> {
        let channel = Channel::from_static("http://localhost").connect_lazy();
        let mut onward = Request::new(());
        onward.set_timeout(std::time::Duration::from_secs(15));
        proto::taxes_client::TaxesClient::new(channel).rate(onward).await
    }
}
#[tokio::main]
async fn main() {
    let service = proto::fares_server::FaresServer::new(Table);
    let _ = Server::builder().add_service(service).serve(([127, 0, 0, 1], 80).into()).await;
}"#,
    );
    let inversions = ["--select", "timeout-inversion"];
    assert_eq!(sandbox.sites(&inversions), ["timeout-inversion fares/src/main.rs:9"]);
    sandbox.run(&inversions).prints("front/src/main.rs:5").prints("gives up after 10 s");
    expect![[r#"
        main: budget none, worst case 10 s, slack -

        main                         10 s  █████████████·······  front/src/main.rs:3
        └ gRPC call `quote`          10 s  █████████████·······  front/src/main.rs:6   timeout 10 s
          └ handled by Table::quote  15 s  ████████████████████  fares/src/main.rs:6
            └ gRPC call `rate`       15 s  ████████████████████  fares/src/main.rs:10  ◀ no shorter than the limit above, 10 s; set_timeout 15 s; a fixed timeout, not what is left of the inbound deadline
    "#]].assert_eq(&sandbox.run(&["budget", "front::main"]).exits(0).stdout);
    assert_eq!(entry(&sandbox, "Table::quote")["slack_ms"], -5000);

    sandbox.edit("fares/src/main.rs", "from_secs(15)", "from_secs(8)").run(&inversions).exits(0);
    sandbox.run(&["budget", "quote"]).prints("a fixed timeout");
    sandbox.edit("fares/src/main.rs", "from_secs(8)", "from_secs(8).min(time_left(&request))");
    assert!(!sandbox.run(&["budget", "quote"]).exits(0).stdout.contains("a fixed timeout"));
}

/// There are 2^60 paths, so this ends only if no stage follows them one by one.
#[test]
fn sixty_layers_that_each_call_the_next_twice_give_a_small_tree() {
    for (parameter, first, second, last) in [
        ("limit: Duration", "limit", "limit", "timeout(limit, hang()).await"),
        ("limit: Duration", "limit + Duration::from_millis(#)", "limit * 2", "timeout(limit, hang()).await"),
        ("limit: Duration", "Duration::from_millis(1#)", "Duration::from_millis(2#)", "sleep(limit).await"),
        ("work: impl Fn() -> u64", "|| work() + 1", "|| work() + #", "get(work()).await"),
    ] {
        let layer = |depth: usize| {
            let calls = [first, second].map(|it| format!("layer{}({it}).await;", depth + 1)).concat();
            format!("async fn layer{depth}({parameter}) {{ {} }}\n", calls.replace('#', &depth.to_string()))
        };
        let argument = if parameter.starts_with("work") { "|| 1" } else { "Duration::from_secs(1)" };
        let sandbox = library(&format!(
            "pub async fn top() {{ let _ = timeout(Duration::from_secs(5), layer0({argument})).await; }}
            {} async fn layer60({parameter}) {{ let _ = {last}; }}",
            (0..60).map(layer).collect::<String>()
        ));
        let entry = entry(&sandbox, "top");
        assert_eq!(entry["worst_case_ms"], 5000, "{first}");
        assert!((20..500).contains(&list(&entry["hops"]).len()), "{first}");
        sandbox.run(&["--strict", "--fail-on", "never"]).exits(0);
    }
}
