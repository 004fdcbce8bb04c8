//! Analyses one file and runs every rule. A library's description may follow the source.

#![no_main]

use std::io;
use std::path::Path;

use deadline_core::library::{Description, built_in};
use deadline_core::workspace::{Dependency, FileSystem, Package, Target, TargetKind, Workspace};
use deadline_core::{Options, analyse};
use deadline_rules::{Context, RULES, Settings};

const DESCRIPTION_FOLLOWS: &str = "//- library.toml\n";
const ROOT: &str = "/fuzz/src/root.rs";

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (source, description) = input.split_once(DESCRIPTION_FOLLOWS).unwrap_or((input, ""));
    let mut options = Options::default();
    options.knowledge.libraries.extend(toml::from_str::<toml::Spanned<Description>>(description));
    let analysis = analyse(&workspace_of(source), &OneFile(source), &options);

    let settings = Settings::default();
    let context = Context::new(&analysis, &settings);
    context.statistics();
    for finding in RULES.iter().flat_map(|rule| context.check(rule)) {
        assert!(!finding.sites.is_empty(), "{} has no site", finding.rule);
        for span in finding.sites.iter().map(|site| site.label.span).chain([finding.location.span]) {
            let lines = analysis.sources[span.file].text.split('\n').count();
            assert!((1..=lines).contains(&(span.line as usize)), "{} is at {span:?}", finding.rule);
        }
    }
});

struct OneFile<'a>(&'a str);

impl FileSystem for OneFile<'_> {
    fn read(&self, path: &Path) -> io::Result<String> {
        if path == ROOT { Ok(self.0.to_owned()) } else { Err(io::ErrorKind::NotFound.into()) }
    }
}

/// It depends only on the libraries that the source names, because loading one takes time.
fn workspace_of(source: &str) -> Workspace {
    let described = built_in().iter().map(|(file, _)| file.trim_end_matches(".toml"));
    let described = described.map(|name| match name.rsplit_once('-') {
        Some((name, version)) if version.starts_with(char::is_numeric) => name,
        _ => name,
    });
    let dependencies = described.map(|name| Dependency {
        import_name: name.replace('-', "_"),
        package_name: name.to_owned(),
        version: None,
        local: None,
    });
    let kind = if source.contains("fn main(") { TargetKind::Binary } else { TargetKind::Library };
    let package = Package {
        name: "fuzz".to_owned(),
        folder: "/fuzz".into(),
        is_edition_2015: false,
        is_published: true,
        is_dev_dependency: false,
        targets: vec![Target { name: "fuzz".to_owned(), kind, root: ROOT.into() }],
        dependencies: dependencies
            .filter(|it| it.import_name != "std" && source.contains(&it.import_name))
            .collect(),
        locked: Default::default(),
    };
    Workspace { packages: vec![package] }
}
