// Dry ground: its colour, its fine relief and its light.

// Of a pixel, in metres: a real map takes over from the generated cover between these.
const MAP_PIXELS = vec2f(250.0, 3000.0);
// The share of the sky that lit ground takes up, even for a level surface.
const SURROUNDINGS = 0.06;

struct Land {
    albedo: vec3f,
    normal: vec3f,
    // The share of the star that the fine relief leaves.
    lit: f32,
    glow: vec3f,
}

// From 0, where the generated cover is drawn, to 1, where a real map is.
fn map_share(spot: Spot) -> f32 {
    return smoothstep(log2(MAP_PIXELS.x), log2(MAP_PIXELS.y), log2(spot.pixel));
}

// How surely a colour of Earth's map is sea, or a lake.
fn mapped_water(map: vec3f) -> f32 {
    let blue = smoothstep(0.02, 0.16, (map.b - map.r) * (0.35 / (map.b + 0.1))) * smoothstep(0.5, 0.35, map.r);
    return max(blue, smoothstep(0.06, 0.03, map.r));
}

fn with_map(generated: vec3f, map: vec3f, spot: Spot, lie: Lie) -> vec3f {
    let far = map_share(spot);
    if surface.map == MOON {
        return mix(generated, surface.soil[1] * pow(max(map.r * 2.0, 0.01), 1.15), mix(0.3, 0.9, far));
    }
    // Close up, the map tints only soil and plants: its snow is a blur, and its coasts are not the terrain's.
    let is_dry = 1.0 - smoothstep(0.0, 0.5, mapped_water(map));
    let is_soil = (1.0 - max(lie.soft.y, lie.hard.x)) * smoothstep(0.5, 0.3, map.b);
    // The air adds its own blue.
    let mapped = (map * map * vec3f(0.76, 0.8, 0.6) + 0.004) * mix(0.6 + 0.8 * lie.hard.w, 1.0, far);
    return mix(generated, mapped, mix(is_dry, 1.0, far * (1.0 - lie.soft.y)) * mix(0.5 * is_soil, 1.0, far));
}

// Pushes a share toward 0 or 1, along an edge that the noise makes ragged.
fn ragged(share: f32, noise: f32, sharpness: f32) -> f32 {
    return mix(share, smoothstep(0.3, 0.7, share + noise * 2.0 * share * (1.0 - share)), sharpness);
}

fn land_at(spot: Spot, lie: Lie, normal: vec3f, map: vec3f) -> Land {
    let is_near = smoothstep(3.0, 0.1, spot.pixel);
    let grain = grain_of(spot, select(GRIT, POCKS, surface.cratered > 0.5));
    let weathered = 1.0 - surface.airless;
    var soft = lie.soft;
    var hard = lie.hard;
    soft.y = ragged(soft.y, grain.tone, weathered * (1.0 - surface.stained));
    hard.x = ragged(hard.x, -grain.tone, 0.6);
    let even = max(soft.y * weathered, soft.w);
    let rough = (1.0 - 0.75 * even) * (1.0 + hard.x);

    let steep = length(cross(normal, spot.up));
    var slope = grain.slope * rough * mix(0.3 + min(2.0 * steep, 0.5), 0.8, is_near) * (1.0 - 0.6 * map_share(spot));
    var tone = grain.tone * rough * mix(0.12, 0.3, is_near);
    var lit = 1.0;

    // Three fixed octaves hold what lies about: hollows, then stones. Each fades by its mips.
    let bumps = select(LUMPS, CRATERS, surface.cratered > 0.5);
    let stony = (1.0 - even) * (1.0 - min(2.0 * soft.z, 1.0));
    var strengths = array(rough, 0.6 * rough, stony, stony);
    for (var index = 0; index < 4; index++) {
        let laid = lay_pattern(spot, surface.near_octave + (index + 1) / 2 + index / 3);
        let layer = select(bumps, PEBBLES, index >= 2);
        if laid.level < 6.0 && strengths[index] > 0.02 {
            let relief = relief_of(spot, laid, layer, vec2f(0.0));
            slope += relief.slope * strengths[index];
            tone += relief.tone * strengths[index] * 0.45;
            lit *= pattern_shadow(spot, laid, layer, relief.height, strengths[index], normal);
        }
    }

    var albedo = cover_albedo(soft, hard);
    if surface.map != UNMAPPED {
        albedo = with_map(albedo, map, spot, Lie(lie.slope, soft, hard));
    }
    let vents = smoothstep(0.85, 1.0, hard.y) * smoothstep(0.15, 0.6, grain.tone) * (1.0 - surface.molten_sea);
    let bumped = normalize(normal - slope + normal * dot(slope, normal));
    return Land(min(albedo * exp2(1.44 * tone), vec3f(0.95)), bumped, lit, surface.glow * vents);
}

// What a surface sends to the eye, over what a Lambert surface that faces the light would. Dust
// without air scatters once and hides its own shadows at opposition, so a full moon looks flat.
fn reflectance(normal: vec3f, to_light: vec3f, to_eye: vec3f) -> f32 {
    let incidence = max(dot(normal, to_light), 0.0);
    let emergence = max(dot(normal, to_eye), 0.08);
    let phase = distance(to_light, to_eye);
    let lunar = mix(incidence, 2.0 * incidence / (incidence + emergence), exp(-0.8 * phase));
    return mix(incidence, lunar * (0.95 - 0.14 * phase + 0.3 * exp(-6.0 * phase)), surface.airless);
}

// The luminance of dry ground. `sun` is the star's illuminance there, and `lit` the share not in shadow.
fn land_luminance(albedo: vec3f, normal: vec3f, point: vec3f, to_eye: vec3f, sun: vec3f, lit: f32) -> vec3f {
    let up = normalize(point);
    let open = 0.5 + 0.5 * dot(normal, up);
    let sky = skylight(point);
    let bounced = albedo * (sun * saturate(dot(body.sun, up) + 0.03) + sky) * (1.0 - open + SURROUNDINGS);
    let shine = body.shine * reflectance(normal, body.shine_from, to_eye) * smoothstep(-0.1, 0.0, dot(body.shine_from, up));
    return albedo / PI * (sun * lit * reflectance(normal, body.sun, to_eye) + sky * open + bounced + shine);
}
