// Measures what is left of each sun's disc after horizons, eclipses, hulls and air.

// Samples along each side of a probe. A smaller one has a sample for each pixel.
const SAMPLES = 16.0;
// Glare is in proportion to an illuminance of this value, as it is for the Sun at a daylight exposure.
// About it, glare goes by the square root, so that a last sliver still shines and night is not all white.
const DAYLIGHT = 4.0;
const STRONGEST = 60.0;
// Glare fades out over this share of the picture's height as a sun leaves it.
const BORDER = 0.04;

@fragment
fn probe(in: Covered) -> @location(0) vec4f {
    let row = u32(in.pixel.y);
    let column = u32(in.pixel.x);
    if row >= suns.count {
        return vec4f(0.0);
    }
    let sun = suns.probes[row];
    let step = max(2.0 * sun.reach / SAMPLES, 1.0);
    let start = select(sun.centre, floor(sun.centre), step == 1.0) - 0.5 * (SAMPLES - 1.0) * step;
    var sum = vec3f(0.0);
    // Of place, and of its square, in reaches from the centre.
    var moments = vec3f(0.0);
    for (var i = 0u; i < u32(SAMPLES * SAMPLES); i++) {
        let pixel = start + step * vec2f(vec2u(i % u32(SAMPLES), i / u32(SAMPLES)));
        let value = finite(textureSampleLevel(light, clamped, pixel / frame.size, 0.0).rgb);
        let excess = (value - blooming(value)) * f32(all(pixel > vec2f(0.0)) && all(pixel < frame.size));
        let place = (pixel - sun.centre) / sun.reach;
        sum += excess;
        moments += luminance(excess) * vec3f(place, dot(place, place));
    }
    let total = max(luminance(sum), 1e-6);
    if column == 1u {
        let mean = moments / total;
        return vec4f(mean.xy, sqrt(max(2.0 * (mean.z - dot(mean.xy, mean.xy)), 0.0)), 0.0);
    }
    let illuminance = sun.illuminance * min(total * step * step / max(sun.drawn, 1e-6), 1.0);
    let inside = min(sun.centre, frame.size - sun.centre) + sun.reach;
    let fade = smoothstep(0.0, BORDER * frame.size.y, min(inside.x, inside.y));
    return vec4f(sum / total * min(sqrt(DAYLIGHT * illuminance), STRONGEST) * fade, 0.0);
}
