//! The fellowship, the allegiance, and friends and squelches, as the tabs of one panel.

use api::{
    allegiance::{self, Member},
    chat, fellowship,
    objects::{self, Kind},
    panels::{self, Panel},
};
use egui::{Button, RichText, Sense, Ui, vec2};
use types::ObjectId;

use crate::{
    hud::{VITALS, bar},
    pass::Pass,
    theme::{DIM, GOLD, GREEN, TEXT},
    widgets::{
        Side, entered, field, glass, grouped, line, note, primary, subheading, tabs, window,
    },
};

const TABS: [(Panel, &str); 3] = [
    (Panel::Fellowship, "Fellowship"),
    (Panel::Allegiance, "Allegiance"),
    (Panel::Friends, "Friends"),
];

#[derive(Default)]
pub(crate) struct Company {
    typed: String,
    tab: Option<Panel>,
}

impl Company {
    pub(crate) fn show(&mut self, pass: &mut Pass) {
        let state = pass.state;
        let open = TABS.into_iter().map(|it| it.0).find(|it| state.panels.contains(it));
        if std::mem::replace(&mut self.tab, open) != open && open == Some(Panel::Allegiance) {
            pass.send(allegiance::Command::Refresh);
        }
        let Some(shown) = open else { return };
        let mut tab = shown;
        let window = window(pass.egui, "company", "Company", Side::Middle, 340.0, |ui| {
            ui.spacing_mut().button_padding = vec2(7.0, 3.0);
            tabs(ui, &mut tab, &TABS);
            match shown {
                Panel::Fellowship => self.fellowship(ui, pass),
                Panel::Allegiance => lineage(ui, pass),
                _ => self.friends(ui, pass),
            }
        });
        if window.closed || tab != shown {
            pass.send(panels::Command::Show { panel: tab, on: !window.closed });
        }
    }

    fn fellowship(&mut self, ui: &mut Ui, pass: &mut Pass) {
        use fellowship::Command;
        let state = pass.state;
        let Some(own) = &state.fellowship else {
            ui.label(note("Fellows share experience and loot, and talk with /f."));
            with_selected_player(ui, pass, "Recruit", |id| Command::Recruit(id.into()).into());
            let name = ui.add(field(&mut self.typed, "A name for it"));
            if ui.add_enabled(!self.typed.trim().is_empty(), Button::new("Found it")).clicked()
                || entered(&name) && !self.typed.trim().is_empty()
            {
                pass.send(Command::Create {
                    name: std::mem::take(&mut self.typed).trim().to_owned(),
                    share_xp: true,
                });
            }
            return;
        };
        let leads = Some(own.leader) == state.player;
        let sharing = if !own.share_xp {
            "No experience is shared"
        } else if own.even_share {
            "Even shares"
        } else {
            "Shares by level"
        };
        line(ui, RichText::new(&own.name).color(GOLD), |ui| _ = ui.label(note(sharing)));
        for fellow in &own.members {
            line(ui, format!("{}, level {}", fellow.name, fellow.level), |ui| {
                if fellow.guid == own.leader {
                    ui.label(note("Leader"));
                } else if leads {
                    act(ui, pass, "Dismiss", &fellow.name, Command::Dismiss(fellow.guid.into()));
                    act(ui, pass, "Lead", &fellow.name, Command::MakeLeader(fellow.guid.into()));
                }
            });
        }
        if leads || own.open {
            with_selected_player(ui, pass, "Recruit", |id| Command::Recruit(id.into()).into());
        }
        ui.horizontal(|ui| {
            let mut open = own.open;
            act(ui, pass, "Leave", "", Command::Quit { disband: false });
            if leads {
                act(ui, pass, "Disband", "", Command::Quit { disband: true });
                ui.checkbox(&mut open, "Anyone may recruit")
                    .changed()
                    .then(|| pass.send(Command::SetOpen(open)));
            }
        });
    }

    fn friends(&mut self, ui: &mut Ui, pass: &mut Pass) {
        use chat::Command;
        let (state, lists) = (pass.state, &pass.state.friends);
        let selected = selected_player(pass)
            .and_then(|id| state.objects.get(&id))
            .map(|it| it.name.to_string());
        ui.add(field(&mut self.typed, selected.as_deref().unwrap_or("A character's name")));
        let name = Some(self.typed.trim().to_owned()).filter(|it| !it.is_empty()).or(selected);
        ui.horizontal(|ui| {
            let commands = [
                ("Befriend", Command::Befriend as fn(String) -> Command),
                ("Squelch", |name| Command::Squelch { name, on: true }),
            ];
            for (label, command) in commands {
                if ui.add_enabled(name.is_some(), Button::new(label)).clicked() {
                    self.typed.clear();
                    pass.send(command(name.clone().unwrap_or_default()));
                }
            }
        });
        subheading(ui, "Friends");
        for friend in &lists.friends {
            line(
                ui,
                RichText::new(&friend.name).color(if friend.online { TEXT } else { DIM }),
                |ui| {
                    act(ui, pass, "Remove", &friend.name, Command::Unfriend(friend.name.clone()));
                    ui.label(presence(friend.online));
                },
            );
        }
        subheading(ui, "Squelched");
        for name in &lists.squelched {
            line(ui, name, |ui| {
                act(ui, pass, "Hear", name, Command::Squelch { name: name.clone(), on: false })
            });
        }
    }
}

fn lineage(ui: &mut Ui, pass: &mut Pass) {
    let own = pass.state.allegiance.as_deref();
    let members = |ui: &mut Ui, pass: &mut Pass, heading, members: &[Member], is_sworn| {
        for (index, member) in members.iter().enumerate() {
            (index == 0).then(|| subheading(ui, heading));
            let level = member.level.map(|it| format!(", level {it}")).unwrap_or_default();
            let name = line(ui, format!("{}{level}", member.name), |ui| {
                if is_sworn {
                    act(
                        ui,
                        pass,
                        "Renounce",
                        &member.name,
                        allegiance::Command::Break(member.guid.into()),
                    );
                }
                ui.label(presence(member.online));
            });
            name.on_hover_text(format!("Has passed up {} experience", grouped(member.passed_up)));
        }
    };
    match own {
        None => _ = ui.label(note("A patron gains some experience whenever a vassal does, at no cost to the vassal. Talk with /a.")),
        Some(own) => {
            ui.label(format!("Rank {}, with {} followers", own.rank, own.followers));
            ui.label(note(format!("You have passed up {} experience.", grouped(own.passed_up))));
            members(ui, pass, "Monarch", std::slice::from_ref(&own.monarch), false);
            members(ui, pass, "Patron", own.patron.as_slice(), true);
            members(ui, pass, "Vassals", &own.vassals, true);
        }
    }
    if own.is_none_or(|it| it.patron.is_none()) {
        with_selected_player(ui, pass, "Swear to", |id| {
            allegiance::Command::Swear(id.into()).into()
        });
    }
}

/// The fellows' vitals, for the edge of the screen. A click selects one, for a spell or a kit.
pub(crate) fn fellows(ui: &mut Ui, pass: &mut Pass) {
    let state = pass.state;
    for fellow in state
        .fellowship
        .iter()
        .flat_map(|it| &it.members)
        .filter(|it| Some(it.guid) != state.player)
    {
        let frame = glass().inner_margin([8, 3]).show(ui, |ui| {
            ui.set_width(130.0);
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.add(
                egui::Label::new(
                    note(&fellow.name).color(if state.selection == Some(fellow.guid) {
                        GOLD
                    } else {
                        TEXT
                    }),
                )
                .truncate(),
            );
            for (((_, colour), vital), height) in
                VITALS.into_iter().zip(fellow.vitals).zip([7.0, 3.0, 3.0])
            {
                let (rect, _) = ui.allocate_exact_size(vec2(130.0, height), Sense::hover());
                bar(ui.painter(), rect, vital.current as f32 / vital.maximum.max(1) as f32, colour);
            }
        });
        if frame.response.interact(Sense::click()).clicked() {
            pass.send(objects::Command::Select(Some(fellow.guid.into())));
        }
    }
}

fn presence(is_online: bool) -> RichText {
    if is_online { note("Online").color(GREEN) } else { note("Away") }
}

fn act(ui: &mut Ui, pass: &mut Pass, label: &str, whom: &str, command: impl Into<api::Command>) {
    if ui.button(label).accessible_name(format!("{label} {whom}").trim_end()).clicked() {
        pass.send(command);
    }
}

fn selected_player(pass: &Pass) -> Option<ObjectId> {
    let state = pass.state;
    state.selection.filter(|id| {
        Some(*id) != state.player && state.objects.get(id).is_some_and(|it| it.kind == Kind::Player)
    })
}

fn with_selected_player(
    ui: &mut Ui,
    pass: &mut Pass,
    verb: &str,
    command: fn(ObjectId) -> api::Command,
) {
    let selected = selected_player(pass);
    let name = selected.map_or("the player that you select", |id| &pass.state.objects[&id].name);
    let button = ui.add_enabled(selected.is_some(), primary(&format!("{verb} {name}")));
    selected.into_iter().filter(|_| button.clicked()).for_each(|id| pass.send(command(id)));
}
