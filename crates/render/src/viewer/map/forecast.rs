//! Where the craft is going, worked out by a job whenever its plans change.

use farpoint_math::Vec3;
use farpoint_math::portable::min;
use farpoint_orbit::Conic;
use farpoint_sim::{
    Action, Burn, Command, EntityId, EntityState, Event, EventKind, PathPoint, Prediction, Status,
    World,
};
use farpoint_space::{Span, Tick};

use crate::viewer::desk::Desk;
use crate::viewer::jobs::Task;

/// Spheres of influence that a forecast passes into after the last burn.
const CROSSINGS: usize = 3;
/// The longest stretch that is added at once, s: three centuries.
const LONGEST_LAP: f64 = 1e10;
/// A plan that is more laps away than this gets a path with a fixed number of points.
const MOST_LAPS: f64 = 60.0;
const COARSE_POINTS: usize = 12_000;
/// An unchanged plan is forecast again when this share of a lap has gone by.
const STALE: f64 = 0.02;
/// A craft that changes on every tick is forecast no more often than this, s.
const REST: f64 = 0.1;

pub struct Forecast {
    pub craft: EntityId,
    pub path: Vec<PathPoint>,
    pub events: Vec<Event>,
    /// The craft's state at the ignition of each burn that was planned.
    pub ignitions: Vec<Option<PathPoint>>,
}

#[derive(Default)]
pub struct Forecaster {
    latest: Option<Forecast>,
    task: Task<Option<Forecast>>,
    /// What the last one was begun from.
    basis: Option<Basis>,
    rested: f64,
}

struct Basis {
    tick: Tick,
    craft: EntityId,
    epoch: Tick,
    burns: Vec<Burn>,
    /// It changes with an impulse or a teleport on the epoch's own tick.
    position: Vec3,
    velocity: Vec3,
    orders: usize,
    is_landing: bool,
}

impl Forecaster {
    pub fn latest(&self) -> Option<&Forecast> {
        self.latest.as_ref()
    }

    /// Returns whether the latest has changed.
    pub fn update(&mut self, desk: &Desk, craft: Option<&EntityState>, elapsed: f64) -> bool {
        self.rested += elapsed;
        let world = desk.world();
        if let Some(craft) = craft.filter(|craft| self.task.is_idle() && self.is_due(world, craft))
        {
            (self.basis, self.rested) = (Some(Basis::of(world, craft)), 0.0);
            let (world, craft) = (world.clone(), craft.clone());
            self.task = Task::start(&desk.jobs, move || Forecast::of(world, &craft));
        }
        let has_come = self.task.poll().map(|forecast| self.latest = forecast).is_some();
        let is_anothers =
            |forecast: &mut Forecast| craft.is_none_or(|craft| craft.id != forecast.craft);
        let is_dropped = self.latest.take_if(is_anothers).is_some();
        self.basis.take_if(|_| is_dropped && craft.is_none());
        has_come || is_dropped
    }

    fn is_due(&self, world: &World, craft: &EntityState) -> bool {
        let (Some(then), now) = (&self.basis, Basis::of(world, craft)) else { return true };
        let passed = now.tick.seconds_since(then.tick);
        let has_moved = match passed == 0.0 {
            true => (now.position, now.velocity) != (then.position, then.velocity),
            false => now.epoch != then.epoch || !(0.0..STALE * lap(world, craft)).contains(&passed),
        };
        (now.craft, now.orders, now.is_landing) != (then.craft, then.orders, then.is_landing)
            || (now.burns != then.burns && (craft.controls.throttle == 0.0 || self.rested > REST))
            || (has_moved && self.rested > REST)
    }
}

impl Basis {
    fn of(world: &World, craft: &EntityState) -> Self {
        Self {
            tick: world.tick(),
            craft: craft.id,
            epoch: craft.epoch,
            burns: craft.burns.clone(),
            position: craft.pose.position,
            velocity: craft.pose.velocity,
            orders: world.pending().count(),
            is_landing: craft.landing.is_some(),
        }
    }
}

/// Seconds in which a coasting craft goes round once, or surely leaves its sphere.
fn lap(world: &World, craft: &EntityState) -> f64 {
    let Some((body, orbit)) = craft.body.zip(craft.orbit(world.universe())) else {
        return if craft.status == Status::Landed { 3600.0 } else { LONGEST_LAP };
    };
    let body = world.universe().body(body);
    let reach = body.sphere_of_influence();
    let leaving = |orbit: &Conic| 3.0 * reach / (2.0 * (orbit.energy() + body.mu() / reach)).sqrt();
    min(orbit.period().unwrap_or_else(|| leaving(&orbit)), LONGEST_LAP)
}

impl Forecast {
    fn of(mut world: World, craft: &EntityState) -> Option<Self> {
        let_go(&mut world, craft);
        let prediction = look_ahead(&world, craft)?;
        let wait = last_plan(&world, craft).seconds_since(world.tick());
        let is_far = wait > MOST_LAPS * lap(&world, craft);
        let path = prediction.path(if is_far { COARSE_POINTS } else { usize::MAX });
        let ignition = |burn: &Burn| {
            let early =
                world.predict(craft.id, Span::from_ticks(burn.start.ticks_since(world.tick())));
            early.ok()?.path(1).last().copied().filter(|point| point.tick == burn.start)
        };
        let ignitions = craft.burns.iter().map(ignition).collect();
        let events = prediction.events().to_vec();
        Some(Self { craft: craft.id, path, events, ignitions })
    }
}

/// A player does not hold a key for days, so the forecast is for the moment that they let go.
fn let_go(world: &mut World, craft: &EntityState) {
    if craft.landing.is_some() {
        return;
    }
    let is_burning = craft.burns.first().is_some_and(|burn| burn.start <= world.tick());
    let cut = (craft.controls.throttle > 0.0 && !is_burning).then_some(Action::Throttle(0.0));
    for action in [Action::Translate(Vec3::ZERO), Action::Rotate(Vec3::ZERO)].into_iter().chain(cut)
    {
        world.apply_or_report(Command::act(craft.id, action));
    }
}

/// The tick of the craft's last planned burn or scheduled order.
fn last_plan(world: &World, craft: &EntityState) -> Tick {
    let is_ours = |command: &Command| {
        let subject = command.subject().and_then(|entity| world.entity(entity.clone()).ok());
        subject.is_some_and(|subject| subject.id == craft.id)
    };
    let orders = world.pending().filter(|(_, command)| is_ours(command)).map(|(tick, _)| tick);
    orders.chain(craft.burns.iter().map(|burn| burn.start)).fold(world.tick(), Tick::max)
}

/// Through all that is planned, and then once round the orbit that it leads to.
fn look_ahead(world: &World, craft: &EntityState) -> Option<Prediction> {
    let to =
        |tick: Tick| world.predict(craft.id, Span::from_ticks(tick.ticks_since(world.tick()))).ok();
    let (mut settled, mut crossings) = (to(last_plan(world, craft))?, 0);
    loop {
        let from = settled.until();
        let Some(end) = settled.end() else { return Some(settled) };
        let next_burn = end.burns.first().map_or(from, |burn| burn.start.max(from));
        let further = to(next_burn + Span::from_seconds(lap(world, &end)).ok()?)?;
        let changes_course = |event: &&Event| {
            use EventKind::{Cutoff, FrameChange, Touchdown};
            event.tick > from
                && matches!(event.kind, Cutoff { .. } | FrameChange { .. } | Touchdown { .. })
        };
        let Some(change) = further.events().iter().find(changes_course) else {
            return Some(further);
        };
        settled = to(change.tick)?;
        crossings += usize::from(matches!(change.kind, EventKind::FrameChange { .. }));
        let is_down = matches!(change.kind, EventKind::Touchdown { .. });
        if is_down || crossings > CROSSINGS {
            return Some(settled);
        }
    }
}
