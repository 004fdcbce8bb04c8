//! Which rules run, and which levels are shown.

use anyhow::{Result, bail};
use clap::Args;
use clap::builder::{PossibleValue, TypedValueParser};
use deadline_rules::{RULES, Rule};

use crate::configuration::RuleLevel;
use crate::wording;

pub const UNREADABLE_CODE: &str = "unreadable-code";
pub const INVALID_SUPPRESSION: &str = "invalid-suppression";

#[derive(Args, Clone)]
#[command(next_help_heading = "Rules")]
pub struct Selection {
    /// Run exactly these rules, separated by commas
    #[arg(long, value_name = "RULES", value_delimiter = ',', value_parser = RuleParser, hide_possible_values = true)]
    select: Vec<&'static str>,
    /// Do not run these rules
    #[arg(long, value_name = "RULES", value_delimiter = ',', value_parser = RuleParser, hide_possible_values = true)]
    ignore: Vec<&'static str>,
    /// Add the notes and the opt-in rules
    #[arg(long)]
    pub strict: bool,
}

impl Selection {
    pub fn validate(&self) -> Result<()> {
        if self.ignore.contains(&UNREADABLE_CODE) {
            bail!("`{UNREADABLE_CODE}` cannot be ignored; exclude the file, or suppress the finding in it");
        }
        Ok(())
    }

    /// Whether a rule is on where the configuration gives it this level.
    pub fn includes(&self, rule: &Rule, configured: Option<RuleLevel>) -> bool {
        if rule.id == UNREADABLE_CODE {
            return true;
        }
        let is_on = match configured {
            _ if !self.select.is_empty() => self.select.contains(&rule.id),
            Some(level) => level != RuleLevel::Off,
            None => self.strict || !rule.is_opt_in,
        };
        is_on && !self.ignore.contains(&rule.id)
    }
}

/// The rule of this name, or a message with the nearest name.
pub fn find_rule(name: &str) -> Result<&'static Rule, String> {
    deadline_rules::rule(name).ok_or_else(|| wording::unknown("rule", name, RULES.iter().map(|rule| rule.id)))
}

/// Parses a rule's name, and offers the names to shell completion.
#[derive(Clone)]
pub struct RuleParser;

impl TypedValueParser for RuleParser {
    type Value = &'static str;

    fn parse_ref(
        &self,
        _: &clap::Command,
        _: Option<&clap::Arg>,
        value: &std::ffi::OsStr,
    ) -> Result<Self::Value, clap::Error> {
        let rule = find_rule(value.to_string_lossy().trim());
        rule.map(|rule| rule.id)
            .map_err(|message| clap::Error::raw(clap::error::ErrorKind::InvalidValue, message))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(RULES.iter().map(|rule| PossibleValue::new(rule.id))))
    }
}
