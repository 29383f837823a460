//! Times the viewer with no window: `cargo bench -p farpoint-render -- [settle] [frame] [tour]`.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use farpoint_harness::{Scenario, Session};
use farpoint_render::viewer::{Gamepad, Viewer};
use farpoint_render::{Gpu, Options, Producer, Renderer};
use farpoint_view::Viewport;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<std::alloc::System> = &INSTRUMENTED_SYSTEM;

const SIZE: [u32; 2] = [1920, 1080];
const FRAME: f64 = 1.0 / 60.0;
/// Tranquility Base, in the morning.
const STANCE: [&str; 2] = ["instant 2026-02-23T12:00Z", "visit moon 0.674 23.473 in 0s"];
const TOUR: [&str; 20] = [
    "mercury",
    "venus",
    "earth",
    "moon",
    "mars",
    "phobos",
    "ceres",
    "vesta",
    "jupiter",
    "io",
    "europa",
    "ganymede",
    "saturn",
    "titan",
    "enceladus",
    "uranus",
    "miranda",
    "neptune",
    "triton",
    "pluto",
];

fn main() {
    let names: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let gpu = pollster::block_on(Gpu::headless()).expect("a graphics adapter");
    println!("{}x{} on {}", SIZE[0], SIZE[1], gpu.name());
    // The tour is first, so that its memory is its own.
    for (name, run) in [("tour", tour as fn(&Gpu)), ("settle", settle), ("frame", frame)] {
        if names.is_empty() || names.iter().any(|asked| asked == name) {
            run(&gpu);
        }
    }
}

fn session() -> Session {
    Session::open(&Scenario::built_in("orbit").unwrap()).unwrap()
}

fn options(producer: Producer) -> Options {
    let mut options = Options::default();
    (options.producer, options.workers) = (producer, 2);
    options
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// From nothing to all the ground of a stance, with the streamer stepped 60 times a second.
fn settle(gpu: &Gpu) {
    for (name, producer) in [("two workers", Producer::Cpu), ("the tile kernel", Producer::Gpu)] {
        if producer == Producer::Gpu && gpu.is_software() {
            continue;
        }
        let mut tiles = 0;
        let once = |_| {
            let (mut session, mut renderer) = (session(), Renderer::new(gpu, options(producer)));
            STANCE.iter().for_each(|line| drop(session.execute(line).unwrap()));
            let (began, mut frames) = (Instant::now(), 0);
            while !renderer.terrain().settled {
                renderer.stream(&session.scene(Viewport::new(SIZE[0], SIZE[1]), FRAME));
                gpu.queue().submit([]);
                frames += 1;
                let due = Duration::from_secs_f64(FRAME) * frames;
                std::thread::sleep(due.saturating_sub(began.elapsed()));
            }
            tiles = renderer.terrain().cached;
            began.elapsed().as_secs_f64()
        };
        let seconds = median((0..5).map(once).collect());
        println!("settle: {seconds:.2} s for {tiles} tiles of the Moon, from {name}");
    }
}

/// A viewer with its panels, drawing into a texture.
struct Host<'a> {
    gpu: &'a Gpu,
    viewer: Viewer,
    onto: wgpu::Texture,
}

impl<'a> Host<'a> {
    fn new(gpu: &'a Gpu) -> Self {
        let mut viewer = Viewer::new(session());
        viewer.attach(gpu, options(Producer::Auto));
        viewer.execute("mode planetarium").unwrap();
        let onto = gpu.device().create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: SIZE[0], height: SIZE[1], depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        Self { gpu, viewer, onto }
    }

    fn update(&mut self) {
        let corner = egui::pos2(SIZE[0] as f32, SIZE[1] as f32);
        let screen_rect = Some(egui::Rect::from_min_max(egui::Pos2::ZERO, corner));
        let input = egui::RawInput { screen_rect, ..Default::default() };
        self.viewer.update(input, &Gamepad::default(), SIZE, FRAME);
    }

    /// This thread's CPU time to lay a frame out and to submit it, and the adapter's to draw it, ms.
    fn frame(&mut self) -> [f64; 3] {
        let began = ThreadTime::now();
        self.update();
        let (laid_out, drawing) = (began.elapsed(), Instant::now());
        self.viewer.draw(&self.onto);
        let submitted = began.elapsed();
        self.gpu.wait().unwrap();
        [laid_out, submitted - laid_out, drawing.elapsed()].map(|time| time.as_secs_f64() * 1e3)
    }

    /// Streams the ground in without drawing it, which takes long in software.
    fn go(&mut self, lines: &[&str]) {
        lines.iter().for_each(|line| drop(self.viewer.execute(line).unwrap()));
        loop {
            self.update();
            if self.viewer.stream() {
                break;
            }
            self.gpu.queue().submit([]);
            self.gpu.wait().unwrap();
            std::thread::sleep(Duration::from_millis(4));
        }
    }
}

fn frame(gpu: &Gpu) {
    let mut host = Host::new(gpu);
    host.go(&STANCE);
    for (name, line) in [("standing", "swing 0 0"), ("turning", "swing 1 0")] {
        let frame = |_| {
            host.viewer.execute(line).unwrap();
            host.frame()
        };
        let frames: Vec<_> = (0..31).map(frame).collect();
        let [lay_out, submit, draw] =
            [0, 1, 2].map(|part| median(frames.iter().map(|frame| frame[part]).collect()));
        println!(
            "frame, {name}: {:.2} ms of CPU ({lay_out:.2} to lay out, {submit:.2} to submit), \
             {draw:.1} ms on the adapter",
            lay_out + submit
        );
    }
}

/// Each body from orbit, and then from its ground or its limb.
fn tour(gpu: &Gpu) {
    let (mut host, mut most) = (Host::new(gpu), [0; 3]);
    for name in TOUR {
        let universe = host.viewer.session().world().universe();
        let is_solid = universe.body(universe.find(name).unwrap()).is_solid();
        for verb in ["look", if is_solid { "visit" } else { "limb" }] {
            host.go(&[&format!("{verb} {name} in 0s")]);
            // In software such a frame takes many seconds, and makes nothing that the last did not.
            if verb == "look" || name == "moon" || !gpu.is_software() {
                host.frame();
            }
            let on_gpu =
                gpu.device().generate_allocator_report().map_or(0, |it| it.total_allocated_bytes);
            let resident = memory_stats::memory_stats().map_or(0, |it| it.physical_mem);
            let now = [
                HEAP.stats().bytes_allocated - HEAP.stats().bytes_deallocated,
                on_gpu as usize,
                resident,
            ];
            most = [0, 1, 2].map(|part| most[part].max(now[part] / 1_000_000));
        }
    }
    let [heap, on_gpu, resident] = most;
    println!(
        "tour: at most {heap} MB of heap and {on_gpu} MB on the GPU; {resident} MB resident with the driver"
    );
}
