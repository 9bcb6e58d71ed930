//! The actor alone, against mock mailboxes, in worlds that have only a Region.

mod clock;
mod sky;
mod weather;

use std::{sync::Arc, time::Duration};

use client::{
    Mocks,
    environment::{Adjustment, Almanac, Message},
    renderer,
};
use config::Settings;
use dat::{
    Argb, DatSet, DatWriter, DayGroup, GameTime, GfxObj, Region, Season, SkyDesc, SkyKeyframe,
    TimeOfDay,
};
use runtime::TestActor;
use types::DataId;
use world::{
    Assets,
    snapshot::{Skies, Sky},
};

use crate::Environment;

const DAY: f64 = 7620.0;
const SUN: DataId = DataId(0x0100_0001);
const MOON: DataId = DataId(0x0100_0002);
const DOWNPOUR: DataId = DataId(0x0100_0003);
const WHITE: Argb = Argb(0xFFFF_FFFF);

fn retail_calendar() -> GameTime {
    let hours = "Darktide Foredawn Dawnsong Morntide Midsong Warmtide Evensong Gloaming".split(' ');
    let hours = hours.flat_map(|hour| [hour.to_owned(), format!("{hour}-and-Half")]);
    let months = "Morningthaw Solclaim Seedsow Leafdawning Verdantine Thistledown Harvestgain Leafcull \
                  Frostfell Snowreap Coldeve Wintersebb";
    let hour =
        |(index, name): (u8, _)| TimeOfDay { start: f32::from(index) / 16.0, is_night: 0, name };
    let month = |(start, name): (u32, &str)| Season { start, name: name.into() };
    GameTime {
        zero_time_of_year: 3600.0,
        zero_year: 10,
        day_length: DAY as f32,
        days_per_year: 360,
        year_spec: "P.Y.".into(),
        times_of_day: (0..).zip(hours).map(hour).collect(),
        days_of_week: Vec::new(),
        seasons: (0..).step_by(30).zip(months.split(' ')).map(month).collect(),
    }
}

fn keyframe(begin: f32) -> SkyKeyframe {
    SkyKeyframe {
        begin,
        dir_bright: 1.0,
        dir_color: WHITE,
        amb_bright: 0.5,
        amb_color: WHITE,
        min_world_fog: 100.0,
        max_world_fog: 1000.0,
        world_fog: 1,
        ..SkyKeyframe::default()
    }
}

fn day(name: &str, chance_of_occur: f32, sky_time: Vec<SkyKeyframe>) -> DayGroup {
    DayGroup { chance_of_occur, day_name: name.into(), sky_objects: Vec::new(), sky_time }
}

/// The five kinds of weather, each with less sun than the last, and a realm's sky.
fn five_weathers() -> Vec<DayGroup> {
    let kinds = [
        ("Clear", 60.0),
        ("Overcast", 20.0),
        ("Rain", 12.0),
        ("Snow", 5.0),
        ("Storm", 3.0),
        ("Nether", 0.0),
    ];
    let lit = |dir_bright| vec![SkyKeyframe { dir_bright, ..keyframe(0.0) }];
    kinds
        .into_iter()
        .zip([1.0, 0.8, 0.6, 0.4, 0.2, 0.1])
        .map(|((name, chance), sun)| day(name, chance, lit(sun)))
        .collect()
}

/// A model with something to draw, which the sun and the moon here have not.
fn add_downpour(portal: &mut DatWriter) {
    let surface = DataId(0x0800_0001);
    portal.insert(surface, &dat::Surface::default()).unwrap();
    let vertex = |(id, origin)| dat::Vertex { id, origin, ..Default::default() };
    let vertices = (0..).zip(glam::Vec3::AXES).map(vertex).collect();
    let (vertex_ids, pos_uv_indices) = (vec![0, 1, 2], vec![0; 3]);
    let downpour = GfxObj {
        id: DOWNPOUR,
        flags: GfxObj::HAS_DRAWING,
        surfaces: vec![surface],
        vertex_array: dat::VertexArray { vertices, ..Default::default() },
        polygons: vec![dat::Polygon { vertex_ids, pos_uv_indices, ..Default::default() }],
        drawing_bsp: Some(Default::default()),
        ..GfxObj::default()
    };
    portal.insert(DOWNPOUR, &downpour).unwrap();
}

struct Client {
    solo: TestActor<Environment>,
    mocks: Mocks,
    skies: Option<Arc<Skies>>,
}

impl Client {
    fn new(day_groups: Vec<DayGroup>) -> Self {
        Self::with(retail_calendar(), day_groups, &Settings::default())
    }

    fn with(game_time: GameTime, day_groups: Vec<DayGroup>, settings: &Settings) -> Self {
        let sky_info =
            (!day_groups.is_empty()).then(|| SkyDesc { day_groups, ..SkyDesc::default() });
        let parts_mask = if sky_info.is_some() { Region::HAS_SKY } else { 0 };
        let mut portal = DatWriter::portal();
        portal
            .insert(
                Region::ID,
                &Region { id: Region::ID, game_time, parts_mask, sky_info, ..Region::default() },
            )
            .unwrap();
        for id in [SUN, MOON] {
            portal.insert(id, &GfxObj { id, ..GfxObj::default() }).unwrap();
        }
        add_downpour(&mut portal);
        let files =
            DatSet::new(portal.into_file().unwrap(), DatWriter::cell().into_file().unwrap(), None);
        let mocks = Mocks::default();
        let actor =
            Environment::new(mocks.peers(), Arc::new(Assets::new(files).unwrap()), settings);
        let mut solo = TestActor::start(actor);
        solo.send(Message::Watched);
        Self { solo, mocks, skies: None }
    }

    fn sync(&mut self, ticks: f64) {
        self.solo.send(Message::TimeSync { ticks, at: self.solo.now() });
    }

    fn wait(&mut self, seconds: f64) {
        self.solo.advance(Duration::from_secs_f64(seconds));
    }

    fn try_to(&mut self, adjustment: Adjustment) -> Result<Almanac, String> {
        self.solo.ask(|reply| Message::Adjust(adjustment, reply))
    }

    fn adjust(&mut self, adjustment: Adjustment) -> Almanac {
        self.try_to(adjustment).unwrap()
    }

    fn almanac(&mut self) -> Almanac {
        self.adjust(Adjustment::Nothing)
    }

    /// The last that the renderer was sent.
    fn skies(&mut self) -> Arc<Skies> {
        if let Some(renderer::Message::Skies(skies)) = self.mocks.renderer.take().pop() {
            self.skies = Some(skies);
        }
        self.skies.clone().unwrap()
    }

    fn sky(&mut self) -> Sky {
        self.skies().overworld.clone()
    }

    fn sky_at(&mut self, fraction: f64) -> Sky {
        self.adjust(Adjustment::PinDayFraction(fraction));
        self.sky()
    }
}

#[track_caller]
fn assert_near(actual: impl Into<f64>, expected: f64, tolerance: f64) {
    let actual = actual.into();
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected}");
}
