//! Draws a world with wgpu: into a picture, or onto any texture.
//!
//! A [`Renderer`] draws the [`Scene`](farpoint_view::Scene)s of a camera, and streams their terrain.
//! The `viewer` module, behind the feature `panels`, adds the controls and panels of `farpoint view`,
//! and `window` shows those on a desktop. The versions of wgpu and egui that it uses are re-exported.
//!
//! ```no_run
//! use farpoint_harness::{Scenario, Session};
//! use farpoint_render::{Gpu, Options, Renderer};
//! use farpoint_view::Viewport;
//!
//! let mut session = Session::open(&Scenario::built_in("orbit")?)?;
//! session.execute("rise moon earth in 0s")?;
//!
//! let mut renderer = Renderer::new(&pollster::block_on(Gpu::headless())?, Options::default());
//! let picture = renderer.picture(&session.scene(Viewport::new(1920, 1080), 0.0))?;
//! assert_eq!(picture.pixels().len(), 1920 * 1080);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bodies;
mod craft;
mod error;
mod frame;
mod gpu;
mod ground;
mod kernel;
mod labels;
mod picture;
mod pipeline;
mod post;
mod renderer;
mod sky;
mod targets;
#[cfg(feature = "panels")]
pub mod viewer;
#[cfg(feature = "window")]
pub mod window;

#[cfg(feature = "panels")]
pub use egui;
pub use error::RenderError;
pub use gpu::Gpu;
#[doc(hidden)]
pub use kernel::{TileKernel, TileTicket};
pub use picture::Picture;
pub use renderer::{Options, Producer, Renderer};
pub use wgpu;
