//! Using what one carries: food, potions and books alone, and kits, keys and mana stones on things.
//!
//! Each request ends in exactly one UseDone.

use content::Effect;
use records::Entity;
use types::{
    ObjectId,
    stats::{SkillId, Training, Vital},
};
use wire::{Book, ChatType, Event, MotionCommand, Page, WeenieError};

use crate::{
    activity, approach, chests,
    errand::Errand,
    failure::Failure,
    item_desc, item_news,
    objects::announce,
    player::{Activity, Player},
    purpose::{ItemUse, Purpose},
    shard::Shard,
    spellbook,
    step::Step,
    story::{self, Deed},
    supplies::Supplies,
    transaction::{Refusal, Transaction},
};

const REACH: f32 = 2.0;
const EAT: MotionCommand = MotionCommand(0x4000_001A);
const DRINK: MotionCommand = MotionCommand(0x4000_001B);
const BANDAGE: MotionCommand = MotionCommand(0x4000_0018);
const READ: MotionCommand = MotionCommand(0x4000_001C);
const EAT_SOUND: u32 = 0x40;
const DRINK_SOUND: u32 = 0x41;
const UNLOCK_SOUND: u32 = 0x93;
const CHARACTERS_A_PAGE: u32 = 1000;

/// The player is not busy, and carries the item.
pub(crate) fn begin_alone(shard: &mut Shard, id: ObjectId, item: ObjectId) {
    match effect_of(shard, item) {
        Some(Effect::Food { .. }) => apply(shard, id, item, id, EAT),
        Some(Effect::Potion { .. }) => apply(shard, id, item, id, DRINK),
        Some(Effect::Scroll { .. }) => apply(shard, id, item, id, READ),
        _ => {
            let name = shard.entities().get(item).map(|it| shard.entities().kind(it).name.clone());
            story::on_deed(shard, id, Deed::Use(&name.unwrap_or_default()));
            read(shard, id, item);
            shard.objects.event(id, Event::UseDone(WeenieError::NONE));
        }
    }
}

/// Returns whether the target is at hand, so that the use can be finished at once.
pub(crate) fn begin_on(shard: &mut Shard, id: ObjectId, item: ObjectId, target: ObjectId) -> bool {
    activity::stop_approaching(shard, id);
    let is_at_hand = target == id || shard.entities().keeper(target) == Some(id);
    let failure = match effect_of(shard, item).filter(|_| shard.entities().keeper(item) == Some(id))
    {
        _ if shard.players[&id].is_busy() => Failure::code(WeenieError::BUSY),
        _ if !is_at_hand && !shard.objects.knows(id, target) => {
            Failure::code(WeenieError::TARGET_NOT_FOUND)
        }
        Some(Effect::HealingKit { .. } | Effect::Key { .. } | Effect::ManaStone { .. }) => {
            if !is_at_hand {
                approach::begin(shard, id, Errand::UseOn { item, target }, REACH);
            }
            return is_at_hand;
        }
        _ => Failure::words("That cannot be used on anything."),
    };
    failure.end_use(&mut shard.objects, id);
    false
}

/// The player has reached the target.
pub(crate) fn arrive(
    shard: &mut Shard,
    supplies: &Supplies,
    id: ObjectId,
    item: ObjectId,
    target: ObjectId,
) {
    let Some(Effect::HealingKit { .. }) = effect_of(shard, item) else {
        return finish(shard, supplies, id, item, target, 0);
    };
    match check_patient(shard, id, target) {
        Ok(_) => apply(shard, id, item, target, BANDAGE),
        Err(failure) => failure.end_use(&mut shard.objects, id),
    }
}

/// `luck` is a random number.
pub(crate) fn finish(
    shard: &mut Shard,
    supplies: &Supplies,
    id: ObjectId,
    item: ObjectId,
    target: ObjectId,
    luck: u64,
) {
    let (content, patient) =
        (shard.content.clone(), check_patient(shard, id, target).map(missing_health));
    let name = shard.objects.get(target).map(|it| it.name().to_owned()).unwrap_or_default();
    let is_in_combat = shard.players[&id].mode != wire::CombatMode::PEACE;
    let result = shard.transactions.run(|tx| {
        let item = tx.carried(id, item)?;
        let kind = tx.entities().kind(&item).clone();
        let mut done = ItemUse {
            player: id,
            words: String::new(),
            restores: None,
            stamina_cost: 0,
            sound: None,
        };
        match kind.effect {
            Some(
                ref effect @ (Effect::Food { vital, amount } | Effect::Potion { vital, amount }),
            ) => {
                tx.destroy(item.id, Some(1))?;
                let sound =
                    if matches!(effect, Effect::Food { .. }) { EAT_SOUND } else { DRINK_SOUND };
                (done.restores, done.sound) = (Some((id, vital, amount)), Some((id, sound)));
                done.words = format!(
                    "The {} restores up to {amount} {}.",
                    kind.name,
                    vital.name().to_lowercase()
                );
            }
            Some(Effect::HealingKit { bonus, factor }) => {
                let (figures, missing) = (tx.figures(id), patient?);
                let is_specialised =
                    figures.stats.training(SkillId::HEALING) == Training::SPECIALISED;
                let healer = rules::healing::Healer {
                    skill: figures.skill(SkillId::HEALING).current,
                    is_specialised,
                    is_in_combat,
                    bonus,
                    factor,
                };
                let healed = healer.heal(missing, &mut fastrand::Rng::with_seed(luck));
                (done.restores, done.stamina_cost) =
                    (Some((target, Vital::Health, healed)), healed.div_ceil(5));
                let whom = if target == id { "yourself" } else { &name };
                done.words = if healed > 0 {
                    format!("You heal {whom} for {healed} health.")
                } else {
                    format!("You fail to heal {whom}.")
                };
                tx.wear_out(&item)?;
            }
            Some(Effect::Key { ref lock }) => {
                chests::unlock(tx, target, supplies.chest(&content, target), lock)?;
                tx.wear_out(&item)?;
                (done.words, done.sound) =
                    (format!("The {name} is unlocked."), Some((target, UNLOCK_SOUND)));
            }
            Some(Effect::Scroll { spell }) => {
                spellbook::learn(tx, id, spell)?;
                tx.destroy(item.id, Some(1))?;
                done.words = "The scroll crumbles.".to_owned();
            }
            Some(Effect::ManaStone { efficiency }) => {
                done.words = move_mana(tx, id, &item, target, efficiency)?
            }
            _ => return Err(Failure::words("That cannot be used.")),
        }
        Ok(Purpose::Use(done))
    });
    if let Err(failure) = result {
        failure.end_use(&mut shard.objects, id);
        activity::stand_up(shard, id);
    }
}

pub(crate) fn settle(shard: &mut Shard, done: ItemUse, outcome: Result<&[Step], Refusal>) {
    let id = done.player;
    let steps = match outcome {
        Ok(steps) => steps,
        Err(refusal) => {
            activity::stand_up(shard, id);
            return Failure::from(refusal).end_use(&mut shard.objects, id);
        }
    };
    if let Some(player) = shard.players.get(&id).filter(|_| done.stamina_cost > 0) {
        shard.set_vital(
            id,
            Vital::Stamina,
            player.vital(Vital::Stamina).saturating_sub(done.stamina_cost).max(1),
        );
    }
    if let Some((whom, vital, amount)) = done.restores
        && let Some(patient) = shard.players.get(&whom).filter(|it| it.vital(Vital::Health) > 0)
    {
        shard.set_vital(
            whom,
            vital,
            patient.full(vital).min(patient.vital(vital).saturating_add(amount)),
        );
    }
    shard.objects.text(id, ChatType::BROADCAST, done.words);
    item_news::tell(shard, steps);
    done.sound.into_iter().for_each(|(source, sound)| shard.objects.sound(source, sound));
    if shard.objects.get(id).is_some_and(|it| it.posture() != MotionCommand::READY)
        && (done.restores.is_some() || shard.objects[id].posture() == READ)
    {
        activity::stand_up(shard, id);
    }
    shard.objects.event(id, Event::UseDone(WeenieError::NONE));
}

/// Sends all of a book. Anything else is left alone.
pub(crate) fn read(shard: &mut Shard, id: ObjectId, guid: ObjectId) {
    if let Some(pages) = pages(shard, guid) {
        let count = pages.len() as u32;
        let book = Book {
            guid,
            max_pages: count,
            page_count: count,
            characters_per_page: CHARACTERS_A_PAGE,
            pages,
            ..Book::default()
        };
        shard.objects.event(id, Event::Book(book.into()));
    }
}

pub(crate) fn read_page(shard: &mut Shard, id: ObjectId, book: ObjectId, number: u32) {
    if let Some(page) = pages(shard, book).and_then(|pages| pages.into_iter().nth(number as usize))
    {
        shard.objects.event(id, Event::Page { book, number, page });
    }
}

fn pages(shard: &Shard, book: ObjectId) -> Option<Vec<Page>> {
    let Effect::Book { author, pages } = effect_of(shard, book)? else { return None };
    Some(
        pages
            .iter()
            .map(|text| Page {
                author_name: author.clone(),
                text: Some(text.clone()),
                ..Page::default()
            })
            .collect(),
    )
}

fn effect_of(shard: &Shard, item: ObjectId) -> Option<&Effect> {
    shard.entities().kind(shard.entities().get(item)?).effect.as_ref()
}

fn apply(shard: &mut Shard, id: ObjectId, item: ObjectId, target: ObjectId, motion: MotionCommand) {
    announce::hold(&mut shard.objects, id, motion);
    activity::begin(shard, id, Activity::Applying { item, target }, shard.motion_time(id, motion));
}

fn check_patient(shard: &Shard, id: ObjectId, target: ObjectId) -> Result<&Player, Failure> {
    let patient = shard.players.get(&target).filter(|it| it.vital(Vital::Health) > 0);
    match patient.ok_or(Failure::code(WeenieError::CANNOT_HEAL_THAT))? {
        _ if !shard.players[&id].sheet.stats.is_trained(SkillId::HEALING) => {
            Err(Failure::code(WeenieError::HEALING_UNTRAINED))
        }
        _ if !approach::is_still_within(&shard.objects, id, target, REACH) => {
            Err(Failure::CANCELLED)
        }
        patient if missing_health(patient) == 0 => {
            Err(Failure::because(Event::WeenieErrorWithString {
                error: WeenieError::UNHURT,
                text: patient.character.name.clone(),
            }))
        }
        patient => Ok(patient),
    }
}

fn missing_health(player: &Player) -> u32 {
    player.full(Vital::Health).saturating_sub(player.vital(Vital::Health))
}

/// An empty stone destroys an item for its mana. A charged one fills an item, and is spent.
fn move_mana(
    tx: &mut Transaction<'_>,
    id: ObjectId,
    stone: &Entity,
    target: ObjectId,
    efficiency: f32,
) -> Result<String, Failure> {
    let item = tx
        .carried(id, target)
        .map_err(|_| Failure::words("Use a mana stone on a magic item that you have."))?;
    let kind = tx.entities().kind(&item).clone();
    let held = item_desc::mana(&kind, &item.properties).zip(kind.mana);
    let (mana, most) =
        held.ok_or_else(|| Failure::words(format!("The {} holds no mana.", kind.name)))?;
    match stone.properties.mana {
        None if kind.attuned || matches!(item.place, records::Place::Wielded { .. }) => {
            Err(Failure::words(
                "An empty stone would destroy that. It takes nothing that is worn or attuned.",
            ))
        }
        None => {
            let drawn = (mana as f32 * efficiency) as u32;
            tx.destroy(target, None)?;
            tx.edit(stone.id, |properties| properties.mana = Some(drawn))?;
            Ok(format!("The stone draws {drawn} mana from the {}, which is destroyed.", kind.name))
        }
        Some(_) if mana >= most => {
            Err(Failure::words(format!("The {} is full of mana.", kind.name)))
        }
        Some(charge) => {
            let given = charge.min(most - mana);
            tx.edit(target, |properties| properties.mana = Some(mana + given))?;
            tx.destroy(stone.id, None)?;
            Ok(format!("The stone gives {given} mana to the {}, and crumbles.", kind.name))
        }
    }
}
