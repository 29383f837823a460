//! Verbs that keep a world, and bring one back.

use farpoint_save::Save;
use serde_json::json;

use crate::{Args, Error, Reply, Session, Verb, report, text};

const SAVE: &str = ".save";
pub(super) const RECORDING: &str = ".rec";

pub(super) const VERBS: &[Verb] = &[
    Verb::control("save NAME", "Saves the world in the session's store, as NAME.save.", save),
    Verb::control("load NAME", "Puts a saved world in place of this one.", load),
    Verb::control("saves", "Lists the saves and recordings in the store.", saves),
    Verb::control("checkpoint", "Remembers the world in memory, for `rollback`.", checkpoint),
    Verb::control(
        "rollback",
        "Goes back to the checkpoint, which stays for another try.",
        rollback,
    ),
    Verb::control(
        "record start|stop [NAME]",
        "Starts recording, or stops and keeps the recording as NAME.rec.\n\
         What a rollback undoes is left out, and `load` starts the recording afresh.",
        record,
    ),
];

/// The last word, as a name with this ending. So a verb can replace no other kind of file.
pub(super) fn file_name(args: &mut Args<'_>, ending: &str) -> Result<String, Error> {
    let name = args.word("the name")?;
    args.finish()?;
    Ok(format!("{}{ending}", name.strip_suffix(ending).unwrap_or(name)))
}

pub(super) fn fetch(session: &Session, name: &str) -> Result<Vec<u8>, Error> {
    session.store.get(name).map_err(|error| Error::new(error).with_help("`saves` lists them"))
}

fn keep(session: &mut Session, name: &str, bytes: &[u8]) -> Result<Reply, Error> {
    session.store.put(name, bytes).map_err(Error::new)?;
    let (world, size) = (&session.world, text::grouped(bytes.len() as f64, 0));
    let data =
        json!({ "name": name, "bytes": bytes.len(), "tick": world.tick(), "hash": world.hash() });
    Ok(Reply::of(format!("wrote {name}, {size} bytes"), data))
}

pub(super) fn whereat(session: &Session, what: &str) -> Reply {
    let world = &session.world;
    Reply::of(
        format!("{what} {}", report::now(world)),
        json!({ "tick": world.tick(), "hash": world.hash() }),
    )
}

fn save(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    keep(session, &file_name(args, SAVE)?, &session.save().to_bytes())
}

fn load(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    let name = file_name(args, SAVE)?;
    let bytes = fetch(session, &name)?;
    let loaded = Save::from_bytes(&bytes).map_err(Error::from).and_then(|save| session.load(save));
    loaded.map_err(|error| error.about(&name))?;
    Ok(whereat(session, "loaded"))
}

fn saves(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    args.finish()?;
    let mut names = session.store.list().map_err(Error::new)?;
    names.retain(|name| name.ends_with(SAVE) || name.ends_with(RECORDING));
    Ok(Reply::new(if names.is_empty() { "none".into() } else { names.join("\n") }, names))
}

fn checkpoint(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    args.finish()?;
    session.checkpoint = Some(session.world.checkpoint());
    Ok(whereat(session, "checkpoint at"))
}

fn rollback(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    args.finish()?;
    let none = || Error::new("there is no checkpoint").with_help("make one with `checkpoint`");
    session.world.restore(session.checkpoint.as_ref().ok_or_else(none)?);
    session.start_afresh();
    Ok(whereat(session, "back at"))
}

fn record(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    if args.choice("word", &[("start", true), ("stop", false)])? {
        args.finish()?;
        session.check_is_live()?;
        if session.recorder.is_some() {
            return Err(Error::new("a recording is in progress")
                .with_help("end it with `record stop NAME`"));
        }
        session.record();
        return Ok(whereat(session, "recording from"));
    }
    let name = file_name(args, RECORDING)?;
    let none = || Error::new("nothing is being recorded").with_help("begin with `record start`");
    // It is finished on copies, so that it goes on if it cannot be written.
    let recording = session.recorder.clone().ok_or_else(none)?.finish(&mut session.world.clone());
    let reply = keep(session, &name, &recording.to_bytes())?;
    session.recorder = None;
    session.world.stop_journal();
    Ok(reply)
}
