//! One star system of a shared world: its state, and the log that decides it.

use std::collections::BTreeMap;

use farpoint_save::{Recorder, Recording, Save};
use farpoint_sim::{
    Action, Clock, Command, EntityId, EntityRef, Event, Ruleset, Settings, StateHash, Traveller,
    World, WorldId,
};
use farpoint_universe::{Library, SystemId};
use serde::{Deserialize, Serialize};

use crate::pace::check_warp;
use crate::protocol::Update;
use crate::receipts::{Receipts, Ticket};
use crate::{Applied, Error, Order, Pace, codec};

/// The version of what is stored: images and records.
const FORMAT: u8 = 1;
/// Steps between hashes, and between looks for craft that something unseen has moved away.
const CHECK_EVERY: u64 = 64;
/// Catching up goes by frames that the clock takes whole, s, and by no more of them than this.
const CATCH_UP: (f64, f64) = (0.1, 20.0);

/// A craft on its way between partitions. Those between one pair are numbered in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parcel {
    from: SystemId,
    to: SystemId,
    number: u64,
    traveller: Traveller,
    receipts: Receipts,
}

impl Parcel {
    /// The partition that it is for.
    pub fn destination(&self) -> SystemId {
        self.to
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Entry {
    Order(Option<Ticket>, Order),
    Depart(EntityId),
    Arrive(Box<Parcel>),
    /// The parcels for a partition have been stored there, up to this number.
    Delivered(SystemId, u64),
    /// Ticks that ran before the entries that follow.
    Run(u64),
    Standing(Pace),
}

/// One step as it is stored.
#[derive(Serialize, Deserialize)]
struct Record {
    step: u64,
    entries: Vec<Entry>,
    ticks: u64,
    hash: Option<StateHash>,
}

/// All that a partition keeps besides its world.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Books {
    system: SystemId,
    /// The steps so far.
    step: u64,
    receipts: Receipts,
    /// The craft that have left and may not have arrived.
    outbox: Vec<Parcel>,
    /// The number of the last parcel to each partition, and from each.
    sent: BTreeMap<SystemId, u64>,
    received: BTreeMap<SystemId, u64>,
    /// What holds when nobody asks.
    standing: Pace,
}

/// What a step has made. Nobody may hear of it until its record is stored.
#[derive(Debug)]
#[non_exhaustive]
pub struct Step {
    /// For the log.
    pub record: Vec<u8>,
    /// For full clients.
    pub update: Update,
    /// What happened.
    pub events: Vec<Event>,
    /// The craft that left for other partitions.
    pub departed: Vec<EntityId>,
}

/// A partition between two steps. It is quick to take, so encoding can be left to another thread.
#[derive(Debug)]
pub struct PartitionImage(Books, Save);

impl PartitionImage {
    /// What [`Partition::restore`] reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        codec::encode(FORMAT, &(&self.0, serde_bytes::Bytes::new(&self.1.to_bytes())))
    }
}

/// The authority over one star system, with its own clock and log.
///
/// It goes by steps. Each takes orders and parcels, and then runs some ticks. An image and the records
/// of the steps since give the same partition again. A craft that leaves stays in the
/// [outbox](Self::outbox) until its arrival is stored, and a parcel that comes twice is taken once, so
/// each arrives exactly once whatever fails in between.
#[derive(Debug)]
pub struct Partition {
    world: World,
    books: Books,
    clock: Clock,
    /// Of the step that is under way.
    entries: Vec<Entry>,
    orders: Vec<Order>,
    departed: Vec<EntityId>,
    may_have_strays: bool,
}

impl Partition {
    /// The first partition of a world: that of its first craft's system, or else Sol.
    pub fn new(world: World) -> Self {
        let first = world.entities().next().and_then(|(id, _)| world.entity(id).ok()?.body);
        Self::of(first.map_or(SystemId::SOL, |body| body.system()), world)
    }

    /// An empty partition of the same world for another system.
    pub fn sibling(&self, system: SystemId) -> Self {
        let id = WorldId(xxhash_rust::xxh3::xxh3_64(system.to_string().as_bytes()));
        Self::of(system, self.world.sibling(id))
    }

    fn of(system: SystemId, world: World) -> Self {
        let (receipts, outbox, sent, received, standing) = Default::default();
        Self::with(Books { system, step: 0, receipts, outbox, sent, received, standing }, world)
    }

    fn with(books: Books, world: World) -> Self {
        let (entries, orders, departed) = Default::default();
        let clock = Clock::new();
        Self { world, books, clock, entries, orders, departed, may_have_strays: true }
    }

    /// The partition of an image.
    pub fn restore(image: &[u8], rules: Ruleset, library: &Library) -> Result<Self, Error> {
        let (books, save): (Books, serde_bytes::ByteBuf) = codec::decode("image", FORMAT, image)?;
        Ok(Self::with(books, Save::from_bytes(&save)?.into_world_with(rules, library)?))
    }

    /// Its system.
    pub fn system(&self) -> SystemId {
        self.books.system
    }

    /// Its world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The steps that it has taken.
    pub fn steps(&self) -> u64 {
        self.books.step
    }

    /// Its clock, for the warp that it achieves.
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// The pace for when nobody asks for one.
    pub fn standing(&self) -> &Pace {
        &self.books.standing
    }

    /// Sets that pace in this step: its warp, or whether the clock is stopped, or both.
    pub fn set_standing(&mut self, warp: Option<f64>, paused: Option<bool>) -> Result<(), String> {
        let was = &self.books.standing;
        let (warp, paused) = (warp.unwrap_or(was.warp), paused.unwrap_or(was.paused));
        check_warp(warp).map_err(|why| why.to_string())?;
        self.enter(Entry::Standing(Pace { warp, paused, held_by: None }))
    }

    /// Changes how its world is computed.
    pub fn set_settings(&mut self, settings: Settings) {
        self.world.set_settings(settings);
    }

    /// All of it. Take it between steps.
    pub fn image(&self) -> PartitionImage {
        PartitionImage(self.books.clone(), Save::of(&self.world))
    }

    /// Whether it has nothing that a step could move.
    pub fn is_empty(&self) -> bool {
        let world = &self.world;
        world.entity_count() + world.projectile_count() + world.pending().len() == 0
            && self.books.outbox.is_empty()
    }

    /// The answer to an order that is a copy of one that was taken.
    pub fn repeat(&self, ticket: &Ticket) -> Option<Result<Applied, String>> {
        self.books.receipts.repeat(ticket)
    }

    /// Carries out an order in this step, unless its ticket has been seen. A refusal is not logged.
    pub fn submit(&mut self, ticket: Option<Ticket>, order: Order) -> Result<Applied, String> {
        if let Some(answer) = ticket.as_ref().and_then(|ticket| self.repeat(ticket)) {
            return answer;
        }
        self.check_is_ours(&order.command)?;
        let applied = self.carry_out(ticket.as_ref(), order.clone())?;
        self.entries.push(Entry::Order(ticket, order));
        Ok(applied)
    }

    fn check_is_ours(&self, command: &Command) -> Result<(), String> {
        match command {
            Command::Depart(_) | Command::Arrive(_) => {
                Err("craft pass between partitions by flying or jumping".into())
            }
            Command::Mutate(address, _) => match self.world.universe().find(&address.to_string()) {
                Ok(body) if body.system() != self.system() => {
                    Err(format!("{address} belongs to the partition {}", body.system()))
                }
                _ => Ok(()),
            },
            _ => Ok(()),
        }
    }

    /// The craft that have left, oldest first, until each is [confirmed](Self::confirm).
    pub fn outbox(&self) -> &[Parcel] {
        &self.books.outbox
    }

    /// Where a craft is going, if it has left and may not have arrived.
    pub fn destination_of(&self, entity: &EntityRef) -> Option<SystemId> {
        self.books.outbox.iter().rfind(|parcel| parcel.traveller.is(entity)).map(|parcel| parcel.to)
    }

    /// Takes in a craft in this step, unless it has been before. It fails if an earlier one is missing,
    /// or there is no room, and can be tried again.
    pub fn receive(&mut self, parcel: &Parcel) -> Result<(), String> {
        match self.books.received.get(&parcel.from).map_or(1, |last| last + 1) {
            _ if parcel.to != self.system() => Err(format!("it is for {}", parcel.to)),
            next if parcel.number < next => Ok(()),
            next if parcel.number > next => Err("an earlier craft has yet to arrive".into()),
            _ => self.enter(Entry::Arrive(Box::new(parcel.clone()))),
        }
    }

    /// Notes that a parcel's arrival has been stored.
    pub fn confirm(&mut self, parcel: &Parcel) {
        if self.books.outbox.iter().any(|it| it.to == parcel.to && it.number <= parcel.number) {
            _ = self.enter(Entry::Delivered(parcel.to, parcel.number));
        }
    }

    /// Runs for `elapsed` seconds of wall time before this step's orders, and returns the ticks. So a
    /// partition that no full client follows can take few steps; the step's update leaves these ticks out.
    pub fn catch_up(&mut self, pace: &Pace, elapsed: f64) -> u64 {
        let frames = (elapsed / CATCH_UP.0).ceil().clamp(1.0, CATCH_UP.1);
        let ticks = (0..frames as u32).map(|_| self.run(pace, elapsed / frames)).sum();
        self.entries.extend((ticks > 0).then_some(Entry::Run(ticks)));
        ticks
    }

    fn run(&mut self, pace: &Pace, elapsed: f64) -> u64 {
        if pace.warp != self.clock.warp() {
            _ = self.clock.set_warp(pace.warp);
        }
        self.clock.set_paused(pace.paused);
        self.clock.advance(&mut self.world, elapsed).ticks
    }

    /// Ends the step: sends off the craft that are in other systems, and runs for `elapsed` seconds of
    /// wall time. There is no step if nothing was taken and no tick was due.
    pub fn advance(&mut self, pace: &Pace, elapsed: f64) -> Option<Step> {
        if core::mem::take(&mut self.may_have_strays) {
            let strays: Vec<_> = self.world.entities_outside(self.system()).collect();
            strays.into_iter().for_each(|craft| _ = self.enter(Entry::Depart(craft)));
        }
        let ticks = self.run(pace, elapsed);
        if ticks == 0 && self.entries.is_empty() {
            return None;
        }
        let step = self.books.step + 1;
        let hash = step.is_multiple_of(CHECK_EVERY).then(|| self.world.hash());
        let record = Record { step, entries: core::mem::take(&mut self.entries), ticks, hash };
        Some(self.finish(codec::encode(FORMAT, &record), &record))
    }

    fn finish(&mut self, bytes: Vec<u8>, &Record { step, ticks, hash, .. }: &Record) -> Step {
        let (orders, events) = (core::mem::take(&mut self.orders), self.world.take_events());
        self.books.step = step;
        self.may_have_strays |= hash.is_some() || events.iter().any(changes_frame);
        if hash.is_some() {
            self.world.refresh_interest(&[]);
        }
        let departed = core::mem::take(&mut self.departed);
        Step { record: bytes, update: Update { step, orders, ticks, hash }, events, departed }
    }

    /// Takes the next step again from its record, and checks its hash if it has one.
    pub fn replay(&mut self, bytes: &[u8]) -> Result<Step, Error> {
        let mut record: Record = codec::decode("record", FORMAT, bytes)?;
        let parted = |how: &str| Error::Mismatch(format!("step {} of the log {how}", record.step));
        if record.step != self.books.step + 1 {
            return Err(parted(&format!("comes after step {}", self.books.step)));
        }
        for entry in core::mem::take(&mut record.entries) {
            self.enter(entry).map_err(|reason| parted(&format!("is refused: {reason}")))?;
        }
        self.entries.clear();
        self.world.run_to(self.world.tick() + record.ticks);
        if record.hash.is_some_and(|hash| hash != self.world.hash()) {
            return Err(parted("gives another hash than it did"));
        }
        Ok(self.finish(Vec::new(), &record))
    }

    /// The recording of the steps that follow.
    pub fn record<'a>(
        mut self,
        records: impl IntoIterator<Item = &'a [u8]>,
    ) -> Result<Recording, Error> {
        let mut recorder = Recorder::start(&mut self.world);
        for record in records {
            self.replay(record)?;
            recorder.observe(&mut self.world);
        }
        Ok(recorder.finish(&mut self.world))
    }

    /// Does what an entry says, and logs it if that works.
    fn enter(&mut self, entry: Entry) -> Result<(), String> {
        match &entry {
            Entry::Order(ticket, order) => drop(self.carry_out(ticket.as_ref(), order.clone())?),
            Entry::Depart(craft) => self.send_off(*craft)?,
            Entry::Arrive(parcel) => {
                self.carry_out(None, Command::Arrive(Box::new(parcel.traveller.clone())).into())?;
                self.books.received.insert(parcel.from, parcel.number);
                self.books.receipts.absorb(&parcel.receipts, self.books.step);
            }
            Entry::Delivered(to, last) => {
                self.books.outbox.retain(|parcel| parcel.to != *to || parcel.number > *last);
            }
            Entry::Run(ticks) => self.world.run_to(self.world.tick() + *ticks),
            Entry::Standing(pace) => self.books.standing = pace.clone(),
        }
        self.entries.push(entry);
        Ok(())
    }

    fn carry_out(&mut self, ticket: Option<&Ticket>, order: Order) -> Result<Applied, String> {
        let applied = order.clone().carry_out(&mut self.world).map_err(|why| why.to_string())?;
        if let Some(ticket) = ticket {
            let subject =
                || Some(self.world.entity(self.world.subject_of(&order.command)?).ok()?.id);
            let craft = applied.entity.or_else(subject);
            self.books.receipts.note(ticket, applied, craft, self.books.step);
        }
        self.may_have_strays |= matches!(
            order.command,
            Command::Spawn(_)
                | Command::Game(_)
                | Command::Act(_, Action::Teleport(_) | Action::Jump(_))
        );
        self.orders.push(order);
        Ok(applied)
    }

    fn send_off(&mut self, craft: EntityId) -> Result<(), String> {
        let traveller = self.world.depart(craft).map_err(|why| why.to_string())?;
        let (from, to) = (self.system(), traveller.system().unwrap_or(self.system()));
        let number = *self.books.sent.entry(to).and_modify(|last| *last += 1).or_insert(1);
        let receipts = self.books.receipts.of(craft);
        self.books.outbox.push(Parcel { from, to, number, traveller, receipts });
        self.orders.push(Command::Depart(craft.into()).into());
        self.departed.push(craft);
        Ok(())
    }
}

fn changes_frame(event: &Event) -> bool {
    use farpoint_sim::EventKind::{FrameChange, Jump};
    matches!(event.kind, FrameChange { .. } | Jump { .. })
}
