// Water and lava: terrain that is lit as a moving surface. Their textures say which is which.

fn wave(ground: vec2f, crests: vec2f, beats: f32) -> vec2f {
    return normalize(crests) * cos(dot(ground, crests) * PER_METRE + beats * PER_SECOND * view.seconds);
}

// The surface's slope at a point of its landblock.
fn waves(ground: vec2f) -> vec2f {
    let swell = wave(ground, vec2f(23.0, 11.0), 3.0) + wave(ground, vec2f(-14.0, 31.0), 4.0);
    let bent = ground + 0.35 * swell;
    return 0.5 * swell + 0.4 * wave(bent, vec2f(71.0, -52.0), 7.0) + 0.3 * wave(bent, vec2f(-113.0, -149.0), 9.0);
}

fn lava(color: vec3f, slope: vec2f) -> vec3f {
    let heat = saturate(color.g * 1.3 + 0.22 * (slope.x + slope.y) - 0.2);
    return mix(color * vec3f(0.55, 0.22, 0.15), color * select(1.15, 1.5, GRADED), heat);
}

// `depth` runs from 0 at the shore to 1 well out from it.
fn water(color: vec3f, light: vec3f, point: vec3f, slope: vec2f, depth: f32) -> vec3f {
    let distance = length(point);
    let toward = point / distance;
    // Far waves are smaller than a pixel, and would only shimmer.
    let normal = normalize(vec3f(slope * 0.11 / (1.0 + distance * 0.02), 1.0));
    let mirrored = reflect(toward, normal);
    // What is nearly black, such as the void, mirrors nothing.
    let gloss = saturate(8.0 * (color.g - 0.1));

    let shallows = color * vec3f(1.25, 1.25, 0.95) + gloss * vec3f(0.1, 0.09, 0.0);
    let body = mix(shallows, color * vec3f(0.6, 0.78, 0.86), depth) * light;
    let sky = view.fog_color * mix(vec3f(1.0), vec3f(0.5, 0.68, 0.98), saturate(2.5 * mirrored.z));
    let fresnel = 0.06 + 0.74 * pow(1.0 - saturate(-dot(toward, normal)), 4.0);
    let glint = pow(saturate(dot(mirrored, view.sun) / max(length(view.sun), 1e-3)), 180.0) * length(view.sun);
    let surf = depth + 0.035 * (slope.x - slope.y) + 0.03 * sin(5.0 * PER_SECOND * view.seconds);
    let foam = gloss * smoothstep(0.16, 0.06, surf) * (0.45 + 0.2 * sin(70.0 * surf));
    return mix(mix(body, sky, gloss * fresnel) + gloss * glint * view.sun_color, light, foam);
}

fn liquid(color: vec3f, light: vec3f, point: vec3f, slope: vec2f, depth: f32) -> vec3f {
    return select(water(color, light, point, slope, depth), lava(color, slope), color.r > 1.5 * color.b + 0.1);
}
