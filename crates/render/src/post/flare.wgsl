// A sun's halo, and the spikes and ghosts of a lens. They belong to the lens and not to the sky, so
// lengths are shares of the picture's height, and a zoom leaves them alone.

@group(1) @binding(3) var seen: texture_2d<f32>;

// The width of the halo's core.
const CORE = 0.004;
// An iris of six blades makes six spikes. These are the directions of their three lines.
const SPIKES = array(vec2f(0.9781, 0.2079), vec2f(0.3090, 0.9511), vec2f(-0.6691, 0.7431));
// Each ghost's tint, and its place along the line from the picture's middle to the sun.
const GHOSTS = array(
    vec4f(0.9, 0.6, 0.25, 0.45), vec4f(0.3, 0.9, 0.6, -0.28), vec4f(0.35, 0.5, 1.0, -0.55),
    vec4f(1.0, 0.45, 0.7, -0.68), vec4f(0.25, 0.6, 0.9, -1.15),
);
const GHOST_RADII = array(0.022, 0.014, 0.05, 0.024, 0.11);

fn halo(beyond_limb: f32) -> f32 {
    let distance = beyond_limb + CORE;
    return (1.0e-5 / distance + 5.0e-5) / (distance * distance) / (1.0 + 12.0 * distance * distance);
}

fn spikes(away: vec2f, radius: f32) -> vec3f {
    let distance = length(away) + CORE;
    // A spike is the image of the disc, drawn out, so a wide disc makes a wide and faint one.
    let width = 0.25 * radius + 0.6 / frame.size.y + 0.004 * distance;
    var sum = 0.0;
    for (var i = 0; i < 3; i++) {
        let across = dot(away, vec2f(-SPIKES[i].y, SPIKES[i].x)) / width;
        sum += 1.0 / ((1.0 + across * across) * (1.0 + across * across));
    }
    // Flaws in the glass add a fine, uneven fringe.
    let angle = atan2(away.y, away.x + 1e-9);
    let fringe = (1.0 + sin(23.0 * angle + 2.0 * sin(7.0 * angle))) * (1.0 + sin(41.0 * angle + 3.0 * sin(10.0 * angle)));
    // Longer waves are bent farther.
    let fall = exp(-distance * vec3f(6.0, 6.6, 7.2)) / (distance * distance);
    return fall * (sum * 1.1e-6 / width + fringe * 4.0e-5 / (1.0 + 60.0 * radius));
}

fn ghosts(place: vec2f, sun: vec2f) -> vec3f {
    var sum = vec3f(0.0);
    for (var i = 0; i < 5; i++) {
        let away = (place - GHOSTS[i].w * sun) / GHOST_RADII[i];
        let flats = max(abs(dot(away, SPIKES[0])), max(abs(dot(away, SPIKES[1])), abs(dot(away, SPIKES[2]))));
        let out = mix(flats, length(away), 0.35);
        sum += GHOSTS[i].rgb * (1.0 - smoothstep(0.85, 1.0, out)) * (0.6 + 0.4 * out * out) / GHOST_RADII[i];
    }
    return 2.5e-5 * sum;
}

fn flare(pixel: vec2f) -> vec3f {
    var sum = vec3f(0.0);
    let place = (pixel - 0.5 * frame.size) / frame.size.y;
    for (var i = 0u; i < suns.count; i++) {
        let strength = textureLoad(seen, vec2u(0u, i), 0).rgb;
        if peak_of(strength) < 1e-3 {
            continue;
        }
        let visible = textureLoad(seen, vec2u(1u, i), 0).xyz * suns.probes[i].reach;
        let sun = (suns.probes[i].centre + visible.xy - 0.5 * frame.size) / frame.size.y;
        let radius = visible.z / frame.size.y;
        var spread = vec3f(halo(max(distance(place, sun) - radius, 0.0) + 0.15 * radius));
        if suns.artifacts > 0.0 {
            spread += spikes(place - sun, radius) + ghosts(place, sun);
        }
        sum += strength * spread;
    }
    return sum;
}
