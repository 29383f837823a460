//! Verbs that send the camera somewhere.

use farpoint_space::BodyFixedDirection;
use farpoint_universe::BodyId;
use farpoint_view::{Framing, Outlook, SurfaceStance, SurveySite, Vantage};

use super::{Setter, body, go, is_number, options, place, seconds, subject};
use crate::quantity::{ANGLE, LENGTH, SHARE};
use crate::verbs::find_entity;
use crate::{Args, Error, Reply, Session, Verb};

/// A limb is seen from this many radii up.
const LIMB_RADII: f64 = 0.16;
/// A rising body and a setting star are this many of their radii over the horizon.
const RISEN_RADII: f64 = 4.0;
const SETTING_RADII: f64 = 2.0;
/// And they are at least this far over it, in degrees.
const LEAST_RISEN: f64 = 2.0;
const LEAST_SETTING: f64 = 1.5;

pub(in crate::verbs) const VERBS: &[Verb] = &[
    Verb::control(
        "look BODY|ENTITY|galaxy [from LENGTH] [fill SHARE] [phase ANGLE] [tilt ANGLE] [over LATITUDE LONGITUDE] [toward BODY|ENTITY] [in DURATION]",
        "Flies the observatory to look at a body, a star, a craft or the whole galaxy.\n\
         `from` is measured from its centre, and `fill` is its share of the picture. `phase` is the angle\n\
         from its star, and `tilt` that over its equator. `toward` puts something else behind it.",
        look,
    ),
    Verb::control(
        "visit BODY [LATITUDE LONGITUDE|SITE] [height LENGTH] [heading ANGLE] [pitch ANGLE] [shore] [in DURATION]",
        "Stands the observatory on a body, 2 m over the ground unless told otherwise.\n\
         With no place it chooses one with a view in good light. `sites` lists the SITEs.",
        |session, args| stand(session, args, 0.0),
    ),
    Verb::control(
        "limb BODY [LATITUDE LONGITUDE|SITE] [height LENGTH] [heading ANGLE] [pitch ANGLE] [shore] [in DURATION]",
        "Hangs the observatory high over a body, with its edge across the picture.",
        |session, args| stand(session, args, LIMB_RADII),
    ),
    Verb::control(
        "rise BODY BODY [elevation ANGLE] [height LENGTH] [shore] [in DURATION]",
        "Stands on the first body where the second hangs over the horizon, and faces it.",
        rise,
    ),
    Verb::control(
        "sunset BODY [elevation ANGLE] [height LENGTH] [shore] [in DURATION]",
        "Stands on a body where its star is going down, and faces it.",
        sunset,
    ),
    Verb::control(
        "follow ENTITY [chase|cockpit] [from LENGTH] [heading ANGLE] [tilt ANGLE] [in DURATION]",
        "Has the camera ride with a craft: behind it, or looking along its nose.",
        follow,
    ),
];

fn look(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    type Look = (Framing, Option<f64>);
    const WORDS: &[(&str, Setter<Look>)] = &[
        ("from", |to, _, args| {
            args.quantity("the distance", LENGTH).map(|x| to.0.distance = Some(x))
        }),
        ("fill", |to, _, args| args.quantity("the share", SHARE).map(|x| to.0.fill = Some(x))),
        ("phase", |to, _, args| args.quantity("the phase", ANGLE).map(|x| to.0.phase = Some(x))),
        ("tilt", |to, _, args| args.quantity("the tilt", ANGLE).map(|x| to.0.tilt = Some(x))),
        ("over", |to, _, args| place(args).map(|x| to.0.over = Some(x))),
        ("toward", |to, session, args| subject(session, args).map(|x| to.0.toward = Some(x))),
        ("in", |to, _, args| seconds(args).map(|x| to.1 = Some(x))),
    ];
    session.watching();
    let subject = (!args.keyword("galaxy")).then(|| subject(session, args)).transpose()?;
    let mut wanted = Default::default();
    options(&mut wanted, WORDS, session, args)?;
    go(session, session.observer().framing(subject, wanted.0)?, wanted.1)
}

/// The words that the verbs for a stance share.
#[derive(Default)]
struct Wanted {
    length: Option<f64>,
    heading: Option<f64>,
    /// A pitch, an elevation or a tilt.
    slope: Option<f64>,
    shore: bool,
    seconds: Option<f64>,
}

impl Wanted {
    /// Reads those of the words that a verb takes.
    fn read(taken: &[&str], session: &Session, args: &mut Args<'_>) -> Result<Self, Error> {
        const SLOPE: Setter<Wanted> =
            |to, _, args| args.quantity("the angle", ANGLE).map(|x| to.slope = Some(x));
        const FAR: Setter<Wanted> =
            |to, _, args| args.quantity("the length", LENGTH).map(|x| to.length = Some(x));
        const WORDS: [(&str, Setter<Wanted>); 8] = [
            ("height", FAR),
            ("from", FAR),
            ("heading", |to, _, args| {
                args.quantity("the heading", ANGLE).map(|x| to.heading = Some(x))
            }),
            ("pitch", SLOPE),
            ("elevation", SLOPE),
            ("tilt", SLOPE),
            ("shore", |to, _, _| {
                to.shore = true;
                Ok(())
            }),
            ("in", |to, _, args| seconds(args).map(|x| to.seconds = Some(x))),
        ];
        let words: Vec<_> = WORDS.into_iter().filter(|(word, _)| taken.contains(word)).collect();
        let mut wanted = Self::default();
        options(&mut wanted, &words, session, args).map(|()| wanted)
    }
}

/// A latitude and a longitude, or a survey site, if the next words are one.
fn spot(
    session: &Session,
    body: BodyId,
    args: &mut Args<'_>,
) -> Result<Option<BodyFixedDirection>, Error> {
    if is_number(args) {
        return place(args).map(Some);
    }
    // As a word of its own, `shore` asks for one that is in good light.
    let named = SurveySite::ALL.iter().filter(|site| **site != SurveySite::Shore);
    let Some(site) = named.copied().find(|site| args.keyword(site.name())) else { return Ok(None) };
    let name = session.world.universe().body(body);
    let none = || Error::new(format!("{} has no solid ground", name.name()));
    session.observer().site(body, site)?.ok_or_else(none).map(Some)
}

fn stand(session: &mut Session, args: &mut Args<'_>, radii: f64) -> Result<Reply, Error> {
    session.watching();
    let body = body(session, args)?;
    let spot = spot(session, body, args)?;
    let wanted = Wanted::read(&["height", "heading", "pitch", "shore", "in"], session, args)?;
    let height = wanted.length.unwrap_or(radii * session.world.universe().body(body).radius());
    let mut stance = match spot {
        Some(_) if wanted.shore => return Err(Error::new("give a place or `shore`, not both")),
        Some(place) => session.observer().standing(body, place, height)?,
        None => {
            let mut outlook = Outlook::landscape();
            (outlook.height, outlook.shore) = (height, wanted.shore);
            session.observer().outlook(body, outlook)?
        }
    };
    stance.heading = wanted.heading.unwrap_or(stance.heading);
    stance.pitch = wanted.slope.unwrap_or(stance.pitch);
    go(session, Vantage::Surface(stance), wanted.seconds)
}

fn rise(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    session.watching();
    let (on, other) = (body(session, args)?, body(session, args)?);
    let usual = clear_of_horizon(session, (on, other), RISEN_RADII, LEAST_RISEN);
    face(session, args, on, Outlook::new(Some(other), usual))
}

fn sunset(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    session.watching();
    let on = body(session, args)?;
    let usual =
        clear_of_horizon(session, (on, BodyId::star_of(on.system())), SETTING_RADII, LEAST_SETTING);
    face(session, args, on, Outlook::new(None, usual))
}

/// An elevation of some of the second body's radii, as seen from the first, in radians.
fn clear_of_horizon(
    session: &Session,
    (on, other): (BodyId, BodyId),
    radii: f64,
    least: f64,
) -> f64 {
    use farpoint_math::portable::{max, min};
    /// A body that fills the sky is left partly under the horizon, in radians.
    const MOST: f64 = 0.2;
    let universe = session.world.universe();
    let distance = universe.state_of(other, on, session.observer().date()).position.length();
    max(min(radii * universe.body(other).radius() / distance, MOST), least.to_radians())
}

fn face(
    session: &mut Session,
    args: &mut Args<'_>,
    body: BodyId,
    mut outlook: Outlook,
) -> Result<Reply, Error> {
    let wanted = Wanted::read(&["elevation", "height", "shore", "in"], session, args)?;
    outlook.elevation = wanted.slope.unwrap_or(outlook.elevation);
    outlook.height = wanted.length.unwrap_or(SurfaceStance::LEAST_HEIGHT);
    outlook.shore = wanted.shore;
    go(session, Vantage::Surface(session.observer().outlook(body, outlook)?), wanted.seconds)
}

fn follow(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    session.watching();
    let craft = args.read("the entity", |word| find_entity(&session.world, &word.into()))?.id;
    if !args.keyword("chase") && args.keyword("cockpit") {
        let seconds = super::pace(args)?;
        return go(session, Vantage::Cockpit(craft), seconds);
    }
    let wanted = Wanted::read(&["from", "heading", "tilt", "in"], session, args)?;
    let mut chase = session.observer().chase(craft)?;
    if let Vantage::Chase(_, boom) = &mut chase {
        boom.distance = wanted.length.unwrap_or(boom.distance);
        boom.azimuth = wanted.heading.map_or(boom.azimuth, |heading| -heading);
        boom.elevation = wanted.slope.unwrap_or(boom.elevation);
    }
    go(session, chase, wanted.seconds)
}
