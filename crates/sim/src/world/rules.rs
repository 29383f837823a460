//! When a game's rules are called.

use farpoint_space::Tick;

use super::{Traveller, World};
use crate::agenda::NEVER;
use crate::{
    Command, Context, EntityId, EntityRef, EventKind, Game, Refusal, Rules, Ruleset, limits,
};

impl World {
    /// The game's state, if the world has rules of this type.
    pub fn rules<R: Rules>(&self) -> Option<&R> {
        self.game.as_ref()?.downcast()
    }

    /// What is needed to read this world back once it is stored.
    pub fn ruleset(&self) -> Ruleset {
        self.game.as_ref().map_or(Ruleset::NONE, Game::ruleset)
    }

    /// The existing entity that a command is for. For a game's own, the [rules](Rules::subject) say.
    #[doc(hidden)]
    pub fn subject_of(&self, command: &Command) -> Option<EntityRef> {
        match command {
            Command::Game(payload) => self.game.as_ref()?.0.subject(payload),
            _ => command.subject().cloned(),
        }
    }

    /// Lends the game the world that it is part of.
    pub(super) fn with_game<T>(
        &mut self,
        call: impl FnOnce(&mut Game, &mut Context<'_>) -> T,
    ) -> Option<T> {
        let mut game = self.game.take()?;
        let result = call(&mut game, &mut Context(self));
        self.game = Some(game);
        Some(result)
    }

    /// Carries out a command from outside, if the rules let it.
    pub(super) fn submit(&mut self, command: Command) -> Result<Option<EntityId>, Refusal> {
        let first_event = self.events.len();
        let subject = match &command {
            Command::Game(payload) => {
                let outcome = self.with_game(|game, world| game.0.command(payload, world));
                outcome.unwrap_or(Err(Refusal::NO_RULES)).map(|()| None)
            }
            Command::Depart(entity) => self.export(entity).map(Some),
            Command::Arrive(traveller) => self.import(Traveller::clone(traveller)).map(Some),
            _ if self.game.is_none() => self.carry_out(command),
            _ => {
                self.with_game(|game, world| game.0.admit(&command, world)).transpose()?;
                let subject = self.carry_out(command.clone())?;
                self.with_game(|game, world| game.0.applied(&command, subject, world));
                Ok(subject)
            }
        }?;
        self.tell_rules(first_event);
        Ok(subject)
    }

    /// Tells the rules what has happened since event number `first`, and then what they did about it,
    /// until they do no more.
    pub(super) fn tell_rules(&mut self, mut first: usize) {
        self.with_game(|game, world| {
            for _ in 0..limits::RULE_ROUNDS {
                let mut changed = world.0.changed.replace(Vec::new()).unwrap_or_default();
                let events = world.0.events[first..].to_vec();
                first += events.len();
                if changed.is_empty() && events.is_empty() {
                    break;
                }
                changed.sort_unstable();
                changed.dedup();
                changed.into_iter().for_each(|entity| game.0.changed(entity, world));
                for event in
                    events.iter().filter(|event| !matches!(event.kind, EventKind::Game { .. }))
                {
                    game.0.event(event, world);
                }
            }
            world.0.changed = Some(Vec::new());
        });
    }

    /// The first later tick that the rules want.
    pub(super) fn rules_due(&self) -> Tick {
        self.game
            .as_ref()
            .and_then(|game| game.0.next_tick())
            .map_or(NEVER, |tick| tick.max(self.tick + 1))
    }

    pub(super) fn tick_rules(&mut self) {
        let wanted = self.game.as_ref().and_then(|game| game.0.next_tick());
        if wanted.is_some_and(|tick| tick <= self.tick) {
            let first_event = self.events.len();
            self.with_game(|game, world| game.0.tick(world));
            self.tell_rules(first_event);
        }
    }

    pub(super) fn note_change(&mut self, id: EntityId) {
        if let Some(changed) = &mut self.changed {
            changed.push(id);
        }
    }
}
