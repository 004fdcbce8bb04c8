//! What a user tells the analysis in `deadline.toml`.

use crate::manual;
use crate::sandbox::{Sandbox, manifest};

/// A program that depends on `ledger`, which has no built-in description.
fn program(source: &str) -> Sandbox {
    let sandbox = Sandbox::program(&format!("use std::time::Duration; {source}"));
    sandbox.write("Cargo.toml", manifest("case") + "ledger = '1'");
    sandbox
}

#[track_caller]
fn changes(source: &str, declaration: &str, before: &[&str], after: &[&str]) {
    let sandbox = program(source);
    let sites = || sandbox.sites(&[]).iter().map(|site| site.replace("src/main.rs:", "")).collect::<Vec<_>>();
    assert_eq!(sites(), before, "with no declaration");
    sandbox.write("deadline.toml", declaration);
    assert_eq!(sites(), after, "with {declaration}");
}

#[test]
fn a_function_of_the_workspace_is_declared_io() {
    let source = "mod store { pub struct Client; impl Client { pub async fn get(&self) {} } }
        #[tokio::main] async fn main() {
            store::Client.get().await;
            let _ = tokio::time::timeout(Duration::from_secs(1), store::Client.get()).await;
        }";
    for path in ["store::Client::get", "Client::get", "crate::store::Client::*", "case::store::*"] {
        changes(source, &format!("io = ['{path}']"), &[], &["missing-deadline 3"]);
    }
}

#[test]
fn a_function_of_a_dependency_is_declared_io() {
    let source = "#[tokio::main] async fn main() {
            ledger::sync().await;
            ledger::Client::new().balance().await;
            ledger::local().await;
        }";
    let declaration = "io = ['ledger::sync', 'ledger::Client::balance']";
    changes(source, declaration, &[], &["missing-deadline 2", "missing-deadline 3"]);
}

#[test]
fn a_declared_function_blocks_unless_it_is_async() {
    let source = "fn read() {}
        fn main() {
            read();
        }";
    changes(source, "io = ['read']", &[], &["missing-deadline 3"]);
}

#[test]
fn a_function_is_declared_a_timeout() {
    let source = "async fn within<F: Future>(limit: Duration, work: F) -> F::Output { work.await }
        #[tokio::main] async fn main() {
            let _ = within(Duration::from_secs(1), reqwest::get(\"http://localhost\")).await;
        }";
    changes(source, "timeouts = ['within']", &["missing-deadline 3"], &[]);
    let source = "#[tokio::main] async fn main() {
            let inner = || tokio::time::timeout(Duration::from_secs(9), reqwest::get(\"http://localhost\"));
            let _ = ledger::within(inner, Duration::from_secs(1)).await;
        }";
    changes(source, "timeouts = ['ledger::within']", &[], &["timeout-inversion 2"]);
}

#[test]
fn a_type_is_declared_a_context() {
    let source = "#[tokio::main] async fn main() { handle(&Context::new()).await; }
        async fn handle(context: &Context) {
            load(&Context::new()).await;
            load(context).await;
        }
        async fn load(context: &Context) { ledger::sync(context).await; }";
    let own = "struct Context { id: u64 } impl Context { fn new() -> Self { Self { id: 0 } } }";
    changes(&format!("{source} {own}"), "contexts = ['Context']", &[], &["fresh-root-context 3"]);
    let method = "impl Context { async fn ping(&self) { reqwest::get(\"http://localhost\").await; } }";
    let source_with_method =
        format!("{own} {method} #[tokio::main] async fn main() {{ Context::new().ping().await; }}");
    changes(
        &source_with_method,
        "contexts = ['Context']",
        &["missing-deadline 1"],
        &["ignored-cancellation 1", "missing-deadline 1"],
    );
    let imported = format!("{source} use ledger::Context;");
    changes(&imported, "contexts = ['ledger::Context']", &[], &["fresh-root-context 3"]);
}

#[test]
fn only_the_pool_of_the_named_function_is_server_limited() {
    let source = "fn orders() -> sqlx::PgPool {
            sqlx::PgPool::connect_lazy(\"postgres://localhost/orders\").unwrap()
        }
        fn reports() -> sqlx::PgPool { sqlx::PgPool::connect_lazy(\"postgres://localhost/reports\").unwrap() }
        #[tokio::main] async fn main() {
            let _ = sqlx::query(\"SELECT 1\").execute(&orders()).await;
            let _ = sqlx::query(\"SELECT 1\").execute(&reports()).await;
        }";
    let (first, second) = ("missing-deadline 6", "missing-deadline 7");
    changes(source, "server-limited = ['orders']", &[first, second], &[second]);
    changes(source, "server-limited = ['reports']", &[first, second], &[first]);
}

fn library_in_the_manual() -> String {
    let page = manual::read("docs/describing-libraries.md");
    page.split_once("```toml\n").unwrap().1.split_once("```").unwrap().0.to_owned()
}

#[test]
fn the_manuals_library_is_understood() {
    let source = "#[tokio::main] async fn main() {
            ledger::Client::connect(\"a\").balance().await;
            ledger::Client::connect(\"b\").with_timeout(Duration::from_secs(1)).transfer().await;
        }";
    changes(source, &library_in_the_manual(), &[], &["missing-deadline 2"]);
}

#[test]
fn a_mistake_in_a_library_is_named() {
    let sandbox = program("fn main() {}");
    for (right, wrong, cause) in [
        ("phases", "phase", "deadline.toml:11:1: unknown key `phase`; did you mean `phases`?"),
        ("\"total\"", "\"totl\"", "deadline.toml:5:20: unknown value `totl`"),
        ("async(", "asnyc(", "deadline.toml:20:33: `asnyc` is no effect"),
        ("wait(call", "wait(cal", "names `cal`, which is not in `waits`"),
        ("[\"timeout\"]", "[\"timout\"]", "names `timout`, which is not in `limits`"),
        ("\"ledger\"]", "\"legder\"]", "`legder` is no dependency"),
    ] {
        sandbox.write("deadline.toml", library_in_the_manual()).edit("deadline.toml", right, wrong);
        sandbox.run(&[]).refuses(cause);
    }
}

#[test]
fn a_misspelt_key_or_path_is_named_at_its_place() {
    let sandbox = program("struct Context; async fn read() {} fn main() {}");
    for (declaration, cause) in [
        ("timeout = ['read']", "1:1: unknown key `timeout`; did you mean `timeouts`?"),
        ("io = ['read', 'raed']", "1:15: `raed` names no function"),
        ("io = ['legder::sync']", "1:7: `legder::sync` names no function"),
        ("timeouts = ['Context']", "1:13: `Context` names no function"),
        ("contexts = ['read']", "1:13: `read` names no type"),
        ("server-limited = ['pool']", "1:19: `pool` names no function"),
        ("server-limited = ['sqlx::PgPool::connect']", "1:19: `sqlx::PgPool::connect` names no function"),
    ] {
        sandbox.write("deadline.toml", declaration).run(&[]).refuses(cause);
    }
}
