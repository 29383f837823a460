use std::borrow::Cow;

use farpoint_sim::{Event, Image, Ruleset, Run, Settings, Stop, World};
use farpoint_space::Tick;
use farpoint_universe::Library;

use crate::provenance::Provenance;
use crate::{Error, Recording};

/// A recording being run again, and checked against its hashes.
#[derive(Clone, Debug)]
pub struct Replay<'a> {
    recording: Cow<'a, Recording>,
    rules: Ruleset,
    world: World,
    /// The commands applied, and the marks passed.
    commands: usize,
    marks: usize,
    checked: u64,
    comparable: bool,
    /// The events of worlds that a keyframe has replaced.
    events: Vec<Event>,
}

impl<'a> Replay<'a> {
    /// A replay at its recording's start. `rules` are those that it was made with.
    pub fn new(recording: &'a Recording, rules: Ruleset) -> Result<Self, Error> {
        Self::with_library(recording, rules, &Library::default())
    }

    /// As [`Self::new`], for a recording that may name a catalogue or packs that are not built in.
    pub fn with_library(
        recording: &'a Recording,
        rules: Ruleset,
        library: &Library,
    ) -> Result<Self, Error> {
        let (made_with, start) = (&recording.0.made_with, &recording.0.start);
        let universe = made_with.universe(library)?;
        let world = World::from_image_in(start.clone(), rules, &universe)?;
        let comparable = made_with.computes_as(&Provenance::of(&universe))
            && start.rules().is_none_or(|made| Some(made) == rules.id());
        Ok(Self {
            recording: Cow::Borrowed(recording),
            rules,
            world,
            commands: 0,
            marks: 0,
            checked: 0,
            comparable,
            events: Vec::new(),
        })
    }

    /// The same replay, with a copy of the recording as its own.
    pub fn into_owned(self) -> Replay<'static> {
        let Self { recording, rules, world, commands, marks, checked, comparable, events } = self;
        let recording = Cow::Owned(recording.into_owned());
        Replay { recording, rules, world, commands, marks, checked, comparable, events }
    }

    /// What it replays.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// Whether the recording's hashes can be compared with this build's. They cannot if it was made
    /// with another version of the simulation, the math or the rules. The replay then checks none, and
    /// takes up each keyframe as it comes to it.
    pub fn is_comparable(&self) -> bool {
        self.comparable
    }

    /// How many hashes have matched.
    pub fn hashes_checked(&self) -> u64 {
        self.checked
    }

    /// The world as far as it has been replayed.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Changes how the world is computed.
    pub fn set_settings(&mut self, settings: Settings) {
        self.world.set_settings(settings);
    }

    /// The events since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.events.append(&mut self.world.take_events());
        core::mem::take(&mut self.events)
    }

    /// Goes to any tick of the recording, from the nearest keyframe. Events on the way are dropped.
    pub fn seek(&mut self, tick: Tick) -> Result<(), Error> {
        self.check_covers(tick)?;
        let marks = &self.recording.0.marks;
        let keyframe = marks.iter().rposition(|mark| mark.tick <= tick && mark.keyframe.is_some());
        if tick < self.world.tick() || keyframe.is_some_and(|index| index >= self.marks) {
            let image = keyframe.and_then(|index| self.recording.image_at(&marks[index]));
            let passed = keyframe.map_or((0, 0), |index| (marks[index].commands as usize, index));
            self.take_up(image.unwrap_or_else(|| self.recording.0.start.clone()))?;
            (self.commands, self.marks) = passed;
        }
        self.run_to(tick)?;
        self.take_events();
        Ok(())
    }

    /// Runs on to `tick`, checking each hash on the way.
    pub fn run_to(&mut self, tick: Tick) -> Result<(), Error> {
        self.run_within(tick, u64::MAX).map(drop)
    }

    /// As [`Self::run_to`], but stops after about `max_work` of [work](farpoint_sim::Effort::work).
    /// Returns whether it has arrived.
    pub fn run_within(&mut self, tick: Tick, mut max_work: u64) -> Result<bool, Error> {
        self.check_covers(tick)?;
        loop {
            self.catch_up()?;
            if self.world.tick() >= tick || max_work == 0 {
                return Ok(self.world.tick() >= tick);
            }
            let command = self.recording.0.commands.get(self.commands).map(|(tick, _)| *tick);
            let mark = self.recording.0.marks.get(self.marks).map(|mark| mark.tick);
            let next = [command, mark].into_iter().flatten().fold(tick, Tick::min);
            let before = self.world.effort().work;
            max_work = match self.world.run(Run::until(next).max_work(max_work)) {
                Stop::Budget => 0,
                _ => max_work.saturating_sub(self.world.effort().work - before),
            };
        }
    }

    /// Applies the present tick's commands and passes its marks, in the order that they were made.
    fn catch_up(&mut self) -> Result<(), Error> {
        let now = self.world.tick();
        loop {
            let contents = &self.recording.0;
            let mark = contents.marks.get(self.marks);
            if mark.is_some_and(|mark| mark.tick == now && mark.commands == self.commands as u64) {
                self.pass_mark()?;
            } else if let Some((_, command)) =
                contents.commands.get(self.commands).filter(|c| c.0 == now)
            {
                self.world.apply_or_report(command.clone());
                self.commands += 1;
            } else {
                return Ok(());
            }
        }
    }

    /// A replay that has diverged can be run on: the mark counts as passed either way.
    fn pass_mark(&mut self) -> Result<(), Error> {
        let (passed, to_come) = self.recording.0.marks.split_at(self.marks);
        let mark = &to_come[0];
        self.marks += 1;
        if !self.comparable {
            return self.recording.image_at(mark).map_or(Ok(()), |image| self.take_up(image));
        }
        let replayed = self.world.hash();
        if replayed != mark.hash {
            let since = passed.last().map_or(self.recording.start(), |mark| mark.tick);
            return Err(Error::Diverged { since, tick: mark.tick, recorded: mark.hash, replayed });
        }
        self.checked += 1;
        Ok(())
    }

    fn take_up(&mut self, image: Image) -> Result<(), Error> {
        let mut world = World::from_image_in(image, self.rules, self.world.universe())?;
        world.set_settings(self.world.settings());
        self.events.append(&mut self.world.take_events());
        self.world = world;
        Ok(())
    }

    fn check_covers(&self, tick: Tick) -> Result<(), Error> {
        let (start, end) = (self.recording.start(), self.recording.end());
        if (start..=end).contains(&tick) {
            Ok(())
        } else {
            Err(Error::OutsideRecording { tick, start, end })
        }
    }
}
