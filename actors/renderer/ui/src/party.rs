//! The strip of all the characters that are being played, and the dialog that adds one.

use api::Phase;
use egui::{Align2, Button, FontId, Rect, Sense, Stroke, StrokeKind, Ui, vec2};

use crate::{
    dialog::Dialog,
    hud::{VITALS, bar},
    order::Order,
    pass::Pass,
    snapshots::Companion,
    theme::{BRASS, DIM, GLASS, GOLD, TEXT},
    widgets::{dialog, entered, field, note, plain, primary, wide},
};

pub(crate) const WIDTH: f32 = 184.0;

fn order(line: String) -> Order {
    Order::Party { line, password: None }
}

/// With one character and nothing under way, there is no strip.
pub(crate) fn strip(ui: &mut Ui, pass: &mut Pass, dialog: &mut Option<Dialog>) {
    let party = &pass.known.party;
    if party.len() < 2 && pass.known.journey.doing.is_none() {
        return;
    }
    for companion in party {
        let card = card(ui, companion);
        if card.clicked() && !companion.is_shown {
            pass.orders.push(order(format!("show \"{}\"", companion.name)));
        }
        card.context_menu(|ui| {
            let leader =
                party.iter().find(|it| it.is_shown && !companion.is_shown).map(|it| &it.name);
            let with_leader = ["Follow", "Assist"]
                .into_iter()
                .filter_map(|verb| Some(format!("{verb} {}", leader?)));
            for command in with_leader.chain(["Halt".to_owned()]) {
                if ui.button(&command).clicked() {
                    pass.orders.push(order(format!("as \"{}\" {command}", companion.name)));
                }
            }
            if party.len() > 1 && ui.button("Log off").clicked() {
                pass.orders.push(order(format!("leave \"{}\"", companion.name)));
            }
        });
    }
    if party.len() > 1 && ui.add(Button::new(note("Add a character")).fill(GLASS).small()).clicked()
    {
        *dialog = Some(Dialog::Join);
    }
}

fn card(ui: &mut Ui, companion: &Companion) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, 50.0), Sense::click());
    let edge =
        if companion.is_shown || response.hovered() { GOLD } else { BRASS.gamma_multiply(0.7) };
    ui.painter().rect(rect, 6, GLASS, Stroke::new(1.0, edge), StrokeKind::Inside);
    let inside = rect.shrink2(vec2(9.0, 5.0));
    let painter = ui.painter_at(inside);
    painter.text(
        inside.left_top(),
        Align2::LEFT_TOP,
        plain(&companion.name),
        FontId::proportional(14.0),
        TEXT,
    );
    painter.text(
        inside.left_bottom(),
        Align2::LEFT_BOTTOM,
        doing(companion),
        FontId::proportional(12.0),
        DIM,
    );
    let width = (inside.width() - 6.0) / 3.0;
    for (index, ((_, colour), vital)) in
        VITALS.into_iter().zip(companion.state.character.vitals).enumerate()
    {
        let place = Rect::from_min_size(
            inside.min + vec2(index as f32 * (width + 3.0), 18.0),
            vec2(width, 6.0),
        );
        bar(&painter, place, vital.current as f32 / vital.maximum.max(1) as f32, colour);
    }
    let hint = if companion.is_shown {
        "Right-click to give orders"
    } else {
        "Click to switch; right-click to give orders"
    };
    response.accessible_name(format!("Show {}", companion.name)).on_hover_text(hint)
}

fn doing(Companion { state, doing, .. }: &Companion) -> String {
    let foe = state.combat.target.and_then(|id| state.objects.get(&id));
    match (&state.phase, foe) {
        (Phase::InWorld, _) if state.is_dead() => "Dead".to_owned(),
        (Phase::InWorld, Some(foe)) => format!("Fighting {}", foe.name),
        (Phase::InWorld, None) => doing.clone().unwrap_or("Idle".to_owned()),
        (phase, _) => phase.name()[..1].to_uppercase() + &phase.name()[1..],
    }
}

#[derive(Default)]
pub(crate) struct Join {
    character: String,
    account: String,
    password: String,
}

impl Join {
    /// Returns whether it was closed.
    pub(crate) fn show(&mut self, pass: &mut Pass) -> bool {
        let mut is_asked = false;
        let closed = dialog(pass.egui, "Add a character", 320.0, |ui| {
            ui.label(note(
                "Each character plays on an account of its own. One that does not exist is made.",
            ));
            let fields = [
                field(&mut self.character, "Character"),
                field(&mut self.account, "Account, if it is not the same name"),
                field(&mut self.password, "Password, if it differs from yours").password(true),
            ];
            for (field, name) in fields.into_iter().zip(["Character's name", "Account", "Password"])
            {
                is_asked |= entered(&ui.add(field).accessible_name(name));
            }
            is_asked |= wide(ui, primary("Join"));
        });
        is_asked &= !self.character.trim().is_empty();
        if is_asked || closed {
            let Self { character, account, password } = std::mem::take(self);
            let account =
                if account.trim().is_empty() { &character } else { &account }.trim().to_owned();
            let line = format!("join \"{account}\" {character}");
            let password = (!password.is_empty()).then(|| (account, wire::Password::new(password)));
            pass.orders.extend(is_asked.then_some(Order::Party { line, password }));
        }
        is_asked || closed
    }
}
