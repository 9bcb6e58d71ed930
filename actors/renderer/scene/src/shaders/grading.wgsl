// What is done to the whole picture: darker corners, bloom and tone mapping.
//
// The scene's alpha is minus the distance ahead of the eye, where anything solid is seen.

@group(0) @binding(0) var first: texture_2d<f32>;
@group(0) @binding(1) var second: texture_2d<f32>;
@group(0) @binding(2) var third: texture_2d<f32>;
@group(0) @binding(3) var smooth_sampler: sampler;
// x: the cotangent of half the vertical field of view.
@group(0) @binding(4) var<uniform> lens: vec4f;

const OCCLUSION_RADIUS = 0.65;
const OCCLUSION_PAIRS = 6;
const BLOOM = 0.55;
// Brighter than this, colours ease towards white and are no longer clipped.
const SHOULDER = 0.72;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn whole_screen(@builtin(vertex_index) index: u32) -> Fragment {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Fragment(vec4f(uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0), uv);
}

fn read(image: texture_2d<f32>, uv: vec2f) -> vec4f {
    return textureSampleLevel(image, smooth_sampler, uv, 0.0);
}

fn around(image: texture_2d<f32>, uv: vec2f, texels: f32) -> vec4f {
    let step = texels / vec2f(textureDimensions(image));
    let across = vec2f(step.x, -step.y);
    return 0.25 * (read(image, uv + step) + read(image, uv - step) + read(image, uv + across) + read(image, uv - across));
}

fn distance_at(pixel: vec2i) -> f32 {
    let alpha = textureLoad(first, clamp(pixel, vec2i(0), vec2i(textureDimensions(first)) - 1), 0).a;
    return select(1e4, -alpha, alpha < 0.0);
}

// On any plane a point lies midway between two opposite neighbours. In a corner it lies behind.
@fragment
fn occlusion(in: Fragment) -> @location(0) vec4f {
    let size = vec2i(textureDimensions(first));
    let pixel = vec2i(in.uv * vec2f(size));
    let distance = distance_at(pixel);
    let pixels_a_metre = 0.5 * f32(size.y) * lens.x / distance;
    let reach = min(OCCLUSION_RADIUS * pixels_a_metre, 0.1 * f32(size.y));
    let cell = vec2u(in.clip.xy) % 4u;
    let jitter = f32((cell.x * 4u + cell.y) * 7u % 16u) / 16.0;
    var total = 0.0;
    for (var i = 0; i < OCCLUSION_PAIRS; i++) {
        let turn = (f32(i) + jitter) / f32(OCCLUSION_PAIRS);
        let pixels = reach * (0.2 + 0.8 * fract(0.618 * f32(i) + 3.0 * jitter));
        let step = vec2i(pixels * vec2f(cos(3.1416 * turn), sin(3.1416 * turn)));
        let pair = vec2f(distance_at(pixel + step), distance_at(pixel - step));
        let behind = distance - 2.0 / (1.0 / pair.x + 1.0 / pair.y);
        // What merely stands in front, far nearer the eye, hides no light.
        let is_near = smoothstep(1.7, 0.7, (distance - min(pair.x, pair.y)) / OCCLUSION_RADIUS);
        let is_seen = all(abs(step) <= min(pixel, size - 1 - pixel));
        total += select(0.0, is_near, is_seen) * saturate(1.6 * behind * pixels_a_metre / (pixels + 2.0) - 0.08);
    }
    return vec4f(1.0 - 0.8 * smoothstep(70.0, 35.0, distance) * total / f32(OCCLUSION_PAIRS));
}

@fragment
fn glare(in: Fragment) -> @location(0) vec4f {
    let color = around(first, in.uv, 1.0).rgb;
    return vec4f(min(color, vec3f(3.0)) * smoothstep(0.95, 1.5, max(color.r, max(color.g, color.b))), 1.0);
}

// Its reach is a share of the picture's height, whatever the resolution.
fn blurred(uv: vec2f, direction: vec2f) -> vec4f {
    let size = vec2f(textureDimensions(first));
    var total = vec4f(0.0);
    for (var i = -5; i <= 5; i++) {
        total += read(first, uv + direction * f32(i) * 0.008 * size.y / size) * exp(-0.42 * abs(f32(i)));
    }
    return total / total.a;
}

@fragment
fn blur_across(in: Fragment) -> @location(0) vec4f {
    return blurred(in.uv, vec2f(1.0, 0.0));
}

@fragment
fn blur_down(in: Fragment) -> @location(0) vec4f {
    return blurred(in.uv, vec2f(0.0, 1.0));
}

fn eased(color: vec3f) -> vec3f {
    let over = max(color - SHOULDER, vec3f(0.0)) / (1.0 - SHOULDER);
    return min(color, vec3f(SHOULDER)) + (1.0 - SHOULDER) * (1.0 - exp(-over));
}

@fragment
fn compose(in: Fragment) -> @location(0) vec4f {
    let scene = textureLoad(first, vec2i(in.clip.xy), 0).rgb;
    let openness = mix(around(second, in.uv, 1.0).r, 1.0, smoothstep(0.9, 1.4, max(scene.r, scene.b)));
    let color = scene * openness + BLOOM * read(third, in.uv).rgb;
    // Easing each channel alone would bleach a crystal, and easing all alike would dull a flame.
    let peak = max(max(color.r, color.g), max(color.b, 1e-3));
    let toned = mix(eased(color), color * eased(vec3f(peak)) / peak, 0.6);
    // Contrast is added to the brights only, or the night would be lost.
    return vec4f(max(toned, mix(toned, smoothstep(vec3f(0.0), vec3f(1.0), toned), 0.3)), 1.0);
}
