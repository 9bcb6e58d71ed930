//! The Region's kinds of day: which one comes round, and what weather it brings.

use config::Weather;
use dat::{Argb, DayGroup, Region, SkyKeyframe};
use types::DataId;

/// There is always at least one, and each has keyframes, in order.
pub(crate) struct Days(Vec<DayGroup>);

impl Days {
    pub(crate) fn of(region: &Region) -> Self {
        let mut groups =
            region.sky_info.as_ref().map_or_else(Vec::new, |sky| sky.day_groups.clone());
        if groups.is_empty() {
            groups.push(DayGroup::default());
        }
        for group in &mut groups {
            group.chance_of_occur = group.chance_of_occur.max(0.0);
            group.sky_time.retain(is_usable);
            group.sky_time.sort_by(|a, b| a.begin.total_cmp(&b.begin));
            if group.sky_time.is_empty() {
                group.sky_time = plain_day();
            }
        }
        Self(groups)
    }

    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn group(&self, index: usize) -> &DayGroup {
        &self.0[index]
    }

    /// Walks the cumulative chances. With equal chances that is retail's pick.
    pub(crate) fn pick(&self, lot: f64) -> usize {
        let mut chances = self.0.iter().map(|group| f64::from(group.chance_of_occur));
        let mut left = lot * chances.clone().sum::<f64>();
        let picked = chances.position(|chance| {
            left -= chance;
            left < 0.0
        });
        picked.unwrap_or((lot * self.count() as f64) as usize)
    }

    pub(crate) fn named(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|group| group.day_name.eq_ignore_ascii_case(name))
    }

    /// A kind of day that has this weather, and a chance of occurring.
    pub(crate) fn with_weather(&self, weather: Weather) -> Option<usize> {
        (0..self.count())
            .find(|&index| self.0[index].chance_of_occur > 0.0 && self.weather(index) == weather)
    }

    pub(crate) fn weather(&self, index: usize) -> Weather {
        const WORDS: [(&str, Weather); 8] = [
            ("storm", Weather::Storm),
            ("thunder", Weather::Storm),
            ("snow", Weather::Snow),
            ("blizzard", Weather::Snow),
            ("rain", Weather::Rain),
            ("shower", Weather::Rain),
            ("overcast", Weather::Overcast),
            ("cloud", Weather::Overcast),
        ];
        let name = self.0[index].day_name.to_lowercase();
        WORDS
            .iter()
            .find(|(word, _)| name.contains(word))
            .map_or(Weather::Clear, |&(_, weather)| weather)
    }

    /// Every model that any sky shows.
    pub(crate) fn models(&self) -> impl Iterator<Item = DataId> {
        self.0.iter().flat_map(|group| {
            let replacements = group.sky_time.iter().flat_map(|keyframe| &keyframe.sky_obj_replace);
            let defaults = group.sky_objects.iter().map(|object| object.default_gfx_object_id);
            defaults.chain(replacements.map(|replacement| replacement.gfx_obj_id))
        })
    }
}

fn is_usable(key: &SkyKeyframe) -> bool {
    let light = [key.dir_bright, key.dir_heading, key.dir_pitch, key.amb_bright];
    let fog = [key.min_world_fog, key.max_world_fog];
    (0.0..=1.0).contains(&key.begin) && light.iter().chain(&fog).all(|number| number.is_finite())
}

/// Midnight, dawn, noon and dusk, for a Region that has no sky.
fn plain_day() -> Vec<SkyKeyframe> {
    let keyframe =
        |begin: f32, (sun, dir_bright), dir_pitch, (ambient, amb_bright), fog| SkyKeyframe {
            begin,
            dir_bright,
            dir_heading: 360.0 * begin,
            dir_pitch,
            dir_color: Argb(sun),
            amb_bright,
            amb_color: Argb(ambient),
            min_world_fog: 150.0,
            max_world_fog: 1200.0,
            world_fog_color: Argb(fog),
            world_fog: 1,
            sky_obj_replace: Vec::new(),
        };
    vec![
        keyframe(0.0, (0x9C_B4FF, 0.15), 40.0, (0x80_90E0, 0.3), 0x10_1838),
        keyframe(0.25, (0xFF_B070, 0.6), 12.0, (0xF0_D0C8, 0.45), 0xF0_B890),
        keyframe(0.5, (0xFF_FFFF, 0.6), 65.0, (0xE8_F0FF, 0.5), 0xA8_CCF0),
        keyframe(0.75, (0xFF_8048, 0.6), 12.0, (0xE0_B0B8, 0.45), 0xE0_7850),
    ]
}
