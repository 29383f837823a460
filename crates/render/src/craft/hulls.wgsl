// Hulls in the scene, lit by their star and by the body under them.

const PAINT = 0u;
const LIVERY = 1u;
const STEEL = 2u;
const FOIL = 3u;
const GLASS = 4u;
const SOLAR = 5u;
const PLATING = 6u;
const CABIN = 7u;

struct Skin {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(perspective, centroid) offset: vec3f,
    // In the mesh's own axes and units.
    @location(1) local: vec3f,
    @location(2) normal: vec3f,
    @location(3) plate: vec2f,
    @location(4) @interpolate(flat) finish: u32,
    @location(5) @interpolate(flat) turn: vec4f,
    @location(6) @interpolate(flat) sun: vec3f,
    @location(7) @interpolate(flat) light: vec4f,
    @location(8) @interpolate(flat) livery: vec4f,
}

@vertex
fn hull_vertex(corner: Corner, hull: Hull) -> Skin {
    let offset = offset_of(corner, hull);
    return Skin(project(offset), offset, corner.position, corner.normal, corner.plate, corner.finish, hull.turn, hull.sun.xyz, hull.light, hull.livery);
}

struct Material {
    colour: vec3f,
    // The spread of its facets' slopes.
    roughness: f32,
    metal: f32,
    // In the mesh's axes.
    normal: vec3f,
    glow: vec3f,
}

fn chance_at(cell: vec3f) -> vec3f {
    var bits = bitcast<vec3u>(vec3i(floor(cell))) * 1664525u + 1013904223u;
    bits += bits.yzx * bits.zxy;
    bits ^= bits >> vec3u(16u);
    bits += bits.yzx * bits.zxy;
    return vec3f(bits >> vec3u(8u)) / 16777216.0;
}

// The share of a pixel, `blur` wide, that lies on lines of a width at each whole number.
fn ruled(at: f32, width: f32, blur: f32) -> f32 {
    let sharp = saturate((0.5 * width - abs(fract(at + 0.5) - 0.5)) / max(blur, 1e-5) + 0.5) * min(width / blur, 1.0);
    return mix(sharp, width, saturate(2.0 * blur - 0.5));
}

// A grid's cell: armour in smaller panels, with ports in its walls.
fn plating(skin: Skin, pixel: f32) -> Material {
    let facing = abs(skin.normal);
    let across = select(select(skin.local.xy, skin.local.zy, facing.x > 0.6), skin.local.xz, facing.y > 0.6);
    let panel = across * vec2f(0.667, 1.0) + vec2f(0.5 * floor(across.y), 0.0);
    let draw = mix(chance_at(vec3f(panel, skin.plate.y * 64.0)), vec3f(0.5), saturate(pixel - 0.3));
    let seam = max(ruled(panel.x, 0.02, 0.667 * pixel), ruled(panel.y, 0.03, pixel));
    var colour = select(vec3f(0.4, 0.42, 0.45), skin.livery.rgb * 0.8, skin.finish == LIVERY);
    colour *= (0.7 + 0.5 * skin.plate.y) * (0.82 + 0.36 * draw.x) * (1.0 - 0.5 * seam);
    var port = 0.0;
    if skin.finish == CABIN {
        port = ruled(across.x * 2.0, 0.55, 2.0 * pixel) * ruled(skin.local.y / 3.0, 0.1, pixel / 3.0) * smoothstep(0.2, 0.25, skin.plate.x);
    }
    let glow = vec3f(1.0, 0.75, 0.42) * port * 1.3 * skin.livery.w;
    return Material(colour * (1.0 - port), 0.2 + 0.2 * draw.y, 0.25, skin.normal + 0.04 * (draw - 0.5), glow);
}

fn material_of(skin: Skin, pixel: f32, is_cell: bool) -> Material {
    let plain = Material(vec3f(0.78, 0.78, 0.76), 0.22, 0.0, skin.normal, vec3f(0.0));
    var it = plain;
    if skin.finish >= PLATING || (skin.finish == LIVERY && is_cell) {
        return plating(skin, pixel);
    }
    if skin.finish == STEEL {
        it = Material(vec3f(0.24, 0.24, 0.26) * (0.6 + 0.8 * skin.plate.y), 0.28, 0.6, skin.normal, plain.glow);
    } else if skin.finish == FOIL {
        let crease = chance_at(skin.local * 37.0 + 1.5 * sin(skin.local.yzx * 47.0)) - 0.5;
        it = Material(vec3f(0.9, 0.58, 0.16), 0.2, 0.75, skin.normal + 0.35 * crease * saturate(1.5 - 50.0 * pixel), plain.glow);
    } else if skin.finish == GLASS {
        it = Material(vec3f(0.012, 0.018, 0.03), 0.03, 0.0, skin.normal, vec3f(0.012, 0.008, 0.004) * skin.livery.w);
    } else if skin.finish == SOLAR {
        let wires = max(ruled(skin.local.x * 33.0, 0.08, 33.0 * pixel), ruled(skin.local.z * 24.0, 0.06, 24.0 * pixel));
        it = Material(mix(vec3f(0.02, 0.04, 0.16), vec3f(0.45), wires), 0.1, 0.3, skin.normal, plain.glow);
    } else {
        let round = atan2(skin.local.y, skin.local.x + 1e-9) * (12.0 / TAU);
        let along = skin.local.z * 7.0 + 0.3;
        let seam = max(ruled(round, 0.02, 2.0 * pixel / max(length(skin.local.xy), 0.05)), ruled(along, 0.02, 7.0 * pixel));
        let shade = 0.9 + 0.14 * chance_at(vec3f(round, along, 0.0)).x;
        it.colour = select(plain.colour, skin.livery.rgb, skin.finish == LIVERY) * shade * (1.0 - 0.55 * seam);
    }
    return it;
}

// Lambert's, with a lobe of Trowbridge and Reitz's, for an illuminance of 1.
fn reflected(it: Material, normal: vec3f, to_light: vec3f, to_eye: vec3f) -> vec3f {
    let halfway = normalize(to_light + to_eye);
    let square = it.roughness * it.roughness;
    let tilt = saturate(dot(normal, halfway));
    let spread = tilt * tilt * (square - 1.0) + 1.0;
    let between = max(dot(to_light, halfway), 0.3);
    let mirror = mix(mix(vec3f(0.04), it.colour, it.metal), vec3f(1.0), pow(1.0 - between, 5.0));
    let lobe = square / (PI * spread * spread * 4.0 * between * between);
    return (it.colour * (1.0 - it.metal) / PI + mirror * lobe) * saturate(dot(normal, to_light));
}

// The illuminance that the body's day side and its sky give a surface. Vectors are in its axes.
fn bodyshine(point: vec3f, normal: vec3f) -> vec3f {
    let up = normalize(point);
    let size = min(1.0 / length(point), 1.0);
    let lean = dot(normal, up);
    let seen = size * size * saturate((0.5 * size - lean * (1.0 - 0.5 * size)));
    let day = saturate(mix(0.5 + 0.5 * dot(up, body.sun), dot(up, body.sun) + 0.05, size));
    let albedo = select(body.albedo, mix(body.albedo, vec3f(0.5, 0.62, 0.85), 0.45), body.cover == WEATHER);
    return body.light * albedo * seen * day + skylight(point) * (0.5 + 0.5 * lean);
}

@fragment
fn hull_fragment(skin: Skin) -> @location(0) vec4f {
    let pixel = 0.7 * length(fwidth(skin.local));
    let fall = fwidth(skin.plate.x);
    let it = material_of(skin, pixel, fall > 0.0);
    let seam = mix(smoothstep(0.0, 0.03 + fall, skin.plate.x), 0.85, saturate(4.0 * fall));
    let normal = normalize(turned(skin.turn, it.normal));
    let to_eye = -normalize(skin.offset);
    let point = body_point(skin.offset);

    var sun = skin.light.rgb * shadow(skin.offset, normalize(turned(skin.turn, skin.normal)));
    var around = vec3f(skin.light.w * (0.4 + 0.6 * abs(dot(normal, to_eye))));
    var mirrored = around;
    if any(body.light > vec3f(0.0)) {
        sun *= sunlight(point) / max(body.light, vec3f(1e-20));
        around += bodyshine(point, normal * body.axes);
        mirrored += bodyshine(point, reflect(-to_eye, normal) * body.axes);
    }
    let mirror = mix(vec3f(0.04 + 0.3 * pow(1.0 - saturate(dot(normal, to_eye)), 5.0)), it.colour, it.metal);
    let ambient = (it.colour * (1.0 - it.metal) * around + mirror * mirrored) / PI;
    let light = (sun * reflected(it, normal, skin.sun, to_eye) + ambient) * (0.35 + 0.65 * seam) + it.glow;
    return vec4f(through_air(light, point, skin.offset), 1.0);
}
