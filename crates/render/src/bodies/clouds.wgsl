// One layer of cloud: a map of the weather, broken up by noise down to tens of metres.

// The largest noise repeats in this many cloud heights, and each next is smaller by the ratio.
const CLOUD_REPEAT = 80.0;
const CLOUD_RATIO = 6.0;
// Turns each layer of noise away from the last.
const CLOUD_TURN = mat3x3f(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);
const CLOUD_WEIGHTS = vec4f(0.36, 0.55, 0.3, 0.12);

fn skin_at(direction: vec3f, footprint: f32) -> vec4f {
    let texels = footprint * f32(textureDimensions(skin).x) * 0.6;
    return textureSampleLevel(skin, clamped, direction, log2(max(texels, 1.0)));
}

// The optical depth of the clouds over a unit direction, averaged over a footprint.
fn cloud_depth(direction: vec3f, footprint: f32) -> f32 {
    let weather = skin_at(direction, footprint);
    let heaped = weather.g;
    let roughness = mix(0.45, 1.15, heaped);
    let veil = 1.4 * weather.b * weather.b;
    var excess = (weather.r - 0.5) * 3.0;
    if excess < -1.1 * roughness {
        return veil;
    }
    var place = direction / (CLOUD_REPEAT * body.cloud_height);
    var texels = footprint * 64.0 / (CLOUD_REPEAT * body.cloud_height);
    // What is too fine to see still thins an edge out.
    var unseen = 0.03;
    for (var layer = 0; layer < 4; layer++) {
        let weight = CLOUD_WEIGHTS[layer] * roughness;
        if texels < 16.0 {
            let noise = textureSampleLevel(billows, repeated, place + body.drift, log2(max(texels, 1.0))).rg;
            excess += weight * mix(noise.r, noise.g, heaped) * saturate(2.0 - texels / 8.0);
        }
        unseen = max(unseen, 0.9 * weight * saturate(texels / 12.0));
        place = CLOUD_TURN * place * CLOUD_RATIO;
        texels *= CLOUD_RATIO;
    }
    let edge = saturate((excess + unseen) / (2.0 * unseen));
    let thickness = max(excess, unseen * edge * edge);
    return veil + thickness * (5.0 + 16.0 * thickness) * mix(edge, 1.0, saturate(1.0 - 6.0 * unseen));
}

// The share of light from above that gets through a cloud, after any number of bounces.
fn cloud_diffusion(depth: f32) -> f32 {
    return 1.0 / (1.0 + 0.16 * depth);
}

// The share of direct starlight that the clouds let down to a point, given about a unit sphere.
fn cloud_shadow(point: vec3f, footprint: f32) -> f32 {
    let below = saturate((1.0 + body.cloud_height - length(point)) / (0.2 * body.cloud_height));
    if body.cover == CLEAR || body.cover == GIANT || below == 0.0 {
        return 1.0;
    }
    if body.cover == OVERCAST {
        return 1.0 - below;
    }
    let travel = distance_out(point, body.sun, 1.0 + body.cloud_height);
    let blur = max(footprint, max(travel * body.sun_radius * 2.0, 0.08 * body.cloud_height));
    let depth = cloud_depth(normalize(point + body.sun * travel), blur);
    return mix(1.0, mix(exp(-0.5 * depth), cloud_diffusion(depth), 0.3), below);
}

// The luminance of a deep layer of cloud, for an illuminance of 1: Minnaert's law.
fn cloud_top(albedo: vec3f, sun_cosine: f32, eye_cosine: f32) -> vec3f {
    return albedo * max(sun_cosine, 0.0) * pow(max(sun_cosine * eye_cosine, 1e-3), -0.06) * (0.72 + 0.28 * eye_cosine) / PI;
}

// The clouds where a ray meets their layer: luminance times opacity, and opacity.
fn cloud_seen(up: vec3f, ray: vec3f, footprint: f32) -> vec4f {
    let cosine = dot(up, body.sun);
    let slant = dot(up, ray);
    let light = body.light * eclipse(up) * ring_shadow(up);
    let direct = light * risen(body.cloud_height, cosine) * through_to_space(body.cloud_height, cosine);
    let place = sky_place(body.air, body.cloud_height, cosine);
    let ambient = light * textureSampleLevel(irradiance, clamped, place, 0.0).rgb + body.shine * max(dot(up, body.shine_from), 0.0);

    if body.cover == OVERCAST {
        let root = skin_at(up, footprint).rgb;
        let above = direct * cloud_top(root * root, cosine, -slant) + ambient * root * root / PI;
        let below = (direct * max(cosine, 0.0) + ambient) * overcast_share() / PI;
        return vec4f(select(above, below, slant > 0.0), 1.0);
    }

    // A layer seen edge on is sharper across the ray than along it, so this splits the difference.
    let blur = footprint / sqrt(max(abs(slant), 0.01));
    let depth = cloud_depth(up, blur);
    if depth < 1e-3 {
        return vec4f(0.0);
    }
    let sunward = body.sun - up * cosine;
    let ahead = cloud_depth(normalize(up + sunward * max(1.5 * blur, 0.07 * body.cloud_height)), 1.5 * blur);
    // Positive on a side that faces the star.
    let facing = (sqrt(depth) - sqrt(ahead)) / (0.9 + 0.25 * sqrt(depth));
    let opacity = 1.0 - exp(-depth * 0.42 / mix(abs(slant), 1.0, 0.35));

    let lining = lobe_phase(vec3f(0.72), dot(ray, body.sun)).x * exp(-0.3 * (depth + ahead));
    let low = 1.0 - abs(cosine);
    let top = max(0.93 * cosine + 0.07 + 0.26 * low * facing, 0.0) * mix(1.0, 0.72, cloud_diffusion(depth));
    let base = (max(cosine, 0.0) + 0.3 * low * saturate(0.45 + facing)) * cloud_diffusion(0.6 * (depth + ahead));
    let glow = select(top * direct + 0.9 * ambient, base * direct + ambient * (0.35 + 0.65 * cloud_diffusion(depth)), slant > 0.0);
    return vec4f(glow / PI + direct * lining * 0.6, 1.0) * opacity;
}

// The share of daylight that gets under an unbroken deck. Each bounce deepens its colour.
fn overcast_share() -> vec3f {
    let hue = body.albedo / max(body.albedo.r, 1e-3);
    return 0.5 * hue * hue;
}
