// The light along a ray, in Suns for each square parsec. Every disk thins exponentially with height,
// so a step takes its exact depth of each, and only what varies across the plane is sampled.

const MOST_STEPS = 160;
// Nothing is drawn farther than this from the plane.
const CEILING = 5500.0;
// The thick disk's light in the plane, as a share of the old thin disk's.
const THICK_SHARE = 0.04;
const YOUNG_COLOUR = vec3f(0.52, 1.0, 2.4);
const MATURE_COLOUR = vec3f(0.66, 1.02, 1.8);
const OLD_COLOUR = vec3f(1.08, 0.99, 0.88);
const BULGE_COLOUR = vec3f(1.3, 0.96, 0.56);
// Supernovae have swept the dust from this far round Sol.
const LOCAL_BUBBLE = 260.0;

// The dark clouds that shape the sky from Earth, by galactic longitude and latitude in degrees, distance
// and radius: Ophiuchus, the Pipe, three parts of the Great Rift, Cygnus, the Coalsack, Lupus, Cepheus,
// Taurus and Orion.
const DARK_CLOUDS = array(
    vec4f(355.0, 16.0, 135.0, 10.0), vec4f(1.0, 5.5, 145.0, 7.0), vec4f(20.0, 5.0, 230.0, 21.0),
    vec4f(31.0, 3.0, 250.0, 22.0), vec4f(44.0, 0.5, 350.0, 22.0), vec4f(72.0, -0.5, 700.0, 42.0),
    vec4f(301.0, -1.0, 180.0, 8.0), vec4f(339.0, 9.0, 160.0, 9.0), vec4f(104.0, 8.0, 400.0, 36.0),
    vec4f(171.0, -14.0, 140.0, 14.0), vec4f(208.0, -17.0, 420.0, 30.0),
);

// Noise with a deviation of 1, which is left out once its texels are too small to see.
fn wisp(at: vec3f, repeat: f32, width: f32) -> vec2f {
    let seen = saturate(1.5 - width * 40.0 / repeat);
    if seen == 0.0 {
        return vec2f(0.0);
    }
    return vec2f(8.0 * textureSampleLevel(wisps, repeated, at / repeat, 0.0).r - 4.0, seen);
}

// A factor with a mean of 1.
fn cloudiness(at: vec3f, width: f32) -> f32 {
    let large = wisp(at * vec3f(1.0, 1.8, 1.0), 1100.0, width);
    let small = wisp(at.zxy + 14.0 * large.x, 170.0, width);
    let strengths = vec2f(1.05 - 0.45 * sight.outside, 0.85) * vec2f(large.y, small.y);
    return exp(dot(strengths, vec2f(large.x, small.x) - 0.5 * strengths));
}

fn bulge_light(at: vec3f) -> f32 {
    let place = at / BULGE_REACH.xyx;
    if any(abs(place) > vec3f(1.0)) {
        return 0.0;
    }
    let root = sqrt(abs(place));
    return exp(textureSampleLevel(bulge, clamped, vec3f(0.5 + 0.5 * sign(place.xz) * root.xz, root.y), 0.0).r) / VOLUME;
}

// The optical depth of the named clouds. Nearly all the light that is seen past them lies behind them.
fn dark_clouds(ray: vec3f) -> f32 {
    let from_sol = sight.eye + vec3f(SOL_RADIUS, 0.0, 0.0);
    let near = 1.0 - smoothstep(300.0, 1200.0, length(from_sol));
    var depth = 0.0;
    for (var i = 0; i < 11 && near > 0.0; i++) {
        let cloud = DARK_CLOUDS[i];
        let angles = radians(cloud.xy);
        let toward = cloud.z * vec3f(cos(angles.y) * cos(angles.x), sin(angles.y), -cos(angles.y) * sin(angles.x)) - from_sol;
        let ahead = dot(toward, ray);
        let miss = (dot(toward, toward) - ahead * ahead) / (cloud.w * cloud.w);
        if miss < 9.0 && ahead > 0.0 {
            let at = from_sol + ray * ahead;
            let large = wisp(at, 9.0 * cloud.w, 0.0).x;
            let ragged = 0.85 * large + 0.5 * wisp(at.yzx + 0.08 * cloud.w * large, 1.7 * cloud.w, 0.0).x;
            depth += 0.9 * exp(ragged - miss) * (1.0 - miss / 9.0) * saturate(ahead / cloud.w);
        }
    }
    return min(depth, 2.2) * near;
}

// Steps are short near the plane, near the eye and near the centre.
fn stride(at: vec3f, ray: vec3f, travelled: f32) -> f32 {
    let height = abs(at.y);
    let rising = at.y * ray.y > 0.0;
    let vertical = (select(0.42, 0.7, rising) * height + 32.0) / max(abs(ray.y), 1e-4);
    let level = min(14.0 + 0.12 * travelled, 330.0) * (1.0 + height * height / 1.5e5);
    return min(min(vertical, level), 110.0 + 0.25 * length(at));
}

// The distances at which a ray enters and leaves the drum that holds the galaxy.
fn span(ray: vec3f) -> vec2f {
    let flat = max(dot(ray.xz, ray.xz), 1e-10);
    let middle = -dot(sight.eye.xz, ray.xz) / flat;
    let nearest = sight.eye.xz + ray.xz * middle;
    let half = sqrt(max(DISK_REACH * DISK_REACH - dot(nearest, nearest), 0.0) / flat);
    let climb = select(-1.0, 1.0, ray.y >= 0.0) / max(abs(ray.y), 1e-8);
    let slab = -sight.eye.y * climb + vec2f(-CEILING, CEILING) * abs(climb);
    return vec2f(max(max(middle - half, slab.x), 0.0), min(middle + half, slab.y));
}

@fragment
fn march(in: Covered) -> @location(0) vec4f {
    var ray = normalize(sight.rays * vec3f((in.uv * 2.0 - 1.0) * vec2f(1.0, -1.0), 1.0));
    // A step's depth in a layer is a difference over its climb, which must not vanish.
    ray.y = select(-1.0, 1.0, ray.y >= 0.0) * max(abs(ray.y), 2e-4);
    let ends = span(ray);
    let scales = vec4f(HEIGHTS.xyz, DUST_HEIGHT * (1.0 + 0.7 * sight.outside));
    var light = vec3f(0.0);
    var kept = vec3f(1.0);
    var near = ends.x;
    var below = column(sight.eye.y + ray.y * near, scales);
    for (var i = 0; i < MOST_STEPS && near < ends.y && kept.r > 2e-3; i++) {
        let step = min(stride(sight.eye + ray * near, ray, near), ends.y - near);
        let middle = near + 0.5 * step;
        let at = sight.eye + ray * middle;
        near += step;
        let above = column(sight.eye.y + ray.y * near, scales);
        let width = middle * sight.texel;
        let plain = charted(at.xz, max(width, 0.3 * step * length(ray.xz)));
        var met = plain * (above - below) / ray.y;
        below = above;

        if met.a > 1e-3 {
            let cleared = smoothstep(0.2, 1.0, distance(at, vec3f(-SOL_RADIUS, 0.0, 0.0)) / LOCAL_BUBBLE);
            met.a *= cloudiness(at, width) * cleared;
        }
        let thick = THICK_SHARE * plain.b * max(exp(-abs(at.y) / HEIGHTS.w) - exp(-CEILING / HEIGHTS.w), 0.0) * step;
        let glow = met.r * YOUNG_COLOUR + met.g * MATURE_COLOUR + (met.b + thick) * OLD_COLOUR + bulge_light(at) * step * BULGE_COLOUR;
        let depth = max(met.a, 1e-4) * REDDENING;
        let passed = exp(-depth);
        light += kept * glow * (1.0 - passed) / depth * middle / (middle + sight.resolved);
        kept *= passed;
    }
    return vec4f(min(light * exp(-dark_clouds(ray) * REDDENING), vec3f(BRIGHTEST)), 1.0);
}
