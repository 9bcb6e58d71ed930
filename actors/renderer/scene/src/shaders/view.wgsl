// What every shader knows of the view. Points are measured from the eye, along the world's axes.

struct Light {
    // xyz: where it is. w: one over its falloff.
    place: vec4f,
    // rgb: its colour. a: its intensity.
    glow: vec4f,
}

struct View {
    to_clip: mat4x4f,
    to_shadow: mat4x4f,
    // Points at the sun; its length is the sun's brightness.
    sun: vec3f,
    fog_start: f32,
    sun_color: vec3f,
    // The share of fog gained in a metre.
    fog_rate: f32,
    land_ambient: vec3f,
    // The share of fog on the sky.
    sky_fog: f32,
    mesh_ambient: vec3f,
    // The share of the sky's ambient light that comes into a room with a window.
    sheltered_share: f32,
    fog_color: vec3f,
    seconds: f32,
    // Widest first. x and yz: its scale and offset from the widest. w: a texel's width in metres.
    cascades: array<vec4f, 3>,
    lights: array<Light, 256>,
}

// The rows of a transform, then how this copy of a mesh differs from the others.
struct Instance {
    @location(4) x: vec4f,
    @location(5) y: vec4f,
    @location(6) z: vec4f,
    // Luminosity, diffuse, and how far the image has scrolled. Grass has its reach in z.
    @location(7) look: vec4f,
    // rgb: the colour where there is no image. a: opacity.
    @location(8) color: vec4f,
    // Up to eight lights, a byte each, counted from one. Zero ends the list.
    @location(9) lights: vec2u,
    // The exposure, the least alpha that is not cut out, and 255 where the image's alpha counts.
    @location(10) finish: vec4u,
}

override SHADOWS: bool = false;
// The picture will go through `grading.wgsl`, and may be brighter than white.
override GRADED: bool = false;

// Waves and gusts repeat with each landblock and each period of `view.seconds`, so neither shows a seam.
const PER_METRE = 6.2831853 / 192.0;
const PER_SECOND = 6.2831853 / 20.0;

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var shadow_map: texture_depth_2d_array;
@group(0) @binding(2) var shadow_sampler: sampler_comparison;

fn placed(instance: Instance, point: vec3f) -> vec3f {
    return vec4f(point, 1.0) * mat3x4f(instance.x, instance.y, instance.z);
}

fn sunlight(normal: vec3f) -> vec3f {
    return view.sun_color * max(0.0, dot(normal, view.sun));
}

// Not yet clamped, so that it can be interpolated.
fn fog_at(point: vec3f) -> f32 {
    return (length(point) - view.fog_start) * view.fog_rate;
}

fn fogged(color: vec3f, fog: f32) -> vec3f {
    return mix(color, view.fog_color, saturate(fog));
}

fn limited(light: vec3f) -> vec3f {
    return clamp(light, vec3f(0.0), vec3f(select(1.0, 1.18, GRADED)));
}

// What a solid surface leaves in the alpha channel, for `grading.wgsl`.
fn solid_alpha(clip: vec4f) -> f32 {
    return select(1.0, -1.0 / clip.w, GRADED);
}

// The share of the sun that reaches a point, by the finest cascade that has it.
fn sun_share(point: vec3f, normal: vec3f) -> f32 {
    let widest = (view.to_shadow * vec4f(point, 1.0)).xyz;
    var layer = 0u;
    for (var i = 1u; i < 3u; i++) {
        let at = abs(widest.xy * view.cascades[i].x + view.cascades[i].yz);
        layer = select(layer, i, max(at.x, at.y) < 0.97);
    }
    let cascade = view.cascades[layer];
    // It looks a little off the surface, so that the surface does not shadow itself.
    let off = widest + (view.to_shadow * vec4f(normal * 2.0 * cascade.w, 0.0)).xyz;
    let uv = (off.xy * cascade.x + cascade.yz) * vec2f(0.5, -0.5) + 0.5;
    let step = 0.7 / vec2f(textureDimensions(shadow_map));
    let across = vec2f(step.x, -step.y);
    let lit = textureSampleCompareLevel(shadow_map, shadow_sampler, uv + step, layer, off.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv - step, layer, off.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv + across, layer, off.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv - across, layer, off.z);
    let edge = max(max(abs(widest.x), abs(widest.y)), abs(2.0 * widest.z - 1.0));
    return mix(0.25 * lit, 1.0, smoothstep(0.85, 1.0, edge));
}
