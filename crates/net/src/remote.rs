//! The authority of online play: a client that follows a server.

use std::collections::BTreeMap;

use farpoint_math::portable::{max, min};
use farpoint_sim::{EntityId, Refusal, World};
use farpoint_space::Tick;

use crate::link::Cut;
use crate::pace::check_warp;
use crate::protocol::{ToClient, ToServer, Welcome};
use crate::receipts::WINDOW;
use crate::replica::{Desync, Replica};
use crate::{Applied, Arrival, Authority, Error, Joining, Notice, Order, Pace};

/// Frames are drawn this far behind the latest news, so that late news makes no stutter, s.
const BUFFER: f64 = 0.05;
/// The time in which it makes up a lag, and the lag that it skips instead, s.
const CATCH_UP: (f64, f64) = (0.5, 1.0);
/// It asks again for what has not come in this long, s.
const PATIENCE: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Standing {
    Following,
    /// It has asked for the world.
    Greeting,
    Offline,
    Ended,
}

/// A server's world, computed here from the orders that the server took. Make one with [`Joining`].
///
/// It checks the server's hashes, and after a mismatch or a lost connection takes the world afresh. An
/// order is sent again until it is answered, and applies once.
pub struct RemoteAuthority {
    line: Joining,
    replica: Replica,
    standing: Standing,
    crafts: Vec<EntityId>,
    pace: Pace,
    asked_warp: Option<f64>,
    /// The orders that have no answer, the highest number given to one, and the highest sent.
    unanswered: BTreeMap<u64, Order>,
    orders: u64,
    sent: u64,
    /// By order: the step that must be reached before each is told.
    answers: BTreeMap<u64, (u64, Result<Applied, String>)>,
    /// Seconds for which it has lacked the world or an update, and an answer.
    waited: [f64; 2],
    alpha: f64,
    notices: Vec<Notice>,
}

impl RemoteAuthority {
    pub(crate) fn new(line: Joining, welcome: Welcome) -> Result<Self, Error> {
        Ok(Self {
            replica: line.open(&welcome)?,
            line,
            standing: Standing::Following,
            crafts: welcome.crafts,
            pace: welcome.pace,
            asked_warp: None,
            unanswered: BTreeMap::new(),
            orders: 0,
            sent: 0,
            answers: BTreeMap::new(),
            waited: [0.0; 2],
            alpha: 1.0,
            notices: Vec::new(),
        })
    }

    fn listen(&mut self, mut seconds: f64) {
        while let Some(arrival) = self.line.link.receive(core::mem::take(&mut seconds)) {
            let heard = match arrival {
                Arrival::Opened => {
                    self.greet();
                    Ok(())
                }
                Arrival::Message(bytes) => {
                    ToClient::from_bytes(&bytes).and_then(|it| self.hear(it))
                }
                Arrival::Closed(reason) => {
                    let was = core::mem::replace(&mut self.standing, Standing::Offline);
                    self.notices
                        .extend((was != Standing::Offline).then_some(Notice::Interrupted(reason)));
                    Ok(())
                }
            };
            if let Err(error) = heard {
                (self.standing, self.line.link) = (Standing::Ended, Box::new(Cut));
                self.notices.push(Notice::Ended(error.to_string()));
                let unanswered = core::mem::take(&mut self.unanswered).into_keys();
                self.answers.extend(unanswered.map(|number| (number, (0, Err(error.to_string())))));
            }
        }
    }

    fn hear(&mut self, message: ToClient) -> Result<(), Error> {
        match message {
            ToClient::Welcome(welcome) => self.take_up(welcome)?,
            ToClient::Update(update) => self.replica.hold(update),
            ToClient::Answer(number, step, outcome) => {
                if self.unanswered.remove(&number).is_some() {
                    self.answers.insert(number, (step, outcome));
                    self.waited[1] = 0.0;
                }
            }
            ToClient::Pace(pace) => self.set_pace(pace),
            ToClient::Refused(reason) => return Err(Error::Refused(reason)),
        }
        Ok(())
    }

    fn take_up(&mut self, welcome: Welcome) -> Result<(), Error> {
        let fresh = self.line.open(&welcome)?;
        let is_old = fresh.world.id() == self.replica.world.id() && fresh.step <= self.replica.step;
        if is_old && self.standing == Standing::Following {
            return Ok(());
        }
        self.run_to(Tick::MAX);
        self.answers.values_mut().for_each(|(step, _)| *step = 0);
        (self.replica, self.crafts) = (fresh, welcome.crafts);
        (self.standing, self.waited[0]) = (Standing::Following, 0.0);
        self.notices.push(Notice::Joined);
        self.set_pace(welcome.pace);
        self.send_again();
        Ok(())
    }

    fn set_pace(&mut self, pace: Pace) {
        if core::mem::replace(&mut self.pace, pace) != self.pace {
            self.notices.push(Notice::Paced(self.pace.clone()));
        }
    }

    fn greet(&mut self) {
        (self.standing, self.waited[0]) = (Standing::Greeting, 0.0);
        self.line.greet();
    }

    fn send_again(&mut self) {
        (self.sent, self.waited[1]) = (0, 0.0);
        self.asked_warp.inspect(|&warp| self.line.link.send(ToServer::Warp(warp).to_bytes()));
        self.send_orders();
    }

    /// Sends those that have not been, as far as the server can tell them from copies.
    fn send_orders(&mut self) {
        let oldest = self.unanswered.keys().next().copied();
        let Some(oldest) = oldest.filter(|_| self.standing == Standing::Following) else { return };
        let unsent = self.unanswered.range(self.sent + 1..);
        for (&number, order) in unsent.take_while(|(number, _)| **number < oldest + WINDOW) {
            self.line.link.send(ToServer::Order(number, order.clone()).to_bytes());
            self.sent = number;
        }
    }

    fn remind(&mut self, elapsed: f64) {
        let is_following = self.standing == Standing::Following;
        let lacks = [
            self.standing == Standing::Greeting || (is_following && self.replica.has_gap()),
            is_following && !self.unanswered.is_empty(),
        ];
        self.waited = [0, 1].map(|at| if lacks[at] { self.waited[at] + elapsed } else { 0.0 });
        match self.waited.map(|waited| waited > PATIENCE) {
            [true, _] => self.greet(),
            [_, true] => self.send_again(),
            _ => self.send_orders(),
        }
    }

    fn run_to(&mut self, tick: Tick) {
        if self.standing == Standing::Greeting {
            return;
        }
        let ran = self.replica.run_to(tick);
        self.notices.extend(self.replica.world.take_events().into_iter().map(Notice::Event));
        if let Err(Desync(tick)) = ran {
            self.notices.push(Notice::Desynced(tick));
            self.greet();
        }
    }

    fn take_notices(&mut self) -> Vec<Notice> {
        let shown = self.answers.extract_if(.., |_, (step, _)| *step <= self.replica.step);
        self.notices.extend(shown.map(|(number, (_, outcome))| Notice::Answered(number, outcome)));
        core::mem::take(&mut self.notices)
    }

    /// The ticks to go on by in a frame: the warp's, with a little more or less to keep the buffer.
    fn stride(&self, elapsed: f64) -> f64 {
        let known = self.replica.confirmed().ticks_since(self.replica.world.tick());
        let (lag, rate) = (known as f64 + 1.0 - self.alpha, self.pace.warp / Tick::SECONDS);
        let excess = lag - max(BUFFER * rate, 1.0);
        let hurry = if excess > CATCH_UP.1 * rate { 1.0 } else { min(elapsed / CATCH_UP.0, 1.0) };
        min(max(elapsed * rate + excess * hurry, 0.0), lag)
    }
}

impl Authority for RemoteAuthority {
    fn world(&self) -> &World {
        &self.replica.world
    }

    fn submit(&mut self, order: Order) -> u64 {
        self.orders += 1;
        if self.standing == Standing::Ended {
            let reason = "the connection to the server is over".into();
            self.notices.push(Notice::Answered(self.orders, Err(reason)));
        } else {
            self.unanswered.insert(self.orders, order);
            self.send_orders();
        }
        self.orders
    }

    fn ask_warp(&mut self, warp: f64) -> Result<(), Refusal> {
        check_warp(warp)?;
        self.asked_warp = Some(warp);
        if self.standing == Standing::Following {
            self.line.link.send(ToServer::Warp(warp).to_bytes());
        }
        Ok(())
    }

    fn pace(&self) -> Pace {
        self.pace.clone()
    }

    fn advance(&mut self, elapsed: f64) -> Vec<Notice> {
        let elapsed = if elapsed.is_finite() { max(elapsed, 0.0) } else { 0.0 };
        self.listen(0.0);
        let reach = self.alpha + self.stride(elapsed);
        let ticks = max(reach.ceil() - 1.0, 0.0);
        self.alpha = reach - ticks;
        self.run_to(self.replica.world.tick() + ticks as u64);
        self.remind(elapsed);
        self.take_notices()
    }

    fn catch_up(&mut self, seconds: f64) -> Vec<Notice> {
        self.listen(seconds);
        self.run_to(Tick::MAX);
        self.alpha = 1.0;
        self.remind(min(seconds, Tick::SECONDS));
        self.take_notices()
    }

    fn alpha(&self) -> f64 {
        self.alpha
    }

    fn crafts(&self) -> &[EntityId] {
        &self.crafts
    }
}

impl core::fmt::Debug for RemoteAuthority {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("RemoteAuthority").field("standing", &self.standing).finish_non_exhaustive()
    }
}
