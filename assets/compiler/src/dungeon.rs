//! Compiles a dungeon's maps into cells: one for each letter, with north at the top.
//!
//! `.` is plain floor, `#` and spaces are rock, and a run of `^`, `>`, `v` or `<` is a stair that
//! goes down one level in that direction. The legend gives the other letters their meanings.

mod rows;

use std::collections::BTreeMap;

use dat::Frame;
use glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use sample::{
    geometry::Hull,
    mesh::{Material, Mesh},
};
use toml::Spanned;

use crate::{
    context::{CompileContext, Item, What},
    error::Result,
    interior::{Finish, Flight, Interior, Space},
    lint,
    source::{Compass, Thing, Written, schema},
};

const DEFAULT_TILE: f32 = 5.0;
const DEFAULT_HEIGHT: f32 = 4.5;
/// From one level's floor to the next.
pub(crate) const LEVEL: f32 = 6.0;
/// How much of the top of a wall leans in to meet the ceiling.
const VAULT: f32 = 1.2;
const PILASTER: Vec2 = vec2(0.35, 0.2);
const MAX_TILES: usize = 5000;
const MAX_THINGS: usize = 20_000;
const MAX_LEVELS: usize = 32;
const WIDEST_MAP: usize = 256;
const UNEVEN_TAB: &str =
    "a tab has no width in a map: indent every row alike, and use `#` for rock";

pub(crate) struct Dungeon<'s> {
    pub interior: Interior,
    /// Each with the cell that holds it.
    pub items: Vec<(usize, Item<'s>)>,
    /// The first and last cells of each level that are no stairs, each with its line.
    pub ends: Vec<(usize, usize)>,
    pub tile: f32,
}

/// Level, row and column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Square(i32, i32, i32);

impl Square {
    fn towards(self, side: Compass) -> Self {
        let step = side.direction();
        Self(self.0, self.1 - step.y as i32, self.2 + step.x as i32)
    }

    fn level(self, down: i32) -> Self {
        Self(self.0 + down, self.1, self.2)
    }
}

#[derive(Clone, Copy)]
struct Tile<'s> {
    legend: Option<Written<'s, schema::Tile>>,
    /// The direction in which a stair descends.
    descends: Option<Compass>,
    line: usize,
}

impl Tile<'_> {
    fn height(&self) -> f32 {
        self.legend.and_then(|legend| legend.height).map_or(DEFAULT_HEIGHT, |height| height.0)
    }
}

struct Map<'s> {
    written: Written<'s, schema::Dungeon>,
    tiles: BTreeMap<Square, Tile<'s>>,
    size: f32,
}

impl<'s> Dungeon<'s> {
    pub(crate) fn compile(
        table: Written<'s, Spanned<schema::Dungeon>>,
        context: &mut CompileContext,
    ) -> Result<Self> {
        let written = table.part(Spanned::get_ref);
        let map = Map::read(written)?;
        let trim = map.fitted(context.material(written.each(|it| &it.trim).next(), "stone")?);
        let (mut spaces, mut items, mut columns) = (Vec::new(), Vec::new(), BTreeMap::new());
        for (cell, (&square, tile)) in map.tiles.iter().enumerate() {
            let finish = map.finish(tile, context)?;
            spaces.push(match tile.descends {
                Some(way) => map.stair(square, way, finish, trim)?,
                None => map.chamber(square, finish, trim),
            });
            if tile.legend.is_some_and(|legend| legend.column) {
                let store = || column(tile.height(), trim).store(&mut context.records);
                let model = *columns.entry(tile.height().to_bits()).or_insert_with(store);
                items.push((
                    cell,
                    Item { what: What::Fixture(model), frame: Frame::at(map.centre(square)) },
                ));
            }
            for (thing, holder) in map.things(square) {
                thing.limit(
                    "things in a dungeon",
                    items.len() + thing.get_ref().count(),
                    MAX_THINGS,
                )?;
                for item in Item::copies(thing, holder) {
                    if !spaces[cell].hull.contains(item.frame.origin) {
                        return Err(thing.mistake("this is outside its tile"));
                    }
                    items.push((cell, item));
                }
            }
        }
        let blank = context.stock_material("portal");
        let interior = Interior::compile(spaces, blank, written.file, &mut context.records)?;
        map.check_openings(&interior)?;
        lint::dungeon(table, &interior, &items, &mut context.warnings);
        let floors: Vec<_> =
            map.tiles.iter().enumerate().filter(|(_, (_, tile))| tile.descends.is_none()).collect();
        let levels = floors.chunk_by(|(_, (a, _)), (_, (b, _))| a.0 == b.0);
        let ends = levels
            .flat_map(|level| [level[0], level[level.len() - 1]])
            .map(|(cell, (_, tile))| (cell, tile.line))
            .collect();
        Ok(Self { interior, items, ends, tile: map.size })
    }
}

fn column(height: f32, material: Material) -> Mesh {
    let half = [(0.85, 0.0), (0.85, 0.4), (0.55, 0.7)];
    let profile: Vec<_> = half
        .into_iter()
        .chain(half.into_iter().rev().map(|(radius, z)| (radius, height - z)))
        .collect();
    let mut mesh = Mesh::default();
    mesh.lathe(material, &profile, 8)
        .solid(Hull::cuboid(vec3(-0.6, -0.6, 0.0), vec3(0.6, 0.6, height)));
    mesh
}

impl<'s> Map<'s> {
    fn read(written: Written<'s, schema::Dungeon>) -> Result<Self> {
        let name = written.part(|dungeon| &dungeon.name);
        name.limit("levels in a dungeon", written.levels.len(), MAX_LEVELS)?;
        let mut meanings = BTreeMap::from([('.', (None, None))]);
        meanings.extend("^>v<".chars().zip(Compass::ALL.map(|way| (None, Some(way)))));
        for (key, tile) in &written.item.legend {
            let letter = key.get_ref().parse().ok().filter(|letter| !"# ^>v<".contains(*letter));
            let cause = "a legend's key is one character, and not `#`, a space or an arrow";
            let letter = letter.ok_or_else(|| written.file.mistake(key, cause))?;
            meanings.insert(letter, (Some(written.file.quote(tile)), None));
        }

        let mut tiles = BTreeMap::new();
        for (level, map) in (0..).zip(written.each(|dungeon| &dungeon.levels)) {
            let rows = rows::rows(map, |letter| meanings.contains_key(&letter));
            let widest =
                rows.iter().map(|(_, row)| row.chars().count()).fold(rows.len(), usize::max);
            map.limit("rows or columns in a map", widest, WIDEST_MAP)?;
            for (row, (line, letters)) in (0..).zip(rows) {
                let mistake = |cause| Err(written.file.mistake_on(line, cause));
                for (column, letter) in (0..).zip(letters.chars()) {
                    let (legend, descends) = match meanings.get(&letter) {
                        Some(&meaning) => meaning,
                        None if letter == '\t' => return mistake(UNEVEN_TAB.to_owned()),
                        None if letter == '#' || letter.is_whitespace() => continue,
                        None => return mistake(format!("{letter:?} is not in the legend")),
                    };
                    tiles.insert(Square(level, row, column), Tile { legend, descends, line });
                }
            }
            map.limit("tiles in a dungeon", tiles.len(), MAX_TILES)?;
        }
        if tiles.is_empty() {
            return Err(name.mistake("this dungeon's maps are all rock"));
        }
        Ok(Self { written, tiles, size: written.tile.map_or(DEFAULT_TILE, |size| size.0 as f32) })
    }

    /// The middle of a square's floor.
    fn centre(&self, Square(level, row, column): Square) -> Vec3 {
        vec3(column as f32 * self.size, -row as f32 * self.size, -level as f32 * LEVEL)
    }

    /// Stretched a little, so that its pattern runs on from tile to tile.
    fn fitted(&self, material: Material) -> Material {
        Material { tile: self.size / (self.size / material.tile).round().max(1.0), ..material }
    }

    fn finish(&self, tile: &Tile, context: &CompileContext) -> Result<Finish> {
        let walls = tile.legend.and_then(|legend| legend.each(|it| &it.walls).next());
        let floor = tile.legend.and_then(|legend| legend.each(|it| &it.floor).next());
        let walls = walls.or(self.written.each(|it| &it.walls).next());
        let floor = floor.or(self.written.each(|it| &it.floor).next());
        let walls = self.fitted(context.material(walls, "dungeon_wall")?);
        let floor = self.fitted(context.material(floor, "dungeon_floor")?);
        Ok(Finish { floor, walls, ceiling: walls, dado: None })
    }

    /// How high the opening on one side of a square is, unless that side is all wall.
    fn headroom(&self, square: Square, side: Compass) -> Option<f32> {
        let beyond = square.towards(side);
        let stair_down =
            self.tiles.get(&beyond.level(-1)).filter(|it| it.descends == Some(side.turned(2)));
        self.tiles.get(&beyond).or(stair_down).map(Tile::height)
    }

    fn block(&self, centre: Vec3, height: f32) -> Hull {
        let half = Vec2::splat(self.size / 2.0);
        Hull::cuboid(centre - half.extend(0.0), centre + half.extend(height))
    }

    fn chamber(&self, square: Square, finish: Finish, trim: Material) -> Space {
        let (tile, origin) = (&self.tiles[&square], self.centre(square));
        let springing = tile.height() - VAULT;
        let mut hull = self.block(origin, tile.height());
        let mut fittings = Mesh::default();
        for side in Compass::ALL {
            let headroom = self.headroom(square, side);
            let wall = side.direction() * self.size / 2.0;
            if headroom.is_none_or(|height| height <= springing) {
                hull = hull.cut(origin + wall + Vec3::Z * springing, side.direction() + Vec3::Z);
            }
            if headroom.is_none() {
                fittings.append(&self.pilasters(springing, trim), side.axes_at(wall));
            }
        }
        Space { origin, fittings, ..Space::new(hull, finish, tile.line) }
    }

    /// Half a pilaster at each end of a wall that lies along X, and a cornice between them.
    fn pilasters(&self, height: f32, material: Material) -> Mesh {
        let (end, mut half, mut mesh) = (self.size / 2.0, Mesh::default(), Mesh::default());
        let shaft = Hull::cuboid(vec3(end - PILASTER.x, -PILASTER.y, 0.0), vec3(end, 0.0, height));
        half.faces(
            material,
            shaft
                .faces()
                .into_iter()
                .filter(|face| face.normal().y < 0.5 && face.normal().z > -0.5),
        );
        let cornice = Hull::cuboid(
            vec3(-end, -PILASTER.y / 2.0, height - 0.3),
            vec3(end, 0.0, height - 0.02),
        );
        let shows = |normal: Vec3| normal.y < -0.5 || normal.z < -0.5;
        mesh.faces(material, cornice.faces().into_iter().filter(|face| shows(face.normal())))
            .append(&half, Affine3A::IDENTITY)
            .append(&half, Affine3A::from_scale(vec3(-1.0, 1.0, 1.0)));
        mesh
    }

    fn stair(&self, square: Square, way: Compass, finish: Finish, trim: Material) -> Result<Space> {
        let is_stair =
            |square: &Square| self.tiles.get(square).is_some_and(|it| it.descends == Some(way));
        let run = |way| {
            std::iter::successors(Some(square), move |at| Some(at.towards(way)))
                .take_while(is_stair)
        };
        let (from_top, to_bottom) = (run(way.turned(2)).count(), run(way).count());
        let length = (from_top + to_bottom - 1) as f32;
        let foot = run(way).last().unwrap_or(square).towards(way).level(1);
        let line = self.tiles[&square].line;
        if length * self.size < 1.25 * LEVEL {
            return Err(self
                .written
                .file
                .mistake_on(line, "a stair is too steep: it needs more arrows in a row"));
        } else if !self.tiles.contains_key(&foot) {
            let cause =
                "a stair ends in rock: the next map needs floor in the square after its last arrow";
            return Err(self.written.file.mistake_on(line, cause));
        }
        let rise = LEVEL / length;
        let origin = self.centre(square) - Vec3::Z * rise * from_top as f32;
        let foot = way.direction() * self.size / 2.0;
        let flight = Flight { foot, rises: way.turned(2), width: self.size, run: self.size, rise };
        let hull = self
            .block(origin, rise + DEFAULT_HEIGHT)
            .cut(origin + foot, flight.underneath())
            .cut(origin + foot + Vec3::Z * DEFAULT_HEIGHT, -flight.underneath());
        Ok(Space {
            origin,
            fittings: flight.steps(finish.floor, trim),
            ..Space::new(hull, finish, line)
        })
    }

    /// Cells that touch are open to each other, which between levels would leave a hole or a slit.
    fn check_openings(&self, interior: &Interior) -> Result<()> {
        let cells: Vec<_> = self.tiles.iter().collect();
        for (cell, &(square, tile)) in cells.iter().enumerate() {
            for (&beyond, other) in interior.neighbours(cell).map(|other| cells[other]) {
                let is_meant = match (tile.descends, other.descends) {
                    (None, None) => square.0 == beyond.0,
                    (Some(way), None) => {
                        [square.towards(way.turned(2)), square.towards(way).level(1)]
                            .contains(&beyond)
                    }
                    (Some(way), Some(other_way)) => way == other_way,
                    // The stair has its own turn.
                    (None, Some(_)) => true,
                };
                if !is_meant {
                    let cause = format!(
                        "this touches line {}: leave rock between levels, and on both sides of a stair",
                        other.line
                    );
                    return Err(self.written.file.mistake_on(tile.line, cause));
                }
            }
        }
        Ok(())
    }

    /// What the legend puts on a square, each with what holds it: the floor, or the first wall.
    fn things(&self, square: Square) -> Vec<(Written<'s, Spanned<Thing>>, Frame)> {
        let Some(legend) = self.tiles[&square].legend else { return Vec::new() };
        let centre = self.centre(square);
        let wall = Compass::ALL.into_iter().find(|&side| self.headroom(square, side).is_none());
        let wall = wall.map(|side| Frame {
            origin: centre + side.direction() * (self.size / 2.0 - 0.01),
            orientation: side.turned(2).heading().rotation(),
        });
        let on_floor = legend.each(|it| &it.things).map(|thing| (thing, Frame::at(centre)));
        let on_wall = wall
            .into_iter()
            .flat_map(|wall| legend.each(|it| &it.on_wall).map(move |thing| (thing, wall)));
        on_floor.chain(on_wall).collect()
    }
}
