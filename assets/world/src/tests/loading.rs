//! Models, materials and landblocks, from sound files and from damaged ones.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use dat::{EnvCell, GfxObj, LandBlockInfo, Palette, Setup};
use glam::Vec3;
use tracing::{Event, Metadata, Subscriber, span};
use types::{DataId, LandblockId, PaletteRange, PartSwap, TextureSwap};

use super::fixture::{self, DUNGEON, Draft, TOWN};
use crate::{Appearance, Blend, Detail, Facing, Image, Model};

const FIGURE: DataId = DataId(0x0200_0001);
const TREE: DataId = DataId(0x0200_0002);
const CRATE: DataId = DataId(0x0100_0005);
const BOARD: DataId = DataId(0x0100_0008);
const LEAVES: DataId = DataId(0x0100_000B);
/// One of the board's.
const P8_SURFACE: usize = 7;
const WOOD: DataId = DataId(0x0500_0010);
const STONE: DataId = DataId(0x0500_0012);

#[derive(Default)]
struct Warnings(AtomicUsize);

impl Subscriber for Warnings {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }
    fn event(&self, _: &Event) {
        self.0.fetch_add(1, Relaxed);
    }
    fn new_span(&self, _: &span::Attributes) -> span::Id {
        span::Id::from_u64(1)
    }
    fn record(&self, _: &span::Id, _: &span::Record) {}
    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}
    fn enter(&self, _: &span::Id) {}
    fn exit(&self, _: &span::Id) {}
}

fn count_warnings<T>(work: impl FnOnce() -> T) -> (T, usize) {
    let warnings = Arc::new(Warnings::default());
    (tracing::subscriber::with_default(warnings.clone(), work), warnings.0.load(Relaxed))
}

fn image(model: &Model, part: usize, surface: usize) -> &Arc<Image> {
    let visual = &model.parts[part].form.level_at(0.0).unwrap().visual;
    visual.materials[surface].as_ref().unwrap().image.as_ref().unwrap()
}

#[test]
fn the_fixture_world_loads_whole() {
    let assets = fixture::assets();
    let resident = fixture::load_all(&assets);
    let town = resident.get(TOWN).unwrap();
    assert_eq!((town.buildings.len(), town.cells().count(), town.is_dungeon()), (1, 5, false));
    assert!(
        town.cells().any(|cell| !cell.lights.is_empty()
            && cell.lights.iter().all(|it| cell.contains(it.position)))
    );
    assert!(assets.records.warned_of.is_empty());

    let far = assets.load_landblock(DUNGEON, Detail::Terrain).unwrap().unwrap();
    assert!(far.is_dungeon() && far.cells().next().is_none());
    assert!(assets.load_landblock(LandblockId::new(9, 9), Detail::Full).unwrap().is_none());
}

#[test]
fn landblocks_share_their_models_and_let_them_go() {
    let assets = fixture::assets();
    let resident = fixture::load_all(&assets);
    let tree = assets.model(DataId(0x0200_0002)).unwrap();
    let trees = resident.iter().flat_map(|it| &it.outdoor).filter(|prop| prop.model.id == tree.id);
    assert!(trees.map(|prop| assert!(Arc::ptr_eq(&prop.model, &tree))).count() > 10);

    let leaves = Arc::downgrade(image(&tree, 1, 0));
    drop((tree, resident));
    assert!(leaves.upgrade().is_none());
}

#[test]
fn every_triangle_faces_the_way_its_normals_do() {
    let board = fixture::assets().form(BOARD).unwrap();
    let mesh = &board.level_at(0.0).unwrap().visual.mesh;
    let mut backs = 0;
    for triangle in mesh.indices.chunks(3) {
        let [a, b, c] = [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize]);
        assert!((b.position - a.position).cross(c.position - a.position).dot(a.normal) > 0.0);
        backs += usize::from(a.normal.dot(mesh.vertices[0].normal) < 0.0);
    }
    assert!(backs >= 2, "two-sided polygons are doubled");
}

#[test]
fn surfaces_say_how_they_blend() {
    let assets = fixture::assets();
    let [wall, leaf, spark, glass] =
        [0x11, 0x18, 0x1A, 0x1B].map(|id| assets.material(DataId(0x0800_0000 + id)).unwrap());
    assert_eq!(
        (wall.blend, wall.image_alpha, wall.cutout, wall.color),
        (Blend::Opaque, false, None, Vec3::ONE)
    );
    assert_eq!((leaf.blend, leaf.cutout), (Blend::Opaque, Some(100.0 / 255.0)));
    assert!(leaf.image.as_ref().unwrap().levels()[0].rgba.chunks(4).any(|pixel| pixel[3] == 0));
    assert_eq!((spark.blend, spark.image_alpha, spark.luminosity), (Blend::Additive, true, 1.0));
    assert_eq!((glass.blend, glass.opacity), (Blend::Alpha, 0.5));

    let shell = assets.form(DataId(0x0100_000E)).unwrap();
    let shell = &shell.level_at(0.0).unwrap().visual;
    assert_eq!(shell.batches().count() - shell.textured_batches().count(), 1, "its openings");
}

#[test]
fn detail_falls_with_distance() {
    let assets = fixture::assets();
    let (near, far) = (assets.form(CRATE).unwrap(), assets.form(DataId(0x0100_0006)).unwrap());
    let mesh_at = |form: &crate::Form, distance| {
        form.level_at(distance).map(|it| Arc::as_ptr(&it.visual.mesh))
    };
    assert_eq!(mesh_at(&near, 76.0), mesh_at(&near, 0.0));
    assert_eq!(mesh_at(&near, 77.0), mesh_at(&far, 0.0));
    assert_eq!(mesh_at(&near, 1000.0), None);
    assert_eq!(
        assets.form(DataId(0x0100_0007)).unwrap().level_at(900.0).unwrap().facing,
        Facing::Viewer
    );
}

#[test]
fn parts_are_swapped_before_textures_and_bad_changes_are_skipped() {
    let assets = fixture::assets();
    let part = |part, model| PartSwap { part, model };
    let texture = |part, new| TextureSwap { part, old: WOOD, new };
    let missing = DataId(0x0100_0999);
    let appearance = Appearance {
        parts: vec![
            part(0, LEAVES),
            part(0, CRATE),
            part(1, CRATE),
            part(1, missing),
            part(99, CRATE),
        ],
        textures: vec![
            texture(0, DataId(0x0500_0001)),
            texture(0, STONE),
            texture(0, missing),
            texture(99, STONE),
        ],
        ..Appearance::default()
    };

    let dressed = assets.dressed(FIGURE, &appearance).unwrap();

    assert!(Arc::ptr_eq(image(&dressed, 0, 0), &assets.picture(STONE).unwrap()));
    assert!(Arc::ptr_eq(image(&dressed, 1, 0), &assets.picture(WOOD).unwrap()));
    assert!(Arc::ptr_eq(&dressed, &assets.dressed(FIGURE, &appearance).unwrap()));
    assert_eq!(assets.model(FIGURE).unwrap().parts[0].form.id, DataId(0x0100_0001));
}

#[test]
fn a_palette_range_recolours_only_its_own_colours_on_parts_of_the_base_palette() {
    let assets = fixture::assets();
    let (base, other) = (DataId(0x0400_0001), DataId(0x0400_0003));
    let dyed = |palette| {
        let palette_ranges = vec![PaletteRange { palette: other, offset: 4, length: 16 }];
        assets
            .dressed(BOARD, &Appearance { palette, palette_ranges, ..Appearance::default() })
            .unwrap()
    };
    let indices = assets.files().image(DataId(0x0500_0008)).unwrap().data;
    let [ours, theirs] = [base, other].map(|id| assets.record::<Palette>(id).unwrap());
    let color = |&index: &u8| if (32..160).contains(&index) { &theirs } else { &ours }.colors[usize::from(index)];
    let plain = assets.model(BOARD).unwrap();

    let expected: Vec<_> = indices.iter().map(color).flat_map(dat::Argb::rgba).collect();
    assert_eq!(image(&dyed(base), 0, P8_SURFACE).levels()[0].rgba, expected);
    assert_ne!(image(&plain, 0, P8_SURFACE).levels()[0].rgba, expected);
    assert!(Arc::ptr_eq(image(&dyed(other), 0, P8_SURFACE), image(&plain, 0, P8_SURFACE)));
}

#[test]
fn pictures_on_demand_hold_nothing_until_drawn_and_then_look_the_same() {
    let sets = [fixture::assets(), fixture::assets().with_pictures_on_demand()];
    let palette_ranges = vec![PaletteRange { palette: DataId(0x0400_0003), offset: 4, length: 16 }];
    let dye = Appearance { palette: DataId(0x0400_0001), palette_ranges, ..Appearance::default() };
    let [ahead, on_demand] =
        sets.map(|assets| image(&assets.dressed(BOARD, &dye).unwrap(), 0, P8_SURFACE).clone());

    assert!(ahead.holds_pixels() && !on_demand.holds_pixels());
    assert_eq!(ahead.levels(), on_demand.levels());
}

/// One test, because `tracing` caches whether anyone is listening for the whole process.
#[test]
fn a_damaged_record_costs_only_itself_and_one_warning() {
    let back_room = DataId(TOWN.cell(0x101).0);
    let truncate_a_room =
        |draft: &mut Draft| draft.cell.insert_bytes(back_room, vec![1; 9]).unwrap();
    let lose_a_room = |draft: &mut Draft| {
        let mut room: EnvCell = draft.read(back_room);
        room.position.origin.x = f32::NAN;
        draft.cell.insert(back_room, &room).unwrap();
    };
    let count_wildly = |draft: &mut Draft| {
        let info = LandBlockInfo { num_cells: u32::MAX, ..draft.read(TOWN.info_record()) };
        draft.cell.insert(info.id, &info).unwrap();
    };
    let break_the_leaves = |draft: &mut Draft| {
        let mut leaves: GfxObj = draft.read(LEAVES);
        leaves.polygons[0].vertex_ids[0] = 999;
        draft.portal.insert(LEAVES, &leaves).unwrap();
    };
    let edit_the_tree = |draft: &mut Draft, edit: fn(&mut Setup)| {
        let mut tree: Setup = draft.read(TREE);
        edit(&mut tree);
        draft.portal.insert(TREE, &tree).unwrap();
    };
    let lose_the_leaves =
        |draft: &mut Draft| edit_the_tree(draft, |tree| tree.parts[1] = DataId(0x0100_0999));
    let fling_the_leaves = |draft: &mut Draft| {
        edit_the_tree(draft, |tree| {
            tree.placement_frames.iter_mut().for_each(|it| it.frames[1].origin.z = f32::NAN);
        });
    };
    let outcome = |damage: &dyn Fn(&mut Draft)| {
        let mut draft = Draft::new();
        damage(&mut draft);
        let assets = draft.finish();
        let (resident, warnings) = count_warnings(|| fixture::load(&assets, [TOWN, TOWN]));
        let town = resident.get(TOWN).unwrap();
        let tree = town.outdoor.iter().find(|prop| prop.model.id == TREE).unwrap();
        assert!(!tree.model.solids(&tree.frame, tree.scale).is_empty());
        let [trunk, leaves] =
            [0, 1].map(|part| tree.model.parts[part].form.level_at(0.0).is_some());
        assert!(trunk);
        (warnings, town.buildings.len(), town.cells().count(), leaves)
    };
    assert_eq!(outcome(&|_| ()), (0, 1, 5, true));
    assert_eq!(outcome(&truncate_a_room), (1, 1, 4, true));
    assert_eq!(outcome(&lose_a_room), (1, 1, 4, true));
    assert_eq!(outcome(&count_wildly), (1, 1, 5, true));
    assert_eq!(outcome(&break_the_leaves), (1, 1, 5, false));
    assert_eq!(outcome(&lose_the_leaves), (1, 1, 5, false));
    assert_eq!(outcome(&fling_the_leaves), (1, 1, 5, false));
}

#[test]
fn damaged_terrain_is_an_error_that_names_the_landblock() {
    let mut draft = Draft::new();
    draft.cell.insert_bytes(TOWN.terrain_record(), vec![0; 20]).unwrap();
    let assets = draft.finish();
    let error = assets.load_landblock(TOWN, Detail::Full).unwrap_err();
    assert!(error.to_string().starts_with("landblock 0xA9B4 cannot be loaded"), "{error}");
    assert!(assets.load_landblock(TOWN.offset(1, 0).unwrap(), Detail::Full).unwrap().is_some());
}
