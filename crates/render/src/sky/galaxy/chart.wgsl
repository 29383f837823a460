// The galaxy's plane as it is drawn. The model's disks are smooth, so this bends their arms, gathers
// their light into clumps and adds dust. Each ring keeps about the light that the model gives it.

@group(1) @binding(0) var survey: texture_2d<f32>;

// The dust's optical depth in a parsec of the plane at Sol's radius, and the length that it thins in.
const DUST = 1.0e-3;
const DUST_LENGTH = 5500.0;
// The turn, in radians for each factor of e in radius, that draws clouds out into trailing spurs.
const SHEAR = 1.7;
// Along the bar.
const BAR = vec2f(0.891, 0.454);

fn rotated(place: vec2f, angle: f32) -> vec2f {
    return place * cos(angle) + vec2f(-place.y, place.x) * sin(angle);
}

fn surveyed(place: vec2f) -> vec4f {
    return textureSampleLevel(survey, clamped, place / (2.0 * DISK_REACH) + 0.5, 0.0);
}

// The young stars' light over their mean on the ring: 0.3 between arms, and up to 2.8 on a crest.
fn crowding(place: vec2f) -> f32 {
    var ring = 0.0;
    for (var i = 0; i < 4; i++) {
        ring += 0.25 * surveyed(rotated(place, f32(i) * (3.0 * PI / 8.0))).r;
    }
    return (surveyed(place).r + 1e-3) / (ring + 1e-3);
}

fn noise(place: vec2f, size: f32, seed: f32) -> f32 {
    // The plane is tilted through the lattice, so that no row of it lines up.
    let at = rotated(place, seed) / size;
    return value_noise(vec3f(at, seed * 17.0 + dot(at, vec2f(0.37, 0.21))));
}

// A factor with a mean of about 1, without the octaves that a texel cannot hold.
fn clumps(place: vec2f, largest: f32, strength: f32, texel: f32, seed: f32) -> f32 {
    var sum = 0.0;
    var weight = strength;
    for (var size = largest; size > 1.2 * texel; size /= 2.3) {
        sum += weight * (noise(place, size, seed + log2(size)) - 0.07 * weight);
        weight *= 0.86;
    }
    return exp(sum);
}

// Thin, branching threads, with a mean of about 1.
fn threads(place: vec2f, texel: f32) -> f32 {
    var sum = 0.0;
    var size = 1300.0;
    for (var i = 0; i < 3; i++) {
        let width = max(0.09 + 0.03 * f32(i), 1.2 * texel / size);
        let across = noise(place, size, 5.0 + f32(i)) / width;
        sum += exp(-across * across) * 0.2 / min(width, 0.6);
        size /= 2.4;
    }
    return sum;
}

// Gas falls inward along the bar's leading edges, to a ring round the nucleus.
fn bar_dust(place: vec2f) -> f32 {
    let along = dot(place, BAR);
    let across = dot(place, vec2f(-BAR.y, BAR.x)) * sign(along);
    let off_lane = (across - 520.0 + abs(along) * abs(along) * 4.5e-5) / 130.0;
    let off_ring = (length(place) - 330.0) / 130.0;
    let lane = exp(-off_lane * off_lane) * smoothstep(0.0, 700.0, abs(along)) * (1.0 - smoothstep(2800.0, 4200.0, abs(along)));
    return 1.1 * lane + 0.4 * exp(-off_ring * off_ring);
}

@fragment
fn chart(in: Covered) -> @location(0) vec4f {
    let place = (in.uv * 2.0 - 1.0) * DISK_REACH;
    let texel = dpdx(place.x);
    let radius = length(place);
    if radius > DISK_REACH {
        return vec4f(0.0);
    }
    let unwound = rotated(place, SHEAR * log(radius + 300.0));
    let wander = vec2f(noise(unwound, 3000.0, 1.0), noise(unwound, 3000.0, 2.0)) * 0.062 * radius
        + vec2f(noise(unwound, 900.0, 3.0), noise(unwound, 900.0, 4.0)) * 0.024 * radius;
    let fray = vec2f(noise(place, 260.0, 8.0), noise(place, 260.0, 9.0)) * 80.0
        + vec2f(noise(place, 90.0, 10.0), noise(place, 90.0, 11.0)) * 35.0 * f32(texel < 60.0);
    let bent = place + wander + fray;

    let light = surveyed(bent);
    let arm = crowding(bent);
    let in_disk = smoothstep(1500.0, 4500.0, radius);
    let large = clumps(unwound, 2600.0, 0.62 * in_disk, 400.0, 20.0);
    let small = clumps(place, 420.0, 1.0, texel, 40.0);
    let young = light.r * large * large * small * (0.55 + 0.28 * arm);
    let mature = light.g * mix(1.0, (0.25 + 0.6 * arm) * large * sqrt(small), in_disk);
    let old = light.b * mix(1.0, (0.6 + 0.37 * arm) * sqrt(large), in_disk);

    // Gas piles up on an arm's inner edge, ahead of the stars that it makes.
    let lane = crowding(bent * 1.042);
    let spread = mix(0.1, 0.22 + 0.2 * lane * lane * lane, smoothstep(1200.0, 4200.0, radius)) + bar_dust(place + 1.5 * fray);
    let thinning = exp((SOL_RADIUS - radius) / DUST_LENGTH) * (1.0 - smoothstep(12000.0, 18000.0, radius));
    let filaments = 0.3 + 0.7 * threads(unwound + 1.3 * fray, texel);
    let dust = DUST * thinning * spread * filaments * clumps(unwound, 800.0, 0.8, texel, 60.0);
    return vec4f(young, mature, old, dust * VOLUME);
}
