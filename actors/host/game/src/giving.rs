//! Giving an item to another player, or to a townsperson, who may give something in return.

use content::cue;
use content::{Gift, Role};
use records::Entity;
use types::{ObjectId, options::Switch};
use wire::{ChatType, Event, WeenieError};

use crate::{
    activity, advancement, approach, contracts,
    errand::Errand,
    failure::Failure,
    item_desc, item_news,
    placement::To,
    purpose::{Handover, Played, Purpose},
    shard::Shard,
    step::{Source, Step},
    story,
    transaction::{Refusal, Transaction},
};

const REACH: f32 = 3.0;

/// As with ACE, a player goes up to a recipient before learning what it makes of a gift.
pub(crate) fn begin(shard: &mut Shard, id: ObjectId, item: ObjectId, amount: i32, to: ObjectId) {
    activity::stop_approaching(shard, id);
    let checked = if shard.players[&id].is_busy() {
        Err(Failure::error(WeenieError::BUSY))
    } else if to == id || !shard.objects.knows(id, to) {
        Err(Failure::words("There is nobody there to give that to."))
    } else {
        shard.transactions.check(|tx| Ok(tx.carried(id, item)?))
    };
    match checked {
        Ok(_) => approach::begin(shard, id, Errand::Give { item, amount, recipient: to }, REACH),
        Err(failure) => failure.end_move(&mut shard.objects, id, item),
    }
}

pub(crate) fn finish(shard: &mut Shard, id: ObjectId, item: ObjectId, amount: i32, to: ObjectId) {
    if let Err(failure) = give(shard, id, item, amount, to) {
        failure.end_move(&mut shard.objects, id, item);
    }
}

/// Returns the scene that the gift has played, if any, with its steps.
pub(crate) fn settle<'s>(
    shard: &mut Shard,
    handover: Handover,
    outcome: Result<&'s [Step], Refusal>,
) -> Option<(Played, &'s [Step])> {
    let Handover { giver, giver_name, recipient, recipient_name, item, gift, scene } = handover;
    let steps =
        outcome.map_err(|refusal| Failure::from(refusal).end_move(&mut shard.objects, giver, item));
    let (given, rewards) = steps.ok()?.split_first()?;
    let what = tell_given(shard, given, recipient);
    shard.objects.text(giver, ChatType::BROADCAST, format!("You give {recipient_name} {what}."));
    shard.objects.text(recipient, ChatType::BROADCAST, format!("{giver_name} gives you {what}."));
    shard.objects.sound(recipient, cue::RECEIVE_SOUND);
    let Some(gift) = gift else {
        shard.objects.sound(giver, cue::RECEIVE_SOUND);
        return scene.map(|scene| (scene, rewards));
    };
    if !gift.says.is_empty() {
        let (text, sender) =
            (gift.says.replace(content::PLAYER, &giver_name), recipient_name.clone());
        let (guid, target, chat_type) = (recipient, giver, ChatType::TELL);
        shard
            .objects
            .event(giver, Event::Tell { text, sender, guid, target, chat_type, secret: 0 });
    }
    for reward in rewards {
        let Step::Created(arrival) = reward else { continue };
        item_news::tell(shard, std::slice::from_ref(reward));
        let what = in_words(shard, &arrival.item, arrival.item.count);
        shard.objects.text(
            giver,
            ChatType::BROADCAST,
            format!("{recipient_name} gives you {what}."),
        );
        shard.objects.sound(giver, cue::RECEIVE_SOUND);
    }
    None
}

fn give(
    shard: &mut Shard,
    giver: ObjectId,
    item: ObjectId,
    amount: i32,
    recipient: ObjectId,
) -> Result<(), Failure> {
    if !approach::is_still_within(&shard.objects, giver, recipient, REACH) {
        return Err(Failure::CANCELLED);
    }
    let [giver_name, recipient_name] =
        [giver, recipient].map(|id| shard.objects[id].name().to_owned());
    let declined = |error| {
        Failure::because(Event::WeenieErrorWithString { error, text: recipient_name.clone() })
    };
    let gifts = match shard.role(recipient) {
        Some(Role::Townsperson { gifts, .. }) => gifts.clone(),
        _ => Vec::new(),
    };
    let (player, feet) = (shard.players.get(&recipient), shard.objects[giver].position);
    shard.transactions.run(|tx| {
        let stack = tx.carried(giver, item)?;
        let count = u32::try_from(amount).ok().filter(|it| (1..=stack.count).contains(it));
        let count = count.ok_or(Refusal::BadAmount)?;
        let wanted =
            story::wanting(tx.state(), &shard.content.story, giver, &recipient_name, &stack.kind);
        let mut scene = None;
        let gift = match player {
            Some(player) if player.is_leaving() => {
                return Err(declined(WeenieError::RECIPIENT_BUSY));
            }
            Some(player) if !player.sheet.switches.is_on(Switch::ACCEPT_GIFTS) => {
                return Err(declined(WeenieError::NOT_TAKING_GIFTS));
            }
            Some(_) => {
                let given = tx.transfer(item, Some(count), To::Character(recipient));
                given.and_then(|_| tx.check_burdens()).map_err(|refusal| match refusal {
                    Refusal::NoRoom(_) | Refusal::TooHeavy(_) => {
                        declined(WeenieError::RECIPIENT_FULL)
                    }
                    refusal => refusal.into(),
                })?;
                None
            }
            None if let Some((wanting, lot)) = wanted => {
                if tx.entities().count(giver, &lot.item) < lot.count {
                    let all = item_desc::in_words(tx.entities().kind(&stack), lot.count);
                    return Err(Failure::words(format!("{recipient_name} wants {all}.")));
                }
                tx.destroy(item, Some(lot.count.min(stack.count)))?;
                tx.take(giver, &lot.item, lot.count.saturating_sub(stack.count))?;
                scene =
                    Some(story::play(tx, giver, wanting, &wanting.outcome, feet, Some(recipient))?);
                None
            }
            None => {
                let is_wanted = |gift: &Gift| gift.item.as_ref().is_none_or(|it| *it == stack.kind);
                let gift = gifts.into_iter().find(is_wanted);
                let gift = gift.ok_or_else(|| declined(WeenieError::GIFT_UNWANTED))?;
                accept(tx, giver, &stack, count, &gift)?;
                contracts::fulfil(tx, giver, &recipient_name, &stack.kind);
                Some(gift)
            }
        };
        let recipient_name = recipient_name.clone();
        Ok(Purpose::Give(Handover {
            giver,
            giver_name,
            recipient,
            recipient_name,
            item,
            gift,
            scene,
        }))
    })
}

/// What a townsperson takes leaves the game. If the reward does not fit, nothing is taken.
fn accept(
    tx: &mut Transaction<'_>,
    giver: ObjectId,
    stack: &Entity,
    offered: u32,
    gift: &Gift,
) -> Result<(), Refusal> {
    let is_asked_for = gift.item.is_some();
    if tx.entities().kind(stack).attuned && !is_asked_for {
        return Err(Refusal::Attuned);
    }
    tx.destroy(stack.id, Some(if is_asked_for { 1 } else { offered }))?;
    for lot in &gift.gives {
        tx.create(&lot.item, lot.count, To::Character(giver))?;
    }
    advancement::reward(tx, giver, gift.experience.into(), gift.title);
    Ok(())
}

/// Returns what was given, in words.
fn tell_given(shard: &mut Shard, step: &Step, recipient: ObjectId) -> String {
    let (Step::Moved(source, _) | Step::Split(source, _) | Step::Spent(source)) = step else {
        unreachable!("a gift begins with a transfer or a destruction")
    };
    let Source { item, left, .. } = source;
    if *left > 0 {
        item_news::tell(shard, std::slice::from_ref(step));
    } else {
        item_news::hand_over(shard, source, recipient);
        if let Step::Moved(_, arrival) = step {
            item_news::tell(shard, &[Step::Created(arrival.clone())]);
        }
    }
    in_words(shard, item, item.count - left)
}

fn in_words(shard: &Shard, item: &Entity, count: u32) -> String {
    item_desc::in_words(shard.entities().kind(item), count)
}
