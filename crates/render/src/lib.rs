//! Draws a world with wgpu.

mod bodies;
mod craft;
mod error;
mod frame;
mod gpu;
mod ground;
mod kernel;
mod picture;
mod pipeline;
mod post;
mod renderer;
mod sky;
mod targets;

pub use error::RenderError;
pub use gpu::Gpu;
pub use kernel::{TileKernel, TileTicket};
pub use picture::Picture;
pub use renderer::{Options, Producer, Renderer};
