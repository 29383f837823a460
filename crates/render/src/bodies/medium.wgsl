// What air does to light at one place, and how its tables are laid out.

struct Air {
    // Scattering by gas at the datum, for a unit of length.
    gas: vec3f,
    gas_height: f32,
    // Scattering by haze, then with its absorption.
    haze: vec3f,
    haze_height: f32,
    haze_loss: vec3f,
    // The height of the top, or 0 with no air.
    depth: f32,
    // The mean cosine of the haze's scattering.
    haze_lobe: vec3f,
    ozone_height: f32,
    // Absorption in the middle of the layer.
    ozone: vec3f,
    // Of what lies beneath.
    albedo: f32,
}

struct Medium {
    gas: vec3f,
    haze: vec3f,
    loss: vec3f,
}

fn medium_at(air: Air, height: f32) -> Medium {
    let thinning = exp(-max(height, 0.0) / vec2f(air.gas_height, air.haze_height));
    let ozone = max(1.0 - abs(height / air.ozone_height - 1.0) / 0.6, 0.0);
    let gas = air.gas * thinning.x;
    return Medium(gas, air.haze * thinning.y, gas + air.haze_loss * thinning.y + air.ozone * ozone);
}

fn gas_phase(cosine: f32) -> f32 {
    return 3.0 / (16.0 * PI) * (1.0 + cosine * cosine);
}

// Henyey and Greenstein's.
fn lobe_phase(lobe: vec3f, cosine: f32) -> vec3f {
    let spread = 1.0 + lobe * lobe - 2.0 * lobe * cosine;
    return (1.0 - lobe * lobe) / (4.0 * PI * spread * sqrt(spread));
}

// The cosine from straight up of a unit sphere's horizon.
fn horizon_at(height: f32) -> f32 {
    let above = max(height, 0.0);
    return -sqrt(above * (above + 2.0)) / (1.0 + above);
}

// Both tables crowd their texels toward the ground, and toward the horizon.
fn sun_place(air: Air, height: f32, cosine: f32) -> vec2f {
    let horizon = horizon_at(height);
    return sqrt(saturate(vec2f((cosine - horizon) / (1.0 - horizon), height / air.depth)));
}

fn sky_place(air: Air, height: f32, cosine: f32) -> vec2f {
    return vec2f(0.5 + 0.5 * sign(cosine) * sqrt(abs(cosine)), sqrt(saturate(height / air.depth)));
}

// How far a ray goes before it leaves a sphere about the origin; negative if it misses or is past it.
fn distance_out(start: vec3f, ray: vec3f, radius: f32) -> f32 {
    let along = -dot(start, ray);
    let nearest = start + ray * along;
    let half = radius * radius - dot(nearest, nearest);
    return select(-1.0, along + sqrt(max(half, 0.0)), half > 0.0);
}
