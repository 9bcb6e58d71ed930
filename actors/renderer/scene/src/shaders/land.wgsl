// Terrain: a base texture on every square, then each overlay and road through its mask.

@group(1) @binding(0) var tiles: texture_2d_array<f32>;
@group(1) @binding(1) var tile_sampler: sampler;
@group(1) @binding(2) var masks: texture_2d_array<f32>;
@group(1) @binding(3) var mask_sampler: sampler;

override OVERLAY: bool = false;

struct Corner {
    @location(0) point: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    // The tile, the mask, and where the mask is read.
    @location(3) layer: vec4u,
}

struct Fragment {
    @builtin(position) @invariant clip: vec4f,
    @location(0) point: vec3f,
    @location(1) uvs: vec4f,
    @location(2) light: vec3f,
    @location(3) @interpolate(flat, either) layer: vec2u,
    @location(4) shadow: vec3f,
}

@vertex
fn vertex(corner: Corner, instance: Instance) -> Fragment {
    let point = placed(instance, corner.point);
    return Fragment(
        view.to_clip * vec4f(point, 1.0),
        point,
        vec4f(corner.uv, vec2f(corner.layer.zw)),
        saturate(view.land_ambient + sunlight(corner.normal)),
        corner.layer.xy,
        // Terrain casts no shadow, so it cannot shadow itself.
        in_shadow_map(point, vec3f(0.0)),
    );
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    var light = in.light;
    if SHADOWS {
        light = mix(saturate(view.land_ambient), light, sun_share(in.shadow));
    }
    var cover = 1.0;
    if OVERLAY {
        // The masks are inverted: white keeps what is beneath.
        cover -= textureSampleLevel(masks, mask_sampler, in.uvs.zw, in.layer.y, 0.0).r;
    }
    let color = textureSample(tiles, tile_sampler, in.uvs.xy, in.layer.x).rgb;
    return vec4f(fogged(color * light, fog_at(in.point)), cover);
}
