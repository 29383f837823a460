// Group 0, which every pass of the scene shares.
//
// An `offset` is metres from the eye in the axes of render space. Light is multiplied by the exposure
// before it reaches a shader, so 1 is white. Depth is reversed and has no far plane.

const PI = 3.14159265;
const TAU = 6.28318531;
// The most that a half float holds, with room to blend.
const BRIGHTEST = 30000.0;

struct Frame {
    // From the eye's axes to render space's.
    eye_axes: mat3x3f,
    // Pixels.
    size: vec2f,
    // Clip space's x and y for a tangent of 1.
    focal: vec2f,
    // Metres.
    near: f32,
    pixels_per_radian: f32,
    pixel_ratio: f32,
    // Of the scene's date, repeating every 4,096.
    seconds: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
// Both are trilinear. The first clamps, and the second repeats and is anisotropic.
@group(0) @binding(1) var clamped: sampler;
@group(0) @binding(2) var repeated: sampler;

fn project(offset: vec3f) -> vec4f {
    let seen = offset * frame.eye_axes;
    return vec4f(seen.xy * frame.focal, frame.near, -seen.z);
}

// For what is behind everything else.
fn project_far(direction: vec3f) -> vec4f {
    let seen = direction * frame.eye_axes;
    return vec4f(seen.xy * frame.focal, 0.0, -seen.z);
}

// The unit vector through a pixel.
fn ray_through(pixel: vec2f) -> vec3f {
    let clip = (pixel / frame.size * 2.0 - 1.0) * vec2f(1.0, -1.0);
    return normalize(frame.eye_axes * vec3f(clip / frame.focal, -1.0));
}

// The depth of a point this many metres along a unit ray.
fn depth_along(ray: vec3f, distance: f32) -> f32 {
    return min(frame.near / max(-dot(ray, frame.eye_axes[2]) * distance, 1e-30), 1.0);
}

// A corner of the one triangle that covers the picture.
fn whole_picture(vertex: u32) -> vec4f {
    return vec4f(vec2f(vec2u(vertex & 1u, vertex >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

fn luminance(colour: vec3f) -> f32 {
    return dot(colour, vec3f(0.2126, 0.7152, 0.0722));
}
