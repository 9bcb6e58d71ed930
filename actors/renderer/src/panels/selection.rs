//! Names over heads, and choosing something to use, by mouse or by key.

use client::session::{self, Channel, Class, Known};
use config::Action;
use egui::{Align2, Color32, Rect, RichText, Stroke, pos2, vec2};
use glam::Vec3;
use runtime::Reply;
use scene::Camera;
use types::{Heading, ObjectId, Position};
use world::snapshot::ModelInstance;

use super::{
    Turn,
    chat::Chat,
    key_names::key_for,
    project,
    theme::{BLUE, GOLD, GREEN, TEXT, VIOLET},
    widgets::{glass, keycap, outlined, pinned, plain},
};
use crate::{order::Order, snapshots::Snapshots};

/// With nothing selected, the use key takes what is this near, in metres.
const WITHIN_REACH: f32 = 3.5;
const NAME_DISTANCE: f32 = 28.0;

#[derive(Default)]
pub(crate) struct Selection {
    pub(crate) object: Option<ObjectId>,
    previous: Option<ObjectId>,
}

/// Every object with a place in the world, but the player.
pub(super) fn others(known: &Snapshots) -> impl Iterator<Item = (ObjectId, &Known, Position)> {
    let others = known.objects.iter().filter(|&(&id, _)| Some(id) != known.session.player);
    others.filter_map(|(&id, object)| Some((id, object, object.position?)))
}

pub(super) fn colour_of(class: Class) -> Color32 {
    match class {
        Class::Player => GREEN,
        Class::Creature => GOLD,
        Class::Portal => VIOLET,
        Class::Lifestone => BLUE,
        Class::Door | Class::Other => TEXT,
    }
}

impl Selection {
    /// Returns whether there was anything to clear.
    pub(super) fn clear(&mut self) -> bool {
        self.previous = self.object.or(self.previous);
        self.object.take().is_some()
    }

    pub(super) fn act(
        &mut self,
        action: Action,
        known: &Snapshots,
        orders: &mut Vec<Order>,
        chat: &mut Chat,
    ) {
        let Some(player) = known.player() else { return };
        match (action, self.target(known, &player)) {
            (Action::Use, Some(id)) => self.use_object(id, orders),
            (Action::Examine, Some(id)) => {
                chat.add(Channel::System, &describe(&known.objects[&id], &player))
            }
            (Action::Use | Action::Examine, None) => {
                chat.add(Channel::Problem, "Nothing is selected or within reach.")
            }
            (Action::LastSelection, _) => std::mem::swap(&mut self.object, &mut self.previous),
            _ => self.cycle(action, known, &player),
        }
    }

    pub(super) fn show_names(&self, turn: &Turn, player: &Position) {
        let Some(lens) = turn.lens().filter(|_| turn.known.settings.interface.names) else {
            return;
        };
        for (id, object, figure, frame) in in_view(turn, &lens) {
            let distance = player.distance_to(&figure.position);
            let named = !matches!(object.class, Class::Door | Class::Other);
            if named && distance < NAME_DISTANCE && self.object != Some(id) {
                let fade = ((NAME_DISTANCE - distance) / 6.0).min(1.0);
                name_tag(turn, object, frame, fade);
            }
        }
    }

    /// A click selects what is under the pointer, and a second one uses it.
    pub(super) fn show(&mut self, turn: &mut Turn, player: &Position, has_room: bool) {
        let (known, range) = (turn.known, turn.known.settings.interface.radar_range);
        let in_range = |id| {
            others(known).any(|(other, _, at)| other == id && player.distance_to(&at) <= range)
        };
        self.object = self.object.filter(|&id| in_range(id));
        let Some(lens) = turn.lens() else { return };

        let mut pointed: Option<(ObjectId, Rect)> = None;
        for (id, object, _, frame) in in_view(turn, &lens) {
            if self.object == Some(id) {
                name_tag(turn, object, frame, 1.0);
                brackets(turn, frame, colour_of(object.class));
            }
            // The smaller wins, or a shopkeeper could never be picked out from their stall.
            let under_pointer = turn.pointer.is_some_and(|pointer| frame.contains(pointer));
            if under_pointer
                && pointed.is_none_or(|(_, best)| frame.area() < best.area())
                && in_range(id)
            {
                pointed = Some((id, frame));
            }
        }
        if pointed.is_some() {
            turn.egui.set_cursor_icon(egui::CursorIcon::PointingHand);
        }
        match pointed.map(|(id, _)| id) {
            _ if !turn.clicked_world() => {}
            Some(id) if self.object == Some(id) => self.use_object(id, turn.orders),
            other => self.select(other),
        }
        if let Some(id) = self.target(known, player).filter(|_| has_room) {
            use_prompt(turn, &known.objects[&id]);
        }
    }

    fn select(&mut self, object: Option<ObjectId>) {
        self.clear();
        self.object = object;
    }

    /// Letting go of it afterwards leaves the use key free for whatever is near.
    fn use_object(&mut self, id: ObjectId, orders: &mut Vec<Order>) {
        orders.push(Order::Session(session::Message::Use(id, Reply::ignored())));
        self.clear();
    }

    /// What the use key is for: the selection, or else the handiest thing within reach.
    fn target(&self, known: &Snapshots, player: &Position) -> Option<ObjectId> {
        let awkwardness = |at: &Position| {
            let turn = player.heading().turn_to(Heading::towards(player.offset_to(at)));
            player.distance_to(at) + turn.abs() / 60.0
        };
        self.object.filter(|id| known.objects.contains_key(id)).or_else(|| {
            let near = others(known).filter(|(_, object, at)| {
                object.class != Class::Player && player.distance_to(at) <= WITHIN_REACH
            });
            near.min_by(|a, b| awkwardness(&a.2).total_cmp(&awkwardness(&b.2))).map(|(id, ..)| id)
        })
    }

    fn cycle(&mut self, action: Action, known: &Snapshots, player: &Position) {
        use Action::*;
        let step = match action {
            NearestThing | NearestItem | NearestCreature | NearestPlayer => 0,
            NextThing | NextItem | NextCreature | NextPlayer => 1,
            PreviousThing | PreviousItem | PreviousCreature | PreviousPlayer => -1,
            _ => return,
        };
        let is_wanted = |class| match action {
            NearestCreature | NextCreature | PreviousCreature => class == Class::Creature,
            NearestPlayer | NextPlayer | PreviousPlayer => class == Class::Player,
            NearestItem | NextItem | PreviousItem => {
                !matches!(class, Class::Creature | Class::Player)
            }
            _ => true,
        };
        let mut near: Vec<_> = others(known)
            .filter(|(_, object, _)| is_wanted(object.class))
            .map(|(id, _, at)| (id, player.distance_to(&at)))
            .filter(|&(_, distance)| distance <= known.settings.interface.radar_range)
            .collect();
        near.sort_by(|a, b| a.1.total_cmp(&b.1));
        let current =
            near.iter().position(|&(id, _)| Some(id) == self.object).filter(|_| step != 0);
        let next =
            current.map_or(0, |index| (index + near.len()).wrapping_add_signed(step) % near.len());
        self.select(near.get(next).map(|&(id, _)| id));
    }
}

/// Each other object that the camera sees, with the part of the screen that it covers.
fn in_view<'a>(
    turn: &Turn<'a>,
    lens: &Camera,
) -> Vec<(ObjectId, &'a Known, &'a ModelInstance, Rect)> {
    let known = turn.known;
    let seen = |figure: &'a ModelInstance| {
        let id = figure.object.filter(|&id| Some(id) != known.session.player)?;
        if !figure.cells.iter().chain([&figure.position.cell]).any(|&cell| (turn.sees)(cell)) {
            return None;
        }
        let height = figure.height.max(0.3);
        let foot = project(lens, &figure.position)?;
        let head = project(lens, &figure.position.moved_by(Vec3::Z * height))?;
        let sideways = lens.eye().rotation * Vec3::X * figure.radius.max(0.3);
        let half_width = project(lens, &figure.position.moved_by(sideways))?.distance(foot);
        let frame = Rect::from_two_pos(foot, head).expand2(vec2(half_width, 2.0));
        Some((id, known.objects.get(&id)?, figure, frame))
    };
    known.stage.figures.iter().filter_map(seen).collect()
}

fn name_tag(turn: &Turn, object: &Known, frame: Rect, opacity: f32) {
    let (at, colour) = (frame.center_top() - vec2(0.0, 6.0), colour_of(object.class));
    let name = plain(&object.name);
    outlined(
        &turn.world_painter(),
        at,
        Align2::CENTER_BOTTOM,
        &name,
        14.0,
        colour.gamma_multiply(opacity),
    );
}

fn brackets(turn: &Turn, frame: Rect, colour: Color32) {
    for corner in [frame.left_top(), frame.right_top(), frame.left_bottom(), frame.right_bottom()] {
        let inward = frame.center() - corner;
        let arm = |towards: f32| towards.clamp(-18.0, 18.0) / 2.0;
        let ends = [corner.x + arm(inward.x), corner.y + arm(inward.y)];
        let line = vec![pos2(ends[0], corner.y), corner, pos2(corner.x, ends[1])];
        turn.world_painter().line(line, Stroke::new(2.0, colour));
    }
}

fn use_prompt(turn: &Turn, object: &Known) {
    let area = pinned("use", Align2::CENTER_BOTTOM, vec2(0.0, 60.0)).interactable(false);
    area.show(turn.egui, |ui| {
        glass().show(ui, |ui| {
            ui.horizontal(|ui| {
                keycap(ui, &key_for(&turn.known.settings.input, Action::Use));
                ui.label(RichText::new(plain(&object.name)).color(colour_of(object.class)));
            });
        });
    });
}

fn describe(object: &Known, player: &Position) -> String {
    let kind = match object.class {
        Class::Player => "a player",
        Class::Creature => "a creature",
        Class::Door => "a door",
        Class::Portal => "a portal",
        Class::Lifestone => "a lifestone",
        Class::Other => "an object",
    };
    let metres = object.position.map_or(0.0, |at| player.distance_to(&at));
    format!("{} is {kind}, {metres:.0} m away.", object.name)
}
