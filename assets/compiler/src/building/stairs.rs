//! Stairs: an open well through two storeys, with a railing around the top.

use dat::Frame;
use glam::{Vec2, Vec3, vec3};
use sample::{
    geometry::{Hull, Outline},
    mesh::{Material, Mesh},
    records::Records,
};

use super::{
    ROOM_HEIGHT, STOREY, Style, WALL,
    rooms::{Layout, Room},
};
use crate::{
    context::{Item, What},
    error::{Result, Warnings},
    interior::{Finish, Flight, Space},
    source::{Area, Compass},
};

const SHORTEST: f32 = 4.0;
/// Room for a body, both across the stairs and on the floor at each end.
const CLEARANCE: f32 = 1.2;
const RAIL_HEIGHT: f32 = 1.0;
const RAIL_WIDTH: f32 = 0.1;
const BALUSTER_SPACING: f32 = 0.75;

pub(super) struct Stairwell {
    pub area: Area,
    rises: Compass,
    lower_storey: i32,
    upper_room: Area,
    finish: Finish,
    /// Those of the upper room that cross it.
    joists: Vec<Outline>,
    line: usize,
}

impl Stairwell {
    pub(super) fn in_room(
        lower: &Room,
        rooms: &[Room],
        warnings: &mut Warnings,
    ) -> Option<Result<Self>> {
        let written = lower.written.each(|room| &room.stairs).next()?;
        let (asked, rises) = (written.get_ref().area, written.get_ref().rises);
        let mut fit = || {
            let is_above = |room: &&Room| {
                room.storey == lower.storey + 1 && room.area.contains(asked.centre())
            };
            let upper = rooms
                .iter()
                .find(is_above)
                .ok_or("there is no room above these stairs".to_owned())?;
            let area = asked.overlap(lower.area).and_then(|area| area.overlap(upper.area));
            let area = area.ok_or("these stairs are outside their room".to_owned())?;
            if area.length(rises) < SHORTEST || area.length(rises.turned(1)) < CLEARANCE {
                return Err(format!(
                    "stairs need {SHORTEST} m of length and {CLEARANCE} m of width, clear of the walls"
                ));
            }
            let landing = |end: Compass| area.side(end) + end.direction().truncate() * CLEARANCE;
            if !lower.area.contains(landing(rises.turned(2)))
                || !upper.area.contains(landing(rises))
            {
                return Err(format!("stairs need {CLEARANCE} m of floor at each end"));
            }
            if !area.grown(WALL).holds(asked) {
                warnings.insert(written.warning("these stairs are cut short by a wall"));
            }
            let finish = Finish { floor: lower.finish.floor, dado: None, ..upper.finish };
            let (lower_storey, upper_room, line) = (lower.storey, upper.area, written.line());
            Ok(Self {
                area,
                rises,
                lower_storey,
                upper_room,
                finish,
                joists: upper.joists(area),
                line,
            })
        };
        Some(fit().map_err(|cause| written.mistake(cause)))
    }

    pub(super) fn passes_through(&self, storey: i32) -> bool {
        (self.lower_storey..=self.lower_storey + 1).contains(&storey)
    }

    pub(super) fn add_to(&self, layout: &mut Layout, style: &Style, records: &mut Records) {
        let bottom = self.lower_storey as f32 * STOREY;
        let top = bottom + STOREY;
        let flight = Flight {
            foot: self.area.side(self.rises.turned(2)).extend(bottom),
            rises: self.rises,
            width: self.area.length(self.rises.turned(1)),
            run: self.area.length(self.rises),
            rise: STOREY,
        };
        let hull =
            Hull::cuboid(self.area.min.extend(bottom), self.area.max.extend(top + ROOM_HEIGHT));
        let mut space =
            Space::new(hull.cut(flight.foot, flight.underneath()), self.finish, self.line);
        space.fittings = flight.steps(self.finish.floor, style.trim);
        space.fittings.faces(style.trim, self.joists.clone());
        layout.spaces.push(space);

        for side in [1, 2, 3].map(|quarters| self.rises.turned(quarters)) {
            let middle: Vec2 =
                self.area.side(side) + side.direction().truncate() * RAIL_WIDTH / 2.0;
            if self.upper_room.contains(middle) {
                let model = railing(self.area.length(side.turned(1)), style.trim).store(records);
                let frame =
                    Frame { origin: middle.extend(top), orientation: side.heading().rotation() };
                layout.items.push(Item { what: What::Fixture(model), frame });
            }
        }
    }
}

/// Along X, about the origin.
fn railing(length: f32, material: Material) -> Mesh {
    let end = vec3(length / 2.0, 0.0, 0.0);
    let up = Vec3::Z * RAIL_HEIGHT;
    let mut mesh = Mesh::default();
    mesh.beam(material, up - end, up + end, RAIL_WIDTH, RAIL_WIDTH);
    let gaps = (length / BALUSTER_SPACING).round();
    for baluster in 0..=gaps as u32 {
        let foot = (-end).lerp(end, baluster as f32 / gaps) * (1.0 - RAIL_WIDTH / length);
        mesh.beam(material, foot, foot + up, 0.7 * RAIL_WIDTH, 0.7 * RAIL_WIDTH);
    }
    let aside = Vec3::Y * RAIL_WIDTH / 2.0;
    mesh.solid(Hull::cuboid(-end - aside, end + aside + up));
    mesh
}
