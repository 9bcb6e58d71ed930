//! Compiles convex spaces into cells.
//!
//! Wherever two spaces touch face to face there is a portal, and the rest of each face is wall.
//! Rooms, doorways, window recesses, stairwells and dungeon tiles are all just such spaces.

mod link;
mod steps;

use dat::{CellPortal, CellStruct, EnvCell, Environment, Frame};
use glam::{Affine3A, Vec3};
use link::Link;
use sample::{
    geometry::{Hull, Outline, flipped, plane_through},
    mesh::{Material, Mesh},
    records::Records,
};
pub(crate) use steps::Flight;
use types::{CellId, DataId};

use crate::{error::Result, source::File};

/// A cell lists those within this many portals of it as visible.
const SIGHT_IN_PORTALS: usize = 16;

pub(crate) struct Space {
    pub hull: Hull,
    /// Cells that are the same shape about their origins share one structure.
    pub origin: Vec3,
    pub finish: Finish,
    /// Drawn in the cell but not solid: beams, steps, pilasters. Relative to `origin`.
    pub fittings: Mesh,
    /// Its portals can be seen through but not passed.
    pub is_window: bool,
    /// The direction of a face that opens on the outdoors.
    pub exit: Option<Vec3>,
    /// The line of the source that asked for it.
    pub line: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Finish {
    pub floor: Material,
    pub walls: Material,
    pub ceiling: Material,
    /// What covers the walls below some height.
    pub dado: Option<(Material, f32)>,
}

impl Space {
    pub(crate) fn new(hull: Hull, finish: Finish, line: usize) -> Self {
        let fittings = Mesh::default();
        Self { hull, origin: Vec3::ZERO, finish, fittings, is_window: false, exit: None, line }
    }
}

impl Finish {
    fn apply(&self, mesh: &mut Mesh, outline: &Outline, seams: &[Vec3]) {
        let upwards = outline.normal().z;
        let mut add = |material, part: Option<Outline>| {
            mesh.faces(material, part.map(|part| part.welded(seams)));
        };
        match self.dado {
            _ if upwards > 0.5 => add(self.floor, Some(outline.clone())),
            _ if upwards < -0.5 => add(self.ceiling, Some(outline.clone())),
            None => add(self.walls, Some(outline.clone())),
            Some((dado, height)) => {
                let (above, below) = outline.split(&plane_through(Vec3::Z * height, Vec3::Z));
                add(self.walls, above);
                add(dado, below);
            }
        }
    }
}

/// A way in from the outdoors.
pub(crate) struct Exit {
    pub cell: usize,
    pub portal: usize,
    /// Its front is outdoors.
    pub outline: Outline,
}

/// Cells that are ready to be set down in a landblock, any number of times.
pub(crate) struct Interior {
    environment: DataId,
    cells: Vec<Cell>,
}

struct Cell {
    hull: Hull,
    origin: Vec3,
    structure: usize,
    surfaces: Vec<DataId>,
    links: Vec<Link>,
    is_window: bool,
    line: usize,
}

impl Interior {
    /// `blank` is the untextured material that portals are made of.
    pub(crate) fn compile(
        spaces: Vec<Space>,
        blank: Material,
        file: &File,
        records: &mut Records,
    ) -> Result<Self> {
        let links = link::link(&spaces).map_err(|[first, second]| {
            let cause =
                format!("this overlaps what line {} describes", first.line.min(second.line));
            file.mistake_on(first.line.max(second.line), cause)
        })?;
        let mut structures: Vec<CellStruct> = Vec::new();
        let mut cells = Vec::new();
        for (space, links) in spaces.iter().zip(links) {
            let (structure, surfaces) = shape(space, &links, &spaces, blank, records);
            let structure =
                structures.iter().position(|known| *known == structure).unwrap_or_else(|| {
                    structures.push(structure);
                    structures.len() - 1
                });
            cells.push(Cell {
                hull: space.hull.clone(),
                origin: space.origin,
                structure,
                surfaces,
                links,
                is_window: space.is_window,
                line: space.line,
            });
        }
        (0..).zip(&mut structures).for_each(|(id, structure)| structure.id = id);
        Ok(Self { environment: records.add(|id| Environment { id, cells: structures }), cells })
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn cell_at(&self, point: Vec3) -> Option<usize> {
        self.cells.iter().position(|cell| cell.hull.contains(point))
    }

    pub(crate) fn exits(&self) -> impl Iterator<Item = Exit> {
        self.cells.iter().enumerate().flat_map(|(cell, Cell { links, .. })| {
            let outdoors = links.iter().enumerate().filter(|(_, link)| link.to.is_none());
            outdoors.map(move |(portal, link)| Exit {
                cell,
                portal,
                outline: link.outline.reversed(),
            })
        })
    }

    pub(crate) fn bounds(&self, cell: usize) -> (Vec3, Vec3) {
        self.cells[cell].hull.bounds()
    }

    /// The cells that this line of the source asked for.
    pub(crate) fn cells_of(&self, line: usize) -> impl Iterator<Item = usize> {
        (0..self.cells.len())
            .filter(move |&cell| self.cells[cell].line == line && !self.cells[cell].is_window)
    }

    /// A little way outside each door and arch.
    pub(crate) fn doorsteps(&self) -> impl Iterator<Item = Vec3> {
        let doors = self.exits().filter(|exit| !self.cells[exit.cell].is_window);
        doors.map(|Exit { cell, outline, .. }| {
            (outline.centre() + outline.normal() * 2.5).with_z(self.bounds(cell).0.z)
        })
    }

    pub(crate) fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.cells[cell].links.iter().filter_map(|link| link.to)
    }

    /// A line of the source for each part that nobody can walk to from any of these cells.
    pub(crate) fn cut_off_from(&self, entrances: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut is_done: Vec<_> = self.cells.iter().map(|cell| cell.is_window).collect();
        let mut explore = |from: usize| {
            let (is_new, mut frontier) = (!is_done[from], vec![from]);
            while let Some(cell) = frontier.pop() {
                if !std::mem::replace(&mut is_done[cell], true) {
                    frontier.extend(self.neighbours(cell));
                }
            }
            is_new
        };
        entrances.for_each(|cell| _ = explore(cell));
        (0..self.cells.len())
            .filter(|&cell| explore(cell))
            .map(|cell| self.cells[cell].line)
            .collect()
    }

    /// The cells within sight of this one, itself first.
    pub(crate) fn visible_from(&self, cell: usize) -> Vec<usize> {
        let mut is_seen = vec![false; self.cells.len()];
        is_seen[cell] = true;
        let (mut seen, mut next) = (vec![cell], 0);
        for _ in 0..SIGHT_IN_PORTALS {
            for index in std::mem::replace(&mut next, seen.len())..next {
                let beyond = self.neighbours(seen[index]);
                seen.extend(beyond.filter(|&cell| !std::mem::replace(&mut is_seen[cell], true)));
            }
        }
        seen
    }

    /// The records of the cells, with no furniture, numbered from `first` and standing at `frame`.
    pub(crate) fn set_down(&self, first: CellId, frame: Frame) -> Vec<EnvCell> {
        let number = |cell: usize| first.index() + cell as u16;
        let has_exits = self.exits().next().is_some();
        let record = |(index, cell): (usize, &Cell)| {
            let id = DataId(first.0 + index as u32);
            let is_above_ground = has_exits && cell.hull.bounds().1.z > 0.0;
            let portal = |(polygon_id, link): (u16, &Link)| {
                let flags = CellPortal::EXACT_MATCH | CellPortal::FACES_OWNER;
                let (flags, other_cell_id, other_portal_id) = match link.to {
                    Some(other) => (flags, number(other), self.cells[other].portal_to(index)),
                    None => (flags | CellPortal::LEADS_OUTDOORS, CellPortal::OUTDOORS, u16::MAX),
                };
                CellPortal { flags, polygon_id, other_cell_id, other_portal_id }
            };
            EnvCell {
                id,
                id_again: id,
                flags: if is_above_ground { EnvCell::SEEN_OUTSIDE } else { 0 },
                surfaces: cell.surfaces.iter().map(|surface| surface.0 as u16).collect(),
                environment_id: self.environment.0 as u16,
                cell_structure: cell.structure as u16,
                position: frame.then(Frame::at(cell.origin)),
                cell_portals: (0..).zip(&cell.links).map(portal).collect(),
                visible_cells: self.visible_from(index).into_iter().skip(1).map(number).collect(),
                ..EnvCell::default()
            }
        };
        self.cells.iter().enumerate().map(record).collect()
    }
}

impl Cell {
    fn portal_to(&self, other: usize) -> u16 {
        self.links.iter().position(|link| link.to == Some(other)).expect("links come in pairs")
            as u16
    }
}

/// A space's structure, whose first polygons are its portals, and the surfaces it uses.
fn shape(
    space: &Space,
    links: &[Link],
    spaces: &[Space],
    blank: Material,
    records: &mut Records,
) -> (CellStruct, Vec<DataId>) {
    let to_local = Affine3A::from_translation(-space.origin);
    let local = |outline: &Outline| outline.transformed(to_local);
    let faces: Vec<_> = space.hull.faces().iter().map(Outline::reversed).collect();
    let neighbours = || links.iter().filter_map(|link| Some(&spaces[link.to?]));
    let walls_around = |openings: Vec<&Space>| -> Vec<Outline> {
        let closed = faces.iter().filter(|face| !link::is_exit(space, &flipped(&face.plane())));
        let hulls = || openings.iter().map(|opening| &opening.hull);
        closed.flat_map(|face| face.clone().outside(hulls())).map(|wall| local(&wall)).collect()
    };

    let mut mesh = Mesh::default();
    for link in links {
        mesh.portal(blank, &local(&link.outline));
    }
    let walls = walls_around(neighbours().collect());
    let seams: Vec<Vec3> = walls.iter().flat_map(|wall| wall.0.iter().copied()).collect();
    walls.iter().for_each(|wall| space.finish.apply(&mut mesh, wall, &seams));
    mesh.append(&space.fittings, Affine3A::IDENTITY);
    mesh.barriers(walls_around(neighbours().filter(|other| !other.is_window).collect()));
    let planes: Vec<_> = faces.iter().map(|face| local(face).plane()).collect();
    mesh.to_cell(&planes, records)
}
