// Point lights: on rooms, and by night on all that is near a lamp.

override LAMPLIT: bool = false;

const MAX_LIGHTS = 8u;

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
