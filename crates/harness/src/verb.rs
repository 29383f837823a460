//! One entry in the table of verbs.

use farpoint_sim::{Command, World};

use crate::{Args, Error, Reply, Session};

pub(crate) type Order = fn(&World, &mut Args<'_>) -> Result<Command, Error>;
pub(crate) type Query = fn(&World, &mut Args<'_>) -> Result<Reply, Error>;
pub(crate) type Control = fn(&mut Session, &mut Args<'_>) -> Result<Reply, Error>;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Effect {
    /// Becomes a command, now or on a later tick.
    Order(Order),
    /// Reads the world.
    Query(Query),
    /// Works the session itself. It refuses leftover words before it acts.
    Control(Control),
}

/// A word that a [`Session`] understands.
#[derive(Clone, Copy, Debug)]
pub struct Verb {
    usage: &'static str,
    summary: &'static str,
    pub(crate) effect: Effect,
}

impl Verb {
    /// A verb that changes the world by one command, and so can stand in a scenario.
    ///
    /// `usage` is the verb's name and then its words, such as `refuel ENTITY KG`.
    pub const fn order(usage: &'static str, summary: &'static str, order: Order) -> Self {
        Self { usage, summary, effect: Effect::Order(order) }
    }

    /// A verb that reads the world.
    pub const fn query(usage: &'static str, summary: &'static str, query: Query) -> Self {
        Self { usage, summary, effect: Effect::Query(query) }
    }

    pub(crate) const fn control(usage: &'static str, summary: &'static str, run: Control) -> Self {
        Self { usage, summary, effect: Effect::Control(run) }
    }

    /// The verb itself.
    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }

    /// The verb and its words.
    pub fn usage(&self) -> &'static str {
        self.usage
    }

    /// What it does. The first line stands alone, and any others give detail.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// Whether it becomes a command.
    pub fn changes_world(&self) -> bool {
        matches!(self.effect, Effect::Order(_))
    }

    /// The command that it and the rest of its words stand for.
    pub(crate) fn command(&self, world: &World, args: &mut Args<'_>) -> Result<Command, Error> {
        let Effect::Order(order) = self.effect else {
            let error = Error::new(format!("`{}` does not change the world", self.name()));
            return Err(
                error.with_help("only those that `help` lists as orders can be given a time")
            );
        };
        let command = order(world, args).and_then(|command| args.finish().map(|()| command));
        command.map_err(|error| self.explain(error))
    }

    /// What it reads of a world.
    pub(crate) fn answer(&self, world: &World, args: &mut Args<'_>) -> Result<Reply, Error> {
        let Effect::Query(query) = self.effect else {
            return Err(Error::new(format!("`{}` does not read the world", self.name())));
        };
        let reply = query(world, args).and_then(|reply| args.finish().map(|()| reply));
        reply.map_err(|error| self.explain(error))
    }

    /// Gives an error about this verb's words the usage as its advice, if it has none.
    pub(crate) fn explain(&self, error: Error) -> Error {
        match error.span() {
            Some(_) => error.or_help(format!("usage: {}", self.usage)),
            None => error,
        }
    }
}
