//! Carrying out commands.
//!
//! Each works on a draft of its entity, which is stored only if the whole command succeeds.

use farpoint_math::{Quat, State, Vec3};
use farpoint_space::Tick;
use farpoint_universe::BodyId;

use super::World;
use crate::craft::check_state;
use crate::entity::{Attitude, Cache, Entity, Phase, Place, Rig, clamped};
use crate::refusal::check_count;
use crate::{
    Action, Burn, Command, Craft, EntityId, EntityRef, EventKind, Hold, Part, Refusal, Status,
    Target, limits,
};

impl World {
    /// Adds a craft now.
    pub fn spawn(&mut self, craft: Craft) -> Result<EntityId, Refusal> {
        self.apply(Command::spawn(craft)).map(|id| id.expect("a spawn makes an entity"))
    }

    /// Carries out a command now, and returns the entity that it made or acted on, if any.
    pub fn apply(&mut self, command: Command) -> Result<Option<EntityId>, Refusal> {
        command.check(self.universe())?;
        let entry = self.journal.is_some().then(|| command.clone());
        let subject = self.submit(command)?;
        if let Some((journal, command)) = self.journal.as_mut().zip(entry) {
            journal.push(self.tick, command);
        }
        Ok(subject)
    }

    /// Carries out a checked engine command, and does not tell the rules.
    pub(crate) fn carry_out(&mut self, command: Command) -> Result<Option<EntityId>, Refusal> {
        let events = self.events.len();
        let outcome = match command {
            Command::Spawn(craft) => self.add(*craft).map(Some),
            Command::Remove(entity) => self.remove(&entity).map(Some),
            Command::Act(entity, action) => {
                let mut draft = self.current(self.find(&entity)?);
                let id = draft.id;
                self.act(&mut draft, action).map(|()| self.commit(draft)).map(|()| Some(id))
            }
            Command::Alight(carrier, occupant, name) => {
                self.alight(&carrier, occupant, name).map(Some)
            }
            Command::Launch(salvo) => self.launch(*salvo).map(|()| None),
            Command::Mutate(address, mutation) => self.mutate(&address, mutation).map(|()| None),
            Command::Game(_) => Err(Refusal::NO_RULES),
            Command::Depart(_) | Command::Arrive(_) => {
                Err(Refusal::Impossible("only a host moves craft between worlds"))
            }
        };
        outcome.inspect_err(|_| self.events.truncate(events))
    }

    /// Carries out a command as its tick does: a refusal becomes an [`EventKind::Refused`].
    #[doc(hidden)]
    pub fn apply_or_report(&mut self, command: Command) {
        if let Some(journal) = &mut self.journal {
            journal.push(self.tick, command.clone());
        }
        let subject = command.subject().and_then(|entity| self.entities.find(entity)).map(|e| e.id);
        if let Err(reason) = command.check(self.universe()).and_then(|()| self.submit(command)) {
            self.report(subject, EventKind::Refused { reason: Box::new(reason) });
        }
    }

    /// Carries out a command on `tick`, which may be now.
    ///
    /// What can be checked is checked at once. A command that is refused when a later tick comes
    /// gives an [`EventKind::Refused`]. How early it was handed in has no effect on the world.
    pub fn schedule(&mut self, tick: Tick, command: Command) -> Result<(), Refusal> {
        if tick == self.tick {
            return self.apply(command).map(drop);
        }
        if tick < self.tick || tick > Tick::MAX {
            return Err(Refusal::BadTick { tick, now: self.tick });
        }
        command.check(self.universe())?;
        check_count("pending commands", self.pending.len() + 1, limits::PENDING_COMMANDS)?;
        self.submitted += 1;
        self.pending.insert((tick, self.submitted), command);
        Ok(())
    }

    pub(super) fn apply_pending(&mut self) {
        while let Some(next) = self.pending.first_entry().filter(|next| next.key().0 <= self.tick) {
            let command = next.remove();
            self.apply_or_report(command);
        }
    }

    pub(super) fn add(&mut self, craft: Craft) -> Result<EntityId, Refusal> {
        check_count("entities", self.entities.len() + 1, limits::ENTITIES)?;
        if let Some(name) = craft.name.as_ref().filter(|name| self.entities.named(name).is_some()) {
            return Err(Refusal::NameTaken(name.clone()));
        }
        let id = EntityId::new(self.id, self.spawned + 1);
        let parts = craft.parts.into_iter().map(Part::normalized).collect();
        let (half_extents, restitution) =
            (clamped(craft.collider.half_extents, limits::SIZE), craft.restitution + 0.0);
        let deck = craft.deck.filter(|deck| !deck.is_empty());
        let rig =
            Rig { thrusters: craft.thrusters, parts, half_extents, restitution, field: None, deck };
        let mut draft = Entity {
            id,
            name: craft.name,
            place: Place::Near(BodyId::SUN),
            status: Status::Coasting,
            epoch: self.tick,
            state: State::ZERO,
            attitude: Attitude { epoch: self.tick, orientation: Quat::IDENTITY, spin: Vec3::ZERO },
            assist: craft.assist,
            mass: craft.mass,
            radius: craft.collider.radius + 0.0,
            ballistic_coefficient: craft.ballistic_coefficient,
            rig: (rig != Rig::default()).then(|| rig.into()),
            helm: None,
            cache: Cache::default(),
        };
        self.check_room_for(&draft)?;
        self.place(
            &mut draft,
            craft.location,
            craft.orientation.normalize(),
            craft.angular_velocity,
        )?;
        self.spawned += 1;
        self.commit(draft);
        Ok(id)
    }

    pub(super) fn remove(&mut self, entity: &EntityRef) -> Result<EntityId, Refusal> {
        let id = self.find(entity)?.id;
        let first = (id, EntityId::new(crate::WorldId(0), 0));
        while let Some(&(_, watcher)) = self.watched.range(first..).next().filter(|w| w.0 == id) {
            let mut draft = self.current(self.find(&watcher.into())?);
            self.give_up_burn(&mut draft);
            self.set_hold(&mut draft, None);
            self.commit(draft);
        }
        self.discard(id);
        Ok(id)
    }

    pub(super) fn act(&mut self, draft: &mut Entity, action: Action) -> Result<(), Refusal> {
        if action.takes_the_helm() {
            self.disengage(draft);
        }
        match action {
            Action::Throttle(throttle) => {
                self.give_up_burn(draft);
                draft.helm_mut().controls.throttle = throttle + 0.0;
            }
            Action::Translate(axes) => draft.helm_mut().controls.translation = clamped(axes, 1.0),
            Action::Rotate(axes) => {
                if axes != Vec3::ZERO {
                    self.give_up_burn(draft);
                    self.set_hold(draft, None);
                }
                draft.helm_mut().controls.rotation = clamped(axes, 1.0);
            }
            Action::Assist(on) => draft.assist = on,
            Action::Hold(hold) => {
                let hold = hold.map(|hold| self.resolve(draft, hold)).transpose()?;
                self.give_up_burn(draft);
                self.set_hold(draft, hold);
            }
            Action::Burn(burn) => self.add_burn(draft, burn)?,
            Action::Plan(manoeuvre) => {
                let burn = manoeuvre.solve(self, draft.id)?;
                self.emit(draft, EventKind::Planned { burn: Box::new(burn.clone()) });
                self.add_burn(draft, burn)?;
            }
            Action::CancelBurns => {
                self.give_up_burn(draft);
                draft.helm_mut().burns.clear();
            }
            Action::Amend(index, burn) => {
                self.drop_burn(draft, index as usize)?;
                burn.map_or(Ok(()), |burn| self.add_burn(draft, burn))?;
            }
            Action::Impulse(momentum) => self.push(draft, momentum / draft.mass)?,
            Action::Land(body, site) => self.engage(draft, body, site)?,
            Action::Teleport(location) => self.teleport(draft, *location)?,
            Action::Jump(body) => self.jump(draft, body)?,
            Action::Orient(orientation) => {
                self.give_up_burn(draft);
                draft.helm_mut().holding = None;
                let orientation = orientation.normalize();
                draft.attitude = Attitude { epoch: self.tick, orientation, spin: Vec3::ZERO };
            }
            Action::SetMass(mass) => draft.mass = mass,
            Action::SetThrusters(thrusters) => {
                draft.pause_burn(self.tick);
                draft.rig_mut().thrusters = thrusters;
            }
            Action::SetCollider(collider) => {
                draft.rig_mut().half_extents = clamped(collider.half_extents, limits::SIZE);
                draft.radius = collider.radius + 0.0;
                self.check_room_for(draft)?;
            }
            Action::Edit(edits) => {
                let deck = draft.rig_mut().deck.take().unwrap_or_default().edited(edits)?;
                draft.rig_mut().deck = (!deck.is_empty()).then_some(deck);
                self.check_room_for(draft)?;
            }
            Action::SetField(field) => {
                let added = usize::from(field.is_some() && draft.field().is_none());
                check_count("fields", self.emitters.len() + added, limits::FIELDS)?;
                draft.rig_mut().field = field;
            }
            Action::Fire(shot) => self.fire(draft, &shot)?,
            Action::Attach(part) => attach(&mut draft.rig_mut().parts, part.normalized())?,
            Action::Detach(name) => {
                let parts = &mut draft.rig_mut().parts;
                let index = parts.iter().position(|part| part.name == name);
                parts.remove(index.ok_or(Refusal::UnknownPart(name))?);
            }
        }
        Ok(())
    }

    pub(super) fn check_room_for(&self, draft: &Entity) -> Result<(), Refusal> {
        let added =
            usize::from(draft.collider().reach() > 0.0 && !self.colliders.contains(&draft.id));
        check_count("craft with colliders", self.colliders.len() + added, limits::COLLIDERS)
    }

    /// The same hold with its target named by id.
    fn resolve(&self, draft: &Entity, hold: Hold) -> Result<Hold, Refusal> {
        let Some(target) = hold.target_entity() else { return Ok(hold) };
        match self.find(target)?.id {
            id if id == draft.id => Err(Refusal::Impossible("a craft cannot point at itself")),
            id => Ok(Hold::Target(Target::Entity(id.into()))),
        }
    }

    fn add_burn(&self, draft: &mut Entity, mut burn: Burn) -> Result<(), Refusal> {
        check_count("planned burns", draft.helm().burns.len() + 1, limits::BURNS)?;
        if draft.thrusters().main <= 0.0 {
            return Err(Refusal::Impossible("the craft has no main engine"));
        }
        burn.hold = self.resolve(draft, burn.hold)?;
        let helm = draft.helm_mut();
        let firing = usize::from(matches!(helm.phase, Phase::FiringUntil(_)));
        let index =
            firing + helm.burns[firing..].partition_point(|other| other.start <= burn.start);
        helm.burns.insert(index, burn);
        if index == 0 {
            helm.phase = Phase::Waiting;
        }
        Ok(())
    }

    fn drop_burn(&mut self, draft: &mut Entity, index: usize) -> Result<(), Refusal> {
        let helm = draft.helm_mut();
        match (index, helm.phase) {
            _ if index >= helm.burns.len() => {
                return Err(Refusal::Impossible("the craft has no such planned burn"));
            }
            (0, Phase::FiringUntil(_)) => self.give_up_burn(draft),
            (0, _) => {
                helm.burns.remove(0);
                helm.phase = Phase::Waiting;
            }
            _ => drop(helm.burns.remove(index)),
        }
        Ok(())
    }

    /// Changes a draft's velocity at once. The ground absorbs a push that is not upward.
    fn push(&mut self, draft: &mut Entity, change: Vec3) -> Result<(), Refusal> {
        if change == Vec3::ZERO || (draft.status == Status::Landed && change.y <= 0.0) {
            return Ok(());
        }
        let mut pose = self.draft_pose(draft, draft.state_at(self.universe(), self.tick));
        pose.velocity += change;
        check_state(State::new(Vec3::ZERO, pose.velocity))?;
        self.set_pose(draft, pose);
        if let Some((body, _)) = draft.place.ground() {
            self.lift_off(draft, body);
        }
        self.cross_boundaries(draft, 0.0);
        Ok(())
    }
}

fn attach(parts: &mut Vec<Part>, part: Part) -> Result<(), Refusal> {
    match parts.iter_mut().find(|other| other.name == part.name) {
        Some(other) => *other = part,
        None => parts.push(part),
    }
    check_count("parts", parts.len(), limits::PARTS)
}
