// Makes the tables of one body's air, after Hillaire (2020). Each needs those before it.

@group(1) @binding(0) var<uniform> air: Air;
@group(1) @binding(1) var transmittance: texture_2d<f32>;
@group(1) @binding(2) var scattered: texture_2d<f32>;

const DIRECTIONS = 48;
const STEPS = 16;
const GOLDEN_ANGLE = 2.39996323;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> Corner {
    let clip = whole_picture(vertex);
    return Corner(clip, clip.xy * vec2f(0.5, -0.5) + 0.5);
}

fn direction_with(cosine: f32, turn: f32) -> vec3f {
    let sine = sqrt(max(1.0 - cosine * cosine, 0.0));
    return vec3f(sine * cos(turn), cosine, sine * sin(turn));
}

@fragment
fn make_transmittance(corner: Corner) -> @location(0) vec4f {
    let height = corner.place.y * corner.place.y * air.depth;
    let start = vec3f(0.0, 1.0 + height, 0.0);
    let ray = direction_with(mix(horizon_at(height), 1.0, corner.place.x * corner.place.x), 0.0);
    let span = max(distance_out(start, ray, 1.0 + air.depth), 0.0);
    var depth = vec3f(0.0);
    for (var step = 0.5; step < 64.0; step += 1.0) {
        let share = step / 64.0;
        let loss = medium_at(air, length(start + ray * span * share * share) - 1.0).loss;
        depth += loss * span * 2.0 * share / 64.0;
    }
    return vec4f(exp(-depth), 1.0);
}

fn starlight(height: f32, cosine: f32) -> vec3f {
    let risen = saturate((cosine - horizon_at(height)) * 50.0 + 0.5);
    return risen * textureSampleLevel(transmittance, clamped, sun_place(air, height, cosine), 0.0).rgb;
}

struct Gathered {
    light: vec3f,
    // The share of an even glow along the ray that is scattered back to its start.
    returned: vec3f,
}

// The light along a ray, scattered evenly in all directions, with `again` of the `scattered` table.
fn gather(start: vec3f, ray: vec3f, sun: vec3f, again: f32) -> Gathered {
    let grounded = ray.y < horizon_at(start.y - 1.0);
    let span = max(select(distance_out(start, ray, 1.0 + air.depth), -distance_out(start, -ray, 1.0), grounded), 0.0);
    var sum = Gathered(vec3f(0.0), vec3f(0.0));
    var kept = vec3f(1.0);
    for (var step = 0; step < STEPS; step++) {
        let share = (f32(step) + 0.5) / f32(STEPS);
        let point = start + ray * span * share * share;
        let height = length(point) - 1.0;
        let cosine = dot(point, sun) / (1.0 + height);
        let medium = medium_at(air, height);
        let passed = exp(-medium.loss * span * 2.0 * share / f32(STEPS));
        let weight = kept * (1.0 - passed) * (medium.gas + medium.haze) / max(medium.loss, vec3f(1e-12));
        let more = textureSampleLevel(scattered, clamped, sky_place(air, height, cosine), 0.0).rgb;
        sum.light += weight * (starlight(height, cosine) / (4.0 * PI) + more * again);
        sum.returned += weight;
        kept *= passed;
    }
    if grounded {
        let cosine = dot(normalize(start + ray * span), sun);
        sum.light += kept * starlight(0.0, cosine) * max(cosine, 0.0) * air.albedo / PI;
        sum.returned += kept * air.albedo;
    }
    return sum;
}

fn sky_start(place: vec2f) -> vec3f {
    return vec3f(0.0, 1.0 + place.y * place.y * air.depth, 0.0);
}

fn sky_sun(place: vec2f) -> vec3f {
    let root = 2.0 * place.x - 1.0;
    return direction_with(root * abs(root), 0.0);
}

@fragment
fn make_scattered(corner: Corner) -> @location(0) vec4f {
    var mean = Gathered(vec3f(0.0), vec3f(0.0));
    for (var n = 0; n < DIRECTIONS; n++) {
        let ray = direction_with(1.0 - (2.0 * f32(n) + 1.0) / f32(DIRECTIONS), f32(n) * GOLDEN_ANGLE);
        let one = gather(sky_start(corner.place), ray, sky_sun(corner.place), 0.0);
        mean.light += one.light / f32(DIRECTIONS);
        mean.returned += one.returned / f32(DIRECTIONS);
    }
    // Every further order is the same share of the one before.
    return vec4f(mean.light / (1.0 - min(mean.returned, vec3f(0.9))), 1.0);
}

@fragment
fn make_irradiance(corner: Corner) -> @location(0) vec4f {
    var sum = vec3f(0.0);
    for (var n = 0; n < DIRECTIONS; n++) {
        let ray = direction_with(sqrt((f32(n) + 0.5) / f32(DIRECTIONS)), f32(n) * GOLDEN_ANGLE);
        sum += gather(sky_start(corner.place), ray, sky_sun(corner.place), 1.0).light;
    }
    return vec4f(sum * PI / f32(DIRECTIONS), 1.0);
}
