//! Which names are written.

use farpoint_math::Vec3;
use farpoint_sim::Snapshot;
use farpoint_universe::{BodyId, BodyKind};

use crate::light::illuminance_of;
use crate::stage::Interest;
use crate::{BodyView, Label, LabelKind, OrbitScope, Scene, Subject, Tier};

/// The room that a letter and a line are given, in points.
const LETTER: f32 = 7.5;
const LINE: f32 = 17.0;
/// What spans more than this share of the picture's height needs no name.
const PLAIN_TO_SEE: f32 = 0.5;
/// A satellite that is within this many points of its parent goes unnamed.
const HUDDLE: f32 = 14.0;
/// The most labels, and the most craft and stars of other systems that are tried.
const MOST: usize = 80;
const MOST_CRAFT: usize = 256;
const MOST_STARS: usize = 40;

/// The labels so far, with the left, top, right and bottom of each.
struct Sheet<'a> {
    scene: &'a Scene,
    labels: Vec<Label>,
    taken: Vec<[f32; 4]>,
}

/// A scene's labels, most important first.
pub(crate) fn labels(scene: &Scene, snapshot: &Snapshot, interest: Interest) -> Vec<Label> {
    let mut sheet = Sheet { scene, labels: Vec::new(), taken: Vec::new() };
    let family = Interest { scope: interest.scope.max(OrbitScope::Family), ..interest };
    let mut bodies: Vec<_> = scene.bodies.iter().filter(|body| sheet.wants(body, family)).collect();
    let is_other = |body: &BodyView| interest.subject != Some(Subject::Body(body.id));
    bodies.sort_by(|a, b| is_other(a).cmp(&is_other(b)).then(b.radius.total_cmp(&a.radius)));

    bodies.into_iter().for_each(|body| sheet.name_body(body));
    sheet.name_crafts(snapshot);
    sheet.name_stars();
    sheet.labels
}

impl Sheet<'_> {
    fn wants(&self, view: &BodyView, family: Interest) -> bool {
        let (scene, body) = (self.scene, self.scene.universe.body(view.id));
        let parent = body.parent().and_then(|parent| scene.body(parent));
        let apart = parent.and_then(|parent| {
            let ([x, y], [u, v]) = (scene.pixel_of(view.offset)?, scene.pixel_of(parent.offset)?);
            Some((x - u).abs() + (y - v).abs())
        });
        apart.is_none_or(|apart| apart > HUDDLE * scene.viewport.pixel_ratio)
            && (view.tier > Tier::Point || family.takes_in(&body))
    }

    fn name_body(&mut self, view: &BodyView) {
        let body = self.scene.universe.body(view.id);
        let kind = match body.kind() {
            BodyKind::Star => LabelKind::Star,
            BodyKind::Planet | BodyKind::DwarfPlanet => LabelKind::Planet,
            _ => LabelKind::Minor,
        };
        self.write(kind, Subject::Body(view.id), (view.offset, view.radius), || {
            Some(body.name().into())
        });
    }

    /// The nearest first.
    fn name_crafts(&mut self, snapshot: &Snapshot) {
        let mut crafts: Vec<_> =
            self.scene.crafts.iter().map(|it| (it.offset.length(), it)).collect();
        if crafts.len() > MOST_CRAFT {
            crafts.select_nth_unstable_by(MOST_CRAFT, |a, b| a.0.total_cmp(&b.0));
            crafts.truncate(MOST_CRAFT);
        }
        crafts.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, craft) in crafts {
            let name = || {
                let name = snapshot.entity(craft.id)?.name.as_ref();
                Some(name.map_or_else(|| craft.id.to_string(), |name| name.as_str().into()))
            };
            self.write(
                LabelKind::Craft,
                Subject::Entity(craft.id),
                (craft.offset, craft.radius),
                name,
            );
        }
    }

    /// Only catalogued stars have names that mean something.
    fn name_stars(&mut self) {
        let (scene, field) = (self.scene, &self.scene.stars);
        let brightest = field.sky.stars.iter().take(MOST_STARS);
        let seen = brightest.take_while(|star| scene.shows(illuminance_of(star.magnitude)));
        for star in seen.filter(|star| Some(star.id) != field.home) {
            let offset = field.rotation * (star.offset - field.shift);
            let name = || {
                let stub = scene.universe.galaxy().stub(star.id)?;
                stub.is_catalogued().then(|| stub.name().into())
            };
            self.write(
                LabelKind::Star,
                Subject::Body(BodyId::star_of(star.id)),
                (offset, 0.0),
                name,
            );
        }
    }

    /// Adds a label, if its subject is in sight and there is room to the right of it.
    fn write(
        &mut self,
        kind: LabelKind,
        subject: Subject,
        (offset, radius): (Vec3, f64),
        text: impl FnOnce() -> Option<String>,
    ) {
        let (scene, ratio) = (self.scene, self.scene.viewport.pixel_ratio);
        let [width, height] = [scene.viewport.width, scene.viewport.height].map(|side| side as f32);
        let radius = scene.pixel_radius(offset, radius);
        let is_framed = |[x, y]: &[f32; 2]| (0.0..width).contains(x) && (0.0..height).contains(y);
        let Some(pixel @ [x, y]) = scene.pixel_of(offset).filter(is_framed) else { return };
        let is_wanted = self.labels.len() < MOST
            && 2.0 * radius < PLAIN_TO_SEE * height
            && !scene.is_hidden(offset, subject.body());
        let Some(text) = is_wanted.then(text).flatten() else { return };

        let (left, half) = (x + radius - 0.5 * LINE * ratio, 0.5 * LINE * ratio);
        let right = x + radius + (Label::GAP + LETTER * text.chars().count() as f32) * ratio;
        let room = [left, y - half, right, y + half];
        let overlaps = |it: &[f32; 4]| {
            it[0] < room[2] && room[0] < it[2] && it[1] < room[3] && room[1] < it[3]
        };
        if !self.taken.iter().any(overlaps) {
            self.taken.push(room);
            self.labels.push(Label { kind, subject, text, pixel, radius });
        }
    }
}
