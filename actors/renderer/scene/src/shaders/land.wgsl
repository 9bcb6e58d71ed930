// Terrain: a base texture on every square, then each overlay and road through its mask.

@group(1) @binding(0) var tiles: texture_2d_array<f32>;
@group(1) @binding(1) var tile_sampler: sampler;
@group(1) @binding(2) var masks: texture_2d_array<f32>;
@group(1) @binding(3) var mask_sampler: sampler;

override OVERLAY: bool = false;
override WET: bool = false;
override KERBED: bool = false;

struct Corner {
    @location(0) point: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    // xy: where the mask is read. z: how far the ground is liquid. w: how far its triangle extends from it.
    @location(3) shares: vec4f,
    // The tile, the mask, whether the tile is liquid, and whether the layer ends in a kerb.
    @location(11) layer: vec4u,
}

struct Fragment {
    @builtin(position) @invariant clip: vec4f,
    @location(0) point: vec3f,
    @location(1) uvs: vec4f,
    @location(2) light: vec3f,
    @location(3) @interpolate(flat, either) layer: vec4u,
    @location(5) @interpolate(flat, either) lights: vec2u,
    // xy: the point in its landblock. z: one at a liquid vertex.
    @location(6) ground: vec3f,
}

// The masks are inverted: white keeps what is beneath.
fn cover_at(in: Fragment, offset: vec2f) -> f32 {
    return 1.0 - textureSampleLevel(masks, mask_sampler, in.uvs.zw + offset, in.layer.y, 0.0).r;
}

// Ends a layer sharply, in a row of stones.
fn kerb(layer: vec4f, light: vec3f, in: Fragment) -> vec4f {
    // A step is a 24 m square's share of half a metre.
    let step = vec2f(0.5 / 24.0, 0.0);
    let slope = length(vec2f(cover_at(in, step), cover_at(in, step.yx)) - layer.a) / 0.5;
    let across = abs(layer.a - 0.5) / max(0.17 * slope, 1e-3);
    let along = abs(fract(in.ground.xy * 1.5) - 0.5);
    let joint = smoothstep(0.43, 0.49, max(along.x, along.y));
    let stone = vec3f(0.72, 0.7, 0.65) * (1.0 - 0.25 * joint - 0.45 * smoothstep(0.6, 1.0, across));
    let is_stone = smoothstep(1.15, 1.0, across);
    return vec4f(mix(layer.rgb, stone * light, is_stone), max(is_stone, f32(layer.a > 0.5)));
}

@vertex
fn vertex(corner: Corner, instance: Instance) -> Fragment {
    let point = placed(instance, corner.point);
    // Each lamp costs every pixel of a triangle, and few of a landblock's reach any one.
    var lamps = vec2u(0u);
    if LAMPLIT {
        lamps = lights_within(point, corner.shares.w * 255.0, instance.lights);
    }
    return Fragment(
        view.to_clip * vec4f(point, 1.0),
        point,
        vec4f(corner.uv, corner.shares.xy),
        limited(view.land_ambient + sunlight(corner.normal)),
        corner.layer,
        lamps,
        vec3f(corner.point.xy, corner.shares.z),
    );
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    var light = in.light;
    if SHADOWS {
        // Terrain casts no shadow, so it cannot shadow itself.
        light = mix(limited(view.land_ambient), light, sun_share(in.point, vec3f(0.0)));
    }
    if LAMPLIT {
        light = with_lamps(light, light_on_wall(in.point, vec3f(0.0, 0.0, 1.0), in.lights));
    }
    var cover = 1.0;
    if OVERLAY {
        cover = cover_at(in, vec2f(0.0));
    }
    let is_liquid = WET && in.layer.z != 0u;
    var slope = vec2f(0.0);
    if WET {
        slope = select(slope, waves(in.ground.xy), is_liquid);
    }
    let texel = textureSample(tiles, tile_sampler, in.uvs.xy + 0.02 * slope, in.layer.x).rgb;
    var color = texel * light;
    if KERBED {
        let edged = select(vec4f(color, cover), kerb(vec4f(color, cover), light, in), in.layer.w != 0u);
        color = edged.rgb;
        cover = edged.a;
    }
    if WET {
        color = select(color, liquid(texel, light, in.point, slope, saturate(2.0 * in.ground.z - 1.0)), is_liquid);
    }
    return vec4f(fogged(color, fog_at(in.point)), select(solid_alpha(in.clip), cover, OVERLAY));
}
