//! The calendar, and the kinds of day: their light and fog from hour to hour.

mod objects;

use dat::{DayGroup, GameTime, Season, SkyDesc, SkyKeyframe, SkyObject, TimeOfDay};
use glam::Vec3;
use objects::Heavens;

use super::{
    builder::AssetBuilder,
    paint::{argb, rgb},
};

const HOURS: [&str; 8] =
    ["Darktide", "Foredawn", "Dawnsong", "Morntide", "Midsong", "Warmtide", "Evensong", "Gloaming"];
const MONTHS: &str = "Morningthaw Solclaim Seedsow Leafdawning Verdantine Thistledown Harvestgain \
                      Leafcull Frostfell Snowreap Coldeve Wintersebb";
const WEEKDAYS: &str = "Starday Earthday Moonsday Elderday Atlasday Freeday";

/// The game's own, so that a server's clock means the same here as there.
pub(super) fn calendar() -> GameTime {
    let hour = |index: usize| TimeOfDay {
        start: index as f32 / 16.0,
        is_night: u32::from(!(4..14).contains(&index)),
        name: [HOURS[index / 2], if index % 2 == 1 { "-and-Half" } else { "" }].concat(),
    };
    let month = |(start, name): (u32, &str)| Season { start, name: name.to_owned() };
    GameTime {
        zero_time_of_year: 3600.0,
        zero_year: 10,
        day_length: 7620.0,
        days_per_year: 360,
        year_spec: "P.Y.".to_owned(),
        times_of_day: (0..16).map(hour).collect(),
        days_of_week: WEEKDAYS.split(' ').map(str::to_owned).collect(),
        seasons: (0..).step_by(30).zip(MONTHS.split(' ')).map(month).collect(),
    }
}

/// The light at one time of day.
#[derive(Clone, Copy)]
struct Hour {
    at: f32,
    /// A colour and a brightness. At night it is the moon's.
    sun: (Vec3, f32),
    ambient: (Vec3, f32),
    /// Also the colour of the sky at the horizon.
    fog: Vec3,
    /// From 0 to 1: how bright the top of the sky is.
    zenith: f32,
    stars: f32,
}

fn clear_day() -> Vec<Hour> {
    let hour = |at, (sun, direct), (ambient, level), fog, zenith, stars| {
        let (sun, ambient) = ((rgb(sun), direct), (rgb(ambient), level));
        Hour { at, sun, ambient, fog: rgb(fog), zenith, stars }
    };
    vec![
        hour(0.0, (0x9CB4FF, 0.34), (0x8098F0, 0.44), 0x141E46, 0.17, 1.0),
        hour(0.19, (0x9CB4FF, 0.24), (0x8498F0, 0.46), 0x1E2654, 0.19, 1.0),
        hour(0.225, (0xFF9468, 0.1), (0xB8A4E4, 0.54), 0x96688C, 0.4, 0.4),
        hour(0.255, (0xFFB070, 0.75), (0xF4DCDC, 0.62), 0xFFC08C, 0.72, 0.0),
        hour(0.33, (0xFFECCC, 0.68), (0xE8ECFF, 0.6), 0xD6E4EE, 0.96, 0.0),
        hour(0.5, (0xFFFDF6, 0.5), (0xECF2FF, 0.59), 0xC8E2F6, 1.0, 0.0),
        hour(0.67, (0xFFE6BC, 0.68), (0xECE8F8, 0.6), 0xDCE0E2, 0.94, 0.0),
        hour(0.75, (0xFF7C40, 0.85), (0xE8C0D4, 0.6), 0xF88050, 0.55, 0.0),
        hour(0.785, (0xFF5C48, 0.14), (0xB898DC, 0.54), 0x943E5C, 0.33, 0.4),
        hour(0.83, (0x9CB4FF, 0.24), (0x8498F0, 0.46), 0x1C2250, 0.19, 1.0),
    ]
}

impl Hour {
    /// Under cloud of this tint, with this share of the sun getting through.
    fn clouded(self, tint: u32, sun: f32) -> Self {
        let grey = |colour: Vec3| colour.lerp(Vec3::splat(colour.element_sum() / 3.0), 0.7);
        Self {
            sun: (grey(self.sun.0), self.sun.1 * sun),
            ambient: (
                self.ambient.0.lerp(grey(self.ambient.0), 0.6),
                self.ambient.1 * (0.85 + 0.7 * sun),
            ),
            fog: grey(self.fog) * rgb(tint),
            stars: 0.0,
            ..self
        }
    }

    fn keyframe(&self, sight: f32, towards_sun: Vec3) -> SkyKeyframe {
        SkyKeyframe {
            begin: self.at,
            dir_bright: self.sun.1,
            dir_heading: towards_sun.x.atan2(towards_sun.y).to_degrees().rem_euclid(360.0),
            // Light that only grazes the ground would leave dawn and dusk without colour.
            dir_pitch: towards_sun.z.asin().to_degrees().max(14.0),
            dir_color: argb(self.sun.0),
            amb_bright: self.ambient.1,
            amb_color: argb(self.ambient.0),
            min_world_fog: 0.08 * sight,
            max_world_fog: sight,
            world_fog_color: argb(self.fog),
            world_fog: 1,
            sky_obj_replace: Vec::new(),
        }
    }
}

/// Clients tell the weather from a day's name. The realms' days never come round by chance.
pub(super) fn days(builder: &mut AssetBuilder<'_>) -> SkyDesc {
    let heavens = Heavens::new(builder);
    let clouded = |name, chance, tint, sun, sight, shade| {
        let hours: Vec<_> = clear_day().into_iter().map(|hour| hour.clouded(tint, sun)).collect();
        day(name, chance, sight, &hours, heavens.overcast(shade))
    };
    let mut day_groups = vec![
        day("Clear", 60.0, 1400.0, &clear_day(), heavens.clear()),
        clouded("Overcast", 20.0, 0xE4E8EE, 0.42, 1100.0, 0),
        clouded("Rain", 12.0, 0xAEB8C4, 0.28, 600.0, 1),
        clouded("Snow", 5.0, 0xF4F8FF, 0.4, 420.0, 0),
        clouded("Storm", 3.0, 0x747E92, 0.12, 450.0, 2),
    ];
    let mut realm = |name, sight, sun, ambient, fog, objects| {
        let (sun, ambient) = ((rgb(sun), 0.55), (rgb(ambient), 0.68));
        let hour = |at| Hour { at, sun, ambient, fog: rgb(fog), zenith: 1.0, stars: 1.0 };
        let mut group = day(name, 0.0, sight, &[hour(0.0), hour(0.5)], objects);
        for keyframe in &mut group.sky_time {
            (keyframe.dir_heading, keyframe.dir_pitch) = (140.0, 35.0);
        }
        day_groups.push(group);
    };
    realm("Nether", 520.0, 0xFFA060, 0xFFD0B8, 0x8C2812, heavens.nether(builder));
    realm("End", 900.0, 0xE4D8FF, 0xB8A8E8, 0x241640, heavens.end(builder));
    realm("Twilight", 650.0, 0xFFC8E8, 0xA8DCF0, 0x3A8C96, heavens.twilight(builder));
    SkyDesc { tick_size: 0.8, light_tick_size: 15.0, day_groups }
}

/// What makes a sky object brighten and dim through the day.
#[derive(Clone, Copy, PartialEq)]
enum Follows {
    Nothing,
    Zenith,
    Stars,
}

fn day(
    name: &str,
    chance: f32,
    sight: f32,
    hours: &[Hour],
    objects: Vec<(SkyObject, Follows)>,
) -> DayGroup {
    const UNCHANGED: f32 = -1.0;
    let keyframe = |hour: &Hour| {
        let replace = |(object_index, (_, follows)): (u32, &(SkyObject, Follows))| {
            let (luminosity, transparent) = match follows {
                Follows::Nothing => return None,
                Follows::Zenith => (100.0 * hour.zenith, UNCHANGED),
                Follows::Stars => (100.0, 100.0 * (1.0 - hour.stars)),
            };
            Some(dat::SkyReplace { object_index, luminosity, transparent, ..Default::default() })
        };
        let sky_obj_replace = (0..).zip(&objects).filter_map(replace).collect();
        SkyKeyframe { sky_obj_replace, ..hour.keyframe(sight, objects::brightest(hour.at)) }
    };
    DayGroup {
        chance_of_occur: chance,
        day_name: name.to_owned(),
        sky_time: hours.iter().map(keyframe).collect(),
        sky_objects: objects.into_iter().map(|(object, _)| object).collect(),
    }
}
