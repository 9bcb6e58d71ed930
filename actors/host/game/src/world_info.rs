//! What the host reads from the data files. All of it touches the disk, so it runs in jobs.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use collision::{Body, Obstacles, Shape, Space};
use content::{Content, Look, Role};
use dat::{AnimRef, Animation, CharGen, Gender, Motion, MotionTable, Setup};
use glam::Vec3;
use records::{BodyType, Found, WorldInfo};
use rules::{
    Tables,
    athletics::{RUN_SPEED, WALK_SPEED},
};
use types::{CELL_SIZE, CellId, Heading, LANDBLOCK_SIZE, LandblockId, Position};
use wire::MotionCommand;
use world::{Assets, Detail, Landblock, Resident, Wardrobe, creation::Complexions};

/// A damaged table must not leave a player waiting for ever.
const MAX_MOTION_SECONDS: f32 = 20.0;
/// Ground with a normal this upright is comfortable to start on.
const GENTLE_NORMAL_Z: f32 = 0.9;

/// The game time at which a new world's first day has come as far as its content asks.
pub fn first_clock(assets: &Assets, content: &Content) -> f64 {
    let calendar = &assets.region().game_time;
    let day = f64::from(calendar.day_length);
    let clock =
        (f64::from(content.first_day_fraction) * day - calendar.zero_time_of_year).rem_euclid(day);
    if clock.is_finite() { clock } else { 0.0 }
}

pub fn read(assets: &Assets, content: &Content) -> WorldInfo {
    let creatures = content.objects.iter().filter_map(|object| match object.role {
        Role::Townsperson { .. } | Role::Animal { .. } => Some(&object.look),
        _ => None,
    });
    let tables = Tables::load(assets.files());
    let genders = || tables.char_gen.iter().flat_map(CharGen::genders);
    let bodies = genders().flat_map(|gender| {
        let setups =
            gender.hair.iter().filter_map(|hair| hair.other_setup.some()).chain([gender.setup()]);
        setups
            .map(|setup| Look { motion_table: gender.ids[Gender::MOTION_TABLE], ..Look::of(setup) })
    });
    let (bodies, mut body_types): (Vec<_>, _) = (bodies.collect(), BTreeMap::new());
    for look in content
        .player_looks
        .iter()
        .chain(creatures)
        .chain(content.monsters.values().map(|it| &it.look))
        .chain(&bodies)
    {
        body_types
            .entry((look.setup, look.motion_table))
            .or_insert_with(|| body_type(assets, look));
    }
    let garments = content.items.iter().filter_map(|(_, kind)| Some(kind.garment?.table));
    WorldInfo {
        start: content.start.or_else(|| find_start(assets)),
        body_types,
        wardrobe: Wardrobe::load(assets, garments),
        complexions: Complexions::load(assets, genders()),
        tables: tables.into(),
    }
}

pub fn load(assets: &Assets, id: LandblockId, detail: Detail) -> Option<Arc<Landblock>> {
    let loaded = assets.load_landblock(id, detail).inspect_err(|error| tracing::warn!("{error}"));
    loaded.ok().flatten()
}

/// The place on the terrain above or below an outdoor position.
pub fn on_terrain(assets: &Assets, at: Position) -> Found {
    let land = load(assets, at.landblock(), Detail::Terrain);
    Found::Terrain(land.map(|land| {
        let height = land.terrain.height_at(at.point.x, at.point.y);
        Position { point: at.point.with_z(height), ..at }
    }))
}

/// Prefers land with more land all round it, so that a newcomer can walk any way.
fn find_start(assets: &Assets) -> Option<Position> {
    let cells = assets.files().cell();
    let landblocks = || {
        let ids = cells.entries().map_while(Result::ok).map(|entry| CellId(entry.id.0));
        ids.filter(|id| id.index() == 0xFFFF && id.0 != u32::MAX).map(CellId::landblock)
    };
    let exists = |id: &LandblockId| matches!(cells.entry(id.terrain_record()), Ok(Some(_)));
    let inland = landblocks().filter(|id| id.around(1).filter(exists).count() == 9);
    inland.chain(landblocks()).find_map(|id| open_ground(assets, id))
}

/// The dry, walkable, outdoor spot nearest the middle of a landblock, on a gentle slope if any.
fn open_ground(assets: &Assets, id: LandblockId) -> Option<Position> {
    load(assets, id, Detail::Terrain)
        .filter(|land| !land.is_dungeon() && !land.terrain.is_open_sea())?;
    let land = load(assets, id, Detail::Full)?;
    let mut resident = Resident::default();
    resident.insert(Arc::clone(&land));

    let along = || (0..16).map(|step| (step as f32 + 0.5) * CELL_SIZE / 2.0);
    let mut spots: Vec<_> = along().flat_map(|x| along().map(move |y| (x, y))).collect();
    spots.retain(|&(x, y)| land.terrain.water_depth_at(x, y) == 0.0);
    spots.sort_by_key(|&(x, y)| {
        let from_middle = (x - LANDBLOCK_SIZE / 2.0).hypot(y - LANDBLOCK_SIZE / 2.0);
        (land.terrain.ground_at(x, y).normal.z < GENTLE_NORMAL_Z, from_middle as u32)
    });
    spots.into_iter().find_map(|(x, y)| {
        let point = Vec3::new(x, y, land.terrain.height_at(x, y));
        let spot = Position::outdoors(id, point, Heading::NORTH)?;
        let mut body = Body::new(Shape::HUMAN, spot);
        body.place(Space { resident: &resident, obstacles: &Obstacles::default() }, spot).ok()?;
        let is_unmoved = body.position.distance_to(&spot) < 0.2;
        (is_unmoved && body.on_ground() && !body.position.cell.is_indoors())
            .then_some(body.position)
    })
}

fn body_type(assets: &Assets, look: &Look) -> BodyType {
    let setup = assets.record::<Setup>(look.setup);
    let own_table = setup.as_ref().map(|setup| setup.default_motion_table);
    let shape = |setup: Arc<Setup>| {
        Shape::new(setup.spheres.iter().copied(), setup.step_up_height, setup.step_down_height)
    };
    let table =
        look.motion_table.some().or(own_table).and_then(|id| assets.record::<MotionTable>(id));
    BodyType {
        shape: setup.map_or(Shape::HUMAN, shape),
        walk_speed: table
            .as_ref()
            .and_then(|table| speed(assets, table, MotionCommand::WALK_FORWARD))
            .unwrap_or(WALK_SPEED),
        run_speed: table
            .as_ref()
            .and_then(|table| speed(assets, table, MotionCommand::RUN_FORWARD))
            .unwrap_or(RUN_SPEED),
        motions: table.map(|table| motions_from_rest(assets, &table)).unwrap_or_default(),
    }
}

fn key(table: &MotionTable, command: u32) -> u32 {
    MotionTable::key(table.default_style, command)
}

fn motions_from_rest(assets: &Assets, table: &MotionTable) -> BTreeMap<u32, Duration> {
    // Those of other stances come first, then those from any motion, and each replaces the last.
    let stances =
        table.links.iter().filter(|group| group.key as u16 == MotionCommand::READY.index());
    let groups = [key(table, 0), key(table, MotionCommand::READY.0)]
        .map(|from| table.links.iter().find(|group| group.key == from));
    let links = stances.chain(groups.into_iter().flatten()).flat_map(|group| &group.motions);
    links.map(|link| (link.key, play(assets, link).0)).collect()
}

fn speed(assets: &Assets, table: &MotionTable, gait: MotionCommand) -> Option<f32> {
    let cycle = table.cycles.iter().find(|cycle| cycle.key == key(table, gait.0))?;
    let (time, travel) = play(assets, cycle);
    let speed = cycle.velocity.y + if time.is_zero() { 0.0 } else { travel / time.as_secs_f32() };
    (0.1..=collision::SPEED_LIMIT).contains(&speed).then_some(speed)
}

/// How long a motion's animations take, and how far forward they carry the body.
fn play(assets: &Assets, motion: &Motion) -> (Duration, f32) {
    let play_one = |anim: &AnimRef| {
        let animation = assets.record::<Animation>(anim.anim_id)?;
        let end = u32::try_from(anim.high_frame).map_or(u32::MAX, |high| high + 1);
        let frames = anim.low_frame.max(0) as usize..end.min(animation.num_frames) as usize;
        let steps = animation.pos_frames.get(frames.clone()).unwrap_or_default();
        let seconds = frames.len() as f32 / anim.framerate.abs();
        seconds.is_finite().then(|| (seconds, steps.iter().map(|step| step.origin.y).sum::<f32>()))
    };
    let (seconds, travel) = motion
        .anims
        .iter()
        .filter_map(play_one)
        .fold((0.0, 0.0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
    (Duration::from_secs_f32(MAX_MOTION_SECONDS.min(seconds)), travel)
}
