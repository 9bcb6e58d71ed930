//! The panels that show the game's state, and the keys and drops that span them.

use api::{
    ClientState, Command, appraisal, books, inventory,
    objects::{self, Kind},
    options,
    panels::{self, Panel},
    trade, vendors,
};
use config::Action;
use egui::{Align2, DragAndDrop, Slider, vec2};
use types::{ObjectId, options::SHORTCUT_SLOTS};

use crate::{
    books::Reader,
    character::Sheet,
    combat,
    company::{self, Company},
    damage_numbers::DamageNumbers,
    hand::{Dragged, Hand},
    inventory::Inventory,
    order::Order,
    pass::Pass,
    slots,
    spell_bar::SpellBar,
    spellbook::{self, Spellbook},
    vendors::Shop,
    widgets::{dialog, glass, pinned, primary, wide},
};

#[derive(Default)]
pub(crate) struct GamePanels {
    inventory: Inventory,
    sheet: Sheet,
    shop: Shop,
    reader: Reader,
    company: Company,
    pub(crate) numbers: DamageNumbers,
    spell_bar: SpellBar,
    spellbook: Spellbook,
    /// The selected monster, as of the last pass.
    enemy: Option<ObjectId>,
}

impl GamePanels {
    /// `pointed` is the object of the world that is under the pointer.
    pub(crate) fn show(&mut self, pass: &mut Pass, pointed: Option<ObjectId>) {
        self.show_fighting(pass);
        crate::quick_bar::show(pass, &self.spell_bar);
        self.spellbook.show(pass, self.spell_bar.bar as u32);
        spellbook::components(pass);
        self.company.show(pass);
        if self.inventory.show(pass) {
            close_all(pass.state, pass.orders);
        }
        self.sheet.show(pass);
        crate::containers::show(pass);
        crate::salvage::show(pass);
        self.shop.show(pass);
        crate::trade::show(pass);
        self.reader.show(pass);
        crate::appraisal::show(pass);
        split(pass);
        ask_for_target(pass);
        slots::paint_dragged(pass);
        if pass.pointer.is_some()
            && pass.egui.input(|input| input.pointer.primary_released())
            && let Some(dragged) = DragAndDrop::take_payload::<Dragged>(pass.egui)
        {
            drop_on_world(pass, dragged.0, pointed);
        }
    }

    fn show_fighting(&mut self, pass: &mut Pass) {
        self.numbers.show(pass);
        self.spell_bar.show(pass);
        combat::target_frame(pass);
        combat::power_bar(pass);
        pinned("under the vitals", Align2::LEFT_TOP, vec2(0.0, 100.0)).show(pass.egui, |ui| {
            ui.set_max_width(218.0);
            ui.spacing_mut().item_spacing.y = 3.0;
            crate::enchantments::strip(ui, pass);
            company::fellows(ui, pass);
        });
        // An attack follows the selection from one monster to another.
        let (state, enemy) = (pass.state, combat::enemy(pass.state, pass.state.selection));
        if std::mem::replace(&mut self.enemy, enemy) != enemy
            && enemy.is_some()
            && state.combat.target.is_some_and(|it| Some(it) != enemy)
        {
            pass.send(combat::attack(state, enemy));
        }
    }

    pub(crate) fn act(
        &mut self,
        action: Action,
        state: &ClientState,
        selected: Option<ObjectId>,
        hand: &mut Hand,
        orders: &mut Vec<Order>,
    ) {
        match Action::QUICK_SLOTS.iter().position(|&it| it == action) {
            Some(slot) => orders.push(match self.spell_bar.keyed(state, slot) {
                Some(spell) => Order::command(crate::spells::cast(spell)),
                None => Order::command(options::Command::UseShortcut { slot: slot as u32 }),
            }),
            None if combat::holds_caster(state) => self.spell_bar.act(action, state, orders),
            None => combat::act(action, state, selected, orders),
        }
        act(action, state, selected, hand, orders);
    }
}

/// Returns whether there was an attack to stop.
pub(crate) fn disengage(state: &ClientState, orders: &mut Vec<Order>) -> bool {
    orders.extend(state.combat.target.map(|_| Order::command(api::combat::Command::Disengage)));
    state.combat.target.is_some()
}

fn act(
    action: Action,
    state: &ClientState,
    selected: Option<ObjectId>,
    hand: &mut Hand,
    orders: &mut Vec<Order>,
) {
    let carried = selected.filter(|&id| state.inventory.owns(id));
    let command: Command = match (action, carried) {
        (Action::Inventory, _) if crate::inventory::is_shown(state) => {
            close_all(state, orders);
            return;
        }
        (Action::Inventory, _) => panels::Command::Toggle(Panel::Inventory).into(),
        (Action::Character, _) => panels::Command::Toggle(Panel::Character).into(),
        (Action::Journal, _) => panels::Command::Toggle(Panel::Journal).into(),
        (Action::Spellbook, _) => panels::Command::Toggle(Panel::Spellbook).into(),
        (Action::Components, _) => panels::Command::Toggle(Panel::Components).into(),
        (Action::Fellowship, _) => panels::Command::Toggle(Panel::Fellowship).into(),
        (Action::Allegiance, _) => panels::Command::Toggle(Panel::Allegiance).into(),
        (Action::Stance, _) => {
            api::combat::Command::Stance { on: combat::mode(state) == wire::CombatMode::PEACE }
                .into()
        }
        (Action::SplitStack, Some(stack)) => return hand.splitting = Some((stack, 1)),
        (Action::MakeShortcut, Some(item)) => {
            let free = (0..SHORTCUT_SLOTS).find(|&slot| state.shortcut(slot).is_none());
            options::Command::SetShortcut { slot: free.unwrap_or(0), item: Some(item.into()) }
                .into()
        }
        _ => return,
    };
    orders.push(Order::Command(command));
}

/// The commands that close each of the game's panels that is open.
pub(crate) fn to_close(state: &ClientState) -> Vec<Command> {
    let opened_by_the_game = [
        state.examined.as_ref().map(|_| appraisal::Command::Close.into()),
        state.book.as_ref().map(|_| books::Command::Close.into()),
        state.vendor.as_ref().map(|_| vendors::Command::Close.into()),
        state.trade.as_ref().map(|_| trade::Command::Close.into()),
        state.inventory.open.first().map(|_| inventory::Command::CloseContainer.into()),
    ];
    let others =
        state.panels.iter().map(|&panel| panels::Command::Show { panel, on: false }.into());
    opened_by_the_game.into_iter().flatten().chain(others).collect()
}

/// Returns whether any was open.
pub(crate) fn close_all(state: &ClientState, orders: &mut Vec<Order>) -> bool {
    let before = orders.len();
    orders.extend(to_close(state).into_iter().map(Order::Command));
    orders.len() > before
}

fn drop_on_world(pass: &mut Pass, id: ObjectId, pointed: Option<ObjectId>) {
    let (state, item) = (pass.state, id.into());
    let target = pointed.and_then(|on| Some((on, state.objects.get(&on)?.kind)));
    let is_tool = state
        .inventory
        .items
        .get(&id)
        .is_some_and(|it| matches!(it.usage, inventory::Usage::On(_)));
    match target {
        _ if !state.inventory.owns(id) => {}
        Some((vendor, Kind::Vendor)) => {
            crate::vendors::put_forward(pass, id);
            if state.vendor.as_ref().is_none_or(|open| open.id != vendor) {
                pass.send(vendors::Command::Shop(Some(vendor.into())));
            }
        }
        Some((to, Kind::Player)) if state.trade.as_ref().is_some_and(|it| it.partner == to) => {
            pass.send(trade::Command::Offer { item, count: None });
        }
        Some((to, kind)) if kind == Kind::Player || kind.is_creature() => {
            pass.send(inventory::Command::Give { item, to: to.into(), count: None });
        }
        Some((pack, _)) if state.inventory.open.first().is_some_and(|it| it.id == pack) => {
            pass.send(inventory::Command::Put { item, pack: pack.into(), slot: None, count: None });
        }
        Some((on, Kind::Container | Kind::Door)) if is_tool => {
            pass.send(objects::Command::UseOn { item, on: on.into() })
        }
        _ => pass.send(inventory::Command::Drop { item, count: None }),
    }
}

fn split(pass: &mut Pass) {
    let Some((stack, mut count)) = pass.hand.splitting.take() else { return };
    let Some(item) = pass.state.inventory.items.get(&stack).filter(|it| it.count() > 1) else {
        return;
    };
    let mut is_chosen = false;
    let closed = dialog(pass.egui, "Split a stack", 290.0, |ui| {
        ui.label(&*item.name);
        ui.add(Slider::new(&mut count, 1..=item.count() - 1).logarithmic(item.count() > 200));
        is_chosen = wide(ui, primary("Split"));
    });
    if is_chosen {
        pass.send(inventory::Command::Split { item: stack.into(), count });
    } else if !closed {
        pass.hand.splitting = Some((stack, count));
    }
}

fn ask_for_target(pass: &mut Pass) {
    pass.hand.using.take_if(|item| !pass.state.inventory.owns(*item));
    let Some(item) = pass.hand.using.and_then(|id| pass.state.inventory.items.get(&id)) else {
        return;
    };
    pass.egui.set_cursor_icon(egui::CursorIcon::Crosshair);
    pinned("target", Align2::CENTER_BOTTOM, vec2(0.0, 160.0)).interactable(false).show(
        pass.egui,
        |ui| {
            glass().show(ui, |ui| {
                ui.add(egui::Label::new(format!("Click what to use {} on", item.name)).extend())
            });
        },
    );
}
