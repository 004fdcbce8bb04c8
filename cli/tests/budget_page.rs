//! `cargo deadline budget --format html`

use std::process::Command;

use crate::budget::library;
use crate::sandbox::{Run, Sandbox};

/// Two routes. The second is over its budget, and has markup and an escape character in its path.
fn with_page() -> Sandbox {
    let sandbox = library(
        r#"pub fn routes() -> axum::Router {
    let routes = axum::Router::new().route("/stock", axum::routing::get(stock));
    routes.route("/</b><img src=x>&amp;\x1b[2J", axum::routing::get(export))
}
async fn stock() { get(1).await; }
async fn export() { get(40).await; }"#,
    );
    sandbox.write("deadline.toml", "[[budget]]\nname = '<hr>'\nroute = '*'\nlimit = '5s'");
    assert_eq!(sandbox.run(&["budget", "--format", "html", "--output", "page.html"]).exits(0).stdout, "");
    sandbox
}

#[test]
fn text_from_the_code_stays_text() {
    let sandbox = with_page();
    let page = sandbox.read("page.html");
    assert!(
        page.contains("GET /&lt;/b&gt;&lt;img src=x&gt;&amp;amp;␛[2J") && page.contains("from &lt;hr&gt;")
    );
    assert_eq!(page.matches("<details").count(), page.matches("</details>").count());
    sandbox.run(&["budget"]).prints("&amp;␛[2J");
    sandbox.run(&["budget", "export"]).prints("&amp;␛[2J");
}

const VISIT: &str = r##"<script>
  const visible = selector => [...document.querySelectorAll(selector)].filter(it => it.checkVisibility());
  const type = text => {
    filter.value = text;
    filter.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const titles = () => visible(".entry > summary b").map(it => it.textContent.slice(0, 6)).join();
  const seen = { foreign: document.querySelectorAll("img, hr").length, all: titles() };
  type("STOCK get");
  seen.filtered = titles();
  const [budget, work] = visible(".track i").map(it => it.getBoundingClientRect().width);
  seen.scale = Math.round(budget / work);
  seen.hops = visible(".hop").length;
  visible("summary.hop")[0].click();
  seen.folded = visible(".hop").length;
  type("");
  over.click();
  seen.over = titles();
  document.body.textContent = JSON.stringify(seen).replaceAll("<", "(");
</script>"##;

#[test]
#[ignore = "needs `chromium`"]
fn the_page_filters_and_folds_in_a_browser() {
    let sandbox = with_page();
    sandbox.write("page.html", sandbox.read("page.html") + VISIT);
    let mut chromium = Command::new("chromium");
    // Its sandbox cannot start as root, which is how containers run.
    chromium.args(["--headless", "--no-sandbox", "--disable-background-networking", "--dump-dom"]);
    chromium.arg(format!("--user-data-dir={}", sandbox.path("profile").display()));
    Run::from(chromium.arg(sandbox.path("page.html")).output().unwrap()).exits(0).prints(
        r#"{"foreign":0,"all":"GET /(,GET /s","filtered":"GET /s","scale":5,"hops":4,"folded":2,"over":"GET /("}"#,
    );
}
