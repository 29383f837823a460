//! Making one frame's scene.

use std::sync::Arc;

use farpoint_math::portable::{max, min};
use farpoint_space::{FrameTree, UniverseVector};
use farpoint_universe::BodyId;

use super::Observer;
use crate::camera::Perch;
use crate::exposure::Enhanced;
use crate::labels::labels;
use crate::path::Plotting;
use crate::stage::{Interest, Stage, system_of};
use crate::{ExposureMode, Eye, FloatingOrigin, Scene, Starfield, Subject, Vantage, Viewport};

impl Observer {
    /// What it sees `alpha` of the way through the latest snapshot's last tick, `elapsed` seconds of
    /// wall time after its last scene. An alpha of 1 is the snapshot itself.
    pub fn scene(&mut self, viewport: Viewport, alpha: f64, elapsed: f64) -> Scene {
        let elapsed = if elapsed.is_finite() { max(elapsed, 0.0) } else { 0.0 };
        self.alpha = max(min(alpha, 1.0), 0.0);
        self.set_viewport(viewport);
        let (perch, bound_for) = self.perch(elapsed);
        let (stance, vantage) = (self.stance(), self.vantage());

        let moment = self.timeline.at(self.alpha, self.held_for(vantage.subject()));
        let (universe, pose) = (moment.universe(), perch.pose());
        let system = system_of(perch.frame).map(|system| universe.system(system));
        system.iter().for_each(|system| self.roster.keep(system));
        let stage = Stage::new(moment, (perch.frame, pose), system.as_deref(), &self.roster);

        let last = self.origin.map(|origin| origin.location());
        let location = universe.locate(pose.position, perch.frame, moment.date).ok();
        let (location, axes) = (location.or(last).unwrap_or_default(), stage.axes());
        let origin = self.origin.get_or_insert_with(|| FloatingOrigin::new(location, axes));
        origin.follow(location, axes);
        let (position, orientation) = (origin.to_render_space(location), stage.eye.orientation);

        let lifts_dark = self.meter.mode == ExposureMode::Enhanced;
        let bodies = stage.bodies(position, self.lens.pixels_per_radian(self.viewport), lifts_dark);
        let enhanced = Enhanced::at_eye(universe, stage.key_light(Default::default()), &bodies);
        let found = self.stars.near(universe, bound_for.unwrap_or(location), elapsed);
        let subject = vantage.subject();
        let pulling = |subject: Subject| moment.entity(subject.entity()?).ok()?.body;
        let interest = Interest {
            subject,
            body: subject.and_then(|subject| subject.body().or_else(|| pulling(subject))),
            scope: stance.orbit_scope,
            distance: perch.floor + perch.height,
            pixels_per_radian: self.lens.pixels_per_radian(self.viewport),
        };
        let mut scene = Scene {
            universe: universe.clone(),
            date: moment.date,
            origin: *origin,
            eye: Eye { frame: perch.frame, location, position, orientation, cuts: self.cuts },
            lens: self.lens,
            viewport: self.viewport,
            exposure: self.meter.expose(&self.lens, enhanced, elapsed),
            stars: Starfield {
                sky: Arc::clone(&found.sky),
                shift: location.displacement_from(found.point),
                rotation: axes.inverse(),
                home: stage.system.map(|system| system.id()),
            },
            bodies,
            crafts: Vec::new(),
            projectiles: Vec::new(),
            traces: Vec::new(),
            labels: Vec::new(),
            flare_artifacts: stance.flare_artifacts,
            plotting: interest.body.map(|body| Plotting::new(body, moment.now)),
        };
        if stance.craft && !moment.is_held {
            let inside = vantage.entity().filter(|_| matches!(vantage, Vantage::Cockpit(_)));
            let inside = inside.filter(|_| self.flight.is_none());
            scene.crafts = stage.crafts(position, inside, &mut self.footings);
            scene.projectiles = stage.projectiles();
            scene.traces = self.path.as_mut().map_or_else(Vec::new, |path| path.traces(&scene));
            let predicted = self.path.as_ref().map(|path| path.craft);
            scene.traces.extend(
                stance
                    .orbits
                    .then(|| stage.craft_orbits(interest, predicted))
                    .into_iter()
                    .flatten(),
            );
        }
        if stance.orbits {
            scene.traces.extend(stage.body_orbits(interest));
        }
        if stance.labels {
            scene.labels = labels(&scene, moment.now, interest);
        }
        scene
    }

    /// The eye for this frame, and on a move the end that it is nearer to.
    fn perch(&mut self, elapsed: f64) -> (Perch, Option<UniverseVector>) {
        if self.shown.is_some_and(|(_, was_riding)| was_riding != self.is_riding()) {
            self.cut();
        }
        let to = Perch::of(&self.mount(), &self.moment()).unwrap_or_else(|_| self.rescue());
        let moment = self.timeline.at(self.alpha, self.held_for(self.vantage().subject()));
        self.flight.take_if(|flight| flight.remaining() <= elapsed);
        let (perch, bound_for) = match &mut self.flight {
            Some(flight) => flight.advance(&to, elapsed, &moment),
            None => (to, None),
        };
        self.shown = Some((perch, self.is_riding()));
        (perch, bound_for)
    }

    /// The subject is gone, so the observatory takes over from where the eye was.
    fn rescue(&mut self) -> Perch {
        self.ride = self.ride.filter(|ride| Perch::of(ride, &self.moment()).is_ok());
        let moment = self.moment_for(None);
        let arm = self.shown.and_then(|(shown, _)| {
            let nearest = shown.frame.body().or(system_of(shown.frame).map(BodyId::star_of));
            let mut outward = core::iter::successors(nearest, |body| body.parent());
            outward.find_map(|body| shown.orbit_arm(body, &moment).ok())
        });
        self.flight = None;
        if arm.is_none_or(|arm| self.go(Vantage::Orbit(arm), None).is_err()) {
            self.start_over();
            self.cut();
        }
        Perch::of(&self.mount(), &self.moment()).expect("a new vantage's subject is there")
    }
}
