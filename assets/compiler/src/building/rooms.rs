//! Turns a plan's rooms into convex spaces, and furnishes them.

use dat::Frame;
use glam::{Vec2, Vec3};
use sample::geometry::{Hull, Outline, TOLERANCE};

use super::{MAX_THINGS, ROOM_HEIGHT, STOREY, Style, WALL, check_reach, wing::Wing};
use crate::{
    context::{CompileContext, Item},
    error::Result,
    interior::{Finish, Space},
    source::{Area, Written, schema},
};

const DADO_HEIGHT: f32 = 0.9;
const JOIST_SPACING: f32 = 1.5;
const JOIST_SIZE: f32 = 0.2;

/// Everything inside a building.
#[derive(Default)]
pub(super) struct Layout<'s> {
    pub spaces: Vec<Space>,
    pub items: Vec<Item<'s>>,
}

pub(super) struct Room<'s> {
    pub written: Written<'s, schema::Room>,
    /// Between the faces of its walls.
    pub area: Area,
    pub storey: i32,
    pub finish: Finish,
}

impl<'s> Room<'s> {
    pub(super) fn new(
        written: Written<'s, schema::Room>,
        wings: &[Wing],
        context: &CompileContext,
    ) -> Result<Self> {
        let outline = written.part(|room| &room.area);
        let (area, storey) = (*outline.get_ref(), written.storey.0);
        check_reach(area, outline)?;
        if storey >= 0 && !wings.iter().any(|wing| wing.holds(area, storey)) {
            return Err(outline.mistake("no wing is both wide and tall enough to hold this room"));
        }
        let is_cellar = storey < 0;
        let stock = |above, below| if is_cellar { below } else { above };
        let panelling = (context.stock_material("planks"), storey as f32 * STOREY + DADO_HEIGHT);
        let finish = Finish {
            floor: context.material(
                written.each(|room| &room.floor).next(),
                stock("floorboards", "flagstones"),
            )?,
            walls: context
                .material(written.each(|room| &room.walls).next(), stock("plaster", "stone"))?,
            ceiling: context.material(written.each(|room| &room.ceiling).next(), "planks")?,
            dado: (!is_cellar && written.walls.is_none()).then_some(panelling),
        };
        Ok(Self { written, area: area.grown(-WALL / 2.0), storey, finish })
    }

    pub(super) fn floor(&self) -> f32 {
        self.storey as f32 * STOREY
    }

    fn ceiling(&self) -> f32 {
        self.floor() + ROOM_HEIGHT
    }

    pub(super) fn space(&self, piece: Area, style: &Style) -> Space {
        let hull = Hull::cuboid(piece.min.extend(self.floor()), piece.max.extend(self.ceiling()));
        let line = self.written.part(|room| &room.area).line();
        let mut space = Space::new(hull, self.finish, line);
        space.fittings.faces(style.trim, self.joists(piece));
        space
    }

    /// The visible faces, over part of the room, of the beams that span its shorter side.
    pub(super) fn joists(&self, part: Area) -> Vec<Outline> {
        let size = self.area.size();
        let along = if size.x > size.y { Vec2::X } else { Vec2::Y };
        let bays = (size.dot(along) / JOIST_SPACING).round();
        let half = along * JOIST_SIZE / 2.0 + along.perp().abs() * size / 2.0;
        let joist = |bay: u32| {
            let centre = self.area.centre() + along * size * (bay as f32 / bays - 0.5);
            let Area { min, max } =
                part.overlap(Area { min: centre - half, max: centre + half })?;
            Some(Hull::cuboid(min.extend(self.ceiling() - JOIST_SIZE), max.extend(self.ceiling())))
        };
        let inside = self.area.grown(-TOLERANCE);
        let shows =
            |face: &Outline| face.normal().z < 0.5 && inside.contains(face.centre().truncate());
        (1..bays as u32).filter_map(joist).flat_map(|joist| joist.faces()).filter(shows).collect()
    }

    /// A thing given on a wall's line goes on that wall's face.
    pub(super) fn furnish(&self, items: &mut Vec<Item<'s>>) -> Result<()> {
        let inside = self.area.grown(-2.0 * TOLERANCE);
        for thing in self.written.each(|room| &room.things) {
            thing.limit("things in a plan", items.len() + thing.get_ref().count(), MAX_THINGS)?;
            for mut item in Item::copies(thing, Frame::at(Vec3::Z * self.floor())) {
                let at = item.frame.origin;
                let heights = self.floor()..=self.ceiling() + TOLERANCE;
                if !self.area.grown(WALL).contains(at.truncate()) || !heights.contains(&at.z) {
                    return Err(thing.mistake(format!("this is outside its room, at {at}")));
                }
                let (low, high) =
                    (inside.min.extend(self.floor()), inside.max.extend(self.ceiling()));
                item.frame.origin = at.clamp(low, high);
                items.push(item);
            }
        }
        Ok(())
    }
}
