// Hulls in a shadow map.

@vertex
fn hull_shadow(corner: Corner, hull: Hull) -> @builtin(position) vec4f {
    return project_shadow(offset_of(corner, hull));
}
