//! What a host that draws tells the verbs.

/// The render side of a host. With nothing drawing it is all empty, which is the headless host's
/// honest answer. One that draws fills it in after each frame.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RenderHost {
    /// The graphics adapter's name.
    pub adapter: Option<String>,
    /// Frames drawn so far.
    pub frames: u64,
    /// Each part of a recent frame by name, with its seconds.
    pub timings: Vec<(&'static str, f64)>,
    /// How the ground is streaming.
    pub terrain: Option<TerrainStatus>,
}

/// How the ground is streaming.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TerrainStatus {
    /// Where the next request for a heightfield goes.
    pub producer: &'static str,
    /// Whether all the ground that the camera wants is there.
    pub settled: bool,
    /// Patches drawn.
    pub patches: usize,
    /// Heightfields asked for and not yet there.
    pub pending: usize,
    /// Heightfields held.
    pub cached: usize,
    /// The deepest level drawn.
    pub level: u8,
}
