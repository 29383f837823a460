// What lies on the finished ground: ice, plants and bare rock.

struct Mantle { lapse: f32, crust: Crust, plants: f32, weathered: f32, has_sea: u32 }
struct Crust { mean: f32, contrast: f32, most: f32 }

// The cover's eight bytes, least significant first.
fn lay_mantle() -> vec2u {
    let own = program.mantle;
    let mottle = land.mottle;
    let crest = land.crest;
    let rugged = land_rugged[OCTAVES - 1u];
    let fall = flatten(land.gradient);
    let steepness = sqrt(dot(fall, fall));
    let rock = ease(steepness + mottle * 0.06 + crest * 0.1, 0.42, 0.85) * own.weathered;

    let cold = land.cold + max(land.height, 0.0) * own.lapse + mottle * 0.011;
    let snow = ease(cold - crest * rugged * 0.09, 0.98, 1.02) * (rock * -0.75 + 1.0);
    let young = 1.0 - land_age[OCTAVES - 1u];
    let clean = land.tone * 0.2 + young * 0.35 + land.ejecta + mottle * 0.04;
    let crust = saturate(clean * own.crust.contrast + own.crust.mean) * own.crust.most;

    let damp = land.wet + mottle * 0.05 - crest * (rugged * 0.1 + 0.05);
    let plants = ease(damp, 0.05, 1.0) * ease(cold, 0.93, 0.6) * (1.0 - rock) * own.plants;
    let shore = ease(land.height + mottle * 0.4, 2.2, 0.8) * f32(own.has_sea);
    let tone = land.tone + mottle * 0.13 + crest * 0.15;

    return vec2u(
        cover_bytes(vec4f(0.0, max(snow, crust), plants * (1.0 - shore), max(land.sand, shore))),
        cover_bytes(vec4f(rock, land.lava, land.ejecta, tone * 0.3 + 0.5)),
    );
}

fn cover_bytes(shares: vec4f) -> u32 {
    let bytes = vec4u(saturate(shares) * 255.0 + 0.5) << vec4u(0u, 8u, 16u, 24u);
    return bytes.x | bytes.y | bytes.z | bytes.w;
}
