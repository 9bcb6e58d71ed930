//! Rooms and levels that are joined to the rest, but that a body cannot walk to.

use collision::{Body, Obstacles, Shape, Space};
use pathfinding::Goal;
use types::Position;
use world::{Assets, Detail, Resident};

use crate::error::Warning;

/// A way that players should be able to walk.
pub(crate) struct Way {
    /// Any of these will do.
    pub from: Vec<Position>,
    pub to: Goal,
    /// Of floor and of ground that the search may have to cover.
    pub square_metres: usize,
    pub warning: Warning,
}

/// Searches as `goto` does, in the compiled files.
pub(crate) fn barred<'a>(ways: &'a [Way], assets: &'a Assets) -> impl Iterator<Item = Warning> {
    let mut resident = Resident::default();
    let is_barred = move |way: &&Way| {
        for id in way.from.iter().chain([&way.to.at]).map(Position::landblock) {
            if resident.get(id).is_none() {
                assets
                    .load_landblock(id, Detail::Full)
                    .into_iter()
                    .flatten()
                    .for_each(|it| resident.insert(it));
            }
        }
        let space = Space { resident: &resident, obstacles: &Obstacles::default() };
        let mut bodies = way
            .from
            .iter()
            .filter_map(|&at| {
                let mut body = Body::new(Shape::HUMAN, at);
                body.place(space, at).ok().filter(|()| body.on_ground()).map(|()| body)
            })
            .peekable();
        bodies.peek().is_some()
            && bodies
                .all(|body| pathfinding::search(space, &body, &way.to, way.square_metres).is_err())
    };
    ways.iter().filter(is_barred).map(|way| way.warning.clone())
}
