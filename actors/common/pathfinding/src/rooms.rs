//! How far a goal is through the openings between cells. It steers a search round walls.

use foldhash::HashMap;
use glam::Vec3;
use types::{CellId, Position};
use world::{Opening, Resident};

use crate::frontier::Frontier;

/// An upright opening that is lower than this is probably a window, and counts as so many metres more.
const WINDOW: (f32, f32) = (1.7, 100.0);

/// `None` is all the outdoors.
type Room = Option<CellId>;

fn room_of(at: &Position) -> Room {
    Some(at.cell).filter(|cell| cell.is_indoors())
}

/// An opening that leads out of a room and towards the goal.
#[derive(Clone, Copy)]
pub(crate) struct Exit {
    pub(crate) number: usize,
    /// The middle of its sill, measured from the corner of the start's landblock.
    pub(crate) sill: Vec3,
    metres_beyond: f32,
}

pub(crate) struct Rooms {
    goal: (Room, Vec3),
    exits: HashMap<Room, Vec<Exit>>,
}

impl Rooms {
    /// Openings that are further than `range` from the start are left out.
    pub(crate) fn new(resident: &Resident, start: &Position, goal: &Position, range: f32) -> Self {
        let openings = openings(resident, start, goal, range);
        let mut of_room = HashMap::<Room, Vec<usize>>::default();
        for (number, (sides, ..)) in openings.iter().enumerate() {
            sides.iter().for_each(|&side| of_room.entry(side).or_default().push(number));
        }
        let goal = (room_of(goal), goal.point_from(start.landblock()));
        let mut rooms = Self { goal, exits: HashMap::default() };
        let (mut frontier, mut is_settled) = (Frontier::new(), vec![false; openings.len()]);
        let mut reached = Some((goal.0, goal.1, 0.0));
        while let Some((room, from, metres)) = reached.take() {
            for &number in of_room.get(&room).into_iter().flatten().filter(|&&it| !is_settled[it]) {
                let (_, sill, penalty) = openings[number];
                frontier.push(metres + from.distance(sill) + penalty, (number, room));
            }
            while let Some((metres_beyond, (number, onward))) = frontier.pop() {
                if !std::mem::replace(&mut is_settled[number], true) {
                    let ([one, other], sill, _) = openings[number];
                    let room = if one == onward { other } else { one };
                    rooms.exits.entry(room).or_default().push(Exit { number, sill, metres_beyond });
                    reached = Some((room, sill, metres_beyond));
                    break;
                }
            }
        }
        rooms
    }

    pub(crate) fn leads_from(&self, at: &Position) -> bool {
        room_of(at) == self.goal.0 || !self.exits(at).is_empty()
    }

    pub(crate) fn exits(&self, at: &Position) -> &[Exit] {
        self.exits.get(&room_of(at)).map_or(&[], Vec::as_slice)
    }

    /// From a point in the same room as `at`.
    pub(crate) fn metres_from(&self, at: &Position, point: Vec3) -> f32 {
        let straight = point.distance(self.goal.1);
        let by_exits = self.exits(at).iter().map(|it| point.distance(it.sill) + it.metres_beyond);
        match room_of(at) == self.goal.0 {
            true => straight,
            false => by_exits.reduce(f32::min).unwrap_or(2.0 * straight),
        }
    }
}

fn openings(
    resident: &Resident,
    start: &Position,
    goal: &Position,
    range: f32,
) -> Vec<([Room; 2], Vec3, f32)> {
    let mut landblocks = vec![start.landblock(), goal.landblock()];
    landblocks.dedup();
    let cells = landblocks.iter().filter_map(|&id| resident.get(id)).flat_map(|it| it.cells());
    let all = cells.flat_map(|cell| {
        let offset = start.landblock().offset_to(cell.id.landblock());
        // Both cells list an opening between them.
        let own = cell.portals.iter().filter(|it| it.partner.is_none() || it.to > Some(cell.id));
        own.map(move |portal| {
            ([Some(cell.id), portal.to], sill(&portal.opening) + offset, penalty(&portal.opening))
        })
    });
    all.filter(|(_, sill, _)| sill.distance(start.point) <= range).collect()
}

fn sill(opening: &Opening) -> Vec3 {
    let middle = opening.corners.iter().sum::<Vec3>() / opening.corners.len() as f32;
    middle.with_z(opening.corners.iter().map(|corner| corner.z).fold(middle.z, f32::min))
}

fn penalty(opening: &Opening) -> f32 {
    let height =
        opening.corners.iter().map(|corner| corner.z).fold(f32::MIN, f32::max) - sill(opening).z;
    if opening.plane.normal.z.abs() < 0.5 && height < WINDOW.0 { WINDOW.1 } else { 0.0 }
}
