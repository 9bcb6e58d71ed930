use std::sync::Arc;

use api::{
    ClientState,
    inventory::{Amount, Command, Item, Pack, Usage},
    objects::{self, Kind, Object},
    options,
    panels::Panel,
    questions,
    trade::{self, Trade},
    vendors::{self, Lot, Vendor, Ware},
};
use egui::pos2;
use types::{
    ObjectId,
    item::{ItemType, Locations},
};

use super::{Desk, PLAYER};

const HELM: ObjectId = ObjectId(1);
const ARROWS: ObjectId = ObjectId(2);
const KEY: ObjectId = ObjectId(3);
const SACK: ObjectId = ObjectId(4);
const MORE_ARROWS: ObjectId = ObjectId(5);
const GEM: ObjectId = ObjectId(6);

fn item(name: &str, item_type: ItemType, value: u32) -> Item {
    Item { name: name.into(), item_type, value, ..Item::default() }
}

/// With the inventory open.
fn carrying() -> Desk {
    let arrows = |name, current| Item {
        class: 9,
        stack: Some(Amount { current, maximum: 100 }),
        ..item(name, ItemType::MISSILE_WEAPON, current)
    };
    let items = [
        (
            HELM,
            Item { valid_locations: Locations::HEAD, ..item("Iron Helm", ItemType::ARMOUR, 100) },
        ),
        (ARROWS, arrows("Arrow", 20)),
        (MORE_ARROWS, arrows("Spare Arrow", 30)),
        (
            KEY,
            Item { usage: Usage::On(ItemType::CONTAINER), ..item("Brass Key", ItemType::KEY, 0) },
        ),
        (SACK, Item { takes_pack_slot: true, ..item("Sack", ItemType::CONTAINER, 5) }),
        (GEM, item("Garnet", ItemType::GEM, 400)),
    ];
    let main = Pack {
        id: PLAYER,
        items: vec![HELM, ARROWS, KEY, MORE_ARROWS],
        item_capacity: 102,
        packs: vec![SACK],
        ..Pack::default()
    };
    let sack = Pack { id: SACK, items: vec![GEM], item_capacity: 24, ..Pack::default() };
    let mut desk = Desk::in_world();
    desk.change_state(|state| {
        let object = |(id, item): &(_, Item)| {
            (
                *id,
                Object {
                    name: item.name.clone(),
                    position: None,
                    kind: Kind::Item,
                    is_spent: false,
                    target: None,
                },
            )
        };
        state.objects = items.iter().map(object).collect();
        state.panels.insert(Panel::Inventory);
        let inventory = Arc::make_mut(&mut state.inventory);
        (inventory.items, inventory.packs) =
            (items.into_iter().collect(), vec![main.into(), sack.into()]);
        inventory.coins = 120;
    });
    desk
}

fn drag_to(desk: &mut Desk, item: &str, target: &str) -> Vec<api::Command> {
    let place = desk.place_of(target);
    desk.drag(item, place);
    desk.commands()
}

#[test]
fn a_drag_moves_merges_wields_or_drops() {
    let mut desk = carrying();
    let put = |item: ObjectId, pack: ObjectId, slot| {
        [Command::Put { item: item.into(), pack: pack.into(), slot: Some(slot), count: None }
            .into()]
    };
    assert_eq!(drag_to(&mut desk, "Iron Helm", "Brass Key"), put(HELM, PLAYER, 2));
    assert_eq!(drag_to(&mut desk, "Iron Helm", "Sack"), put(HELM, SACK, 0));
    let merge = Command::Merge { item: ARROWS.into(), into: MORE_ARROWS.into(), count: None };
    assert_eq!(drag_to(&mut desk, "Arrow", "Spare Arrow"), [merge.into()]);
    let wield = Command::Wield { item: HELM.into(), location: Some(Locations::HEAD) };
    assert_eq!(drag_to(&mut desk, "Iron Helm", "Head"), [wield.into()]);
    let shortcut = options::Command::SetShortcut { slot: 2, item: Some(HELM.into()) };
    assert_eq!(drag_to(&mut desk, "Iron Helm", "Quick slot 3"), [shortcut.into()]);
    desk.drag("Iron Helm", pos2(400.0, 400.0));
    assert_eq!(desk.commands(), [Command::Drop { item: HELM.into(), count: None }.into()]);
}

#[test]
fn a_double_click_uses_an_item_and_a_key_then_waits_for_its_target() {
    let mut desk = carrying();
    let double_click = |desk: &mut Desk, name| {
        (0..30).for_each(|_| _ = desk.pass([]));
        let place = desk.place_of(name);
        (0..2).for_each(|_| desk.click_at(place));
    };
    double_click(&mut desk, "Iron Helm");
    assert_eq!(desk.commands(), [objects::Command::Use(HELM.into()).into()]);
    double_click(&mut desk, "Brass Key");
    assert!(desk.shows("Click what to use Brass Key on"));
    (0..30).for_each(|_| _ = desk.pass([]));
    desk.click("Sack");
    assert_eq!(
        desk.commands(),
        [objects::Command::UseOn { item: KEY.into(), on: SACK.into() }.into()]
    );
}

#[test]
fn a_search_looks_in_every_pack_and_sorting_puts_the_dearest_first() {
    let mut desk = carrying();
    assert!(!desk.shows("Garnet"));
    ["All packs", "Pack order", "By value"].into_iter().for_each(|text| desk.click(text));
    let columns = ["Garnet", "Iron Helm", "Spare Arrow", "Arrow"].map(|name| desk.place_of(name).x);
    assert!(columns.is_sorted(), "{columns:?}");
    ["Main pack", "Search"].into_iter().for_each(|text| desk.click(text));
    desk.tap("g e m");
    assert!(desk.shows("Garnet") && !desk.shows("Iron Helm"));
}

#[test]
fn a_pack_dropped_on_a_shop_offers_its_contents_at_their_exact_price() {
    let mut desk = carrying();
    let ware = |id, name, value| Ware {
        id: ObjectId(id),
        item: item(name, ItemType::ARMOUR, value),
        supply: None,
    };
    let wares = vec![ware(10, "Cap", 100), ware(11, "Crown", 105)];
    let vendor =
        Vendor { buys: ItemType::GEM, pays: 0.75, charges: 1.15, wares, ..Vendor::default() };
    desk.change_state(|state| state.vendor = Some(vendor.into()));
    assert!(desk.shows("115 p") && desk.shows("Buy Cap") && !desk.shows("Buy Crown"));

    for name in ["Sack", "Iron Helm"] {
        assert_eq!(drag_to(&mut desk, name, "TO SELL"), []);
    }
    assert!(desk.shows("300 p") && desk.shows("crossed out"));
    desk.click("Sell");
    assert_eq!(
        desk.commands(),
        [vendors::Command::Sell(vec![Lot { item: GEM.into(), count: None }]).into()]
    );
}

#[test]
fn a_trade_takes_offers_and_escape_closes_everything() {
    let mut desk = carrying();
    desk.change_state(|state| {
        state.trade = Some(Trade { mine: vec![KEY], ..Trade::default() }.into())
    });
    assert_eq!(
        drag_to(&mut desk, "Iron Helm", "YOU OFFER"),
        [trade::Command::Offer { item: HELM.into(), count: None }.into()]
    );
    desk.click("Accept");
    desk.tap("Escape");
    let close = api::panels::Command::Show { panel: Panel::Inventory, on: false };
    assert_eq!(
        desk.commands(),
        [trade::Command::Accept.into(), trade::Command::Close.into(), close.into()]
    );
}

#[test]
fn a_question_comes_before_a_notice() {
    let mut desk = Desk::in_world();
    let waiting = |state: &mut ClientState, open: &[&str]| {
        let open = open.iter().map(|&text| text.to_owned()).collect();
        state.questions = questions::Questions { open, notices: vec!["Welcome.".into()] }.into();
    };
    desk.change_state(|state| waiting(state, &["Will you help?"]));
    assert!(desk.shows("1 more waiting") && !desk.shows("Welcome."));
    desk.click("No");
    desk.change_state(|state| waiting(state, &[]));
    desk.click("OK");
    assert_eq!(
        desk.commands(),
        [questions::Command::Answer { yes: false }.into(), questions::Command::Dismiss.into()]
    );
}
