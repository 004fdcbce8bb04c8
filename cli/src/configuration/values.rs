//! The kinds of value in a configuration. Some are also given on the command line.

use std::fmt;
use std::time::Duration;

use clap::ValueEnum;
use deadline_rules::Level;
use serde::{Deserialize, Deserializer, de};

use crate::selection::find_rule;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RuleLevel {
    #[serde(alias = "allow")]
    Off,
    /// The rule's own levels.
    On,
    Note,
    #[serde(alias = "warn")]
    Warning,
    #[serde(alias = "deny")]
    Error,
}

impl RuleLevel {
    /// The level of a site to which the rule itself gave `own`. An opinion stays an opinion.
    pub fn apply(self, own: Level) -> Level {
        match self {
            _ if own == Level::Note => own,
            Self::Off | Self::On => own,
            Self::Note => Level::Note,
            Self::Warning => Level::Warning,
            Self::Error => Level::Error,
        }
    }
}

/// The lowest level that fails a run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum FailOn {
    Note,
    #[default]
    Warning,
    Error,
    Never,
}

impl FailOn {
    pub fn fails(self, level: Level) -> bool {
        match self {
            Self::Note => true,
            Self::Warning => level >= Level::Warning,
            Self::Error => level == Level::Error,
            Self::Never => false,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct RuleName(pub &'static str);

impl<'de> Deserialize<'de> for RuleName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let parse = |name: &str| find_rule(name).map(|rule| Self(rule.id));
        deserializer.deserialize_str(Parsed { expected: "a rule's name", parse })
    }
}

pub struct WrittenDuration(pub Duration);

impl<'de> Deserialize<'de> for WrittenDuration {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let parse = |text: &str| parse_duration(text).map(Self);
        deserializer.deserialize_str(Parsed { expected: "a duration with its unit, such as \"30s\"", parse })
    }
}

pub fn parse_duration(text: &str) -> Result<Duration, String> {
    // humantime reads `M` as months, and whoever writes a timeout means minutes.
    match humantime::parse_duration(&text.trim().to_lowercase()) {
        Ok(Duration::ZERO) => Err("a duration must be longer than zero".to_owned()),
        Ok(duration) => Ok(duration),
        Err(_) => Err(format!("`{text}` is not a duration; write it like \"500ms\", \"10s\" or \"1m 30s\"")),
    }
}

/// Parses inside the visitor, where toml still knows the string's position.
struct Parsed<T> {
    expected: &'static str,
    parse: fn(&str) -> Result<T, String>,
}

impl<T> de::Visitor<'_> for Parsed<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.expected)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        (self.parse)(text).map_err(E::custom)
    }
}
