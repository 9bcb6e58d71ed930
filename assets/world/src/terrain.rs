//! A landblock's ground: 9 x 9 vertices, and two triangles in each of the 8 x 8 squares between.
//!
//! Vertices are indexed `9 x + y` and squares `8 x + y`, from the south-west. Points are metres
//! from that corner; one just outside the landblock gets the nearest square's answer.

use std::{
    array, fmt,
    sync::{Arc, Mutex, PoisonError},
};

use dat::{LandBlock, Plane};
use glam::{Vec2, Vec3};
use types::{CELL_SIZE, LandblockId};

use crate::{
    Attempt, GroundKind, Layer, Merge, TerrainTextures, TerrainWord, attempt,
    geometry::plane_through, material::Materials, merge::Palette, merge::Tile, records::Records,
};

const ROAD_HALF_WIDTH: f32 = 5.0;
const OPEN_WATER_DEPTH: f32 = 0.9;
const SHALLOWS_DEPTH: f32 = 0.45;
const SHORE_DEPTH: f32 = 0.1;

/// Which way the square in this column and row of the whole map is cut into triangles.
pub fn cuts_sw_to_ne(column: i32, row: i32) -> bool {
    let (x, y) = (column as u32, row as u32);
    let hash = (y.wrapping_mul(x.wrapping_mul(214_614_067).wrapping_add(1_813_693_831)))
        .wrapping_sub(x.wrapping_mul(1_109_124_029))
        .wrapping_sub(1_369_149_221);
    hash >> 31 == 1
}

/// A square's two triangles, counter-clockwise, as steps east and north of its own corner.
fn triangle_steps(sw_to_ne: bool) -> [[(usize, usize); 3]; 2] {
    const SW: (usize, usize) = (0, 0);
    const SE: (usize, usize) = (1, 0);
    const NE: (usize, usize) = (1, 1);
    const NW: (usize, usize) = (0, 1);
    if sw_to_ne { [[SW, SE, NE], [SW, NE, NW]] } else { [[SW, SE, NW], [NE, NW, SE]] }
}

fn upward_normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a).normalize()
}

/// A point, as its square and the metres east and north within that.
struct Spot {
    column: usize,
    row: usize,
    east: f32,
    north: f32,
}

impl Spot {
    fn at(x: f32, y: f32) -> Self {
        let square = |metres: f32| ((metres / CELL_SIZE) as usize).min(7);
        let (column, row) = (square(x), square(y));
        Self { column, row, east: x - CELL_SIZE * column as f32, north: y - CELL_SIZE * row as f32 }
    }
}

pub struct Terrain {
    id: LandblockId,
    pub heights: [f32; 81],
    /// The least and the greatest of `heights`.
    pub extremes: [f32; 2],
    /// For lighting. They take the neighbouring landblocks into account, so borders show no seam.
    pub normals: [Vec3; 81],
    pub words: [TerrainWord; 81],
    pub merges: [Merge; 64],
    pub textures: Arc<TerrainTextures>,
    is_open_sea: bool,
}

impl Terrain {
    pub fn vertex(&self, index: usize) -> Vec3 {
        let (column, row) = ((index / 9) as f32, (index % 9) as f32);
        Vec3::new(CELL_SIZE * column, CELL_SIZE * row, self.heights[index])
    }

    /// The vertex indices of a square's triangles, counter-clockwise from above.
    pub fn triangles(&self, column: usize, row: usize) -> [[usize; 3]; 2] {
        let index = |(east, north)| 9 * (column + east) + row + north;
        triangle_steps(self.is_cut_sw_to_ne(column, row)).map(|triangle| triangle.map(index))
    }

    pub fn ground_at(&self, x: f32, y: f32) -> Plane {
        let Spot { column, row, east, north } = Spot::at(x, y);
        let sw_to_ne = self.is_cut_sw_to_ne(column, row);
        let in_second = if sw_to_ne { north > east } else { east + north > CELL_SIZE };
        // A triangle has one east-west side and one north-south, which give its two slopes.
        let height = |east: usize, north: usize| self.heights[9 * (column + east) + row + north];
        let (side_x, side_y) = (usize::from(sw_to_ne != in_second), usize::from(in_second));
        let fall_east = height(0, side_y) - height(1, side_y);
        let fall_north = height(side_x, 0) - height(side_x, 1);
        let normal = Vec3::new(fall_east, fall_north, CELL_SIZE).normalize();
        plane_through(self.vertex(9 * (column + side_x) + row + side_y), normal)
    }

    pub fn height_at(&self, x: f32, y: f32) -> f32 {
        let Plane { normal, d } = self.ground_at(x, y);
        -(x * normal.x + y * normal.y + d) / normal.z
    }

    /// How far a body sinks below the ground here. Water has no surface of its own.
    pub fn water_depth_at(&self, x: f32, y: f32) -> f32 {
        let Spot { column, row, east, north } = Spot::at(x, y);
        let past_middle = |metres: f32| usize::from(metres >= CELL_SIZE / 2.0);
        let nearest = self.words[9 * (column + past_middle(east)) + row + past_middle(north)];
        match corners(&self.words, column, row).map(TerrainWord::is_water) {
            [false, false, false, false] => 0.0,
            [true, true, true, true] => OPEN_WATER_DEPTH,
            _ if nearest.is_water() => SHALLOWS_DEPTH,
            _ => SHORE_DEPTH,
        }
    }

    /// By the nearest vertex, which needs no picture.
    pub fn ground_kind_at(&self, x: f32, y: f32) -> GroundKind {
        let [column, row] = [x, y].map(|metres| ((metres / CELL_SIZE).round() as usize).min(8));
        let kind = u32::from(self.words[9 * column + row].kind());
        let tile = self.textures.tiles.iter().find(|tile| tile.terrain_type == kind);
        tile.filter(|_| !self.is_road_at(x, y)).map_or(GroundKind::Earth, |tile| tile.kind)
    }

    /// The tile that is painted uppermost here, counting a layer from where it covers this share.
    /// It reads the masks' pictures.
    pub fn tile_at(&self, x: f32, y: f32, least_cover: f32) -> &Tile {
        let Spot { column, row, east, north } = Spot::at(x, y);
        let (merge, at) = (&self.merges[8 * column + row], Vec2::new(east, north) / CELL_SIZE);
        let covers = |&&layer: &&Layer| self.textures.cover_within(layer, at, at)[0] >= least_cover;
        &self.textures.tiles
            [usize::from(merge.layers.iter().rfind(covers).map_or(merge.base, |it| it.tile))]
    }

    /// Water from edge to edge, which no body may enter.
    pub fn is_open_sea(&self) -> bool {
        self.is_open_sea
    }

    pub fn is_road_at(&self, x: f32, y: f32) -> bool {
        let Spot { column, row, east: west_gap, north: south_gap } = Spot::at(x, y);
        let (east_gap, north_gap) = (CELL_SIZE - west_gap, CELL_SIZE - south_gap);
        let gap = match corners(&self.words, column, row).map(|corner| corner.road() != 0) {
            [false, false, false, false] => return false,
            [true, true, true, true] => return true,
            [true, false, false, false] => west_gap + south_gap,
            [false, true, false, false] => east_gap + south_gap,
            [false, false, true, false] => east_gap + north_gap,
            [false, false, false, true] => west_gap + north_gap,
            [true, false, true, false] => (west_gap - south_gap).abs(),
            [false, true, false, true] => (west_gap - north_gap).abs(),
            [sw, se, ne, nw] => {
                let edges = [
                    (sw && se, south_gap),
                    (se && ne, east_gap),
                    (ne && nw, north_gap),
                    (nw && sw, west_gap),
                ];
                edges.iter().filter(|edge| edge.0).fold(CELL_SIZE, |least, edge| least.min(edge.1))
            }
        };
        gap < ROAD_HALF_WIDTH
    }

    fn is_cut_sw_to_ne(&self, column: usize, row: usize) -> bool {
        let LandblockId { x, y } = self.id;
        cuts_sw_to_ne(8 * i32::from(x) + column as i32, 8 * i32::from(y) + row as i32)
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Terrain({})", self.id)
    }
}

/// A square's words in the order SW, SE, NE, NW.
fn corners(words: &[TerrainWord; 81], column: usize, row: usize) -> [TerrainWord; 4] {
    [0, 9, 10, 1].map(|step| words[9 * column + row + step])
}

pub(crate) struct Terrains {
    records: Arc<Records>,
    materials: Arc<Materials>,
    /// The best set so far, since a renderer keeps a copy of each set that it meets.
    textures: Mutex<Option<Attempt<Arc<TerrainTextures>>>>,
}

impl Terrains {
    pub(crate) fn new(records: Arc<Records>, materials: Arc<Materials>) -> Self {
        Self { records, materials, textures: Mutex::default() }
    }

    pub(crate) fn load(&self, id: LandblockId, stored: &LandBlock) -> Terrain {
        let palette = Palette::new(&self.records.region.terrain_info.land_surfaces.tex_merge);
        let words = stored.terrain.map(TerrainWord);
        let heights = self.heights(stored);
        Terrain {
            id,
            normals: self.normals(id, &heights),
            merges: array::from_fn(|square| palette.merge(corners(&words, square / 8, square % 8))),
            textures: self.textures(&palette),
            is_open_sea: words.iter().all(|word| word.is_water()),
            extremes: [f32::min, f32::max].map(|pick| heights.into_iter().fold(heights[0], pick)),
            heights,
            words,
        }
    }

    fn textures(&self, palette: &Palette) -> Arc<TerrainTextures> {
        let mut kept = self.textures.lock().unwrap_or_else(PoisonError::into_inner);
        let best = match kept.take() {
            Some(whole) if whole.failed_reads == 0 => whole,
            earlier => {
                let fresh =
                    attempt(|| Arc::new(palette.textures(&self.materials, &self.records.region)));
                earlier.filter(|it| it.failed_reads <= fresh.failed_reads).unwrap_or(fresh)
            }
        };
        Arc::clone(&kept.insert(best).value)
    }

    fn heights(&self, stored: &LandBlock) -> [f32; 81] {
        let table = &self.records.region.land_defs.land_height_table;
        stored.height.map(|byte| table[usize::from(byte)])
    }

    /// Sums the triangles round each vertex, from the ring of squares outside the landblock too.
    fn normals(&self, id: LandblockId, own: &[f32; 81]) -> [Vec3; 81] {
        // A neighbour that cannot be read is reported when its own turn comes.
        let read = |id: LandblockId| self.records.files.find(id.terrain_record()).ok().flatten();
        let blocks = [-1, 0, 1].map(|east| {
            [-1, 0, 1].map(|north| match (east, north) {
                (0, 0) => Some(*own),
                _ => id.offset(east, north).and_then(read).map(|stored| self.heights(&stored)),
            })
        });
        let mut sums = [Vec3::ZERO; 81];
        for (column, row) in (-1..=8).flat_map(|column| (-1..=8).map(move |row| (column, row))) {
            let split = |square: i32| ((square + 8) as usize / 8, (square + 8) as usize % 8);
            let ((block_x, x), (block_y, y)) = (split(column), split(row));
            let Some(heights) = &blocks[block_x][block_y] else { continue };
            let cut = cuts_sw_to_ne(8 * i32::from(id.x) + column, 8 * i32::from(id.y) + row);
            for triangle in triangle_steps(cut) {
                let normal = upward_normal(triangle.map(|(east, north)| {
                    let height = heights[9 * (x + east) + y + north];
                    Vec3::new(CELL_SIZE * east as f32, CELL_SIZE * north as f32, height)
                }));
                for (east, north) in triangle {
                    if let (x @ 0..=8, y @ 0..=8) = (column + east as i32, row + north as i32) {
                        sums[(9 * x + y) as usize] += normal;
                    }
                }
            }
        }
        sums.map(|sum| sum.normalize_or(Vec3::Z))
    }
}
