//! Verbs that say what the camera and its host are doing.

use farpoint_space::BodyFixedDirection;
use farpoint_view::{Subject, SurveySite, Vantage};
use serde_json::{Value, json};

use super::body;
use crate::{Args, Error, Reply, Session, Verb, text};

pub(in crate::verbs) const VERBS: &[Verb] = &[
    Verb::control("camera", "Says where the camera is, and what instant it shows.", camera),
    Verb::control("sites BODY", "Lists a body's survey sites, which `visit` takes by name.", sites),
    Verb::control("pick X Y", "Names what is at a pixel, counted from the top left.", pick),
    Verb::control("terrain", "Shows how the ground is streaming, and what produces it.", terrain),
    Verb::control("timing", "Shows how long each part of a recent frame took.", timing),
];

/// A subject as a verb takes it, and as people read it.
fn names(session: &Session, subject: Subject) -> (String, String) {
    match subject {
        Subject::Body(id) => {
            let body = session.world.universe().get(id);
            (id.to_string(), body.map_or_else(|| id.to_string(), |body| body.name().into()))
        }
        Subject::Entity(id) => {
            let name = session.world.entity(id).ok().and_then(|craft| craft.name);
            (id.to_string(), name.map_or_else(|| id.to_string(), |name| name.as_str().into()))
        }
        _ => Default::default(),
    }
}

fn coordinates(place: BodyFixedDirection) -> String {
    text::coordinates(place.latitude(), place.longitude())
}

pub(super) fn whereabouts(session: &Session) -> Reply {
    let (observer, vantage) = (session.observer(), session.observer().vantage());
    let (id, name) = vantage.subject().map(|subject| names(session, subject)).unzip();
    let name = name.unwrap_or_else(|| "the galaxy".into());
    let boom = |arm: &str, doing: &str, boom: farpoint_view::Boom| {
        let data = json!({ "arm": arm, "distance": boom.distance, "azimuth": boom.azimuth, "tilt": boom.elevation });
        (format!("{doing} {name} from {}", text::length(boom.distance)), data)
    };
    let (mut text, mut data) = match vantage {
        Vantage::Orbit(arm) => {
            let (text, mut data) = boom("orbit", "looking at", arm.boom);
            let body = arm.subject.body().and_then(|id| session.world.universe().get(id));
            let turn = body.map(|body| body.orientation_at(observer.date()));
            if let Some(below) = turn.and_then(|turn| turn.direction_of(arm.direction())) {
                data["latitude"] = below.latitude().into();
                data["longitude"] = below.longitude().into();
            }
            (text, data)
        }
        Vantage::Galaxy(at) => boom("galaxy", "looking at", at),
        Vantage::Chase(_, at) => boom("chase", "chasing", at),
        Vantage::Surface(stance) => {
            let (height, place) = (text::length(stance.height), coordinates(stance.place));
            let (heading, pitch) =
                (stance.heading.to_degrees().rem_euclid(360.0), stance.pitch.to_degrees());
            let data = json!({
                "arm": "surface",
                "latitude": stance.place.latitude(),
                "longitude": stance.place.longitude(),
                "height": stance.height,
                "heading": stance.heading,
                "pitch": stance.pitch,
            });
            (
                format!(
                    "{height} over {name} at {place}, heading {heading:.1}°, pitch {pitch:.1}°"
                ),
                data,
            )
        }
        _ => (format!("in the cockpit of {name}"), json!({ "arm": "cockpit" })),
    };
    let (aim, is_held) = (observer.aim(), observer.held() == Some(observer.date()));
    if is_held {
        text += &format!(", held at {}", observer.date());
    }
    data["subject"] = id.into();
    data["name"] = name.into();
    data["aim"] = json!({ "yaw": aim.yaw, "pitch": aim.pitch, "roll": aim.roll });
    data["date"] = observer.date().to_string().into();
    data["held"] = is_held.into();
    data["moving"] = observer.is_moving().into();
    Reply::of(text, data)
}

fn camera(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    args.finish()?;
    session.watching();
    Ok(whereabouts(session))
}

fn sites(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    session.watching();
    let id = body(session, args)?;
    args.finish()?;
    let (mut rows, mut data, body) = (Vec::new(), Vec::new(), session.world.universe().body(id));
    for &site in SurveySite::ALL {
        let Some(place) = session.observer().site(id, site)? else { continue };
        let datum = body.terrain().map_or(body.radius(), |terrain| terrain.datum_radius(place));
        let height = session.world.ground_radius(id, place) - datum;
        rows.push([site.name().into(), coordinates(place), text::length(height)]);
        let (latitude, longitude) = (place.latitude(), place.longitude());
        data.push(json!({ "name": site.name(), "latitude": latitude, "longitude": longitude, "height": height }));
    }
    match rows.is_empty() {
        true => Err(Error::new(format!("{} has no solid ground", body.name()))),
        false => Ok(Reply::of(text::table(rows), data.into())),
    }
}

fn pick(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    let pixel = [args.number("the column")?, args.number("the row")?].map(|at| at as f32);
    args.finish()?;
    let picked = session.scene(session.observer().viewport(), 0.0).pick(pixel);
    let (id, name) = picked.map(|subject| names(session, subject)).unzip();
    Ok(Reply::of(name.as_deref().unwrap_or("nothing"), json!({ "subject": id, "name": name })))
}

fn terrain(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    args.finish()?;
    let Some(status) = &session.render_host().terrain else {
        return Ok(Reply::of(
            "nothing is drawing, so no ground is streaming",
            json!({ "producer": null }),
        ));
    };
    let (producer, patches, pending) = (status.producer, status.patches, status.pending);
    let state = if status.settled { "settled" } else { "streaming" };
    let data = json!({ "producer": producer, "settled": status.settled, "patches": patches, "pending": pending });
    Ok(Reply::of(
        format!("{state}: {patches} patches, {pending} pending, produced by the {producer}"),
        data,
    ))
}

fn timing(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    args.finish()?;
    let host = session.render_host();
    let parts =
        host.timings.iter().map(|&(name, seconds)| (name.to_string(), Value::from(seconds)));
    let data = json!({ "adapter": host.adapter, "frames": host.frames, "seconds": Value::Object(parts.collect()) });
    let Some(adapter) = &host.adapter else { return Ok(Reply::of("nothing is drawing", data)) };
    let rows = host
        .timings
        .iter()
        .map(|&(name, seconds)| [name.into(), format!("{:.2} ms", seconds * 1e3)]);
    Ok(Reply::of(format!("frame {} on {adapter}\n{}", host.frames, text::table(rows)), data))
}
