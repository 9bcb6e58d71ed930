//! The fixture world and the vectors, and drafts of other worlds made from its records.

use std::{
    fs,
    path::{Path, PathBuf},
};

use dat::{
    CylSphere, DatFile, DatSet, DatWriter, EnvCell, Frame, LandBlock, LandBlockInfo, Record,
    Region, Setup, Sphere,
};
use glam::{Quat, Vec3};
use serde::de::DeserializeOwned;
use serde_json::Value;
use types::{CellId, DataId, Heading, LandblockId, Position};

use super::world::{Assets, Detail, Resident};

pub(super) const TOWN: LandblockId = LandblockId::new(0xA9, 0xB4);
pub(super) const DUNGEON: LandblockId = LandblockId::new(0x01, 0x23);

fn folder(name: &str) -> PathBuf {
    let above = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    above.map(|folder| folder.join("tests/fixtures").join(name)).find(|it| it.exists()).unwrap()
}

pub(super) fn assets() -> Assets {
    Assets::open(&folder("dat")).unwrap()
}

pub(super) fn load(assets: &Assets, ids: impl IntoIterator<Item = LandblockId>) -> Resident {
    let mut resident = Resident::default();
    for id in ids {
        resident.insert(assets.load_landblock(id, Detail::Full).unwrap().unwrap());
    }
    resident
}

pub(super) fn load_all(assets: &Assets) -> Resident {
    load(assets, TOWN.around(1).chain([DUNGEON]))
}

pub(super) fn resident() -> Resident {
    load_all(&assets())
}

pub(super) fn vectors(name: &str) -> Value {
    serde_json::from_slice(&fs::read(folder("physics").join(name)).unwrap()).unwrap()
}

/// Reads the parts of a vector file, panicking if one is not what a test takes it for.
pub(super) trait Vector {
    fn to<T: DeserializeOwned>(&self) -> T;
    fn items(&self) -> std::slice::Iter<'_, Value>;
    fn id(&self) -> DataId;
    fn wxyz(&self) -> Quat;
    fn sphere(&self) -> Sphere;
    fn position(&self) -> Position;
}

impl Vector for Value {
    fn to<T: DeserializeOwned>(&self) -> T {
        T::deserialize(self).unwrap()
    }

    fn items(&self) -> std::slice::Iter<'_, Value> {
        let items = self.as_array().unwrap();
        items.iter()
    }

    fn id(&self) -> DataId {
        self.as_str().unwrap().parse().unwrap()
    }

    fn wxyz(&self) -> Quat {
        let [w, x, y, z] = self.to();
        Quat::from_xyzw(x, y, z, w)
    }

    fn sphere(&self) -> Sphere {
        Sphere { origin: self["center"].to(), radius: self["radius"].to() }
    }

    fn position(&self) -> Position {
        Position::new(self["cell"].to(), self["position"].to(), Heading::NORTH)
    }
}

pub(super) fn is_same_rotation(a: Quat, b: Quat) -> bool {
    a.abs_diff_eq(b, 0.001) || a.abs_diff_eq(-b, 0.001)
}

/// The fixture world, open to changes.
pub(super) struct Draft {
    pub(super) original: Assets,
    pub(super) portal: DatWriter,
    pub(super) cell: DatWriter,
    pub(super) region: Region,
}

impl Draft {
    pub(super) fn new() -> Self {
        let original = assets();
        let copy = |from: &DatFile, mut to: DatWriter| {
            for entry in
                from.entries().map(Result::unwrap).filter(|entry| entry.id.top_byte() != 0xFF)
            {
                to.insert_bytes(entry.id, from.bytes(&entry).unwrap()).unwrap();
            }
            to
        };
        Self {
            portal: copy(original.files().portal(), DatWriter::portal()),
            cell: copy(original.files().cell(), DatWriter::cell()),
            region: Region::clone(original.region()),
            original,
        }
    }

    /// As most vectors have it: no scenery, and a height that is twice its byte.
    pub(super) fn bare() -> Self {
        let mut draft = Self::new();
        draft.region.land_defs.land_height_table = std::array::from_fn(|byte| 2.0 * byte as f32);
        draft.region.scene_info.as_mut().unwrap().scene_types.clear();
        draft
    }

    pub(super) fn read<T: Record>(&self, id: DataId) -> T {
        self.original.files().get(id).unwrap()
    }

    /// Adds a landblock that a vector file describes.
    pub(super) fn land(&mut self, described: &Value, info: LandBlockInfo) -> LandblockId {
        let id = described["id"].to::<CellId>().landblock();
        let terrain = described["terrain"].to::<Vec<u16>>().try_into().unwrap();
        let height = described["heights"].to::<Vec<u8>>().try_into().unwrap();
        self.put_land(id, LandBlock { terrain, height, ..LandBlock::default() }, info);
        id
    }

    pub(super) fn put_land(&mut self, id: LandblockId, land: LandBlock, info: LandBlockInfo) {
        let land = LandBlock { id: id.terrain_record(), has_objects: 1, ..land };
        self.cell.insert(land.id, &land).unwrap();
        self.cell
            .insert(id.info_record(), &LandBlockInfo { id: id.info_record(), ..info })
            .unwrap();
    }

    /// Adds an invisible model with a cylinder or a sphere that a vector file describes.
    pub(super) fn obstacle(
        &mut self,
        id: DataId,
        cylinder: Option<&Value>,
        sphere: Option<&Value>,
    ) {
        let cylinder = cylinder.map(|it| CylSphere {
            origin: it["low_point"].to(),
            radius: it["radius"].to(),
            height: it["height"].to(),
        });
        let sphere = sphere.map(Value::sphere);
        let setup = Setup {
            id,
            cyl_spheres: Vec::from_iter(cylinder),
            spheres: Vec::from_iter(sphere),
            sorting_sphere: sphere.unwrap_or_default(),
            ..Setup::default()
        };
        self.portal.insert(id, &setup).unwrap();
    }

    /// Shifts a landblock's buildings and rooms, with all that is in them.
    pub(super) fn shift_interiors(&mut self, id: LandblockId, by: Vec3) {
        let shift = |frame: &mut Frame| frame.origin += by;
        let mut info: LandBlockInfo = self.read(id.info_record());
        info.buildings.iter_mut().for_each(|building| shift(&mut building.frame));
        self.cell.insert(info.id, &info).unwrap();
        for index in (CellId::FIRST_INDOOR_INDEX..).take(info.num_cells as usize) {
            let mut cell: EnvCell = self.read(DataId(id.cell(index).0));
            shift(&mut cell.position);
            cell.static_objects.iter_mut().for_each(|stab| shift(&mut stab.frame));
            self.cell.insert(cell.id, &cell).unwrap();
        }
    }

    pub(super) fn finish(mut self) -> Assets {
        self.portal.insert(Region::ID, &self.region).unwrap();
        let files =
            DatSet::new(self.portal.into_file().unwrap(), self.cell.into_file().unwrap(), None);
        Assets::new(files).unwrap()
    }
}

pub(super) fn at(cell: u32, x: f32, y: f32, z: f32) -> Position {
    Position::new(CellId(cell), Vec3::new(x, y, z), Heading::NORTH)
}
