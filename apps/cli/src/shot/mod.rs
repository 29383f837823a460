//! `farpoint shot`.

mod script;

use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;
use farpoint::harness::{Error, Reply};
use farpoint::view::{Scene, Viewport};
use farpoint::{Date, Session, World};
use farpoint_render::{Gpu, Picture, RenderError, Renderer};
use serde_json::{Value, json};

use crate::drawing::{Drawing, parse_size};
use crate::failure::Failure;
use crate::output::{self, Output};
use crate::sources::Sources;
use crate::{locate, setup};

/// The pixels across a cell of terrain, unless others are asked for.
const DETAIL: f64 = 2.0;
/// Lines and words are drawn as on a display with this many points from top to bottom, or fewer.
const POINTS: f32 = 1080.0;
/// Automatic exposure is given this many frames to settle.
const MOST_METERINGS: usize = 8;

#[derive(Args)]
#[command(after_help = "\
Examples:
  farpoint shot saturn -o saturn.png
  farpoint shot moon --rise earth --fov 20 -o earthrise.png
  farpoint shot earth --at 1999-08-11T11:03Z --over 45,20 -o eclipse.png
  farpoint shot red-1 --scenario skirmish --at 28s --toward blue-1 -o skirmish.png")]
pub struct Options {
    /// A body or a star, a craft of the scenario, or galaxy
    #[arg(value_name = "BODY")]
    subject: String,
    /// The PNG to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// ISO 8601, or in a scenario the time since its start [default: now, or the scenario's start]
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    at: Option<String>,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = size)]
    size: Viewport,
    /// The world to look at: a built-in name, a TOML file or a save
    #[arg(long, value_name = "NAME|FILE", conflicts_with = "seed")]
    scenario: Option<PathBuf>,
    /// A console verb to carry out last. Give as many as you like
    #[arg(long = "do", value_name = "VERB")]
    verbs: Vec<String>,
    #[command(flatten)]
    orbit: script::Orbit,
    #[command(flatten)]
    stance: script::Stance,
    #[command(flatten)]
    camera: script::Camera,
    #[command(flatten)]
    drawing: Drawing,
    #[command(flatten)]
    sources: Sources,
}

fn size(text: &str) -> Result<Viewport, String> {
    let [width, height] = parse_size(text)?;
    Ok(Viewport::new(width, height).with_pixel_ratio((height as f32 / POINTS).max(1.0)))
}

pub fn main(options: &Options, output: Output) -> Result<(), Failure> {
    check_output(&options.output)?;
    let mut session = options.open()?;
    options.set_up(&mut session)?;

    let gpu = pollster::block_on(Gpu::headless()).map_err(advised)?;
    let mut renderer = Renderer::new(&gpu, options.drawing.options(DETAIL));
    let began = Instant::now();
    let (scene, picture) = expose(&mut session, &mut renderer, options.size).map_err(advised)?;
    let seconds = began.elapsed().as_secs_f64();
    output::write_file(&options.output, &png(&picture, &scene)?)?;

    let (camera, file, [width, height]) =
        (session.execute("camera")?, options.output.display(), picture.size());
    let text = format!(
        "{file}: {camera}, at {}\n{width}x{height} in {seconds:.1} s on {}",
        scene.date,
        gpu.name()
    );
    let mut data = measure(&session, &scene, &camera);
    (data["file"], data["adapter"], data["seconds"]) =
        (file.to_string().into(), gpu.name().into(), seconds.into());
    let terrain = renderer.terrain();
    data["terrain"] =
        json!({ "producer": terrain.producer, "patches": terrain.patches, "level": terrain.level });
    output.print_either(&text, &data)
}

fn check_output(path: &Path) -> Result<(), Failure> {
    if path.extension().is_some_and(|ending| !ending.eq_ignore_ascii_case("png")) {
        let error =
            Error::new(format!("a shot is a PNG, and {} is not named as one", path.display()));
        return Err(error
            .with_help(format!("use -o {}", path.with_extension("png").display()))
            .into());
    }
    output::destination(path).map(drop)
}

impl Options {
    /// The world, at the time that was asked for.
    fn open(&self) -> Result<Session, Failure> {
        let Some(path) = &self.scenario else {
            let date = self.at.as_deref().map_or_else(locate::now, |at| Ok(at.parse::<Date>()?))?;
            let world = World::builder(date).universe(self.sources.universe()?).build();
            return Ok(Session::builder().adopt(world));
        };
        let mut session = setup::open_or_resume(path, &self.sources.stock, Session::builder())?;
        self.at
            .iter()
            .try_for_each(|at| carry_out(&mut session, &format!("until {}", script::quoted(at))))?;
        Ok(session)
    }

    fn set_up(&self, session: &mut Session) -> Result<(), Failure> {
        session.observer_mut().set_viewport(self.size);
        for line in self.camera.script(&self.subject, &self.orbit, &self.stance) {
            carry_out(session, &line)?;
        }
        for line in &self.verbs {
            session.execute(line).map_err(|error| Failure::in_text(error, "--do", line, 1))?;
        }
        Ok(())
    }
}

/// Carries out a verb that stands for options. Its usage would mean nothing to whoever gave them.
fn carry_out(session: &mut Session, line: &str) -> Result<(), Failure> {
    session.execute(line).map(drop).map_err(|error| match error.help() {
        Some(help) if help.starts_with("usage:") => {
            error.with_help("`farpoint shot --help` lists the options").into()
        }
        _ => error.into(),
    })
}

/// Draws the picture, again and again if its exposure has to be metered.
fn expose(
    session: &mut Session,
    renderer: &mut Renderer,
    size: Viewport,
) -> Result<(Scene, Picture), RenderError> {
    let look = |session: &mut Session| {
        session.observer_mut().arrive();
        session.scene(size, 0.0)
    };
    let mut scene = look(session);
    let mut picture = renderer.picture(&scene)?;
    for _ in 0..MOST_METERINGS {
        let Some(histogram) = renderer.take_histogram() else { break };
        session.observer_mut().meter(histogram);
        let next = look(session);
        if session.observer().is_exposure_settled() {
            break;
        }
        (picture, scene) = (renderer.picture(&next)?, next);
    }
    Ok((scene, picture))
}

fn advised(error: RenderError) -> Failure {
    const DRIVERS: &str = "install a Vulkan, Metal or Direct3D 12 driver. With no GPU, Mesa's software \
        driver will do: `apt install mesa-vulkan-drivers` on Debian or Ubuntu";
    match error {
        RenderError::NoAdapter | RenderError::Device { .. } => {
            Error::new(error).with_help(DRIVERS).into()
        }
        _ => Failure::new(error),
    }
}

/// Where the subject is in the picture, and how the picture was made.
fn measure(session: &Session, scene: &Scene, camera: &Reply) -> Value {
    let subject = session.observer().vantage().subject().and_then(|subject| scene.locate(subject));
    let subject = subject.map(|(offset, radius)| {
        let centre = scene.pixel_of(offset).map(|[x, y]| json!({ "x": x, "y": y }));
        json!({ "centre": centre, "radius": scene.pixel_radius(offset, radius), "distance": offset.length() })
    });
    json!({
        "width": scene.viewport.width,
        "height": scene.viewport.height,
        "date": scene.date.to_string(),
        "camera": camera,
        "field_of_view": scene.lens.field_of_view(),
        "exposure": scene.exposure.multiplier,
        "subject": subject,
    })
}

fn png(picture: &Picture, scene: &Scene) -> Result<Vec<u8>, Failure> {
    let (mut file, [width, height]) = (Vec::new(), picture.size());
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    let write = || {
        encoder.add_text_chunk("Date".into(), scene.date.to_string())?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(picture.pixels().as_flattened())?;
        writer.finish()
    };
    write().map_err(Failure::new)?;
    Ok(file)
}
