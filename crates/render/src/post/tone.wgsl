@group(1) @binding(2) var bloom: texture_2d<f32>;

// The share of all light that the lens scatters.
const SCATTERED = 0.04;
// The curve's slope in the middle tones.
const SLOPE = 1.75;
// Under this level the slope falls, to this share of itself at black, as a print's does.
const TOE = vec2f(0.11, 0.4);
// How sharply it turns toward white.
const SHOULDER = 2.2;

fn curve(value: vec3f) -> vec3f {
    let steep = max(value * SLOPE * (value + TOE.x * TOE.y) / (value + TOE.x), vec3f(1e-9));
    return steep * pow(1.0 + pow(steep, vec3f(SHOULDER)), vec3f(-1.0 / SHOULDER));
}

// Scaling by the brightest channel keeps hue and saturation. A curve for each channel deepens dark
// colours and pales bright ones, as on film. At last all three are white.
fn film(light: vec3f) -> vec3f {
    let peak = max(peak_of(light), 1e-9);
    let each = curve(light);
    let level = peak_of(each);
    let coloured = mix(light * (level / peak), each, 0.6 + 0.4 * peak / (peak + 1.0));
    return mix(coloured, vec3f(level), peak * peak / (peak * peak + 400.0));
}

fn to_srgb(colour: vec3f) -> vec3f {
    return select(1.055 * pow(max(colour, vec3f(1e-9)), vec3f(1.0 / 2.4)) - 0.055, 12.92 * colour, colour < vec3f(0.0031308));
}

fn from_srgb(colour: vec3f) -> vec3f {
    return select(pow((max(colour, vec3f(0.0)) + 0.055) / 1.055, vec3f(2.4)), colour / 12.92, colour < vec3f(0.04045));
}

// Noise of one step, from a low-discrepancy sequence. It leaves black alone.
fn dithered(encoded: vec3f, pixel: vec2f) -> vec3f {
    let cell = vec2u(pixel);
    let noise = f32((cell.x * 3242174889u + cell.y * 2447445414u) >> 8u) / 16777216.0;
    return encoded + (noise - 0.5) * (0.98 / 255.0);
}

fn developed(in: Covered) -> vec3f {
    let direct = finite(textureLoad(light, vec2u(in.pixel.xy), 0).rgb);
    let scattered = textureSampleLevel(bloom, clamped, in.uv, 0.0).rgb;
    let total = direct + SCATTERED * (scattered - blooming(direct)) + flare(in.pixel.xy);
    return dithered(to_srgb(film(total)), in.pixel.xy);
}

@fragment
fn tone_encoded(in: Covered) -> @location(0) vec4f {
    return vec4f(developed(in), 1.0);
}

// For a target that encodes by itself, or holds floats.
@fragment
fn tone_linear(in: Covered) -> @location(0) vec4f {
    return vec4f(from_srgb(developed(in)), 1.0);
}
