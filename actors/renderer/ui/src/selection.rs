//! Names over heads, and choosing something to use, by mouse or by key.

use api::{
    ClientState, appraisal,
    chat::Channel,
    inventory,
    objects::{self, Kind, Object},
    trade,
};
use config::Action;
use egui::{Align2, Color32, FontId, Rect, RichText, Stroke, pos2, vec2};
use glam::Vec3;
use types::{Heading, ObjectId, Position};
use world::snapshot::ModelInstance;
use world::snapshot::Viewpoint;

use crate::{
    chat::Chat,
    combat::enemy,
    pass::{Pass, project},
    sight::{hit, is_seen},
    theme::{AMBER, BLUE, GOLD, GREEN, TEXT, VIOLET},
    widgets::{glass, keycap, pinned, plain, tag},
};
use crate::{order::Order, snapshots::Snapshots};

/// With nothing selected, the use key takes what is this near, in metres.
const WITHIN_REACH: f32 = 3.5;
const NAME_DISTANCE: f32 = 28.0;
const NAME_SIZE: f32 = 14.0;

#[derive(Default)]
pub(crate) struct Selection {
    /// It runs ahead of the state, so that a second key pressed at once finds what the first chose.
    pub(crate) object: Option<ObjectId>,
    /// The state's own, as last seen.
    confirmed: Option<ObjectId>,
    previous: Option<ObjectId>,
    /// The selected monster has been clicked again.
    pub(crate) is_attack_asked: bool,
}

/// Every object with a place in the world, but the player.
pub(crate) fn others(known: &Snapshots) -> impl Iterator<Item = (ObjectId, &Object, Position)> {
    let others = known.state.objects.iter().filter(|&(&id, _)| Some(id) != known.state.player);
    others.filter_map(|(&id, object)| Some((id, object, object.position?)))
}

pub(crate) fn colour_of(kind: Kind) -> Color32 {
    match kind {
        Kind::Player => GREEN,
        Kind::Monster => AMBER,
        _ if kind.is_creature() => GOLD,
        Kind::Portal => VIOLET,
        Kind::Lifestone => BLUE,
        _ => TEXT,
    }
}

/// Whether things of this kind show by name, and on the radar, without being selected.
pub(crate) fn is_named(kind: Kind) -> bool {
    kind.is_creature() || matches!(kind, Kind::Player | Kind::Portal | Kind::Lifestone)
}

impl Selection {
    pub(crate) fn on_state(&mut self, state: &ClientState) {
        if std::mem::replace(&mut self.confirmed, state.selection) != state.selection {
            self.object = state.selection;
        }
    }

    /// Returns whether that changed anything.
    pub(crate) fn select(&mut self, object: Option<ObjectId>, orders: &mut Vec<Order>) -> bool {
        if self.object == object {
            return false;
        }
        self.previous = std::mem::replace(&mut self.object, object).or(self.previous);
        orders.push(Order::command(objects::Command::Select(object.map(Into::into))));
        true
    }

    /// Returns what the action comes to: to use a monster is to attack it.
    pub(crate) fn act(
        &mut self,
        action: Action,
        known: &Snapshots,
        orders: &mut Vec<Order>,
        chat: &mut Chat,
    ) -> Action {
        let Some(player) = known.player() else { return action };
        match (action, self.target(known, &player)) {
            (Action::Use, Some(id)) if enemy(&known.state, Some(id)).is_some() => {
                self.select(Some(id), orders);
                return Action::Attack;
            }
            (Action::LastAttacker, _) => {
                _ = self.select(
                    known
                        .state
                        .combat
                        .last_attacker
                        .filter(|it| known.state.objects.contains_key(it)),
                    orders,
                )
            }
            (Action::Use, Some(id)) => self.use_object(id, &known.state, orders),
            (Action::Examine, Some(id)) => {
                orders.push(Order::command(appraisal::Command::Examine(id.into())))
            }
            (Action::PickUp, Some(id)) => {
                orders
                    .push(Order::command(inventory::Command::Get { item: id.into(), count: None }));
                self.select(None, orders);
            }
            (Action::Use | Action::Examine | Action::PickUp, None) => {
                chat.add(Channel::Problem, "Nothing is selected or within reach.")
            }
            (Action::LastSelection, _) => _ = self.select(self.previous, orders),
            _ => self.cycle(action, known, &player, orders),
        }
        action
    }

    pub(crate) fn show_names(&self, pass: &Pass, player: &Position) {
        let Some(viewpoint) = pass.viewpoint.filter(|_| pass.known.settings.interface.names) else {
            return;
        };
        let distance = |figure: &ModelInstance| player.distance_to(&figure.position);
        let mut named = in_view(pass, &viewpoint);
        named.retain(|&(id, object, figure, _)| {
            self.object == Some(id)
                || is_named(object.kind)
                    && distance(figure) < NAME_DISTANCE
                    && is_seen(&pass.known.resident, &viewpoint.eye, figure)
        });
        // Of names that would overlap, the selection's shows, or else the nearest.
        named.sort_by_key(|&(id, _, figure, _)| {
            (self.object != Some(id), (100.0 * distance(figure)) as u32)
        });
        let mut taken = Vec::<Rect>::new();
        for (id, object, figure, frame) in named {
            let size = pass
                .world_painter()
                .layout_no_wrap(plain(&object.name), FontId::proportional(NAME_SIZE), TEXT)
                .size();
            let plate =
                Align2::CENTER_BOTTOM.anchor_size(frame.center_top(), size).expand2(vec2(6.0, 1.5));
            if taken.iter().all(|it| !it.intersects(plate)) {
                taken.push(plate);
                if self.object != Some(id) {
                    name_tag(
                        pass,
                        object,
                        frame,
                        ((NAME_DISTANCE - distance(figure)) / 6.0).min(1.0),
                    );
                }
            }
        }
    }

    /// A click selects what is under the pointer, and a second one uses it. Returns what is there.
    pub(crate) fn show(
        &mut self,
        pass: &mut Pass,
        player: &Position,
        has_room: bool,
    ) -> Option<ObjectId> {
        let (known, range) = (pass.known, pass.known.settings.interface.radar_range);
        let in_range = |id| match known.state.objects.get(&id).map(|object| object.position) {
            Some(Some(at)) => player.distance_to(&at) <= range,
            Some(None) => crate::inventory::is_shown(&known.state),
            None => false,
        };
        self.select(self.object.filter(|&id| in_range(id)), pass.orders);
        let viewpoint = pass.viewpoint?;

        let ray = pass.pointer.map(|at| viewpoint.ray(glam::vec2(at.x, at.y)));
        let mut pointed: Option<(ObjectId, (f32, f32))> = None;
        for (id, object, figure, frame) in in_view(pass, &viewpoint) {
            if self.object == Some(id) {
                name_tag(pass, object, frame, 1.0);
                brackets(pass, frame, colour_of(object.kind));
            }
            // The nearest that is drawn there wins. Failing that, a near miss picks the smallest.
            let drawn_at = ray.and_then(|ray| hit(&viewpoint.eye, ray, figure));
            let rank = (drawn_at.unwrap_or(f32::INFINITY), frame.area());
            let is_under_pointer =
                drawn_at.is_some() || pass.pointer.is_some_and(|pointer| frame.contains(pointer));
            if is_under_pointer
                && pointed.is_none_or(|(_, best)| rank < best)
                && in_range(id)
                && is_seen(&known.resident, &viewpoint.eye, figure)
            {
                pointed = Some((id, rank));
            }
        }
        if pointed.is_some() {
            pass.egui.set_cursor_icon(egui::CursorIcon::PointingHand);
        }
        let pointed = pointed.map(|(id, _)| id);
        if pass.clicked_world() {
            match (pass.hand.using.take(), pointed) {
                (Some(item), Some(on)) => {
                    pass.send(objects::Command::UseOn { item: item.into(), on: on.into() })
                }
                (None, Some(id)) if enemy(pass.state, self.object) == Some(id) => {
                    self.is_attack_asked = true
                }
                (None, Some(id)) if self.object == Some(id) => {
                    self.use_object(id, pass.state, pass.orders)
                }
                _ => _ = self.select(pointed, pass.orders),
            }
        }
        let object = self.target(known, player).map(|id| &known.state.objects[&id]);
        if let Some(object) = object.filter(|object| {
            has_room && object.position.is_some() && known.state.combat.target.is_none()
        }) {
            use_prompt(pass, object);
        }
        pointed
    }

    /// Letting go of it afterwards leaves the use key free for whatever is near.
    fn use_object(&mut self, id: ObjectId, state: &ClientState, orders: &mut Vec<Order>) {
        orders.push(match state.objects.get(&id).map(|object| object.kind) {
            Some(Kind::Player) => Order::command(trade::Command::Open(id.into())),
            _ => Order::command(objects::Command::Use(id.into())),
        });
        self.select(None, orders);
    }

    /// What the use key is for: the selection, or else the handiest thing within reach.
    fn target(&self, known: &Snapshots, player: &Position) -> Option<ObjectId> {
        let awkwardness = |at: &Position| {
            let angle = player.heading().turn_to(Heading::towards(player.offset_to(at)));
            player.distance_to(at) + angle.abs() / 60.0
        };
        self.object.filter(|id| known.state.objects.contains_key(id)).or_else(|| {
            let near = others(known).filter(|(_, object, at)| {
                object.kind != Kind::Player && player.distance_to(at) <= WITHIN_REACH
            });
            near.min_by(|a, b| awkwardness(&a.2).total_cmp(&awkwardness(&b.2))).map(|(id, ..)| id)
        })
    }

    fn cycle(
        &mut self,
        action: Action,
        known: &Snapshots,
        player: &Position,
        orders: &mut Vec<Order>,
    ) {
        use Action::*;
        let step = match action {
            NearestThing | NearestItem | NearestCreature | NearestPlayer => 0,
            NextTarget | NextThing | NextItem | NextCreature | NextPlayer => 1,
            PreviousTarget | PreviousThing | PreviousItem | PreviousCreature | PreviousPlayer => -1,
            _ => return,
        };
        let is_threatened = others(known).any(|(_, it, at)| {
            it.kind == Kind::Monster && player.distance_to(&at) <= NAME_DISTANCE
        });
        let is_wanted = |kind: Kind| match action {
            NextTarget | PreviousTarget if is_threatened => kind == Kind::Monster,
            NearestCreature | NextCreature | PreviousCreature => kind.is_creature(),
            NearestPlayer | NextPlayer | PreviousPlayer => kind == Kind::Player,
            NearestItem | NextItem | PreviousItem => !kind.is_creature() && kind != Kind::Player,
            _ => true,
        };
        let mut near: Vec<_> = others(known)
            .filter(|(_, object, _)| is_wanted(object.kind))
            .map(|(id, _, at)| (id, player.distance_to(&at)))
            .filter(|&(_, distance)| distance <= known.settings.interface.radar_range)
            .collect();
        near.sort_by(|a, b| a.1.total_cmp(&b.1));
        let current =
            near.iter().position(|&(id, _)| Some(id) == self.object).filter(|_| step != 0);
        let next =
            current.map_or(0, |index| (index + near.len()).wrapping_add_signed(step) % near.len());
        self.select(near.get(next).map(|&(id, _)| id), orders);
    }
}

/// Each other object that the camera sees, with the part of the screen that it covers.
fn in_view<'a>(
    pass: &Pass<'a>,
    viewpoint: &Viewpoint,
) -> Vec<(ObjectId, &'a Object, &'a ModelInstance, Rect)> {
    let known = pass.known;
    let seen = |figure: &'a ModelInstance| {
        let id = figure.object.filter(|&id| Some(id) != known.state.player)?;
        if !figure.cells.iter().chain([&figure.position.cell]).any(|&cell| (pass.sees)(cell)) {
            return None;
        }
        let height = figure.height.max(0.3);
        let foot = project(viewpoint, &figure.position)?;
        let head = project(viewpoint, &figure.position.moved_by(Vec3::Z * height))?;
        let sideways = viewpoint.eye.rotation * Vec3::X * figure.radius.max(0.3);
        let half_width = project(viewpoint, &figure.position.moved_by(sideways))?.distance(foot);
        let frame = Rect::from_two_pos(foot, head).expand2(vec2(half_width, 2.0));
        Some((id, known.state.objects.get(&id)?, figure, frame))
    };
    known.bodies.figures.iter().filter_map(seen).collect()
}

fn name_tag(pass: &Pass, object: &Object, frame: Rect, opacity: f32) {
    let (at, colour) = (frame.center_top() - vec2(0.0, 6.0), colour_of(object.kind));
    let name = plain(&object.name);
    tag(
        &pass.world_painter(),
        at,
        Align2::CENTER_BOTTOM,
        &name,
        NAME_SIZE,
        colour.gamma_multiply(opacity),
    );
}

fn brackets(pass: &Pass, frame: Rect, colour: Color32) {
    for corner in [frame.left_top(), frame.right_top(), frame.left_bottom(), frame.right_bottom()] {
        let inward = frame.center() - corner;
        let arm = |towards: f32| towards.clamp(-18.0, 18.0) / 2.0;
        let ends = [corner.x + arm(inward.x), corner.y + arm(inward.y)];
        let line = vec![pos2(ends[0], corner.y), corner, pos2(corner.x, ends[1])];
        pass.world_painter().line(line, Stroke::new(2.0, colour));
    }
}

fn use_prompt(pass: &Pass, object: &Object) {
    let area = pinned("use", Align2::CENTER_BOTTOM, vec2(0.0, 114.0)).interactable(false);
    area.show(pass.egui, |ui| {
        glass().show(ui, |ui| {
            ui.horizontal(|ui| {
                keycap(ui, &pass.known.key_for(Action::Use));
                let verb = if object.kind == Kind::Monster { "Attack " } else { "" };
                ui.label(
                    RichText::new(format!("{verb}{}", plain(&object.name)))
                        .color(colour_of(object.kind)),
                );
            });
        });
    });
}
