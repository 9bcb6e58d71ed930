//! Characters on their way into the world, whose saved places may have been edited away.

use std::collections::BTreeMap;

use records::{Character, PlaceCheck};
use types::{ObjectId, Position};

/// Those whose places are being checked.
#[derive(Default)]
pub(crate) struct Entering {
    waiting: BTreeMap<ObjectId, (u64, Newcomer)>,
    last_serial: u64,
}

pub(crate) struct Newcomer {
    pub(crate) character: Character,
    pub(crate) is_admin: bool,
}

impl Entering {
    /// Returns the serial that the check's answer must have.
    pub(crate) fn add(&mut self, newcomer: Newcomer) -> u64 {
        self.last_serial += 1;
        self.waiting.insert(newcomer.character.id, (self.last_serial, newcomer));
        self.last_serial
    }

    pub(crate) fn take(&mut self, id: ObjectId, serial: u64) -> Option<Newcomer> {
        self.waiting.extract_if(id..=id, |_, it| it.0 == serial).next().map(|(_, it)| it.1)
    }

    pub(crate) fn cancel(&mut self, id: ObjectId) {
        self.waiting.remove(&id);
    }
}

/// Moves a character as the checks say. Returns what to tell its player.
pub(crate) fn relocate(
    character: &mut Character,
    position: PlaceCheck,
    lifestone: PlaceCheck,
    start: Position,
) -> Vec<String> {
    let mut notices = Vec::new();
    if let Some(place) = new_place(position, start) {
        character.seen.position = place;
    }
    if let Some(words) = destination(position) {
        // It was not the player who stepped off whatever they stood on.
        character.seen.fall_from = None;
        notices.push(format!("The place where you were is gone. You have been moved to {words}."));
    }
    if let Some(place) = new_place(lifestone, start) {
        character.lifestone = Some(place).filter(|_| lifestone != PlaceCheck::Gone);
    }
    if let Some(words) = destination(lifestone) {
        notices.push(format!("The place of your lifestone is gone. It has moved to {words}."));
    }
    notices
}

fn new_place(check: PlaceCheck, start: Position) -> Option<Position> {
    match check {
        PlaceCheck::Unchanged => None,
        PlaceCheck::Renumbered(place) | PlaceCheck::Moved(place) => Some(place),
        PlaceCheck::Gone => Some(start),
    }
}

fn destination(check: PlaceCheck) -> Option<&'static str> {
    match check {
        PlaceCheck::Unchanged | PlaceCheck::Renumbered(_) => None,
        PlaceCheck::Moved(_) => Some("the nearest safe ground"),
        PlaceCheck::Gone => Some("the start"),
    }
}
