//! Verbs for a host that keeps its worlds without a session, such as a server.

use farpoint_net::Order;
use farpoint_sim::World;
use farpoint_space::Tick;

use crate::args::split;
use crate::verb::Effect;
use crate::{Args, Error, Reply, Verb, verbs};

/// What a line asks of a world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Intent {
    /// To change it: see [`Interpreter::order`].
    Order,
    /// To read it: see [`Interpreter::query`].
    Query,
    /// To run it at this warp.
    Warp(f64),
    /// To stop its clock, or to start it.
    Pause(bool),
}

/// Reads the verbs that concern a world alone. None of them touches a file, a camera or a session.
#[derive(Clone, Debug)]
pub struct Interpreter(Vec<Verb>);

impl Interpreter {
    /// The built-in verbs, and a game's own, which take the place of any with the same name.
    pub fn new(own: &[Verb]) -> Self {
        Self(verbs::with(own))
    }

    /// The verbs that it can carry out.
    pub fn verbs(&self) -> impl Iterator<Item = &Verb> {
        self.0.iter().filter(|verb| {
            !matches!(verb.effect, Effect::Control(_))
                || ["at", "in", "warp", "pause"].contains(&verb.name())
        })
    }

    /// What a line asks for.
    pub fn intent(&self, line: &str) -> Result<Intent, Error> {
        let words = split(line)?;
        let args = &mut Args::new(&words, Tick::ZERO);
        let verb = verbs::find(&self.0, args)?;
        let intent = match (verb.effect, verb.name()) {
            (Effect::Order(_), _) | (Effect::Control(_), "at" | "in") => return Ok(Intent::Order),
            (Effect::Query(_), _) => return Ok(Intent::Query),
            (_, "warp") => args.number("the rate").map(Intent::Warp),
            (_, "pause") => args.optional(Args::switch).map(|on| Intent::Pause(on.unwrap_or(true))),
            (_, name) => {
                let error =
                    Error::new(format!("`{name}` works a session of one's own, and not a server"));
                return Err(error.with_help("`farpoint console --connect` has every verb"));
            }
        };
        intent
            .and_then(|intent| args.finish().map(|()| intent))
            .map_err(|error| verb.explain(error))
    }

    /// The order that a line stands for, which may start with `at` or `in`.
    pub fn order(&self, world: &World, line: &str) -> Result<Order, Error> {
        let words = split(line)?;
        let args = &mut Args::new(&words, world.tick());
        let mut verb = verbs::find(&self.0, args)?;
        let at = match verb.name() {
            "at" => Some(args.time(world)?),
            "in" => Some(args.now + args.duration("the duration")?),
            _ => None,
        };
        if let Some(tick) = at {
            (args.now, verb) = (tick, verbs::find(&self.0, args)?);
        }
        Ok(Order::new(verb.command(world, args)?, at))
    }

    /// The answer to a line that reads the world.
    pub fn query(&self, world: &World, line: &str) -> Result<Reply, Error> {
        let words = split(line)?;
        let args = &mut Args::new(&words, world.tick());
        verbs::find(&self.0, args)?.answer(world, args)
    }
}
