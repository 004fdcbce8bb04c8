//! The files behind `mod name;`.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::Tokens;
use crate::disk;

impl Tokens {
    /// The files and folders of the modules that some of `file`'s tokens declare.
    pub fn module_paths(&self, tokens: Range<usize>, file: &Path, is_crate_root: bool) -> Vec<PathBuf> {
        let own_folder = match is_crate_root || file.ends_with("mod.rs") {
            true => disk::folder_of(file).to_owned(),
            false => file.with_extension(""),
        };
        let name_of = |keyword: usize| self.word(keyword + 1).trim_start_matches("r#");
        let is_module =
            |index: usize, after_name| self.word(index) == "mod" && self.word(index + 2) == after_name;

        let mut paths = Vec::new();
        let mut explicit = None;
        for index in tokens {
            if [self.word(index), self.word(index + 1), self.word(index + 2)] == ["[", "path", "="] {
                explicit = Some(self.word(index + 3).trim_matches('"'));
            }
            if !is_module(index, ";") {
                continue;
            }
            let around = (0..index).filter(|outer| is_module(*outer, "{") && self.partner(outer + 2) > index);
            let inline: PathBuf = around.map(name_of).collect();
            let folder = own_folder.join(&inline);
            match explicit.take() {
                Some(path) => {
                    let base = if inline.as_os_str().is_empty() { disk::folder_of(file) } else { &folder };
                    let path = disk::join(base, path);
                    paths.push(if path.ends_with("mod.rs") {
                        disk::folder_of(&path).to_owned()
                    } else {
                        path
                    });
                }
                None => {
                    paths.extend([folder.join(format!("{}.rs", name_of(index))), folder.join(name_of(index))])
                }
            }
        }
        paths
    }
}
