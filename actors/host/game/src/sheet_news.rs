//! Tells a player how its sheet has changed, with the messages that ACE sends.

use std::sync::Arc;

use content::cue;
use records::Sheet;
use rules::Figures;
use types::{
    ObjectId,
    options::Switch,
    stats::{Attribute, StatId, Vital},
};
use wire::{ChatType, Event, IntKey, LongKey, SpellLayer};

use crate::{discovery, enchanting, equipment, friends, journal, shard::Shard};

const RAISE_SOUND: u32 = 0x8B;

pub(crate) fn tell(shard: &mut Shard, id: ObjectId, before: &Sheet) {
    let Some(now) = shard.players.get(&id).map(|player| Arc::clone(&player.sheet)) else { return };
    if now.stats != before.stats {
        experience(shard, id, before, &now);
        figures(shard, id, before, &now);
    }
    for &title in now
        .titles
        .iter()
        .filter(|&it| !before.titles.contains(it) || *it == now.title && now.title != before.title)
    {
        shard.objects.event(id, Event::TitleGained { title, shown: title == now.title });
        if !before.titles.contains(&title) {
            let news =
                format!("You have earned the title {}.", shard.info.tables.title_name(title));
            shard.objects.text(id, ChatType::ADVANCEMENT, news);
        }
    }
    for (contracts, others, delete) in
        [(&now.contracts, &before.contracts, false), (&before.contracts, &now.contracts, true)]
    {
        let is_news = |key, stage| {
            if delete { !others.contains_key(key) } else { others.get(key) != Some(stage) }
        };
        for (&key, &stage) in contracts.iter().filter(|&(key, stage)| is_news(key, stage)) {
            shard.objects.event(
                id,
                Event::Contract { tracker: journal::tracker(key, stage), delete, show: false },
            );
        }
    }
    spells(shard, id, before, &now);
    journal::update(shard, id);
    discovery::tell_found(shard, id, before);
    discovery::tell_addresses(shard, id, before);
    if now.friends != before.friends {
        friends::list_friends(shard, id);
    }
    if now.squelched != before.squelched {
        friends::list_squelches(shard, id);
    }
    if friends::is_hiding(&now) != friends::is_hiding(before) {
        friends::announce(shard, id);
    }
    if [Switch::SHOW_HELM, Switch::SHOW_CLOAK]
        .iter()
        .any(|&it| now.switches.is_on(it) != before.switches.is_on(it))
    {
        equipment::show_body(shard, id);
    }
}

fn spells(shard: &mut Shard, id: ObjectId, before: &Sheet, now: &Sheet) {
    let named = |&spell: &u32| SpellLayer { spell: spell as u16, layer: 0 };
    for spell in now.spells.difference(&before.spells) {
        shard.objects.event(id, Event::SpellLearned(named(spell)));
        shard.objects.text(
            id,
            ChatType::MAGIC,
            format!("You learn {}.", shard.info.tables.spell_name(*spell)),
        );
    }
    for spell in before.spells.difference(&now.spells) {
        shard.objects.event(id, Event::SpellForgotten(named(spell)));
    }
    let has_died = now.vitae.is_some_and(|it| it.pool == 0)
        && now.vitae != before.vitae
        && now.stats.total_xp == before.stats.total_xp;
    if let Some(vitae) = now.vitae.filter(|_| now.vitae != before.vitae) {
        let figures =
            [(IntKey::DEATH_LEVEL, vitae.death_level), (IntKey::VITAE_POOL, vitae.pool as u32)];
        for (key, value) in figures.into_iter().skip(usize::from(!has_died)) {
            let update = shard.player_mut(id).int_update(key, value);
            shard.objects.send(id, &update);
        }
    }
    enchanting::update(shard, id);
    if has_died {
        shard.objects.event(id, Event::PurgeEnchantments);
    }
}

fn experience(shard: &mut Shard, id: ObjectId, before: &Sheet, now: &Sheet) {
    let (before, now) = (&before.stats, &now.stats);
    for (key, was, is) in [
        (LongKey::TOTAL_XP, before.total_xp, now.total_xp),
        (LongKey::UNSPENT_XP, before.unassigned_xp, now.unassigned_xp),
    ] {
        if is != was {
            let update = shard.player_mut(id).long_update(key, is);
            shard.objects.send(id, &update);
        }
    }
    // What practice puts straight into a skill is too little and too frequent to tell of.
    if now.total_xp > before.total_xp && now.skills == before.skills {
        let news = format!("You have earned {} experience.", now.total_xp - before.total_xp);
        shard.objects.text(id, ChatType::BROADCAST, news);
    }
    if now.level > before.level {
        let update = shard.player_mut(id).int_update(IntKey::LEVEL, now.level);
        shard.objects.send(id, &update);
        for vital in Vital::ALL
            .into_iter()
            .filter(|_| shard.players[&id].vital(Vital::Health) > 0)
            .collect::<Vec<_>>()
        {
            shard.set_vital(id, vital, shard.players[&id].full(vital));
        }
        shard.objects.text(id, ChatType::ADVANCEMENT, format!("You are now level {}!", now.level));
        shard.objects.effect(id, cue::LEVEL_UP_EFFECT, 1.0);
        shard.tell_fellows(id, wire::FellowChange::LEVEL);
    }
}

fn figures(shard: &mut Shard, id: ObjectId, before: &Sheet, now: &Sheet) {
    let tables = Arc::clone(&shard.info.tables);
    let [was, is] = [before, now].map(|sheet| Figures::plain(&tables, &sheet.stats));
    let all = (Attribute::ALL.map(StatId::Attribute).into_iter())
        .chain(Vital::ALL.map(StatId::Vital))
        .chain(now.stats.skills.keys().copied().map(StatId::Skill));
    for stat in all {
        let is_trained =
            matches!(stat, StatId::Skill(it) if is.stats.training(it) != was.stats.training(it));
        let has_new_maximum = matches!(stat, StatId::Vital(_)) && is.of(stat) != was.of(stat);
        if is.stats.get(stat) == was.stats.get(stat) && !is_trained && !has_new_maximum {
            continue;
        }
        let update = shard.player_mut(id).stat_update(stat);
        shard.objects.send(id, &update);
        let name = tables.stat_name(stat);
        if is_trained {
            shard.objects.text(
                id,
                ChatType::ADVANCEMENT,
                format!("You are now trained in {name}."),
            );
        } else if is.stats.get(stat).ranks > was.stats.get(stat).ranks {
            shard.objects.text(
                id,
                ChatType::ADVANCEMENT,
                format!("Your base {name} is now {}.", is.of(stat).base),
            );
            shard.objects.sound(id, RAISE_SOUND);
        }
    }
    if now.stats.skill_credits != before.stats.skill_credits {
        let update =
            shard.player_mut(id).int_update(IntKey::SKILL_CREDITS, now.stats.skill_credits);
        shard.objects.send(id, &update);
    }
}
