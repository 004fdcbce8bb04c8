//! Standard output and error: colour, progress and closed pipes.

use std::borrow::Cow;
use std::env;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use clap::ValueEnum;
use deadline_rules::Level;

const PROGRESS_INTERVAL: Duration = Duration::from_secs(1);

/// The flag decides, then `CARGO_TERM_COLOR`. Under `auto`, anstream reads `NO_COLOR` and its kin.
pub fn choose_colour(flag: Option<clap::ColorChoice>) {
    let from_cargo = || clap::ColorChoice::from_str(&env::var("CARGO_TERM_COLOR").ok()?, true).ok();
    let choice = match flag.or_else(from_cargo).unwrap_or_default() {
        clap::ColorChoice::Auto => ColorChoice::Auto,
        clap::ColorChoice::Always => ColorChoice::Always,
        clap::ColorChoice::Never => ColorChoice::Never,
    };
    choice.write_global();
}

/// The styles for one destination.
#[derive(Clone, Copy)]
pub struct Palette {
    pub is_coloured: bool,
}

impl Palette {
    pub const PLAIN: Self = Self { is_coloured: false };

    pub fn of_stdout() -> Self {
        Self { is_coloured: AutoStream::choice(&io::stdout()) != ColorChoice::Never }
    }

    pub fn bold(self) -> Style {
        if self.is_coloured { Style::new().bold() } else { Style::new() }
    }

    pub fn level(self, level: Level) -> Style {
        let colour = match level {
            Level::Error => AnsiColor::Red,
            Level::Warning => AnsiColor::Yellow,
            Level::Note => AnsiColor::Cyan,
        };
        self.bold().fg_color(self.is_coloured.then_some(colour.into()))
    }
}

/// Writes results to standard output. A reader that stops early, such as `head`, is no error.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    // Writers choose their own styles, so nothing needs stripping.
    let mut stdout = BufWriter::with_capacity(1 << 16, AutoStream::always(io::stdout().lock()));
    match write(&mut stdout).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

/// Writes a line that is not a result to standard error.
pub fn say(line: &str) {
    // If standard error is gone, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

pub fn print_error(error: &anyhow::Error) {
    let style = Palette { is_coloured: true }.level(Level::Error);
    let _ = writeln!(anstream::stderr(), "{style}error{style:#}: {}", printable(&format!("{error:#}")));
}

/// Text that stays on its line and cannot steer a terminal. Each control character but the tab
/// becomes one visible character, so columns keep their meaning.
pub fn printable(text: &str) -> Cow<'_, str> {
    fn stand_in(character: char) -> Option<char> {
        match character {
            '\t' => None,
            // The block of control pictures: ␀, ␊, ␛ and so on.
            '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(character)),
            '\x7f'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => Some('\u{fffd}'),
            _ => None,
        }
    }
    if text.chars().any(|character| stand_in(character).is_some()) {
        text.chars().map(|character| stand_in(character).unwrap_or(character)).collect()
    } else {
        text.into()
    }
}

/// Does the work. If it is slow and someone is watching, a line counts the seconds meanwhile.
pub fn with_progress<T>(activity: &str, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let started = Instant::now();
    thread::scope(|threads| {
        let (_dropped_when_done, done) = mpsc::channel::<()>();
        threads.spawn(move || {
            let mut line = String::new();
            while done.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                line = format!("{activity}: {} s", started.elapsed().as_secs());
                let _ = write!(io::stderr(), "\r{line}");
            }
            if !line.is_empty() {
                let _ = write!(io::stderr(), "\r{:1$}\r", "", line.len());
            }
        });
        work()
    })
}
