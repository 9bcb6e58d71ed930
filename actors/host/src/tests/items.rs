//! Faults that players have met on other servers.

use records::Place;
use types::{ObjectId, item::Locations};
use wire::{Action, ClientMessage, Event, Lot, ServerMessage, TradeAcceptance};

use super::rig::{Disk, Rig, market};

const ADA: usize = 0;
const BRAM: usize = 1;

fn with_ada_and_bram() -> Rig {
    let mut rig = Rig::new(market());
    rig.join("Ada");
    rig.join("Bram");
    rig
}

/// Opens the grocer's shop, and finds something in it.
pub(super) fn ware(rig: &mut Rig, bot: usize, name: &str) -> ObjectId {
    rig.perform(bot, Action::Use(rig.named(bot, "Grocer")));
    let stock = rig.heard(bot).into_iter().rev().find_map(|message| match message {
        ServerMessage::Event { event: Event::VendorInfo(vendor), .. } => Some(vendor.wares),
        _ => None,
    });
    stock.unwrap().into_iter().rfind(|ware| ware.weenie.name == name).unwrap().guid
}

fn deal(rig: &mut Rig, is_sale: bool, wanted: &[(ObjectId, i32)]) {
    let (vendor, currency) = (rig.named(ADA, "Grocer"), None);
    let lots = wanted.iter().map(|&(guid, amount)| Lot { amount, guid }).collect();
    rig.perform(
        ADA,
        if is_sale {
            Action::Sell { vendor, lots, currency }
        } else {
            Action::Buy { vendor, lots, currency }
        },
    );
}

/// How many of a kind are in the store.
fn total(rig: &Rig, kind: &str) -> u32 {
    rig.stored().values().filter(|it| it.kind == kind).map(|it| it.count).sum()
}

fn holder(rig: &Rig, item: ObjectId) -> Option<ObjectId> {
    rig.stored()[&item].place.holder()
}

fn take(rig: &Rig, bot: usize, item: ObjectId) -> Action {
    Action::PutInContainer { item, container: rig.bots[bot].id, slot: 0 }
}

/// With pebbles, which do not stack.
fn fill_main_pack(rig: &mut Rig) {
    let ada = rig.bots[ADA].id;
    let is_loose = |it: &&records::Entity| {
        it.kind != "sack" && matches!(it.place, Place::Container { id, .. } if id == ada)
    };
    let free = 102 - rig.stored().values().filter(is_loose).count();
    rig.say(ADA, &format!("@ci pebble {free}"));
    assert_eq!(rig.stored().values().filter(is_loose).count(), 102);
}

#[test]
fn what_the_disk_refuses_has_not_happened_and_the_client_is_told() {
    let mut rig = with_ada_and_bram();
    let (before, ada) = (rig.stored(), rig.bots[ADA].id);
    let (helm, stack) = (rig.named(ADA, "Helm"), rig.named(ADA, "Apple"));
    let requests = [
        Action::Drop(helm),
        Action::Wield { item: helm, location: Locations::HEAD },
        Action::SplitToContainer { stack, container: ada, slot: 0, amount: 3 },
        Action::Give { recipient: rig.bots[BRAM].id, item: helm, amount: 1 },
    ];
    rig.disk = Disk::Failing;
    for request in requests {
        [ADA, BRAM].into_iter().for_each(|bot| drop(rig.heard(bot)));
        rig.perform(ADA, request.clone());
        let kinds = rig.kinds(ADA);
        assert!(
            kinds.contains(&"InventoryFailed") && !kinds.contains(&"CreateObject"),
            "{request:?}: {kinds:?}"
        );
        assert!(!rig.kinds(BRAM).contains(&"CreateObject"), "{request:?}");
    }
    rig.disk = Disk::Working;
    assert_eq!(rig.stored(), before);
    rig.perform(ADA, Action::Drop(helm));
    assert_eq!(holder(&rig, helm), None);
}

#[test]
fn of_two_who_take_one_stack_in_the_same_instant_one_has_it() {
    for is_merge in [false, true] {
        let mut rig = with_ada_and_bram();
        let own = [ADA, BRAM].map(|bot| rig.named(bot, "Apple"));
        rig.perform(ADA, Action::SplitToGround { stack: own[ADA], amount: 2 });
        let lying = rig.named(BRAM, "Apple");
        rig.disk = Disk::Stalled;
        for bot in [ADA, BRAM] {
            rig.heard(bot);
            let merge = Action::Merge { source: lying, target: own[bot], amount: 2 };
            let action = if is_merge { merge } else { take(&rig, bot, lying) };
            rig.bots[bot].link.send(&ClientMessage::Action { counter: 0, action });
        }
        rig.wait(2.0);
        rig.disk = Disk::Working;
        rig.wait(2.0);
        let refused = [ADA, BRAM].map(|bot| rig.kinds(bot).contains(&"InventoryFailed"));
        assert!(refused[ADA] != refused[BRAM], "{refused:?}");
        assert_eq!(total(&rig, "apple"), 16);
    }
}

#[test]
fn an_item_dropped_again_after_a_login_is_newer_than_the_one_that_was_picked_up() {
    let mut rig = with_ada_and_bram();
    let (helm, guid) = (rig.named(ADA, "Helm"), rig.bots[ADA].id);
    for _ in 0..2 {
        rig.heard(BRAM);
        rig.perform(ADA, Action::Drop(helm));
        assert!(!rig.places_of(BRAM, helm).is_empty());
        rig.perform(ADA, take(&rig, ADA, helm));
        let is_removal = |it: &ServerMessage| matches!(it, ServerMessage::PickupEvent { guid, .. } | ServerMessage::DeleteObject { guid, .. } if *guid == helm);
        assert!(rig.heard(BRAM).iter().any(is_removal));
        rig.send(ADA, ClientMessage::CharacterLogOff);
        rig.wait(3.0);
        rig.send(ADA, ClientMessage::EnterWorld { guid, account: String::new() });
        rig.act(ADA, Action::LoginComplete);
    }
}

#[test]
fn a_sale_whose_coins_do_not_fit_does_not_happen() {
    let mut rig = with_ada_and_bram();
    rig.say(ADA, "@ci ruby 10");
    let (rubies, coins) = (rig.named(ADA, "Ruby"), total(&rig, "pyreal"));
    fill_main_pack(&mut rig);
    ware(&mut rig, ADA, "Apple");
    // 6,750 coins are seven stacks. The sack and the rubies' slot have room for four.
    deal(&mut rig, true, &[(rubies, 10)]);
    assert_eq!((total(&rig, "pyreal"), holder(&rig, rubies)), (coins, Some(rig.bots[ADA].id)));
}

#[test]
fn a_stack_is_paid_for_once_and_buying_back_makes_a_loss() {
    let mut rig = with_ada_and_bram();
    let (apples, helm, coins) =
        (rig.named(ADA, "Apple"), rig.named(ADA, "Helm"), total(&rig, "pyreal"));
    ware(&mut rig, ADA, "Apple");
    deal(&mut rig, true, &[(apples, 8), (apples, 8), (apples, 8)]);
    deal(&mut rig, true, &[(apples, 8)]);
    assert_eq!((total(&rig, "pyreal"), total(&rig, "apple")), (coins + 42, 8));

    deal(&mut rig, true, &[(helm, 1)]);
    let second_hand = ware(&mut rig, ADA, "Helm");
    deal(&mut rig, false, &[(second_hand, 1)]);
    assert_eq!((total(&rig, "pyreal"), total(&rig, "helm")), (coins + 42 + 75 - 135, 2));
}

#[test]
fn with_the_main_pack_full_everything_lands_in_the_side_pack() {
    let mut rig = with_ada_and_bram();
    let (sack, given, found) =
        (rig.named(ADA, "Sack"), rig.named(BRAM, "Axe"), rig.named(BRAM, "Sword"));
    fill_main_pack(&mut rig);
    let helm = ware(&mut rig, ADA, "Helm");
    deal(&mut rig, false, &[(helm, 1)]);
    rig.perform(BRAM, Action::Give { recipient: rig.bots[ADA].id, item: given, amount: 1 });
    rig.perform(BRAM, Action::Drop(found));
    rig.perform(ADA, take(&rig, ADA, found));
    assert_eq!([rig.named(ADA, "Helm"), given, found].map(|it| holder(&rig, it)), [Some(sack); 3]);
}

/// Ada offers her helm and Bram his axe, and Bram accepts.
fn offer(rig: &mut Rig) -> [ObjectId; 2] {
    let items = [rig.named(ADA, "Helm"), rig.named(BRAM, "Axe")];
    rig.perform(ADA, Action::OpenTrade(rig.bots[BRAM].id));
    for bot in [ADA, BRAM] {
        rig.act(bot, Action::AddToTrade { item: items[bot], slot: 0 });
    }
    rig.act(BRAM, Action::AcceptTrade(TradeAcceptance::default()));
    items
}

#[test]
fn an_offered_item_that_is_dropped_buys_nothing() {
    let mut rig = with_ada_and_bram();
    let [helm, axe] = offer(&mut rig);
    rig.perform(ADA, Action::Drop(helm));
    rig.perform(ADA, Action::AcceptTrade(TradeAcceptance::default()));
    let (ada, bram) = (Some(rig.bots[ADA].id), Some(rig.bots[BRAM].id));
    let holders = [helm, axe].map(|it| holder(&rig, it));
    assert!(holders == [None, bram] || holders == [bram, ada], "{holders:?}");
}

#[test]
fn both_sides_of_a_trade_are_one_write_and_nobody_hears_before_it() {
    let mut rig = with_ada_and_bram();
    let [helm, axe] = offer(&mut rig);
    rig.disk = Disk::Stalled;
    rig.heard(BRAM);
    rig.perform(ADA, Action::AcceptTrade(TradeAcceptance::default()));
    assert!(!rig.kinds(BRAM).contains(&"Contained"));
    let writes = rig.committed.len();
    rig.disk = Disk::Working;
    rig.wait(0.2);
    assert_eq!(rig.committed.len(), writes + 1);
    assert_eq!(
        [helm, axe].map(|it| holder(&rig, it)),
        [BRAM, ADA].map(|bot| Some(rig.bots[bot].id))
    );
    assert!(rig.kinds(BRAM).contains(&"Contained"));
}

#[test]
fn an_overburdened_player_can_give_things_away() {
    let mut rig = Rig::new({
        let mut content = market();
        content.kits.everyone.insert(0, content::Lot::new("anvil", 3));
        content
    });
    rig.join("Ada");
    let apples = rig.named(ADA, "Apple");
    rig.perform(ADA, Action::Drop(rig.named(ADA, "Axe")));
    rig.join("Bram");
    for (_, anvil) in rig
        .stored()
        .into_iter()
        .filter(|(_, it)| it.kind == "anvil" && it.place.holder() == Some(rig.bots[BRAM].id))
        .collect::<Vec<_>>()
    {
        rig.perform(BRAM, Action::Drop(anvil.id));
    }
    rig.perform(ADA, Action::Give { recipient: rig.bots[BRAM].id, item: apples, amount: 8 });
    assert_eq!(holder(&rig, apples), Some(rig.bots[BRAM].id));
}
