//! Phrases that several messages share.

/// "1 file", "2 files".
pub fn count(number: usize, noun: &str) -> String {
    match (number, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "entry") => format!("{number} entries"),
        (_, "fix") => format!("{number} fixes"),
        _ => format!("{number} {noun}s"),
    }
}

/// Says that a name is unknown, and which valid one is nearest.
pub fn unknown<'a>(kind: &str, name: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    let lowercase = name.to_lowercase();
    let similarity = |candidate: &str| {
        let is_part = lowercase.len() > 2 && candidate.contains(&lowercase);
        strsim::normalized_damerau_levenshtein(&lowercase, candidate) + f64::from(is_part)
    };
    match valid.into_iter().max_by(|a, b| similarity(a).total_cmp(&similarity(b))) {
        Some(nearest) if similarity(nearest) >= 0.5 => {
            format!("unknown {kind} `{name}`; did you mean `{nearest}`?")
        }
        Some(nearest) => format!("unknown {kind} `{name}`; the nearest is `{nearest}`"),
        None => format!("unknown {kind} `{name}`"),
    }
}
