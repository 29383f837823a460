//! Verbs that choose what a player flies and sees.

use farpoint_sim::{EntityId, World};
use farpoint_view::Subject;
use serde_json::json;

use super::find_entity;
use super::orders::burn_index;
use crate::report::called;
use crate::{Args, Error, Mode, Panel, Reply, Session, Verb};

const MODES: &[(&str, Mode)] =
    &[("flight", Mode::Flight), ("map", Mode::Map), ("planetarium", Mode::Planetarium)];
const PANELS: &[(&str, Panel)] = &[
    ("help", Panel::Help),
    ("console", Panel::Console),
    ("debug", Panel::Debug),
    ("saves", Panel::Saves),
    ("crafts", Panel::Crafts),
    ("camera", Panel::Camera),
];

pub(super) const VERBS: &[Verb] = &[
    Verb::control("pilot ENTITY|next|previous", "Chooses the craft that the controls fly.", pilot),
    Verb::control("target ENTITY|BODY|off", "Chooses what the markers point at.", target),
    Verb::control("select NUMBER|off", "Chooses the planned burn that the map edits.", select),
    Verb::control("mode flight|map|planetarium", "Chooses what the viewer shows.", mode),
    Verb::control(
        "panel help|console|debug|saves|crafts|camera [on|off]",
        "Opens or closes one of the viewer's panels.",
        panel,
    ),
];

fn word_for<T: PartialEq>(value: T, words: &[(&'static str, T)]) -> &'static str {
    words.iter().find(|(_, named)| *named == value).map_or("", |(word, _)| word)
}

fn no_craft() -> Error {
    Error::new("the world has no craft").with_help("add one with `spawn`")
}

/// The entity after the present craft in id order, or before it, going round at the ends.
fn neighbour(session: &Session, after: bool) -> Option<EntityId> {
    let present = session.seat.craft(&session.world)?;
    let ids = || session.world.entities().map(|(id, _)| id);
    match after {
        true => ids().find(|&id| id > present).or_else(|| ids().next()),
        false => ids().take_while(|&id| id < present).last().or_else(|| ids().last()),
    }
}

fn pilot(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    let world = &session.world;
    let craft = args.read("the entity", |word| {
        let named = find_entity(world, &word.into());
        match word.to_lowercase().as_str() {
            step @ ("next" | "previous") if named.is_err() => {
                Ok(world.entity(neighbour(session, step == "next").ok_or_else(no_craft)?)?)
            }
            _ => named,
        }
    })?;
    args.finish()?;
    (session.seat.craft, session.seat.burn) = (Some(craft.id), None);
    let name = called(craft.id, craft.name.as_deref());
    Ok(Reply::of(format!("flying {name}"), json!({ "craft": name })))
}

/// An entity that shares a body's name comes first.
fn subject(world: &World, word: &str) -> Result<(Subject, String), Error> {
    if let Ok(entity) = world.entity(word) {
        return Ok((Subject::Entity(entity.id), called(entity.id, entity.name.as_deref())));
    }
    let body = world.universe().find(word)?;
    Ok((Subject::Body(body), world.universe().body(body).name().into()))
}

fn target(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    let chosen = match args.keyword("off") {
        true => None,
        false => Some(args.read("the target", |word| subject(&session.world, word))?),
    };
    args.finish()?;
    let (target, name) = chosen.unzip();
    if target.is_some() && target == session.seat.craft(&session.world).map(Subject::Entity) {
        return Err(Error::new("a craft cannot be its own target"));
    }
    session.seat.target = target;
    let text = name.as_ref().map_or("no target".into(), |name| format!("the target is {name}"));
    Ok(Reply::of(text, json!({ "target": name })))
}

fn select(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    let index = (!args.keyword("off")).then(|| burn_index(args)).transpose()?;
    let index = index.map(|index| index as usize);
    args.finish()?;
    let craft = session.seat.craft(&session.world).ok_or_else(no_craft)?;
    let planned = session.world.entity(craft)?.burns.len();
    // A burn that was sent to a server may be on its way.
    if index.is_some_and(|index| index >= planned) && session.guest.is_none() {
        return Err(Error::new("the craft has no such planned burn"));
    }
    session.seat.burn = index;
    let number = index.map(|index| index + 1);
    let text = number.map_or("no burn selected".into(), |number| format!("burn {number} selected"));
    Ok(Reply::of(text, json!({ "burn": number })))
}

fn mode(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    let mode = args.choice("mode", MODES)?;
    args.finish()?;
    session.seat.mode = mode;
    let word = word_for(mode, MODES);
    Ok(Reply::of(word, json!({ "mode": word })))
}

fn panel(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    let panel = args.choice("panel", PANELS)?;
    let open = args.optional(Args::switch)?.unwrap_or(!session.seat.shows(panel));
    args.finish()?;
    match open {
        true => session.seat.panels.insert(panel),
        false => session.seat.panels.remove(&panel),
    };
    let word = word_for(panel, PANELS);
    let text = format!("{word} {}", if open { "open" } else { "closed" });
    Ok(Reply::of(text, json!({ "panel": word, "open": open })))
}
