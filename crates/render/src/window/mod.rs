//! The window, and its loop of frames.

use std::sync::Arc;
use std::time::{Duration, Instant};

use farpoint_render::viewer::Viewer;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{ElementState, KeyEvent, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{Fullscreen, Window, WindowId};

use super::Options;
use super::gamepad::Gamepads;
use super::screen::Screen;
use crate::failure::Failure;
use crate::output::Output;

/// Between frames where nothing else paces them, and while the window is hidden.
const SHORTEST_FRAME: Duration = Duration::from_millis(4);
const HIDDEN_FRAME: Duration = Duration::from_millis(50);

struct App<'a> {
    options: &'a Options,
    output: Output,
    viewer: Viewer,
    gamepads: Gamepads,
    open: Option<Open>,
    outcome: Result<(), Failure>,
}

struct Open {
    screen: Screen,
    input: egui_winit::State,
    window: Arc<Window>,
    last_frame: Instant,
}

pub fn run(
    events: EventLoop<()>,
    viewer: Viewer,
    options: &Options,
    output: Output,
) -> Result<(), Failure> {
    let gamepads = Gamepads::watch();
    let mut app = App { options, output, viewer, gamepads, open: None, outcome: Ok(()) };
    let ended = events.run_app(&mut app);
    app.outcome?;
    ended.map_err(|error| Failure::new(format!("the display failed: {error}")))
}

impl App<'_> {
    fn open_window(&mut self, events: &ActiveEventLoop) -> Result<(), Failure> {
        let attributes = Window::default_attributes()
            .with_title("Farpoint")
            .with_visible(false)
            .with_inner_size(LogicalSize::<u32>::from(self.options.size));
        let failed = |error| Failure::new(format!("cannot open a window: {error}"));
        let window = Arc::new(events.create_window(attributes).map_err(failed)?);
        let screen = Screen::open(Arc::clone(&window))?;
        if screen.gpu.is_software() {
            let name = screen.gpu.name();
            eprintln!("Drawing in software, on {name}. `--resolution 0.5` is faster.");
        }
        self.viewer.attach(
            &screen.gpu,
            self.options.drawing.options(farpoint_render::Options::default().cell_pixels),
        );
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

    fn frame(&mut self, events: &ActiveEventLoop) -> Result<(), Failure> {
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
        self.print_log()
    }

    fn print_log(&mut self) -> Result<(), Failure> {
        let log = self.viewer.take_log();
        log.iter().filter(|_| self.output.json).try_for_each(|entry| self.output.print(entry))
    }

    fn end_on_failure(&mut self, events: &ActiveEventLoop, outcome: Result<(), Failure>) {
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
