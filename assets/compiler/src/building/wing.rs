//! The boxes that a building's outside is made of.

use sample::{
    geometry::{Hull, Outline, TOLERANCE},
    mesh::{Material, Mesh},
};
use toml::Spanned;

use super::{STOREY, WALL, check_reach};
use crate::{
    error::Result,
    source::{Area, Compass, Written, schema},
};

/// Walls go this far into the ground.
pub(super) const FOOTING: f32 = 0.5;
pub(super) const PLINTH_HEIGHT: f32 = 0.8;
const DEFAULT_PITCH: f32 = 42.0;

pub(super) struct Wing {
    /// To the outer faces of its walls.
    pub area: Area,
    pub storeys: i32,
    pub ridge: Compass,
    /// The roof's rise over its run.
    pub slope: f32,
    pub is_hipped: bool,
}

impl Wing {
    /// The wings as written or, if there are none, one that holds all the rooms above ground.
    pub(super) fn all(
        wings: &[Written<Spanned<schema::Wing>>],
        rooms: &[Written<schema::Room>],
    ) -> Result<Vec<Self>> {
        for &wing in wings {
            check_reach(wing.get_ref().area, wing)?;
        }
        if !wings.is_empty() {
            return Ok(wings.iter().map(|wing| Self::new(wing.get_ref(), rooms)).collect());
        }
        let areas = rooms.iter().filter(|room| room.storey.0 >= 0).map(|room| *room.area.get_ref());
        let no_rooms =
            || rooms[0].part(|room| &room.area).mistake("a plan needs a room above ground");
        let area = areas.reduce(Area::union).ok_or_else(no_rooms)?;
        let wing = schema::Wing { area, storeys: None, ridge: None, pitch: None, hipped: false };
        Ok(vec![Self::new(&wing, rooms)])
    }

    fn new(wing: &schema::Wing, rooms: &[Written<schema::Room>]) -> Self {
        let area = wing.area.grown(WALL / 2.0);
        let within = rooms.iter().filter(|room| area.holds(*room.area.get_ref()));
        let top_storey = within.map(|room| room.storey.0).fold(0, i32::max);
        let lengthwise =
            if area.size().x >= area.size().y { Compass::East } else { Compass::North };
        Self {
            area,
            storeys: wing.storeys.map_or(top_storey + 1, |storeys| storeys.0),
            ridge: wing.ridge.unwrap_or(lengthwise),
            slope: wing.pitch.map_or(DEFAULT_PITCH, |pitch| pitch.0).to_radians().tan(),
            is_hipped: wing.hipped,
        }
    }

    pub(super) fn holds(&self, room: Area, storey: i32) -> bool {
        self.area.grown(TOLERANCE - WALL / 2.0).holds(room) && storey < self.storeys
    }

    pub(super) fn eaves(&self) -> f32 {
        self.storeys as f32 * STOREY
    }

    /// Everything below the eaves.
    pub(super) fn hull(&self) -> Hull {
        Hull::cuboid(self.area.min.extend(-FOOTING), self.area.max.extend(self.eaves()))
    }
}

/// Adds one wing's faces to a shell, leaving out whatever the other wings hide.
pub(super) struct Skin<'a> {
    pub mesh: &'a mut Mesh,
    pub hidden: Vec<Hull>,
}

impl Skin<'_> {
    pub(super) fn draw(&mut self, material: Material, faces: impl IntoIterator<Item = Outline>) {
        self.mesh.faces(material, faces.into_iter().flat_map(|face| face.outside(&self.hidden)));
    }

    pub(super) fn block(&mut self, faces: impl IntoIterator<Item = Outline>) {
        self.mesh.barriers(faces.into_iter().flat_map(|face| face.outside(&self.hidden)));
    }
}
