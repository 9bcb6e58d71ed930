//! Each of ACE's recorded requests, made again by the command that a player would give.

use api::{
    Command, Target, appraisal, books, character, inventory, objects, options, questions, trade,
    vendors::{self, Lot},
};
use types::{ObjectId, stats::StatId};

use super::*;

const CONVERSATIONS: [&str; 15] = [
    "advancement",
    "appraise",
    "books",
    "chest",
    "dialogs_titles_contracts",
    "equipment",
    "inventory_moves",
    "inventory_refused",
    "inventory_stacks",
    "npc_give",
    "salvage_and_options",
    "trade A",
    "trade B",
    "use_items",
    "vendor",
];

/// `None` for a request that no command makes by itself.
fn command_for(action: &Action, player: &mut Player) -> Option<Command> {
    use inventory::Command as I;
    let state = player.client.snapshot();
    let (id, count) = (Target::Id, |amount: i32| Some(amount as u32));
    let lots = |lots: &[wire::Lot]| {
        lots.iter().map(|it| Lot { item: id(it.guid), count: count(it.amount) }).collect()
    };
    let put = |item, container: ObjectId, slot, count| I::Put {
        item: id(item),
        pack: id(container),
        slot: Some(slot),
        count,
    };
    let raise = |stat, xp| {
        let tables = &DATA.tables;
        let costs = |&ranks: &u32| {
            rules::advancement::cost(tables, &player.client.state().character.stats, stat, ranks)
                == Ok(xp)
        };
        Some(
            character::Command::Raise { stat: tables.stat_name(stat), ranks: (1..50).find(costs)? }
                .into(),
        )
    };
    Some(match *action {
        Action::PutInContainer { item, container, slot } => put(item, container, slot, None).into(),
        Action::SplitToContainer { stack, container, slot, amount } => {
            put(stack, container, slot, count(amount)).into()
        }
        Action::Drop(item) => I::Drop { item: id(item), count: None }.into(),
        Action::SplitToGround { stack, amount } => {
            I::Drop { item: id(stack), count: count(amount) }.into()
        }
        Action::Merge { source, target, amount } => {
            I::Merge { item: id(source), into: id(target), count: count(amount) }.into()
        }
        Action::Give { recipient, item, amount } => {
            I::Give { item: id(item), to: id(recipient), count: count(amount) }.into()
        }
        Action::Wield { item, location } => {
            I::Wield { item: id(item), location: Some(location) }.into()
        }
        Action::StopViewing(_) => I::CloseContainer.into(),
        Action::Salvage { ref items, .. } => {
            I::Salvage(items.iter().copied().map(id).collect()).into()
        }
        Action::Use(it)
            if state
                .inventory
                .items
                .get(&it)
                .is_some_and(|it| it.item_type == types::item::ItemType::WRITABLE) =>
        {
            books::Command::Read(id(it)).into()
        }
        Action::Use(it) => objects::Command::Use(id(it)).into(),
        Action::UseOn { item, target } => {
            objects::Command::UseOn { item: id(item), on: id(target) }.into()
        }
        Action::Appraise(it) => appraisal::Command::Examine(id(it)).into(),
        Action::Buy { lots: ref it, .. } => vendors::Command::Buy(lots(it)).into(),
        Action::Sell { lots: ref it, .. } => vendors::Command::Sell(lots(it)).into(),
        Action::OpenTrade(it) => trade::Command::Open(id(it)).into(),
        Action::AddToTrade { item, .. } => {
            trade::Command::Offer { item: id(item), count: None }.into()
        }
        Action::AcceptTrade(_) => trade::Command::Accept.into(),
        Action::DeclineTrade => trade::Command::Decline.into(),
        Action::ResetTrade => trade::Command::Reset.into(),
        Action::CloseTrade => trade::Command::Close.into(),
        Action::RaiseAttribute { attribute, xp } => raise(StatId::Attribute(attribute), xp)?,
        Action::RaiseVital { vital, xp } => raise(StatId::Vital(vital), xp)?,
        Action::RaiseSkill { skill, xp } => raise(StatId::Skill(skill), xp)?,
        Action::TrainSkill { skill, .. } => {
            character::Command::Train { skill: DATA.tables.stat_name(StatId::Skill(skill)) }.into()
        }
        Action::SetTitle(title) => {
            character::Command::SetTitle(DATA.tables.title_name(title)).into()
        }
        Action::AbandonContract(it) => {
            character::Command::AbandonContract(DATA.tables.contracts[&it].name.clone()).into()
        }
        Action::ConfirmAnswer { yes, .. } => questions::Command::Answer { yes }.into(),
        Action::SetOption { index, on } => options::Command::Set { index, on }.into(),
        _ => return None,
    })
}

/// One line for each request: its note, whether the command sent the same, and how it ended.
fn replay(name: &str) -> Vec<String> {
    let (mut player, mut lines, mut follows_another) = (Player::in_world(name), Vec::new(), false);
    while let Some(step) = player.steps.pop_front() {
        let Step::Client(message) = &step else {
            player.follow(&step);
            continue;
        };
        let Ok(ClientMessage::Action { action, .. }) = ClientMessage::decode(&message.bytes) else {
            continue;
        };
        // Commands take turns, so none can make two requests without waiting.
        let is_first_of_two = message
            .note
            .as_ref()
            .is_some_and(|it| it.contains("at once") || it.contains("without waiting"));
        let is_one_of_two =
            std::mem::replace(&mut follows_another, is_first_of_two) || is_first_of_two;
        let Some(command) = command_for(&action, &mut player).filter(|_| !is_one_of_two) else {
            player.follow(&step);
            continue;
        };
        // What ACE never answered has had its time.
        player.wait(60.0);
        player.sent.clear();
        let id = player.client.start(command);
        player.collect();
        let sent = match player.sent.first() {
            Some(first) if *first == action => "same",
            Some(_) => "another",
            None => "unsent",
        };
        lines.push((
            id,
            format!("{name}: {} ({}): {sent}", message.name, message.note.as_deref().unwrap_or("")),
        ));
    }
    player.wait(60.0);
    lines
        .into_iter()
        .map(|(id, line)| format!("{line}, {}", player.code(id).expect("it has ended")))
        .collect()
}

/// `refused.txt` has the exceptions: what ACE refused, what the client refuses or mends first, and
/// slots past the end of a pack, which no command asks for.
#[test]
fn commands_send_what_ace_accepted_and_end_as_ace_ended_them() {
    let lines: Vec<_> = CONVERSATIONS.into_iter().flat_map(replay).collect();
    let (plain, others): (Vec<_>, Vec<_>) =
        lines.iter().map(String::as_str).partition(|it| it.ends_with(": same, ok"));
    assert_eq!(
        others,
        include_str!("refused.txt").lines().collect::<Vec<_>>(),
        "\n{}\n",
        others.join("\n")
    );
    assert!(plain.len() > 100, "{}", plain.len());
}
