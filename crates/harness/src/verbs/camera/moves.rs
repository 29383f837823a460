//! Verbs that move the camera from where it is.

use farpoint_space::Date;
use farpoint_view::{Aim, SurfaceStance, Vantage};

use super::reports::whereabouts;
use super::{go, is_number, pace, subject};
use crate::quantity::{ANGLE, LENGTH};
use crate::{Args, Error, Reply, Session, Verb};

pub(in crate::verbs) const VERBS: &[Verb] = &[
    Verb::control(
        "drop [LENGTH] [in DURATION]",
        "Takes the observatory straight down to a height over the ground, 2 m by default.",
        drop_down,
    ),
    Verb::control(
        "ascend [in DURATION]",
        "Takes the observatory straight up, until the body under it is whole in the picture.",
        ascend,
    ),
    Verb::control(
        "aim YAW PITCH|BODY|ENTITY|off [roll ANGLE]",
        "Turns the camera's head right and up, or to a subject, until the camera is sent elsewhere.",
        aim,
    ),
    Verb::control(
        "swing RIGHT UP",
        "Moves the camera round its subject by two angles. On the ground it turns.",
        swing,
    ),
    Verb::control("drag RIGHT DOWN", "Pulls the picture by some pixels, as the mouse does.", drag),
    Verb::control(
        "dolly FACTOR",
        "Multiplies the camera's height over its subject, from the galaxy to the ground.",
        dolly,
    ),
    Verb::control("walk AHEAD [RIGHT]", "Moves a stance over the ground by two lengths.", walk),
    Verb::control(
        "instant DATE|live",
        "Holds the observatory at any date, past or future, or lets it go on with the world.",
        instant,
    ),
];

fn drop_down(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    let height = is_number(args).then(|| args.quantity("the height", LENGTH)).transpose()?;
    let seconds = pace(args)?;
    let stance = session.watching().stance_below(height.unwrap_or(SurfaceStance::LEAST_HEIGHT))?;
    go(session, Vantage::Surface(stance), seconds)
}

fn ascend(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    let (seconds, above) = (pace(args)?, session.watching().orbit_above()?);
    go(session, above, seconds)
}

fn aim(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    let (mut aim, mut at) = (session.watching().aim(), None);
    if is_number(args) {
        aim = Aim::new(args.quantity("the yaw", ANGLE)?, args.quantity("the pitch", ANGLE)?, 0.0);
    } else if args.keyword("off") {
        aim = Aim::default();
    } else if !args.peek().is_some_and(|word| word.eq_ignore_ascii_case("roll")) {
        at = Some(subject(session, args)?);
    }
    if args.keyword("roll") {
        aim.roll = args.quantity("the roll", ANGLE)?;
    }
    args.finish()?;
    session.observer_mut().set_aim(aim)?;
    at.map(|subject| session.observer_mut().aim_at(subject)).transpose()?;
    Ok(whereabouts(session))
}

fn swing(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    let (right, up) = (args.quantity("the angle", ANGLE)?, args.quantity("the angle up", ANGLE)?);
    args.finish()?;
    session.watching().swing(right, up);
    Ok(whereabouts(session))
}

fn drag(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    let pixels = [args.number("the pixels right")?, args.number("the pixels down")?];
    args.finish()?;
    session.watching().drag(pixels.map(|pixels| pixels as f32));
    Ok(whereabouts(session))
}

fn dolly(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    let factor = args.number("the factor")?;
    args.finish()?;
    session.watching().dolly(factor)?;
    Ok(whereabouts(session))
}

fn walk(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    let ahead = args.quantity("the way ahead", LENGTH)?;
    let right = args.optional(|args| args.quantity("the way to the right", LENGTH))?;
    args.finish()?;
    session.watching().walk(ahead, right.unwrap_or(0.0))?;
    Ok(whereabouts(session))
}

fn instant(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    let date = |args: &mut Args<'_>| args.read("the date", |word| Ok(word.parse::<Date>()?));
    let held = (!args.keyword("live")).then(|| date(args)).transpose()?;
    args.finish()?;
    session.watching().hold(held);
    Ok(whereabouts(session))
}
