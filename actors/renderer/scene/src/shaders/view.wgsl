// What every shader knows of the view. Points are measured from the eye, along the world's axes.

struct Light {
    // xyz: where it is. w: its falloff.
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
    // The width of a texel of the shadow map, in metres.
    shadow_texel: f32,
    fog_color: vec3f,
    seconds: f32,
    // The share of the sky's ambient light that comes into a room with a window.
    sheltered_share: f32,
    lights: array<Light, 256>,
}

// The rows of a transform, then how this copy of a mesh differs from the others.
struct Instance {
    @location(4) x: vec4f,
    @location(5) y: vec4f,
    @location(6) z: vec4f,
    // Opacity, luminosity and diffuse (negative: the material's), and the exposure.
    @location(7) look: vec4f,
    @location(8) scroll: vec2f,
    // Up to eight lights, a byte each, counted from one. Zero ends the list.
    @location(9) lights: vec2u,
}

override SHADOWS: bool = false;

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var shadow_map: texture_depth_2d;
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

// Looks a little off the surface, so that it does not shadow itself.
fn in_shadow_map(point: vec3f, normal: vec3f) -> vec3f {
    if !SHADOWS {
        return vec3f(0.0);
    }
    return (view.to_shadow * vec4f(point + normal * 2.0 * view.shadow_texel, 1.0)).xyz;
}

// The share of the sun that reaches a point. Shadows fade out towards the map's edge.
fn sun_share(point: vec3f) -> f32 {
    let uv = point.xy * vec2f(0.5, -0.5) + 0.5;
    let step = 0.6 / vec2f(textureDimensions(shadow_map));
    let across = vec2f(step.x, -step.y);
    let lit = textureSampleCompareLevel(shadow_map, shadow_sampler, uv + step, point.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv - step, point.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv + across, point.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv - across, point.z);
    let edge = max(max(abs(point.x), abs(point.y)), abs(2.0 * point.z - 1.0));
    return mix(0.25 * lit, 1.0, smoothstep(0.85, 1.0, edge));
}
