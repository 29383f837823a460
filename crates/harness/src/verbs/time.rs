//! Verbs that move time and work the session.

use farpoint_sim::Event;
use farpoint_space::{Span, Tick};
use serde_json::json;

use crate::{Args, Error, Reply, Session, Verb, report, text};

/// The frame rate that `play` pretends to draw at, and the longest that it plays for, s.
const FRAMES_A_SECOND: f64 = 60.0;
const LONGEST_PLAY: f64 = 3600.0;

pub(super) const VERBS: &[Verb] = &[
    Verb::control("status", "Shows the date, the hash, the clock and a count of entities.", status),
    Verb::control("events [COUNT]", "Shows the latest events, 20 by default.", events),
    Verb::control(
        "step [TICKS]",
        "Runs one tick, or a number of them. There are 64 in a second.",
        step,
    ),
    Verb::control("run DURATION", "Runs for a time, as fast as it can.", run),
    Verb::control("until TIME", "Runs to a date, or to a time since the start.", until),
    Verb::control(
        "next [DURATION]",
        "Warps to the next event, looking at most 1y ahead by default.",
        next,
    ),
    Verb::control(
        "warp RATE",
        "Sets the world seconds that the clock asks for in each real one.",
        warp,
    ),
    Verb::control("pause [on|off]", "Stops or starts the clock.", pause),
    Verb::control(
        "play DURATION",
        "Runs the frames that a host would draw in that much real time.\n\
         It goes by the clock: 60 frames a second at the present warp, each within its step budget.",
        play,
    ),
    Verb::control(
        "at TIME ORDER...",
        "Schedules an order for a date, or a time since the start.",
        at,
    ),
    Verb::control("in DURATION ORDER...", "Schedules an order for a time from now.", later),
];

fn ran(session: &Session, events: &[Event]) -> Reply {
    let world = &session.world;
    let (text, events) = (report::timeline(world, events), report::events_data(world, events));
    let data = json!({ "tick": world.tick(), "date": world.date().to_string(), "events": events });
    Reply::of(text + &report::now(world), data)
}

pub(super) fn run_to(
    session: &mut Session,
    args: &Args<'_>,
    tick: Tick,
    stop: bool,
) -> Result<Reply, Error> {
    args.finish()?;
    let events = session.set_out(tick.min(Tick::MAX), stop);
    Ok(ran(session, &events))
}

fn step(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    let tick = args.now + args.count(1)?;
    run_to(session, args, tick, false)
}

fn run(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    let tick = args.now + args.duration("the duration")?;
    run_to(session, args, tick, false)
}

fn until(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    let tick = args.time(&session.world)?;
    if tick < args.now {
        return Err(Error::new(format!("that has gone by: it is {}", report::now(&session.world))));
    }
    run_to(session, args, tick, false)
}

fn next(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    session.check_is_live()?;
    let limit = args.optional(|args| args.duration("the duration"))?;
    let tick = args.now + limit.unwrap_or(Span::from_seconds(365.25 * 86_400.0)?);
    run_to(session, args, tick, true)
}

fn warp(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    let warp = args.number("the rate")?;
    args.finish()?;
    session.clock.set_warp(warp)?;
    session.ask_warp(warp)?;
    session.errands.give_up();
    Ok(clock(session, String::new(), &[]))
}

fn pause(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    let paused = args.optional(Args::switch)?.unwrap_or(true);
    args.finish()?;
    session.clock.set_paused(paused);
    session.errands.give_up();
    Ok(clock(session, String::new(), &[]))
}

fn play(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    let seconds = args.duration("the duration")?.seconds();
    args.finish()?;
    if seconds > LONGEST_PLAY {
        return Err(Error::new("`play` runs at most 1h of frames")
            .with_help("use `run`, or a higher `warp`"));
    }
    let frames = 0..(seconds * FRAMES_A_SECOND).round() as u64;
    let events: Vec<_> = frames.flat_map(|_| session.frame(1.0 / FRAMES_A_SECOND)).collect();
    let text = format!("{}\n", ran(session, &events));
    Ok(clock(session, text, &events))
}

fn clock_text(session: &Session) -> String {
    let clock = &session.clock;
    if let Some(pace) = session.pace() {
        let held = pace.held_by.map(|player| format!(", held by {player}")).unwrap_or_default();
        return format!("{}warp {}{held}", if pace.paused { "paused; " } else { "" }, pace.warp);
    }
    format!(
        "{}warp {}, achieved {}, {} ticks dropped",
        if clock.is_paused() { "paused; " } else { "" },
        clock.warp(),
        text::grouped(clock.achieved_warp(), 1),
        text::grouped(clock.dropped_ticks() as f64, 0),
    )
}

fn clock_data(session: &Session) -> serde_json::Value {
    let (world, clock) = (&session.world, &session.clock);
    if let Some(pace) = session.pace() {
        let (tick, date) = (world.tick(), world.date().to_string());
        let (warp, held_by, paused) = (pace.warp, pace.held_by, pace.paused);
        return json!({ "tick": tick, "date": date, "warp": warp, "held_by": held_by, "paused": paused });
    }
    json!({
        "tick": world.tick(),
        "date": world.date().to_string(),
        "warp": clock.warp(),
        "achieved_warp": clock.achieved_warp(),
        "paused": clock.is_paused(),
        "dropped_ticks": clock.dropped_ticks(),
    })
}

fn clock(session: &Session, before: String, events: &[Event]) -> Reply {
    let mut data = clock_data(session);
    data["events"] = report::events_data(&session.world, events);
    Reply::of(before + &clock_text(session), data)
}

fn status(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    args.finish()?;
    let (world, hash) = (&session.world, session.world.hash().to_string());
    let snapshot = world.snapshot();
    let rows = [
        ("now", report::now(world)),
        ("hash", hash.clone()),
        ("clock", clock_text(session)),
        (
            "entities",
            report::census(snapshot.entities().iter().map(|entity| entity.status), "in all"),
        ),
        ("projectiles", text::grouped(world.projectile_count() as f64, 0)),
    ];
    let mut data = clock_data(session);
    data["hash"] = hash.into();
    data["entities"] = world.entity_count().into();
    data["projectiles"] = world.projectile_count().into();
    Ok(Reply::of(text::table(rows.map(|(label, value)| [label.into(), value])), data))
}

fn events(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    let count = usize::try_from(args.count(20)?).unwrap_or(usize::MAX);
    args.finish()?;
    let log = session.log.make_contiguous();
    let (world, latest) = (&session.world, &log[log.len().saturating_sub(count)..]);
    let text = report::timeline(world, latest);
    Ok(Reply::of(if text.is_empty() { "none" } else { &text }, report::events_data(world, latest)))
}

fn at(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    args.now = args.time(&session.world)?;
    schedule(session, args)
}

fn later(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    args.now = args.now + args.duration("the duration")?;
    schedule(session, args)
}

fn schedule(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    let command = session.order(session.verb(args)?, args)?;
    session.submit(command, args)
}
