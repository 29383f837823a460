//! Small changes to text and to MessagePack.

use farpoint::procedural::Rng;

#[rustfmt::skip]
pub const NUMBERS: &[&str] = &[
    "0", "-0", "1", "-1", "0.5", "2", "90", "-90", "180", "360", "1e-300", "5e-324", "1e-9", "1e9", "1e15", "1e30",
    "-1e30", "1e300", "1e308", "1e999", "nan", "inf", "255", "256", "65536", "2147483647", "-2147483648",
    "4294967296", "9223372036854775807", "18446744073709551615", "99999999999999999999999",
];
const SCRAPS: &[&str] = &[
    "", " ", "\n", "\"", "'", "#", ",", ".", "-", "/", ":", "@", "[", "]", "{", "=", "\0", "é",
    "İ", "😀", "\u{feff}",
];

pub fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.below(choices.len() as u32) as usize].clone()
}

/// Changes one of some texts in one place or two.
pub fn text(rng: &mut Rng, samples: &[&str]) -> String {
    let mut text = pick(rng, samples).to_string();
    for _ in 0..1 + rng.below(2) {
        let place = |rng: &mut Rng, text: &str| {
            text.floor_char_boundary(rng.below(text.len() as u32 + 1) as usize)
        };
        let at = place(rng, &text);
        let near = text.floor_char_boundary(at + rng.below(6) as usize);
        let is_figure = |letter: char| letter.is_ascii_digit() || letter == '.';
        match (rng.below(8), text[at..].find(is_figure)) {
            (0..4, Some(offset)) => {
                let start = text[..at + offset].trim_end_matches(is_figure).len();
                let end = text.len() - text[start..].trim_start_matches(is_figure).len();
                text.replace_range(start..end, pick(rng, NUMBERS));
            }
            (4, _) => text.truncate(at),
            (5, _) => {
                let other = pick(rng, samples);
                let start = place(rng, other);
                text.insert_str(
                    at,
                    &other[start..other.floor_char_boundary(start + rng.below(60) as usize)],
                );
            }
            _ => text.replace_range(at..near, pick(rng, SCRAPS)),
        }
    }
    text
}

/// Changes a byte, cuts the end off, or puts an extreme value in place of a double or a small integer.
pub fn bytes(rng: &mut Rng, samples: &[Vec<u8>]) -> Vec<u8> {
    let mut bytes = pick(rng, samples);
    let at = rng.below(bytes.len() as u32) as usize;
    let double = (at..bytes.len().saturating_sub(8)).find(|&at| bytes[at] == 0xcb);
    match (rng.below(8), double) {
        (0..4, Some(at)) => {
            let extreme: f64 = pick(rng, NUMBERS).parse().unwrap();
            bytes[at + 1..at + 9].copy_from_slice(&extreme.to_be_bytes());
        }
        (4, _) => bytes.truncate(at),
        (5, _) => {
            let claims: [&[u8]; 4] =
                [&[0xcf; 9], &[0xce, 255, 255, 255, 255], &[0xd2, 128, 0, 0, 0], &[0xdd; 5]];
            bytes.splice(at..=at, pick(rng, &claims).iter().copied());
        }
        _ => bytes[at] = rng.bits() as u8,
    }
    bytes
}
