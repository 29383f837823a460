//! Addresses, dates and verbs.

use core::fmt::{Debug, Display};
use core::str::FromStr;

use farpoint::galaxy::{SpectralType, SystemId};
use farpoint::procedural::Rng;
use farpoint::terrain::Region;
use farpoint::universe::Address;
use farpoint::view::Viewport;
use farpoint::{Date, Scenario, Session, Span, Universe};

use crate::mutate::{self, NUMBERS, pick};
use crate::{exercise, fuzz, why};

/// What is printed of a value reads back, and prints the same.
fn reprints<T: FromStr<Err: Display + Debug> + Display>(found: &[&str], samples: &[&str]) {
    let found = found.iter().map(|&it| it.to_owned());
    fuzz(
        2000,
        found,
        |rng| mutate::text(rng, samples),
        |text| {
            let printed = text.parse::<T>().map_err(why)?.to_string();
            assert_eq!(printed.parse::<T>().unwrap().to_string(), printed);
            Ok(())
        },
    );
}

#[test]
fn names_of_things_and_times() {
    reprints::<Address>(
        &[],
        &["g:milky-way/s:SOL/b:2.0", "g:milky-way/s:HIP70890/b:1", "g:milky-way/s:X-kestrel"],
    );
    reprints::<SystemId>(&[], &["HIP32349", "GJ406", "X-kestrel", "HD48915"]);
    reprints::<Region>(&[], &["2.7.100.31", "0.0.0.0"]);
    reprints::<SpectralType>(&[], &["G2V", "M5.5Ve", "DA2", "B8Ia", "K0III-IV"]);
    reprints::<Date>(
        &[],
        &["2026-03-01T00:00:00Z", "2000-01-01T12:00:00 TDB", "2016-12-31T23:59:60.5+01:00"],
    );
    reprints::<Span>(&[], &["1h30min", "10ticks", "3.5y", "90s"]);
}

#[test]
fn bodies_and_frames() {
    let universe = Universe::new();
    let far = universe.galaxy().nearest(universe.sol().position(), 200).unwrap()[199].id();
    let far = format!("s:{far}/b:0");
    let samples =
        ["Alpha Centauri", "b:3.1", &far, "bf:earth", "sf:moon@0.1,0.2", "P1_2_3_0", "universe"];
    fuzz(
        1500,
        [],
        |rng| mutate::text(rng, &samples),
        |text| {
            _ = universe.find(text).map(|body| assert!(universe.body(body).mu() > 0.0));
            universe.parse_frame(text).map(|frame| assert!(universe.has_frame(frame))).map_err(why)
        },
    );
}

/// Words for a verb's usage, from a place in it to the end of its bracket.
fn fill(usage: &mut core::str::Chars<'_>, rng: &mut Rng) -> String {
    let (mut choices, mut word) = (vec![String::new()], String::new());
    loop {
        let letter = usage.next().unwrap_or(']');
        if !" []|".contains(letter) {
            word.push(letter);
            continue;
        }
        let line = choices.last_mut().unwrap();
        *line += &format!(" {}", example(&core::mem::take(&mut word), rng));
        match letter {
            '[' => {
                *line += Some(fill(usage, rng))
                    .filter(|_| rng.chance(0.4))
                    .as_deref()
                    .unwrap_or_default()
            }
            '|' => {
                // A bar parts single words, or else all that follows the words that they share.
                let shared =
                    line.split_whitespace().count().saturating_sub(1 + rng.below(2) as usize);
                let start = Vec::from_iter(line.split_whitespace().take(shared)).join(" ");
                choices.push(start);
            }
            ']' => return pick(rng, &choices),
            _ => {}
        }
    }
}

fn example(word: &str, rng: &mut Rng) -> String {
    let number = |rng: &mut Rng| {
        if rng.chance(0.35) { pick(rng, NUMBERS) } else { pick(rng, &["1", "0", "0.5", "30"]) }
    };
    let choices: &[&str] = match word {
        "ENTITY" => &["shuttle", "descartes", "a", "#3"],
        "BODY" => &["moon", "moon", "earth", "sun", "phobos", "jupiter", "sirius"],
        "NAME" | "PART" => &["a", "b"],
        "DIRECTION" => &[
            "prograde",
            "radial-in",
            "target descartes",
            "target earth",
            "toward N N N",
            "orbital N N N",
        ],
        "PLACE" => &[
            "orbit moon Nkm N",
            "on mars N N",
            "base moon N N",
            "at earth Ne7 N N N N N",
            "at universe N N N",
        ],
        "DURATION" | "TIME" => &["Ns", "Nticks", "Ny"],
        "DATE" => &["2031-05-06", "N-01-01"],
        "LENGTH" | "ALTITUDE" | "RADIUS" => &["N", "Nkm", "Nly"],
        "SHAPE" => &["box", "flat-hex"],
        "ORDER..." => &["throttle shuttle N", "remove shuttle"],
        _ if word.starts_with(char::is_uppercase) => &["N"],
        _ => return word.into(),
    };
    let pieces = pick(rng, choices).split('N').map(String::from);
    pieces.reduce(|line, piece| line + number(rng) + &piece).unwrap()
}

#[test]
fn verbs() {
    let scenario = Scenario::built_in("outpost").unwrap();
    let usages =
        Vec::from_iter(Session::open(&scenario).unwrap().verbs().iter().map(|verb| verb.usage()));
    let script = |rng: &mut Rng| {
        let line = |_| {
            fill(&mut pick(rng, &usages).chars(), rng)
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
        };
        Vec::from_iter((0..5).map(line)).join("; ")
    };
    fuzz(150, FOUND.iter().map(|&it| it.to_owned()), script, |script| {
        let (mut session, mut outcome) = (Session::open(&scenario).unwrap(), Ok(()));
        session.watch(|_| false);
        session.observer_mut().defer_skies(true);
        for line in script.split(';') {
            let before = session.world().hash();
            outcome = session.execute(line).map(drop).map_err(why);
            assert!(
                outcome.is_ok() || session.world().hash() == before,
                "a refusal changed the world"
            );
        }
        assert!(session.scene(Viewport::new(64, 36), 1.0).eye.position.is_finite());
        exercise(session.world().clone());
        outcome
    });
}

/// Scripts that once panicked.
const FOUND: &[&str] = &[];
