//! Things outdoors that stand where they cannot be used: at sea, in a building or in each other.

use std::collections::{BTreeMap, BTreeSet};

use types::{
    LandblockId, Position,
    gate::{Facing, Site},
};

use crate::{
    error::Warnings,
    footprint::Footprint,
    population::Placed,
    source::{Kind, Written, schema::World},
};

const AT_SEA: &str =
    "this is in open sea: nobody can enter a landblock that is all water, or move in one";
/// Gates farther apart than this cannot touch.
const GATE_REACH: f32 = 16.0;

pub(crate) fn positions(
    placed: &[Placed],
    buildings: &[Footprint],
    open_sea: &BTreeSet<LandblockId>,
    warnings: &mut Warnings,
) {
    let mut by_landblock = Neighbourhoods::default();
    buildings.iter().for_each(|building| by_landblock.add(&building.position, building));
    let is_built_over = |at: &Position| by_landblock.near(at).any(|building| building.encloses(at));
    let mut gates = Neighbourhoods::default();

    for Placed { thing, position } in placed.iter().filter(|it| !it.position.cell.is_indoors()) {
        let mut warn = |cause: &str| _ = warnings.insert(thing.warning(cause));
        let kind = &thing.get_ref().kind;
        let is_scenery =
            matches!(kind, Kind::Model { .. } | Kind::Animal { .. } | Kind::Sound { .. });
        if !is_scenery && open_sea.contains(&position.landblock()) {
            warn(AT_SEA);
        }
        if matches!(kind, Kind::Place { .. }) && thing.get_ref().is_sunken() {
            warn("this place is under the ground");
        }
        if let Kind::Gate { name, .. } = kind {
            let site = Site::new(*position, Facing::nearest(position.heading()));
            if blocks(&site).any(|block| is_built_over(&block)) {
                warn("this gate or its dial is inside a building");
            }
            let in_the_way = gates.near(position).find(|(other, _)| overlap(&site, other)).copied();
            match in_the_way {
                Some((_, other)) => {
                    warn(&format!("this gate is left out: it overlaps gate {other:?}"))
                }
                None => gates.add(position, (site, name)),
            }
        } else if is_built_over(position) && !matches!(kind, Kind::Sound { .. }) {
            warn(
                "this is inside a building but belongs to the outdoors; list it in a room's `things`",
            );
        }
    }
}

/// Warns of a start where nobody could move, and returns whether it is one.
pub(crate) fn stranded_start(
    world: Written<World>,
    placed: &[Placed],
    open_sea: &BTreeSet<LandblockId>,
    warnings: &mut Warnings,
) -> bool {
    let start = world.start.get_ref().to_lowercase();
    let stranded = placed.iter().find(|Placed { thing, position }| {
        matches!(&thing.get_ref().kind, Kind::Place { name } if name.to_lowercase() == start)
            && !position.cell.is_indoors()
            && open_sea.contains(&position.landblock())
    });
    let Some(Placed { thing, .. }) = stranded else { return false };
    warnings.remove(&thing.warning(AT_SEA));
    warnings.insert(thing.warning("the start is in open sea, where nobody can move, so new characters appear on dry land instead"));
    true
}

/// The centres of a gate's 1 m blocks.
fn blocks(site: &Site) -> impl Iterator<Item = Position> {
    site.blocks().chain([site.dhd()]).map(|block| block.at)
}

fn overlap(gate: &Site, other: &Site) -> bool {
    // Blocks may touch, and the host rounds their places to about a millimetre.
    let cut = |a: &Position, b: Position| a.offset_to(&b).abs().max_element() < 0.9995;
    gate.origin.distance_to(&other.origin) < GATE_REACH
        && blocks(gate).any(|ours| blocks(other).any(|theirs| cut(&ours, theirs)))
}

/// Things by their landblocks.
struct Neighbourhoods<T>(BTreeMap<LandblockId, Vec<T>>);

impl<T> Default for Neighbourhoods<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> Neighbourhoods<T> {
    fn add(&mut self, at: &Position, item: T) {
        self.0.entry(at.landblock()).or_default().push(item);
    }

    /// Those in a position's landblock and the eight around it.
    fn near(&self, at: &Position) -> impl Iterator<Item = &T> {
        at.landblock().around(1).filter_map(|id| self.0.get(&id)).flatten()
    }
}
