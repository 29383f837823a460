// Group 2: the shadows of the ground and of craft.

const CRAFT_MAPS = 2;
const SHADOW_MAPS = 10;
// A craft's shadow has faded into penumbra this many of its widths behind it.
const CRAFT_UMBRA = 150.0;

struct ShadowMap {
    // From an offset to the map, which spans 0 to 1 each way. Depth grows away from the star.
    across: vec4f,
    down: vec4f,
    depth: vec4f,
    // A texel's width and height, in metres. A map that is not in use has none.
    texel: vec2f,
}

@group(2) @binding(0) var<uniform> shadow_maps: array<ShadowMap, SHADOW_MAPS>;
@group(2) @binding(1) var shadow_depths: texture_depth_2d_array;
@group(2) @binding(2) var shadow_sampler: sampler_comparison;

// Where a point is on a map, once lifted off its surface by `lift` texels.
fn on_shadow_map(index: i32, offset: vec3f, normal: vec3f, lift: f32) -> vec3f {
    let map = shadow_maps[index];
    let side = f32(textureDimensions(shadow_depths).x);
    let facing = abs(vec2f(dot(map.across.xyz, normal), dot(map.down.xyz, normal))) * map.texel * side;
    let rise = lift * (dot(facing, map.texel) + 0.3 * min(map.texel.x, map.texel.y));
    let point = vec4f(offset + normal * rise, 1.0);
    return vec3f(dot(map.across, point), dot(map.down, point), dot(map.depth, point));
}

fn lit_on_shadow_map(index: i32, place: vec3f) -> f32 {
    let step = 0.6 / f32(textureDimensions(shadow_depths).x);
    var lit = 0.0;
    for (var tap = 0; tap < 4; tap++) {
        let at = place.xy + step * (vec2f(vec2i(tap & 1, tap >> 1u)) * 2.0 - 1.0);
        lit += textureSampleCompareLevel(shadow_depths, shadow_sampler, at, index, place.z);
    }
    return 0.25 * lit;
}

// The share of the star that neither ground nor craft hides from a surface. Both arguments are in
// the axes of render space.
fn shadow(offset: vec3f, normal: vec3f) -> f32 {
    var lit = 1.0;
    for (var index = 0; index < CRAFT_MAPS && shadow_maps[index].texel.x > 0.0; index++) {
        let place = on_shadow_map(index, offset, normal, 1.5);
        if all(abs(place.xy - 0.5) < vec2f(0.5)) && place.z > 0.0 && place.z < CRAFT_UMBRA {
            let seen = lit_on_shadow_map(index, vec3f(place.xy, min(place.z, 0.9999)));
            lit *= mix(seen, 1.0, place.z / CRAFT_UMBRA);
        }
    }
    // Each cascade fades into the next toward its own border.
    var ground = 0.0;
    var left = 1.0;
    for (var index = CRAFT_MAPS; index < SHADOW_MAPS && left > 0.0; index++) {
        if shadow_maps[index].texel.x > 0.0 {
            let place = on_shadow_map(index, offset, normal, 0.7);
            let inside = 0.5 - abs(place - 0.5);
            let share = left * saturate(min(inside.x, min(inside.y, inside.z)) * 40.0 - 0.1);
            if share > 0.0 {
                ground += share * lit_on_shadow_map(index, place);
                left -= share;
            }
        }
    }
    return lit * (ground + left);
}
