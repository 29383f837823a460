//! The colour that a craft wears.

use crate::Rgb;

/// A name that starts with one of these words wears it.
const COLOURS: [(&str, Rgb); 6] = [
    ("orange", [0.85, 0.25, 0.03]),
    ("blue", [0.05, 0.25, 0.85]),
    ("red", [0.75, 0.04, 0.03]),
    ("green", [0.06, 0.5, 0.12]),
    ("yellow", [0.85, 0.6, 0.03]),
    ("purple", [0.35, 0.08, 0.7]),
];

/// It goes by the name's first word, so a fleet matches.
pub(crate) fn livery_of(name: &str) -> Rgb {
    let word = name.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or(name);
    let named = COLOURS.iter().find(|(colour, _)| colour.eq_ignore_ascii_case(word));
    let drawn = || &COLOURS[word.bytes().map(usize::from).sum::<usize>() % COLOURS.len()];
    named.unwrap_or_else(drawn).1
}
