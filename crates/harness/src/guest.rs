//! A session whose world is decided by an authority.

use farpoint_net::{Applied, Authority, Notice, Order, Pace};
use farpoint_sim::{Command, Event, Refusal};
use farpoint_space::Tick;

use crate::{Error, Reply, Session, Verb, report};

/// A host with no frames waits for news this long at a time, s, and this many times for an answer.
const WAIT: f64 = 0.05;
const WAITS: u32 = 1000;
/// Words that are kept for a host that never takes them.
const MOST_NEWS: usize = 64;
/// Verbs that would change the world, or its clock, behind the authority's back.
const OWNERS: &[&str] = &["load", "rollback", "record", "playback", "seek", "pause", "play"];
/// Verbs that wait for the world's clock, which a host that draws cannot.
const WAITERS: &[&str] = &["step", "run", "until", "next"];

pub(crate) struct Guest {
    authority: Box<dyn Authority>,
    events: Vec<Event>,
    news: Vec<String>,
    /// The order that a verb is waiting for, and its answer.
    awaited: Option<(u64, Option<Result<Applied, String>>)>,
    is_cut_off: bool,
}

impl Guest {
    pub fn new(authority: Box<dyn Authority>) -> Self {
        Self { authority, events: Vec::new(), news: Vec::new(), awaited: None, is_cut_off: false }
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        core::mem::take(&mut self.events)
    }

    /// Sends a command for now, and waits for no answer.
    pub fn post(&mut self, command: Command) {
        self.authority.submit(command.into());
    }

    fn hear(&mut self, notice: Notice) {
        let news = match notice {
            Notice::Event(event) => return self.events.push(event),
            Notice::Answered(number, outcome) => match (&mut self.awaited, outcome) {
                (Some((awaited, answer)), outcome) if *awaited == number => {
                    return *answer = Some(outcome);
                }
                (_, Err(reason)) => format!("Refused: {reason}"),
                _ => return,
            },
            Notice::Joined if core::mem::take(&mut self.is_cut_off) => "Connected again".into(),
            Notice::Desynced(tick) => format!("Out of step with the server on tick {tick}"),
            Notice::Interrupted(reason) => {
                self.is_cut_off = true;
                format!("Connection lost, and trying again: {reason}")
            }
            Notice::Ended(reason) => {
                self.is_cut_off = true;
                format!("Disconnected: {reason}")
            }
            _ => return,
        };
        self.news.drain(..self.news.len().saturating_sub(MOST_NEWS));
        self.news.push(news);
    }
}

impl Session {
    /// What decides its world, if it [joined](crate::SessionBuilder::join) one.
    pub fn authority(&self) -> Option<&dyn Authority> {
        self.guest.as_ref().map(|guest| &*guest.authority)
    }

    /// What a player should be told of the authority since the last call: orders that it refused after
    /// their verbs had returned, and the state of the connection.
    pub fn take_news(&mut self) -> Vec<String> {
        self.guest.as_mut().map(|guest| core::mem::take(&mut guest.news)).unwrap_or_default()
    }

    /// Takes the world that the authority has after `go`.
    pub(crate) fn follow(&mut self, go: impl FnOnce(&mut dyn Authority) -> Vec<Notice>) {
        let Some(guest) = &mut self.guest else { return };
        go(&mut *guest.authority).into_iter().for_each(|notice| guest.hear(notice));
        self.world = guest.authority.world().clone();
    }

    /// Brings a host with no frames up to date.
    pub(crate) fn keep_up(&mut self) {
        if self.guest.is_some() && !self.errands.spread {
            self.follow(|authority| authority.catch_up(0.0));
            self.collect_events();
        }
    }

    pub(crate) fn check_is_ours(&self, verb: Verb) -> Result<(), Error> {
        let name = verb.name();
        let is_barred = OWNERS.contains(&name) || (self.errands.spread && WAITERS.contains(&name));
        match is_barred && self.guest.is_some() {
            true => Err(Error::new(format!("`{name}` cannot be used in a shared world"))
                .with_help("the server keeps its clock; `warp` asks it for a rate")),
            false => Ok(()),
        }
    }

    /// Waits a moment for the world to reach a tick, and returns whether the wait is over.
    pub(crate) fn wait_for(&mut self, tick: Tick, stop_at_event: bool) -> bool {
        self.follow(|authority| authority.catch_up(WAIT));
        self.world.tick() >= tick
            || self.guest.as_ref().is_none_or(|guest| {
                let is_stopped = guest.is_cut_off || guest.authority.pace().paused;
                is_stopped || (stop_at_event && !guest.events.is_empty())
            })
    }

    /// Hands an order to the authority. Only a host with no frames waits for the answer.
    pub(crate) fn send(&mut self, command: Command, tick: Tick) -> Result<Reply, Error> {
        let at = Some(tick).filter(|&tick| tick != self.world.tick());
        let guest = self.guest.as_mut().expect("only a guest sends");
        let number = guest.authority.submit(Order::new(command, at));
        if self.errands.spread {
            return Ok(Reply::new("sent", serde_json::json!({ "sent": number })));
        }
        guest.awaited = Some((number, None));
        let answer = (0..WAITS).find_map(|_| {
            self.follow(|authority| authority.catch_up(WAIT));
            self.guest.as_mut()?.awaited.as_mut()?.1.take()
        });
        self.guest.iter_mut().for_each(|guest| guest.awaited = None);
        let silent =
            || Error::new("the server has not answered").with_help("the order may yet apply");
        let (applied, events) =
            (answer.ok_or_else(silent)?.map_err(Error::new)?, self.collect_events());
        Ok(match at {
            Some(tick) => report::scheduled(tick),
            None => report::applied(&self.world, applied.entity, &events),
        })
    }

    /// Passes a warp on to the authority. A host with no frames gives the answer a moment to come.
    pub(crate) fn ask_warp(&mut self, warp: f64) -> Result<(), Refusal> {
        let Some(guest) = &mut self.guest else { return Ok(()) };
        let before = guest.authority.pace();
        guest.authority.ask_warp(warp)?;
        for _ in 0..if self.errands.spread { 0 } else { 64 } {
            if self.pace().is_some_and(|pace| pace == before) {
                self.follow(|authority| authority.catch_up(WAIT));
            }
        }
        Ok(())
    }

    pub(crate) fn pace(&self) -> Option<Pace> {
        self.authority().map(Authority::pace)
    }
}
