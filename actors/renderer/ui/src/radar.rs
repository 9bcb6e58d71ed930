//! The radar: what is near, with the way the camera looks at the top.

use api::objects::Kind;
use egui::{Align2, Color32, FontId, Painter, Pos2, Stroke, vec2};
use types::{Heading, ObjectId, Position};

use crate::{
    pass::Pass,
    selection::{colour_of, is_named, others},
    snapshots::Snapshots,
    theme::{AMBER, BLUE, BRASS, DIM, GLASS, GOLD, GUTTER, LINE, NIGHT},
    widgets::{around, arrowhead, glass, note, pinned, place_name},
};

const RADIUS: f32 = 70.0;
/// Any gate that is within this many metres has been told of.
const TOLD_WITHIN: f32 = types::LANDBLOCK_SIZE;

#[derive(Default)]
pub(crate) struct Radar {
    /// It stays on the rim after the host has stopped telling of it.
    nearest_gate: Option<Position>,
}

impl Radar {
    /// The far end of an open gate is known too, and may be in another realm.
    fn follow_gates(&mut self, known: &Snapshots, player: &Position) {
        let is_in_this_realm = |at: &Position| {
            known
                .skies
                .as_ref()
                .is_none_or(|it| std::ptr::eq(it.over(at.landblock()), it.over(player.landblock())))
        };
        let told = known.gates.gates.iter().map(|it| it.site.origin);
        let remembered = self.nearest_gate.filter(|it| player.distance_to(it) > TOLD_WITHIN);
        let gates = told.chain(remembered).filter(is_in_this_realm);
        self.nearest_gate =
            gates.min_by(|a, b| player.distance_to(a).total_cmp(&player.distance_to(b)));
    }

    pub(crate) fn show(
        &mut self,
        pass: &Pass,
        player: &Position,
        selected: Option<ObjectId>,
        goal: Option<Position>,
    ) {
        let is_underground = crate::dungeon_map::dungeon(pass, player).is_some();
        if !is_underground {
            self.follow_gates(pass.known, player);
        }
        let (painter, known) = (pass.world_painter(), pass.known);
        let corner = pass.egui.content_rect().right_top();
        let centre = corner + vec2(-RADIUS - GUTTER - 16.0, RADIUS + GUTTER + 6.0);
        let up = known.bodies.eye.heading();
        let range = known.settings.interface.radar_range;
        // Where something falls on the dial, and whether it is in range or has been held to the rim.
        let blip = |position: &Position| {
            let offset = player.offset_to(position);
            let reach = offset.truncate().length() / range;
            let angle = up.turn_to(Heading::towards(offset));
            (around(centre, (RADIUS - 7.0) * reach.min(1.0), angle), reach <= 1.0)
        };

        dial(&painter, centre, up);
        for (id, object, position) in others(known) {
            let (at, in_range) = blip(&position);
            let is_selected = selected == Some(id);
            if in_range && (is_selected || is_named(object.kind)) {
                dot(&painter, at, object.kind);
            }
            if is_selected {
                painter.circle_stroke(at, 5.5, Stroke::new(1.0, Color32::WHITE));
            }
        }
        let near = known.gates.gates.iter().map(|it| it.site.origin).filter(|it| blip(it).1);
        for gate in near.chain(self.nearest_gate).filter(|_| !is_underground) {
            let is_open = known.gates.gates.iter().any(|it| it.site.origin == gate && it.is_open());
            painter.circle(
                blip(&gate).0,
                3.5,
                if is_open { BLUE } else { NIGHT },
                Stroke::new(1.8, AMBER),
            );
        }
        goal.into_iter().for_each(|goal| crate::journal::diamond(&painter, blip(&goal).0, 6.5));
        arrowhead(&painter, centre, 6.0, up.turn_to(player.heading()));

        place_and_date(pass, player);
    }
}

/// Its shape says as much as its colour.
fn dot(painter: &Painter, at: Pos2, kind: Kind) {
    let corners: &[f32] = match kind {
        Kind::Monster => &[0.0, 120.0, 240.0],
        Kind::Player => &[45.0, 135.0, 225.0, 315.0],
        Kind::Portal | Kind::Lifestone => &[0.0, 90.0, 180.0, 270.0],
        _ => {
            painter.circle_filled(at, 2.6, colour_of(kind));
            return;
        }
    };
    painter.add(egui::Shape::convex_polygon(
        corners.iter().map(|&it| around(at, 4.0, it)).collect(),
        colour_of(kind),
        Stroke::NONE,
    ));
}

fn place_and_date(pass: &Pass, player: &Position) {
    let area = pinned("place", Align2::RIGHT_TOP, vec2(0.0, 2.0 * RADIUS + 20.0));
    area.interactable(false).show(pass.egui, |ui| {
        glass().inner_margin([6, 4]).show(ui, |ui| {
            ui.set_width(2.0 * RADIUS + 18.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.vertical_centered(|ui| {
                ui.label(place_name(player));
                if let Some(skies) = &pass.known.skies {
                    let (day, hour) = skies.date.rsplit_once(", ").unwrap_or(("", &skies.date));
                    ui.label(note(format!("{hour}\n{day}")));
                }
            });
        });
    });
}

fn dial(painter: &Painter, centre: Pos2, up: Heading) {
    painter.circle(centre, RADIUS, GLASS, Stroke::new(2.0, BRASS));
    painter.circle_stroke(centre, RADIUS / 2.0, Stroke::new(1.0, LINE));
    for step in 0..24_u8 {
        let angle = f32::from(step) * 15.0 - up.degrees();
        let ends = [RADIUS - 5.0, RADIUS - 1.0].map(|radius| around(centre, radius, angle));
        painter.line_segment(ends, Stroke::new(1.0, BRASS));
    }
    for (letter, bearing) in [("N", 0.0), ("E", 90.0), ("S", 180.0), ("W", 270.0)] {
        let at = around(centre, RADIUS, bearing - up.degrees());
        let colour = if letter == "N" { GOLD } else { DIM };
        painter.circle(at, 8.5, NIGHT, Stroke::new(1.0, BRASS));
        painter.text(at, Align2::CENTER_CENTER, letter, FontId::proportional(12.0), colour);
    }
}
