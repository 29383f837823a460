struct Field {
    // From the universe's axes to render space's.
    axes: mat3x3f,
    // From where the stars were listed to the eye, in parsecs.
    shift: vec3f,
    // From lux to flux at the sky's exposure.
    to_flux: f32,
    // The scene's exposure over the sky's.
    plain_share: f32,
    // The flux past which the sky's extra exposure gives way.
    knee: f32,
    // The star that is drawn as a body instead.
    home: u32,
}

@group(1) @binding(0) var<uniform> field: Field;

// `light` is in lux from a parsec away.
@vertex
fn star(
    @builtin(vertex_index) vertex: u32,
    @builtin(instance_index) index: u32,
    @location(0) position: vec3f,
    @location(1) light: vec3f,
) -> Spot {
    let offset = position - field.shift;
    let square = max(dot(offset, offset), 1e-10);
    let flux = luminance(light) * field.to_flux / square;
    // As `Photometer::extra`.
    let extra = flux * (1.0 - field.plain_share);
    let drawn = flux * field.plain_share + extra * pow(1.0 + extra / field.knee, -YIELD);
    let colour = light / luminance(light) * f32(index != field.home);
    return spot(vertex, project_far(field.axes * offset), colour * drawn);
}

@vertex
fn body(@builtin(vertex_index) vertex: u32, @location(0) direction: vec3f, @location(1) flux: vec3f) -> Spot {
    return spot(vertex, project_far(direction), flux);
}
