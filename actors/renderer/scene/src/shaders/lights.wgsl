// Point lights: on rooms, and by night on all that is near a lamp.

override LAMPLIT: bool = false;

// A light is spent at this many times its falloff.
const WALL_REACH = 1.3;
const OBJECT_REACH = 1.5;

// The first light of a list. That of an empty list is the view's last, which is dark.
fn first(lights: vec2u) -> Light {
    return view.lights[(lights.x - 1u) & 0xFFu];
}

fn rest(lights: vec2u) -> vec2u {
    return (lights >> vec2u(8u)) | vec2u(lights.y << 24u, 0u);
}

// Those of the lights that reach a sphere.
fn lights_within(centre: vec3f, radius: f32, lights: vec2u) -> vec2u {
    var kept = vec2u(0u);
    for (var left = lights; left.x != 0u; left = rest(left)) {
        let place = first(left).place;
        let with_it = (kept << vec2u(8u)) | vec2u(left.x & 0xFFu, kept.x >> 24u);
        kept = select(kept, with_it, (distance(place.xyz, centre) - radius) * place.w < WALL_REACH);
    }
    return kept;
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

// These two loops test last, since a software renderer runs the whole of a turn that is broken off.
fn light_on_object(point: vec3f, normal: vec3f, lights: vec2u) -> vec3f {
    var total = vec3f(0.0);
    var left = lights;
    loop {
        let light = first(left);
        let to_light = light.place.xyz - point;
        let d = max(length(to_light), 0.01);
        let strength = capped(light.glow.a / d) * saturate(1.0 - d * light.place.w / OBJECT_REACH);
        total += light.glow.rgb * strength * max(0.0, dot(normal, to_light)) / d;
        left = rest(left);
        if left.x == 0u {
            break;
        }
    }
    return total;
}

fn light_on_wall(point: vec3f, normal: vec3f, lights: vec2u) -> vec3f {
    var total = vec3f(0.0);
    var left = lights;
    loop {
        let light = first(left);
        let to_light = light.place.xyz - point;
        let d = max(length(to_light), 0.01);
        let facing = max(0.0, 0.5 * d + dot(normal, to_light)) / (1.5 * max(d, d * d * d));
        let share = facing * light.glow.a * saturate(1.0 - d * light.place.w * (1.0 / WALL_REACH));
        total += light.glow.rgb * share;
        left = rest(left);
        if left.x == 0u {
            break;
        }
    }
    return total;
}
