//! Mixes whole skies, while one weather or fog gives way to another.

use std::sync::Arc;

use glam::FloatExt;
use world::snapshot::{Sky, SkyObject};

/// The weighted mean.
pub(crate) fn mix(skies: impl Iterator<Item = (Sky, f32)>) -> Sky {
    let shown = skies.filter(|(_, share)| *share > 0.0);
    let mixed = shown.reduce(|(mixed, so_far), (next, share)| {
        (blend(mixed, next, share / (so_far + share)), so_far + share)
    });
    mixed.map(|(sky, _)| sky).unwrap_or_default()
}

fn blend(a: Sky, b: Sky, progress: f32) -> Sky {
    Sky {
        sun: a.sun.lerp(b.sun, progress),
        sun_colour: a.sun_colour.lerp(b.sun_colour, progress),
        ambient_colour: a.ambient_colour.lerp(b.ambient_colour, progress),
        ambient_level: a.ambient_level.lerp(b.ambient_level, progress),
        fog_colour: a.fog_colour.lerp(b.fog_colour, progress),
        fog: blend_fog(a.fog, b.fog, progress),
        sky_fog: a.sky_fog.lerp(b.sky_fog, progress),
        rain: a.rain.lerp(b.rain, progress),
        raindrops: a.raindrops.lerp(b.raindrops, progress),
        snow: a.snow.lerp(b.snow, progress),
        flash: a.flash.lerp(b.flash, progress),
        scripts: if progress < 0.5 { a.scripts } else { b.scripts },
        objects: cross_fade(a.objects, b.objects, progress),
    }
}

/// No fog is fog infinitely far away, so a fog that fades recedes.
fn blend_fog(a: Option<(f32, f32)>, b: Option<(f32, f32)>, progress: f32) -> Option<(f32, f32)> {
    let receding =
        |(start, end): (f32, f32), share: f32| (share > 0.0).then(|| (start / share, end / share));
    match (a, b) {
        (Some(a), Some(b)) => Some((a.0.lerp(b.0, progress), a.1.lerp(b.1, progress))),
        (Some(a), None) => receding(a, 1.0 - progress),
        (None, b) => receding(b?, progress),
    }
}

/// An object that both skies show stays as it is, so that the sun does not dim halfway.
fn cross_fade(
    mut leaving: Vec<SkyObject>,
    mut coming: Vec<SkyObject>,
    progress: f32,
) -> Vec<SkyObject> {
    for object in &mut leaving {
        let is_twin = |other: &SkyObject| {
            Arc::ptr_eq(&object.model, &other.model)
                && (object.rotation, object.texture_velocity)
                    == (other.rotation, other.texture_velocity)
        };
        let Some(twin) = coming.iter().position(is_twin).map(|index| coming.remove(index)) else {
            object.opacity *= 1.0 - progress;
            continue;
        };
        let towards = |ours: Option<f32>, theirs: Option<f32>| {
            ours.zip(theirs).map(|(ours, theirs)| ours.lerp(theirs, progress)).or(theirs)
        };
        object.opacity = object.opacity.lerp(twin.opacity, progress);
        object.luminosity = towards(object.luminosity, twin.luminosity);
        object.diffuse = towards(object.diffuse, twin.diffuse);
    }
    leaving.extend(
        coming.into_iter().map(|object| SkyObject { opacity: object.opacity * progress, ..object }),
    );
    leaving
}
