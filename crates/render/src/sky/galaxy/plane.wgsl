// What the galaxy's shaders share. Lengths are parsecs, in the galaxy's axes.

const SOL_RADIUS = 8178.0;
const DUST_HEIGHT = 105.0;
// Dust's optical depth in red, green and blue, over that in the visual band.
const REDDENING = vec3f(0.82, 1.0, 1.24);

struct Covered {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> Covered {
    let corner = whole_picture(vertex);
    return Covered(corner, corner.xy * vec2f(0.5, -0.5) + 0.5);
}

// The depth of layers of unit density in the plane, from the plane up to a height.
fn column(height: f32, scales: vec4f) -> vec4f {
    return sign(height) * scales * (1.0 - exp(-abs(height) / scales));
}
