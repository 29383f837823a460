// What other passes ask of a body: the light at a point, and the way from there to the eye.

// A ray through air, and how much of it lies before the clouds.
struct Passage {
    light: vec3f,
    kept: vec3f,
    light_before: vec3f,
    kept_before: vec3f,
}

// Steps are even in the root of the distance from the ray's lowest point, where the air is thickest.
fn march(start: vec3f, ray: vec3f, span: f32, to_clouds: f32, most_steps: f32) -> Passage {
    let sun = normalize(rounded(body.sun));
    let gas_lobe = gas_phase(dot(ray, sun));
    let haze_lobe = mix(lobe_phase(body.air.haze_lobe, dot(ray, sun)), vec3f(0.25 / PI), 0.2);
    let lowest = clamp(-dot(start, ray), 0.0, span);
    let last = sqrt(span - lowest);
    var root = -sqrt(lowest);
    let stride = max((last - root) / most_steps, 0.36 * sqrt(body.air.gas_height));

    var way = Passage(vec3f(0.0), vec3f(1.0), vec3f(0.0), vec3f(1.0));
    var near = 0.0;
    for (var step = 0.0; step < most_steps && root < last; step += 1.0) {
        root = min(root + stride, last);
        let far = lowest + root * abs(root);
        let point = start + ray * 0.5 * (near + far);
        let height = length(point) - 1.0;
        let cosine = dot(point, sun) / (1.0 + height);
        let medium = medium_at(body.air, height);

        let direct = risen(height, cosine) * through_to_space(height, cosine);
        let diffuse = textureSampleLevel(scattered, clamped, sky_place(body.air, height, cosine), 0.0).rgb;
        var glow = direct * (medium.gas * gas_lobe + medium.haze * haze_lobe) + diffuse * (medium.gas + medium.haze);
        if body.cover == OVERCAST && height < body.cloud_height {
            glow = (medium.gas + medium.haze) * overcast_light(cosine) / TAU;
        }
        glow *= eclipse(point) / max(medium.loss, vec3f(1e-12));

        if near < to_clouds && to_clouds <= far {
            let passed = exp(-medium.loss * (to_clouds - near));
            way.light_before = way.light + way.kept * glow * (1.0 - passed);
            way.kept_before = way.kept * passed;
        }
        let passed = exp(-medium.loss * max(far - near, 0.0));
        way.light += way.kept * glow * (1.0 - passed);
        way.kept *= passed;
        near = far;
    }
    let light = body.light * ring_shadow((start + ray * lowest) * vec3f(1.0, body.polar, 1.0));
    way.light *= light;
    way.light_before *= light;
    return way;
}

// The illuminance under an unbroken deck, for starlight of 1.
fn overcast_light(cosine: f32) -> vec3f {
    let sky = textureSampleLevel(irradiance, clamped, sky_place(body.air, body.cloud_height, cosine), 0.0).rgb;
    return (sky + through_to_space(body.cloud_height, cosine) * max(cosine, 0.0)) * overcast_share();
}

// What air and clouds add along a ray, and what they leave of the light behind it.
struct Veil {
    light: vec3f,
    kept: vec3f,
    cloud: f32,
}

// `before` is how far the eye is from the ray's start.
fn veil_along(start: vec3f, ray: vec3f, span: f32, before: f32, most_steps: f32) -> Veil {
    var to_clouds = -1.0;
    if body.cover == WEATHER || body.cover == OVERCAST {
        let layer = 1.0 + body.cloud_height;
        let leaves = distance_out(start, ray, layer);
        to_clouds = select(-2.0 * dot(start, ray) - leaves, leaves, leaves < 0.0 || dot(start, start) < layer * layer);
    }
    let way = march(start, ray, span, to_clouds, most_steps);
    if to_clouds <= 0.0 || to_clouds >= span {
        return Veil(way.light, way.kept, 0.0);
    }
    let reach = before + to_clouds;
    var cloud = cloud_seen(normalize(start + ray * to_clouds), ray, reach / frame.pixels_per_radian);
    // The layer has no thickness, so it gives way softly to the eye and to mountains.
    cloud *= saturate(min(reach, span - to_clouds) / (0.25 * body.cloud_height));
    let light = mix(way.light, way.light_before, cloud.a) + way.kept_before * cloud.rgb;
    return Veil(light, way.kept * (1.0 - cloud.a), cloud.a);
}

// The illuminance facing the star, after the body's own shadow, eclipses, rings, clouds and air.
fn sunlight(point: vec3f) -> vec3f {
    let place = rounded(point);
    let distance_from_centre = max(length(place), 1e-6);
    let cosine = dot(place, normalize(rounded(body.sun))) / distance_from_centre;
    var light = body.light * risen(distance_from_centre / body.core - 1.0, cosine) * eclipse(point) * ring_shadow(point);
    if body.air.depth > 0.0 && any(light > vec3f(0.0)) {
        light *= through_air_to_space(distance_from_centre - 1.0, cosine);
        light *= cloud_shadow(place, distance(point, body.eye) / frame.pixels_per_radian);
    }
    return light;
}

// As `through_to_space`, from any height. A ray from outside is followed in to the top of the air.
fn through_air_to_space(height: f32, cosine: f32) -> vec3f {
    if height <= body.air.depth {
        return through_to_space(height, cosine);
    }
    let nearest = (1.0 + height) * sqrt(max(1.0 - cosine * cosine, 0.0));
    if cosine >= 0.0 || nearest >= 1.0 + body.air.depth {
        return vec3f(1.0);
    }
    let half = through_to_space(nearest - 1.0, 0.0);
    return half * half;
}

// The illuminance that the sky gives level ground.
fn skylight(point: vec3f) -> vec3f {
    let place = rounded(point);
    let height = length(place) - 1.0;
    if body.air.depth == 0.0 || height > body.air.depth {
        return vec3f(0.0);
    }
    let cosine = dot(place, normalize(rounded(body.sun))) / (1.0 + height);
    var share = textureSampleLevel(irradiance, clamped, sky_place(body.air, height, cosine), 0.0).rgb;
    if body.cover == OVERCAST && height < body.cloud_height {
        share = overcast_light(cosine);
    }
    return body.light * share * eclipse(point) * ring_shadow(point);
}

// The sky's luminance in a direction from a point, without the star's disc: for reflections.
fn sky_seen(point: vec3f, direction: vec3f) -> vec3f {
    if body.air.depth == 0.0 {
        return vec3f(0.0);
    }
    let span = max(distance_out(point, direction, 1.0 + body.air.depth), 0.0);
    let way = march(point, direction, span, -1.0, 6.0);
    return select(way.light, skylight(point) / PI, body.cover == OVERCAST);
}

// The luminance of cities at a point of the ground. It gives way to daylight, and to nearness.
fn night_lights(point: vec3f) -> vec3f {
    let dark = saturate(0.3 - 12.0 * dot(point, body.sun));
    if body.cities * dark == 0.0 {
        return vec3f(0.0);
    }
    let up = normalize(point);
    let place = vec2f(0.5 + atan2(-up.z, up.x) / TAU, acos(clamp(up.y, -1.0, 1.0)) / PI);
    let footprint = distance(point, body.eye) / frame.pixels_per_radian;
    let texels = footprint * f32(textureDimensions(city_lights).x) / TAU;
    let level = textureSampleLevel(city_lights, clamped, place, log2(max(texels, 1.0))).r;
    // The map stops at 15 km, so noise stands in for districts.
    let grain = textureSampleLevel(billows, repeated, up * 90.0, log2(max(footprint * 90.0 * 64.0, 1.0))).g;
    let glow = level * level * exp2(2.5 * grain) * saturate(distance(point, body.eye) * 100.0 - 0.3);
    return vec3f(1.0, 0.62, 0.27) * glow * body.cities * dark;
}

// What reaches the eye of a surface's luminance, through air and clouds.
fn through_air(surface: vec3f, point: vec3f, offset: vec3f) -> vec3f {
    var seen = surface;
    if body.air.depth > 0.0 {
        let sight = rounded(offset * body.axes / body.radius);
        let reach = max(length(sight), 1e-12);
        let ray = sight / reach;
        // The way is measured back from the point, which is exact however far the eye is.
        let end = rounded(point);
        let entered = min(distance_out(end, -ray, 1.0 + body.air.depth), reach);
        let span = entered + min(distance_out(end, ray, 1.0 + body.air.depth), 0.0);
        if span > 0.0 {
            let veil = veil_along(end - ray * entered, ray, span, reach - entered, 16.0);
            seen = surface * veil.kept + veil.light;
        }
    }
    return min(seen, vec3f(BRIGHTEST));
}
