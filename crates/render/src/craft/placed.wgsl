// A mesh's corner, and the craft that it is drawn for.

struct Corner {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // The share of the way from a plate's edge to its middle, and its shade from 0 to 1.
    @location(2) plate: vec2f,
    @location(3) finish: u32,
}

struct Hull {
    // Its offset, and the metres in a unit of its mesh.
    @location(4) place: vec4f,
    @location(5) turn: vec4f,
    // Toward its star.
    @location(6) sun: vec4f,
    // The star's illuminance, and the light that fills in from all sides.
    @location(7) light: vec4f,
    // Its colour, and the strength of its lamps.
    @location(8) livery: vec4f,
}

fn offset_of(corner: Corner, hull: Hull) -> vec3f {
    return hull.place.xyz + turned(hull.turn, corner.position) * hull.place.w;
}
