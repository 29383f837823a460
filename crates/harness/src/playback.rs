//! A recording in place of the live world.

use farpoint_save::{Recording, Replay};
use farpoint_sim::{Event, World};
use farpoint_space::Tick;

use crate::errand::FRAME_WORK;
use crate::{Attrition, Error, Session};

/// A recording that a [`Session`] is playing.
#[derive(Debug)]
pub struct Playback {
    replay: Replay<'static>,
    events: Vec<Event>,
    fault: Option<Error>,
}

impl Playback {
    /// The recording's first tick.
    pub fn start(&self) -> Tick {
        self.replay.recording().start()
    }

    /// Its last.
    pub fn end(&self) -> Tick {
        self.replay.recording().end()
    }

    /// The first way in which the replay has differed from the recording, if it has.
    pub fn fault(&self) -> Option<&Error> {
        self.fault.as_ref()
    }

    /// Runs toward a tick, or the end if that is sooner, and returns whether it has arrived.
    pub(crate) fn run(&mut self, until: Tick, work: u64) -> bool {
        let arrived = self.replay.run_within(until.min(self.end()), work);
        self.events.append(&mut self.replay.take_events());
        arrived.unwrap_or_else(|fault| {
            self.fault.get_or_insert(fault.into());
            false
        })
    }

    /// Goes to the last keyframe before a tick, unless the replay is nearer already.
    pub(crate) fn approach(&mut self, tick: Tick) -> Result<(), Error> {
        let (start, end) = (self.start(), self.end());
        if !(start..=end).contains(&tick) {
            return Err(farpoint_save::Error::OutsideRecording { tick, start, end }.into());
        }
        let keyframes = self.replay.recording().keyframes().filter(|&keyframe| keyframe <= tick);
        let nearest = keyframes.last().unwrap_or(start);
        if !(nearest..=tick).contains(&self.replay.world().tick()) {
            self.replay.seek(nearest)?;
        }
        Ok(())
    }

    pub(crate) fn world(&self) -> World {
        self.replay.world().clone()
    }

    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        core::mem::take(&mut self.events)
    }
}

impl Session {
    /// Puts a recording in place of the world, at its start. The clock and the verbs that run then
    /// move it, and orders are refused.
    pub fn play_back(&mut self, recording: &Recording) -> Result<(), Error> {
        if self.recorder.is_some() {
            return Err(Error::new("a recording is in progress")
                .with_help("end it with `record stop NAME`"));
        }
        let rules = Attrition::unless(self.world.ruleset());
        let mut replay = Replay::with_library(recording, rules, &self.library)?.into_owned();
        replay.set_settings(self.world.settings());
        let mut playback = Playback { replay, events: Vec::new(), fault: None };
        playback.run(recording.start(), FRAME_WORK);
        (self.world, self.planned_end) = (playback.world(), None);
        self.start_afresh();
        self.playback = Some(playback);
        Ok(())
    }

    /// The recording that is playing, if one is.
    pub fn playback(&self) -> Option<&Playback> {
        self.playback.as_ref()
    }

    pub(crate) fn play_frame(&mut self, elapsed: f64) {
        let (Some(playback), from) = (&mut self.playback, self.world.tick()) else { return };
        let report = self.clock.pace(elapsed, |due, work| {
            playback.run(from + due, work.min(FRAME_WORK));
            match playback.replay.world().tick() {
                tick if tick == playback.end() => due,
                tick => tick.ticks_since(from),
            }
        });
        if report.ticks > 0 {
            self.world = playback.world();
        }
        if self.world.tick() == playback.end() {
            self.clock.set_paused(true);
        }
    }

    pub(crate) fn check_is_live(&self) -> Result<(), Error> {
        match self.playback {
            Some(_) => Err(Error::new("a recording is playing")
                .with_help("`playback stop` takes over from here")),
            None => Ok(()),
        }
    }
}
