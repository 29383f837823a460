// A body's sky, globe and rings, each traced exactly within a rectangle of the picture.

fn corner_of(bounds: vec4f, vertex: u32) -> vec4f {
    return vec4f(select(bounds.xy, bounds.zw, vec2u(vertex & 1u, vertex >> 1u) == vec2u(1u)), body.far_depth, 1.0);
}

@vertex
fn around_globe(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return corner_of(body.bounds, vertex);
}

@vertex
fn around_rings(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return corner_of(body.ring_bounds, vertex);
}

// A ray's way through the air to space, about the unit sphere. The span is negative if there is none.
struct Chord {
    start: vec3f,
    ray: vec3f,
    span: f32,
    before: f32,
}

fn chord_through(pixel: vec2f) -> Chord {
    let eye = rounded(body.eye);
    let ray = normalize(rounded(ray_through(pixel) * body.axes));
    let along = -dot(eye, ray);
    let nearest = eye + ray * along;
    let top = 1.0 + body.air.depth;
    let half = sqrt(max(top * top - dot(nearest, nearest), 0.0));
    let outside = along > half;
    var chord = Chord(select(eye, nearest - ray * half, outside), ray, min(along, half) + half, max(along - half, 0.0));
    // A ray that the body stops shows only at the edge of its ground, where it takes the horizon's light.
    let sunk = body.core * body.core - dot(nearest, nearest);
    if along > 0.0 && sunk > 0.0 {
        let covered = sunk > 6.0 * along / frame.pixels_per_radian + 2e-6;
        chord.span = select(chord.span - half - sqrt(sunk), -1.0, covered && outside);
    }
    return chord;
}

// What the air leaves of the stars and bodies behind it.
@fragment
fn tint(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let chord = chord_through(pixel.xy);
    if chord.span <= 0.0 {
        discard;
    }
    let start = chord.start - chord.ray * select(0.0, 0.1 * body.air.depth, chord.before > 0.0);
    return vec4f(through_air_to_space(length(start) - 1.0, dot(normalize(start), chord.ray)), 1.0);
}

@fragment
fn sky(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let chord = chord_through(pixel.xy);
    if chord.span <= 0.0 {
        discard;
    }
    let veil = veil_along(chord.start, chord.ray, chord.span, chord.before, 24.0);
    return vec4f(min(veil.light, vec3f(BRIGHTEST)), veil.cloud);
}

struct Traced {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

// The light that a giant's rings give back to it. None comes to the equator, which sees them edge on.
fn ringshine(up: vec3f) -> vec3f {
    let same_side = select(0.2, 1.0, up.y * body.sun.y > 0.0);
    let seen = abs(up.y) * smoothstep(0.92, 0.45, abs(up.y));
    return body.light * body.ringshine * same_side * seen * (1.0 + 0.5 * dot(up, body.sun));
}

fn globe_luminance(point: vec3f, up: vec3f, ray: vec3f, footprint: f32) -> vec3f {
    let sun_cosine = dot(up, body.sun);
    let eye_cosine = max(-dot(up, ray), 0.0);
    let ambient = skylight(point) + ringshine(up) + body.shine * max(dot(up, body.shine_from), 0.0);
    if body.cover == GIANT {
        let place = normalize(rounded(point));
        let root = skin_at(place, footprint / sqrt(max(eye_cosine, 0.1))).rgb;
        // Streaks along the parallels take over where the map runs out.
        let streaks = textureSampleLevel(billows, repeated, place * vec3f(9.0, 40.0, 9.0), log2(max(footprint * 40.0 * 64.0, 1.0))).r;
        let albedo = root * root * (1.0 + 0.07 * streaks);
        return sunlight(point) * cloud_top(albedo, sun_cosine, eye_cosine) + albedo * ambient / PI;
    }
    // Dust throws light back the way it came, as Lommel and Seeliger had it.
    let lit = max(sun_cosine, 0.0);
    let law = select(mix(lit, 2.0 * lit / max(lit + eye_cosine, 1e-3), 0.6), lit, body.air.depth > 0.0);
    return body.albedo * (sunlight(normalize(point)) * law + ambient) / PI;
}

@fragment
fn globe(@builtin(position) pixel: vec4f) -> Traced {
    let sight = ray_through(pixel.xy);
    let ray = sight * body.axes;
    let stretch = length(ray / body.semi_axes);
    let eye = body.eye / body.semi_axes;
    let way = ray / body.semi_axes / stretch;
    let along = -dot(eye, way);
    let nearest = eye + way * along;
    let footprint = along / frame.pixels_per_radian;
    let coverage = saturate((1.0 - length(nearest)) / footprint + 0.5) * saturate(2.0 / footprint);
    if along <= 0.0 || coverage <= 0.0 || dot(eye, eye) < 1.0 {
        discard;
    }
    // A pixel on the limb is shaded in the middle of the part that the globe covers.
    let inside = max(min(length(nearest), 1.0 - 0.5 * coverage * min(footprint, 1.0)), 0.0);
    let half = sqrt(1.0 - inside * inside);
    let unit = nearest * (inside / max(length(nearest), 1e-9)) - way * half;
    let reach = max(along - half, 1e-9) / stretch;
    let point = unit * body.semi_axes;
    let surface = globe_luminance(point, normalize(unit / body.semi_axes), ray, reach / frame.pixels_per_radian);
    let seen = through_air(surface, point, sight * reach * body.radius);
    return Traced(vec4f(seen, 1.0) * coverage, depth_along(sight, reach * body.radius));
}

// A slab of particles that scatter once, mostly backward, with some dust that scatters forward.
fn ring_luminance(point: vec3f, ray: vec3f, ring: vec4f) -> vec3f {
    let eye_slant = max(abs(ray.y), 1e-4);
    let sun_slant = max(abs(body.sun.y), body.sun_radius);
    var share = sun_slant / (sun_slant + eye_slant) * (1.0 - exp(-ring.a * (1.0 / sun_slant + 1.0 / eye_slant)));
    let bounced = 0.1 * sun_slant * (1.0 - exp(-ring.a / eye_slant));
    if ray.y * body.sun.y > 0.0 {
        let apart = select(sun_slant - eye_slant, 1e-4, abs(sun_slant - eye_slant) < 1e-4);
        share = sun_slant * (exp(-ring.a / sun_slant) - exp(-ring.a / (sun_slant - apart))) / apart;
        share = max(share, 0.0) + bounced / (1.0 + ring.a * ring.a);
    } else {
        share += bounced;
    }
    let forward = dot(ray, body.sun);
    let phase = 0.3 + 0.75 * pow(saturate(0.5 - 0.5 * forward), 2.0) + 1.5 * lobe_phase(vec3f(0.65), forward).x * exp(-2.0 * ring.a);

    let place = rounded(point);
    let sun = normalize(rounded(body.sun));
    let ahead = -dot(place, sun);
    let soft = max(ahead * body.sun_radius, 0.0) + 0.004 + distance(point, body.eye) / frame.pixels_per_radian;
    let clear = select(1.0, smoothstep(-soft, soft, length(place + sun * ahead) - body.core), ahead > 0.0);
    // The day side of the globe lights them too, even in its shadow.
    let lit_share = 0.5 + 0.5 * dot(normalize(point), body.sun);
    let globeshine = body.albedo * (0.015 + 0.2 * lit_share * lit_share) / dot(point, point) * (1.0 - exp(-ring.a / eye_slant));
    return body.light * ring.rgb * (share * phase * clear * eclipse(point) + globeshine) / PI;
}

// The half of the rings that is beyond the centre for a `side` of 1, and the other half for -1.
fn ring_half(pixel: vec2f, side: f32) -> Traced {
    let sight = ray_through(pixel);
    let ray = sight * body.axes;
    let reach = -body.eye.y / select(ray.y, 1e-9, abs(ray.y) < 1e-9);
    let point = vec3f(1.0, 0.0, 1.0) * (body.eye + ray * reach);
    let distance_from_centre = length(point);
    // A pixel is drawn out along the line of sight, which blurs the rings where that crosses them.
    let outward = dot(point, ray) / (distance_from_centre * max(abs(ray.y), 1e-4));
    let width = max(reach, 1e-9) / frame.pixels_per_radian * sqrt(1.0 + outward * outward);
    let ring = rings_at(distance_from_centre, min(width, 0.5 * body.rings.x));
    if reach <= 0.0 || ring.a <= 0.0 || (dot(point, ray) > 0.0) != (side > 0.0) {
        discard;
    }
    let opacity = 1.0 - exp(-ring.a / max(abs(ray.y), 1e-4));
    return Traced(vec4f(min(ring_luminance(point, ray, ring), vec3f(BRIGHTEST)), opacity), depth_along(sight, reach * body.radius));
}

@fragment
fn far_rings(@builtin(position) pixel: vec4f) -> Traced {
    return ring_half(pixel.xy, 1.0);
}

@fragment
fn near_rings(@builtin(position) pixel: vec4f) -> Traced {
    return ring_half(pixel.xy, -1.0);
}
