//! Errors that speak to the person who typed the input.

use core::fmt;
use core::ops::Range;

use farpoint_sim::Refusal;
use farpoint_space::{DateError, SiteError, SpanError};
use farpoint_universe::{InputError, LookupError};

/// What is wrong with a verb or a scenario, where, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
    help: Option<String>,
    span: Option<Range<usize>>,
    line: Option<usize>,
}

impl Error {
    /// An error with no place and no advice.
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), help: None, span: None, line: None }
    }

    /// The same error with advice.
    #[must_use]
    pub fn with_help(self, help: impl fmt::Display) -> Self {
        Self { help: Some(help.to_string()), ..self }
    }

    /// The same error, placed at these bytes of the input unless it has a place already.
    #[must_use]
    pub fn at(self, span: Range<usize>) -> Self {
        Self { span: self.span.or(Some(span)), ..self }
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The bytes at fault, in the line or the scenario that was given.
    pub fn span(&self) -> Option<Range<usize>> {
        self.span.clone()
    }

    /// The scenario's line that is at fault, counting from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// `text` is none of the `known` words of its kind.
    pub(crate) fn unknown<'a>(
        kind: &str,
        text: &str,
        known: impl IntoIterator<Item = &'a str, IntoIter: Clone>,
    ) -> Self {
        const MOST_LISTED: usize = 16;
        let (error, known) =
            (Self::new(format!("unknown {kind} {:?}", clip(text))), known.into_iter());
        let listed: Vec<_> = known.clone().take(MOST_LISTED + 1).collect();
        match nearest(text, known) {
            Some(word) => error.with_help(format!("did you mean {word:?}?")),
            None if listed.is_empty() || listed.len() > MOST_LISTED => error,
            None => error.with_help(format!("expected one of: {}", listed.join(", "))),
        }
    }

    /// The same error, saying which key it is about.
    pub(crate) fn about(self, key: &str) -> Self {
        Self { message: format!("{key}: {}", self.message), ..self }
    }

    /// The same error, with `help` if it has none.
    pub(crate) fn or_help(self, help: impl fmt::Display) -> Self {
        if self.help.is_some() { self } else { self.with_help(help) }
    }

    /// Moves an error in a piece of text to where that piece is in `whole`, or else onto all of `span`.
    pub(crate) fn within(self, piece: &str, whole: &str, span: Range<usize>) -> Self {
        let start = whole[span.clone()].find(piece).map(|offset| span.start + offset);
        let inner =
            self.span.clone().zip(start).map(|(at, start)| at.start + start..at.end + start);
        Self { span: Some(inner.unwrap_or(span)), ..self }
    }

    /// Works out the line from the span.
    pub(crate) fn in_source(self, source: &str) -> Self {
        let before = self.span.as_ref().and_then(|span| source.as_bytes().get(..span.start));
        Self { line: before.map(|text| 1 + text.iter().filter(|&&b| b == b'\n').count()), ..self }
    }
}

/// The start of a word that may be too long to repeat.
pub(crate) fn clip(text: &str) -> &str {
    &text[..text.floor_char_boundary(80)]
}

/// The closest word within one slip for every three letters.
fn nearest<'a>(text: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let text = clip(text).to_lowercase();
    known
        .map(|word| (strsim::osa_distance(&word.to_lowercase(), &text), word))
        .filter(|(slips, word)| *slips <= word.len().div_ceil(3).min(3))
        .min_by_key(|(slips, _)| *slips)
        .map(|(_, word)| word)
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)?;
        self.help.as_ref().map_or(Ok(()), |help| write!(f, " ({help})"))
    }
}

impl core::error::Error for Error {}

impl From<LookupError> for Error {
    fn from(error: LookupError) -> Self {
        const LIST: &str = "`farpoint targets` lists what is nearby";
        match (&error, error.suggestion()) {
            (_, Some(name)) => {
                Self::new(&error).with_help(format!("did you mean {name:?}? {LIST}"))
            }
            (LookupError::UnknownBody { .. }, None) => Self::new(error).with_help(LIST),
            _ => Self::new(error),
        }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::InsideBody { .. } => {
                Self::new(refusal).with_help("a position is in metres from the body's centre")
            }
            _ => Self::new(refusal),
        }
    }
}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        use InputError::{Catalogue, Pack, UnknownCatalogue, UnknownPack};
        match error {
            Catalogue { .. } | Pack { .. } | UnknownCatalogue { .. } | UnknownPack { .. } => {
                Self::new(error).with_help("`--packs FOLDER` offers the packs in a folder")
            }
            _ => Self::new(error),
        }
    }
}

impl From<farpoint_save::Error> for Error {
    fn from(error: farpoint_save::Error) -> Self {
        match error {
            farpoint_save::Error::OtherUniverse(error) => error.into(),
            _ => Self::new(error),
        }
    }
}

macro_rules! from_message {
    ($($source:ty),+) => {$(
        impl From<$source> for Error {
            fn from(error: $source) -> Self {
                Self::new(error)
            }
        }
    )+};
}
from_message!(DateError, SiteError, SpanError, farpoint_view::ViewError);
