//! Quests: the journal, the tracker under the radar, and the mark that shows the way.

use api::{
    ClientState, Event,
    navigation::{Command, Destination},
    panels::{self, Panel},
    quests::Quest,
};
use config::Action;
use egui::{Align2, Button, Painter, Pos2, RichText, Shape, Stroke, Ui, vec2};
use glam::Vec3;
use types::Position;

use crate::{
    pass::{Pass, project},
    snapshots::Snapshots,
    theme::{DIM, GOLD, NIGHT, TEXT},
    widgets::{Side, capitals, glass, line, note, outlined, subheading, window},
};

/// A mark that is farther off than this, in metres, is in some other land.
const MAX_MARK_DISTANCE: f32 = 7000.0;
const TRACKER_WIDTH: f32 = 196.0;

#[derive(Default)]
pub(crate) struct Journal {
    /// The name of the quest that the player has chosen to follow, or that last moved on.
    tracked: Option<String>,
    last_event: u64,
}

impl Journal {
    pub(crate) fn on_state(&mut self, state: &ClientState) {
        let last = std::mem::replace(&mut self.last_event, state.events.last_number());
        for (_, event) in state.events.since(last) {
            match event {
                Event::QuestChanged { name, .. } => self.tracked = Some(name.clone()),
                Event::EnteredWorld { .. } => self.tracked = None,
                _ => {}
            }
        }
    }

    pub(crate) fn tracked<'s>(&self, state: &'s ClientState) -> Option<&'s Quest> {
        let open = || state.character.quests.iter().filter(|it| !it.done);
        open().find(|it| Some(&it.name) == self.tracked.as_ref()).or_else(|| open().next())
    }

    /// Where the tracked quest leads, if the player could walk there without a portal or a gate.
    pub(crate) fn mark(&self, pass: &Pass, player: &Position) -> Option<Position> {
        let mark = Position::from(self.tracked(pass.state)?.mark?);
        let is_underground = |at| crate::dungeon_map::dungeon(pass, at).is_some();
        let is_apart = mark.landblock() != player.landblock()
            && (is_underground(player) || player.distance_to(&mark) > MAX_MARK_DISTANCE);
        (!is_apart).then_some(mark)
    }

    pub(crate) fn tracker(&self, ui: &mut Ui, pass: &mut Pass) {
        let Some(quest) = self.tracked(pass.state) else { return };
        glass().inner_margin([9, 6]).show(ui, |ui| {
            ui.set_width(TRACKER_WIDTH);
            ui.spacing_mut().item_spacing.y = 2.0;
            line(ui, capitals(&quest.name, 11.5), |ui| go_button(ui, pass, quest));
            goal(ui, pass.known, quest, 13.5);
        });
    }

    /// It floats over its place, with the distance while that is worth knowing.
    pub(crate) fn pointer(&self, pass: &Pass, player: &Position) {
        let Some(mark) = self.mark(pass, player) else { return };
        let Some(above) = pass.viewpoint.and_then(|it| project(&it, &mark.moved_by(Vec3::Z * 2.3)))
        else {
            return;
        };
        let (at, painter) = (
            above - vec2(0.0, 30.0 + 3.0 * (pass.now.seconds() * 3.0).sin() as f32),
            pass.world_painter(),
        );
        diamond(&painter, at, 8.0);
        if let metres @ 15.0.. = player.distance_to(&mark) {
            outlined(
                &painter,
                at - vec2(0.0, 11.0),
                Align2::CENTER_BOTTOM,
                &format!("{metres:.0} m"),
                12.0,
                GOLD,
            );
        }
    }

    pub(crate) fn show(&mut self, pass: &mut Pass) {
        let state = pass.state;
        if !state.panels.contains(&Panel::Journal) {
            return;
        }
        let shown = window(pass.egui, "journal", "Journal", Side::Left, 400.0, |ui| {
            if state.character.quests.is_empty() {
                ui.label(note("Nobody has asked anything of you yet."));
            }
            for quest in state.character.quests.iter().filter(|it| !it.done) {
                self.entry(ui, pass, quest);
            }
            if state.character.quests.iter().any(|it| it.done) {
                subheading(ui, "Done");
            }
            for quest in state.character.quests.iter().filter(|it| it.done) {
                ui.collapsing(&quest.name, |ui| history(ui, pass.known, quest));
            }
        });
        if shown.closed {
            pass.send(panels::Command::Show { panel: Panel::Journal, on: false });
        }
    }

    fn entry(&mut self, ui: &mut Ui, pass: &mut Pass, quest: &Quest) {
        let is_tracked = self.tracked(pass.state).is_some_and(|it| it.name == quest.name);
        line(ui, RichText::new(&quest.name).color(GOLD), |ui| {
            go_button(ui, pass, quest);
            let track = Button::new(RichText::new("Track").small()).small().selected(is_tracked);
            if ui.add(track).accessible_name(format!("Track {}", quest.name)).clicked() {
                self.tracked = Some(quest.name.clone());
            }
        });
        history(ui, pass.known, quest);
        goal(ui, pass.known, quest, 15.0);
        ui.add_space(8.0);
    }
}

/// The sign of a quest's goal, in the world and on maps.
pub(crate) fn diamond(painter: &Painter, at: Pos2, size: f32) {
    let corners =
        [vec2(0.0, -1.0), vec2(0.7, 0.0), vec2(0.0, 1.0), vec2(-0.7, 0.0)].map(|it| at + it * size);
    painter.add(Shape::convex_polygon(corners.into(), GOLD, Stroke::new(1.5, NIGHT)));
}

fn go_button(ui: &mut Ui, pass: &mut Pass, quest: &Quest) {
    let Some(mark) = quest.mark else { return };
    let button = ui
        .add(Button::new(RichText::new("Go").small()).small())
        .on_hover_text("Walk there, by portals and gates if need be");
    if button.accessible_name(format!("Go on with {}", quest.name)).clicked() {
        pass.send(Command::Goto(Destination::Beside(mark.into())));
    }
}

fn goal(ui: &mut Ui, known: &Snapshots, quest: &Quest, size: f32) {
    ui.label(RichText::new(with_keys(&quest.goal, known)).size(size).color(TEXT));
    quest.count.iter().for_each(|count| _ = ui.colored_label(GOLD, count));
}

fn history(ui: &mut Ui, known: &Snapshots, quest: &Quest) {
    quest
        .history
        .iter()
        .for_each(|goal| _ = ui.label(RichText::new(with_keys(goal, known)).small().color(DIM)));
}

fn with_keys(text: &str, known: &Snapshots) -> String {
    let actions = Action::all().filter(|_| text.contains('{'));
    actions.fold(text.to_owned(), |text, action| {
        text.replace(&format!("{{{}}}", action.name()), &known.key_for(action))
    })
}
