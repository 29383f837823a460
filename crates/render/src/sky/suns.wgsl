// A star's disc and its corona, each on a square that faces the eye.

// How far the corona is drawn, in the star's radii.
const CORONA_REACH = 7.0;
// A disc's brightness goes by this power of the cosine of the angle from its vertical.
const LIMB_DARKENING = vec3f(0.397, 0.503, 0.652);
const HYDROGEN = vec3f(1.0, 0.13, 0.16);

struct Disc {
    // Its direction, and the sine of its angular radius.
    @location(0) toward: vec4f,
    // Its colour, and its mean value.
    @location(1) light: vec4f,
    // The quaternion from render space's axes to its own.
    @location(2) turn: vec4f,
    // Its distance, its corona's value, its granules in a radius, and how strongly it boils.
    @location(3) traits: vec4f,
}

struct Facing {
    @builtin(position) clip: vec4f,
    // At right angles to `toward`, in the star's axes. Its length is the tangent of the angle off centre.
    @location(0) aside: vec3f,
    @location(1) @interpolate(flat) toward: vec4f,
    @location(2) @interpolate(flat) light: vec4f,
    @location(3) @interpolate(flat) traits: vec4f,
}

fn facing(vertex: u32, star: Disc, radii: f32) -> Facing {
    let toward = star.toward.xyz;
    let sine = min(star.toward.w * radii, 0.9999);
    let reach = sine * inverseSqrt(1.0 - sine * sine) + 2.0 / frame.pixels_per_radian;
    let right = normalize(cross(toward, select(vec3f(0.0, 1.0, 0.0), vec3f(1.0, 0.0, 0.0), abs(toward.y) > 0.7)));
    let corner = (vec2f(vec2u(vertex & 1u, vertex >> 1u)) * 2.0 - 1.0) * reach;
    let aside = right * corner.x + cross(right, toward) * corner.y;
    // The square lies in the plane of the limb.
    var clip = project_far(toward + aside);
    clip.z = frame.near / (star.traits.x * (1.0 - star.toward.w * star.toward.w));
    return Facing(clip, turned(star.turn, aside), vec4f(turned(star.turn, toward), star.toward.w), star.light, star.traits);
}

@vertex
fn disc(@builtin(vertex_index) vertex: u32, star: Disc) -> Facing {
    return facing(vertex, star, 1.0);
}

@vertex
fn surroundings(@builtin(vertex_index) vertex: u32, star: Disc) -> Facing {
    return facing(vertex, star, CORONA_REACH);
}

// Where the ray passes closest to the centre, in radii.
fn closest(in: Facing) -> vec3f {
    let square = dot(in.aside, in.aside);
    return (in.aside - in.toward.xyz * square) / ((1.0 + square) * in.toward.w);
}

// Bright cells between dark lanes, about zero.
fn cells(at: vec3f) -> f32 {
    let bent = at + 0.4 * value_noise(at.zxy * 1.3 + 7.0);
    return 3.0 * sqrt(abs(value_noise(bent) * value_noise(bent.yzx + 31.7))) - 0.85;
}

// What a point of the surface multiplies the light by. `pixel` is in radii.
fn mottling(point: vec3f, pixel: f32, granules: f32, slant: f32) -> f32 {
    let drift = frame.seconds / 512.0;
    var sum = 0.0;
    var size = granules;
    // Granules, and the two sizes of cell that they gather in.
    for (var i = 0; i < 3; i++) {
        let resolved = 1.0 - smoothstep(0.25, 0.7, size * pixel / max(slant, 0.2));
        sum += resolved * cells(point * size + drift) * 0.2 / (1.0 + 0.8 * f32(i));
        size = max(size / 3.6, 1.3);
    }
    // Spots keep to two belts, with bright faculae round them that show toward the limb.
    let belts = exp(-30.0 * (abs(point.y) - 0.28) * (abs(point.y) - 0.28));
    let stirred = belts * (0.62 * value_noise(point * 6.0) + 0.3 * value_noise(point * 23.0) + 0.16 * value_noise(point * 61.0));
    let spot = 0.45 * smoothstep(0.56, 0.6, stirred) + 0.45 * smoothstep(0.64, 0.68, stirred);
    let faculae = smoothstep(0.3, 0.55, stirred) * (1.0 - slant) * 0.6;
    return (1.0 + sum + faculae) * (1.0 - spot);
}

@fragment
fn surface(in: Facing) -> @location(0) vec4f {
    let nearest = closest(in);
    let out = length(nearest);
    let pixel = length(vec2f(dpdx(out), dpdy(out))) + 1e-7;
    let covered = saturate((1.0 - out) / pixel + 0.5);
    if covered == 0.0 {
        discard;
    }
    let slant = sqrt(max(1.0 - out * out, 0.5 * min(pixel, 1.0)));
    var light = in.light.rgb * (1.0 + 0.5 * LIMB_DARKENING) * pow(vec3f(slant), LIMB_DARKENING);
    // Only a disc that is dim enough to show its surface pays for one.
    let dim = 1.0 - smoothstep(4.0, 30.0, in.light.w);
    if dim > 0.0 {
        let point = nearest - normalize(in.toward.xyz + in.aside) * slant;
        let mottled = mix(1.0, mottling(point, pixel, in.traits.z, slant), in.traits.w * dim);
        // What is darker is cooler, and so redder.
        light *= pow(vec3f(max(mottled, 0.02)), vec3f(0.85, 1.05, 1.4));
    }
    return vec4f(min(light * in.light.w, vec3f(BRIGHTEST)), saturate(1.0 / pixel - 1.0)) * covered;
}

@fragment
fn corona(in: Facing) -> @location(0) vec4f {
    let nearest = closest(in);
    let out = max(length(nearest), 1.0);
    let pixel = length(vec2f(dpdx(out), dpdy(out)));
    let around = nearest / max(length(nearest), 1e-6);
    // Baumbach's fit to the Sun's, as a share of its value at the limb.
    let falling = dot(vec3f(0.0132, 0.352, 0.635), pow(vec3f(out), vec3f(-2.5, -7.0, -17.0)));
    // Streamers lean toward the equator as they rise, and fine plumes stand between them.
    let root = normalize(around * vec3f(1.0, 0.6 + 0.4 * out, 1.0) + 1e-6);
    let streamers = 1.3 * value_noise(root * 2.6 + 3.0) + 0.6 * value_noise(root * 8.0) - root.y * root.y + 0.3;
    let plumes = 0.3 * value_noise(root * 27.0) + 0.2 * value_noise(root * 70.0);
    let shape = exp((streamers + plumes) * (1.25 - 1.0 / out));
    let fade = 1.0 - smoothstep(0.4, 1.0, out / min(CORONA_REACH, 0.9999 / in.toward.w));

    let height = out - 1.0;
    let loops = value_noise(nearest * 45.0) + 0.5 * value_noise(nearest * 130.0);
    let top = 0.004 + 0.06 * smoothstep(0.45, 0.95, value_noise(around * 9.0 + 11.0)) * (0.6 + 0.5 * loops);
    let prominences = exp(-height / (0.5 * top + 0.5 * pixel + 1e-4)) * top / (top + pixel);
    let glow = in.light.rgb * falling * shape * fade + 3.0 * HYDROGEN * prominences * in.traits.w;
    return vec4f(glow * in.traits.y, 0.0);
}
