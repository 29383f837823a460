// Tiles in a shadow map.

@group(1) @binding(0) var rises: texture_2d_array<f32>;

@vertex
fn tile_shadow(leaf: Leaf, @builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return project_shadow(mesh_point(leaf, vertex).local);
}
