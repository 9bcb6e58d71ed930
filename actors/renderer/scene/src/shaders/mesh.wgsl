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
override WALL: bool = false;
override SKY: bool = false;

const OPEN_AIR = 0.0;
const SEALED = 2.0;
const SEALED_AMBIENT = vec3f(0.2);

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

    let daylight = view.mesh_ambient * select(view.sheltered_share, 1.0, exposure == OPEN_AIR);
    var shade = luminosity + diffuse * select(daylight, SEALED_AMBIENT, exposure == SEALED);
    if !ROOM && !WALL && !SKY {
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
    if SHADOWS && !ROOM && !SKY {
        light = mix(in.shade, light, sun_share(in.shadow));
    }
    if ROOM || WALL {
        light = with_lamps(light, material.diffuse * light_on_wall(in.point, in.normal, in.lights));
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
