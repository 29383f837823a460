//! Verbs that change how the camera sees.

use farpoint_view::{ExposureMode, Layer, Lens, OrbitScope};
use serde_json::json;

use super::{Setter, is_number, options};
use crate::quantity::{ANGLE, LENGTH, NUMBER};
use crate::{Args, Error, Reply, Session, Verb, text};

const SCOPES: &[(&str, Option<OrbitScope>)] = &[
    ("off", None),
    ("subject", Some(OrbitScope::Subject)),
    ("family", Some(OrbitScope::Family)),
    ("system", Some(OrbitScope::System)),
];

pub(in crate::verbs) const VERBS: &[Verb] = &[
    Verb::control(
        "lens [flight|cinematic] [fov ANGLE] [focal MM] [zoom FACTOR] [aperture NUMBER] [focus LENGTH|infinity] [shutter SECONDS] [iso NUMBER]",
        "Changes the camera's optics, and shows what follows from them.\n\
         The field of view is the picture's height. A shutter reads 0.004 or 1/250.",
        lens,
    ),
    Verb::control(
        "exposure [enhanced|automatic|manual] [STOPS]",
        "Chooses what decides the exposure, and adds from -8 to 8 stops to it.",
        exposure,
    ),
    Verb::control(
        "layers [craft on|off] [orbits off|subject|family|system] [labels on|off] [flares on|off]",
        "Chooses what is drawn besides the bodies.",
        layers,
    ),
    Verb::control("chrome on|off", "Shows or hides the viewer's panels and HUD.", chrome),
];

fn lens(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    const WORDS: &[(&str, Setter<Lens>)] = &[
        ("flight", |lens, _, _| preset(lens, Lens::FLIGHT)),
        ("cinematic", |lens, _, _| preset(lens, Lens::CINEMATIC)),
        ("fov", |lens, _, args| {
            let field = |word| Ok(lens.with_field_of_view(ANGLE.parse(word)?)?);
            args.read("the angle", field).map(|changed| *lens = changed)
        }),
        ("focal", |lens, _, args| {
            let millimetres = |word: &str| NUMBER.parse(word.trim_end_matches("mm"));
            args.read("the length", millimetres).map(|x| lens.focal_length = x * 1e-3)
        }),
        ("zoom", |lens, _, args| args.number("the factor").map(|x| lens.zoom = x)),
        ("aperture", |lens, _, args| {
            let number = |word: &str| NUMBER.parse(word.trim_start_matches("f/"));
            args.read("the f-number", number).map(|x| lens.f_number = x)
        }),
        ("focus", |lens, _, args| {
            let is_far = args.keyword("infinity");
            let focus = if is_far { Ok(f64::INFINITY) } else { args.quantity("the focus", LENGTH) };
            focus.map(|x| lens.focus = x)
        }),
        ("shutter", |lens, _, args| args.read("the time", shutter).map(|x| lens.shutter = x)),
        ("iso", |lens, _, args| args.number("the speed").map(|x| lens.iso = x)),
    ];
    let mut lens = session.observer().lens();
    options(&mut lens, WORDS, session, args)?;
    session.observer_mut().set_lens(lens)?;
    Ok(describe_lens(session))
}

fn preset(lens: &mut Lens, preset: Lens) -> Result<(), Error> {
    *lens = preset;
    Ok(())
}

fn shutter(word: &str) -> Result<f64, Error> {
    let word = word.trim_end_matches('s');
    let (over, under) = word.split_once('/').unwrap_or((word, "1"));
    Ok(NUMBER.parse(over)? / NUMBER.parse(under)?)
}

fn describe_lens(session: &Session) -> Reply {
    let (lens, viewport) = (session.observer().lens(), session.observer().viewport());
    let (near, far) = lens.depth_of_field(viewport);
    let length =
        |metres: f64| if metres.is_finite() { text::length(metres) } else { "infinity".into() };
    let (field, value) = (lens.field_of_view().to_degrees(), lens.exposure_value());
    let rows = [
        (
            "field",
            format!("{field:.2}° high: {:.1} mm, zoom {}", lens.focal_length * 1e3, lens.zoom),
        ),
        (
            "focus",
            format!("{}: sharp from {} to {}", length(lens.focus), length(near), length(far)),
        ),
        (
            "light",
            format!("f/{}, {:.3e} s, ISO {}: EV {value:.1}", lens.f_number, lens.shutter, lens.iso),
        ),
    ];
    let data = json!({
        "focal_length": lens.focal_length,
        "zoom": lens.zoom,
        "f_number": lens.f_number,
        "focus": lens.focus,
        "shutter": lens.shutter,
        "iso": lens.iso,
        "field_of_view": lens.field_of_view(),
        "pixels_per_radian": lens.pixels_per_radian(viewport),
        "blur_circle": lens.blur_circle(viewport),
        "hyperfocal": lens.hyperfocal(viewport),
        "near": near,
        "far": far,
        "airy_diameter": lens.airy_diameter(),
        "resolution": lens.resolution(),
        "exposure_value": value,
    });
    Reply::of(text::table(rows.map(|(label, value)| [label.into(), value])), data)
}

fn exposure(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    use ExposureMode::{Automatic, Enhanced, Manual};
    let (mut mode, mut stops) = session.observer().exposure();
    if !args.is_empty() && !is_number(args) {
        mode =
            args.choice("mode", &[Enhanced, Automatic, Manual].map(|mode| (mode.name(), mode)))?;
    }
    stops = args.optional(|args| args.number("the stops"))?.unwrap_or(stops);
    args.finish()?;
    session.observer_mut().set_exposure(mode, stops)?;
    let data = json!({ "mode": mode.name(), "compensation": stops });
    Ok(Reply::of(format!("{} exposure, {stops:+} stops", mode.name()), data))
}

fn layers(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    const WORDS: &[(&str, Setter<Layer>)] = &[
        ("craft", |layer, _, args| args.switch().map(|on| layer.craft = Some(on))),
        ("orbits", |layer, _, args| {
            let is_on = args.keyword("on");
            let scope = if is_on { None } else { args.choice("scope", SCOPES)? };
            layer.orbits = Some(is_on || scope.is_some());
            layer.orbit_scope = scope.or(layer.orbit_scope);
            Ok(())
        }),
        ("labels", |layer, _, args| args.switch().map(|on| layer.labels = Some(on))),
        ("flares", |layer, _, args| args.switch().map(|on| layer.flare_artifacts = Some(on))),
    ];
    let mut layer = *session.observer_mut().layers_mut().top_mut();
    options(&mut layer, WORDS, session, args)?;
    *session.observer_mut().layers_mut().top_mut() = layer;
    Ok(describe_layers(session))
}

fn chrome(session: &mut Session, args: &mut Args<'_>) -> Result<Reply, Error> {
    let is_on = args.switch()?;
    args.finish()?;
    session.observer_mut().layers_mut().top_mut().chrome = Some(is_on);
    Ok(describe_layers(session))
}

fn describe_layers(session: &Session) -> Reply {
    let stance = session.observer().stance();
    let scope = stance.orbits.then_some(stance.orbit_scope);
    let orbits = SCOPES.iter().find(|(_, known)| *known == scope).map_or("on", |(name, _)| name);
    let switches = [stance.craft, stance.labels, stance.flare_artifacts, stance.chrome];
    let [craft, labels, flares, chrome] = switches.map(|on| if on { "on" } else { "off" });
    let data = json!({
        "craft": stance.craft,
        "orbits": orbits,
        "labels": stance.labels,
        "flares": stance.flare_artifacts,
        "chrome": stance.chrome,
    });
    Reply::of(
        format!(
            "craft {craft}, orbits {orbits}, labels {labels}, flares {flares}, chrome {chrome}"
        ),
        data,
    )
}
