// Puts the galaxy into the scene: its glow from a picture made earlier, and its clusters one by one.

struct Showing {
    // From the galaxy's axes to render space's.
    axes: mat3x3f,
    // The value of one Sun in a square parsec.
    gain: f32,
    // 1 if the exposure is enhanced, or 0.
    stretch: f32,
}

@group(2) @binding(0) var<uniform> showing: Showing;
@group(2) @binding(1) var plate: texture_2d<f32>;
@group(2) @binding(2) var dome: texture_cube<f32>;

// Clusters in an association.
const MEMBERS = 12u;
// The light of the faintest cluster and of the brightest, in Suns.
const CLUSTER_LIGHT = vec2f(5.0e3, 5.0e5);
const HYDROGEN = vec3f(2.3, 0.58, 1.25);

// As a photograph is developed. From inside, the faint glow of the whole sky is taken down to black.
// From outside, the rim is lifted and the core held back.
fn developed(suns: vec3f) -> vec4f {
    let level = max(luminance(suns), 1e-3);
    // Its clouds have no detail for a long lens, so there it fades.
    let within = 0.62 * level / (level + 45.0) * min(pow(2.4 / frame.focal.y, 1.5), 1.0);
    let without = 3.4 * pow(1.0 + level / 22.0, -0.42) * level / (level + 1.5);
    let vivid = max(mix(vec3f(level), suns, 1.0 + 0.35 * sight.outside), vec3f(0.0));
    let shown = mix(suns, vivid * mix(within, without, sight.outside), showing.stretch);
    return vec4f(min(shown * showing.gain, vec3f(BRIGHTEST)), 0.0);
}

@fragment
fn from_plate(in: Covered) -> @location(0) vec4f {
    return developed(textureSampleLevel(plate, clamped, in.uv, 0.0).rgb);
}

@fragment
fn from_dome(in: Covered) -> @location(0) vec4f {
    return developed(textureSampleLevel(dome, clamped, ray_through(in.pixel.xy) * showing.axes, 0.0).rgb);
}

// The place richest in young stars, of a few on one ring.
fn birthplace(association: i32) -> vec3f {
    let draw = random3(vec3i(association, 0, 0));
    let radius = 2700.0 - 2700.0 * log(max(draw.x * draw.y, 1e-6));
    var best = vec3f(0.0);
    for (var i = 1; i <= 5; i++) {
        let chance = random3(vec3i(association, i, 0));
        let place = radius * vec2f(cos(TAU * chance.x), sin(TAU * chance.x));
        let young = charted(place, 0.0).r * chance.y;
        best = select(best, vec3f(place, young), young > best.z);
    }
    return best;
}

struct Cluster {
    offset: vec3f,
    // The flux that each Sun of its light gives.
    flux: vec3f,
}

// They are no stars of the model, so they fade before the eye can reach them.
fn cluster_at(at: vec3f, young: f32) -> Cluster {
    let offset = at - sight.eye;
    let far = length(offset);
    let scales = vec4f(DUST_HEIGHT);
    let crossed = abs(column(sight.eye.y, scales).x - column(at.y, scales).x) * far / max(abs(offset.y), 1.0);
    let dust = charted(at.xz, 0.0).a * min(crossed, 300.0) + 6e-4 * max(crossed - 300.0, 0.0);
    let shown = sight.outside * smoothstep(400.0, 3000.0, far) * smoothstep(0.0, 1e-3, young);
    let scale = frame.pixels_per_radian / far;
    return Cluster(offset, exp(-dust * REDDENING) * shown * showing.gain * scale * scale * (1.0 + 1.5 * showing.stretch));
}

@vertex
fn cluster(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Spot {
    let home = birthplace(i32(index / MEMBERS));
    let scatter = random3(vec3i(i32(index), 0, 1)) * 2.0 - 1.0;
    let draw = random3(vec3i(i32(index), 0, 2));
    let seen = cluster_at(vec3f(home.x, 0.0, home.y) + scatter * vec3f(1.0, 0.3, 1.0) * (30.0 + 420.0 * draw.z * draw.z), home.z);
    let light = CLUSTER_LIGHT.x / (pow(draw.x, 0.9) + CLUSTER_LIGHT.x / CLUSTER_LIGHT.y);
    let colour = select(vec3f(0.68, 1.0, 1.9), vec3f(1.4, 0.93, 0.5), draw.y < 0.1);
    return spot(vertex, project_far(showing.axes * seen.offset), seen.flux * light * colour);
}

struct Nebula {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f,
    // Its value in the middle, and its size in pixels.
    @location(1) @interpolate(flat) light: vec4f,
    @location(2) @interpolate(flat) seed: f32,
}

@vertex
fn nebula(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Nebula {
    let home = birthplace(i32(index));
    let draw = random3(vec3i(i32(index), 0, 3));
    let seen = cluster_at(vec3f(home.x, 90.0 * (draw.z - 0.5), home.y), home.z);
    let clip = project_far(showing.axes * seen.offset);
    let light = 2.2e4 / (draw.x + 0.025);
    let parsecs = 0.5 * pow(light, 0.33) * (0.6 + 0.8 * draw.y);
    let pixels = length(vec2f(parsecs * frame.pixels_per_radian / length(seen.offset), 0.9));
    let place = (vec2f(vec2u(vertex & 1u, vertex >> 1u)) * 2.0 - 1.0) * 2.6;
    let corner = vec4f(clip.xy + place * pixels * 2.0 / frame.size * clip.w, 0.0, clip.w);
    return Nebula(corner, place, vec4f(seen.flux * HYDROGEN * light / (PI * pixels * pixels), pixels), f32(index));
}

@fragment
fn glow(in: Nebula) -> @location(0) vec4f {
    let at = vec3f(in.place, in.seed);
    let ragged = 1.5 * value_noise(at * 1.3) * saturate(in.light.w - 1.2) + value_noise(at * 3.7) * saturate(0.25 * in.light.w - 1.0);
    let square = dot(in.place, in.place);
    return vec4f(min(in.light.rgb * exp(ragged - square) * saturate(6.7 - square), vec3f(100.0)), 0.0);
}
