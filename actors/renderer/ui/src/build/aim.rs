//! Where a block would go: the first thing along the pointer's ray, on a 1 m grid.

use glam::Vec3;
use types::{
    Position,
    gate::{Block, BlockKind, Facing, Nearby, Site},
};
use world::Resident;

/// How far from the eye the ray looks, in metres.
const SIGHT: f32 = 40.0;
const RAY_RADIUS: f32 = 0.1;
/// Blocks this near each other share a grid, which need not be the map's.
const SAME_WORK: f32 = 10.0;

/// A place in an unfinished frame, and what is there now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Gap {
    pub(super) wanted: Block,
    pub(super) found: Option<BlockKind>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Aim {
    /// The centre of the block that is pointed at.
    pub(super) block: Option<Position>,
    /// The centre of the empty cube that a new block would fill.
    pub(super) empty: Option<Position>,
    /// The centre of a cube standing on the ground that is pointed at.
    pub(super) standing: Option<Position>,
}

pub(super) fn nearest_base(gates: &Nearby, to: &Position) -> Option<Block> {
    let bases = gates.blocks.iter().filter(|block| block.kind == BlockKind::Base);
    bases.min_by(|a, b| to.distance_to(&a.at).total_cmp(&to.distance_to(&b.at))).copied()
}

/// The usual place for the DHD of a gate nearby that has none.
pub(super) fn lacking_a_dhd(gates: &Nearby, player: &Position, within: f32) -> Option<Block> {
    let has_one = |site: &Site| {
        gates
            .blocks
            .iter()
            .any(|it| it.kind == BlockKind::Dhd && it.at.distance_to(&site.origin) < SAME_WORK)
    };
    let mut near = gates
        .gates
        .iter()
        .map(|gate| gate.site)
        .filter(|it| player.distance_to(&it.origin) < within);
    near.find(|it| !has_one(it)).map(|it| it.dhd())
}

/// What the frame on `base` lacks or has wrong.
pub(super) fn gaps(base: &Block, gates: &Nearby) -> Vec<Gap> {
    let site = Site::new(base.at.moved_by(Vec3::Z / 2.0), Facing::nearest(base.at.heading()));
    let gap = |wanted: Block| {
        let found = gates.blocks.iter().find(|block| block.at.distance_to(&wanted.at) < 0.5);
        Gap { wanted, found: found.map(|block| block.kind) }
    };
    site.blocks().map(gap).filter(|gap| gap.found != Some(gap.wanted.kind)).collect()
}

/// An empty gap catches the ray too, so that the top of a frame needs no scaffolding.
pub(super) fn aim(eye: &Position, ray: Vec3, gates: &Nearby, gaps: &[Gap], land: &Resident) -> Aim {
    let bare = collision::Space { resident: land, obstacles: &Default::default() };
    let ground = collision::sweep_camera(bare, eye, ray * SIGHT, RAY_RADIUS);
    let to_ground = eye.distance_to(&ground);
    let first = |cubes: &mut dyn Iterator<Item = Position>| {
        let hits = cubes.filter_map(|at| Some((at, entry(eye.offset_to(&at), ray)?)));
        // A sunken block is entered a little under the ground.
        hits.filter(|(_, (metres, _))| *metres < to_ground + 1.0)
            .min_by(|a, b| a.1.0.total_cmp(&b.1.0))
    };
    let assembled = gates.gates.iter().flat_map(|gate| gate.site.blocks());
    let solid = first(&mut gates.blocks.iter().copied().chain(assembled).map(|block| block.at));
    let gap = first(&mut gaps.iter().filter(|gap| gap.found.is_none()).map(|gap| gap.wanted.at));
    let on_ground = (to_ground < SIGHT - 0.5).then(|| on_grid(&ground, gates));
    let standing = on_ground
        .map(|at| Position { point: at.point.with_z(ground.point.z + 0.5 - RAY_RADIUS), ..at });
    let empty = match (solid, gap) {
        (_, Some((at, (metres, _)))) if solid.is_none_or(|(_, (solid, _))| metres <= solid) => {
            Some(at)
        }
        (Some((at, (_, face))), _) => Some(at.moved_by(face)),
        _ => on_ground,
    };
    Aim { block: solid.map(|(at, _)| at), empty, standing }
}

/// How far along `ray` it enters the cube centred at `centre`, and that face's normal.
fn entry(centre: Vec3, ray: Vec3) -> Option<(f32, Vec3)> {
    let [low, high] = [-0.5, 0.5].map(|side| (centre + side) / ray);
    let (enters, leaves) = (low.min(high), low.max(high));
    let metres = enters.max_element();
    let face = -(Vec3::AXES[enters.max_position()] * ray).normalize_or_zero();
    (0.0 < metres && metres <= leaves.min_element()).then_some((metres, face))
}

/// The cube that holds `point`, on the grid of the work nearby. A first block sets that grid's
/// height: half sunk, it is easy to see and a gate on it is easy to step into.
fn on_grid(point: &Position, gates: &Nearby) -> Position {
    let near =
        |block: &&Block| block.kind != BlockKind::Dhd && point.distance_to(&block.at) < SAME_WORK;
    let anchor = gates.blocks.iter().filter(near).min_by_key(|block| block.kind != BlockKind::Base);
    let on_the_map = (0.5 - point.point).with_z(0.0);
    let to_a_centre = anchor.map_or(on_the_map, |block| point.offset_to(&block.at));
    point.moved_by(to_a_centre - to_a_centre.round())
}

#[cfg(test)]
mod tests {
    use types::{CellId, Heading};

    use super::*;

    fn at(x: f32, y: f32, z: f32) -> Position {
        Position::outdoors(CellId(0xA9B4_0001).landblock(), Vec3::new(x, y, z), Heading::NORTH)
            .unwrap()
    }

    fn base() -> Nearby {
        let base = Block { kind: BlockKind::Base, at: at(10.5, 10.5, 0.5) };
        Nearby { blocks: vec![base], ..Nearby::default() }
    }

    #[test]
    fn a_ray_enters_a_cube_by_the_face_it_meets_first() {
        assert_eq!(entry(Vec3::new(0.0, 5.0, 0.0), Vec3::Y), Some((4.5, Vec3::NEG_Y)));
        assert_eq!(entry(Vec3::new(0.2, 0.1, -3.0), Vec3::NEG_Z), Some((2.5, Vec3::Z)));
        assert_eq!(entry(Vec3::new(0.0, -5.0, 0.0), Vec3::Y), None);
        assert_eq!(entry(Vec3::new(0.6, 5.0, 0.0), Vec3::Y), None);
    }

    #[test]
    fn a_frame_names_what_is_missing_and_what_is_wrong() {
        let mut gates = base();
        gates.blocks.push(Block { kind: BlockKind::Ring, at: at(11.5, 10.5, 0.5) });
        gates.blocks.push(Block { kind: BlockKind::Ring, at: at(12.5, 10.5, 0.5) });
        let gaps = gaps(&gates.blocks[0], &gates);
        assert_eq!(gaps.len(), 22);
        let wrong: Vec<_> = gaps.iter().filter(|gap| gap.found.is_some()).collect();
        assert_eq!(wrong.len(), 1);
        assert_eq!((wrong[0].wanted.kind, wrong[0].wanted.at.point.x), (BlockKind::Chevron, 12.5));
    }

    #[test]
    fn the_grid_is_the_maps_unless_a_base_is_near() {
        let mut gates = base();
        gates.blocks[0].at = at(10.25, 10.0, 0.75);
        assert_eq!(on_grid(&at(50.9, 20.1, 3.05), &gates).point, Vec3::new(50.5, 20.5, 3.05));
        assert_eq!(on_grid(&at(13.0, 11.25, 0.5), &gates).point, Vec3::new(13.25, 11.0, 0.75));
    }
}
