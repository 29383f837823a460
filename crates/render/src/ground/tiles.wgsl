// Tiles in the scene.

// A pixel is taken as no longer than this many times its width.
const MOST_STRETCH = 24.0;

struct TileFragment {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(perspective, centroid) local: vec3f,
    // The share of the way across the tile, and the detail.
    @location(1) @interpolate(perspective, centroid) place: vec3f,
    @location(2) @interpolate(flat) region: vec4u,
    @location(3) @interpolate(flat) slots: vec2u,
    // 1, but Mesa's software driver scales all that it takes at a centroid by a small error.
    @location(4) @interpolate(perspective, centroid) unit: f32,
    // In the body's radii. A wide triangle sags into the air and a skirt hangs into it, which this does not.
    @location(5) radius: f32,
}

@vertex
fn tile_vertex(leaf: Leaf, @builtin(vertex_index) vertex: u32) -> TileFragment {
    let at = mesh_point(leaf, vertex);
    let radius = length(body.eye + at.local / body.radius) + at.sunk / body.radius;
    return TileFragment(project(body.axes * at.local), at.local, vec3f(at.share, at.detail), leaf.region, leaf.slots, 1.0, radius);
}

// Shading morphs from the parent's as the shape does.
fn lie_at(tile: TileFragment) -> Lie {
    let own = read_tile(tile.slots.x, tile.place.xy);
    if tile.place.z > 0.999 {
        return own;
    }
    let in_parent = 0.5 * (vec2f(tile.region.xy & vec2u(1u)) + tile.place.xy);
    return blend_lies(read_tile(tile.slots.y, in_parent), own, tile.place.z);
}

// A pixel's outline is worked out from the ray, since triangles near the horizon are too thin for
// derivatives.
fn spot_at(tile: TileFragment, cube: vec3f, gradients: mat2x3f, normal: vec3f) -> Spot {
    var spot: Spot;
    let flat = body.eye + tile.local / body.radius;
    spot.point = flat * clamp(tile.radius / length(flat), 1.0, 1.01);
    spot.up = normalize(face_axes(tile.region.w) * cube);
    let range = length(tile.local);
    spot.to_eye = -tile.local / range;
    let scale = pow(dot(cube, cube), -0.75);
    spot.across = gradients * scale;
    spot.face_metres = 2.0 * scale * length(spot.point) * body.radius;
    spot.corner = (tile.region.xy << vec2u(31u - tile.region.z)) << vec2u(1u);
    spot.within = tile.place.xy * 0.5 * tile_width(tile.region);
    spot.pixel = range / frame.pixels_per_radian;

    let sideways = normalize(cross(normal, spot.to_eye) + gradients[0] * 1e-3);
    let stretch = 1.0 / max(abs(dot(normal, spot.to_eye)), 1.0 / MOST_STRETCH);
    let width = spot.pixel / spot.face_metres;
    spot.narrow = sideways * spot.across * width;
    spot.long = cross(sideways, normal) * spot.across * (width * mix(stretch, pow(stretch, 0.4), surface.isotropic));
    return spot;
}

// How much of a pixel is open sea, and its depth in metres.
fn sea_at(spot: Spot, lie: Lie, map: vec3f, cell: f32) -> vec2f {
    let edge = 0.03 * clamp(spot.pixel / cell, 0.05, 1.0) + 0.1 * smoothstep(100.0, 3000.0, spot.pixel);
    var sea = vec2f(smoothstep(edge, -edge, lie.soft.x) * surface.has_sea, max(-shore_height(lie), 0.0));
    if surface.map == EARTH {
        // The map's lakes and coasts have no depth in the terrain.
        let far = map_share(spot);
        sea = vec2f(mix(sea.x, mapped_water(map), far * far), sea.y + 30.0 * far);
        let inland = smoothstep(0.0, 0.3, lie.soft.x) * far;
        return vec2f(sea.x * (1.0 - smoothstep(0.3, 0.7, lie.soft.y) * (1.0 - inland)), sea.y);
    }
    return vec2f(sea.x * smoothstep(0.7, 0.3, lie.soft.y), sea.y);
}

@fragment
fn tile_fragment(in: TileFragment) -> @location(0) vec4f {
    let tile = TileFragment(in.clip, in.local / in.unit, in.place / in.unit, in.region, in.slots, 1.0, in.radius);
    let lie = lie_at(tile);
    let axes = face_axes(tile.region.w);
    let cube = on_face(tile.region, tile.place.xy);
    let gradients = mat2x3f(axes[0] - axes[2] * cube.x, axes[1] - axes[2] * cube.y) * length(cube);
    let normal = normalize(normalize(axes * cube) - gradients * lie.slope);
    let spot = spot_at(tile, cube, gradients, normal);

    var map = vec3f(0.0);
    if surface.map != UNMAPPED {
        map = read_map(spot.up, spot.pixel * inverseSqrt(max(dot(spot.up, spot.to_eye), 0.1)));
    }
    let sea = sea_at(spot, lie, map, spot.face_metres * 0.5 * tile_width(tile.region) / TILE_CELLS);
    let offset = body.axes * tile.local;
    let sun = sunlight(spot.point);
    var lit = 0.0;
    if any(sun > vec3f(0.0)) {
        lit = shadow(offset, body.axes * normal);
    }

    var light = vec3f(0.0);
    if sea.x < 1.0 {
        let land = land_at(spot, lie, normal, map);
        // No bump catches the light on a slope that faces away from it.
        let reached = lit * land.lit * smoothstep(-0.04, 0.02, dot(normal, body.sun));
        light = (land_luminance(land.albedo, land.normal, spot.point, spot.to_eye, sun, reached) + land.glow + night_lights(spot.point)) * (1.0 - sea.x);
    }
    if sea.x > 0.0 {
        light += sea_luminance(spot, sea.y, sun * lit) * sea.x;
    }
    return vec4f(through_air(light, spot.point, offset), 1.0);
}
