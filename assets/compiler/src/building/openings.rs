//! Doorways and windows. Each is a thin cell of its own, as deep as the wall.

use dat::Frame;
use glam::{Affine3A, Vec2, Vec3, vec3};
use sample::geometry::{Hull, TOLERANCE};

use super::{
    Style, WALL,
    rooms::{Layout, Room},
    wing::Wing,
};
use crate::{
    context::{Item, What},
    error::Result,
    interior::{Finish, Space},
    source::Compass,
};

const MAX_OPENINGS: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Door,
    Arch,
    Window,
}

#[derive(Clone, Copy)]
pub(super) struct Opening {
    pub kind: Kind,
    /// Out of the room that lists it.
    pub outwards: Compass,
    /// The middle of its sill, on the wall's far face.
    pub sill: Vec3,
    pub width: f32,
    pub height: f32,
}

impl Opening {
    fn new(kind: Kind, room: &Room, outwards: Compass, along: f32) -> Self {
        let (width, height, sill) = match kind {
            Kind::Door => (1.6, 2.5, 0.0),
            Kind::Arch => (2.0, 2.6, 0.0),
            Kind::Window => (1.3, 1.4, 1.05),
        };
        let wall = room.area.grown(WALL).side(outwards);
        let runs = outwards.direction().truncate().cmpeq(Vec2::ZERO);
        let sill = Vec2::select(runs, Vec2::splat(along), wall).extend(room.floor() + sill);
        Self { kind, outwards, sill, width, height }
    }

    /// From the sill: X along the wall, Y outwards.
    pub(super) fn axes(&self) -> Affine3A {
        self.outwards.axes_at(self.sill)
    }

    pub(super) fn hull(&self) -> Hull {
        let corner = |x, y, z| self.axes().transform_point3(vec3(x, y, z));
        Hull::cuboid(
            corner(-self.width / 2.0, -WALL, 0.0),
            corner(self.width / 2.0, 0.0, self.height),
        )
    }

    /// Two points just inside its jambs, so far out from the wall's far face.
    fn jambs(&self, out: f32) -> [Vec3; 2] {
        let half = self.width / 2.0 - TOLERANCE;
        [-half, half].map(|x| self.axes().transform_point3(vec3(x, out, self.height / 2.0)))
    }

    fn meets(&self, room: &Room, out: f32) -> bool {
        self.jambs(out).iter().all(|jamb| room.area.contains(jamb.truncate()))
    }

    /// Whether it leads outdoors rather than to another room.
    fn leads_out(&self, room: &Room, rooms: &[Room], wings: &[Wing]) -> Result<bool, &'static str> {
        let aside = 10.0 * TOLERANCE;
        let is_in_a_wing = |jamb: &Vec3| wings.iter().any(|wing| wing.hull().contains(*jamb));
        if !self.meets(room, -WALL - aside) {
            Err("this opening runs past the end of its wall")
        } else if rooms.iter().any(|other| other.storey == room.storey && self.meets(other, aside))
        {
            Ok(false)
        } else if room.storey < 0 || self.jambs(aside).iter().any(is_in_a_wing) {
            Err("this opening leads neither wholly into a room nor wholly outdoors")
        } else if room.storey > 0 && self.kind != Kind::Window {
            Err("only the ground floor can have a way outdoors")
        } else {
            Ok(true)
        }
    }
}

pub(super) fn add_to(
    layout: &mut Layout,
    outer_openings: &mut Vec<Opening>,
    room: &Room,
    rooms: &[Room],
    wings: &[Wing],
    style: &Style,
) -> Result<()> {
    let written = room.written.item;
    let lists = [
        (Kind::Door, &written.doors),
        (Kind::Arch, &written.arches),
        (Kind::Window, &written.windows),
    ];
    let finish = Finish { floor: style.trim, walls: style.trim, ceiling: style.trim, dado: None };
    for (kind, walls) in lists {
        for (wall, along) in
            walls.0.iter().flat_map(|(wall, list)| list.iter().map(move |at| (*wall, at)))
        {
            let along = room.written.file.quote(along);
            along.limit("outer openings in a plan", outer_openings.len() + 1, MAX_OPENINGS)?;
            along.limit("cells in a plan", layout.spaces.len() + 1, 4 * MAX_OPENINGS)?;
            let opening = Opening::new(kind, room, wall, along.get_ref().0);
            let leads_out =
                opening.leads_out(room, rooms, wings).map_err(|cause| along.mistake(cause))?;
            layout.spaces.push(Space {
                is_window: kind == Kind::Window,
                exit: leads_out.then(|| wall.direction()),
                ..Space::new(opening.hull(), finish, along.line())
            });
            outer_openings.extend(leads_out.then_some(opening));
            if kind == Kind::Door {
                let origin = opening.sill - wall.direction() * WALL / 2.0;
                let frame = Frame { origin, orientation: wall.heading().rotation() };
                layout.items.push(Item { what: What::Door, frame });
            }
        }
    }
    Ok(())
}
