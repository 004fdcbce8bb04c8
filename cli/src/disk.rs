//! Reading, writing and naming files.

use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use anyhow::{Context, Result};
use deadline_core::workspace::FileSystem;

pub const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Disk;

impl FileSystem for Disk {
    fn read(&self, path: &Path) -> io::Result<String> {
        fs::read_to_string(path).map_err(|error| match error.kind() {
            io::ErrorKind::InvalidData => io::Error::new(error.kind(), "it is not saved as UTF-8"),
            _ => error,
        })
    }
}

/// A file's text without its byte-order mark.
pub fn read_text(path: &Path) -> io::Result<String> {
    let mut text = Disk.read(path)?;
    if text.starts_with(BYTE_ORDER_MARK) {
        text.remove(0);
    }
    Ok(text)
}

/// Leaves either the old content or the new, whatever happens. Permissions and links are kept.
pub fn write_atomically(path: &Path, content: &str) -> Result<()> {
    let write = || -> io::Result<()> {
        let path = resolve_links(path);
        // A temporary file is private by default; this one gets the usual permissions.
        let create = |path: &Path| fs::File::create_new(path);
        let mut draft = tempfile::Builder::new().make_in(folder_of(&path), create)?;
        if let Ok(existing) = fs::metadata(&path) {
            if existing.permissions().readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            draft.as_file().set_permissions(existing.permissions())?;
        }
        draft.write_all(content.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", display(path)))
}

/// The real path, or the given one if there is no such file.
pub fn resolve_links(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// Joins as Cargo does: `..` cancels the name before it, link or not.
pub fn join(folder: &Path, relative: impl AsRef<Path>) -> PathBuf {
    path_clean::clean(folder.join(relative))
}

/// The root of the git repository around a folder.
pub fn repository_of(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|ancestor| ancestor.join(".git").exists())
}

/// The way from a folder to a path, with `/` on every system.
pub fn relative(path: &Path, folder: &Path) -> String {
    let way = pathdiff::diff_paths(path, folder).unwrap_or_else(|| path.to_owned());
    let names = way.components().map(|component| match component {
        Component::RootDir => "".into(),
        name => name.as_os_str().to_string_lossy(),
    });
    let text = names.collect::<Vec<_>>().join("/");
    if text.is_empty() { ".".to_owned() } else { text }
}

/// A path as the user sees it: relative to the current folder.
pub fn display(path: &Path) -> String {
    relative(path, current_folder())
}

pub fn current_folder() -> &'static Path {
    static CURRENT: LazyLock<PathBuf> =
        LazyLock::new(|| resolve_links(&env::current_dir().unwrap_or_default()));
    &CURRENT
}
