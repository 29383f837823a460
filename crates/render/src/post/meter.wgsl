@group(0) @binding(0) var light: texture_2d<f32>;
@group(0) @binding(1) var<storage, read_write> bins: array<atomic<u32>, 64>;

var<workgroup> tally: array<atomic<u32>, 64>;

// Each invocation counts four pixels by four. Neighbours mostly share a bin, so it adds whole runs.
@compute @workgroup_size(8, 8)
fn count(@builtin(global_invocation_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
    let size = textureDimensions(light);
    var last = 0u;
    var run = 0u;
    for (var i = 0u; i < 16u; i++) {
        let pixel = block.xy * 4u + vec2u(i & 3u, i >> 2u);
        if all(pixel < size) {
            let value = dot(textureLoad(light, pixel, 0).rgb, vec3f(0.2126, 0.7152, 0.0722));
            let bin = min(u32(clamp(2.0 * (log2(max(value, 1e-12)) - LOWEST), 0.0, 63.0)), 63u);
            if bin != last {
                atomicAdd(&tally[last], run);
                last = bin;
                run = 0u;
            }
            run++;
        }
    }
    atomicAdd(&tally[last], run);
    workgroupBarrier();
    let total = atomicLoad(&tally[lane]);
    if total > 0u {
        atomicAdd(&bins[lane], total);
    }
}
