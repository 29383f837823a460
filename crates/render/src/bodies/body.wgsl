// Group 1: one body, the light that falls on it and the air around it.
//
// A `point` is in the body's own axes, in units of its radius. So are directions.

struct Body {
    // From the body's axes to render space's.
    axes: mat3x3f,
    eye: vec3f,
    // Metres.
    radius: f32,
    // Toward the star.
    sun: vec3f,
    // Of the star's disc, in radians.
    sun_radius: f32,
    // The star's illuminance.
    light: vec3f,
    // Toward a neighbour that reflects light here, and that light's illuminance.
    shine_from: vec3f,
    shine: vec3f,
}

@group(1) @binding(0) var<uniform> body: Body;

fn body_point(offset: vec3f) -> vec3f {
    return body.eye + offset * body.axes / body.radius;
}

// The illuminance facing the star, after the body's own shadow, eclipses, rings, clouds and air.
fn sunlight(point: vec3f) -> vec3f {
    return body.light;
}

// The illuminance that the sky gives level ground.
fn skylight(point: vec3f) -> vec3f {
    return vec3f(0.0);
}

// The sky's luminance in a direction from a point, without the star's disc: for reflections.
fn sky_seen(point: vec3f, direction: vec3f) -> vec3f {
    return vec3f(0.0);
}

// What reaches the eye of a surface's luminance, through air and clouds.
fn through_air(surface: vec3f, point: vec3f, offset: vec3f) -> vec3f {
    return min(surface, vec3f(BRIGHTEST));
}
