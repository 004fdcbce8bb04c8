//! What fixes need of git.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::disk;

const OVERRIDE: &str = "pass --allow-dirty to edit it anyway";

pub fn require_committed(path: &Path) -> Result<()> {
    let name = disk::display(path);
    let real = disk::resolve_links(path);
    let Some(repository) = disk::repository_of(disk::folder_of(&real)) else {
        bail!("{name} is not in a git repository, so a fix could not be undone; {OVERRIDE}");
    };
    let status = Command::new("git")
        // A repository's `core.fsmonitor` names a program to run.
        .args(["-c", "core.fsmonitor=false", "--no-optional-locks", "--literal-pathspecs"])
        .args(["status", "--porcelain", "--ignored", "--untracked-files=all", "--"])
        .arg(&real)
        .current_dir(repository)
        .output()
        .with_context(|| format!("cannot run git to see whether {name} is committed ({OVERRIDE})"))?;
    if !status.status.success() {
        let cause = String::from_utf8_lossy(&status.stderr);
        bail!(
            "git cannot tell whether {name} is committed: {}; {OVERRIDE}",
            cause.lines().next().unwrap_or("")
        );
    }
    if !status.stdout.is_empty() {
        bail!("{name} has uncommitted changes; commit them, or {OVERRIDE}");
    }
    Ok(())
}

/// A file's name as `git apply` and `patch` read it in the header of a diff.
pub fn header_name(name: &str) -> String {
    if name.contains(|character: char| character.is_control() || character == '"' || character == '\\') {
        let escaped = name.bytes().map(|byte| match byte {
            b' '..=b'~' if byte != b'"' && byte != b'\\' => char::from(byte).to_string(),
            _ => format!("\\{byte:03o}"),
        });
        format!("\"{}\"", escaped.collect::<String>())
    } else if name.contains(' ') {
        format!("{name}\t")
    } else {
        name.to_owned()
    }
}
