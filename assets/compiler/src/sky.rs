//! A source's changes to the stock skies, which are the Region's day groups.

use dat::{Argb, DayGroup};
use glam::Vec3;

use crate::{
    error::Result,
    source::{MAX_NAME, Name, Written, schema::Sky},
};

const MAX_SKIES: usize = 64;

/// Changes the day group of the same name, or adds a copy of the one that it is `like`.
pub(crate) fn apply(sky: Written<Sky>, groups: &mut Vec<DayGroup>) -> Result<()> {
    let name = sky.part(|sky| &sky.name);
    if let Some(like) = sky.each(|sky| &sky.like).next() {
        name.limit("skies", groups.len() + 1, MAX_SKIES)?;
        if !name.get_ref().is_ascii() {
            return Err(name.mistake("a sky's name is written in plain ASCII"));
        }
        name.limit("characters in a name", name.get_ref().len(), MAX_NAME)?;
        if find(name, groups).is_ok() {
            return Err(name.mistake(format!("there is already a sky named {:?}", name.get_ref())));
        }
        let copy = groups[find(like, groups)?].clone();
        groups.push(DayGroup { day_name: name.get_ref().clone(), chance_of_occur: 0.0, ..copy });
    }
    let index = find(name, groups)?;
    let group = &mut groups[index];
    group.chance_of_occur = sky.chance.map_or(group.chance_of_occur, |chance| chance.0);
    let tint = sky.tint.map_or(Vec3::ONE, |tint| tint.0.map(|channel| channel.0).into());
    let farthest = group.sky_time.iter().map(|keyframe| keyframe.max_world_fog).fold(1.0, f32::max);
    let stretch = sky.visibility.map_or(1.0, |visibility| visibility.0 / farthest);
    for keyframe in &mut group.sky_time {
        for colour in
            [&mut keyframe.dir_color, &mut keyframe.amb_color, &mut keyframe.world_fog_color]
        {
            let [red, green, blue] =
                (colour.rgb() * tint * 255.0).round().to_array().map(|it| it as u8);
            *colour = Argb(u32::from_be_bytes([colour.rgba()[3], red, green, blue]));
        }
        keyframe.min_world_fog *= stretch;
        keyframe.max_world_fog *= stretch;
    }
    Ok(())
}

pub(crate) fn find(name: Written<Name>, groups: &[DayGroup]) -> Result<usize> {
    let names = || groups.iter().map(|group| &group.day_name);
    let index = names().position(|known| known.eq_ignore_ascii_case(name.get_ref()));
    index.ok_or_else(|| name.unknown("sky", name.get_ref(), names()))
}
