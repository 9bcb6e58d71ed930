//! Each request gets the kinds of message that ACE gave it in `tests/fixtures/gameplay`.

use std::collections::BTreeSet;

use fixtures::{Conversation, Step};
use types::{
    ObjectId,
    item::Locations,
    options::Switch,
    stats::{Attribute, SkillId, Vital},
};
use wire::{Action, CombatMode, Lot, ServerMessage, TradeAcceptance};

use super::rig::{Rig, market};

/// Ada's requests, and where her answers have differed from ACE's.
struct Comparison {
    rig: Rig,
    differences: Vec<String>,
}

impl Comparison {
    fn new() -> Self {
        let mut rig = Rig::new(market());
        rig.join("Ada");
        rig.wait(3.0);
        Self { rig, differences: Vec::new() }
    }

    fn id(&self, name: &str) -> ObjectId {
        self.rig.named(0, name)
    }

    /// `request` is the start of the recorded request's note, or else its name.
    fn check(&mut self, conversation: &str, request: &str, action: Action) {
        self.rig.heard(0);
        self.rig.perform(0, action);
        let (ours, aces) = (self.rig.kinds(0).into_iter().collect(), answer(conversation, request));
        let lacking: Vec<_> = aces.difference(&ours).collect();
        let extra: Vec<_> = ours.difference(&aces).collect();
        if !(lacking.is_empty() && extra.is_empty()) {
            self.differences.push(format!("{request}: lacks {lacking:?}, adds {extra:?}"));
        }
    }

    fn put(&self, item: &str, container: &str) -> Action {
        Action::PutInContainer { item: self.id(item), container: self.id(container), slot: 0 }
    }

    fn wield(&self, item: &str, location: Locations) -> Action {
        Action::Wield { item: self.id(item), location }
    }

    #[track_caller]
    fn assert_differences(self, expected: &[&str]) {
        assert_eq!(self.differences, expected);
    }
}

fn answer(conversation: &str, request: &str) -> BTreeSet<&'static str> {
    let is_it = |step: &Step| matches!(step, Step::Client(it) if it.note.as_ref().unwrap_or(&it.name).starts_with(request));
    let steps = Conversation::named(conversation).steps.into_iter().skip_while(|step| !is_it(step));
    let answer = steps.skip(1).map_while(|step| match step {
        Step::Server(message) => Some(ServerMessage::decode(&message.bytes).unwrap().name()),
        _ => None,
    });
    let answer: BTreeSet<_> = answer.collect();
    assert!(!answer.is_empty(), "{conversation} has no answer to {request:?}");
    answer
}

#[test]
fn moving_and_stacking() {
    let mut it = Comparison::new();
    let (moves, stacks) = ("inventory_moves", "inventory_stacks");
    it.check(moves, "drop", Action::Drop(it.id("Helm")));
    it.check(moves, "pick up into the main pack", it.put("Helm", "Ada"));
    it.check(moves, "main pack to side pack", it.put("Helm", "Sack"));
    it.check(moves, "drop a pack", Action::Drop(it.id("Sack")));
    it.check(moves, "pick that pack up", it.put("Sack", "Ada"));

    let stack = it.id("Apple");
    it.check(
        stacks,
        "split 19",
        Action::SplitToContainer { stack, container: it.id("Sack"), slot: 0, amount: 3 },
    );
    let source = it.id("Apple");
    it.check(stacks, "merge 4", Action::Merge { source, target: stack, amount: 1 });
    it.check(stacks, "merge the rest", Action::Merge { source, target: stack, amount: 2 });
    it.check(stacks, "drop part", Action::SplitToGround { stack, amount: 4 });
    let lying = it.id("Apple");
    it.check(
        stacks,
        "pick up part",
        Action::SplitToContainer { stack: lying, container: it.id("Ada"), slot: 0, amount: 1 },
    );
    it.check(
        stacks,
        "merge a whole stack",
        Action::Merge { source: lying, target: stack, amount: 3 },
    );
    it.check("inventory_refused", "attuned", Action::Drop(it.id("Letter")));
    // ACE describes again the stack that it is about to delete.
    it.assert_differences(&[r#"merge a whole stack: lacks ["CreateObject"], adds []"#]);
}

#[test]
fn wielding_and_using() {
    let mut it = Comparison::new();
    it.check("equipment", "wear a helm", it.wield("Helm", Locations::HEAD));
    it.check("equipment", "take the helm off", it.put("Helm", "Sack"));
    it.check("equipment", "and a shield", it.wield("Sword", Locations::MELEE_WEAPON));
    it.check("equipment", "a second weapon", it.wield("Axe", Locations::MELEE_WEAPON));
    it.check("use_items", "drink", Action::Use(it.id("Apple")));
    it.check("appraise", "IdentifyObject", Action::Appraise(it.id("Sword")));
    it.check("chest", "locked", Action::Use(it.id("Chest")));
    it.check(
        "chest",
        "the right key",
        Action::UseOn { item: it.id("Key"), target: it.id("Chest") },
    );
    it.check("chest", "open", Action::Use(it.id("Chest")));
    it.check("chest", "loot", it.put("Ruby", "Ada"));
    it.check("chest", "put something in", it.put("Axe", "Chest"));
    it.check("chest", "close", Action::StopViewing(it.id("Chest")));
    // Our chests creak, and a key's last use is counted before it goes.
    it.assert_differences(&[
        r#"the right key: lacks [], adds ["PublicInt"]"#,
        r#"open: lacks [], adds ["Sound"]"#,
        r#"close: lacks [], adds ["Sound"]"#,
    ]);
}

#[test]
fn giving_and_shopping() {
    let mut it = Comparison::new();
    let (recipient, vendor) = (it.id("Beggar"), it.id("Grocer"));
    let give = |item| Action::Give { recipient, item, amount: 1 };
    it.check("npc_give", "something it has no use for", give(it.id("Axe")));
    it.check("npc_give", "one of a stack", give(it.id("Apple")));

    it.check("vendor", "approach", Action::Use(vendor));
    let lots = |guid, amount| vec![Lot { amount, guid }];
    let apples = super::items::ware(&mut it.rig, 0, "Apple");
    it.check(
        "vendor",
        "buy a stack",
        Action::Buy { vendor, lots: lots(apples, 2), currency: None },
    );
    it.check("vendor", "too poor", Action::Buy { vendor, lots: lots(apples, 200), currency: None });
    it.check(
        "vendor",
        "sell a weapon",
        Action::Sell { vendor, lots: lots(it.id("Axe"), 1), currency: None },
    );
    it.check(
        "vendor",
        "worthless",
        Action::Sell { vendor, lots: lots(it.id("Letter"), 1), currency: None },
    );
    // ACE's vendor greets in private and gestures at each deal. It refuses an attuned item in
    // words, and ours by a code. This purchase uses up a stack of coins.
    it.assert_differences(&[
        r#"approach: lacks ["Tell"], adds ["HearSpeech"]"#,
        r#"buy a stack: lacks ["UpdateMotion"], adds ["InventoryRemove"]"#,
        r#"too poor: lacks [], adds ["TransientString"]"#,
        r#"sell a weapon: lacks ["UpdateMotion"], adds []"#,
        r#"worthless: lacks ["TransientString"], adds []"#,
    ]);
}

#[test]
fn trading_and_advancing() {
    let mut it = Comparison::new();
    let (helm, sword) = (it.id("Helm"), it.id("Sword"));
    let bram = it.rig.join("Bram");
    let accept = Action::AcceptTrade(TradeAcceptance::default());
    it.check("trade A", "OpenTrade", Action::OpenTrade(it.id("Bram")));
    it.check("trade A", "AddToTrade", Action::AddToTrade { item: helm, slot: 0 });
    it.check("trade A", "AcceptTrade", accept.clone());
    it.check("trade A", "withdraw", Action::DeclineTrade);
    it.check("trade A", "ResetTrade", Action::ResetTrade);
    it.rig.perform(bram, Action::CloseTrade);
    it.check(
        "trade A",
        "give part",
        Action::Give { recipient: it.id("Bram"), item: it.id("Apple"), amount: 2 },
    );
    it.check(
        "equipment",
        "and a shield",
        Action::Wield { item: sword, location: Locations::MELEE_WEAPON },
    );

    it.rig.say(0, "@grantxp 100000");
    it.check(
        "advancement",
        "strength",
        Action::RaiseAttribute { attribute: Attribute::Strength, xp: 110 },
    );
    it.check("advancement", "health", Action::RaiseVital { vital: Vital::Health, xp: 73 });
    it.rig.wait(30.0);
    it.check(
        "advancement",
        "a skill trained",
        Action::RaiseSkill { skill: SkillId::JUMP, xp: 500 },
    );
    it.check("advancement", "train", Action::TrainSkill { skill: SkillId::HEALING, credits: 6 });
    // In the recording, the partner's offer follows at once.
    it.assert_differences(&[r#"AddToTrade: lacks ["CreateObject"], adds []"#]);
}

#[test]
fn fighting_and_company() {
    let mut it = Comparison::new();
    let (melee, target) = ("combat_melee", it.id("Rat"));
    let attack =
        |target| Action::MeleeAttack { target, height: wire::AttackHeight::MIDDLE, power: 0.0 };
    it.rig.act(0, Action::SetOption { index: Switch::REPEAT_ATTACKS.index, on: false });
    it.check(melee, "attack in peace", attack(target));
    it.check(melee, "missile mode with no bow", Action::SetCombatMode(CombatMode::MISSILE));
    it.check(melee, "melee mode", Action::SetCombatMode(CombatMode::MELEE));
    it.check(melee, "select a target", Action::QueryHealth(target));
    it.check(melee, "a guid that does not exist", attack(ObjectId(0x8123_4567)));
    it.check(melee, "one attack", attack(target));

    let mut it = Comparison { differences: it.differences, ..Comparison::new() };
    it.check(
        "fellowship A",
        "FellowshipCreate",
        Action::CreateFellowship { name: "Us".into(), share_xp: true },
    );
    it.check("fellowship A", "the panel is open", Action::WatchFellowship(true));
    it.check("fellowship A", "FellowshipChangeOpenness", Action::SetFellowshipOpen(true));
    it.check("fellowship A", "FellowshipQuit", Action::QuitFellowship { disband: false });
    it.check("allegiance A", "AllegianceUpdateRequest", Action::RequestAllegiance(true));
    // Our rat fights back, and is too easy to practise on. In the recording a fellow is hurt next.
    it.assert_differences(&[
        r#"one attack: lacks ["PrivateLong"], adds ["Evaded", "PrivateGuid", "UpdatePosition"]"#,
        r#"the panel is open: lacks ["FellowUpdate"], adds []"#,
    ]);
}
