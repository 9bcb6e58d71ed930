// Models, rooms and sky objects. Light is summed, limited and multiplied into raw texture bytes.

@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var image_sampler: sampler;

override TEXTURED: bool = false;
override CUT_OUT: bool = false;
override OPAQUE: bool = false;
override ADDITIVE: bool = false;
override ROOM: bool = false;
override WALL: bool = false;
override SKY: bool = false;

const OPEN_AIR = 0u;
const SEALED = 2u;
const SEALED_AMBIENT = vec3f(0.2);

struct Corner {
    @location(0) point: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
}

struct Fragment {
    @builtin(position) @invariant clip: vec4f,
    @location(0) point: vec3f,
    // xy: where the image is read. z: the fog.
    @location(1) uv: vec3f,
    // All the light known at the vertex.
    @location(2) light: vec3f,
    // The light that is left in shadow.
    @location(3) shade: vec3f,
    @location(4) normal: vec3f,
    @location(5) @interpolate(flat, either) lights: vec2u,
    @location(6) @interpolate(flat, either) color: vec4f,
    // The diffuse share, the least alpha that is not cut out, and how far the image's alpha counts.
    @location(7) @interpolate(flat, either) finish: vec3f,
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
    let diffuse = instance.look.y;
    let exposure = instance.finish.x;

    let daylight = view.mesh_ambient * select(view.sheltered_share, 1.0, exposure == OPEN_AIR);
    var shade = instance.look.x + diffuse * select(daylight, SEALED_AMBIENT, exposure == SEALED);
    if LAMPLIT {
        shade = with_lamps(shade, diffuse * light_on_object(point, normal, instance.lights));
    }
    let lit = shade + diffuse * select(vec3f(0.0), sunlight(normal), exposure == OPEN_AIR);
    // What shines by itself goes beyond white, and so blooms.
    let glow = select(1.0, 1.0 + 0.45 * smoothstep(0.6, 1.0, instance.look.x), GRADED && !SKY);

    var clip = view.to_clip * vec4f(point, 1.0);
    if SKY {
        clip.z = 0.0;
    }
    return Fragment(
        clip,
        point,
        vec3f(corner.uv + instance.look.zw, fog_at(point)),
        select(limited(lit), saturate(lit) * glow, SKY || glow > 1.0),
        saturate(shade) * glow,
        normal,
        instance.lights,
        instance.color,
        vec3f(diffuse, vec2f(instance.finish.yz) / 255.0),
    );
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    var texel = vec4f(in.color.rgb, 1.0);
    if TEXTURED {
        texel = textureSample(image, image_sampler, in.uv.xy);
    }
    if CUT_OUT && texel.a < in.finish.y {
        discard;
    }
    var light = in.light;
    if SHADOWS && !ROOM && !SKY {
        light = mix(in.shade, light, sun_share(in.point, in.normal));
    }
    if ROOM || WALL {
        light = with_lamps(light, in.finish.x * light_on_wall(in.point, in.normal, in.lights));
    }
    var color = texel.rgb * light;
    if SKY {
        color = mix(color, select(view.fog_color, vec3f(0.0), ADDITIVE), view.sky_fog);
    } else if !ADDITIVE {
        color = fogged(color, select(in.uv.z, fog_at(in.point), ROOM));
    }
    if OPAQUE {
        return vec4f(color, select(solid_alpha(in.clip), 1.0, SKY));
    }
    return vec4f(color, in.color.a * mix(1.0, texel.a, in.finish.z));
}

struct Caster {
    @builtin(position) clip: vec4f,
    // xy: where the image is read. z: the least alpha that is not cut out.
    @location(0) uv: vec3f,
}

@vertex
fn caster(corner: Corner, instance: Instance) -> Caster {
    let clip = view.to_clip * vec4f(placed(instance, corner.point), 1.0);
    return Caster(clip, vec3f(corner.uv, f32(instance.finish.y) / 255.0));
}

@fragment
fn cut_out_caster(in: Caster) {
    if textureSample(image, image_sampler, in.uv.xy).a < in.uv.z {
        discard;
    }
}
