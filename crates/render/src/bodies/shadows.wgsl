// What stands between a point and its star: the body itself, other bodies and rings.

// The light that a planet's air bends into its shadow, as a share of full starlight. It is many times
// the real share, so that an eclipsed moon shows beside a sunlit scene.
const UMBRA = vec3f(0.045, 0.009, 0.0025);

// The share of a disc of radius 1 that is hidden by another, whose centre is `apart` from its own.
fn hidden_share(radius: f32, apart: f32) -> f32 {
    let most = min(radius * radius, 1.0);
    let inside = abs(radius - 1.0);
    // The overlap of two circles, to within a few hundredths of the disc.
    let across = saturate((radius + 1.0 - apart) / (radius + 1.0 - inside));
    let even = saturate(1.0 - inside);
    return most * mix(across * across * (3.0 - 2.0 * across), across * (0.42 + across * (0.86 - 0.28 * across)), even * even);
}

fn eclipse(point: vec3f) -> vec3f {
    var share = vec3f(1.0);
    for (var n = 0u; n < body.occluder_count; n++) {
        let toward = body.occluders[n].xyz - point;
        let ahead = dot(toward, body.sun);
        if ahead > 0.0 {
            let star = ahead * body.sun_radius;
            let radius = body.occluders[n].w;
            let hidden = hidden_share(abs(radius) / star, length(cross(toward, body.sun)) / star);
            share *= 1.0 - hidden + select(vec3f(0.0), UMBRA * hidden, radius < 0.0);
        }
    }
    return share;
}

// The rings at a distance from the centre, averaged over a width.
fn rings_at(distance: f32, width: f32) -> vec4f {
    let span = body.rings.y - body.rings.x;
    let texels = f32(textureDimensions(ring_profile).x) * width / span;
    let found = textureSampleLevel(ring_profile, clamped, vec2f((distance - body.rings.x) / span, 0.5), log2(max(texels, 1.0)));
    let within = saturate(min(distance - body.rings.x, body.rings.y - distance) / width + 0.5);
    return vec4f(found.rgb, found.a * within);
}

fn ring_shadow(point: vec3f) -> f32 {
    if body.rings.y == 0.0 || point.y * body.sun.y >= 0.0 {
        return 1.0;
    }
    let slant = max(abs(body.sun.y), 1e-3);
    let travel = abs(point.y) / slant;
    let pixel = distance(point, body.eye) / frame.pixels_per_radian;
    let blur = (2.0 * travel * body.sun_radius + pixel) / slant;
    let depth = rings_at(length((point + body.sun * travel).xz), max(blur, 1e-6)).a / slant;
    // A little is scattered through even the densest ring.
    return mix(exp(-depth), 1.0 / (1.0 + 0.2 * depth), 0.04);
}

// The share of the star's disc that is over the horizon, from a height above a unit sphere.
fn risen(height: f32, cosine: f32) -> f32 {
    let horizon = horizon_at(height);
    let soft = max(body.sun_radius * sqrt(1.0 - horizon * horizon), 1e-6);
    return smoothstep(-soft, soft, cosine - horizon);
}

// The share of starlight that the air lets down to a height.
fn through_to_space(height: f32, cosine: f32) -> vec3f {
    return textureSampleLevel(transmittance, clamped, sun_place(body.air, height, cosine), 0.0).rgb;
}
