// Shapes made afresh each frame: silhouettes, rain, debug lines and the surface of a gate.

struct Corner {
    @location(0) point: vec3f,
    @location(1) paint: vec4f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) paint: vec4f,
}

@vertex
fn in_world(corner: Corner) -> Fragment {
    return Fragment(view.to_clip * vec4f(corner.point, 1.0), corner.paint);
}

@fragment
fn painted(in: Fragment) -> @location(0) vec4f {
    return in.paint;
}

// Keep `paint` flat: without that, Mesa 22.3's llvmpipe drops some fans that end in a sliver.
struct Silhouette {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) paint: vec4f,
    @location(1) depth: f32,
}

// The depth goes round the clipper, so a portal nearer than the near plane is still drawn.
@vertex
fn on_screen(corner: Corner) -> Silhouette {
    return Silhouette(vec4f(corner.point.xy, 0.0, 1.0), corner.paint, corner.point.z);
}

@fragment
fn far_away(in: Silhouette) -> @location(0) vec4f {
    return in.paint;
}

struct Pane {
    @builtin(frag_depth) depth: f32,
    @location(0) color: vec4f,
}

@fragment
fn at_its_depth(in: Silhouette) -> Pane {
    return Pane(saturate(in.depth), in.paint);
}

const DEEP = vec3f(0.03, 0.16, 0.52);
const SHALLOW = vec3f(0.22, 0.62, 0.95);
const FOAM = vec3f(0.86, 0.96, 1.0);

// `paint` holds the point on the unit disc, how murky the water is, and how much of it shows.
@fragment
fn water(in: Fragment) -> @location(0) vec4f {
    let t = view.seconds * radians(360.0);
    let p = in.paint.xy;
    let stirred = p + 0.045 * vec2f(sin(9.0 * p.y + 0.3 * t), sin(8.0 * p.x - 0.25 * t));
    let swell = 0.5 * sin(26.0 * length(stirred) - 0.6 * t)
        + 0.25 * sin(31.0 * distance(stirred, vec2f(0.7, 0.5)) - 0.45 * t)
        + 0.25 * sin(37.0 * distance(stirred, vec2f(-0.6, -0.7)) - 0.5 * t);
    let crest = smoothstep(0.35, 0.95, swell);
    let r = length(p);
    let rim = smoothstep(0.72, 1.0, r + 0.05 * swell);
    let murk = in.paint.z;
    let heart = murk * (1.0 - smoothstep(0.0, 0.65, r + 0.08 * swell));

    let body = mix(DEEP, SHALLOW, saturate(0.45 + 0.35 * swell + 0.5 * rim + 0.5 * (1.0 - murk)));
    let color = mix(body, FOAM, saturate(0.5 * crest + 0.55 * rim * rim * rim + 0.85 * heart));
    let clear = 0.04 + 0.16 * crest * (0.3 + r) + 0.8 * rim * rim;
    return vec4f(color, mix(saturate(clear), 1.0, murk) * in.paint.w);
}

// A ball of spray. `paint` holds the point on its unit disc, its own number, and how much of it shows.
@fragment
fn froth(in: Fragment) -> @location(0) vec4f {
    let p = in.paint.xy;
    let q = 5.0 * p + 40.0 * in.paint.z + view.seconds * radians(360.0) * vec2f(0.7, -0.55);
    let churn = sin(q.x + 1.7 * sin(q.y)) * sin(1.3 * q.y + 1.9 * sin(0.8 * q.x));
    let bubbles = sin(3.1 * q.x + 2.0 * churn) * sin(2.7 * q.y - 2.0 * churn);
    let body = smoothstep(1.0, 0.45, length(p) + 0.14 * (churn + 1.0) + 0.05 * bubbles);
    let white = saturate(0.2 + 0.6 * fract(7.0 * in.paint.z) + 0.3 * churn + 0.15 * bubbles + 0.3 * p.y);
    return vec4f(mix(SHALLOW, FOAM * select(1.0, 1.35, GRADED), white), body * in.paint.w);
}
