// Models, rooms and sky objects. Light is summed, clamped and multiplied into raw texture bytes.

struct Material {
    // rgb: the colour where there is no image. a: opacity.
    color: vec4f,
    luminosity: f32,
    diffuse: f32,
    // Texels with less alpha than this are cut out.
    cutoff: f32,
    // One where the image's alpha counts, zero where it is ignored.
    image_alpha: f32,
}

@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var image_sampler: sampler;
@group(1) @binding(2) var<uniform> material: Material;

override TEXTURED: bool = false;
override CUT_OUT: bool = false;
override OPAQUE: bool = false;
override ADDITIVE: bool = false;
override ROOM: bool = false;
override SKY: bool = false;

const OPEN_AIR = 0.0;
const SEALED = 2.0;
const SEALED_AMBIENT = vec3f(0.2);
const MAX_LIGHTS = 8u;

struct Corner {
    @location(0) point: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    // xy: where the image is read. z: the fog.
    @location(1) uv: vec3f,
    // rgb: all the light known at the vertex. a: opacity.
    @location(2) light: vec4f,
    // The light that is left in shadow.
    @location(3) shade: vec3f,
    @location(4) shadow: vec3f,
    @location(5) normal: vec3f,
    @location(6) @interpolate(flat, either) lights: vec2u,
}

fn light_number(lights: vec2u, i: u32) -> u32 {
    return (select(lights.x, lights.y, i >= 4u) >> (8u * (i % 4u))) & 0xFFu;
}

// Unchanged while it is small, and never over one.
fn capped(share: f32) -> f32 {
    return share * inverseSqrt(1.0 + share * share);
}

fn brightest(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// Lamps fill the room that is left below white. Clamping each channel would ring a torch in green.
fn with_lamps(steady: vec3f, lamps: vec3f) -> vec3f {
    let wanted = brightest(lamps / max(1.0 - steady, vec3f(1e-3)));
    return steady + lamps * inverseSqrt(1.0 + wanted * wanted);
}

fn light_on_object(point: vec3f, normal: vec3f, lights: vec2u) -> vec3f {
    var total = vec3f(0.0);
    for (var i = 0u; i < MAX_LIGHTS && light_number(lights, i) != 0u; i++) {
        let light = view.lights[light_number(lights, i) - 1u];
        let to_light = light.place.xyz - point;
        let d = max(length(to_light), 0.01);
        let strength = capped(light.glow.a / d) * saturate(1.0 - d / (1.5 * light.place.w));
        total += light.glow.rgb * strength * max(0.0, dot(normal, to_light)) / d;
    }
    return total;
}

fn light_on_wall(point: vec3f, normal: vec3f, lights: vec2u) -> vec3f {
    var total = vec3f(0.0);
    for (var i = 0u; i < MAX_LIGHTS && light_number(lights, i) != 0u; i++) {
        let light = view.lights[light_number(lights, i) - 1u];
        let to_light = light.place.xyz - point;
        let d = max(length(to_light), 0.01);
        let facing = max(0.0, 0.5 * d + dot(normal, to_light)) / (1.5 * max(d, d * d * d));
        let share = facing * light.glow.a * saturate(1.0 - d / (1.3 * light.place.w));
        total += light.glow.rgb * share;
    }
    return total;
}

// Keeps a normal square to its surface under a stretch. A zero normal stays zero.
fn turned(instance: Instance, normal: vec3f) -> vec3f {
    let rows = mat3x3f(instance.x.xyz, instance.y.xyz, instance.z.xyz);
    let stretch = rows[0] * rows[0] + rows[1] * rows[1] + rows[2] * rows[2];
    let long = (normal / max(stretch, vec3f(1e-12))) * rows;
    return long * inverseSqrt(max(dot(long, long), 1e-24));
}

@vertex
fn vertex(corner: Corner, instance: Instance) -> Fragment {
    let point = placed(instance, corner.point);
    let normal = turned(instance, corner.normal);
    let luminosity = select(instance.look.y, material.luminosity, instance.look.y < 0.0);
    let diffuse = select(instance.look.z, material.diffuse, instance.look.z < 0.0);
    let exposure = instance.look.w;

    var shade = luminosity + diffuse * select(view.mesh_ambient, SEALED_AMBIENT, exposure == SEALED);
    if !ROOM && !SKY {
        shade = with_lamps(shade, diffuse * light_on_object(point, normal, instance.lights));
    }
    let lit = shade + diffuse * select(vec3f(0.0), sunlight(normal), exposure == OPEN_AIR);

    var clip = view.to_clip * vec4f(point, 1.0);
    if SKY {
        clip.z = 0.0;
    }
    return Fragment(
        clip,
        point,
        vec3f(corner.uv + instance.scroll, fog_at(point)),
        vec4f(saturate(lit), material.color.a * instance.look.x),
        saturate(shade),
        in_shadow_map(point, normal),
        normal,
        instance.lights,
    );
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    var texel = vec4f(material.color.rgb, 1.0);
    if TEXTURED {
        texel = textureSample(image, image_sampler, in.uv.xy);
    }
    if CUT_OUT && texel.a < material.cutoff {
        discard;
    }
    var light = in.light.rgb;
    if ROOM {
        light = with_lamps(light, material.diffuse * light_on_wall(in.point, in.normal, in.lights));
    } else if SHADOWS && !SKY {
        light = mix(in.shade, light, sun_share(in.shadow));
    }
    var color = texel.rgb * light;
    if SKY {
        color = mix(color, select(view.fog_color, vec3f(0.0), ADDITIVE), view.sky_fog);
    } else if !ADDITIVE {
        color = fogged(color, select(in.uv.z, fog_at(in.point), ROOM));
    }
    return vec4f(color, select(in.light.a * mix(1.0, texel.a, material.image_alpha), 1.0, OPAQUE));
}

struct Caster {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn caster(corner: Corner, instance: Instance) -> Caster {
    return Caster(view.to_shadow * vec4f(placed(instance, corner.point), 1.0), corner.uv);
}

@fragment
fn cut_out_caster(in: Caster) {
    if textureSample(image, image_sampler, in.uv).a < material.cutoff {
        discard;
    }
}
