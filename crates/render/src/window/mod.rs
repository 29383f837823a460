//! A [`Viewer`] in a desktop window, with the keyboard, the mouse and a gamepad.
//!
//! ```no_run
//! use farpoint_harness::{Scenario, Session};
//! use farpoint_render::viewer::Viewer;
//! use farpoint_render::window::Window;
//!
//! let viewer = Viewer::new(Session::open(&Scenario::built_in("orbit")?)?);
//! Window::new("My game").run(viewer)?;
//! # Ok::<(), farpoint_harness::Error>(())
//! ```

mod display;
mod gamepad;
mod screen;

use std::ops::ControlFlow as Flow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use farpoint_harness::Error;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{ElementState, KeyEvent, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{Fullscreen, WindowId};

use self::gamepad::Gamepads;
use self::screen::Screen;
use crate::Options;
use crate::viewer::Viewer;

/// Between frames where nothing else paces them, and while the window is hidden.
const SHORTEST_FRAME: Duration = Duration::from_millis(4);
const HIDDEN_FRAME: Duration = Duration::from_millis(50);

/// A window that has yet to open.
#[derive(Clone, Debug)]
#[must_use]
pub struct Window {
    title: String,
    size: [u32; 2],
    options: Options,
}

struct App<'a> {
    wanted: Window,
    after_frame: &'a mut dyn FnMut(&mut Viewer) -> Flow<()>,
    viewer: Viewer,
    gamepads: Gamepads,
    open: Option<Open>,
    outcome: Result<(), Error>,
}

struct Open {
    screen: Screen,
    input: egui_winit::State,
    window: Arc<winit::window::Window>,
    last_frame: Instant,
}

impl Window {
    /// Of 1280 by 720 points, with a terrain worker for each core.
    pub fn new(title: impl Into<String>) -> Self {
        let workers = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            title: title.into(),
            size: [1280, 720],
            options: Options { workers, ..Options::default() },
        }
    }

    /// Its width and height, in points.
    pub fn size(self, size: [u32; 2]) -> Self {
        Self { size, ..self }
    }

    /// How the world is drawn.
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Shows a viewer until the window is closed. Call it once, on the main thread.
    pub fn run(self, viewer: Viewer) -> Result<(), Error> {
        self.run_with(viewer, |_| Flow::Continue(()))
    }

    /// The same, with a call after each frame that can close it.
    pub fn run_with(
        self,
        mut viewer: Viewer,
        mut after_frame: impl FnMut(&mut Viewer) -> Flow<()>,
    ) -> Result<(), Error> {
        let (events, gamepads) = (display::connect()?, Gamepads::watch());
        viewer.offload(|job| drop(std::thread::spawn(job)));
        let after_frame = &mut after_frame;
        let mut app =
            App { wanted: self, after_frame, viewer, gamepads, open: None, outcome: Ok(()) };
        let ended = events.run_app(&mut app);
        app.outcome?;
        ended.map_err(|error| Error::new(format!("the display failed: {error}")))
    }
}

impl App<'_> {
    fn open_window(&mut self, events: &ActiveEventLoop) -> Result<(), Error> {
        let attributes = winit::window::Window::default_attributes()
            .with_title(&self.wanted.title)
            .with_visible(false)
            .with_inner_size(LogicalSize::<u32>::from(self.wanted.size));
        let failed = |error| Error::new(format!("cannot open a window: {error}"));
        let window = Arc::new(events.create_window(attributes).map_err(failed)?);
        let screen = Screen::open(Arc::clone(&window))?;
        if screen.gpu.is_software() {
            self.viewer.notify(&format!("Drawing in software, on {}", screen.gpu.name()));
        }
        self.viewer.attach(&screen.gpu, self.wanted.options);
        let input = egui_winit::State::new(
            self.viewer.context().clone(),
            egui::ViewportId::ROOT,
            &window,
            Some(window.scale_factor() as f32),
            None,
            Some(screen.gpu.device().limits().max_texture_dimension_2d as usize),
        );
        window.set_visible(true);
        window.request_redraw();
        self.open = Some(Open { screen, input, window, last_frame: Instant::now() });
        Ok(())
    }

    fn frame(&mut self, events: &ActiveEventLoop) -> Result<(), Error> {
        let Some(Open { screen, input, window, last_frame }) = &mut self.open else {
            return Ok(());
        };
        let (began, size) = (Instant::now(), screen.size());
        let elapsed = (began - std::mem::replace(last_frame, began)).as_secs_f64();
        let mut mark = began;
        let mut lap = || std::mem::replace(&mut mark, Instant::now()).elapsed().as_secs_f64();

        let (keys, gamepad) = (input.take_egui_input(window), self.gamepads.read());
        input.handle_platform_output(window, self.viewer.update(keys, &gamepad, size, elapsed));
        let updating = lap();

        let (texture, waiting) = (screen.acquire(size)?, lap());
        let pause = if texture.is_some() { SHORTEST_FRAME } else { HIDDEN_FRAME };
        if let Some(texture) = texture {
            self.viewer.draw(&texture.texture);
            let drawing = lap();
            screen.present(texture)?;
            self.viewer.report_timings(&[
                ("frame", elapsed),
                ("world and panels", updating),
                ("drawing", drawing),
                ("driver and display", waiting + lap()),
            ]);
        }
        events.set_control_flow(ControlFlow::WaitUntil(began + pause));
        if (self.after_frame)(&mut self.viewer).is_break() {
            events.exit();
        }
        Ok(())
    }

    fn end_on_failure(&mut self, events: &ActiveEventLoop, outcome: Result<(), Error>) {
        if outcome.is_err() && self.outcome.is_ok() {
            self.outcome = outcome;
            events.exit();
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.open.is_none() {
            let opened = self.open_window(events);
            self.end_on_failure(events, opened);
        }
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        if let (StartCause::ResumeTimeReached { .. }, Some(open)) = (cause, &self.open) {
            events.set_control_flow(ControlFlow::Wait);
            open.window.request_redraw();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(Open { input, window, .. }) = &mut self.open else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested if !events.exiting() => {
                let drawn = self.frame(events);
                self.end_on_failure(events, drawn);
            }
            WindowEvent::KeyboardInput { event, .. } if asks_for_full_screen(&event) => {
                let wanted = window.fullscreen().is_none();
                window.set_fullscreen(wanted.then_some(Fullscreen::Borderless(None)));
            }
            event => _ = input.on_window_event(window, &event),
        }
    }

    /// The surface must go while the display is still connected.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.open = None;
    }
}

fn asks_for_full_screen(key: &KeyEvent) -> bool {
    key.physical_key == PhysicalKey::Code(KeyCode::F11)
        && key.state == ElementState::Pressed
        && !key.repeat
}
