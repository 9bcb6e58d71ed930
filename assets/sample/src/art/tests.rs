//! The art, as a client finds it in the files.

use std::sync::LazyLock;

use content::Content;
use dat::{
    Animation, DatSet, HookAction, Kind, MotionTable, RenderSurface, Setup, SoundTable, Wave,
    ui_assets,
};
use serde_json::Value;
use types::DataId;
use world::Assets;

use super::{rig::command, *};

struct Built {
    art: Art,
    assets: Assets,
}

static BUILT: LazyLock<Built> = LazyLock::new(|| {
    let (mut records, dir) = (Records::default(), tempfile::tempdir().unwrap());
    let art = build(&mut records);
    records.put(Region::ID, &art.region("Test", [0.0; 256]));
    records.save(dir.path()).unwrap();
    let load = |name| dat::DatFile::from_bytes(name, std::fs::read(dir.path().join(name)).unwrap());
    let files = DatSet::new(load(dat::PORTAL_FILE).unwrap(), load(dat::CELL_FILE).unwrap(), None);
    Built { art, assets: Assets::new(files).unwrap() }
});

fn files() -> &'static DatSet {
    BUILT.assets.files()
}

fn ids_of(kinds: &[Kind]) -> impl Iterator<Item = DataId> {
    let ids = files().portal().entries().map(|entry| entry.unwrap().id);
    ids.filter(|&id| kinds.contains(&files().portal().kind_of(id).unwrap()))
}

fn cycle(setup: DataId, command: u32) -> (dat::Motion, Animation) {
    let setup: Setup = files().get(setup).unwrap();
    let table: MotionTable = files().get(setup.default_motion_table).unwrap();
    let key = MotionTable::key(table.default_style, command);
    let motion = table.cycles.into_iter().find(|motion| motion.key == key).unwrap();
    let animation = files().get(motion.anims[0].anim_id).unwrap();
    (motion, animation)
}

#[test]
fn every_record_decodes_and_none_holds_a_nan() {
    fn is_finite(value: &Value) -> bool {
        match value {
            Value::String(text) => !["NaN", "inf", "-inf"].contains(&text.as_str()),
            Value::Array(items) => items.iter().all(is_finite),
            Value::Object(fields) => fields.values().all(is_finite),
            _ => true,
        }
    }
    assert_eq!(files().verify().failed, 0);
    for id in ids_of(&[Kind::GfxObj, Kind::Setup, Kind::Animation, Kind::Region]) {
        assert!(is_finite(&files().dump(id).unwrap()), "{id}");
    }
}

#[test]
fn every_model_has_something_to_draw_and_trees_are_light() {
    let triangles = |name, distance| -> usize {
        let model = BUILT.assets.model(BUILT.art.model(name).unwrap().setup).unwrap();
        let levels = model.parts.iter().filter_map(|part| part.form.level_at(distance));
        levels
            .flat_map(|level| level.visual.batches())
            .map(|(batch, _)| batch.indices.len() / 3)
            .sum()
    };
    for name in BUILT.art.model_names() {
        assert!((2..1500).contains(&triangles(name, 1.0)), "{name}");
    }
    for tree in ["oak", "birch", "pine", "snowy_pine", "mushroom"] {
        let [near, middle, far] = [1.0, 150.0, 400.0].map(|distance| triangles(tree, distance));
        assert!(
            near <= 120 && middle <= 25 && (1..=20).contains(&far),
            "{tree}: {near} {middle} {far}"
        );
    }
}

#[test]
fn the_player_has_the_id_and_the_size_that_servers_expect() {
    assert_eq!(BUILT.art.model("player").unwrap().setup, Content::PLAYER_SETUP);
    let player: Setup = files().get(Content::PLAYER_SETUP).unwrap();
    let spheres: Vec<_> = player.spheres.iter().map(|ball| (ball.origin.z, ball.radius)).collect();
    assert_eq!(spheres, [(0.475, 0.48), (1.35, 0.48)]);
    assert_eq!((player.height, player.step_up_height, player.step_down_height), (1.835, 0.6, 1.5));
}

#[test]
fn a_runner_goes_four_metres_a_second_and_is_heard_at_each_footfall() {
    let (motion, run) = cycle(Content::PLAYER_SETUP, command::RUN);
    assert_eq!(motion.velocity.y, 4.0);
    let hooks: Vec<_> =
        run.part_frames.iter().flat_map(|frame| &frame.hooks).map(|hook| hook.action).collect();
    assert_eq!(hooks, [HookAction::SoundTable { sound_type: sound::FOOTSTEP }; 2]);
    let player: Setup = files().get(Content::PLAYER_SETUP).unwrap();
    let sounds: SoundTable = files().get(player.default_sound_table).unwrap();
    assert!(files().contains::<Wave>(sounds.entries(sound::FOOTSTEP)[0].wave_id));
}

#[test]
fn gaits_loop_without_a_jerk() {
    for command in [command::READY, command::WALK, command::RUN, command::SIDESTEP_RIGHT] {
        let frames = cycle(Content::PLAYER_SETUP, command).1.part_frames;
        let (first, last) = (&frames[0].frames, &frames[frames.len() - 1].frames);
        assert!(
            first.iter().zip(last).all(|(a, b)| a.origin.distance(b.origin) < 0.2),
            "{command:#X}"
        );
    }
}

#[test]
fn textures_meet_themselves_with_no_more_of_a_step_than_they_have_inside() {
    let grounds = &BUILT.art.region.terrain_info.land_surfaces.tex_merge.terrain_desc;
    let grounds = grounds.iter().map(|entry| entry.terrain_tex.texture_id);
    let surfaces =
        BUILT.art.materials.values().map(|material| files().get::<dat::Surface>(material.surface));
    for texture in grounds.chain(surfaces.filter_map(|surface| surface.unwrap().texture_id.some()))
    {
        let RenderSurface { width, data, .. } = files().image(texture).unwrap();
        let side = width as usize;
        for (along, across) in [(1, side), (side, 1)] {
            let green = |line: usize, at: usize| data[3 * (line % side * across + at * along) + 1];
            let step = |line| {
                (0..side)
                    .map(|at| u32::from(green(line, at).abs_diff(green(line + 1, at))))
                    .sum::<u32>()
            };
            let (seam, inside) = (step(side - 1), (0..side - 1).map(step).max().unwrap());
            assert!(seam <= inside + inside / 3, "{texture}: {seam} against {inside}");
        }
    }
}

#[test]
fn sounds_are_audible_and_neither_clip_nor_click() {
    for id in ids_of(&[Kind::Wave]) {
        let data = files().get::<Wave>(id).unwrap().data;
        let samples: Vec<_> =
            data.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
        let peak = samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap();
        assert!((8_000..26_000).contains(&peak), "{id} peaks at {peak}");
        assert_eq!((samples[0], samples[samples.len() - 1]), (0, 0), "{id}");
    }
}

#[test]
fn the_tunnel_is_found_through_the_master_map() {
    let find = |key| files().mapped_id(ui_assets::GROUP, key).unwrap();
    let setup: Setup = files().get(find(ui_assets::TUNNEL_SETUP)).unwrap();
    let animation: Animation = files().get(find(ui_assets::TUNNEL_ANIMATION)).unwrap();
    assert_eq!((animation.num_frames, animation.num_parts), (120, setup.num_parts));
    let sounds: SoundTable = files().get(find(ui_assets::SOUND_TABLE)).unwrap();
    assert_eq!([0x6A, 0x6B].map(|sound_type| sounds.entries(sound_type).len()), [1, 1]);
}

#[test]
fn a_clear_day_has_a_warm_dawn_a_white_noon_a_red_dusk_and_a_blue_night() {
    let days = &BUILT.art.region.sky_info.as_ref().unwrap().day_groups;
    let likely = days.iter().filter(|day| day.chance_of_occur > 0.0);
    let chances: Vec<_> = likely.map(|day| (day.day_name.as_str(), day.chance_of_occur)).collect();
    assert_eq!(
        chances,
        [("Clear", 60.0), ("Overcast", 20.0), ("Rain", 12.0), ("Snow", 5.0), ("Storm", 3.0)]
    );

    let at = |time| days[0].sky_time.iter().find(|keyframe| keyframe.begin >= time).unwrap();
    let [night, dawn, noon, dusk] = [0.0, 0.25, 0.5, 0.75].map(|time| at(time).dir_color.rgb());
    assert!(night.z > night.x + 0.3 && dawn.x > dawn.z + 0.3);
    assert!(noon.min_element() > 0.95 && dusk.x > 2.0 * dusk.y);
    assert!(at(0.25).dir_heading < 135.0 && at(0.75).dir_heading > 225.0, "from east to west");
}
