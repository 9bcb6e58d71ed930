//! What examining an item, a ware, a chest, a creature or a player reveals.

use content::{Effect, ItemKind, Requirement, Role};
use records::{Inscription, Place, Properties};
use types::{
    ObjectId,
    stats::{Attribute, Vital},
};
use wire::{
    Appraisal, ArmourProfile, BoolKey, CreatureFigures, CreatureProfile, Event, FloatKey, IntKey,
    StringKey, WeaponProfile,
};

use crate::{
    advancement::change_character, blows::BODY_PARTS, chat, chests, failure::Failure, item_desc,
    player::Player, shard::Shard, supplies::Supplies, vendors::Vendors,
};

/// Only what a player can see is described, so nobody learns what is in another's pack.
pub(crate) fn answer(
    shard: &mut Shard,
    supplies: &Supplies,
    vendors: &Vendors,
    id: ObjectId,
    guid: ObjectId,
) {
    if guid == ObjectId::default() {
        return;
    }
    let (mut appraisal, entities) =
        (Appraisal { guid, success: true, ..Appraisal::default() }, shard.entities());
    let is_seen = shard.objects.knows(id, guid) || guid == id;
    let item = entities.get(guid).filter(|item| {
        let is_at_hand =
            entities.keeper(guid).is_some_and(|it| it == id || shard.open.get(&it) == Some(&id));
        let is_worn_in_sight =
            matches!(item.place, Place::Wielded { by, .. } if shard.objects.knows(id, by));
        is_seen || is_at_hand || is_worn_in_sight || shard.trades.is_offered_to(id, guid)
    });
    let ware = || {
        vendors
            .ware(guid)
            .and_then(|ware| Some((shard.content.items.get(&ware.kind)?, &ware.properties)))
    };
    if let Some(item) = item {
        describe_item(
            &mut appraisal,
            entities.kind(item),
            item.count,
            &item.properties,
            [entities.value(guid), entities.burden(guid)],
        );
    } else if let Some(player) = shard.players.get(&guid).filter(|_| is_seen) {
        describe_player(&mut appraisal, shard, player);
    } else if let Some(monster) = shard.monsters.get(guid).filter(|_| is_seen) {
        set_ints(&mut appraisal, [(IntKey::LEVEL, Some(monster.kind.level))]);
        appraisal.creature = Some(CreatureProfile {
            health: monster.health,
            max_health: monster.kind.health,
            figures: None,
            highlight: None,
        });
    } else if is_seen {
        describe_fixture(&mut appraisal, shard, supplies);
    } else if let Some((kind, properties)) = ware() {
        describe_item(&mut appraisal, kind, 1, properties, [0, 0]);
    } else {
        appraisal.success = false;
    }
    shard.objects.event(id, Event::Appraisal(appraisal.into()));
}

/// Only its author can change an inscription. Empty text erases it.
pub(crate) fn inscribe(shard: &mut Shard, id: ObjectId, item: ObjectId, text: &str) {
    let author_name = shard.players[&id].character.name.clone();
    let inscription =
        chat::plain_line(text).map(|text| Inscription { text, author: id, author_name });
    change_character(shard, id, |tx| {
        let item = tx.carried(id, item)?;
        if tx.entities().kind(&item).max_stack > 1
            || item.properties.inscription.as_ref().is_some_and(|it| it.author != id)
        {
            return Err(Failure::words("You cannot inscribe that."));
        }
        Ok(tx.edit(item.id, |properties| properties.inscription = inscription)?)
    });
}

pub(crate) fn tell_mana(shard: &mut Shard, id: ObjectId, item: ObjectId) {
    let entities = shard.entities();
    let Some(entity) = entities.get(item).filter(|_| entities.owner(item) == id) else { return };
    let held =
        item_desc::mana(entities.kind(entity), &entity.properties).zip(entities.kind(entity).mana);
    let fraction = held.map_or(0.0, |(mana, most)| mana as f32 / most.max(1) as f32);
    shard.objects.event(id, Event::ItemMana { item, fraction, has_mana: held.is_some() });
}

/// The player is told its health now and at each change, until it selects something else.
pub(crate) fn select(shard: &mut Shard, id: ObjectId, guid: ObjectId) {
    let selected = shard.objects.knows(id, guid).then_some(guid);
    if let Some(old) = std::mem::replace(&mut shard.player_mut(id).selected, selected) {
        shard.selections.remove(&(old, id));
    }
    shard.selections.extend(selected.map(|it| (it, id)));
    if let Some(fraction) = selected.and_then(|it| shard.health_of(it)) {
        shard.objects.event(id, Event::UpdateHealth { guid, fraction });
    }
}

fn set_ints<const N: usize>(appraisal: &mut Appraisal, ints: [(IntKey, Option<u32>); N]) {
    for (key, value) in ints {
        value.into_iter().for_each(|value| appraisal.properties.ints.set(key, value.cast_signed()));
    }
}

fn set_text(appraisal: &mut Appraisal, key: StringKey, text: &str) {
    if !text.is_empty() {
        appraisal.properties.strings.set(key, text.to_owned());
    }
}

/// `inside` is the value and the burden of a pack's contents.
fn describe_item(
    appraisal: &mut Appraisal,
    kind: &ItemKind,
    count: u32,
    own: &Properties,
    inside: [u32; 2],
) {
    let kind = &*kind.varied(own.quality, own.spell);
    appraisal.spells.clone_from(&kind.spells);
    set_ints(
        appraisal,
        [
            (IntKey::VALUE, Some(kind.value.saturating_mul(count).saturating_add(inside[0]))),
            (
                IntKey::ENCUMBRANCE,
                Some(count.saturating_mul(kind.burden.into()).saturating_add(inside[1])),
            ),
            (IntKey::MATERIAL, kind.material),
            (
                IntKey::WORKMANSHIP,
                own.workmanship.map(|it| it.round() as u32).or(kind.workmanship.map(u32::from)),
            ),
            (IntKey::USES, own.uses.or(kind.uses).map(u32::from)),
            (IntKey::MAX_USES, kind.uses.map(u32::from)),
            (IntKey::ITEM_SLOTS, kind.capacity.map(u32::from)),
            (IntKey::MANA, item_desc::mana(kind, own)),
            (IntKey::MAX_MANA, kind.mana),
            (IntKey::ATTUNED, kind.attuned.then_some(1)),
            (IntKey::ARMOUR_LEVEL, kind.armour.map(|it| it.level)),
        ],
    );
    set_text(appraisal, StringKey::DESCRIPTION, &kind.description);
    if let Some(inscription) = &own.inscription {
        set_text(appraisal, StringKey::INSCRIPTION, &inscription.text);
        set_text(appraisal, StringKey::SCRIBE, &inscription.author_name);
    }
    for ([kind, subject, level], requirement) in
        IntKey::WIELD_REQUIREMENTS.into_iter().zip(&kind.requirements)
    {
        let values = match *requirement {
            Requirement::Skill { skill, least } => [1, skill.0, least],
            Requirement::Attribute { attribute, least } => [3, attribute as u32, least],
            Requirement::Level { least } => [7, 1, least],
        };
        set_ints(
            appraisal,
            [(kind, Some(values[0])), (subject, Some(values[1])), (level, Some(values[2]))],
        );
    }
    appraisal.armour = kind.armour.map(|it| {
        let [slash, pierce, bludgeon, cold, fire, acid, nether, lightning] = it.factors;
        ArmourProfile { slash, pierce, bludgeon, cold, fire, acid, nether, lightning }
    });
    if let Some(weapon) = kind.weapon {
        appraisal.properties.floats.set(FloatKey::MELEE_DEFENCE, weapon.defence_factor.into());
        appraisal.weapon = Some(WeaponProfile {
            damage_type: weapon.damage_type,
            speed: weapon.speed,
            skill: weapon.skill,
            max_damage: weapon.damage,
            variance: weapon.variance.into(),
            damage_factor: weapon.damage_factor.into(),
            launch_speed: weapon.launch_speed.into(),
            attack_factor: weapon.attack_factor.into(),
            ..WeaponProfile::default()
        });
    }
    match kind.effect {
        Some(Effect::Food { vital, amount } | Effect::Potion { vital, amount }) => {
            set_ints(
                appraisal,
                [(IntKey::BOOSTED_VITAL, Some(vital as u32 + 1)), (IntKey::BOOST, Some(amount))],
            );
        }
        Some(Effect::HealingKit { bonus, factor }) => {
            set_ints(appraisal, [(IntKey::BOOST, Some(bonus))]);
            appraisal.properties.floats.set(FloatKey::KIT_FACTOR, factor.into());
        }
        Some(Effect::ManaStone { efficiency }) => {
            appraisal.properties.floats.set(FloatKey::EFFICIENCY, efficiency.into())
        }
        Some(Effect::Scroll { spell }) => appraisal.spells.push(spell),
        Some(Effect::Book { ref pages, .. }) => {
            set_ints(appraisal, [(IntKey::PAGES, Some(pages.len() as u32))])
        }
        _ => {}
    }
}

fn describe_player(appraisal: &mut Appraisal, shard: &Shard, player: &Player) {
    let (sheet, entities) = (&player.sheet, shard.entities());
    set_ints(
        appraisal,
        [
            (IntKey::LEVEL, Some(sheet.stats.level)),
            (IntKey::TITLE, Some(sheet.title)),
            (IntKey::HERITAGE, sheet.looks.map(|it| it.heritage)),
            (IntKey::GENDER, sheet.looks.map(|it| it.sex)),
        ],
    );
    let figures = CreatureFigures {
        attributes: Attribute::ALL.map(|it| player.figures().attribute(it).current),
        stamina: player.vital(Vital::Stamina),
        mana: player.vital(Vital::Mana),
        max_stamina: player.full(Vital::Stamina),
        max_mana: player.full(Vital::Mana),
    };
    let (health, max_health) = (player.vital(Vital::Health), player.full(Vital::Health));
    appraisal.creature =
        Some(CreatureProfile { health, max_health, figures: Some(figures), highlight: None });
    appraisal.armour_levels = Some(BODY_PARTS.map(|part| {
        let worn = entities.worn(appraisal.guid).map(|(item, _)| entities.varied(item));
        worn.filter(|kind| kind.coverage.intersects(part))
            .filter_map(|kind| kind.armour)
            .fold(0, |sum: u32, it| sum.saturating_add(it.level))
    }));
}

/// Townsfolk and animals have no figures, since nothing can fight them.
fn describe_fixture(appraisal: &mut Appraisal, shard: &Shard, supplies: &Supplies) {
    let guid = appraisal.guid;
    if let Some(lock) = supplies.chest(&shard.content, guid).and_then(|chest| chest.lock.as_ref()) {
        appraisal
            .properties
            .bools
            .set(BoolKey::LOCKED, chests::is_locked(shard, guid) == Some(true));
        set_ints(appraisal, [(IntKey::LOCK_DIFFICULTY, Some(lock.difficulty))]);
    }
    match shard.role(guid) {
        Some(Role::Prop { text }) => set_text(appraisal, StringKey::DESCRIPTION, text),
        Some(Role::Townsperson { shop: Some(_), .. }) => {
            set_text(appraisal, StringKey::TEMPLATE, "Shopkeeper")
        }
        Some(Role::Townsperson { .. }) => set_text(appraisal, StringKey::TEMPLATE, "Townsperson"),
        Some(Role::Animal { .. }) => {
            set_text(appraisal, StringKey::DESCRIPTION, "A harmless animal.")
        }
        Some(Role::Lifestone) => set_text(
            appraisal,
            StringKey::USE,
            "Use it to choose where you return when you die or recall.",
        ),
        Some(Role::Portal { destination }) => {
            let place = types::MapCoordinates::of(destination)
                .map_or("Somewhere indoors".to_owned(), |it| it.to_string());
            set_text(appraisal, StringKey::DESTINATION, &place);
        }
        Some(Role::Rings { .. }) => set_text(
            appraisal,
            StringKey::USE,
            "Use them, and all who stand in them go to their twin.",
        ),
        Some(Role::Door | Role::Barrier { .. } | Role::Lever) | None => {}
    }
}
