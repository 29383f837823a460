//! One camera on a world.

mod direct;
mod frame;

use farpoint_sim::{EntityId, PathPoint, Snapshot};
use farpoint_space::Date;

use crate::camera::{Flight, Mount, Perch};
use crate::error::check_range;
use crate::exposure::Meter;
use crate::moment::{Moment, Timeline};
use crate::path::Path;
use crate::stage::{Footings, Roster};
use crate::stars::{StarCache, is_same};
use crate::{
    Aim, Boom, ExposureMode, FloatingOrigin, FoundSky, Histogram, Layers, Lens, SkyJob, Stance,
    Subject, Vantage, ViewError, Viewport,
};

/// One camera on a world. It is given [`Snapshot`]s and gives [`Scene`](crate::Scene)s.
///
/// It holds nothing of the world but those snapshots, so it cannot change it. Each has its own
/// floating origin, and any number can watch one world from anywhere.
#[derive(Debug)]
pub struct Observer {
    timeline: Timeline,
    /// Of the latest scene.
    alpha: f64,
    viewport: Viewport,
    lens: Lens,
    meter: Meter,
    layers: Layers,
    /// The observatory's place, and that of the camera that rides with a craft.
    observatory: Mount,
    ride: Option<Mount>,
    held: Option<Date>,
    flight: Option<Flight>,
    /// The eye of the latest scene, and whether it was riding.
    shown: Option<(Perch, bool)>,
    cuts: u64,
    origin: Option<FloatingOrigin>,
    stars: StarCache,
    roster: Roster,
    footings: Footings,
    path: Option<Path>,
}

impl Observer {
    /// A camera that chases the first craft, or with none looks at Earth.
    pub fn new(snapshot: Snapshot) -> Self {
        let mut observer = Self {
            timeline: Timeline::new(snapshot),
            alpha: 1.0,
            viewport: Viewport::default(),
            lens: Lens::default(),
            meter: Meter::default(),
            layers: Layers::default(),
            observatory: Vantage::Galaxy(Boom::new(Boom::LONGEST, 0.0, 0.0)).into(),
            ride: None,
            held: None,
            flight: None,
            shown: None,
            cuts: 0,
            origin: None,
            stars: StarCache::default(),
            roster: Roster::default(),
            footings: Footings::default(),
            path: None,
        };
        observer.start_over();
        observer
    }

    fn start_over(&mut self) {
        let first = self.snapshot().entities().first();
        let home =
            first.and_then(|craft| craft.body).or(self.snapshot().universe().find("earth").ok());
        let chase = first.and_then(|craft| self.chase(craft.id).ok());
        let framed = self.framing(home.map(Subject::Body), Default::default());
        self.observatory = framed.map_or(self.observatory, Mount::from);
        self.ride = chase.map(Mount::from);
    }

    /// Takes the world as it is now. Give it one before each scene, however many ticks have passed.
    pub fn observe(&mut self, snapshot: Snapshot) {
        let is_elsewhere = !is_same(self.snapshot().universe(), snapshot.universe());
        let has_jumped =
            self.vantage().entity().is_some_and(|id| self.timeline.jumps(id, &snapshot));
        if is_elsewhere || has_jumped || snapshot.date() < self.snapshot().date() {
            self.cut();
        }
        if !is_elsewhere {
            return self.timeline.push(snapshot);
        }
        (self.timeline, self.shown) = (Timeline::new(snapshot), None);
        (self.roster, self.footings, self.path) = Default::default();
        self.stars.forget();
    }

    /// The latest snapshot that it was given.
    pub fn snapshot(&self) -> &Snapshot {
        &self.timeline.now
    }

    /// Where it is, or where it is moving to.
    pub fn vantage(&self) -> Vantage {
        self.mount().vantage
    }

    /// How its head is turned there.
    pub fn aim(&self) -> Aim {
        self.mount().aim
    }

    /// Whether it is on its way to its vantage.
    pub fn is_moving(&self) -> bool {
        self.flight.is_some()
    }

    /// Its optics.
    pub fn lens(&self) -> Lens {
        self.lens
    }

    /// Changes its optics.
    pub fn set_lens(&mut self, lens: Lens) -> Result<(), ViewError> {
        lens.check().map(|()| self.lens = lens)
    }

    /// The size of its latest scene, which is what it frames for.
    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// Sets the size to frame for, before there has been a scene.
    pub fn set_viewport(&mut self, Viewport { width, height, pixel_ratio }: Viewport) {
        self.viewport = Viewport::new(width, height).with_pixel_ratio(pixel_ratio);
    }

    /// What decides its exposure, and the stops that are added to that.
    pub fn exposure(&self) -> (ExposureMode, f64) {
        (self.meter.mode, self.meter.compensation)
    }

    /// Changes what decides its exposure, and the stops that are added to that, from -8 to 8.
    pub fn set_exposure(&mut self, mode: ExposureMode, stops: f64) -> Result<(), ViewError> {
        check_range("the compensation", stops, -8.0..=8.0, " stops")?;
        if mode != self.meter.mode {
            self.meter.reset();
        }
        (self.meter.mode, self.meter.compensation) = (mode, stops);
        Ok(())
    }

    /// Tells automatic exposure the light of a frame that was drawn.
    pub fn meter(&mut self, histogram: Histogram) {
        self.meter.read(&histogram);
    }

    /// Whether the latest scene is exposed as the frame that was last metered was.
    pub fn is_exposure_settled(&self) -> bool {
        self.meter.is_settled()
    }

    /// What it shows.
    pub fn stance(&self) -> Stance {
        self.layers.stance()
    }

    /// The layers that decide its stance.
    pub fn layers_mut(&mut self) -> &mut Layers {
        &mut self.layers
    }

    /// Shows a craft's [predicted path](farpoint_sim::Prediction::path) in place of its orbit, or
    /// with `None` stops. What has been flown drops off it.
    pub fn show_path(&mut self, path: Option<(EntityId, Vec<PathPoint>)>) {
        self.path = path.map(|(craft, points)| Path::new(craft, points));
    }

    /// The instant that the observatory is holding, if it is not showing the world's own.
    pub fn held(&self) -> Option<Date> {
        self.held
    }

    /// Holds the observatory at an instant, past or future, or with `None` lets it go on with the
    /// world. No craft is drawn at a held instant, and a camera on a craft pays it no heed.
    pub fn hold(&mut self, instant: Option<Date>) {
        self.held = instant;
    }

    /// The instant that it shows.
    pub fn date(&self) -> Date {
        self.moment().date
    }

    /// Has the host find the stars from now on, so that no frame after the first waits for them.
    pub fn defer_skies(&mut self, deferred: bool) {
        self.stars.deferred = deferred;
    }

    /// The stars that it would like found, once skies are deferred. Each job is given once.
    pub fn take_sky_job(&mut self) -> Option<SkyJob> {
        self.stars.job.take()
    }

    /// Takes what a job found.
    pub fn accept_sky(&mut self, found: FoundSky) {
        self.stars.accept(found, self.timeline.now.universe());
    }

    fn is_riding(&self) -> bool {
        self.ride.is_some() && !self.stance().observatory
    }

    fn mount(&self) -> Mount {
        self.ride.filter(|_| self.is_riding()).unwrap_or(self.observatory)
    }

    fn mount_mut(&mut self) -> &mut Mount {
        let is_riding = self.is_riding();
        self.ride.as_mut().filter(|_| is_riding).unwrap_or(&mut self.observatory)
    }

    fn moment(&self) -> Moment<'_> {
        self.moment_for(self.vantage().subject())
    }

    fn moment_for(&self, subject: Option<Subject>) -> Moment<'_> {
        self.timeline.at(self.alpha, self.held_for(subject))
    }

    fn held_for(&self, subject: Option<Subject>) -> Option<Date> {
        self.held.filter(|_| !matches!(subject, Some(Subject::Entity(_))))
    }

    /// The next frame owes nothing to those before.
    fn cut(&mut self) {
        (self.cuts, self.flight) = (self.cuts + 1, None);
        self.meter.reset();
        self.stars.hurry();
    }
}
