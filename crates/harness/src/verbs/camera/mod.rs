//! Verbs that work the camera. None of them changes the world.

mod moves;
mod places;
mod reports;
mod settings;

use farpoint_sim::EntityRef;
use farpoint_space::BodyFixedDirection;
use farpoint_universe::{BodyId, SystemId};
use farpoint_view::{Subject, Vantage};

pub(super) use moves::VERBS as MOVES;
pub(super) use places::VERBS as PLACES;
pub(super) use reports::VERBS as REPORTS;
pub(super) use settings::VERBS as SETTINGS;

use crate::args::choose;
use crate::{Args, Error, Reply, Session};

/// Reads the value that follows a keyword into a `T`.
type Setter<T> = fn(&mut T, &Session, &mut Args<'_>) -> Result<(), Error>;

/// Reads the rest of a line as keywords and their values, in any order.
fn options<T>(
    into: &mut T,
    setters: &[(&str, Setter<T>)],
    session: &Session,
    args: &mut Args<'_>,
) -> Result<(), Error> {
    while !args.is_empty() {
        args.read("a word", |word| choose("word", word, setters))?(into, session, args)?;
    }
    Ok(())
}

/// The system that the camera is in, whose names come first.
fn here(session: &Session) -> SystemId {
    let body = match session.observer().vantage().subject() {
        Some(Subject::Entity(id)) => session.world.entity(id).ok().and_then(|craft| craft.body),
        subject => subject.and_then(Subject::body),
    };
    body.map_or(SystemId::SOL, BodyId::system)
}

fn body(session: &Session, args: &mut Args<'_>) -> Result<BodyId, Error> {
    args.read("the body", |word| Ok(session.world.universe().find_from(word, here(session))?))
}

/// An entity with the name, or else a body.
fn subject(session: &Session, args: &mut Args<'_>) -> Result<Subject, Error> {
    let world = &session.world;
    args.read("the body or the entity", |word| {
        if let Ok(craft) = world.entity(EntityRef::from(word)) {
            return Ok(Subject::Entity(craft.id));
        }
        world.universe().find_from(word, here(session)).map(Subject::Body).map_err(|error| {
            let names: Vec<_> = world.entities().filter_map(|(_, name)| name).collect();
            let craft = Error::unknown("entity", word, names);
            let is_close = craft.help().is_some_and(|help| help.starts_with("did you mean"));
            if is_close && error.suggestion().is_none() { craft } else { error.into() }
        })
    })
}

fn place(args: &mut Args<'_>) -> Result<BodyFixedDirection, Error> {
    Ok(args.site()?.direction())
}

/// Whether the next word starts as a number does.
fn is_number(args: &Args<'_>) -> bool {
    args.peek()
        .is_some_and(|word| word.starts_with(|c: char| c.is_ascii_digit() || "+-−.".contains(c)))
}

/// The end of a line that may say how long a move is to take.
fn pace(args: &mut Args<'_>) -> Result<Option<f64>, Error> {
    let seconds = args.keyword("in").then(|| seconds(args)).transpose()?;
    args.finish().map(|()| seconds)
}

fn seconds(args: &mut Args<'_>) -> Result<f64, Error> {
    Ok(args.duration("the duration")?.seconds())
}

fn go(session: &mut Session, vantage: Vantage, seconds: Option<f64>) -> Result<Reply, Error> {
    session.observer_mut().go(vantage, seconds)?;
    Ok(reports::whereabouts(session))
}
