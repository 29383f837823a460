// Paints a face of a body's cube map: the weather of a world with seas, or the bands of a giant.

struct Storm {
    centre: vec3f,
    radius: f32,
    // What an oval is painted with, and how fully. For weather, alpha is the cloud that it adds.
    colour: vec4f,
    // Radians at the middle.
    twist: f32,
    // Its width over its height.
    stretch: f32,
}

struct Climate {
    // Where in the noise this body lies.
    shift: vec3f,
    // Added to the weather everywhere.
    cloudiness: f32,
    storms: array<Storm, 32>,
}

@group(1) @binding(0) var<uniform> climate: Climate;
// From the south pole to the north: albedo, and how turbulent. Or the level above, for `halve`.
@group(1) @binding(1) var source: texture_2d<f32>;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) direction: vec3f,
}

@vertex
fn face(@builtin(vertex_index) vertex: u32, @builtin(instance_index) side: u32) -> Corner {
    let clip = whole_picture(vertex);
    let u = clip.x;
    let v = clip.y;
    var faces = array(vec3f(1.0, v, -u), vec3f(-1.0, v, u), vec3f(u, 1.0, -v), vec3f(u, -1.0, v), vec3f(u, v, 1.0), vec3f(-u, v, -1.0));
    return Corner(clip, faces[side]);
}

@fragment
fn halve(corner: Corner) -> @location(0) vec4f {
    return textureSampleLevel(source, clamped, 2.0 * corner.clip.xy / vec2f(textureDimensions(source)), 0.0);
}

fn slope_at(cell: vec3i) -> vec3f {
    var bits = dot(bitcast<vec3u>(cell), vec3u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu));
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 13u)) * 0x297a2d39u;
    return vec3f((vec3u(bits) >> vec3u(2u, 12u, 22u)) & vec3u(1023u)) / 511.5 - 1.0;
}

// Simplex noise within about 1 of zero: its slope, then its value.
fn noise(at: vec3f) -> vec4f {
    let place = at + climate.shift;
    let cell = floor(place + dot(place, vec3f(1.0 / 3.0)));
    let within = place - cell + dot(cell, vec3f(1.0 / 6.0));
    let ahead = step(within.yzx, within);
    var corners = array(vec3f(0.0), min(ahead, 1.0 - ahead.zxy), max(ahead, 1.0 - ahead.zxy), vec3f(1.0));
    var sum = vec4f(0.0);
    for (var n = 0; n < 4; n++) {
        let away = within - corners[n] + f32(n) / 6.0;
        let slope = slope_at(vec3i(cell + corners[n]));
        let near = max(0.5 - dot(away, away), 0.0);
        let rise = dot(slope, away);
        sum += near * near * vec4f(near * slope - 6.0 * rise * away, near * rise);
    }
    return 30.0 * sum;
}

fn fractal(at: vec3f, octaves: i32, gain: f32) -> f32 {
    var place = at;
    var weight = 1.0;
    var sum = 0.0;
    for (var octave = 0; octave < octaves; octave++) {
        sum += weight * noise(place).w;
        place = place.yzx * 2.07 + 3.1;
        weight *= gain;
    }
    return sum;
}

// Carries a direction along the contours of noise, as a wind that neither gathers nor spreads.
fn stirred(direction: vec3f, scale: vec3f, distance: f32) -> vec3f {
    var place = direction;
    for (var step = 0; step < 2; step++) {
        place = normalize(place + cross(place, noise(place * scale).xyz * scale) * distance / dot(scale, scale) * 1.5);
    }
    return place;
}

struct Swirled {
    direction: vec3f,
    // The storms' colours times their cover, and that cover.
    paint: vec4f,
}

fn swirled(direction: vec3f) -> Swirled {
    var out = Swirled(direction, vec4f(0.0));
    for (var n = 0; n < 32; n++) {
        let storm = climate.storms[n];
        if distance(out.direction, storm.centre) >= 2.2 * storm.radius * storm.stretch {
            continue;
        }
        let east = normalize(vec3f(storm.centre.z, 0.0, -storm.centre.x));
        let north = cross(storm.centre, east);
        let local = vec2f(dot(out.direction, east) / storm.stretch, dot(out.direction, north));
        let away = length(local) / storm.radius;
        let angle = storm.twist * smoothstep(2.2, 0.0, away) / (1.0 + 1.5 * away * away);
        let shift = local * cos(angle) + vec2f(-local.y, local.x) * sin(angle) - local;
        out.direction = normalize(out.direction + east * shift.x * storm.stretch + north * shift.y);
        out.paint += vec4f(storm.colour.rgb, 1.0) * storm.colour.a * smoothstep(1.05, select(0.0, 0.75, storm.colour.r > 0.0), away);
    }
    return out;
}

fn bump(at: f32, centre: f32, width: f32) -> f32 {
    return exp(-(at - centre) * (at - centre) / (width * width));
}

// How much cloud there is, about a half; how heaped it is; and the cirrus above it.
@fragment
fn weather(corner: Corner) -> @location(0) vec4f {
    let up = normalize(corner.direction);
    let storms = swirled(up);
    let large = stirred(storms.direction, vec3f(2.4, 3.2, 2.4), 0.085);
    let place = stirred(stirred(large, vec3f(8.0), 0.05), vec3f(23.0), 0.035);
    let latitude = abs(place.y);

    // Air rises at the equator and along the polar fronts, and sinks between.
    let westerly = smoothstep(0.35, 0.65, latitude);
    let belts = 0.3 * bump(place.y, 0.08, 0.09) - 0.26 * bump(latitude, 0.36, 0.17) + 0.2 * bump(latitude, 0.8, 0.16);
    // Fronts trail toward the equator and the west.
    let lean = 1.3 * latitude;
    let trailed = vec3f(place.x * cos(lean) - place.z * sin(lean), place.y, place.x * sin(lean) + place.z * cos(lean));
    let front = 1.0 - abs(noise(trailed * vec3f(1.9, 1.2, 1.9) + 17.0).w) * 3.2;
    let fronts = westerly * (0.62 * smoothstep(0.1, 1.0, front) - 0.2);
    let patches = 0.6 * fractal(place * vec3f(2.6, 3.8, 2.6), 4, 0.62) + 0.17 * fractal(mix(large, place, 0.8) * 26.0, 4, 0.68) + 0.06;
    let amount = climate.cloudiness + belts + fronts + patches + storms.paint.a;

    let heaped = saturate(0.85 - 1.1 * fronts - 0.3 * westerly + 0.7 * noise(large * 4.3 + 9.0).w);
    let wisps = fractal(place * vec3f(7.0, 30.0, 7.0) + 5.0, 3, 0.65);
    let cirrus = saturate(0.75 * (amount + 0.42) + 0.3 * wisps) * smoothstep(-0.3, 0.5, noise(large * 3.1 + 31.0).w + fronts);
    return vec4f(0.5 + amount / 3.0, heaped, cirrus, 1.0);
}

fn band_at(direction: vec3f) -> vec4f {
    return textureSampleLevel(source, clamped, vec2f(0.5 + asin(clamp(direction.y, -1.0, 1.0)) / PI, 0.5), 0.0);
}

@fragment
fn bands(corner: Corner) -> @location(0) vec4f {
    let storms = swirled(normalize(corner.direction));
    var place = storms.direction;
    // Eddies come in trains, and leave calm stretches between.
    let unrest = band_at(place).a * (0.75 + 0.9 * noise(place * vec3f(2.0, 9.0, 2.0)).w);
    place = stirred(place, vec3f(46.0, 70.0, 46.0), 0.11 * unrest);
    place = stirred(place, vec3f(17.0, 30.0, 17.0), 0.17 * unrest);
    place = stirred(place, vec3f(5.0, 16.0, 5.0), 0.09 * unrest);
    let band = band_at(place);
    let streaks = fractal(place * vec3f(3.0, 60.0, 3.0), 3, 0.7) * (0.035 + 0.13 * band.a);
    let puffs = smoothstep(0.25, 0.9, fractal(place * vec3f(14.0, 34.0, 14.0) + 7.0, 3, 0.65)) * band.a * band.a;
    let albedo = mix(band.rgb, vec3f(1.25 * band.r + 0.05), 0.7 * puffs);
    let painted = albedo * (1.0 - min(storms.paint.a, 1.0)) + storms.paint.rgb / max(storms.paint.a, 1.0);
    return vec4f(sqrt(saturate(painted * (1.0 + streaks))), 1.0);
}
