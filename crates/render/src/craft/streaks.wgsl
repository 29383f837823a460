// A straight stroke between two points: a line of a fixed width, or a glow of a true size.

// The least radius that a glow is drawn with, in points.
const FINEST = 0.7;
// A glow that is smaller than that dims by this power of its size. Light goes by the square, but then
// a tracer would be lost within a kilometre.
const DIMMING = 0.85;

struct Streak {
    // An offset, and a glow's radius in metres.
    @location(0) head: vec4f,
    // An offset, and a line's width in points.
    @location(1) tail: vec4f,
    // Premultiplied.
    @location(2) colour: vec4f,
}

struct Stroke {
    @builtin(position) clip: vec4f,
    // Pixels from the head toward the tail, and across.
    @location(0) @interpolate(linear) place: vec2f,
    // The radius here in pixels, and the share of the colour that is left.
    @location(1) @interpolate(linear) size: vec2f,
    @location(2) @interpolate(flat) span: f32,
    @location(3) @interpolate(flat) colour: vec4f,
}

// Moves an end along its streak until it is on the inner side of a plane.
fn cut(end: vec4f, other: vec4f, plane: vec4f) -> vec4f {
    let own = dot(end, plane);
    return select(end, mix(end, other, own / (own - dot(other, plane))), own < 0.0);
}

@vertex
fn streak(@builtin(vertex_index) vertex: u32, in: Streak) -> Stroke {
    var head = project(in.head.xyz);
    var tail = project(in.tail.xyz);
    // It is cut to a pyramid a little wider than the picture, so that no end lands far outside it.
    var planes = array(vec4f(0.0, 0.0, -2.0, 1.0), vec4f(1.0, 0.0, 0.0, 1.2), vec4f(-1.0, 0.0, 0.0, 1.2), vec4f(0.0, 1.0, 0.0, 1.2), vec4f(0.0, -1.0, 0.0, 1.2));
    for (var n = 0; n < 5; n++) {
        if max(dot(head, planes[n]), dot(tail, planes[n])) < 0.0 {
            return Stroke(vec4f(0.0, 0.0, -1.0, 1.0), vec2f(0.0), vec2f(0.0), 0.0, vec4f(0.0));
        }
        head = cut(head, tail, planes[n]);
        tail = cut(tail, head, planes[n]);
    }
    let run = 0.5 * frame.size * (tail.xy / tail.w - head.xy / head.w);
    let span = length(run);
    let along = select(vec2f(1.0, 0.0), run / span, span > 1e-3);

    let is_tail = vertex >= 2u;
    let end = select(head, tail, is_tail);
    let is_line = in.tail.w > 0.0;
    let real = in.head.w * frame.pixels_per_radian / end.w;
    let radius = select(max(real, FINEST * frame.pixel_ratio), 0.5 * in.tail.w * frame.pixel_ratio, is_line);
    let reach = select(2.0 * radius, radius + 0.5, is_line);
    let beyond = select(reach, 0.0, is_line) * select(-1.0, 1.0, is_tail);
    let across = reach * (2.0 * f32(vertex & 1u) - 1.0);
    let shift = (along * beyond + vec2f(-along.y, along.x) * across) * 2.0 / frame.size;
    let share = select(pow(max(real / radius, 1e-12), DIMMING), 1.0, is_line);
    let place = vec2f(select(0.0, span, is_tail) + beyond, across);
    return Stroke(vec4f(end.xy / end.w + shift, end.z / end.w, 1.0), place, vec2f(radius, share), span, in.colour);
}

@fragment
fn stroke(in: Stroke) -> @location(0) vec4f {
    if in.colour.a > 0.0 {
        return in.colour * saturate(in.size.x + 0.5 - abs(in.place.y));
    }
    let along = clamp(in.place.x, 0.0, in.span);
    let away = (in.place - vec2f(along, 0.0)) / in.size.x;
    let fading = 1.0 - along / (in.span + in.size.x);
    return in.colour * max(in.size.y, 0.0) * fading * max(exp(-dot(away, away)) - 0.018, 0.0);
}
