//! The overall shapes of bodies: ellipsoids, measured models and generated lumps.

mod ellipsoid;
mod error;
mod fit;
mod generated;
mod grid;
mod import;
mod model;
mod pack;

use std::sync::Arc;

use farpoint_math::Vec3;
use farpoint_math::lanes::{Lanes, MAX_WIDTH, Vec3Lanes};
use farpoint_math::portable::cbrt;
use farpoint_procedural::Seed;
use farpoint_space::BodyFixedDirection;

use self::ellipsoid::{Ellipsoid, UNIT_VOLUME};
pub use self::error::ShapeError;
use self::generated::Generated;
pub use self::import::{ImportedShape, ShapeFormat, ShapeOptions, import_shape};
pub use self::model::ShapeModel;
pub use self::pack::ShapePack;

/// The shape of a body before its terrain: one radius in each direction, in metres.
///
/// Semi-axes are `[a, b, c]`: towards longitude zero, towards 90° east, and towards the pole. A
/// clone shares its grid with the original.
///
/// ```
/// use farpoint_procedural::Seed;
/// use farpoint_space::BodyFixedDirection;
/// use farpoint_terrain::Figure;
///
/// let axes = [13_000.0, 11_400.0, 9_100.0];
/// let rock = Figure::generated(Seed::new("rock"), axes, 0.09);
///
/// assert_eq!(rock.volume(), Figure::ellipsoid(axes).volume());
/// assert!((rock.irregularity() - 0.09).abs() < 0.001);
/// assert!(rock.radius(BodyFixedDirection::from_lat_lon(0.3, 1.2)) <= rock.reach());
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Figure(Shape);

#[derive(Clone, Debug, PartialEq)]
enum Shape {
    Ellipsoid(Ellipsoid),
    Generated(Arc<Generated>),
    Measured(ShapeModel),
}

impl Figure {
    /// The mean radius, in metres, above which gravity pulls a body round.
    pub const ROUNDING_RADIUS: f64 = 200e3;

    /// The most irregularity that [`generated`](Self::generated) delivers.
    pub const MAX_IRREGULARITY: f64 = 0.65;

    /// Rises whenever [`generated`](Self::generated) gives another shape for the same arguments.
    pub const GENERATOR_VERSION: u32 = 1;

    /// A sphere of a positive radius.
    pub const fn sphere(radius: f64) -> Self {
        Self::ellipsoid([radius; 3])
    }

    /// An ellipsoid of positive semi-axes.
    pub const fn ellipsoid(semi_axes: [f64; 3]) -> Self {
        Self(Shape::Ellipsoid(Ellipsoid::new(semi_axes)))
    }

    /// A lumpy body with the volume of the ellipsoid, and the given
    /// [`irregularity`](Self::irregularity), up to [`MAX_IRREGULARITY`](Self::MAX_IRREGULARITY).
    /// With none, it is the ellipsoid.
    ///
    /// This call is cheap. The surface is made by the first question that needs it, which takes a
    /// few milliseconds; [`reach`](Self::reach), [`volume`](Self::volume),
    /// [`mean_radius`](Self::mean_radius) and [`semi_axes`](Self::semi_axes) do not need it.
    pub fn generated(seed: Seed, semi_axes: [f64; 3], irregularity: f64) -> Self {
        if irregularity > 0.0 {
            let generated = Generated::new(seed, Ellipsoid::new(semi_axes), irregularity);
            Self(Shape::Generated(Arc::new(generated)))
        } else {
            Self::ellipsoid(semi_axes)
        }
    }

    /// The distance from the centre to the surface. It is continuous, and so is its slope, except
    /// at the poles of a grid.
    #[inline]
    pub fn radius(&self, direction: BodyFixedDirection) -> f64 {
        self.radius_along(direction.to_vec3())
    }

    /// [`radius`](Self::radius), along a unit vector in body-fixed axes.
    #[inline]
    pub(crate) fn radius_along(&self, unit: Vec3) -> f64 {
        match &self.0 {
            Shape::Ellipsoid(ellipsoid) => ellipsoid.radius(unit),
            Shape::Generated(generated) => generated.model().grid().radius(unit),
            Shape::Measured(model) => model.grid().radius(unit),
        }
    }

    /// [`radius_along`](Self::radius_along), in each lane.
    #[inline(always)]
    pub(crate) fn radii_along<L: Lanes>(&self, unit: Vec3Lanes<L>) -> L {
        if let Shape::Ellipsoid(ellipsoid) = &self.0 {
            return ellipsoid.radii(unit);
        }
        let [mut x, mut y, mut z, mut radii] = [[0.0; MAX_WIDTH]; 4];
        unit.x.store(&mut x);
        unit.y.store(&mut y);
        unit.z.store(&mut z);
        for lane in 0..L::WIDTH {
            radii[lane] = self.radius_along(Vec3::new(x[lane], y[lane], z[lane]));
        }
        unit.x.load(&radii)
    }

    /// A radius that the surface never passes. It is known at once, but for a generated figure it
    /// is looser than [`radius_bounds`](Self::radius_bounds).
    pub fn reach(&self) -> f64 {
        match &self.0 {
            Shape::Generated(generated) => generated.reach(),
            _ => self.radius_bounds().1,
        }
    }

    /// The least and the greatest that [`radius`](Self::radius) can be.
    pub fn radius_bounds(&self) -> (f64, f64) {
        self.surface().map_or_else(Ellipsoid::radius_bounds, ShapeModel::radius_bounds)
    }

    /// The fastest that [`radius`](Self::radius) can change, in metres for each radian that the
    /// direction turns.
    pub fn max_slope(&self) -> f64 {
        self.surface().map_or_else(Ellipsoid::max_slope, ShapeModel::max_slope)
    }

    /// The semi-axes that it was given, or those of a model's best-fitting ellipsoid.
    pub fn semi_axes(&self) -> [f64; 3] {
        match &self.0 {
            Shape::Ellipsoid(ellipsoid) => ellipsoid.semi_axes(),
            Shape::Generated(generated) => generated.ellipsoid().semi_axes(),
            Shape::Measured(model) => model.semi_axes(),
        }
    }

    /// Cubic metres.
    pub fn volume(&self) -> f64 {
        match &self.0 {
            Shape::Ellipsoid(ellipsoid) => ellipsoid.volume(),
            Shape::Generated(generated) => generated.ellipsoid().volume(),
            Shape::Measured(model) => model.volume(),
        }
    }

    /// The radius of the sphere of equal volume.
    pub fn mean_radius(&self) -> f64 {
        cbrt(self.volume() / UNIT_VOLUME)
    }

    /// The root-mean-square gap between the surface and its own best-fitting ellipsoid, as a share
    /// of the radius. Both are averaged over all directions.
    pub fn irregularity(&self) -> f64 {
        self.model().map_or(0.0, ShapeModel::irregularity)
    }

    /// Whether it is a plain ellipsoid or sphere.
    pub const fn is_ellipsoid(&self) -> bool {
        matches!(self.0, Shape::Ellipsoid(_))
    }

    /// Whether its lumps come from a seed.
    pub const fn is_generated(&self) -> bool {
        matches!(self.0, Shape::Generated(_))
    }

    /// Its grid of radii, measured or generated. An ellipsoid has none.
    pub fn model(&self) -> Option<&ShapeModel> {
        self.surface().ok()
    }

    fn surface(&self) -> Result<&ShapeModel, &Ellipsoid> {
        match &self.0 {
            Shape::Ellipsoid(ellipsoid) => Err(ellipsoid),
            Shape::Generated(generated) => Ok(generated.model()),
            Shape::Measured(model) => Ok(model),
        }
    }
}

impl From<ShapeModel> for Figure {
    fn from(model: ShapeModel) -> Self {
        Self(Shape::Measured(model))
    }
}
