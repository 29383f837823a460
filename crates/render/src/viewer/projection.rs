//! Between the scene and the panels' points.

use egui::{Pos2, Rect, Vec2, vec2};
use farpoint_math::{Quat, State, Vec3};
use farpoint_space::{Frame, FrameTree, Pose};
use farpoint_universe::FrameId;
use farpoint_view::{Scene, Subject};

#[derive(Clone, Copy)]
pub struct Projection<'a> {
    pub scene: &'a Scene,
    pub window: Rect,
    /// The scene's pixels in a point.
    pub scale: Vec2,
}

impl<'a> Projection<'a> {
    pub fn new(scene: &'a Scene, window: Rect) -> Self {
        let pixels = vec2(scene.viewport.width as f32, scene.viewport.height as f32);
        Self { scene, window, scale: pixels / window.size().max(Vec2::splat(1.0)) }
    }

    /// Of an offset from the eye, unless it is behind it.
    pub fn point_of(&self, offset: Vec3) -> Option<Pos2> {
        let point = self.window.min + Vec2::from(self.scene.pixel_of(offset)?) / self.scale;
        point.is_finite().then_some(point)
    }

    pub fn pick(&self, point: Pos2) -> Option<Subject> {
        self.scene.pick(((point - self.window.min) * self.scale).into())
    }

    /// From a frame's axes to render space's.
    pub fn axes_of(&self, frame: FrameId) -> Quat {
        let Scene { universe, origin, date, .. } = self.scene;
        let pose = universe.reframe(Pose::from_state(State::ZERO), frame, Frame::Universe, *date);
        origin.axes().inverse() * pose.orientation
    }

    /// A subject's offset and radius. A star of another system counts as a point.
    pub fn locate(&self, subject: Subject) -> Option<(Vec3, f64)> {
        self.scene.locate(subject).or_else(|| {
            let system = self.scene.universe.get_system(subject.body()?.system())?;
            let away = system.position().displacement_from(self.scene.eye.location);
            Some((self.scene.origin.axes().inverse() * away, 0.0))
        })
    }
}
