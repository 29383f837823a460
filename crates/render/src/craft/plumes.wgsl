// Glowing gas, summed along each ray through a box. Lengths are in the radii of the jet's mouth, and
// it flows along +Z.

// The box's half width and its length.
const REACH = vec2f(4.5, 22.0);
const STEPS = 24.0;

struct Plume {
    // Its offset, and its radius in metres.
    @location(0) mouth: vec4f,
    @location(1) turn: vec4f,
    // Its colour, and its strength from 0 to 1.
    @location(2) light: vec4f,
}

struct Within {
    @builtin(position) clip: vec4f,
    @location(0) exit: vec3f,
    @location(1) @interpolate(flat) eye: vec3f,
    @location(2) @interpolate(flat) light: vec4f,
}

@vertex
fn around(@builtin(vertex_index) vertex: u32, plume: Plume) -> Within {
    var square = array(vec2f(-1.0, -1.0), vec2f(1.0, -1.0), vec2f(1.0, 1.0), vec2f(-1.0, -1.0), vec2f(1.0, 1.0), vec2f(-1.0, 1.0));
    let face = vertex / 6u;
    let side = 1.0 - 2.0 * f32(face & 1u);
    let flat = vec3f(square[vertex % 6u] * vec2f(side, 1.0), side);
    let unit = select(select(flat, flat.zxy, face >= 2u), flat.yzx, face >= 4u);
    let corner = vec3f(unit.xy * REACH.x, (0.5 + 0.5 * unit.z) * REACH.y);
    let eye = turned(plume.turn * vec4f(-1.0, -1.0, -1.0, 1.0), -plume.mouth.xyz) / plume.mouth.w;
    return Within(project(plume.mouth.xyz + turned(plume.turn, corner) * plume.mouth.w), corner, eye, plume.light);
}

// A narrow, hot core with shock diamonds in it, and a wide, faint envelope.
fn gas_at(at: vec3f, strength: f32) -> vec2f {
    let along = at.z / (0.35 + 0.65 * strength);
    let out = dot(at.xy, at.xy);
    let flicker = 1.0 + 0.12 * sin(1.3 * at.z - 61.0 * frame.seconds) * sin(0.7 * at.z - 37.0 * frame.seconds + at.x);
    let narrow = 0.42 / (1.0 + 0.12 * along);
    let core = exp(-out / narrow - 0.3 * along) * (1.0 + 0.45 * cos(2.6 * along));
    let wide = 0.8 + 0.13 * at.z;
    let edge = saturate(1.0 - at.z / REACH.y) * saturate(1.0 - out / (REACH.x * REACH.x));
    return vec2f(core, exp(-out / (wide * wide) - 0.09 * along) / (wide * wide)) * edge * flicker;
}

@fragment
fn burn(in: Within) -> @location(0) vec4f {
    let back = normalize(in.eye - in.exit);
    let walls = select(vec3f(-REACH.xx, 0.0), REACH.xxy, back > vec3f(0.0));
    let crossings = abs(walls - in.exit) / max(abs(back), vec3f(1e-6));
    let step = min(min(crossings.x, crossings.y), min(crossings.z, distance(in.eye, in.exit))) / STEPS;
    let start = fract(dot(in.clip.xy, vec2f(0.754878, 0.56984)));
    var sum = vec2f(0.0);
    for (var n = 0.0; n < STEPS; n += 1.0) {
        sum += gas_at(in.exit + back * (n + start) * step, in.light.w) * step;
    }
    let hot = mix(in.light.rgb, vec3f(luminance(in.light.rgb)) * vec3f(1.5, 1.3, 1.3), 0.5);
    return vec4f((hot * 2.2 * sum.x + in.light.rgb * 0.3 * sum.y) * sqrt(in.light.w), 0.0);
}
