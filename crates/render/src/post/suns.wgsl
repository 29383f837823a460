// The suns that are in the picture.

struct Probe {
    // The square of pixels that holds its disc.
    centre: vec2f,
    reach: f32,
    // What it would give with nothing in the way.
    illuminance: f32,
    // The sum that its pixels would then have. It is held down to fit in half floats.
    @size(16) drawn: f32,
}

struct Suns {
    probes: array<Probe, 3>,
    count: u32,
    // 1 for spikes and ghosts, or 0.
    artifacts: f32,
}

@group(1) @binding(0) var light: texture_2d<f32>;
@group(1) @binding(1) var<uniform> suns: Suns;
