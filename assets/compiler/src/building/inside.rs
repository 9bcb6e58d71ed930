//! Puts a plan's rooms, stairs and openings together as convex spaces.

use glam::Vec2;
use sample::geometry::TOLERANCE;

use super::{
    Style,
    openings::{self, Opening},
    rooms::{Layout, Room},
    stairs::Stairwell,
    wing::Wing,
};
use crate::{
    context::CompileContext,
    error::Result,
    source::{Area, Written, schema},
};

pub(super) fn lay_out<'s>(
    rooms: &[Written<'s, schema::Room>],
    wings: &[Wing],
    style: &Style,
    context: &mut CompileContext,
) -> Result<(Layout<'s>, Vec<Opening>)> {
    let rooms = rooms.iter().map(|&room| Room::new(room, wings, context));
    let rooms = rooms.collect::<Result<Vec<_>>>()?;
    let stairwells =
        rooms.iter().filter_map(|room| Stairwell::in_room(room, &rooms, &mut context.warnings));
    let stairwells = stairwells.collect::<Result<Vec<_>>>()?;

    let mut layout = Layout::default();
    for room in &rooms {
        let holes = stairwells.iter().filter(|well| well.passes_through(room.storey));
        let pieces = holes.fold(vec![room.area], |pieces, well| {
            pieces.into_iter().flat_map(|piece| around(piece, well.area)).collect()
        });
        layout.spaces.extend(pieces.into_iter().map(|piece| room.space(piece, style)));
        room.furnish(&mut layout.items)?;
    }
    for well in &stairwells {
        well.add_to(&mut layout, style, &mut context.records);
    }
    let mut outer_openings = Vec::new();
    for room in &rooms {
        openings::add_to(&mut layout, &mut outer_openings, room, &rooms, wings, style)?;
    }
    Ok((layout, outer_openings))
}

/// The rectangles that are left of `area` around a hole. Those along its length are the largest.
fn around(area: Area, hole: Area) -> Vec<Area> {
    let Some(hole) = area.overlap(hole) else { return vec![area] };
    let long = if hole.size().x > hole.size().y { Vec2::X } else { Vec2::Y }.cmpeq(Vec2::ONE);
    let mix = |along: Vec2, across: Vec2| Vec2::select(long, along, across);
    let pieces = [
        Area { min: area.min, max: mix(area.max, hole.min) },
        Area { min: mix(area.min, hole.max), max: area.max },
        Area { min: mix(area.min, hole.min), max: mix(hole.min, hole.max) },
        Area { min: mix(hole.max, hole.min), max: mix(area.max, hole.max) },
    ];
    pieces.into_iter().filter(|piece| piece.size().min_element() > TOLERANCE).collect()
}
