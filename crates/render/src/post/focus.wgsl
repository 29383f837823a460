// Each pixel gathers the neighbours whose blur circles reach it.

struct Circle {
    // Radii, in pixels.
    at_infinity: f32,
    per_depth: f32,
    widest: f32,
}

@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var<uniform> circle: Circle;
@group(1) @binding(2) var depths: texture_depth_multisampled_2d;

const MOST_TAPS = 64.0;
// The sine and cosine of the golden angle.
const TURN = vec2f(0.67549029, -0.73736888);

// Light, and the circle's radius, which is negative in front of the plane of focus.
@fragment
fn circles(in: Covered) -> @location(0) vec4f {
    let pixel = vec2u(in.pixel.xy);
    let depth = max(textureLoad(depths, pixel, 0), textureLoad(depths, pixel, 3));
    let radius = clamp(circle.at_infinity - circle.per_depth * depth, -circle.widest, circle.widest);
    return vec4f(finite(textureLoad(source, pixel, 0).rgb), radius);
}

@fragment
fn halve(in: Covered) -> @location(0) vec4f {
    return textureSampleLevel(source, clamped, in.uv, 0.0);
}

// How far away the neighbours are that can matter: this pixel's own circle, or a nearer thing's.
fn reach_at(uv: vec2f, own: f32) -> f32 {
    var reach = abs(own);
    for (var i = 0; i < 8; i++) {
        let angle = f32(i) * (TAU / 8.0);
        let distance = circle.widest * select(0.8, 0.3, (i & 1) == 0);
        let at = uv + distance * vec2f(cos(angle), sin(angle)) / frame.size;
        let radius = textureSampleLevel(source, clamped, at, log2(circle.widest) - 1.0).a;
        reach = max(reach, select(0.0, abs(radius), radius < own));
    }
    return reach;
}

@fragment
fn gather(in: Covered) -> @location(0) vec4f {
    let own = textureLoad(source, vec2u(in.pixel.xy), 0);
    let reach = reach_at(in.uv, own.a);
    if reach < 0.5 {
        return own;
    }
    let taps = clamp(ceil(PI * reach * reach), 6.0, MOST_TAPS);
    let spacing = reach * sqrt(PI / taps);
    var sum = vec4f(own.rgb, 1.0) * 1e-5;
    var toward = vec2f(1.0, 0.0);
    for (var i = 0.5; i < taps; i += 1.0) {
        let distance = reach * sqrt(i / taps);
        let tap = textureSampleLevel(source, clamped, in.uv + toward * distance / frame.size, log2(spacing));
        // What lies behind this pixel cannot spread over it by more than it is blurred itself.
        let radius = max(select(abs(tap.a), min(abs(tap.a), abs(own.a)), tap.a > own.a), 0.5);
        sum += vec4f(tap.rgb, 1.0) * saturate((radius - distance) / spacing + 1.0) / (radius * radius);
        toward = vec2f(toward.x * TURN.y - toward.y * TURN.x, dot(toward, TURN));
    }
    // The gather's own filter softens a little, so it is eased in.
    return vec4f(mix(own.rgb, sum.rgb / sum.a, saturate(2.0 * reach - 1.0)), 1.0);
}
