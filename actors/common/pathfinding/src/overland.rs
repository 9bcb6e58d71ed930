//! A way over the bare terrain, from the middle of one triangle's edge to the next.
//!
//! Nodes are counted in half squares across the whole map. Only the terrain records are read.

use dat::LandBlock;
use foldhash::HashMap;
use glam::{IVec2, Vec2, Vec3};
use types::{CELL_SIZE, Heading, LandblockId, Position};
use world::{Assets, TerrainWord, WALKABLE_NORMAL_Z, cuts_sw_to_ne};

use crate::{frontier::Frontier, walking::WADING};

pub(crate) const SPACING: f32 = CELL_SIZE / 2.0;
const GREED: f32 = 1.3;
/// Some 2,500 landblocks.
const MAX_NODES: usize = 500_000;

struct Triangle {
    /// In half squares.
    corners: [IVec2; 3],
    heights: [f32; 3],
    is_walkable: bool,
    cost_of_a_metre: f32,
}

impl Triangle {
    fn nodes(&self) -> [(IVec2, f32); 3] {
        let Self { corners, heights, .. } = self;
        [(0, 1), (1, 2), (2, 0)]
            .map(|(a, b)| ((corners[a] + corners[b]) / 2, heights[a].midpoint(heights[b])))
    }
}

pub(crate) struct Overland<'a> {
    assets: &'a Assets,
    /// `None` where there is no land to walk on.
    records: HashMap<LandblockId, Option<Box<LandBlock>>>,
}

impl<'a> Overland<'a> {
    pub(crate) fn new(assets: &'a Assets) -> Self {
        Self { assets, records: HashMap::default() }
    }

    /// The way to the node that comes nearest to `to`, which may be far short of it.
    pub(crate) fn way(&mut self, from: &Position, to: &Position) -> Vec<Position> {
        let (start, end) = (in_half_squares(from), in_half_squares(to));
        let mut frontier = Frontier::new();
        // Each node's cost, its height, and the node before it.
        let mut reached = HashMap::<IVec2, (f32, f32, Option<IVec2>)>::default();
        for triangle in self.triangles((start / 2.0).floor().as_ivec2()).into_iter().flatten() {
            for (node, height) in triangle.nodes().into_iter().filter(|_| triangle.is_walkable) {
                let cost = start.distance(node.as_vec2());
                reached.insert(node, (cost, height, None));
                frontier.push(cost + GREED * end.distance(node.as_vec2()), node.to_array());
            }
        }
        let mut best = (f32::MAX, None);
        while let Some((_, node)) = frontier.pop().filter(|_| reached.len() < MAX_NODES) {
            let node = IVec2::from(node);
            let gap = end.distance(node.as_vec2());
            if gap < best.0 {
                best = (gap, Some(node));
            }
            if gap <= 1.0 {
                break;
            }
            for (next, height, cost) in self.steps_from(node) {
                let cost = reached[&node].0 + cost;
                if reached.get(&next).is_none_or(|known| cost < known.0 / GREED) {
                    reached.insert(next, (cost, height, Some(node)));
                    frontier.push(cost + GREED * end.distance(next.as_vec2()), next.to_array());
                }
            }
        }
        let back = std::iter::successors(best.1, |node| reached[node].2);
        let mut way: Vec<_> = back.filter_map(|node| position(node, reached[&node].1)).collect();
        way.reverse();
        way
    }

    fn steps_from(&mut self, node: IVec2) -> Vec<(IVec2, f32, f32)> {
        let mut squares = vec![node >> 1, (node - 1) >> 1];
        squares.dedup();
        let triangles = squares.into_iter().filter_map(|square| self.triangles(square)).flatten();
        let own = triangles.filter(|it| it.is_walkable && it.nodes().iter().any(|it| it.0 == node));
        let steps = own.flat_map(|triangle| {
            triangle.nodes().map(|(next, height)| {
                (next, height, (next - node).as_vec2().length() * triangle.cost_of_a_metre)
            })
        });
        steps.filter(|step| step.0 != node).collect()
    }

    fn triangles(&mut self, square: IVec2) -> Option<[Triangle; 2]> {
        let id =
            LandblockId::new((square.x >> 3).try_into().ok()?, (square.y >> 3).try_into().ok()?);
        let read = || {
            let record: LandBlock = self.assets.files().find(id.terrain_record()).ok()??;
            record.terrain.iter().any(|&it| !TerrainWord(it).is_water()).then(|| record.into())
        };
        let record = self.records.entry(id).or_insert_with(read).as_ref()?;
        let table = &self.assets.region().land_defs.land_height_table;
        let [sw, se, ne, nw] = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y];
        let halves = match cuts_sw_to_ne(square.x, square.y) {
            true => [[sw, se, ne], [sw, ne, nw]],
            false => [[sw, se, nw], [ne, nw, se]],
        };
        Some(halves.map(|steps| {
            let indices = steps.map(|step| ((square & 7) + step).dot(IVec2::new(9, 1)) as usize);
            let heights = indices.map(|index| table[usize::from(record.height[index])]);
            let [a, b, c] =
                [0, 1, 2].map(|it| (steps[it].as_vec2() * CELL_SIZE).extend(heights[it]));
            let wet = indices.iter().filter(|&&it| TerrainWord(record.terrain[it]).is_water());
            Triangle {
                corners: steps.map(|step| 2 * (square + step)),
                heights,
                is_walkable: (b - a).cross(c - a).normalize().z >= WALKABLE_NORMAL_Z,
                cost_of_a_metre: 1.0 + (WADING - 1.0) * wet.count() as f32 / 3.0,
            }
        }))
    }
}

fn in_half_squares(at: &Position) -> Vec2 {
    at.point_from(LandblockId::new(0, 0)).truncate() / SPACING
}

fn position(node: IVec2, height: f32) -> Option<Position> {
    let point = Vec3::from((node.as_vec2() * SPACING, height));
    Position::outdoors(LandblockId::new(0, 0), point, Heading::NORTH)
}
