//! Hands a player's action to its feature, for those that need nothing but the shard.

use types::{ObjectId, stats::StatId};
use wire::{Action, ChatType, CombatMode, Event, WeenieError};

use crate::{
    advancement, allegiance, appraisal, attacks, casting, chat, chests, contracts, corpses, death,
    fellowship, friends, giving, item_use, movement, options, proposal::Proposal, questions,
    salvage, shard::Shard, spellbook, stances, story,
};

pub(crate) fn handle(shard: &mut Shard, player: ObjectId, action: Action) {
    match action {
        Action::Jump(jump) => movement::jump(shard, player, &jump),
        Action::Give { recipient, item, amount } => {
            giving::begin(shard, player, item, amount, recipient)
        }
        Action::StopViewing(_) => chests::close(shard, player),
        Action::Salvage { tool, items } => salvage::begin(shard, player, tool, &items),
        Action::ReadBook(book) if shard.entities().owner(book) == player => {
            item_use::read(shard, player, book)
        }
        Action::ReadPage { book, number } if shard.entities().owner(book) == player => {
            item_use::read_page(shard, player, book, number)
        }
        Action::Inscribe { item, text } => appraisal::inscribe(shard, player, item, &text),
        Action::QueryItemMana(item) => appraisal::tell_mana(shard, player, item),
        Action::QueryHealth(guid) => appraisal::select(shard, player, guid),
        Action::RaiseAttribute { attribute, xp } => {
            advancement::raise(shard, player, StatId::Attribute(attribute), xp)
        }
        Action::RaiseVital { vital, xp } => {
            advancement::raise(shard, player, StatId::Vital(vital), xp)
        }
        Action::RaiseSkill { skill, xp } => {
            advancement::raise(shard, player, StatId::Skill(skill), xp)
        }
        Action::TrainSkill { skill, credits } => advancement::train(shard, player, skill, credits),
        Action::SetTitle(title) => advancement::show_title(shard, player, title),
        Action::AbandonContract(contract) => contracts::abandon(shard, player, contract),
        Action::ConfirmAnswer { context, yes, .. } => {
            match questions::on_answer(shard, player, context, yes) {
                Some(Proposal::Contract(contract)) => contracts::accept(shard, player, contract),
                Some(Proposal::Choice { scene, speaker }) => {
                    story::on_answer(shard, player, &scene, speaker, yes)
                }
                Some(Proposal::Fellowship { recruiter }) => {
                    fellowship::admit(shard, recruiter, player)
                }
                Some(Proposal::Oath { vassal }) => allegiance::swear(shard, vassal, player),
                None => {}
            }
        }
        Action::SetCombatMode(mode) => stances::request(shard, player, mode),
        Action::MeleeAttack { target, height, power } => {
            attacks::begin(shard, player, CombatMode::MELEE, target, height, power)
        }
        Action::MissileAttack { target, height, accuracy } => {
            attacks::begin(shard, player, CombatMode::MISSILE, target, height, accuracy)
        }
        Action::CancelAttack => attacks::cancel(shard, player),
        Action::CastOn { target, spell } => casting::begin(shard, player, spell, target),
        Action::Cast { spell } => casting::begin(shard, player, spell, player),
        Action::ForgetSpell { .. }
        | Action::AddToSpellBar { .. }
        | Action::RemoveFromSpellBar { .. }
        | Action::SetComponentLevel { .. } => spellbook::change(shard, player, &action),
        Action::CreateFellowship { name, share_xp } => {
            fellowship::create(shard, player, &name, share_xp)
        }
        Action::Recruit(recruit) => fellowship::recruit(shard, player, recruit),
        Action::Dismiss(fellow) => fellowship::dismiss(shard, player, fellow),
        Action::MakeLeader(fellow) => fellowship::make_leader(shard, player, fellow),
        Action::QuitFellowship { disband } => fellowship::quit(shard, player, disband),
        Action::SetFellowshipOpen(is_open) => fellowship::set_open(shard, player, is_open),
        Action::WatchFellowship(is_on) => fellowship::watch(shard, player, is_on),
        Action::Swear(patron) => allegiance::begin_swearing(shard, player, patron),
        Action::BreakAllegiance(other) => allegiance::break_oath(shard, player, other),
        Action::RequestAllegiance(_) => allegiance::describe(shard, player),
        Action::AddFriend(name) => friends::add(shard, player, &name),
        Action::RemoveFriend(friend) => friends::remove(shard, player, friend),
        Action::Squelch { on, guid, name, .. } => friends::squelch(shard, player, guid, &name, on),
        Action::AddPermit(name) => corpses::permit(shard, player, &name, true),
        Action::RemovePermit(name) => corpses::permit(shard, player, &name, false),
        Action::ChatChannel { channel, text } => {
            chat::say_in_channel(shard, player, channel, &text)
        }
        Action::SetOption { .. }
        | Action::SetOptions(_)
        | Action::AddShortcut(_)
        | Action::RemoveShortcut { .. } => options::change(shard, player, &action),
        Action::Tell { text, target } => chat::tell(shard, player, &target, &text),
        Action::Emote(text) => chat::emote(shard, player, &text),
        Action::TeleToLifestone => death::begin_recall(shard, player),
        Action::Suicide => {
            if !death::die(shard, player, "gave up on life") {
                shard.objects.event(player, Event::WeenieError(WeenieError::BUSY));
            }
        }
        Action::PingRequest => shard.objects.event(player, Event::PingResponse),
        Action::QueryAge(_) => chat::tell_age(shard, player),
        Action::SetSpellbookFilter(_) | Action::SetAfkMode(_) | Action::Unknown { .. } => {}
        _ => shard.objects.text(player, ChatType::BROADCAST, "This host does not offer that."),
    }
}
