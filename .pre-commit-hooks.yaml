- id: cargo-deadline
  name: cargo deadline
  description: Finds unbounded waits, inverted timeouts and endless retries in Rust source
  language: rust
  # Not `cargo deadline`: Cargo would prefer a copy in its own home to the pinned one.
  entry: cargo-deadline
  # A change in one file can make a fault in another, so the whole workspace is checked once.
  pass_filenames: false
  files: (\.rs|(^|/)(Cargo\.toml|Cargo\.lock|deadline\.toml|deadline-baseline\.json))$
