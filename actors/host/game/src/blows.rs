//! A blow or a spell that reaches someone: whether it lands, what it does, and who is told.

use content::cue;
use content::{Aspect, ItemKind};
use rules::{chance, combat};
use types::{
    ObjectId,
    item::{Coverage, DamageType, Locations},
    stats::{Attribute, SkillId, Training, Vital},
};
use wire::{AttackHeight, BodyPart, ChatType, CombatMode, Event, GuidKey, Hit, WasHit};

use crate::{
    death, enchanting::enchanted, experience, loot, monster::Monster, player::Player, shard::Shard,
    spawning,
};

const HIT_SOUND: u32 = 0x30;
const MISS_SOUND: u32 = 0x1E;
const CRITICAL_SOUND: u32 = 0x22;
const RESIST_SOUND: u32 = 0x91;
const SHIELD_EFFECT: u32 = 0x2B;

/// The layers over each part of the body, in the order of the parts' numbers.
pub(crate) const BODY_PARTS: [Coverage; 9] = {
    use Coverage as C;
    [
        C::HEAD,
        C::UNDER_CHEST.union(C::OUTER_CHEST),
        C::UNDER_ABDOMEN.union(C::OUTER_ABDOMEN),
        C::UNDER_UPPER_ARMS.union(C::OUTER_UPPER_ARMS),
        C::UNDER_FOREARMS.union(C::OUTER_FOREARMS),
        C::HANDS,
        C::UNDER_THIGHS.union(C::OUTER_THIGHS),
        C::UNDER_SHINS.union(C::OUTER_SHINS),
        C::FEET,
    ]
};

/// All that the attacker brings to it, so that an arrow still counts once its archer has gone.
#[derive(Clone)]
pub(crate) struct Blow {
    pub(crate) attacker: ObjectId,
    pub(crate) attackers_name: String,
    pub(crate) skill: SkillId,
    pub(crate) attack: f32,
    pub(crate) most: f32,
    pub(crate) variance: f32,
    /// From attributes and power.
    pub(crate) factor: f32,
    pub(crate) damage_type: DamageType,
    pub(crate) height: AttackHeight,
    pub(crate) is_missile: bool,
}

impl Blow {
    pub(crate) fn of_monster(
        attacker: ObjectId,
        monster: &Monster,
        height: AttackHeight,
        is_missile: bool,
    ) -> Self {
        let Monster { kind, enchantments, .. } = monster;
        let strength = enchanted(enchantments, Aspect::Attribute(Attribute::Strength), 0.0);
        Self {
            attacker,
            attackers_name: kind.name.clone(),
            skill: SkillId::LIGHT_WEAPONS,
            attack: kind.attack as f32,
            most: kind.damage as f32,
            variance: 0.5,
            factor: (1.0 + rules::combat::DAMAGE_PER_ATTRIBUTE_POINT * strength).max(0.1),
            damage_type: kind.damage_type,
            height,
            is_missile,
        }
    }
}

pub(crate) fn radius(monster: &Monster) -> f32 {
    monster.body.shape.spheres().first().map_or(0.5, |sphere| sphere.radius)
}

pub(crate) fn strike(shard: &mut Shard, victim: ObjectId, blow: &Blow) {
    let defence_skill =
        if blow.is_missile { SkillId::MISSILE_DEFENCE } else { SkillId::MELEE_DEFENCE };
    let defence = match shard.monsters.get(victim) {
        Some(monster) => enchanted(
            &monster.enchantments,
            Aspect::Skill(defence_skill),
            monster.kind.defence as f32,
        )
        .max(0.0),
        None if shard.is_prey(victim) => guard(shard, &shard.players[&victim])
            .defence(shard.players[&victim].figures().skill(defence_skill).current),
        None => return,
    };
    let name = shard.objects[victim].name().to_owned();
    spawning::provoke(shard, victim, blow.attacker);
    note_attacker(shard, victim, blow.attacker);
    if shard.random.f32() >= chance(blow.attack, defence) {
        tire(shard, victim, Some(defence_skill));
        shard.objects.event(blow.attacker, Event::Missed { victim: name });
        shard.objects.event(victim, Event::Evaded { attacker: blow.attackers_name.clone() });
        shard.objects.sound(victim, MISS_SOUND);
        return experience::practise(shard, victim, defence_skill, blow.attack as u32);
    }
    let critical = shard.random.f32() < combat::CRITICAL_CHANCE;
    let part =
        shard.random.choice(combat::parts_at(blow.height)).copied().unwrap_or(BodyPart::CHEST);
    let rolled = combat::roll(blow.most, blow.variance, shard.random.f32(), critical) * blow.factor;
    let damage = (rolled
        * through_armour(shard, victim, part, blow)
        * resistance(shard, victim, blow.damage_type))
    .round_ties_even() as u32;
    shard.objects.sound(victim, if critical { CRITICAL_SOUND } else { HIT_SOUND });
    shard.objects.effect(victim, cue::SPLATTER_EFFECT, if critical { 1.0 } else { 0.5 });
    experience::practise(shard, blow.attacker, blow.skill, defence as u32);
    if let Some(share) = wound(shard, victim, blow.attacker, &blow.attackers_name, damage) {
        tire(shard, victim, None);
        let (damage_type, attacker) = (blow.damage_type, blow.attackers_name.clone());
        shard.objects.event(
            blow.attacker,
            Event::Hit(Hit { victim: name, damage_type, share, damage, critical, conditions: 0 }),
        );
        shard.objects.event(
            victim,
            Event::WasHit(WasHit {
                attacker,
                damage_type,
                share,
                damage,
                part,
                critical,
                conditions: 0,
            }),
        );
    }
}

/// Takes health from a monster or a player. Returns what share of its most that was, unless it has died or
/// is shielded.
pub(crate) fn wound(
    shard: &mut Shard,
    victim: ObjectId,
    attacker: ObjectId,
    attackers_name: &str,
    damage: u32,
) -> Option<f64> {
    spawning::provoke(shard, victim, attacker);
    if let Some(monster) = shard.monsters.get(victim).filter(|it| it.is_shielded(shard.now)) {
        shard.objects.text(
            attacker,
            ChatType::BLOW_DEALT,
            format!("{} is shielded, and takes no harm.", monster.kind.name),
        );
        shard.objects.effect(victim, SHIELD_EFFECT, 1.0);
        return None;
    }
    let (left, full) = if let Some(monster) = shard.monsters.get_mut(victim) {
        let taken = damage.min(monster.health);
        monster.health -= taken;
        *monster.damage_by.entry(attacker).or_default() += taken;
        let health = (monster.health, monster.kind.health);
        shard.tell_health(victim);
        health
    } else {
        let player = shard.players.get(&victim)?;
        (player.vital(Vital::Health).saturating_sub(damage), player.full(Vital::Health))
    };
    match (left, shard.players.contains_key(&victim)) {
        (0, true) => _ = death::die(shard, victim, &format!("fell to {attackers_name}")),
        (0, false) => loot::kill(shard, victim, attacker),
        (_, true) => {
            shard.set_vital(victim, Vital::Health, left);
            shard.objects.sound(victim, cue::WOUND_SOUND);
        }
        (_, false) => {}
    }
    (left > 0).then(|| f64::from(damage) / f64::from(full))
}

/// What multiplies the damage of one type that someone takes.
pub(crate) fn resistance(shard: &Shard, victim: ObjectId, damage_type: DamageType) -> f32 {
    let aspect = Aspect::DamageTaken(damage_type);
    if let Some(monster) = shard.monsters.get(victim) {
        let own =
            monster.kind.resistances.iter().find(|it| it.0 == damage_type).map_or(1.0, |it| it.1);
        return enchanted(&monster.enchantments, aspect, own);
    }
    let Some(player) = shard.players.get(&victim) else { return 1.0 };
    let base = |attribute| player.figures().attribute(attribute).base;
    let (natural, spells) = (
        combat::natural_protection(base(Attribute::Strength), base(Attribute::Endurance)),
        enchanted(&player.enchantments, aspect, 1.0),
    );
    if spells < 1.0 { spells.min(natural) } else { spells * natural }
}

/// Rolls a spell against someone's magic defence, and tells both if it is resisted.
pub(crate) fn resists(
    shard: &mut Shard,
    victim: ObjectId,
    caster: ObjectId,
    casters_name: &str,
    skill: u32,
) -> bool {
    let defence = match shard.monsters.get(victim) {
        Some(monster) => enchanted(
            &monster.enchantments,
            Aspect::Skill(SkillId::MAGIC_DEFENCE),
            monster.kind.magic_defence as f32,
        ),
        None if shard.is_prey(victim) => {
            shard.players[&victim].figures().skill(SkillId::MAGIC_DEFENCE).current as f32
        }
        None => return true,
    };
    spawning::provoke(shard, victim, caster);
    note_attacker(shard, victim, caster);
    let does = shard.random.f32() >= chance(skill as f32, defence);
    if does {
        shard.objects.text(
            caster,
            ChatType::MAGIC,
            format!("{} resists your spell.", shard.objects[victim].name()),
        );
        shard.objects.text(
            victim,
            ChatType::MAGIC,
            format!("You resist the spell cast by {casters_name}."),
        );
        shard.objects.sound(caster, RESIST_SOUND);
    }
    does
}

fn note_attacker(shard: &mut Shard, victim: ObjectId, attacker: ObjectId) {
    if let Some(player) = shard.players.get_mut(&victim)
        && player.last_attacker.replace(attacker) != Some(attacker)
    {
        shard.objects.send(victim, &player.guid_update(GuidKey::LAST_ATTACKER, attacker));
    }
}

fn guard(shard: &Shard, player: &Player) -> combat::Guard {
    let id = player.character.id;
    let weapon =
        shard.entities().wielded_at(id, Locations::WEAPONS).and_then(|(_, kind)| kind.weapon);
    combat::Guard {
        weapon_factor: enchanted(
            &player.enchantments,
            Aspect::WeaponDefence,
            weapon.map_or(1.0, |it| it.defence_factor),
        ),
        burden: player.athletics().burden,
        is_in_the_air: player.fall_from.is_some(),
        posture: (player.mode == CombatMode::PEACE).then(|| shard.objects[id].posture()),
        has_stamina: player.vital(Vital::Stamina) > 0,
    }
}

fn through_armour(shard: &Shard, victim: ObjectId, part: BodyPart, blow: &Blow) -> f32 {
    if let Some(monster) = shard.monsters.get(victim) {
        return combat::through_armour(enchanted(
            &monster.enchantments,
            Aspect::Armour,
            monster.kind.armour as f32,
        ));
    }
    let (player, entities) = (&shard.players[&victim], shard.entities());
    let level = |kind: &ItemKind| kind.armour.map_or(0.0, |it| it.level_against(blow.damage_type));
    let worn = entities.worn(victim).map(|(item, _)| entities.varied(item));
    let worn: f32 = worn
        .filter(|kind| kind.coverage.intersects(BODY_PARTS[part.0 as usize]))
        .map(|kind| level(&kind))
        .sum();
    let here = shard.objects[victim].position;
    let is_in_front = shard
        .objects
        .get(blow.attacker)
        .is_some_and(|it| here.offset_to(&it.position).dot(here.heading().forward()) >= 0.0);
    let shield = entities
        .wielded_at(victim, Locations::SHIELD)
        .filter(|_| is_in_front && player.mode != CombatMode::PEACE);
    let is_specialised = player.sheet.stats.training(SkillId::SHIELD) == Training::SPECIALISED;
    let shield = shield.map_or(1.0, |(_, kind)| {
        combat::through_shield(
            level(&kind),
            player.figures().skill(SkillId::SHIELD).current,
            is_specialised,
        )
    });
    combat::through_armour(enchanted(&player.enchantments, Aspect::Armour, worn)) * shield
}

/// Being hit costs a player in a stance one stamina, and so may evading with this skill.
fn tire(shard: &mut Shard, id: ObjectId, evaded_with: Option<SkillId>) {
    let Some(player) = shard.players.get(&id).filter(|it| it.mode != CombatMode::PEACE) else {
        return;
    };
    let chance = combat::free_evasion_chance(player.figures().attribute(Attribute::Endurance).base);
    if !(evaded_with.is_some_and(|skill| player.sheet.stats.is_trained(skill))
        && shard.random.f32() < chance)
    {
        shard.set_vital(id, Vital::Stamina, player.vital(Vital::Stamina).saturating_sub(1));
    }
}
