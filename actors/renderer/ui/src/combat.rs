//! The target frame, the power bar, and the keys that attack.

use api::{
    ClientState,
    combat::{Command, Height},
    objects::Kind,
};
use config::Action;
use egui::{Align2, Button, Color32, Label, RichText, Sense, Stroke, Ui, vec2};
use types::{ObjectId, options::Switch};
use wire::CombatMode;

use crate::{
    hud::bar,
    order::Order,
    pass::Pass,
    theme::{AMBER, GOLD, RED, TEXT},
    widgets::{glass, note, pinned, plain},
};

const POWER_STEP: f32 = 0.25;

pub(crate) fn mode(state: &ClientState) -> CombatMode {
    CombatMode(state.character.combat_mode)
}

pub(crate) fn holds_caster(state: &ClientState) -> bool {
    rules::combat::mode_for(state.inventory.wielded.values().copied().collect())
        == CombatMode::MAGIC
}

/// The selection, if it can be fought.
pub(crate) fn enemy(state: &ClientState, selected: Option<ObjectId>) -> Option<ObjectId> {
    selected.filter(|id| state.objects.get(id).is_some_and(|it| it.kind == Kind::Monster))
}

/// For a player who holds no caster.
pub(crate) fn act(
    action: Action,
    state: &ClientState,
    selected: Option<ObjectId>,
    orders: &mut Vec<Order>,
) {
    let power = state.combat.power;
    let setting = match action {
        Action::LessPower => {
            return orders.push(Order::command(Command::SetPower(power - POWER_STEP)));
        }
        Action::MorePower => {
            return orders.push(Order::command(Command::SetPower(power + POWER_STEP)));
        }
        Action::AttackLow => Some(Height::Low),
        Action::AttackMiddle => Some(Height::Middle),
        Action::AttackHigh => Some(Height::High),
        Action::Attack => None,
        _ => return,
    };
    orders.extend(setting.map(|height| Order::command(Command::SetHeight(height))));
    let target = enemy(state, selected);
    if state.combat.target.is_none() || target.is_some_and(|it| Some(it) != state.combat.target) {
        orders.push(Order::command(attack(state, target)));
    }
}

pub(crate) fn attack(state: &ClientState, target: Option<ObjectId>) -> Command {
    let target = target.map(Into::into);
    if state.options.switches.is_on(Switch::REPEAT_ATTACKS) {
        Command::Attack(target)
    } else {
        Command::Strike(target)
    }
}

pub(crate) fn target_frame(pass: &Pass) {
    let state = pass.state;
    let selected = state.selection.and_then(|id| state.objects.get(&id));
    let Some((object, health)) = selected.zip(state.combat.selection_health) else { return };
    let is_fought = state.combat.target == state.selection;
    pinned("target frame", Align2::LEFT_TOP, vec2(222.0, 0.0)).interactable(false).show(
        pass.egui,
        |ui| {
            let frame = if is_fought { glass().stroke(Stroke::new(1.5, RED)) } else { glass() };
            frame.show(ui, |ui| {
                ui.set_width(170.0);
                ui.spacing_mut().item_spacing.y = 4.0;
                ui.add(Label::new(RichText::new(plain(&object.name)).color(GOLD)).truncate());
                let (rect, response) = ui.allocate_exact_size(vec2(170.0, 16.0), Sense::hover());
                bar(ui.painter(), rect, health, Color32::from_rgb(186, 58, 52));
                let percent = format!("{}%", (100.0 * health).ceil());
                ui.painter().text(
                    rect.center(),
                    Align2::CENTER_CENTER,
                    &percent,
                    egui::FontId::proportional(12.0),
                    Color32::WHITE,
                );
                response.accessible_name(format!("Target health {percent}"));
            });
        },
    );
}

pub(crate) fn power_bar(pass: &mut Pass) {
    let ends = match mode(pass.state) {
        CombatMode::MELEE => ["Quick", "Hard"],
        CombatMode::MISSILE => ["Quick", "Sure"],
        _ => return,
    };
    pinned("power bar", Align2::CENTER_BOTTOM, vec2(0.0, 76.0)).show(pass.egui, |ui| {
        glass().inner_margin([8, 4]).show(ui, |ui| {
            ui.spacing_mut().button_padding = vec2(6.0, 2.0);
            ui.spacing_mut().item_spacing.x = 5.0;
            ui.horizontal(|ui| {
                ui.label(note(ends[0]));
                charge(ui, pass);
                ui.label(note(ends[1]));
                for (action, height, label) in [
                    (Action::AttackLow, Height::Low, "Low"),
                    (Action::AttackMiddle, Height::Middle, "Mid"),
                    (Action::AttackHigh, Height::High, "High"),
                ] {
                    let button = ui.add(Button::selectable(
                        pass.state.combat.height == height,
                        RichText::new(label).small(),
                    ));
                    if button.on_hover_text(pass.known.key_for(action)).clicked() {
                        act(action, pass.state, pass.state.selection, pass.orders);
                    }
                }
            });
        });
    });
}

/// It fills to its mark, which a click moves.
fn charge(ui: &mut Ui, pass: &mut Pass) {
    let combat = pass.state.combat;
    let (rect, response) = ui.allocate_exact_size(vec2(130.0, 12.0), Sense::click_and_drag());
    let filled = combat.charging_since.map_or(0.0, |since| (pass.now.seconds() - since) as f32);
    bar(ui.painter(), rect, filled.min(combat.power), AMBER);
    ui.painter().vline(
        rect.left() + rect.width() * combat.power,
        rect.expand(3.0).y_range(),
        Stroke::new(2.0, TEXT),
    );
    let asked = response
        .interact_pointer_pos()
        .map(|at| (20.0 * (at.x - rect.left()) / rect.width()).round().clamp(0.0, 20.0) / 20.0);
    if let Some(power) = asked.filter(|&it| it != combat.power) {
        pass.send(Command::SetPower(power));
    }
    response.accessible_name("Power");
}
