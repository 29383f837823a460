// The largest shapes: continents and basins, mountain belts, and the climate.

struct Continents {
    warp: u32,
    crust: u32,
    weather: u32,
    has_shore: u32,
    shore: f32,
    relief: f32,
    swell: f32,
    rugged: f32,
    youth: f32,
    caps: f32,
    rain: f32,
    arid: f32,
    eroded: u32,
    per_metre: f32,
    has_belts: u32,
    belts: Belts,
}

struct Belts { lines: u32, stretches: u32, height: f32, strength: f32 }

const SPREAD = 4.0;

fn raise_continents() {
    let own = program.continents;
    if program.surveys.is_earth != 0u {
        land.tone = land.district * 0.4;
        survey_earth(own.per_metre);
        return;
    }

    let swirl = cross(fractal_sloped(own.warp, land.point).gradient, land.up);
    let warped = moved(land.point, swirl * 0.035);
    let crust = fractal_sloped(own.crust, warped);
    let weather = (fractal_value(own.weather, warped) - band(2u) * 0.45) * 3.6;
    let inland = crust.value * SPREAD - own.shore;
    let hilly = ease(land.district * 0.6 + inland * 0.4 + band(4u) * 2.6, -0.4, 2.0);
    var rise = dry_rise(inland) * own.swell;
    var rugged = (hilly * 0.8 + 0.2) * own.rugged;
    if own.has_shore != 0u {
        rise = flooded_rise(inland) * own.relief;
        rugged = hilly * own.rugged * (ease(inland, 0.0, 0.7) * 0.9 + 0.1);
        rise.x += rugged * (0.1 * own.relief);
    }
    land.height = rise.x;
    if own.eroded != 0u {
        land.gradient = crust.gradient * (SPREAD * own.per_metre) * rise.y;
    }

    fill_octaves(rugged, blend(own.youth, 1.0, ease(inland, -0.6, 0.2)));
    land.upland = inland * 0.85 + land.district * 0.3;
    let stripped = ease(inland + weather * 0.6, 0.1, 1.2) * -1.5 + 0.35;
    land.tone = blend(weather * 0.45 + inland * 0.2, stripped + weather * 0.15, own.arid);
    if own.has_belts != 0u {
        fold_belts(own.belts, warped, inland);
    }
    lay_weather(weather, inland);
    if program.surveys.is_moon != 0u {
        survey_moon(own.relief);
    }
}

// The height and its rate of change, as shares of the relief.
fn flooded_rise(inland: f32) -> vec2f {
    let shelf = inland / (abs(inland) * 0.3 + 1.0) * 0.06;
    let height = shelf + ease(inland, 0.5, 1.9) * 0.07 - ease(inland, -0.15, -0.7) * 0.35;
    return vec2f(height, ease(inland, 0.4, 0.9) * 0.04 + 0.06);
}

// The height and its rate of change, as shares of the swell.
fn dry_rise(inland: f32) -> vec2f {
    let height = inland * 0.6 + ease(inland, -0.45, 0.05) * 0.8 - 0.5;
    return vec2f(height, ease(abs(inland + 0.2), 0.25, 0.0) * 2.4 + 0.6);
}

fn lay_weather(weather: f32, inland: f32) {
    let sine = land.up.y + weather * ((1.0 - land.up.y * land.up.y) * 0.05 + 0.004);
    let bands = wave(sine * 1.2) * 0.2 + 0.72;
    land.wet = saturate(bands + weather * 0.2 - max(inland, 0.0) * 0.17) * program.continents.rain;
    land.cold = sine * sine * program.continents.caps;
}

fn fold_belts(belts: Belts, warped: vec3i, inland: f32) {
    let lines = fractal_sloped(belts.lines, warped);
    let stretch = ease(fractal_value(belts.stretches, land.point) * SPREAD, -0.45, 0.6);
    let per_width = max(land.district * -0.7 + 3.8, 1.8);
    let across = lines.value * SPREAD * per_width + band(3u) * 1.1;
    let bell = 1.0 / (across * across + 1.0);
    let ranges = wave(across * 1.3) * 0.22 + 0.78;
    let belt = bell * bell * stretch * clamp(band(4u) * 1.3 + 0.9, 0.2, 1.25);
    let rate = (across * bell * ranges * -4.0 + wave(across * 1.3 + 0.25) * 1.8) * per_width;
    let height = (ease(inland, -0.6, 0.3) * 0.25 + 0.75) * belt * belts.height;
    land.height += height * ranges;
    land.gradient += lines.gradient * (SPREAD * program.continents.per_metre) * (height * rate);
    let core = belt * (belt * -0.35 + 1.25) * (ranges * 0.5 + 0.5);
    resurface(0u, 1.0, core * belts.strength);
}
