//! A player's spell, from the words to the recoil. Each ends in one UseDone.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use content::cue;
use dat::Spell;
use rules::magic::{self, GESTURE_SPEED, flag};
use types::{
    Moment, ObjectId,
    stats::{SkillId, StatId, Vital},
};
use wire::{ChatType, CombatMode, Event, MotionCommand, ServerMessage, WeenieError};

use crate::{
    activity, approach,
    chat::EARSHOT,
    doors, experience,
    failure::Failure,
    objects::announce,
    player::{Activity, Cast},
    projectiles::Projectiles,
    purpose::Purpose,
    shard::Shard,
    spells::{self, Casting},
    story::{self, Deed},
    transaction::Refusal,
};

const RECOIL: Duration = Duration::from_secs(1);

pub(crate) fn begin(shard: &mut Shard, id: ObjectId, key: u32, target: ObjectId) {
    activity::stop_approaching(shard, id);
    let tables = Arc::clone(&shard.info.tables);
    let known = tables.spells.get(&key).filter(|_| shard.players[&id].sheet.spells.contains(&key));
    let target = if known.is_some_and(|it| it.flags & flag::SELF_ONLY != 0) { id } else { target };
    let checked = match &shard.players[&id] {
        player if player.is_busy() => Err(Failure::code(WeenieError::BUSY)),
        player if player.mode != CombatMode::MAGIC => Err(Failure::UNEXPLAINED),
        player if player.fall_from.is_some() => Err(Failure::code(WeenieError::IN_THE_AIR)),
        _ => known
            .ok_or(Failure::code(WeenieError::UNKNOWN_SPELL))
            .and_then(|spell| check(shard, id, spell, target).map(|()| spell)),
    };
    let spell = match checked {
        Ok(spell) => spell,
        Err(failure) => return failure.end_use(&mut shard.objects, id),
    };
    let mana = mana_cost(shard, id, spell);
    if mana > shard.players[&id].vital(Vital::Mana) {
        return Failure::code(WeenieError::LACKS_MANA).end_use(&mut shard.objects, id);
    }
    if spell.flags & flag::BENEFICIAL == 0 {
        shard.player_mut(id).protected_until = Moment::START;
    }
    let turning =
        if target == id { Duration::ZERO } else { approach::turn_towards(shard, id, target) };
    activity::begin(
        shard,
        id,
        Activity::Casting(Cast { spell: key, target, mana, steps: 0 }),
        turning,
    );
}

/// The turn, a gesture or the recoil is over.
pub(crate) fn advance(shard: &mut Shard, projectiles: &mut Projectiles, id: ObjectId, cast: Cast) {
    let tables = Arc::clone(&shard.info.tables);
    let spell = &tables.spells[&cast.spell];
    let (gestures, next) = (
        magic::gestures(&tables, spell),
        Activity::Casting(Cast { steps: cast.steps + 1, ..cast }),
    );
    let words = (cast.steps == 0).then(|| magic::words(&tables, spell));
    if let Some(text) = words.filter(|it| !it.is_empty()) {
        let sender = shard.name_of(id).to_owned();
        shard.objects.broadcast_within(
            id,
            EARSHOT,
            &ServerMessage::HearSpeech { text, sender, guid: id, chat_type: ChatType::SPELL_WORDS },
        );
    }
    if let Some(&gesture) = gestures.get(cast.steps) {
        announce::play(&mut shard.objects, id, gesture, GESTURE_SPEED, None);
        activity::begin(shard, id, next, shard.motion_time(id, gesture).div_f32(GESTURE_SPEED));
    } else if cast.steps == gestures.len() {
        activity::begin(shard, id, next, RECOIL);
        release(shard, projectiles, id, spell, cast);
        announce::hold(&mut shard.objects, id, MotionCommand::READY);
    } else {
        shard.objects.event(id, Event::UseDone(WeenieError::NONE));
    }
}

fn release(
    shard: &mut Shard,
    projectiles: &mut Projectiles,
    id: ObjectId,
    spell: &Spell,
    cast: Cast,
) {
    if let Err(failure) = check(shard, id, spell, cast.target) {
        return failure.tell(&mut shard.objects, id);
    }
    let player = &shard.players[&id];
    let (skill, mana) =
        (player.figures().skill(magic::skill(spell)).current, player.vital(Vital::Mana));
    let fizzles = shard.random.f32() >= magic::cast_chance(skill, spell.power);
    shard.set_vital(
        id,
        Vital::Mana,
        mana.saturating_sub(if fizzles { magic::FIZZLE_MANA } else { cast.mana }),
    );
    burn_components(shard, id, spell, skill);
    if fizzles {
        shard.objects.event(id, Event::WeenieError(WeenieError::FIZZLED));
        shard.objects.effect(id, cue::FIZZLE_EFFECT, 0.5);
    } else {
        spells::take_effect(
            shard,
            projectiles,
            Casting { caster: id, spell: spell.key, skill },
            cast.target,
        );
        experience::practise(shard, id, magic::skill(spell), spell.power);
        story::on_deed(shard, id, Deed::Cast(spell.key));
    }
}

fn check(shard: &Shard, id: ObjectId, spell: &Spell, target: ObjectId) -> Result<(), Failure> {
    let object = shard.objects.get(target).ok_or(Failure::code(WeenieError::TARGET_NOT_FOUND))?;
    let suits = match spell.flags & flag::BENEFICIAL {
        0 => shard.monsters.get(target).is_some(),
        _ => shard.players.get(&target).is_some_and(|it| !it.is_dead),
    };
    let range =
        magic::range(spell, shard.players[&id].sheet.stats.get(StatId::Skill(magic::skill(spell))));
    if !suits {
        Err(Failure::words(format!("{} cannot be cast on {}.", spell.name, object.name())))
    } else if target != id
        && (!approach::is_within(&shard.objects, id, target, range)
            || doors::is_between(shard, id, target))
    {
        Err(Failure::code(WeenieError::OUT_OF_RANGE))
    } else {
        components(shard, id, spell).map(drop).ok_or(Failure::code(WeenieError::LACKS_COMPONENTS))
    }
}

/// Each component's key, with a stack that has it. One that is no item in this world is not needed.
fn components(shard: &Shard, id: ObjectId, spell: &Spell) -> Option<Vec<(u32, ObjectId)>> {
    let (tables, entities) = (&shard.info.tables, shard.entities());
    let (carried, mut taken) = (entities.all_within(id), BTreeMap::<ObjectId, u32>::new());
    let needed = magic::components(tables, spell, &shard.players[&id].character.account, false);
    let classes =
        needed.into_iter().filter_map(|key| Some((key, *tables.component_classes.get(&key)?)));
    classes
        .map(|(key, class)| {
            let stack = carried.iter().find(|it| {
                entities.kind(it).class == class
                    && !shard.transactions.is_reserved(it.id)
                    && taken.get(&it.id).is_none_or(|&used| used < it.count)
            })?;
            *taken.entry(stack.id).or_default() += 1;
            Some((key, stack.id))
        })
        .collect()
}

fn burn_components(shard: &mut Shard, id: ObjectId, spell: &Spell, skill: u32) {
    let (tables, mut burnt) =
        (Arc::clone(&shard.info.tables), components(shard, id, spell).unwrap_or_default());
    burnt.retain(|(key, _)| {
        tables
            .components
            .get(key)
            .is_some_and(|it| shard.random.f32() < magic::burn_chance(spell, it.burn_factor, skill))
    });
    let burn = |tx: &mut crate::transaction::Transaction<'_>| {
        burnt.iter().try_for_each(|it| tx.destroy(it.1, Some(1))).map(|()| Purpose::Supply)
    };
    if !burnt.is_empty() && shard.transactions.run::<Refusal>(burn).is_ok() {
        let names: Vec<_> =
            burnt.iter().map(|(key, _)| tables.components[key].name.as_str()).collect();
        shard.objects.text(
            id,
            ChatType::MAGIC,
            format!("The spell burns up: {}.", names.join(", ")),
        );
    }
}

fn mana_cost(shard: &mut Shard, id: ObjectId, spell: &Spell) -> u32 {
    let (player, random) = (&shard.players[&id], &mut shard.random);
    if !player.sheet.stats.is_trained(SkillId::MANA_CONVERSION) {
        return spell.mana;
    }
    let skill = player.figures().skill(SkillId::MANA_CONVERSION).current;
    magic::converted_mana(
        spell.mana,
        skill,
        spell.power,
        random.f32(),
        [random.f32(), random.f32()],
    )[1]
}
