//! Bodies, and the light that falls on them.

use farpoint_math::Vec3;
use farpoint_math::portable::max;
use farpoint_universe::Body;

use super::Stage;
use crate::curve::{angle_between, angular_radius};
use crate::exposure::Enhanced;
use crate::light::{lambert_phase, uncovered};
use crate::{BodyView, KeyLight, Occluder, Placement, Rgb, Tier};

const MOST_OCCLUDERS: usize = 4;
/// An occluder that could take less than this share of the light is left out.
const FAINTEST_SHADOW: f64 = 0.01;

fn tinted(light: Rgb, tint: Rgb) -> Rgb {
    let [r, g, b] = [0, 1, 2].map(|part| light[part] * tint[part]);
    [r, g, b].map(|part| part / (0.2126 * r + 0.7152 * g + 0.0722 * b))
}

impl Stage<'_> {
    /// The bodies that still stand, from the farthest surface to the nearest.
    pub fn bodies(&self, eye: Vec3, pixels_per_radian: f64, lifts_dark: bool) -> Vec<BodyView> {
        let standing = self.bodies.iter().filter(|body| !self.moment.now.is_destroyed(body.id()));
        let mut order: Vec<_> =
            standing.map(|body| (self.offset(body).length() - body.radius(), *body)).collect();
        order.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.ordinal().cmp(&b.1.ordinal())));
        order.iter().map(|(_, body)| self.body(body, eye, pixels_per_radian, lifts_dark)).collect()
    }

    /// The light of the star that is brightest at an offset from the eye.
    pub fn key_light(&self, offset: Vec3) -> Option<KeyLight> {
        let lights = self.roster.stars.iter().filter_map(|&(at, glow)| {
            let toward = self.states.get(at)?.position - offset;
            let distance = max(toward.length(), self.bodies[at].radius());
            Some((glow / (distance * distance), at, toward, distance))
        });
        let (illuminance, at, toward, distance) = lights.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(KeyLight {
            direction: toward.normalize(),
            illuminance,
            colour: self.roster.members[at].tint,
            angular_radius: angular_radius(self.bodies[at].radius(), distance),
        })
    }

    fn offset(&self, body: &Body) -> Vec3 {
        self.states[body.ordinal()].position
    }

    fn body(&self, body: &Body, eye: Vec3, pixels_per_radian: f64, lifts_dark: bool) -> BodyView {
        let (id, offset, radius) = (body.id(), self.offset(body), body.radius());
        let member = &self.roster.members[body.ordinal()];
        let tier = Tier::of(angular_radius(radius, offset.length()), pixels_per_radian);
        let orientation = body.orientation_at(self.moment.date).rotation();
        let standing = self.standing.filter(|(on, _)| *on == id).map(|(_, position)| position);

        let light = body.light().is_none().then(|| self.key_light(offset)).flatten();
        let occluders = light.map_or_else(Vec::new, |light| self.occluders(body, &light, tier));
        let illuminance = match light {
            Some(light) => {
                self.reflected(body, &light, Vec3::ZERO) * unshaded(&light, &occluders, radius)
            }
            None => self.shed(body),
        };
        BodyView {
            id,
            tier,
            offset,
            placement: Placement::compress(eye, offset, radius),
            orientation,
            eye: standing.unwrap_or_else(|| orientation.inverse() * -offset),
            radius,
            light,
            shine: light.filter(|_| tier > Tier::Point).and_then(|light| self.shine(body, &light)),
            occluders,
            illuminance,
            colour: light.map_or(member.tint, |light| tinted(light.colour, member.tint)),
            gain: if lifts_dark && light.is_some() { Enhanced::gain(member.albedo) } else { 1.0 },
            edits: self.moment.now.edits_of(id).cloned(),
        }
    }

    /// The lux that a star sends to the eye.
    fn shed(&self, star: &Body) -> f64 {
        let glow = self.roster.stars.iter().find(|(at, _)| *at == star.ordinal());
        let square = max(self.offset(star).length_squared(), star.radius() * star.radius());
        glow.map_or(0.0, |(_, glow)| glow / square)
    }

    /// The lux that a body reflects to an offset from the eye.
    fn reflected(&self, body: &Body, light: &KeyLight, to: Vec3) -> f64 {
        let (toward, radius) = (to - self.offset(body), body.mean_radius());
        let size = radius * radius / max(toward.length_squared(), radius * radius);
        let phase = lambert_phase(light.direction.dot(toward.normalize()));
        light.illuminance * self.roster.members[body.ordinal()].albedo * size * phase
    }

    /// The planet and the moons that a body shares its sky with.
    fn neighbours(&self, body: &Body) -> impl Iterator<Item = &Body> {
        let parent = self.bodies[self.roster.members[body.ordinal()].parent];
        let head = if parent.light().is_some() { self.bodies[body.ordinal()] } else { parent };
        let id = body.id();
        let family = [head].into_iter().chain(head.children());
        family.filter(move |other| other.id() != id && !self.moment.now.is_destroyed(other.id()))
    }

    fn shine(&self, body: &Body, light: &KeyLight) -> Option<KeyLight> {
        let here = self.offset(body);
        let lit = self.neighbours(body).map(|other| (self.reflected(other, light, here), other));
        let (illuminance, other) = lit.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let toward = self.offset(other) - here;
        Some(KeyLight {
            direction: toward.normalize(),
            illuminance,
            colour: tinted(light.colour, self.roster.members[other.ordinal()].tint),
            angular_radius: angular_radius(other.radius(), toward.length()),
        })
    }

    /// The neighbours whose penumbra touches a body, darkest first. A point has only its planet's.
    fn occluders(&self, body: &Body, light: &KeyLight, tier: Tier) -> Vec<Occluder> {
        let shades = |other: &Body| {
            let (position, radius) = (self.offset(other) - self.offset(body), other.mean_radius());
            let along = position.dot(light.direction);
            let spread = along * light.angular_radius;
            let aside = (position - light.direction * along).length();
            let is_deep = radius * radius > FAINTEST_SHADOW * spread * spread;
            let occluder = Occluder { position, radius, has_air: other.atmosphere().is_some() };
            (along > 0.0 && is_deep && aside < other.radius() + spread + body.radius())
                .then_some(occluder)
        };
        let sought = if tier == Tier::Point { 1 } else { usize::MAX };
        let mut found: Vec<_> = self.neighbours(body).take(sought).filter_map(shades).collect();
        let size = |occluder: &Occluder| occluder.radius / occluder.position.length();
        found.sort_by(|a, b| size(b).total_cmp(&size(a)));
        found.truncate(MOST_OCCLUDERS);
        found
    }
}

/// The share of its light that a body keeps. A small shadow takes only its own area.
fn unshaded(light: &KeyLight, occluders: &[Occluder], radius: f64) -> f64 {
    let kept = |Occluder { position, radius: cover, .. }: &Occluder| {
        let (distance, apart) = (position.length(), angle_between(*position, light.direction));
        let source = light.angular_radius + angular_radius(radius, distance);
        uncovered(source, angular_radius(*cover, distance), apart)
    };
    occluders.iter().map(kept).product()
}
