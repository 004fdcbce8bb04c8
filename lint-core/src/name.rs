//! Interned identifiers.

use std::cell::Cell;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{LazyLock, Mutex};

use rustc_hash::{FxBuildHasher, FxHashMap};

/// An identifier that is copied and compared as a pointer. It orders and hashes by its text, so
/// no result depends on which thread interned it first.
#[derive(Clone, Copy)]
pub struct Name(&'static Interned);

struct Interned {
    word: Word,
    text: Box<str>,
}

/// The hash of an identifier. It decides only what is worth reading, so a collision costs time
/// and never changes a finding.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word(u32);

impl Word {
    pub fn of(text: &[u8]) -> Self {
        Self((FxBuildHasher.hash_one(text) >> 16) as u32)
    }
}

const SHARDS: usize = 64;

static TABLE: LazyLock<[Mutex<FxHashMap<&'static str, Name>>; SHARDS]> =
    LazyLock::new(|| std::array::from_fn(|_| Mutex::default()));

impl Name {
    pub fn new(text: &str) -> Self {
        const RECENT: usize = 4096;
        thread_local!(static CACHE: [Cell<Option<Name>>; RECENT] = const { [const { Cell::new(None) }; RECENT] });
        let word = Word::of(text.as_bytes());
        CACHE.with(|cache| {
            let slot = &cache[word.0 as usize % RECENT];
            let name =
                slot.get().filter(|name| name.as_str() == text).unwrap_or_else(|| Self::intern(text, word));
            slot.set(Some(name));
            name
        })
    }

    fn intern(text: &str, word: Word) -> Self {
        let mut shard = TABLE[word.0 as usize % SHARDS].lock().unwrap_or_else(|poison| poison.into_inner());
        if let Some(&name) = shard.get(text) {
            return name;
        }
        let interned: &'static Interned = Box::leak(Box::new(Interned { word, text: text.into() }));
        shard.insert(&interned.text, Self(interned));
        Self(interned)
    }

    pub fn as_str(self) -> &'static str {
        &self.0.text
    }

    pub fn word(self) -> Word {
        self.0.word
    }

    /// Whether it is spelt like a type, a variant or a constant.
    pub fn is_capitalised(self) -> bool {
        self.as_str().starts_with(char::is_uppercase)
    }
}

/// The [`Name`] of a literal, interned once.
macro_rules! name {
    ($text:literal) => {{
        static NAME: std::sync::LazyLock<$crate::name::Name> =
            std::sync::LazyLock::new(|| $crate::name::Name::new($text));
        *NAME
    }};
}
pub(crate) use name;

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Name {}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.word.hash(state);
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_str().cmp(other.as_str())
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// The identifiers in a stretch of code.
#[derive(Debug, Default)]
pub struct Words(Box<[Word]>);

impl Words {
    /// Takes the words from `from` on out of `words`.
    pub fn split_off(words: &mut Vec<Word>, from: usize) -> Self {
        let mut own = words.split_off(from);
        own.sort_unstable();
        own.dedup();
        Self(own.into())
    }

    pub fn has(&self, name: Name) -> bool {
        self.0.binary_search(&name.word()).is_ok()
    }

    pub fn iter(&self) -> impl Iterator<Item = Word> {
        self.0.iter().copied()
    }
}
