//! What a rule reports.

use deadline_core::Span;

/// How sure a finding is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// An opinion, hidden by default.
    Note,
    /// Likely, but something outside the source may excuse it.
    Warning,
    /// The source proves it.
    Error,
}

impl Level {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// One fault with one fix.
#[derive(Debug, Clone)]
pub struct Finding {
    pub rule: &'static str,
    /// One line, with no line numbers in it.
    pub message: String,
    /// Where to edit. It is often one of the sites.
    pub location: Label,
    /// Where the fault shows. Never empty.
    pub sites: Vec<Site>,
    /// Other places that the proof rests on, such as where each compared value is written.
    pub evidence: Vec<Label>,
    /// Facts with no place in the source, such as the library default relied on.
    pub notes: Vec<String>,
    pub remedy: String,
    /// Code to adapt by hand.
    pub suggestion: Option<String>,
    /// One for each place that has to be edited.
    pub fixes: Vec<Fix>,
}

impl Finding {
    /// The level of the worst site.
    pub fn level(&self) -> Level {
        self.sites.iter().map(|site| site.level).max().unwrap_or(Level::Note)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Label {
    pub span: Span,
    pub text: String,
}

impl Label {
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }
}

#[derive(Debug, Clone)]
pub struct Site {
    pub label: Label,
    pub level: Level,
    /// The function that holds the site, as `Type::method` or `function`.
    pub function: String,
    /// The shortest way here: the entry point or enclosing timeout first, then each call.
    pub path: Vec<Label>,
}

/// An edit with one right answer.
#[derive(Debug, Clone, PartialEq)]
pub struct Fix {
    /// The name of the call to edit, such as `new` in `Command::new("git")`.
    pub call: Span,
    pub edit: Edit,
    /// The code to write. `{timeout}` stands for a `Duration` that the user must name.
    pub code: String,
    /// The tightest timeout around any site, in seconds. The named one must be shorter.
    pub enclosing_limit: Option<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edit {
    /// Chain the code, a method call that takes and returns `self`, onto the call.
    Chain,
    /// The code is a method call that takes `&mut self`. It is chained if the call already starts
    /// a chain, and else goes in a statement of its own after the `let` that binds the call.
    Mutate,
    /// The code replaces the call's name and arguments.
    Replace,
}

impl Finding {
    /// A finding whose location is its one site.
    pub(crate) fn at(
        rule: &crate::Rule,
        site: Site,
        message: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Self {
        Self {
            rule: rule.id,
            message: message.into(),
            location: site.label.clone(),
            sites: vec![site],
            evidence: Vec::new(),
            notes: Vec::new(),
            remedy: remedy.into(),
            suggestion: None,
            fixes: Vec::new(),
        }
    }

    /// Takes in a finding that has the same fix.
    pub(crate) fn absorb(&mut self, other: Self) {
        let is_shown = other.sites.iter().any(|site| site.label.span == other.location.span);
        if other.location.span != self.location.span && !is_shown {
            self.evidence.push(Label::new(other.location.span, "or here"));
        }
        // Half a fix would leave the finding in place.
        if self.fixes.is_empty() || other.fixes.is_empty() {
            self.fixes.clear();
        } else {
            self.fixes.extend(other.fixes);
        }
        self.sites.extend(other.sites);
    }

    pub(crate) fn with(mut self, evidence: impl IntoIterator<Item = Label>) -> Self {
        self.evidence.extend(evidence);
        self
    }
}
