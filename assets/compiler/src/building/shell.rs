//! A building's outside: boxes called wings, each with a roof, merged into one shell.

use glam::Vec3;
use sample::{
    geometry::{Hull, Outline, TOLERANCE, plane_through},
    mesh::{Material, Mesh},
};
use toml::Spanned;

use super::{
    STOREY, Style, WALL, check_reach, facade,
    openings::{Kind, Opening},
    roof,
};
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

pub(super) fn mesh(wings: &[Wing], openings: &[Opening], style: &Style) -> Mesh {
    let mut mesh = Mesh::default();
    for (index, wing) in wings.iter().enumerate() {
        // Where two wings' walls lie in one plane, the earlier wing's is kept.
        let margin = |other: usize| if other < index { 3.0 * TOLERANCE } else { -3.0 * TOLERANCE };
        let others = wings.iter().enumerate().filter(|&(other, _)| other != index);
        let hidden = others.map(|(other, wing)| wing.hull().grown(margin(other))).collect();
        let mut skin = Skin { mesh: &mut mesh, hidden };
        add_walls(&mut skin, wing, openings, style);
        roof::add(&mut skin, wing, style);
        facade::add_timbers(&mut skin, wing, openings, style);
    }
    for opening in openings {
        mesh.append(&facade::surround(opening, style), opening.axes());
    }
    mesh
}

fn add_walls(skin: &mut Skin, wing: &Wing, openings: &[Opening], style: &Style) {
    let holes: Vec<_> = openings.iter().map(Opening::hull).collect();
    let ways_in: Vec<_> =
        openings.iter().filter(|it| it.kind != Kind::Window).map(Opening::hull).collect();
    let plinth = plane_through(Vec3::Z * PLINTH_HEIGHT, Vec3::Z);
    for wall in wing.hull().faces().into_iter().filter(|face| face.normal().z.abs() < 0.5) {
        let (above, below) = wall.split(&plinth);
        for (material, part) in [(style.walls, above), (style.masonry, below)] {
            let pieces: Vec<_> = part.into_iter().flat_map(|part| part.outside(&holes)).collect();
            let seams: Vec<Vec3> =
                pieces.iter().flat_map(|piece| piece.0.iter().copied()).collect();
            skin.draw(material, pieces.iter().map(|piece| piece.welded(&seams)));
        }
        skin.block(wall.outside(&ways_in));
    }
    skin.mesh.fill(wing.hull());
}
