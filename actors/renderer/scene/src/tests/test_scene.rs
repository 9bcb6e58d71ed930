//! A scene, and snapshots to pose for it.

use std::{
    path::Path,
    sync::{Arc, LazyLock},
};

use config::GraphicsPreset;
use glam::{Quat, Vec2, Vec3};
use image::RgbaImage;
use types::{DataId, Heading, LandblockId, Moment, ObjectId, Position};
use world::{
    Assets, Detail, Landblock, Model, Resident,
    snapshot::{
        Ghost, ModelInstance, Overlays, PartPose, Phase, RenderSnapshot, ScreenTransition, Skies,
        Sky,
    },
};

use crate::{Camera, Canvas, Frame, Gates, Gpu, Scene, Stats, gather::posed};

pub(crate) static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().unwrap());
pub(super) static FIXTURES: LazyLock<Assets> = LazyLock::new(fixtures);

pub(super) const MEADOW: LandblockId = LandblockId::new(0xA9, 0xB4);
pub(super) const WALKER: DataId = DataId(0x0200_0001);
pub(super) const TREE: DataId = DataId(0x0200_0002);
pub(super) const SIZE: [u32; 2] = [160, 120];

pub(super) fn fixtures() -> Assets {
    Assets::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../tests/fixtures/dat"))
        .unwrap()
}

/// A point of the fixture world's middle landblock.
pub(super) fn in_meadow(x: f32, y: f32, z: f32) -> Position {
    Position::outdoors(MEADOW, Vec3::new(x, y, z), Heading::NORTH).unwrap()
}

/// A point measured from the middle of the fixture house's floor. Its front door is to -Y.
pub(super) fn by_house(x: f32, y: f32, z: f32) -> Position {
    let turned = Quat::from_rotation_z(30_f32.to_radians()) * Vec3::new(x, y, z);
    in_meadow(84.0, 108.0, 50.1719).moved_by(turned)
}

pub(super) struct TestScene {
    pub(super) scene: Scene,
    pub(super) resident: Resident,
    pub(super) snapshot: RenderSnapshot,
    pub(super) skies: Skies,
    pub(super) transition: ScreenTransition,
    pub(super) gates: Gates,
    pub(super) graphics: config::Graphics,
    pub(super) overlays: Overlays,
    pub(super) ghost: Option<Ghost>,
    pub(super) now: Moment,
    pub(super) size: [u32; 2],
}

impl TestScene {
    pub(super) fn empty() -> Self {
        let overworld = Sky {
            sun: Vec3::new(0.4, -0.4, 0.5),
            sun_colour: Vec3::ONE,
            ambient_colour: Vec3::ONE,
            ambient_level: 0.4,
            fog_colour: Vec3::new(0.6, 0.7, 0.9),
            ..Sky::default()
        };
        let phase = Phase::Pinned { seconds: 3.0 };
        Self {
            scene: Scene::new(&GPU),
            resident: Resident::default(),
            snapshot: RenderSnapshot::default(),
            skies: Skies { overworld, realms: Vec::new(), date: String::new(), phase },
            transition: ScreenTransition::default(),
            gates: Gates::default(),
            graphics: config::Graphics { preset: GraphicsPreset::Low, ..Default::default() },
            overlays: Overlays::default(),
            ghost: None,
            now: Moment::START,
            size: SIZE,
        }
    }

    /// The fixture world's nine landblocks, each altered by `change`.
    pub(super) fn fixture(change: impl Fn(&mut Landblock)) -> Self {
        let mut test_scene = Self::empty();
        test_scene.load(&FIXTURES, MEADOW.around(1), change);
        test_scene
    }

    pub(super) fn load(
        &mut self,
        assets: &Assets,
        landblocks: impl IntoIterator<Item = LandblockId>,
        change: impl Fn(&mut Landblock),
    ) {
        // Those who load a landblock at the same time share it, and each test changes its own.
        static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
        let _turn = TURN.lock();
        for id in landblocks {
            let mut landblock =
                Arc::into_inner(assets.load_landblock(id, Detail::Full).unwrap().unwrap()).unwrap();
            change(&mut landblock);
            self.resident.insert(Arc::new(landblock));
        }
    }

    /// The player is at the eye.
    pub(super) fn aim(&mut self, eye: Position, at: Position) -> &mut Self {
        let ahead = eye.offset_to(&at).normalize();
        let rotation = Heading::towards(ahead).rotation() * Quat::from_rotation_x(ahead.z.asin());
        self.snapshot.eye = Position { rotation, ..eye };
        self.snapshot.player = Some(eye);
        self
    }

    pub(super) fn add_figure(&mut self, model: Arc<Model>, position: Position) {
        let position = self.resident.locate(&position.moved_by(Vec3::Z * 0.01)).unwrap();
        let body = [dat::Sphere { origin: position.point + Vec3::Z, radius: 0.5 }];
        let pose = |part| PartPose {
            frame: posed(part, &part.rest),
            opacity: 1.0,
            luminosity: None,
            diffuse: None,
            texture_offset: Vec2::ZERO,
        };
        self.snapshot.figures.push(ModelInstance {
            object: Some(ObjectId(1)),
            position,
            cells: world::CellList::touched(&self.resident, position.cell, &body).cells.to_vec(),
            parts: model.parts.iter().map(pose).collect(),
            lit: true,
            height: model.height(),
            radius: 0.5,
            model,
        });
    }

    pub(super) fn with_frame<T>(&mut self, act: impl FnOnce(&mut Scene, &Frame) -> T) -> T {
        let frame = Frame {
            resident: &self.resident,
            snapshot: Some(&self.snapshot),
            skies: Some(&self.skies),
            transition: &self.transition,
            gates: &self.gates,
            graphics: &self.graphics,
            horizon: 2400.0,
            overlays: self.overlays,
            ghost: self.ghost,
            now: self.now,
        };
        act(&mut self.scene, &frame)
    }

    pub(super) fn camera(&mut self) -> Camera {
        let [width, height] = self.size;
        self.with_frame(|_, frame| Camera::new(frame, width, height).unwrap())
    }

    pub(super) fn stats(&mut self) -> Stats {
        let canvas = Canvas::new(&GPU, self.size[0], self.size[1]).unwrap();
        self.with_frame(|scene, frame| scene.draw_fully(frame, &canvas.target()))
    }

    pub(super) fn shoot(&mut self) -> RgbaImage {
        let size = self.size;
        let picture = self.with_frame(|scene, frame| scene.capture(frame, size)?.read()).unwrap();
        if let Some(folder) = std::env::var_os("WAYGATE_PICTURES") {
            let test = std::thread::current().name().unwrap().replace("::", "-");
            std::fs::create_dir_all(&folder).unwrap();
            picture.save(Path::new(&folder).join(test + ".png")).unwrap();
        }
        picture
    }

    /// The colour that the picture has where a position falls.
    pub(super) fn color_at(&mut self, position: Position) -> [u8; 4] {
        let pixel = self.camera().viewpoint().project(&position).unwrap();
        self.shoot().get_pixel(pixel.x as u32, pixel.y as u32).0
    }
}

/// The share of pixels in which two pictures differ by more than `levels` in some channel.
pub(super) fn difference(a: &RgbaImage, b: &RgbaImage, levels: u8) -> f32 {
    let pairs = a.pixels().zip(b.pixels());
    let differing = pairs.filter(|(a, b)| (0..3).any(|c| a[c].abs_diff(b[c]) > levels));
    differing.count() as f32 / (a.width() * a.height()) as f32
}

/// The mean of every colour channel, from 0 to 255.
pub(super) fn brightness(picture: &RgbaImage) -> f32 {
    let total: u32 = picture.pixels().flat_map(|pixel| &pixel.0[..3]).map(|&c| u32::from(c)).sum();
    total as f32 / (3 * picture.width() * picture.height()) as f32
}
