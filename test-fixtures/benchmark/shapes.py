"""Workspaces of any size, each stressing one part of the analysis. All hold a wait with no limit."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

Files = dict[str, str]

WAIT = 'let _ = client.get("http://localhost/").send().await;'
CLIENT = "let client = reqwest::Client::new();"


@dataclass(frozen=True)
class Shape:
    files: Callable[[int], Files]
    small_size: int

    def write(self, folder: Path, scale: int) -> None:
        for name, text in self.files(self.small_size * scale).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)


def manifest(name: str, more_dependencies: str = "") -> str:
    package = f'[package]\nname = "{name}"\nversion = "0.1.0"\nedition = "2024"\n'
    return f'{package}\n[dependencies]\nreqwest = "0.12"\ntokio = "1"\n{more_dependencies}'


def program(items: Iterable[str], statements: Iterable[str]) -> Files:
    lines = [*items, "#[tokio::main]", "async fn main() {", CLIENT, *statements, "}", ""]
    return {"Cargo.toml": manifest("shape"), "src/main.rs": "\n".join(lines)}


def step(number: int, body: str) -> str:
    return f"pub async fn step_{number}(client: &reqwest::Client) {{\n    {body}\n}}"


def many_crates(size: int) -> Files:
    """A binary tree of libraries under one program."""
    files = {"Cargo.toml": '[workspace]\nmembers = ["crates/*"]\n'}
    for number in range(size):
        children = [f"part_{child}" for child in (2 * number + 1, 2 * number + 2) if child < size]
        paths = "".join(f'{child} = {{ path = "../{child}" }}\n' for child in children)
        calls = " ".join(f"{child}::step_0(client).await;" for child in children)
        steps = [step(n, f"step_{n + 1}(client).await;") for n in range(9)] + [step(9, f"{WAIT} {calls}")]
        files[f"crates/part_{number}/Cargo.toml"] = manifest(f"part_{number}", paths)
        files[f"crates/part_{number}/src/lib.rs"] = "\n".join(steps)
    files["crates/part_0/src/main.rs"] = program([], ["part_0::step_0(&client).await;"])["src/main.rs"]
    return files


def long_function(size: int) -> Files:
    statements = (
        f'let reply_{n} = client.get("http://localhost/").send().await;\n'
        f"if reply_{n}.is_err() {{ failures += 1; }}"
        for n in range(size)
    )
    return program([], ["let mut failures = 0;", *statements])


def event_loop(size: int) -> Files:
    """One loop whose branches move eight counters, so that its paths differ in very many ways."""
    branches = (
        'if wanted() { match client.get("http://localhost/").send().await {\n'
        f"Ok(reply) if reply.status().is_success() => count_{n % 8} = 0,\n"
        f"Ok(_) => count_{(n + 1) % 8} += 1,\n"
        f"Err(_) => if count_{(n + 2) % 8} > 3 {{ return; }} }} }}"
        for n in range(size)
    )
    return program([], [*(f"let mut count_{n} = 0;" for n in range(8)), "loop {", *branches, "}"])


def call_chain(size: int) -> Files:
    steps = [step(n, f"step_{n + 1}(client).await;") for n in range(size)]
    return program([*steps, step(size, WAIT)], ["step_0(&client).await;"])


def call_cycle(size: int) -> Files:
    steps = (step(n, f"{WAIT} Box::pin(step_{(n + 1) % size}(client)).await;") for n in range(size))
    return program(steps, ["step_0(&client).await;"])


def trait_impls(size: int) -> Files:
    """As many callers as impls, and no caller's receiver is known."""
    method = "async fn fetch(&self, client: &reqwest::Client)"
    items = [f"pub trait Source {{ {method}; }}"]
    for n in range(size):
        items.append(f"pub struct Source{n};\nimpl Source for Source{n} {{ {method} {{ {WAIT} }} }}")
        items.append(step(n, "let source: Box<dyn Source> = plugins::load(); source.fetch(client).await;"))
    return program(items, (f"step_{n}(&client).await;" for n in range(size)))


def glob_web(size: int) -> Files:
    """Each module re-exports three others, and calls a function that is half the web away."""
    modules = []
    for n in range(size):
        globs = "".join(f"pub use crate::part_{other % size}::*;\n" for other in (n + 1, 2 * n, 3 * n + 1))
        caller = f"pub async fn run_{n}(client: &reqwest::Client) {{ step_{(n + size // 2) % size}(client).await; }}"
        modules.append(f"pub mod part_{n} {{\n{globs}{step(n, WAIT)}\n{caller}\n}}")
    return program(modules, (f"part_{n}::run_{n}(&client).await;" for n in range(size)))


def many_findings(size: int) -> Files:
    """One finding for each function, and 100 functions in each file."""
    function = "pub async fn call_{}() {{\n    " + CLIENT + "\n    " + WAIT + "\n}}\n"
    parts = range(size // 100)
    files = {f"src/part_{part}.rs": "".join(function.format(n) for n in range(100)) for part in parts}
    root = "".join(f"pub mod part_{part};\n" for part in parts)
    return files | {"Cargo.toml": manifest("shape"), "src/lib.rs": root}


SHAPES = {
    "many-crates": Shape(many_crates, 100),
    "long-function": Shape(long_function, 1000),
    "event-loop": Shape(event_loop, 200),
    "call-chain": Shape(call_chain, 1000),
    "call-cycle": Shape(call_cycle, 1000),
    "trait-impls": Shape(trait_impls, 100),
    "glob-web": Shape(glob_web, 200),
    "many-findings": Shape(many_findings, 1000),
}
