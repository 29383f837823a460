//! A scene as a plain record, with typed arrays for whatever is many.

use std::sync::Arc;

use farpoint::galaxy::Sky;
use farpoint::view::{
    BodyView, KeyLight, Placement, Scene, Starfield, Subject, Tier, TraceKind, colour_of,
};
use farpoint::{Quat, Vec3, World};
use js_sys::{Array, Float32Array, Object, Reflect};
use serde_json::{Value, json};
use wasm_bindgen::JsValue;

use crate::to_js;

/// The stars that were last sent, which stay the same from frame to frame.
#[derive(Debug, Default)]
pub struct Stars(Option<(Arc<Sky>, Quat, JsValue)>);

pub fn to_record(scene: &Scene, world: &World, stars: &mut Stars) -> JsValue {
    let labels = scene.labels.iter().map(|label| {
        let [x, y] = label.pixel;
        json!({ "subject": id_of(label.subject), "text": label.text, "x": x, "y": y, "radius": label.radius })
    });
    let record = to_js(&json!({
        "date": scene.date.to_string(),
        "generation": scene.origin.generation(),
        "eye": {
            "position": scene.eye.position,
            "orientation": scene.eye.orientation,
            "fieldOfView": scene.lens.field_of_view(),
            "viewMatrix": scene.view_matrix().0,
        },
        "bodies": scene.bodies.iter().map(|seen| body(scene, seen)).collect::<Value>(),
        "labels": labels.collect::<Value>(),
    }));
    set(&record, "crafts", &crafts(scene, world));
    set(&record, "projectiles", &projectiles(scene));
    set(&record, "traces", &traces(scene));
    set(&record, "stars", &stars.record(&scene.stars));
    record
}

fn body(scene: &Scene, seen: &BodyView) -> Value {
    let tier = match seen.tier {
        Tier::Point => "point",
        Tier::Billboard => "billboard",
        Tier::Sphere => "sphere",
        _ => "surface",
    };
    json!({
        "id": seen.id.to_string(),
        "name": scene.universe.body(seen.id).name(),
        "tier": tier,
        "position": seen.placement.position,
        "orientation": seen.orientation,
        "scale": seen.placement.scale,
        "radius": seen.radius,
        "offset": seen.offset,
        "colour": seen.colour,
        "illuminance": seen.illuminance,
        "light": seen.light.map(light),
    })
}

fn light(light: KeyLight) -> Value {
    json!({ "direction": light.direction, "illuminance": light.illuminance, "colour": light.colour })
}

fn crafts(scene: &Scene, world: &World) -> JsValue {
    let all = || scene.crafts.iter();
    let names = all().map(|craft| {
        let name = world.entity(craft.id).ok().and_then(|entity| entity.name);
        name.map_or_else(|| craft.id.to_string(), |name| name.to_string())
    });
    let record = to_js(&json!({ "count": all().len(), "names": names.collect::<Value>() }));
    let matrices =
        all().flat_map(|craft| craft.placement.transform(craft.orientation).to_matrix().0);
    set(&record, "positions", &vectors(all().map(|craft| craft.placement.position)));
    set(&record, "matrices", &singles(matrices));
    set(&record, "radii", &singles(all().map(|craft| craft.radius)));
    set(&record, "throttles", &singles(all().map(|craft| craft.controls.throttle)));
    set(&record, "colours", &singles(all().flat_map(|craft| craft.colour.map(f64::from))));
    record
}

fn projectiles(scene: &Scene) -> JsValue {
    let (all, record) = (|| scene.projectiles.iter(), Object::new());
    set(&record, "count", &all().len().into());
    set(&record, "positions", &placed(scene, all().map(|round| round.offset)));
    set(&record, "velocities", &vectors(all().map(|round| round.velocity)));
    record.into()
}

fn traces(scene: &Scene) -> JsValue {
    let records = scene.traces.iter().map(|trace| {
        let kind = match trace.kind {
            TraceKind::BodyOrbit => "body-orbit",
            TraceKind::CraftOrbit => "craft-orbit",
            TraceKind::Burn => "burn",
            _ => "coast",
        };
        let subject = id_of(trace.subject);
        let record = to_js(&json!({ "kind": kind, "subject": subject, "opacity": trace.opacity }));
        set(&record, "positions", &placed(scene, trace.offsets.iter().copied()));
        record
    });
    records.collect::<Array>().into()
}

impl Stars {
    fn record(&mut self, field: &Starfield) -> JsValue {
        self.0.take_if(|(sky, turn, _)| !Arc::ptr_eq(sky, &field.sky) || *turn != field.rotation);
        self.0.get_or_insert_with(|| (field.sky.clone(), field.rotation, stars(field))).2.clone()
    }
}

fn stars(field: &Starfield) -> JsValue {
    let all = || field.sky.stars.iter().filter(|star| Some(star.id) != field.home);
    let directions = all().map(|star| field.rotation * (star.offset - field.shift).normalize());
    let colours = all().flat_map(|star| colour_of(star.temperature).map(f64::from));
    let record = Object::new();
    set(&record, "count", &all().count().into());
    set(&record, "directions", &vectors(directions));
    set(&record, "magnitudes", &singles(all().map(|star| star.magnitude)));
    set(&record, "colours", &singles(colours));
    record.into()
}

fn id_of(subject: Subject) -> Option<String> {
    subject.body().map(|id| id.to_string()).or(subject.entity().map(|id| id.to_string()))
}

/// Points that are measured from the eye, in render space.
fn placed(scene: &Scene, offsets: impl Iterator<Item = Vec3>) -> JsValue {
    vectors(offsets.map(|offset| Placement::compress(scene.eye.position, offset, 0.0).position))
}

fn vectors(all: impl Iterator<Item = Vec3>) -> JsValue {
    singles(all.flat_map(Vec3::to_array))
}

fn singles(all: impl Iterator<Item = f64>) -> JsValue {
    Float32Array::from(all.map(|number| number as f32).collect::<Vec<_>>().as_slice()).into()
}

fn set(record: &JsValue, key: &str, value: &JsValue) {
    _ = Reflect::set(record, &key.into(), value);
}
