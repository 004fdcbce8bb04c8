//! `deadline-baseline.json`: the sites that a project has accepted for now.

mod comparison;

use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use crate::disk;
pub use comparison::Comparison;

pub const BASELINE_NAME: &str = "deadline-baseline.json";
const VERSION: u64 = 1;

#[derive(Default, Deserialize)]
pub struct Baseline {
    pub entries: Vec<Accepted>,
}

/// One site. It has no line number, so that edits around it leave it alone.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Accepted {
    /// Relative to the baseline.
    file: String,
    function: String,
    rule: String,
    /// The method's name or the keyword.
    at: String,
    code: String,
}

impl Baseline {
    /// `None` if the folder has none. One that cannot be read is never taken for an empty one.
    pub fn read(home: &Path) -> Result<Option<Self>> {
        #[derive(Deserialize)]
        #[serde(expecting = "an object with `version` and `entries`")]
        struct Header {
            version: u64,
        }

        let path = home.join(BASELINE_NAME);
        if path.symlink_metadata().is_err() {
            return Ok(None);
        }
        let name = disk::display(&path);
        let text = disk::read_text(&path).with_context(|| format!("cannot read {name}"))?;
        let damaged =
            |error| anyhow::anyhow!("{name} is damaged: {error}; restore it, or delete it to start again");
        match serde_json::from_str::<Header>(&text).map_err(damaged)?.version {
            VERSION => serde_json::from_str(&text).map(Some).map_err(damaged),
            newer if newer > VERSION => {
                bail!(
                    "{name} has format version {newer}, and this release reads {VERSION}; upgrade cargo-deadline"
                )
            }
            other => bail!("{name} is damaged: there is no format version {other}"),
        }
    }

    /// Sorted and one entry a line, so that a change to it reads and merges well.
    pub fn write(mut self, home: &Path) -> Result<()> {
        self.entries.sort();
        let lines = self.entries.iter().map(|entry| Ok(format!("\n    {}", serde_json::to_string(entry)?)));
        let lines = lines.collect::<Result<Vec<_>>>()?.join(",");
        let text = format!("{{\n  \"version\": {VERSION},\n  \"entries\": [{lines}\n  ]\n}}\n");
        disk::write_atomically(&home.join(BASELINE_NAME), &text)
    }
}
