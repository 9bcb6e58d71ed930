//! A player's attack with a weapon, from closing in to the last swing. Each ends in one AttackDone.

use std::time::Duration;

use content::{Aspect, Missile, Weapon};
use rules::{combat, missiles};
use types::{
    Heading, Moment, ObjectId,
    item::Locations,
    options::Switch,
    stats::{Attribute, SkillId, Vital},
};
use wire::{AttackHeight, CombatMode, Event, MotionCommand, MovementKind, WeenieError};

use crate::{
    activity, approach,
    blows::{self, Blow},
    doors,
    enchanting::enchanted,
    failure::Failure,
    objects::announce,
    player::{Activity, Attack, Phase},
    projectiles::{Payload, Projectiles},
    purpose::Purpose,
    shard::Shard,
    stances,
    transaction::Refusal,
};

/// From a player's middle to its target's edge.
const REACH: f32 = 1.9;
const MAX_CLOSING: Duration = Duration::from_secs(20);
const CLOSING_CHECK: Duration = Duration::from_millis(100);
const RELEASE_SOUND: u32 = 0x2C;
const MELEE_SKILLS: [SkillId; 3] =
    [SkillId::LIGHT_WEAPONS, SkillId::HEAVY_WEAPONS, SkillId::FINESSE_WEAPONS];

/// During an attack, a request only sets the height and the power of the next swing.
pub(crate) fn begin(
    shard: &mut Shard,
    id: ObjectId,
    mode: CombatMode,
    target: ObjectId,
    height: AttackHeight,
    power: f32,
) {
    let power = if power.is_finite() { power.clamp(0.0, 1.0) } else { 0.0 };
    if let Some((Activity::Attacking(attack), _)) = &mut shard.player_mut(id).activity {
        return (attack.height, attack.power) = (height, power);
    }
    activity::stop_approaching(shard, id);
    let player = &shard.players[&id];
    let refusal = match () {
        () if player.is_busy() => Some(Failure::error(WeenieError::BUSY)),
        () if player.mode != mode || shard.objects.get(target).is_none() => None,
        () if shard.monsters.get(target).is_none() => {
            Some(Failure::words(format!("You cannot attack {}.", shard.objects[target].name())))
        }
        () if doors::is_between(shard, id, target) => {
            Some(Failure::error(WeenieError::CANNOT_GET_THERE))
        }
        () => {
            shard.player_mut(id).protected_until = Moment::START;
            return engage(
                shard,
                id,
                Attack { target, height, power, repeats: true, phase: Phase::Refilling },
            );
        }
    };
    end(shard, id, refusal);
}

/// A swing that has begun is finished.
pub(crate) fn cancel(shard: &mut Shard, id: ObjectId) {
    let Some((Activity::Attacking(attack), _)) = &mut shard.player_mut(id).activity else { return };
    attack.repeats = false;
    if let Phase::Closing { .. } | Phase::Refilling = attack.phase {
        activity::cancel(shard, id);
        announce::hold(&mut shard.objects, id, MotionCommand::READY);
    }
}

/// The attack's present phase is over.
pub(crate) fn advance(
    shard: &mut Shard,
    projectiles: &mut Projectiles,
    id: ObjectId,
    attack: Attack,
) {
    let is_alive = shard.monsters.get(attack.target).is_some();
    match attack.phase {
        Phase::Closing { until }
            if is_alive && !is_in_reach(shard, id, attack.target, 1.0) && shard.now < until =>
        {
            wait(shard, id, attack, attack.phase, CLOSING_CHECK)
        }
        Phase::Closing { .. } if is_alive && is_in_reach(shard, id, attack.target, 1.0) => {
            swing(shard, id, attack)
        }
        Phase::Closing { .. } => {
            announce::hold(&mut shard.objects, id, MotionCommand::READY);
            end(shard, id, is_alive.then(|| Failure::error(WeenieError::CANNOT_GET_THERE)));
        }
        Phase::Swinging { rest } => {
            if is_alive && is_in_reach(shard, id, attack.target, 2.0) {
                blows::strike(shard, attack.target, &blow(shard, id, attack));
            }
            wait(shard, id, attack, Phase::Recovering, rest);
        }
        Phase::Turning => draw(shard, id, attack),
        Phase::Aiming => shoot(shard, projectiles, id, attack),
        Phase::Recovering => {
            let player = &shard.players[&id];
            let (is_missile, repeats) = (
                player.mode == CombatMode::MISSILE,
                attack.repeats && player.sheet.switches.is_on(Switch::REPEAT_ATTACKS),
            );
            if is_missile {
                announce::hold(&mut shard.objects, id, MotionCommand::READY);
            }
            if is_missile && shard.entities().wielded_at(id, Locations::AMMUNITION).is_none() {
                end(shard, id, None);
                stances::request(shard, id, CombatMode::MISSILE);
            } else if repeats
                && is_alive
                && (is_missile || is_in_reach(shard, id, attack.target, 2.0))
            {
                shard.objects.event(id, Event::AttackDone(WeenieError::NONE));
                wait(shard, id, attack, Phase::Refilling, Duration::from_secs_f32(attack.power));
            } else {
                end(shard, id, None);
            }
        }
        Phase::Refilling if is_alive => {
            shard.objects.event(id, Event::AttackBegins);
            engage(shard, id, attack);
        }
        Phase::Refilling => end(shard, id, None),
    }
}

fn engage(shard: &mut Shard, id: ObjectId, attack: Attack) {
    let (player, target) = (&shard.players[&id], attack.target);
    if player.mode == CombatMode::MISSILE {
        aim(shard, id, attack);
    } else if is_in_reach(shard, id, target, 1.0) {
        swing(shard, id, attack);
    } else {
        let to = approach::move_to(
            &shard.objects[target].position,
            REACH * 0.8,
            player.athletics().run_rate(),
        );
        announce::order(&mut shard.objects, id, MovementKind::MoveToObject { target, to });
        wait(shard, id, attack, Phase::Closing { until: shard.now + MAX_CLOSING }, CLOSING_CHECK);
    }
}

fn swing(shard: &mut Shard, id: ObjectId, mut attack: Attack) {
    attack.power = spend_stamina(shard, id, attack.power);
    let (stance, weapon) = (shard.objects[id].stance, weapon(shard, id));
    let attack_type = match stance {
        MotionCommand::UNARMED_STANCE => {
            if attack.power > combat::KICK_ABOVE {
                0x8
            } else {
                0x1
            }
        }
        _ => {
            if attack.power < combat::THRUST_BELOW {
                0x2
            } else {
                0x4
            }
        }
    };
    let mut manoeuvres = shard.info.tables.manoeuvres.iter();
    let manoeuvre = manoeuvres.find(|it| {
        (it.stance, it.height, it.attack_type) == (stance.0, attack.height.0, attack_type)
    });
    let motion = manoeuvre.map_or(MotionCommand::PUNCH_MIDDLE, |it| MotionCommand(it.motion));
    let quickness = shard.players[&id].figures().attribute(Attribute::Quickness).current;
    let speed =
        combat::swing_speed(quickness, weapon.speed, stance == MotionCommand::DUAL_WIELD_STANCE);
    let way = shard.objects[id].position.offset_to(&shard.objects[attack.target].position);
    shard.objects[id].position.rotation = Heading::towards(way).rotation();
    announce::play(&mut shard.objects, id, motion, speed, Some(attack.target));
    let half = shard.motion_time(id, motion).div_f32(2.0 * speed);
    wait(shard, id, attack, Phase::Swinging { rest: half }, half);
}

fn aim(shard: &mut Shard, id: ObjectId, attack: Attack) {
    let range = missiles::range(launch_speed(weapon(shard, id)));
    let turning = approach::turn_towards(shard, id, attack.target);
    match approach::is_within(&shard.objects, id, attack.target, range) {
        true if turning > CLOSING_CHECK => wait(shard, id, attack, Phase::Turning, turning),
        true => draw(shard, id, attack),
        false => end(shard, id, Some(Failure::error(WeenieError::OUT_OF_RANGE))),
    }
}

fn draw(shard: &mut Shard, id: ObjectId, attack: Attack) {
    announce::hold(&mut shard.objects, id, MotionCommand::AIM_LEVEL);
    wait(shard, id, attack, Phase::Aiming, shard.motion_time(id, MotionCommand::AIM_LEVEL));
}

fn shoot(shard: &mut Shard, projectiles: &mut Projectiles, id: ObjectId, mut attack: Attack) {
    let ammunition = shard
        .entities()
        .wielded_at(id, Locations::AMMUNITION)
        .map(|(item, kind)| (item.id, kind.look.clone()));
    if let Some((item, look)) = ammunition.filter(|_| shard.monsters.get(attack.target).is_some()) {
        attack.power = spend_stamina(shard, id, attack.power);
        let blow = blow(shard, id, attack);
        if shard
            .transactions
            .run::<Refusal>(|tx| tx.destroy(item, Some(1)).map(|()| Purpose::Supply))
            .is_ok()
        {
            let missile = Missile { look, speed: launch_speed(weapon(shard, id)), arcs: true };
            shard.objects.sound(id, RELEASE_SOUND);
            projectiles.launch(shard, id, attack.target, &missile, Payload::Blow(blow));
        }
    }
    announce::hold(&mut shard.objects, id, MotionCommand::READY);
    wait(shard, id, attack, Phase::Recovering, shard.motion_time(id, MotionCommand::RELOAD));
}

fn blow(shard: &Shard, id: ObjectId, Attack { height, power, .. }: Attack) -> Blow {
    let (player, weapon) = (&shard.players[&id], weapon(shard, id));
    let (figures, is_missile) = (player.figures(), player.mode == CombatMode::MISSILE);
    let ammunition = shard
        .entities()
        .wielded_at(id, Locations::AMMUNITION)
        .and_then(|(_, kind)| kind.weapon)
        .filter(|_| is_missile);
    let (head, attribute) = (ammunition.unwrap_or(weapon), |it| figures.attribute(it).current);
    let attack_factor = enchanted(&player.enchantments, Aspect::WeaponAttack, weapon.attack_factor);
    Blow {
        attacker: id,
        attackers_name: player.character.name.clone(),
        skill: weapon.skill,
        attack: combat::attack(
            figures.skill(weapon.skill).current,
            attack_factor,
            is_missile.then_some(power),
        ),
        most: enchanted(&player.enchantments, Aspect::WeaponDamage, head.damage as f32)
            * weapon.damage_factor,
        variance: head.variance,
        factor: match weapon.skill {
            _ if is_missile => combat::missile_factor(attribute(Attribute::Coordination)),
            SkillId::FINESSE_WEAPONS => {
                combat::melee_factor(attribute(Attribute::Coordination), power)
            }
            _ => combat::melee_factor(attribute(Attribute::Strength), power),
        },
        damage_type: head.damage_type,
        height,
        is_missile,
    }
}

/// Bare hands use the best melee skill.
fn weapon(shard: &Shard, id: ObjectId) -> Weapon {
    shard
        .entities()
        .wielded_at(id, Locations::WEAPONS)
        .and_then(|(_, kind)| kind.weapon)
        .unwrap_or_else(|| {
            let best = MELEE_SKILLS
                .into_iter()
                .max_by_key(|&skill| shard.players[&id].figures().skill(skill).current);
            Weapon {
                skill: best.unwrap_or(SkillId::LIGHT_WEAPONS),
                damage: 2,
                variance: 0.75,
                ..Weapon::default()
            }
        })
}

fn launch_speed(weapon: Weapon) -> f32 {
    if weapon.launch_speed > 0.0 { weapon.launch_speed } else { 20.0 }
}

/// Returns the power that the attack has, which is none with no stamina.
fn spend_stamina(shard: &mut Shard, id: ObjectId, power: f32) -> f32 {
    let player = &shard.players[&id];
    let held = [Locations::WEAPONS, Locations::SHIELD]
        .into_iter()
        .filter_map(|at| shard.entities().wielded_at(id, at));
    let cost = combat::stamina_cost(
        held.map(|(_, kind)| u32::from(kind.burden)).sum(),
        power,
        player.figures().attribute(Attribute::Endurance).base,
    );
    let stamina = player.vital(Vital::Stamina);
    shard.set_vital(id, Vital::Stamina, stamina.saturating_sub(cost));
    if stamina == 0 { 0.0 } else { power }
}

fn is_in_reach(shard: &Shard, id: ObjectId, target: ObjectId, leeway: f32) -> bool {
    let radius = shard.monsters.get(target).map_or(0.0, blows::radius);
    approach::is_within(&shard.objects, id, target, REACH * leeway + radius)
        && !doors::is_between(shard, id, target)
}

fn wait(shard: &mut Shard, id: ObjectId, attack: Attack, phase: Phase, time: Duration) {
    activity::begin(shard, id, Activity::Attacking(Attack { phase, ..attack }), time);
}

fn end(shard: &mut Shard, id: ObjectId, reason: Option<Failure>) {
    reason.into_iter().for_each(|it| it.tell(&mut shard.objects, id));
    shard.objects.event(id, Event::AttackDone(WeenieError::CANCELLED));
}
