//! The hints that lead a newcomer to a gate and through it. Then they turn themselves off.

use config::{Action, Edit};
use egui::{Align2, Button, Shape, Stroke, Vec2, vec2};
use glam::Vec3;
use types::{
    Heading, Position,
    gate::{GateState, GateView, Site},
};

use crate::order::Order;
use crate::{
    pass::{Pass, project},
    snapshots::Snapshots,
    theme::{GOLD, NIGHT},
    widgets::{capitals, glass, note, pinned},
};

/// These are in metres.
const FIRST_STEPS: f32 = 4.0;
const AT_THE_GATE: f32 = 12.0;
const IN_SIGHT: f32 = 150.0;

#[derive(Default)]
pub(crate) struct Hints {
    start: Option<Position>,
    has_walked: bool,
    /// Where the gate that the player was last seen at leads.
    destination: Option<Site>,
}

impl Hints {
    pub(crate) fn show(&mut self, pass: &mut Pass, player: &Position, has_room: bool) {
        let known = pass.known;
        if !known.settings.interface.hints {
            return *self = Self::default();
        }
        self.has_walked |= self.start.get_or_insert(*player).distance_to(player) > FIRST_STEPS;
        let distance = |site: &Site| player.distance_to(&site.origin);
        let arrived = self.destination.take_if(|site| distance(site) < AT_THE_GATE).is_some();
        let gate =
            known.gates.gates.iter().min_by(|a, b| distance(&a.site).total_cmp(&distance(&b.site)));
        self.destination = gate.and_then(|gate| gate.destination).or(self.destination);

        let has_quest = known.state.character.quests.iter().any(|it| !it.done);
        let is_busy = !has_room || known.state.combat.target.is_some();
        let gate = gate.filter(|it| !player.cell.is_indoors() && distance(&it.site) < IN_SIGHT);
        let hint = self.hint(player, gate, known, has_quest).filter(|_| !is_busy);
        if let Some(gate) =
            gate.filter(|gate| hint.is_some() && !has_quest && distance(&gate.site) > AT_THE_GATE)
        {
            marker(pass, &gate.site);
        }
        if arrived || hint.is_some_and(|(title, text)| dismissed(pass, title, &text)) {
            pass.orders.push(Order::Save(vec![Edit::set("interface.hints", &false)]));
        }
    }

    fn hint(
        &self,
        player: &Position,
        gate: Option<&GateView>,
        known: &Snapshots,
        has_quest: bool,
    ) -> Option<(&'static str, String)> {
        let key = |action| known.key_for(action);
        if !self.has_walked && known.is_on_gamepad {
            return Some((
                "Welcome",
                "The left stick runs, and the right one looks around. Back gives you a pointer."
                    .into(),
            ));
        }
        if !self.has_walked {
            let (run, look, help) =
                (key(Action::Forward), key(Action::MouseLook), key(Action::Help));
            let look = if look.ends_with(" mouse") {
                format!("the {} button", look.to_lowercase())
            } else {
                look
            };
            return Some((
                "Welcome",
                format!(
                    "Hold {run} to run, and hold {look} to look around. {help} shows the keys."
                ),
            ));
        }
        // A quest's goals lead the way from here, until the player is at the gate.
        let gate = gate.filter(|it| !has_quest || it.state == GateState::Outgoing)?;
        let offset = player.offset_to(&gate.site.origin);
        Some(match gate.state {
            _ if offset.length() > AT_THE_GATE * 1.5 => {
                let way = compass_point(Heading::towards(offset));
                (
                    "Find the gate",
                    format!(
                        "It stands {:.0} m to the {way}, and is the orange ring on your radar.",
                        offset.length()
                    ),
                )
            }
            GateState::Idle | GateState::Incoming => {
                let text = "Walk up to the dial device beside the gate, and press";
                (
                    "Dial a realm",
                    format!("{text} {}. Choose an address, then Dial.", key(Action::Use)),
                )
            }
            GateState::Dialling => {
                ("Stand by", "The gate opens when seven chevrons have locked.".into())
            }
            GateState::Outgoing
                if gate.iris_shut || gate.far_end.as_ref().is_some_and(|it| it.iris_shut) =>
            {
                return None;
            }
            GateState::Outgoing => {
                ("Step through", "That is the far side that you see. Walk into it.".into())
            }
        })
    }
}

fn compass_point(heading: Heading) -> &'static str {
    const POINTS: [&str; 8] =
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
    POINTS[(heading.degrees() / 45.0).round() as usize % POINTS.len()]
}

/// Shows a hint, and returns whether the player has asked for no more.
fn dismissed(pass: &Pass, title: &str, text: &str) -> bool {
    let width = (pass.egui.content_rect().width() - 520.0).clamp(160.0, 380.0);
    let mut dismissed = false;
    pinned("hint", Align2::CENTER_TOP, Vec2::ZERO).show(pass.egui, |ui| {
        glass().show(ui, |ui| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.horizontal(|ui| {
                ui.label(capitals(title, 13.0));
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    dismissed = ui
                        .add(Button::new(note("Hide")).frame(false))
                        .accessible_name("Hide hints")
                        .clicked();
                });
            });
            ui.label(text);
        });
    });
    dismissed
}

fn marker(pass: &Pass, site: &Site) {
    if let Some(above) =
        pass.viewpoint.and_then(|viewpoint| project(&viewpoint, &site.at(Vec3::Z * 7.0)))
    {
        let tip = above - vec2(0.0, 6.0 + 3.0 * (pass.now.seconds() * 3.0).sin() as f32);
        let corners = vec![tip, tip + vec2(-8.0, -13.0), tip + vec2(8.0, -13.0)];
        pass.world_painter().add(Shape::convex_polygon(corners, GOLD, Stroke::new(1.5, NIGHT)));
    }
}
