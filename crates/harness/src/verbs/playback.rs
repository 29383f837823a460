//! Verbs that play a recording.

use farpoint_save::Recording;

use super::storage::{RECORDING, fetch, file_name, whereat};
use super::time::run_to;
use crate::{Args, Error, Reply, Session, Verb};

pub(super) const VERBS: &[Verb] = &[
    Verb::control(
        "playback start NAME|stop",
        "Plays a recording in place of the world, or stops and takes over from there.\n\
         While it plays, the clock and the verbs that run move it, and orders are refused.",
        playback,
    ),
    Verb::control("seek TIME", "Goes to any time of the recording that is playing.", seek),
];

fn nothing_plays() -> Error {
    Error::new("no recording is playing").with_help("begin with `playback start NAME`")
}

fn playback(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    if !args.choice("word", &[("start", true), ("stop", false)])? {
        args.finish()?;
        session.playback.take().ok_or_else(nothing_plays)?;
        session.errands.give_up();
        return Ok(whereat(session, "live from"));
    }
    let name = file_name(args, RECORDING)?;
    let recording = Recording::from_bytes(&fetch(session, &name)?);
    session.play_back(&recording.map_err(|error| Error::from(error).about(&name))?)?;
    Ok(whereat(session, "playing from"))
}

fn seek(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    let tick = args.time(&session.world)?;
    args.finish()?;
    let playback = session.playback.as_mut().ok_or_else(nothing_plays)?;
    playback.approach(tick)?;
    session.world = playback.world();
    let now = session.world.tick();
    session.log.retain(|event| event.tick <= now);
    run_to(session, args, tick, false)
}
