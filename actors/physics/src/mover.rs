//! A body, and where to show it between ticks and after a correction.
//!
//! The body is always where physics or the server last put it. Only the picture glides.

use collision::{Body, PlaceError, Shape, Space};
use glam::{Quat, Vec3};
use types::{CellId, Heading, ObjectId, Position, gate::Passage};
use world::Resident;

use crate::{camera::settled, description::usable_vector};

/// A correction longer than this many metres is shown as a jump.
const MAX_GLIDE: f32 = 10.0;
/// The share of a correction that is left to show after a second is e to the minus this.
const GLIDE_RATE: f32 = 7.0;
/// Metres a second. A short correction is shown no faster, or it would look like a lunge.
const GLIDE_SPEED: f32 = 2.5;
/// How far placement may shift a body sideways from where the server says that it is.
const TRUSTED_SHIFT: f32 = 0.1;
/// Above the feet and inside any body, for asking which room it is in.
const KNEE: Vec3 = Vec3::new(0.0, 0.0, 0.4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arrival {
    /// Find room to stand, near the point if not at it.
    MakeRoom,
    /// Stand on what is there, but do not move aside.
    Stand,
    /// Carry on from the point, flying or falling.
    Fly,
    /// Fall from rest at the point.
    Drop,
    /// Stay at the point until something moves it.
    Stay,
}

pub(crate) struct Mover {
    pub body: Body,
    /// Every cell that it touches.
    pub cells: Vec<CellId>,
    /// The cell that it was last logged as being in.
    cell: CellId,
    /// Where it was shown at the last tick.
    previous: Position,
    /// From the body to its picture, in metres and in degrees.
    drift: (Vec3, f32),
    /// Set until there is ground to arrive on.
    arriving: Option<Arrival>,
    staying: bool,
    /// Off the ground by its own leap, so it will land on its feet instead of sliding on.
    leaping: bool,
    pub seconds_airborne: f32,
}

impl Mover {
    /// It has no position until it is first placed.
    pub(crate) fn new(id: ObjectId) -> Self {
        let position = Position::default();
        let mut body = Body::new(Shape::HUMAN, position);
        body.id = Some(id);
        Self {
            body,
            cells: Vec::new(),
            cell: position.cell,
            previous: position,
            drift: (Vec3::ZERO, 0.0),
            arriving: Some(Arrival::Stay),
            staying: false,
            leaping: false,
            seconds_airborne: 0.0,
        }
    }

    pub(crate) fn position(&self) -> Position {
        self.body.position
    }

    pub(crate) fn has_arrived(&self) -> bool {
        self.arriving.is_none()
    }

    pub(crate) fn on_ground(&self) -> bool {
        self.has_arrived() && self.body.on_ground()
    }

    pub(crate) fn is_leaping(&self) -> bool {
        self.leaping
    }

    /// Whether a tick with no walking would change nothing.
    pub(crate) fn is_at_rest(&self) -> bool {
        let supported = self.staying || !self.body.gravity || self.body.on_ground();
        let shown_in_place = self.drift == (Vec3::ZERO, 0.0);
        !self.has_arrived() || (supported && shown_in_place && self.body.velocity == Vec3::ZERO)
    }

    /// Moves it at once, and at rest. It stays still there until the place is resident.
    pub(crate) fn put(&mut self, position: Position, arrival: Arrival, space: Space<'_>) {
        self.body.carry_to(position);
        self.body.velocity = Vec3::ZERO;
        self.leaping = false;
        self.seconds_airborne = 0.0;
        self.arriving = Some(arrival);
        self.show_as_is();
        self.arrive(space);
    }

    /// As [`Self::put`], but its picture glides there.
    pub(crate) fn correct(&mut self, position: Position, arrival: Arrival, space: Space<'_>) {
        let (previous, shown, flight) = (self.previous, self.shown(1.0), self.flight());
        self.put(position, arrival, space);
        if arrival == Arrival::Fly {
            (self.body.velocity, self.leaping, self.seconds_airborne) = flight;
        }
        let offset = self.position().offset_to(&shown);
        if offset.length() < MAX_GLIDE {
            self.previous = previous;
            self.drift = (offset, self.position().heading().turn_to(shown.heading()));
        }
    }

    fn flight(&self) -> (Vec3, bool, f32) {
        (self.body.velocity, self.leaping, self.seconds_airborne)
    }

    /// Takes body, picture and velocity through one rigid transform.
    pub(crate) fn carry(&mut self, passage: &Passage, space: Space<'_>) {
        let arrival = located(&passage.carry(&self.position()), space.resident);
        let was_on_ground = self.on_ground();
        self.previous = passage.carry(&self.previous);
        self.drift.0 = passage.turn() * self.drift.0;
        self.body.carry_to(arrival);
        self.body.velocity = passage.turn() * self.body.velocity;
        if was_on_ground {
            self.stand_again(space);
        }
        self.find_cells(space.resident);
    }

    /// For a change in a body's size, or in what is under it.
    pub(crate) fn find_ground(&mut self, space: Space<'_>) {
        if self.on_ground() {
            self.stand_again(space);
            self.find_cells(space.resident);
        }
    }

    /// The world has been edited: the body rises or sinks with the terrain, into whichever room is there.
    pub(crate) fn follow_ground(&mut self, before: &Resident, space: Space<'_>) {
        let here = self.position();
        let Some(home) = space.resident.in_full(here.landblock()).filter(|_| self.has_arrived())
        else {
            return;
        };
        let heights = space.resident.ground_height(&here).zip(before.ground_height(&here));
        let rise = heights.filter(|_| !home.is_dungeon()).map_or(0.0, |(new, old)| new - old);
        // A building does not rise by just as much as the ground under each of its rooms.
        let room = [0.0, rise, rise + 0.5, rise - 0.5]
            .into_iter()
            .filter(|_| here.cell.is_indoors())
            .find_map(|rise| {
                let point = here.point + Vec3::Z * rise;
                let room = home.cells().find(|room| room.contains(point + KNEE))?;
                Some(Position { cell: room.id, point, ..here })
            });
        let outdoors = Position { point: here.point + Vec3::Z * rise, ..here }.on_land_cell();
        if let Some(place) = room.or(outdoors.filter(|_| !home.is_dungeon()))
            && (place != here || self.on_ground())
        {
            self.put(place, Arrival::MakeRoom, space);
        }
    }

    fn stand_again(&mut self, space: Space<'_>) {
        let velocity = self.body.velocity;
        self.stand(self.position(), Arrival::MakeRoom, space);
        self.body.velocity = velocity;
    }

    /// Finishes an arrival if its ground has become resident.
    pub(crate) fn arrive(&mut self, space: Space<'_>) {
        let Some(arrival) = self.arriving else { return };
        let mut target = self.position();
        if !space.resident.has_cell(target.landblock().cell(1)) {
            return;
        }
        if arrival == Arrival::MakeRoom && !space.resident.has_cell(target.cell) {
            let Some(outdoors) = on_the_terrain(&target, space.resident) else { return };
            target = outdoors;
        }
        target = located(&target, space.resident);
        self.body.carry_to(target);
        self.arriving = None;
        self.staying = arrival == Arrival::Stay;
        if matches!(arrival, Arrival::MakeRoom | Arrival::Stand) {
            self.stand(target, arrival, space);
        }
        self.previous = self.shown(1.0);
        self.find_cells(space.resident);
    }

    fn stand(&mut self, target: Position, arrival: Arrival, space: Space<'_>) {
        match self.body.place(space, target) {
            Err(PlaceError::NotResident) => self.arriving = Some(arrival),
            Err(cause) => {
                self.staying = cause == PlaceError::NoCell;
                tracing::debug!(object = ?self.body.id, "cannot stand at {target}: {cause}");
            }
            Ok(()) => {}
        }
        let shift = target.offset_to(&self.position()).truncate().length();
        if arrival == Arrival::Stand && shift > TRUSTED_SHIFT {
            self.body.carry_to(target);
        }
    }

    pub(crate) fn find_cells(&mut self, resident: &Resident) {
        let to = self.position().cell;
        log_cell_change(
            self.body.id,
            self.body.is_player,
            std::mem::replace(&mut self.cell, to),
            to,
        );
        self.cells.clear();
        self.cells.extend(self.body.cells(resident).cells);
        if self.cells.is_empty() {
            self.cells.push(self.body.position.cell);
        }
    }

    /// Turns it at once, with no easing.
    pub(crate) fn face(&mut self, heading: Heading) {
        let turn = Quat::from_rotation_z(-self.position().heading().turn_to(heading).to_radians());
        self.previous.rotation = (turn * self.previous.rotation).normalize();
        self.body.position.rotation = heading.rotation();
    }

    pub(crate) fn show_as_is(&mut self) {
        self.drift = (Vec3::ZERO, 0.0);
        self.previous = self.position();
    }

    /// Ends an [`Arrival::Stay`].
    pub(crate) fn release(&mut self) {
        self.staying = false;
        if self.arriving == Some(Arrival::Stay) {
            self.arriving = Some(Arrival::Drop);
        }
    }

    /// Leaves the ground under its own power.
    pub(crate) fn leap(&mut self, velocity: Vec3) {
        self.body.launch(velocity);
        (self.leaping, self.staying) = (true, false);
    }

    /// A velocity from the server. Upward, it is a jump; level, it is a shove.
    pub(crate) fn push(&mut self, velocity: Vec3) {
        let velocity = usable_vector(velocity);
        if velocity.z > 0.0 {
            self.leap(velocity);
        } else {
            self.body.velocity = velocity;
            self.staying &= velocity == Vec3::ZERO;
        }
    }

    /// Begins a tick: what was shown as "now" becomes "before".
    pub(crate) fn begin_tick(&mut self, seconds: f32) {
        self.previous = self.shown(1.0);
        if self.drift != (Vec3::ZERO, 0.0) {
            let left = (-GLIDE_RATE * seconds).exp();
            let (offset, turn) = self.drift;
            let longest = offset.length().max(GLIDE_SPEED) * seconds;
            let glide = (offset * (1.0 - left)).clamp_length_max(longest);
            self.drift = ((offset - glide).map(settled), settled(turn * left));
        }
    }

    /// `walk` is in the body's frame. Returns whether the body may have moved.
    pub(crate) fn step(&mut self, space: Space<'_>, walk: Vec3, turn: Quat, seconds: f32) -> bool {
        let before = self.position();
        let moves = self.has_arrived() && (walk != Vec3::ZERO || !self.is_at_rest());
        if moves {
            self.staying &= walk == Vec3::ZERO;
            self.body.step(space, before.rotation * walk, seconds);
            self.time_flight(seconds);
            self.find_cells(space.resident);
        }
        if turn != Quat::IDENTITY {
            self.body.position.rotation = (before.rotation * turn).normalize();
        }
        moves
    }

    fn time_flight(&mut self, seconds: f32) {
        if !self.body.on_ground() {
            self.seconds_airborne += seconds;
            return;
        }
        self.seconds_airborne = 0.0;
        if std::mem::take(&mut self.leaping) {
            self.body.velocity = Vec3::ZERO;
        }
    }

    /// Where to draw it, `share` of the way from the tick before last to the last.
    pub(crate) fn shown(&self, share: f32) -> Position {
        let Position { cell, point, mut rotation } = self.position();
        let point = point + self.drift.0;
        if self.drift.1 != 0.0 {
            rotation = Quat::from_rotation_z(-self.drift.1.to_radians()) * rotation;
        }
        let mut shown = Position { cell, point, rotation };
        if share < 1.0 && shown != self.previous {
            shown.point = self.previous.point_from(cell.landblock()).lerp(point, share);
            shown.rotation = self.previous.rotation.lerp(rotation, share);
        }
        shown
    }
}

fn log_cell_change(object: Option<ObjectId>, is_player: bool, from: CellId, to: CellId) {
    let object = object.unwrap_or_default();
    match (from == to, is_player) {
        (true, _) => {}
        (false, true) => tracing::info!(%object, %from, %to, "changed cell"),
        (false, false) => tracing::debug!(%object, %from, %to, "changed cell"),
    }
}

/// An outdoor position may name a point inside a building, and a room's may be a room out.
fn located(position: &Position, resident: &Resident) -> Position {
    let knee = Position { point: position.point + KNEE, ..*position };
    let Some(found) = resident.locate(&knee) else { return *position };
    Position { cell: found.cell, point: position.point_from(found.landblock()), ..*position }
}

fn on_the_terrain(position: &Position, resident: &Resident) -> Option<Position> {
    let outdoors = position.on_land_cell()?;
    Some(Position { point: outdoors.point.with_z(resident.ground_height(&outdoors)?), ..outdoors })
}
