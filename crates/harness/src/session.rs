//! A world, with its clock and its verbs.

use core::fmt;
use std::collections::VecDeque;

use farpoint_save::{Recorder, Recording, Save, SaveStore};
use farpoint_sim::{
    Checkpoint, Clock, Command, EntityId, EntityRef, Event, EventKind, Run, Stop, World,
};
use farpoint_space::{Frame, Tick};
use farpoint_universe::Library;

use crate::args::split;
use crate::camera::Camera;
use crate::errand::Errands;
use crate::guest::Guest;
use crate::verb::Effect;
use crate::{
    Args, Attrition, Error, Playback, Reply, Scenario, Seat, SessionBuilder, Verb, report, verbs,
};

/// Work between reports of progress: some tens of milliseconds.
const SLICE: u64 = 4_000_000;
/// Events that a session remembers.
const LOG: usize = 4096;

/// How far a run has got.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// Where it began.
    pub from: Tick,
    /// Where it is.
    pub tick: Tick,
    /// Where it is going.
    pub until: Tick,
    /// Whether this is its last report.
    pub done: bool,
}

type Watcher = Box<dyn FnMut(Progress) -> bool + Send>;

/// A world, the clock that paces it and the verbs that drive it.
pub struct Session {
    pub(crate) world: World,
    pub(crate) clock: Clock,
    pub(crate) verbs: Vec<Verb>,
    pub(crate) log: VecDeque<Event>,
    pub(crate) logged: u64,
    pub(crate) watcher: Option<Watcher>,
    pub(crate) planned_end: Option<Tick>,
    pub(crate) store: Box<dyn SaveStore>,
    pub(crate) library: Library,
    pub(crate) checkpoint: Option<Checkpoint>,
    pub(crate) recorder: Option<Recorder>,
    pub(crate) playback: Option<Playback>,
    pub(crate) guest: Option<Guest>,
    pub(crate) errands: Errands,
    pub(crate) seat: Seat,
    pub(crate) camera: Camera,
}

impl Session {
    /// The first step to a session with a game's rules and verbs, a store or other settings.
    pub fn builder() -> SessionBuilder {
        SessionBuilder::default()
    }

    /// Stands up a scenario's world, with the default settings and verbs.
    pub fn open(scenario: &Scenario) -> Result<Self, Error> {
        Self::builder().open(scenario)
    }

    /// The world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The clock that [`Self::frame`] runs by.
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// Every verb that it understands.
    pub fn verbs(&self) -> &[Verb] {
        &self.verbs
    }

    /// Calls `watcher` now and then during a long run. The run stops where it is if that returns false.
    pub fn watch(&mut self, watcher: impl FnMut(Progress) -> bool + Send + 'static) {
        self.watcher = Some(Box::new(watcher));
    }

    /// Carries out one line. A blank line or a comment gets an empty reply.
    pub fn execute(&mut self, line: &str) -> Result<Reply, Error> {
        let words = split(line)?;
        self.keep_up();
        let args = &mut Args::new(&words, self.world.tick());
        if args.is_empty() {
            return Ok(Reply::new("", ()));
        }
        let verb = self.verb(args)?;
        self.check_is_ours(verb)?;
        match verb.effect {
            Effect::Order(_) => {
                self.order(verb, args).and_then(|command| self.submit(command, args))
            }
            Effect::Query(_) => verb.answer(&self.world, args),
            Effect::Control(control) => control(self, args),
        }
        .map_err(|error| verb.explain(error))
    }

    /// Carries out a command now, and returns the entity that it made or acted on. Its events come with
    /// the next frame or run.
    ///
    /// In a shared world it is sent, and there is no entity. A refusal then comes as
    /// [news](Self::take_news).
    pub fn apply(&mut self, command: Command) -> Result<Option<EntityId>, Error> {
        self.check_is_live()?;
        let Some(guest) = &mut self.guest else { return Ok(self.world.apply(command)?) };
        guest.post(command);
        Ok(None)
    }

    /// The words that could finish the last one of `line`, and the byte at which that word starts.
    pub fn complete(&self, line: &str) -> (usize, Vec<String>) {
        verbs::complete(self, line)
    }

    /// Runs to `tick` as fast as it can, and returns the events since they were last returned.
    pub fn run_to(&mut self, tick: Tick) -> Vec<Event> {
        self.run(tick, false)
    }

    /// Runs for a frame of `elapsed` seconds of wall time at the clock's warp, and returns the events.
    pub fn frame(&mut self, elapsed: f64) -> Vec<Event> {
        self.camera.is_paced = true;
        if self.guest.is_some() {
            self.follow(|authority| authority.advance(elapsed));
        } else if self.progress().is_some() {
            self.run_errand();
        } else if self.playback.is_some() {
            self.play_frame(elapsed);
        } else {
            self.clock.advance(&mut self.world, elapsed);
        }
        self.collect_events()
    }

    /// The latest 4,096 events, oldest first.
    pub fn events(&self) -> impl DoubleEndedIterator<Item = &Event> {
        self.log.iter()
    }

    /// How many events there have been. A verb reports its own in its reply, and this tells how many of
    /// the [latest](Self::events) those are.
    pub fn event_count(&self) -> u64 {
        self.logged
    }

    /// What happened in an event, as words that follow its entity's name.
    pub fn describe(&self, event: &Event) -> String {
        report::event_text(&self.world, event)
    }

    /// The tick that its scenario was meant to run to, if it said.
    pub fn planned_end(&self) -> Option<Tick> {
        self.planned_end
    }

    /// The world as it is, with its planned end.
    pub fn save(&self) -> Save {
        Save::of(&self.world).with_planned_end(self.planned_end)
    }

    /// Puts a saved world in place of the present one. A recording in progress starts afresh there.
    pub fn load(&mut self, save: Save) -> Result<(), Error> {
        let (planned_end, settings) = (save.planned_end(), self.world.settings());
        self.world =
            save.into_world_with(Attrition::unless(self.world.ruleset()), &self.library)?;
        self.world.set_settings(settings);
        self.planned_end = planned_end;
        self.start_afresh();
        Ok(())
    }

    /// Drops what belonged to the world that has just been replaced.
    pub(crate) fn start_afresh(&mut self) {
        (self.playback, self.guest) = (None, None);
        self.errands.give_up();
        self.log.clear();
        self.collect_events();
    }

    /// Starts recording from here, in place of any recording in progress.
    pub fn record(&mut self) {
        self.recorder = Some(Recorder::start(&mut self.world));
    }

    /// Ends the recording in progress, if there is one.
    pub fn finish_recording(&mut self) -> Option<Recording> {
        self.recorder.take().map(|recorder| recorder.finish(&mut self.world))
    }

    pub(crate) fn run(&mut self, until: Tick, stop_at_event: bool) -> Vec<Event> {
        self.camera.is_paced = false;
        let (from, mut reported) = (self.world.tick(), self.world.effort().work);
        loop {
            let mut done = self.run_leg(until, stop_at_event, SLICE);
            let (tick, work) = (self.world.tick(), self.world.effort().work);
            if !done && (work.abs_diff(reported) >= SLICE || self.guest.is_some()) {
                reported = work;
                done = !self.tell(Progress { from, tick, until, done });
            }
            if done {
                self.tell(Progress { from, tick, until, done });
                return self.collect_events();
            }
        }
    }

    /// Runs toward `until` for at most `work`, and returns whether the run is over.
    pub(crate) fn run_leg(&mut self, until: Tick, stop_at_event: bool, work: u64) -> bool {
        if self.guest.is_some() {
            return self.wait_for(until, stop_at_event);
        }
        if let Some(playback) = &mut self.playback {
            let arrived = playback.run(until, work);
            self.world = playback.world();
            return arrived;
        }
        let leg = self.recorder.as_ref().map_or(until, |recorder| recorder.next_mark().min(until));
        let run = Run::until(leg).max_work(work);
        let stop = self.world.run(if stop_at_event { run.stop_at_event() } else { run });
        self.observe();
        stop == Stop::Event || self.world.tick() >= until.min(Tick::MAX)
    }

    /// Reports progress, and returns whether to go on.
    fn tell(&mut self, progress: Progress) -> bool {
        self.watcher.as_mut().is_none_or(|watcher| watcher(progress))
    }

    fn observe(&mut self) {
        if let Some(recorder) = &mut self.recorder {
            recorder.observe(&mut self.world);
        }
    }

    pub(crate) fn collect_events(&mut self) -> Vec<Event> {
        self.observe();
        let mut events = self.world.take_events();
        events.extend(self.guest.iter_mut().flat_map(Guest::take_events));
        events.extend(self.playback.iter_mut().flat_map(Playback::take_events));
        if events.iter().any(changes_system) {
            self.world.refresh_interest(&[]);
        }
        self.logged += events.len() as u64;
        self.log.extend(events[events.len().saturating_sub(LOG)..].iter().cloned());
        self.log.drain(..self.log.len().saturating_sub(LOG));
        events
    }

    pub(crate) fn verb(&self, args: &mut Args<'_>) -> Result<Verb, Error> {
        verbs::find(&self.verbs, args)
    }

    /// The command that a verb and the rest of its words stand for.
    pub(crate) fn order(&self, verb: Verb, args: &mut Args<'_>) -> Result<Command, Error> {
        verb.command(&self.world, args)
    }

    /// Hands a command in for the tick that its words were read for.
    pub(crate) fn submit(&mut self, command: Command, args: &Args<'_>) -> Result<Reply, Error> {
        self.check_is_live()?;
        if self.guest.is_some() {
            return self.send(command, args.now);
        }
        if args.now == self.world.tick() {
            for entity in command.subject().into_iter().chain(command.target()) {
                self.check_exists(entity)
                    .map_err(|error| error.at(args.span_of(&entity.to_string())))?;
            }
            let id = self.world.apply(command)?;
            let events = self.collect_events();
            return Ok(report::applied(&self.world, id, &events));
        }
        self.world.schedule(args.now, command)?;
        Ok(report::scheduled(args.now))
    }

    fn check_exists(&self, entity: &EntityRef) -> Result<(), Error> {
        verbs::find_entity(&self.world, entity).map(drop)
    }
}

fn changes_system(event: &Event) -> bool {
    match event.kind {
        EventKind::FrameChange { from, frame, .. } => {
            [from, frame].iter().any(|frame| matches!(frame, Frame::Anchor(_)))
        }
        EventKind::Jump { .. } => true,
        _ => false,
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").field("tick", &self.world.tick()).finish_non_exhaustive()
    }
}
