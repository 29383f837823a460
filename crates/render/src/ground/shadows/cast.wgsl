// Group 0 of a pass that draws a shadow map.

@group(0) @binding(0) var<uniform> to_shadow_map: mat3x4f;

// What lies between the star and the map's box is pressed onto the box's near side.
fn project_shadow(offset: vec3f) -> vec4f {
    let place = vec4f(offset, 1.0) * to_shadow_map;
    return vec4f((place.xy * 2.0 - 1.0) * vec2f(1.0, -1.0), max(place.z, 0.0), 1.0);
}
