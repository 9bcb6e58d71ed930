// Terrain: a base texture on every square, then each overlay and road through its mask.

@group(1) @binding(0) var tiles: texture_2d_array<f32>;
@group(1) @binding(1) var tile_sampler: sampler;
@group(1) @binding(2) var masks: texture_2d_array<f32>;
@group(1) @binding(3) var mask_sampler: sampler;

override OVERLAY: bool = false;
override LAMPLIT: bool = false;
override WET: bool = false;

struct Corner {
    @location(0) point: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    // The tile, the mask, two bits for where the mask is read, and whether the tile (1) and the vertex (2) are liquid.
    @location(3) layer: vec4u,
}

struct Fragment {
    @builtin(position) @invariant clip: vec4f,
    @location(0) point: vec3f,
    @location(1) uvs: vec4f,
    @location(2) light: vec3f,
    @location(3) @interpolate(flat, either) layer: vec3u,
    @location(4) shadow: vec3f,
    @location(5) @interpolate(flat, either) lights: vec2u,
    // xy: the point in its landblock. z: one at a liquid vertex.
    @location(6) ground: vec3f,
}

@vertex
fn vertex(corner: Corner, instance: Instance) -> Fragment {
    let point = placed(instance, corner.point);
    return Fragment(
        view.to_clip * vec4f(point, 1.0),
        point,
        vec4f(corner.uv, f32(corner.layer.z & 1u), f32(corner.layer.z >> 1u)),
        saturate(view.land_ambient + sunlight(corner.normal)),
        corner.layer.xyw,
        // Terrain casts no shadow, so it cannot shadow itself.
        in_shadow_map(point, vec3f(0.0)),
        instance.lights,
        vec3f(corner.point.xy, f32(corner.layer.w >> 1u)),
    );
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    var light = in.light;
    if SHADOWS {
        light = mix(saturate(view.land_ambient), light, sun_share(in.shadow));
    }
    if LAMPLIT {
        light = with_lamps(light, light_on_wall(in.point, vec3f(0.0, 0.0, 1.0), in.lights));
    }
    var cover = 1.0;
    if OVERLAY {
        // The masks are inverted: white keeps what is beneath.
        cover -= textureSampleLevel(masks, mask_sampler, in.uvs.zw, in.layer.y, 0.0).r;
    }
    let is_liquid = WET && (in.layer.z & 1u) != 0u;
    var slope = vec2f(0.0);
    if WET {
        slope = select(slope, waves(in.ground.xy), is_liquid);
    }
    let texel = textureSample(tiles, tile_sampler, in.uvs.xy + 0.02 * slope, in.layer.x).rgb;
    var color = texel * light;
    if WET {
        color = select(color, liquid(texel, light, in.point, slope, saturate(2.0 * in.ground.z - 1.0)), is_liquid);
    }
    return vec4f(fogged(color, fog_at(in.point)), cover);
}
