// Group 1 of whatever looks through the galaxy.

struct Sight {
    // From a picture's clip space, with 1 for Z, to a ray.
    rays: mat3x3f,
    eye: vec3f,
    // The angle of a texel of the picture.
    texel: f32,
    // From 0 within the disk to 1 well clear of it.
    outside: f32,
    // Half of the light at this distance is that of stars drawn one by one.
    resolved: f32,
    // The chart's finest level to use.
    finest: f32,
}

@group(1) @binding(0) var<uniform> sight: Sight;
// The young, mature and old disks' light in the plane, and the dust's optical depth.
@group(1) @binding(1) var plane: texture_2d<f32>;
@group(1) @binding(2) var bulge: texture_3d<f32>;
@group(1) @binding(3) var wisps: texture_3d<f32>;

// The chart for each parsec, averaged over a width.
fn charted(place: vec2f, width: f32) -> vec4f {
    let level = log2(max(width * f32(textureDimensions(plane).x) / (2.0 * DISK_REACH), 1.0));
    return textureSampleLevel(plane, clamped, place / (2.0 * DISK_REACH) + 0.5, max(level, sight.finest)) / VOLUME;
}
