// Group 1: one body, the light that falls on it and the air around it.
//
// A `point` is in the body's own axes, in units of its radius, and so are lengths and directions. Air
// and clouds are worked out about a unit sphere: `rounded` takes a giant's points there.

const CLEAR = 0u;
const WEATHER = 1u;
const OVERCAST = 2u;
const GIANT = 3u;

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
    // The radius within which all is solid.
    core: f32,
    // Toward a neighbour that reflects light here, and that light's illuminance.
    shine_from: vec3f,
    // What `skin` holds: CLEAR, WEATHER, OVERCAST or GIANT.
    cover: u32,
    shine: vec3f,
    cloud_height: f32,
    // The semi-axes of the globe that stands in for terrain.
    semi_axes: vec3f,
    // The polar radius of the surface that the air lies on.
    polar: f32,
    albedo: vec3f,
    // The luminance of the brightest city, or 0.
    cities: f32,
    // How far the wind has carried the clouds' detail, in its own repeats.
    drift: vec3f,
    occluder_count: u32,
    // Inner and outer radius, or zeros.
    rings: vec2f,
    // A depth behind all of the body's own ground.
    far_depth: f32,
    // What the rings give back to the night side, as a share of the star's light.
    ringshine: f32,
    // Left, bottom, right and top in clip space: of the globe with its air, and of the rings.
    bounds: vec4f,
    ring_bounds: vec4f,
    // Centre and radius. The radius is negative for one with air.
    occluders: array<vec4f, 4>,
    air: Air,
}

@group(1) @binding(0) var<uniform> body: Body;
// By `sun_place`: the share of starlight that arrives.
@group(1) @binding(1) var transmittance: texture_2d<f32>;
// By `sky_place`, for starlight of 1: light scattered twice or more, and the sky's illuminance.
@group(1) @binding(2) var scattered: texture_2d<f32>;
@group(1) @binding(3) var irradiance: texture_2d<f32>;
// The weather, or the square root of the cloud tops' albedo.
@group(1) @binding(4) var skin: texture_cube<f32>;
// From the inner edge to the outer: albedo, and optical depth.
@group(1) @binding(5) var ring_profile: texture_2d<f32>;
// Noise that repeats, about zero: smooth, then billowing.
@group(1) @binding(6) var billows: texture_3d<f32>;
// By longitude and latitude.
@group(1) @binding(7) var city_lights: texture_2d<f32>;

fn body_point(offset: vec3f) -> vec3f {
    return body.eye + offset * body.axes / body.radius;
}

fn rounded(point: vec3f) -> vec3f {
    return vec3f(point.x, point.y / body.polar, point.z);
}
