//! The options of a shot that stand for camera verbs.

use clap::{ArgGroup, Args};

#[derive(Args)]
#[command(next_help_heading = "From orbit (the default)")]
#[group(id = "orbit", multiple = true, conflicts_with = "stance")]
pub struct Orbit {
    /// The distance from its centre: 20000km, 2au, 90000ly
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    from: Option<String>,
    /// The share of the picture that it spans: 0.5 or 50%
    #[arg(long, value_name = "SHARE", allow_hyphen_values = true, conflicts_with = "from")]
    fill: Option<String>,
    /// Degrees round from its star: 0 is full, 90 lit on the left, -140 a crescent on the right
    #[arg(long, value_name = "ANGLE", allow_hyphen_values = true)]
    phase: Option<String>,
    /// Degrees over its equator
    #[arg(long, value_name = "ANGLE", allow_hyphen_values = true)]
    tilt: Option<String>,
    /// The place under the eye, in degrees north and east: 48,11
    #[arg(long, value_name = "LAT,LON", allow_hyphen_values = true, conflicts_with_all = ["phase", "tilt", "toward"])]
    over: Option<String>,
    /// A body or a craft to see behind it
    #[arg(long, value_name = "NAME")]
    toward: Option<String>,
    /// Ride behind a craft
    #[arg(long, conflicts_with_all = ["fill", "phase", "over", "toward"])]
    chase: bool,
    /// Look along a craft's nose
    #[arg(long, conflicts_with_all = ["chase", "from", "fill", "phase", "tilt", "over", "toward"])]
    cockpit: bool,
}

#[derive(Args)]
#[command(next_help_heading = "From the ground", group = ArgGroup::new("sky").args(["rise", "sunset"]))]
#[group(id = "stance", multiple = true)]
pub struct Stance {
    /// Stand on it, at a place with a view in good light
    #[arg(long)]
    stand: bool,
    /// Hang high over it, with its edge across the picture
    #[arg(long, conflicts_with_all = ["stand", "sky"])]
    limb: bool,
    /// Stand where this body hangs over the horizon, and face it
    #[arg(long, value_name = "BODY")]
    rise: Option<String>,
    /// Stand where its star is going down, and face it
    #[arg(long)]
    sunset: bool,
    /// Degrees from the horizon to what rises or sets
    #[arg(long, value_name = "ANGLE", allow_hyphen_values = true, requires = "sky")]
    elevation: Option<String>,
    /// Stand on a coast
    #[arg(long)]
    shore: bool,
    /// Stand here: degrees north and east such as 46,8.5, or summit, basin, rough, corner or pole
    #[arg(long, value_name = "LAT,LON", allow_hyphen_values = true, conflicts_with_all = ["sky", "shore"])]
    site: Option<String>,
    /// Over the ground, from 2 (metres) to half the body's radius
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    height: Option<String>,
    /// Degrees from north toward east
    #[arg(long, value_name = "ANGLE", allow_hyphen_values = true, conflicts_with = "sky")]
    heading: Option<String>,
    /// Degrees over the level [default: the horizon is in the picture]
    #[arg(long, value_name = "ANGLE", allow_hyphen_values = true, conflicts_with = "sky")]
    pitch: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Camera")]
pub struct Camera {
    /// Turn the head right and up by degrees, such as 10,-5, or to a body
    #[arg(long, value_name = "YAW,PITCH", allow_hyphen_values = true)]
    aim: Option<String>,
    /// Lean the head clockwise by degrees
    #[arg(long, value_name = "ANGLE", allow_hyphen_values = true)]
    roll: Option<String>,
    /// The picture's height in degrees [default: 45]
    #[arg(long, value_name = "ANGLE", allow_hyphen_values = true)]
    fov: Option<String>,
    /// The focal length, on a sensor 24 mm high
    #[arg(long, value_name = "MM", allow_hyphen_values = true, conflicts_with = "fov")]
    focal: Option<String>,
    /// The f-number [default: 2.8]
    #[arg(long, value_name = "NUMBER", allow_hyphen_values = true)]
    aperture: Option<String>,
    /// The distance that is sharp [default: infinity]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    focus: Option<String>,
    /// For manual exposure: 0.004 or 1/250 [default: 1/60]
    #[arg(long, value_name = "SECONDS", allow_hyphen_values = true)]
    shutter: Option<String>,
    /// For manual exposure [default: 100]
    #[arg(long, value_name = "NUMBER", allow_hyphen_values = true)]
    iso: Option<String>,
    /// [default: enhanced, or manual with --shutter or --iso]
    #[arg(long, value_name = "MODE", ignore_case = true, value_parser = ["enhanced", "automatic", "manual"])]
    exposure: Option<String>,
    /// Brighten by this many stops, from -8 to 8
    #[arg(long, value_name = "STOPS", allow_hyphen_values = true)]
    stops: Option<String>,
    /// Write names
    #[arg(long)]
    labels: bool,
    /// Draw orbits [default: family]
    #[arg(long, value_name = "SCOPE", num_args = 0..=1, require_equals = true, default_missing_value = "family", value_parser = ["subject", "family", "system"])]
    orbits: Option<String>,
}

/// One word of a verb, whatever is in it.
pub fn quoted(word: &str) -> String {
    if word.contains('"') { format!("'{word}'") } else { format!("\"{word}\"") }
}

/// A pair such as `46,8.5` as two words, or else a name as one.
fn pair(text: &str) -> String {
    text.splitn(2, ',').map(|word| quoted(word.trim())).collect::<Vec<_>>().join(" ")
}

/// Each keyword that has a value, with that value.
fn words<const N: usize>(given: [(&str, &Option<String>); N]) -> String {
    let word =
        |(key, value): (&str, &Option<String>)| Some(format!(" {key} {}", quoted(value.as_ref()?)));
    given.into_iter().filter_map(word).collect()
}

impl Orbit {
    fn verb(&self, subject: &str) -> String {
        let Self { from, fill, phase, tilt, over, toward, chase, cockpit } = self;
        let rest = words([
            ("from", from),
            ("fill", fill),
            ("phase", phase),
            ("tilt", tilt),
            ("toward", toward),
        ]);
        match over {
            _ if *cockpit => format!("follow {subject} cockpit"),
            _ if *chase => format!("follow {subject}{rest}"),
            Some(over) => format!("look {subject}{rest} over {}", pair(over)),
            None => format!("look {subject}{rest}"),
        }
    }
}

impl Stance {
    fn verb(&self, subject: &str) -> Option<String> {
        let Self { stand, limb, rise, sunset, elevation, shore, site, height, heading, pitch } =
            self;
        let site = site.as_ref().map_or(String::new(), |site| format!(" {}", pair(site)));
        let rest = words([
            ("elevation", elevation),
            ("height", height),
            ("heading", heading),
            ("pitch", pitch),
        ]);
        let rest = format!("{site}{rest}{}", if *shore { " shore" } else { "" });
        match rise {
            Some(other) => Some(format!("rise {subject} {}{rest}", quoted(other))),
            None if *sunset => Some(format!("sunset {subject}{rest}")),
            None if *limb => Some(format!("limb {subject}{rest}")),
            None => (*stand || !rest.is_empty()).then(|| format!("visit {subject}{rest}")),
        }
    }
}

impl Camera {
    /// The verbs that set a shot up, in order.
    pub fn script(&self, subject: &str, orbit: &Orbit, stance: &Stance) -> Vec<String> {
        let Self { aim, roll, fov, focal, aperture, focus, shutter, iso, .. } = self;
        let optics = [("fov", fov), ("focal", focal), ("aperture", aperture), ("focus", focus)];
        let is_manual = shutter.is_some() || iso.is_some();
        let mode =
            self.exposure.as_deref().unwrap_or(if is_manual { "manual" } else { "enhanced" });
        let (subject, labels) = (quoted(subject), if self.labels { "on" } else { "off" });
        vec![
            format!(
                "lens cinematic{}{}",
                words(optics),
                words([("shutter", shutter), ("iso", iso)])
            ),
            format!("exposure {mode} {}", quoted(self.stops.as_deref().unwrap_or("0"))),
            format!("layers labels {labels}{}", words([("orbits", &self.orbits)])),
            stance.verb(&subject).unwrap_or_else(|| orbit.verb(&subject)),
            format!("aim {}{}", aim.as_deref().map_or("off".into(), pair), words([("roll", roll)])),
        ]
    }
}
