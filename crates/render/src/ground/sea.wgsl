// Seas of water, methane or lava.

// Mean square slopes. With all the waves, it is Cox and Munk's for a wind of 5 m/s.
const RIPPLE_VARIANCE = 0.002;
const WAVE_VARIANCE = 0.0065;
const WAVE_OCTAVES = 4;
// The root mean square slope of the pattern itself.
const WAVE_PATTERN_SLOPE = 0.5;
// Metres of water that hide all but 1/e of the floor.
const CLARITY = 9.0;
const WATER_REFLECTANCE = 0.02;

struct Swell {
    normal: vec3f,
    // Of the waves that are too small to see.
    variance: f32,
    crest: f32,
}

fn swell_at(spot: Spot, level: vec3f) -> Swell {
    // Gusts and slicks, some hundreds of metres and some hundreds of kilometres wide.
    let gusts = pattern_texel(lay_pattern(spot, surface.near_octave - 4), LUMPS, vec2f(0.0)).w;
    let weather = pattern_texel(lay_pattern(spot, 1), LUMPS, vec2f(0.0)).w;
    let wind = exp2(0.7 * gusts + 0.5 * weather);
    var swell = Swell(level, RIPPLE_VARIANCE, 0.0);
    // Periods in 4,096 s, so that the waves do not jump when the clock wraps. Long waves run faster.
    var speeds = array(170.0, 320.0, 610.0, 1150.0);
    for (var index = 0; index < WAVE_OCTAVES; index++) {
        let laid = lay_pattern(spot, surface.near_octave - 1 + index);
        if laid.level < 7.0 {
            let drift = vec2f(fract(frame.seconds / 4096.0 * speeds[index]), 0.0);
            let relief = relief_of(spot, laid, WAVES, drift * (1.0 - surface.molten_sea));
            swell.normal -= relief.slope * (sqrt(WAVE_VARIANCE * wind) / WAVE_PATTERN_SLOPE);
            swell.crest += relief.height;
        }
        swell.variance += WAVE_VARIANCE * wind * smoothstep(1.0, 6.0, laid.level);
    }
    swell.normal = normalize(swell.normal);
    return swell;
}

// The share of a rough surface that its own waves do not hide, over the cosine.
fn unmasked(cosine: f32, variance: f32) -> f32 {
    return 2.0 / (cosine + sqrt(variance + (1.0 - variance) * cosine * cosine));
}

// The star's image in the waves, as luminance over illuminance.
fn sea_glint(swell: Swell, to_eye: vec3f) -> f32 {
    let halfway = normalize(body.sun + to_eye);
    let variance = swell.variance + body.sun_radius * body.sun_radius;
    let square = max(dot(halfway, swell.normal) * abs(dot(halfway, swell.normal)), 1e-3);
    let facets = exp((square - 1.0) / (square * variance)) / (PI * variance * square * square);
    let fresnel = mix(WATER_REFLECTANCE, 1.0, pow(max(1.0 - dot(halfway, to_eye), 1e-4), 5.0));
    let incidence = saturate(dot(swell.normal, body.sun));
    let emergence = saturate(dot(swell.normal, to_eye));
    return 0.25 * facets * fresnel * incidence * unmasked(incidence, variance) * unmasked(emergence, variance);
}

fn sea_luminance(spot: Spot, depth: f32, sun: vec3f) -> vec3f {
    let level = normalize(spot.point * surface.squash);
    let swell = swell_at(spot, level);
    let daylight = sun * saturate(dot(level, body.sun)) + skylight(spot.point) + body.shine * saturate(dot(level, body.shine_from));
    if surface.molten_sea > 0.5 {
        let cracks = smoothstep(0.25, 0.0, abs(swell.crest + 0.6 * grain_of(spot, LUMPS).tone));
        return surface.lava * daylight / PI + surface.glow * (0.08 + cracks) * smoothstep(0.0, 3.0, depth);
    }

    let deep = mix(surface.sea[1] * 0.6, surface.sea[0] * 0.35, 0.45 * exp(-depth / (12.0 * CLARITY)));
    let shallow = mix(surface.sea[0], surface.sand * 0.55, exp(-depth * 7.0 / CLARITY));
    let surf = smoothstep(0.35, 0.05, depth + 0.25 * swell.crest) * smoothstep(20.0, 2.0, spot.pixel);
    let water = mix(mix(deep, shallow, exp(-depth / CLARITY)), vec3f(0.7), 0.5 * surf) * daylight / PI;

    // Waves that are seen edge on show the faces that lean toward the eye, and so mirror higher sky.
    let spread = sqrt(swell.variance);
    let facing = dot(swell.normal, spot.to_eye);
    let seen = normalize(swell.normal + spot.to_eye * (max(-facing, 0.0) + 0.6 * spread * exp(-abs(facing) / (2.0 * spread))));
    let mirrored = reflect(-spot.to_eye, seen);
    let above = normalize(mirrored + level * max(0.02 - dot(mirrored, level), 0.0));
    let fresnel = mix(WATER_REFLECTANCE, 1.0, pow(max(1.0 - dot(seen, spot.to_eye), 1e-4), 5.0));
    return mix(water, sky_seen(spot.point, above), fresnel) + sun * sea_glint(swell, spot.to_eye);
}
