//! Between a scene and the pixels of its picture.

use farpoint_math::portable::{max, min};
use farpoint_math::{Mat4, Transform, Vec3, vec3};
use farpoint_sim::EntityId;
use farpoint_universe::BodyId;

use crate::curve::{angle_between, angular_radius};
use crate::light::illuminance_of;
use crate::{BodyView, Exposure, Lens, Scene, Subject, Tier};

/// A pick reaches this many points past a subject's edge.
const PICK_REACH: f64 = 10.0;
/// A point of light whose pixel comes to less than this cannot be seen.
const FAINTEST: f64 = 0.1;

impl Scene {
    /// One of its bodies.
    pub fn body(&self, id: BodyId) -> Option<&BodyView> {
        self.bodies.iter().rev().find(|body| body.id == id)
    }

    /// From the eye to a body's or a craft's centre, and its radius, m.
    pub fn locate(&self, subject: Subject) -> Option<(Vec3, f64)> {
        match subject {
            Subject::Body(id) => self.body(id).map(|body| (body.offset, body.radius)),
            Subject::Entity(id) => {
                let at = self.crafts.binary_search_by_key(&id, |craft| craft.id).ok()?;
                Some((self.crafts[at].offset, self.crafts[at].radius))
            }
        }
    }

    /// Where an offset or a direction falls, in pixels from the top left. That may be outside the
    /// picture; behind the eye it is `None`.
    pub fn pixel_of(&self, offset: Vec3) -> Option<[f32; 2]> {
        let seen = self.eye.orientation.inverse() * offset;
        let (scale, [x, y]) = (self.pixels_per_radian() / -seen.z, self.middle());
        (seen.z < 0.0).then_some([(x + seen.x * scale) as f32, (y - seen.y * scale) as f32])
    }

    /// The unit vector through a pixel.
    pub fn ray_through(&self, [across, down]: [f32; 2]) -> Vec3 {
        let [x, y] = self.middle();
        let seen = vec3(f64::from(across) - x, y - f64::from(down), -self.pixels_per_radian());
        self.eye.orientation * seen.normalize()
    }

    /// The radius in pixels of a sphere's disc, as if it were in the middle of the picture.
    pub fn pixel_radius(&self, offset: Vec3, radius: f64) -> f32 {
        let tangent = radius / max(offset.length_squared() - radius * radius, 0.0).sqrt();
        ((tangent * self.pixels_per_radian()) as f32).min(f32::MAX)
    }

    /// From render space to the eye's axes.
    pub fn view_matrix(&self) -> Mat4 {
        let rotation = self.eye.orientation.inverse();
        Transform { position: rotation * -self.eye.position, rotation, scale: Vec3::ONE }
            .to_matrix()
    }

    /// From the eye's axes to clip space, with depth 1 at `near` metres and 0 at infinity.
    pub fn projection_matrix(&self, near: f64) -> Mat4 {
        let [x, y] = self.middle().map(|half| self.pixels_per_radian() / half);
        Mat4([x, 0.0, 0.0, 0.0, 0.0, y, 0.0, 0.0, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0, near, 0.0])
    }

    /// Whether a body other than `except` hides a point.
    pub fn is_hidden(&self, offset: Vec3, except: Option<BodyId>) -> bool {
        let mut discs = self.bodies.iter().filter(|body| body.tier >= Tier::Sphere);
        discs.any(|body| Some(body.id) != except && self.hides(body, offset))
    }

    fn hides(&self, body: &BodyView, offset: Vec3) -> bool {
        /// The ground underfoot is taken to be this much nearer the centre than the eye or the point.
        const UNDERFOOT: f64 = 1.0 - 1e-6;
        let ends = [body.offset.length(), body.offset.distance(offset)].map(|end| end * UNDERFOOT);
        let radius = self.universe.body(body.id).mean_radius();
        let radius = ends.into_iter().fold(radius, min);
        let along = body.offset.dot(offset.normalize()).clamp(0.0, max(offset.length(), 0.0));
        (offset.normalize() * along).distance(body.offset) < radius
    }

    /// What is at a pixel. A small thing just beside it wins over a large one behind it, and a star
    /// of another system is picked only where there is nothing else.
    pub fn pick(&self, pixel: [f32; 2]) -> Option<Subject> {
        let ray = self.ray_through(pixel);
        let reach = PICK_REACH * f64::from(self.viewport.pixel_ratio) / self.pixels_per_radian();
        let bodies = self.bodies.iter().filter(|body| {
            body.tier > Tier::Point || self.shows(body.illuminance) || self.names(body.id)
        });
        let bodies = bodies.map(|body| (Subject::Body(body.id), body.offset, body.radius));
        let crafts = self.crafts.iter().map(|c| (Subject::Entity(c.id), c.offset, c.radius));
        let near = bodies.chain(crafts).filter_map(|(subject, offset, radius)| {
            let (apart, size) =
                (angle_between(ray, offset), angular_radius(radius, offset.length()));
            let is_small = size < reach;
            let sight = if is_small { offset } else { ray * max(offset.length() - radius, 0.0) };
            let is_hit = apart <= if is_small { size + reach } else { size };
            // Of points that share a pixel, the largest is meant.
            let rank = if is_small {
                ((apart / reach * 3.0).floor(), -size)
            } else {
                (9.0, sight.length())
            };
            (is_hit && !self.is_hidden(sight, subject.body())).then_some((rank, subject))
        });
        let best = near.min_by(|(a, _), (b, _)| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        best.map(|(_, subject)| subject).or_else(|| self.pick_star(ray, reach))
    }

    /// The brightest within reach.
    fn pick_star(&self, ray: Vec3, reach: f64) -> Option<Subject> {
        let (stars, ray) = (&self.stars, self.stars.rotation.inverse() * ray);
        let seen = stars.sky.stars.iter().take_while(|s| self.shows(illuminance_of(s.magnitude)));
        let mut near = seen.filter(|star| {
            Some(star.id) != stars.home
                && (star.offset - stars.shift).normalize().distance(ray) < reach
        });
        near.next().map(|star| Subject::Body(BodyId::star_of(star.id)))
    }

    fn names(&self, body: BodyId) -> bool {
        self.labels.iter().any(|label| label.subject == Subject::Body(body))
    }

    /// Whether a point of light with this many lux can be seen.
    pub(crate) fn shows(&self, illuminance: f64) -> bool {
        illuminance * self.point_gain() > FAINTEST
    }

    /// From the lux of a point of light to the sum of the values that it gives to pixels.
    ///
    /// What enhanced exposure adds grows by only the first power of a lens's length, so that a long lens
    /// is not filled with white stars.
    pub fn point_gain(&self) -> f64 {
        let (own, flight) =
            (self.pixels_per_radian(), Lens::FLIGHT.pixels_per_radian(self.viewport));
        let sky = self.exposure.sky_multiplier * Exposure::POINT_SHARE * min(own, flight);
        own * max(self.exposure.multiplier * own, sky)
    }

    pub(crate) fn pixels_per_radian(&self) -> f64 {
        self.lens.pixels_per_radian(self.viewport)
    }

    fn middle(&self) -> [f64; 2] {
        [self.viewport.width, self.viewport.height].map(|pixels| f64::from(pixels) / 2.0)
    }
}

impl Subject {
    /// The body, if it is one.
    pub fn body(self) -> Option<BodyId> {
        if let Self::Body(body) = self { Some(body) } else { None }
    }

    /// The craft, if it is one.
    pub fn entity(self) -> Option<EntityId> {
        if let Self::Entity(entity) = self { Some(entity) } else { None }
    }
}
