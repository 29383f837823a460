//! Tests that measure what a renderer draws. They need a GPU driver, which may be a software one.

use std::sync::{LazyLock, Mutex};

use farpoint_harness::{Scenario, Session};
use farpoint_render::{Gpu, Options, Producer, Renderer};
use farpoint_view::{Scene, Viewport};

const WIDTH: usize = 192;
const HEIGHT: usize = 120;

static GPU: LazyLock<Gpu> = LazyLock::new(|| pollster::block_on(Gpu::headless()).unwrap());
/// Shared, since a software driver takes seconds over the shaders.
static RENDERER: LazyLock<Mutex<Renderer>> = LazyLock::new(|| Mutex::new(renderer(Producer::Cpu)));

fn renderer(producer: Producer) -> Renderer {
    let mut options = Options::default();
    options.producer = producer;
    Renderer::new(&GPU, options)
}

fn scene(scenario: &str, lines: &str) -> Scene {
    let mut session = Session::open(&Scenario::built_in(scenario).unwrap()).unwrap();
    let viewport = Viewport::new(WIDTH as u32, HEIGHT as u32);
    session.observer_mut().set_viewport(viewport);
    lines.split(';').for_each(|line| drop(session.execute(line).unwrap()));
    session.observer_mut().arrive();
    session.scene(viewport, 0.0)
}

fn draw(scene: &Scene) -> Vec<[u8; 3]> {
    let mut renderer = RENDERER.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    renderer.picture(scene).unwrap().pixels().to_vec()
}

fn at(pixels: &[[u8; 3]], [x, y]: [f32; 2]) -> [u8; 3] {
    pixels[y as usize * WIDTH + x as usize]
}

/// The mean difference between the bytes of two runs of pixels.
fn difference(a: &[[u8; 3]], b: &[[u8; 3]]) -> f64 {
    let pairs = a.as_flattened().iter().zip(b.as_flattened());
    pairs.map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / (3 * a.len()) as f64
}

#[test]
#[ignore = "needs a GPU driver"]
fn the_ground_has_no_holes_on_any_face_edge_or_corner_of_the_cube() {
    let faces = ["0 0", "0 90", "0 180", "0 -90", "90 0", "-90 0"].map(|place| (place, "200km"));
    for (place, height) in faces.into_iter().chain([("0 45", "5km"), ("corner", "2m")]) {
        let mut scene = scene("orbit", &format!("visit moon {place} height {height} pitch -70"));
        // With the Sun overhead, only a hole can be dark.
        let moon = scene.bodies.last_mut().unwrap();
        moon.light.as_mut().unwrap().direction = -moon.offset.normalize();
        let darkest = draw(&scene).iter().map(|pixel| pixel[1]).min().unwrap();
        assert!(darkest > 50, "{darkest} over {place}");

        // A pinhole would let through the light of a star from beneath.
        let mut bodies = scene.bodies.iter_mut().rev();
        let (moon, sun) = (bodies.next().unwrap(), bodies.find(|it| it.light.is_none()).unwrap());
        (sun.offset, moon.shine) = (moon.offset.normalize() * 1.02 * sun.radius, None);
        moon.light.as_mut().unwrap().illuminance = 0.0;
        scene.exposure.sky_multiplier = scene.exposure.multiplier;
        let brightest = draw(&scene).iter().map(|pixel| pixel[1]).max().unwrap();
        assert!(brightest < 8, "{brightest} over {place}");
    }
}

#[test]
#[ignore = "needs a GPU driver"]
fn the_tile_kernel_and_the_pool_give_one_picture() {
    let (scene, mut kernel) = (scene("orbit", "visit moon height 500m"), renderer(Producer::Gpu));
    let (ours, theirs) = (kernel.picture(&scene).unwrap(), draw(&scene));
    assert_eq!(kernel.terrain().producer, "gpu");
    assert!(difference(ours.pixels(), &theirs) < 0.5);
    assert!(difference(&theirs[WIDTH..], &theirs) > 2.0, "there is relief to compare");
}

#[test]
#[ignore = "needs a GPU driver"]
fn the_sky_is_blue_at_noon_red_at_sunset_and_black_on_the_moon() {
    let noon = "instant 2026-03-20T12:00Z; visit earth 24 10 heading 0 pitch 30";
    let [red, _, blue] = at(&draw(&scene("orbit", noon)), [96.0, 40.0]).map(f64::from);
    assert!(blue > 100.0 && blue > 1.4 * red, "{red} and {blue}");
    let dusk = scene("orbit", "sunset earth shore elevation 1");
    let [red, _, blue] = at(&draw(&dusk), [110.0, 57.0]).map(f64::from);
    assert!(red > 120.0 && red > 1.8 * blue, "{red} and {blue}");
    let sky = draw(&scene("orbit", "visit moon pitch 50; exposure manual -8"));
    assert!(sky.iter().filter(|pixel| pixel[2] > 8).count() < 10);
}

#[test]
#[ignore = "needs a GPU driver"]
fn a_craft_shows_where_the_scene_has_it_with_a_plume_only_under_thrust() {
    let look = "look ship from 40m phase 70";
    let [bare, idle, burning] = ["layers craft off", "throttle ship 0", "throttle ship 1"]
        .map(|line| scene("orbit", &format!("{line}; step; {look}")));
    let craft = &burning.crafts[0];
    let behind =
        craft.offset - craft.orientation * farpoint_math::Vec3::FORWARD * 1.2 * craft.radius;
    let [hull, plume] = [craft.offset, behind].map(|offset| burning.pixel_of(offset).unwrap());
    let [bare, idle, burning] = [bare, idle, burning].map(|scene| draw(&scene));
    assert!(difference(&[at(&bare, hull)], &[at(&idle, hull)]) > 25.0);
    assert!(difference(&[at(&bare, plume)], &[at(&idle, plume)]) < 6.0);
    assert!(difference(&[at(&bare, plume)], &[at(&burning, plume)]) > 25.0);
}

#[test]
#[ignore = "needs a GPU driver"]
fn a_wide_aperture_blurs_what_is_far_from_the_focus() {
    let sharpness = |aperture: f64| {
        let lens = format!("lens focal 100 aperture {aperture} focus 1m");
        let pixels = draw(&scene("orbit", &format!("{lens}; look moon phase 60 fill 1.5")));
        difference(&pixels[1..], &pixels)
    };
    let (wide, narrow) = (sharpness(1.0), sharpness(64.0));
    assert!(wide < 0.65 * narrow, "{wide} and {narrow}");
}
