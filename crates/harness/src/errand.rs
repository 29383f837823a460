//! Slow verbs, done so that a host can go on drawing.

use farpoint_sim::Event;
use farpoint_space::Tick;

use crate::args::split;
use crate::verb::Effect;
use crate::{Args, Error, Progress, Reply, Session};

/// Work that one frame gives to a run: about ten milliseconds.
pub(crate) const FRAME_WORK: u64 = 1_000_000;
/// What each of a recorder's marks counts as, so that an idle world's do not fill a frame either.
const LEG_WORK: u64 = 1000;

#[derive(Clone, Copy)]
struct Errand {
    from: Tick,
    until: Tick,
    stop_at_event: bool,
}

#[derive(Default)]
pub(crate) struct Errands {
    pub spread: bool,
    present: Option<Errand>,
}

impl Errands {
    pub fn give_up(&mut self) {
        self.present = None;
    }
}

impl Session {
    /// Has the verbs that run answer after one frame's work, and leave the rest to [`Self::frame`].
    /// `pause` and `warp` end such a run.
    pub fn spread_runs(&mut self, spread: bool) {
        self.errands.spread = spread;
    }

    /// How far a run that is spread over frames has got, if there is one.
    pub fn progress(&self) -> Option<Progress> {
        let Errand { from, until, .. } = self.errands.present?;
        Some(Progress { from, tick: self.world.tick(), until, done: false })
    }

    /// If a line only reads the world: a function that answers it from a copy, on any thread.
    pub fn detach(
        &self,
        line: &str,
    ) -> Option<impl FnOnce() -> Result<Reply, Error> + Send + use<>> {
        let verb = self.verb(&mut Args::new(&split(line).ok()?, self.world.tick())).ok()?;
        let Effect::Query(_) = verb.effect else { return None };
        let (world, line) = (self.world.clone(), line.to_owned());
        Some(move || {
            let words = split(&line)?;
            let args = &mut Args::new(&words, world.tick());
            args.word("a verb")?;
            verb.answer(&world, args)
        })
    }

    /// Runs to a tick, or begins to.
    pub(crate) fn set_out(&mut self, until: Tick, stop_at_event: bool) -> Vec<Event> {
        if !self.errands.spread {
            return self.run(until, stop_at_event);
        }
        self.errands.present = Some(Errand { from: self.world.tick(), until, stop_at_event });
        self.run_errand();
        self.collect_events()
    }

    pub(crate) fn run_errand(&mut self) {
        let mut left = FRAME_WORK;
        while let Some(errand) = self.errands.present.filter(|_| left > 0) {
            let before = self.world.effort().work;
            if self.run_leg(errand.until, errand.stop_at_event, left) {
                self.errands.present = None;
            }
            left = left.saturating_sub(self.world.effort().work.abs_diff(before) + LEG_WORK);
        }
    }
}
