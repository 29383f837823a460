//! One planar step.

use super::World;
use super::discs::Discs;
use super::motion::Next;
use super::resolve::{Pass, Resolver};
use super::world::POSITIVE;
use crate::broad::{Index, layout};
use crate::error::check;
use crate::workers::{Team, fit};
use crate::{Error, Swarm, Workers};

/// Two discs touch. The values are those before the response.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The lesser of the two bodies' indices in the world.
    pub a: usize,
    /// The greater.
    pub b: usize,
    /// The middle of the overlap.
    pub point: [f32; 2],
    /// The unit vector from `a` to `b`; +x if their centres coincide.
    pub normal: [f32; 2],
    /// The depth of the overlap.
    pub penetration: f32,
    /// The velocity of `b` relative to `a` along the normal, negative when they are closing.
    pub relative_speed: f32,
    /// In a continuous step, the time from its start.
    pub time_of_impact: Option<f32>,
}

/// Steps planar worlds. It holds only working space, and is quickest when kept with one world.
#[derive(Debug, Default)]
pub struct Stepper {
    workers: Workers,
    next: Next,
    discs: Discs,
    records: Vec<layout::Record>,
    index: Index<2>,
    resolver: Resolver,
    swarm: Swarm,
}

impl Stepper {
    /// One that runs on `workers`.
    pub fn new(workers: Workers) -> Self {
        let mut stepper = Self { workers: workers.clone(), ..Self::default() };
        stepper.swarm.set_workers(workers);
        stepper
    }

    /// Ymir's step: moves the bodies for `dt`, then parts those that overlap, pair by pair in order
    /// of index. Fast bodies can pass through each other. After an error the world is as it was.
    pub fn step(&mut self, world: &mut World, dt: f32) -> Result<&[Contact], Error> {
        self.workers.clone().run(world.radius.len(), |team| {
            self.begin(team, world, dt)?;
            self.find_pairs(team, world)?;
            let Self { next, discs, index, resolver, .. } = self;
            resolver.run(Pass { level: team.level, world, next, discs, index })
        })?;
        Ok(self.commit(world, dt))
    }

    /// The same fields and motion, but with the swept contacts of a [`Swarm`], earliest first.
    ///
    /// Restitution is clamped to 0..=1, a static body counts as at rest, and two static bodies make
    /// no contact. A body that touches nothing ends with the same bits as in [`Self::step`].
    pub fn step_continuous(&mut self, world: &mut World, dt: f32) -> Result<&[Contact], Error> {
        self.workers.clone().run(world.radius.len(), |team| self.begin(team, world, dt))?;
        super::continuous::sweep(
            &mut self.swarm,
            world,
            &mut self.next,
            dt,
            &mut self.resolver.contacts,
        )?;
        Ok(self.commit(world, dt))
    }

    fn begin(&mut self, team: Team, world: &World, dt: f32) -> Result<(), Error> {
        check(|| "the step".into(), [("deltaTime", &[dt.into()], POSITIVE)])?;
        if !(world.time + dt).is_finite() {
            return Err(Error::Overflow("the time".into()));
        }
        self.resolver.contacts.clear();
        let overflow = self.next.integrate(team, world, dt);
        overflow
            .map_or(Ok(()), |body| Err(Error::Overflow(format!("body {:?}", world.view(body).id))))
    }

    fn commit(&mut self, world: &mut World, dt: f32) -> &[Contact] {
        self.next.commit(world);
        world.time += dt;
        &self.resolver.contacts
    }

    fn find_pairs(&mut self, team: Team, world: &World) -> Result<(), Error> {
        let mut current = self.discs.len() == world.radius.len() && !self.index.is_worn(0.0);
        if current {
            self.build(team, world);
            current = !self.index.is_ruined();
        }
        if !current {
            self.arrange(team, world);
            self.build(team, world);
        }
        self.index.age();
        self.index.cross(team, &self.discs, &mut self.resolver.pairs)
    }

    fn arrange(&mut self, team: Team, world: &World) {
        let (len, [x, y]) = (world.radius.len(), &self.next.position);
        fit(&mut self.records, len);
        self.records
            .iter_mut()
            .enumerate()
            .for_each(|(body, record)| *record = layout::record(body));
        self.index.arrange(team, &mut self.records, |body| {
            [x[body], y[body], 0.0, 0.0, 0.0, 0.0, world.radius[body]].map(f64::from)
        });
        self.discs.arrange(&self.index.spans, &self.records);
    }

    fn build(&mut self, team: Team, world: &World) {
        self.discs.load(team, &self.next.position, &world.radius);
        self.index.build(team, &self.discs, Some(&mut self.resolver.pairs));
    }
}
