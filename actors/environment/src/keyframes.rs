//! One kind of day at one time of day: its light, its fog, and where its sky objects stand.

use std::{collections::BTreeMap, sync::Arc};

use dat::{DayGroup, SkyKeyframe, SkyReplace};
use glam::{FloatExt, Quat, Vec2, Vec3};
use types::{DataId, Heading};
use world::{
    Model,
    snapshot::{Sky, SkyObject},
};

const MIN_AMBIENT: f32 = 0.2;
/// Where retail holds weather objects that do not follow the viewer up and down.
const WEATHER_HEIGHT: f32 = -120.0;

pub(crate) type Models = BTreeMap<DataId, Arc<Model>>;

/// A time of day, as the keyframes on either side of it.
pub(crate) struct Between<'a> {
    group: &'a DayGroup,
    fraction: f32,
    from: &'a SkyKeyframe,
    to: &'a SkyKeyframe,
    progress: f32,
}

impl<'a> Between<'a> {
    /// The group's keyframes must be in order. The last one leads round to the first.
    pub(crate) fn new(group: &'a DayGroup, fraction: f32) -> Self {
        let keyframes = &group.sky_time;
        let next = keyframes.partition_point(|keyframe| keyframe.begin <= fraction);
        let from = &keyframes[(next + keyframes.len() - 1) % keyframes.len()];
        let to = &keyframes[next % keyframes.len()];
        let progress = progress_through(from.begin, to.begin, fraction).unwrap_or(0.0);
        Self { group, fraction, from, to, progress }
    }

    /// Colours and brightnesses are blended apart; whoever draws multiplies them.
    pub(crate) fn light_and_fog(&self) -> Sky {
        let Self { from, to, progress, .. } = *self;
        let number = |field: fn(&SkyKeyframe) -> f32| field(from).lerp(field(to), progress);
        let colour = |field: fn(&SkyKeyframe) -> dat::Argb| {
            field(from).rgb().lerp(field(to).rgb(), progress)
        };
        let heading = Heading::from_degrees(from.dir_heading);
        let heading = heading.turned(heading.turn_to(to.dir_heading.into()) * progress);
        let (rise, reach) = number(|key| key.dir_pitch).to_radians().sin_cos();
        let has_fog = from.world_fog != 0 && to.world_fog != 0;
        Sky {
            sun: (heading.forward() * reach + Vec3::Z * rise) * number(|key| key.dir_bright),
            sun_colour: colour(|key| key.dir_color),
            ambient_colour: colour(|key| key.amb_color),
            ambient_level: number(|key| key.amb_bright).max(MIN_AMBIENT),
            fog_colour: colour(|key| key.world_fog_color),
            fog: has_fog
                .then(|| (number(|key| key.min_world_fog), number(|key| key.max_world_fog))),
            ..Sky::default()
        }
    }

    /// Those that show now, but for any with one of the `hidden` properties.
    pub(crate) fn objects(&self, models: &Models, hidden: u32) -> Vec<SkyObject> {
        self.shown(models, hidden).map(|(_, object)| object).collect()
    }

    /// The scripts of those whose time it is, whether or not they have a model.
    pub(crate) fn scripts(&self, hidden: u32) -> Vec<DataId> {
        let is_due = |it: &&dat::SkyObject| {
            it.properties & hidden == 0
                && progress_through(it.begin_time, it.end_time, self.fraction).is_some()
        };
        self.group
            .sky_objects
            .iter()
            .filter(is_due)
            .filter_map(|it| it.default_pes_object_id.some())
            .collect()
    }

    /// Whether one of those objects draws rain or snow. One that is only a script does not.
    pub(crate) fn shows_weather(&self, models: &Models, hidden: u32) -> bool {
        self.shown(models, hidden).any(|(properties, object)| {
            let mut levels = object.model.parts.iter().filter_map(|part| part.form.level_at(0.0));
            properties & dat::SkyObject::WEATHER != 0
                && object.opacity > 0.0
                && levels.any(|level| level.visual.batches().next().is_some())
        })
    }

    /// Each with its properties.
    fn shown(&self, models: &Models, hidden: u32) -> impl Iterator<Item = (u32, SkyObject)> {
        let stored = (0..).zip(&self.group.sky_objects);
        (stored.filter(move |(_, it)| it.properties & hidden == 0))
            .filter_map(|(index, it)| Some((it.properties, self.object(index, it, models)?)))
    }

    fn object(&self, index: u32, stored: &dat::SkyObject, models: &Models) -> Option<SkyObject> {
        let along_arc = if stored.begin_time == stored.end_time {
            0.0
        } else {
            progress_through(stored.begin_time, stored.end_time, self.fraction)?
        };
        let replacement =
            |key: &'a SkyKeyframe| key.sky_obj_replace.iter().find(|it| it.object_index == index);
        let (from, to) = (replacement(self.from), replacement(self.to));
        // A value blends only if both keyframes give one.
        let share = |percent: fn(&SkyReplace) -> Option<f32>| {
            let first = percent(from?)?;
            Some(
                to.and_then(percent).map_or(first, |second| first.lerp(second, self.progress))
                    / 100.0,
            )
        };
        let model =
            from.and_then(|it| it.gfx_obj_id.some()).unwrap_or(stored.default_gfx_object_id);
        let (angle, heading) = (
            stored.begin_angle.lerp(stored.end_angle, along_arc),
            from.map_or(0.0, |it| it.rotate),
        );
        let has = |property: u32| stored.properties & property != 0;
        Some(SkyObject {
            model: models.get(&model)?.clone(),
            rotation: Quat::from_rotation_y(-angle.to_radians())
                * Quat::from_rotation_z(-heading.to_radians()),
            texture_velocity: Vec2::new(stored.tex_velocity_x, stored.tex_velocity_y),
            opacity: 1.0
                - share(|it| (it.transparent >= 0.0).then_some(it.transparent))
                    .unwrap_or(0.0)
                    .min(1.0),
            luminosity: share(|it| (it.luminosity > 0.0).then_some(it.luminosity)),
            diffuse: share(|it| (it.max_bright > 0.0).then_some(it.max_bright)),
            after_landscape: has(dat::SkyObject::AFTER_LANDSCAPE),
            fixed_height: (has(dat::SkyObject::WEATHER) && !has(dat::SkyObject::FOLLOWS_HEIGHT))
                .then_some(WEATHER_HEIGHT),
        })
    }
}

/// How far `fraction` is through a span of the day, which may run past midnight. `None` outside it.
fn progress_through(begin: f32, end: f32, fraction: f32) -> Option<f32> {
    let length = if end > begin { end - begin } else { end - begin + 1.0 };
    Some((fraction - begin).rem_euclid(1.0) / length).filter(|progress| *progress <= 1.0)
}
