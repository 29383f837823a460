//! Pacing a world by a host's frames.

use farpoint_math::portable::{max, min};

use crate::refusal::check_range;
use crate::{DT, Refusal, Run, World};

/// Ticks that a frame may integrate for each unit of warp. It keeps a stalled host from freezing
/// while it catches up.
const STEPS_PER_FRAME: f64 = 8.0;
/// A longer frame gets no more work than one of this length, s.
const LONGEST_FRAME: f64 = 0.1;
/// The achieved warp is an average over about this long, s.
const AVERAGING: f64 = 0.5;

/// Turns wall time into ticks at a chosen warp, within a budget of work for each frame.
///
/// The tick never changes length. When a frame's ticks do not fit its budget the rest are dropped,
/// which slows the world and changes nothing in it. Jumped ticks cost nothing and are never dropped.
/// The clock reads no time itself: the host says how much has passed.
#[derive(Clone, Debug)]
pub struct Clock {
    warp: f64,
    paused: bool,
    work_rate: f64,
    alpha: f64,
    dropped: u64,
    /// Fading sums of world time and wall time, s.
    recent: (f64, f64),
}

/// What one frame did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FrameReport {
    /// Ticks that the world went on by.
    pub ticks: u64,
    /// Ticks that were due and did not fit.
    pub dropped: u64,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            warp: 1.0,
            paused: false,
            work_rate: 2e7,
            alpha: 0.0,
            dropped: 0,
            recent: (0.0, 0.0),
        }
    }
}

impl Clock {
    /// The highest warp.
    pub const MAX_WARP: f64 = 1e12;

    /// A running clock at warp 1.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs `world` for a frame that took `elapsed` seconds of wall time. A time that is negative or
    /// not finite counts as none.
    pub fn advance(&mut self, world: &mut World, elapsed: f64) -> FrameReport {
        let steps = (STEPS_PER_FRAME * max(self.warp, 1.0)) as u64;
        self.pace(elapsed, |due, work| {
            let from = world.tick();
            world.run(Run::until(from + due).max_steps(steps).max_work(work));
            world.tick().ticks_since(from)
        })
    }

    /// As [`Self::advance`], for whatever else goes by ticks, such as a replay. `run` is given the
    /// ticks that are due and the [work](crate::Effort::work) allowed, and returns the ticks that it ran.
    pub fn pace(&mut self, elapsed: f64, run: impl FnOnce(u64, u64) -> u64) -> FrameReport {
        let elapsed = if elapsed.is_finite() && elapsed > 0.0 { elapsed } else { 0.0 };
        let owed = self.alpha + if self.paused { 0.0 } else { min(elapsed * self.warp / DT, 1e18) };
        let (due, work) = (owed as u64, self.work_rate * min(elapsed, LONGEST_FRAME));
        let ticks = run(due, if self.warp > 1.0 { work as u64 } else { u64::MAX }).min(due);

        let passed = (ticks as f64 + owed.fract() - self.alpha) * DT;
        let kept = AVERAGING / (AVERAGING + elapsed);
        self.recent = (self.recent.0 * kept + passed, self.recent.1 * kept + elapsed);
        self.alpha = owed.fract();
        self.dropped = self.dropped.saturating_add(due - ticks);
        FrameReport { ticks, dropped: due - ticks }
    }

    /// World seconds asked for in each second of wall time.
    pub fn warp(&self) -> f64 {
        self.warp
    }

    /// Asks for another warp, from 0.001 to [`Self::MAX_WARP`].
    pub fn set_warp(&mut self, warp: f64) -> Result<(), Refusal> {
        check_range("warp", warp, 1e-3..=Self::MAX_WARP)?;
        (self.warp, self.recent) = (warp, (0.0, 0.0));
        Ok(())
    }

    /// World seconds lately delivered in each second of wall time.
    pub fn achieved_warp(&self) -> f64 {
        if self.recent.1 > 0.0 { self.recent.0 / self.recent.1 } else { 0.0 }
    }

    /// Whether frames are ignored.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Stops or starts the clock.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Sets the [work](crate::Effort::work) allowed in a second of wall time above warp 1. The
    /// default, 20 million, is about a fifth of one core.
    pub fn set_work_rate(&mut self, rate: u64) {
        self.work_rate = rate as f64;
    }

    /// How far the frame is from the world's previous tick to its present one, in `0..1`. It is for
    /// drawing only.
    pub fn alpha(&self) -> f64 {
        self.alpha
    }

    /// The instant to draw, in seconds from tick zero: `alpha` of the way through the last tick.
    pub fn render_time(&self, world: &World) -> f64 {
        (world.tick().get() as f64 - (1.0 - self.alpha)) * DT
    }

    /// Ticks dropped so far.
    pub fn dropped_ticks(&self) -> u64 {
        self.dropped
    }
}
