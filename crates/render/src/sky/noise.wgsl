// Three numbers from 0 to 1 for a cell of a lattice.
fn random3(cell: vec3i) -> vec3f {
    var v = bitcast<vec3u>(cell) * 1664525u + 1013904223u;
    v += v.yzx * v.zxy;
    v ^= v >> vec3u(16u);
    v.x += v.y * v.z;
    v.y += v.z * v.x;
    v.z += v.x * v.y;
    return vec3f(v >> vec3u(8u)) / 16777216.0;
}

// Smooth noise from -1 to 1, with features one unit across.
fn value_noise(at: vec3f) -> f32 {
    let cell = floor(at);
    let part = at - cell;
    let t = part * part * (3.0 - 2.0 * part);
    let keys = vec3u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
    let low = bitcast<vec3u>(vec3i(cell)) * keys;
    let high = low + keys;
    let square = vec4u(low.x, high.x, low.x, high.x) ^ vec4u(low.yy, high.yy);
    let face = mix(scrambled(square ^ vec4u(low.z)), scrambled(square ^ vec4u(high.z)), t.z);
    let edge = mix(face.xy, face.zw, t.y);
    return mix(edge.x, edge.y, t.x);
}

fn scrambled(keys: vec4u) -> vec4f {
    let stirred = (keys ^ (keys >> vec4u(15u))) * 0x2c1b3c6du;
    return vec4f(bitcast<vec4i>((stirred ^ (stirred >> vec4u(13u))) * 0x297a2d39u)) / 2147483648.0;
}
