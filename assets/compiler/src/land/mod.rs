//! A realm's terrain: an island on a grid of 24 m squares, in a sea that reaches past the horizon.
//!
//! Points are in metres east and north of the realm's corner.

mod relief;
pub(crate) mod roads;
pub(crate) mod sites;
mod zones;

use dat::LandBlock;
use glam::{Vec2, Vec3, vec2};
use noise::{Fbm, MultiFractal, NoiseFn, Perlin};
use sample::art::{self, Cover, Ground};
use types::{CELL_SIZE, Heading, LandblockId, Position};

use crate::{
    error::{Result, Warnings},
    source::{Written, schema::Realm},
};

/// The height table reaches this high in every world.
const HIGHEST: f32 = 400.0;
/// The most that it is stretched to.
const MAX_HEIGHT: f32 = 2000.0;
/// Landblocks of open sea on each side of a realm.
const SEA_MARGIN: i32 = 8;
const SQUARES_IN_A_LANDBLOCK: i32 = 8;
const NO_VERTEX: &str = "it covers none of its realm's vertices, which are 24 m apart";

/// The heights that a vertex can have. The steps are finest low down, where people live.
///
/// Only the upper half stretches to reach a higher `peak`, so a new mountain moves no lowland.
pub(crate) fn height_table(peak: f32) -> [f32; 256] {
    std::array::from_fn(|index| {
        let share = index as f32 / 255.0;
        let stretch = (peak - HIGHEST).max(0.0) * (2.0 * share - 1.0).max(0.0).powi(2);
        ((HIGHEST * share * (0.25 + 0.75 * share) + stretch) * 16.0).round() / 16.0
    })
}

/// A vertex's column and row.
type Spot = (i32, i32);

#[derive(Clone, Copy)]
struct Vertex {
    height: f32,
    ground: Ground,
    cover: Cover,
    is_road: bool,
    usage: Usage,
}

impl Vertex {
    fn paint(&mut self, ground: Option<Ground>, cover: Option<Cover>) {
        if self.usage != Usage::Water {
            self.ground = ground.unwrap_or(self.ground);
            self.cover = cover.unwrap_or(self.cover);
        }
    }
}

/// What has settled a vertex's height. Only the wild can still be reshaped.
#[derive(Clone, Copy, PartialEq)]
enum Usage {
    Wild,
    Water,
    Shore,
    Site,
}

pub(crate) struct Land<'s> {
    pub realm: Written<'s, Realm>,
    corner: LandblockId,
    /// The vertex in the north-east corner.
    last: Spot,
    vertices: Vec<Vertex>,
    /// The whole world's, once every realm is raised.
    pub heights: [f32; 256],
}

impl<'s> Land<'s> {
    /// The land as nature made it, before any site or road.
    pub(crate) fn raise(realm: Written<'s, Realm>, warnings: &mut Warnings) -> Result<Self> {
        let name = realm.part(|realm| &realm.name);
        name.limit("layers of noise", realm.noise.len(), 8)?;
        name.limit("hills and lakes", realm.hills.len() + realm.lakes.len(), 256)?;
        name.limit("zones", realm.zones.len(), 64)?;
        let [x, y] = realm.corner.0.map(|number| number.0 as u8);
        let [wide, tall] = realm.size.0.map(|number| number.0);
        let corner = LandblockId::new(x, y);
        if corner.offset(wide - 1, tall - 1).is_none() {
            return Err(
                name.mistake("this realm runs off the map, whose last landblock is [254, 254]")
            );
        }
        let last = (wide * SQUARES_IN_A_LANDBLOCK, tall * SQUARES_IN_A_LANDBLOCK);
        let vertex = Vertex {
            height: 0.0,
            ground: realm.ground.unwrap_or(Ground::Grass),
            cover: realm.cover.unwrap_or(Cover::Meadow),
            is_road: false,
            usage: Usage::Wild,
        };
        let vertices = vec![vertex; ((last.0 + 1) * (last.1 + 1)) as usize];
        let mut land = Self { realm, corner, last, vertices, heights: height_table(0.0) };
        relief::shape_relief(&mut land, warnings)?;
        relief::fill_waters(&mut land, warnings);
        zones::paint_zones(&mut land, warnings);
        Ok(land)
    }

    /// The height of its highest point.
    pub(crate) fn peak(&self, warnings: &mut Warnings) -> Result<f32> {
        let peak = self.vertices.iter().map(|vertex| vertex.height).fold(0.0, f32::max);
        let (name, metres) = (self.realm.part(|realm| &realm.name), peak.round());
        if metres > MAX_HEIGHT {
            let cause = format!("this realm rises to {metres} m, and the limit is {MAX_HEIGHT} m");
            return Err(name.mistake(cause));
        } else if metres > HIGHEST {
            let [.., below, top] = height_table(peak);
            warnings.insert(name.warning(format!(
                "this realm rises to {metres} m; above {HIGHEST} m the files have too few heights, \
                 so high ground comes in steps of up to {:.0} m",
                top - below
            )));
        }
        Ok(peak)
    }

    pub(crate) fn plot(&self) -> content::Plot {
        let origin = Position::new(self.corner.cell(1), Vec3::ZERO, Heading::NORTH);
        content::Plot {
            name: self.realm.name.get_ref().to_lowercase(),
            origin,
            kind: content::PlotKind::Realm { size: point_of(self.last).into() },
        }
    }

    /// Its own landblocks and those of its sea.
    pub(crate) fn landblocks(&self) -> impl Iterator<Item = LandblockId> + use<> {
        let span = |last: i32| -SEA_MARGIN..last / SQUARES_IN_A_LANDBLOCK + SEA_MARGIN;
        let (corner, (east, north)) = (self.corner, self.last);
        span(east).flat_map(move |x| span(north).filter_map(move |y| corner.offset(x, y)))
    }

    pub(crate) fn record(&self, id: LandblockId, has_objects: bool) -> LandBlock {
        let first =
            |own: u8, corner: u8| (i32::from(own) - i32::from(corner)) * SQUARES_IN_A_LANDBLOCK;
        let (x, y) = (first(id.x, self.corner.x), first(id.y, self.corner.y));
        // The realm's rim is open sea, so the nearest vertex of it stands in for those beyond.
        let vertices: [&Vertex; 81] =
            std::array::from_fn(|index| self.vertex((x + index as i32 / 9, y + index as i32 % 9)));
        LandBlock {
            id: id.terrain_record(),
            has_objects: has_objects.into(),
            terrain: vertices.map(|it| art::terrain_word(it.ground, it.cover, it.is_road)),
            height: vertices.map(|vertex| self.height_index(vertex.height)),
        }
    }

    /// The position that is `point.z` above the ground, unless that is outside the realm.
    pub(crate) fn position(&self, point: Vec3, heading: Heading) -> Option<Position> {
        let on_ground = point + Vec3::Z * self.ground_height(point.truncate());
        Position::outdoors(self.corner, on_ground, heading)
            .filter(|_| self.contains(point.truncate()))
    }

    /// The height of the triangle under a point, as a client will find it.
    pub(crate) fn ground_height(&self, point: Vec2) -> f32 {
        let square = (point / CELL_SIZE).floor();
        let (x, y, within) = (square.x as i32, square.y as i32, point / CELL_SIZE - square);
        let stored = |spot| self.heights[usize::from(self.height_index(self.vertex(spot).height))];
        let [sw, se, ne, nw] = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)].map(stored);
        let global = |corner: u8, offset| i32::from(corner) * SQUARES_IN_A_LANDBLOCK + offset;
        let Vec2 { x: u, y: v } = within;
        match world::cuts_sw_to_ne(global(self.corner.x, x), global(self.corner.y, y)) {
            true if u > v => sw + (se - sw) * u + (ne - se) * v,
            true => sw + (ne - nw) * u + (nw - sw) * v,
            false if u + v < 1.0 => sw + (se - sw) * u + (nw - sw) * v,
            false => ne + (nw - ne) * (1.0 - u) + (se - ne) * (1.0 - v),
        }
    }

    fn contains(&self, point: Vec2) -> bool {
        point.clamp(Vec2::ZERO, point_of(self.last)) == point
    }

    fn height_index(&self, height: f32) -> u8 {
        let above = self.heights.partition_point(|&step| step < height).clamp(1, 255);
        let is_nearer_below = height - self.heights[above - 1] < self.heights[above] - height;
        (above - usize::from(is_nearer_below)) as u8
    }

    fn index(&self, (x, y): Spot) -> usize {
        (x.clamp(0, self.last.0) * (self.last.1 + 1) + y.clamp(0, self.last.1)) as usize
    }

    fn vertex(&self, spot: Spot) -> &Vertex {
        &self.vertices[self.index(spot)]
    }

    fn vertex_mut(&mut self, spot: Spot) -> &mut Vertex {
        let index = self.index(spot);
        &mut self.vertices[index]
    }

    /// Every vertex, in the order they are stored.
    fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        self.spots_between((0, 0), self.last)
    }

    fn spots_between(&self, low: Spot, high: Spot) -> impl Iterator<Item = Spot> + use<> {
        let rows = low.1.max(0)..=high.1.min(self.last.1);
        (low.0.max(0)..=high.0.min(self.last.0))
            .flat_map(move |x| rows.clone().map(move |y| (x, y)))
    }

    /// A vertex and the eight around it.
    fn neighbourhood(&self, (x, y): Spot) -> impl Iterator<Item = Spot> + use<> {
        self.spots_between((x - 1, y - 1), (x + 1, y + 1))
    }

    fn spots_within(&self, centre: Vec2, radius: f32) -> impl Iterator<Item = Spot> + use<> {
        let around = self.spots_between(spot_near(centre - radius), spot_near(centre + radius));
        around.filter(move |&spot| point_of(spot).distance(centre) <= radius)
    }

    /// Eases the wild land beyond `radius` towards a height, over `width` metres.
    fn blend_towards(&mut self, height: f32, centre: Vec2, radius: f32, width: f32) {
        for spot in self.spots_within(centre, radius + width) {
            let kept = smoothstep((point_of(spot).distance(centre) - radius) / width);
            let vertex = self.vertex_mut(spot);
            if vertex.usage == Usage::Wild {
                vertex.height = height + (vertex.height - height) * kept;
            }
        }
    }

    /// Smooth noise, from about -1 to 1, with features `size` metres across.
    fn noise(&self, purpose: u32, size: f32) -> impl Fn(Vec2) -> f32 + use<> {
        let seed = self.realm.seed.wrapping_mul(1009).wrapping_add(purpose * 7) >> 1;
        let field = Fbm::<Perlin>::new(seed).set_octaves(3).set_frequency(1.0 / f64::from(size));
        move |point| field.get([point.x + 1013.0, point.y + 577.0].map(f64::from)) as f32
    }
}

fn point_of((x, y): Spot) -> Vec2 {
    vec2(x as f32, y as f32) * CELL_SIZE
}

fn spot_near(point: Vec2) -> Spot {
    let spot = (point / CELL_SIZE).round();
    (spot.x as i32, spot.y as i32)
}

fn smoothstep(share: f32) -> f32 {
    glam::FloatExt::smoothstep(share, 0.0, 1.0)
}
