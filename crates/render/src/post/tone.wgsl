@group(1) @binding(0) var light: texture_2d<f32>;

@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return whole_picture(vertex);
}

@fragment
fn tone(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let colour = textureLoad(light, vec2u(pixel.xy), 0).rgb;
    return vec4f(pow(1.0 - exp(-1.4 * colour), vec3f(1.0 / 2.2)), 1.0);
}
