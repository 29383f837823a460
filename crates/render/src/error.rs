//! Why nothing can be drawn.

/// Why nothing can be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The machine has no GPU and no software driver.
    #[error("no graphics adapter was found")]
    NoAdapter,
    /// The adapter would not open.
    #[error("the graphics adapter {adapter} could not be opened: {reason}")]
    Device {
        /// Its name.
        adapter: String,
        /// The driver's words.
        reason: String,
    },
    /// A picture is empty, or larger than the adapter's textures.
    #[error("a picture must be from 1 to {limit} pixels each way, not {width}x{height}")]
    Size {
        /// As asked for.
        width: u32,
        /// As asked for.
        height: u32,
        /// The adapter's.
        limit: u32,
    },
    /// The driver failed during a frame.
    #[error("the graphics driver failed: {0}")]
    Driver(String),
}
