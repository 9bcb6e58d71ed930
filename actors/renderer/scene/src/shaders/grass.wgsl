// Blades of grass and flowers, which lean in the wind and sink into the ground with distance.

struct Corner {
    @location(0) root: vec3f,
    @location(1) offset: vec3f,
    // rgb: its colour. a: the share of the grass's reach at which it has gone.
    @location(2) color: vec4f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) lit: vec3f,
    @location(1) shaded: vec3f,
    @location(2) point: vec3f,
}

@vertex
fn vertex(corner: Corner, instance: Instance) -> Fragment {
    let root = placed(instance, corner.root);
    let size = saturate(4.0 - 4.0 * length(root) / (instance.look.z * corner.color.a));
    let gust = sin(dot(corner.root.xy, vec2f(9.0, 5.0)) * PER_METRE - 5.0 * PER_SECOND * view.seconds);
    let flutter = sin(dot(corner.root.xy, vec2f(170.0, 231.0)) * PER_METRE + 13.0 * PER_SECOND * view.seconds);
    let lean = (0.2 + 0.28 * gust + 0.1 * flutter) * corner.offset.z;
    let point = root + size * (corner.offset + vec3f(0.87, 0.5, -0.3 * lean) * lean);

    let up = vec3f(0.0, 0.0, 1.0);
    var lamps = vec3f(0.0);
    if LAMPLIT {
        lamps = light_on_wall(point, up, instance.lights);
    }
    let lit = with_lamps(limited(view.land_ambient + sunlight(up)), lamps);
    let shade = with_lamps(limited(view.land_ambient), lamps);
    let fog = fog_at(point);
    let color = corner.color.rgb * (1.0 + 0.5 * lean);
    return Fragment(view.to_clip * vec4f(point, 1.0), fogged(color * lit, fog), fogged(color * shade, fog), point);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    if SHADOWS {
        return vec4f(mix(in.shaded, in.lit, sun_share(in.point, vec3f(0.0))), 1.0);
    }
    return vec4f(in.lit, 1.0);
}
