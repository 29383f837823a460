// The valleys that weather cuts.

struct Valleys { layer: u32, plain_slope: f32, rugged_slope: f32, is_trunk: u32 }
struct Drainage { uphill: vec3f, stock: f32, steady: f32 }

var<private> drainage: Drainage;

// From crest to crest, in cells.
const WAVELENGTH = 0.8f;

fn drain_flank(gradient: vec3f, cell: f32) {
    drainage.uphill += gradient * 3.0;
    drainage.stock += sqrt(dot(gradient, gradient)) * (3.0 * cell);
}

// What these valleys add to the height of `hills`, m.
fn cut_valleys(valleys: Valleys, rugged: f32, cell: f32, hills: f32) -> f32 {
    let slope = rugged * valleys.rugged_slope + valleys.plain_slope;
    let full_depth = slope * (cell * WAVELENGTH / 2.0);

    let contour = cross(drainage.uphill, land.up);
    let gentle = slope * 0.1;
    let across = contour * (1.0 / sqrt(dot(contour, contour) + gentle * gentle + 1e-20));
    let steady = drainage.steady * (2.0 - drainage.steady) * dot(across, across);
    let layer = program.simplexes[valleys.layer];
    let stripes = simplex_stripes(layer, land.point, across * (1.0 / WAVELENGTH));
    let cosine = stripes.x;
    let sine = stripes.y;

    var stock = drainage.stock;
    var level = 0.0;
    var uplift = 0.0;
    if valleys.is_trunk != 0u {
        level = hills / sqrt(hills * hills + full_depth * full_depth * 0.06 + 1e-20);
        stock += full_depth * 6.0;
        uplift = full_depth * 0.8;
    }
    let ridge = blend(level, cosine / (sqrt(sine * sine + 0.005) * 0.6 + 1.0), steady);
    let rise = saturate(ridge * 0.53 + 0.5);
    let share = stock / (stock + full_depth + 1e-20);
    let left = full_depth * share * rise;
    let cut = full_depth * share * (1.0 - rise);

    let side = sine / sqrt(sine * sine + 0.7) * 1.3;
    let flank = across * (side * steady * slope * -share);
    let downstream = cross(land.up, across) * (slope * share * 0.75);
    drainage = Drainage(
        drainage.uphill * 0.45 + (downstream + flank) * 1.2,
        (left * 1.5 + (stock - cut) * 0.27) * (ease(rise, 0.6, 1.0) * -0.6 + 1.0),
        steady * ((1.0 - side * side) * steady * -0.5 + 1.0),
    );
    land.gradient += flank;
    land.crest = land.crest * 0.88 + ridge * share * 0.55;
    return uplift - cut;
}
