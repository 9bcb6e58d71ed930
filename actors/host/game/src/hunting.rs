//! What a monster does while it is awake: choose, chase, attack, give up and go home.

use std::{collections::BTreeMap, time::Duration};

use collision::{Obstacles, Space};
use glam::Vec3;
use types::{Heading, LANDBLOCK_SIZE, LandblockId, Moment, ObjectId, Position};
use wire::{AttackHeight, MotionCommand, MovementKind};

use crate::{
    allowance::Allowance,
    approach,
    blows::{self, Blow},
    bosses, doors,
    gates::crossing,
    monster::{Attack, Hunt, Monster, WAKING_DISTANCE},
    objects::announce,
    projectiles::{Payload, Projectiles},
    shard::{Shard, Task},
    spawning::{PATIENCE, THOUGHT},
    spells,
    surroundings::Surroundings,
    teleport,
};

const MAX_FROM_TARGET: f32 = 96.0;
const MAX_FROM_HOME: f32 = 192.0;
/// Between the monster's edge and its target's middle.
const REACH: f32 = 1.3;
const SHOOTING_RANGE: f32 = 22.0;
const CHOICE_INTERVAL: Duration = Duration::from_secs(5);
const REPORT_INTERVAL: Duration = Duration::from_secs(1);
const OBSTACLES_LAST: Duration = Duration::from_secs(5);
const CAST: MotionCommand = MotionCommand(0x4000_002B);

#[derive(Default)]
pub(crate) struct Hunting {
    /// What stands in and about each landblock where a monster has lately moved.
    obstacles: BTreeMap<LandblockId, (Moment, Obstacles)>,
    searches: Allowance,
}

impl Hunting {
    pub(crate) fn think(
        &mut self,
        shard: &mut Shard,
        around: &mut Surroundings<'_>,
        projectiles: &mut Projectiles,
        id: ObjectId,
    ) {
        let Some(mut hunt) = shard.monsters.get_mut(id).and_then(|it| it.hunt.take()) else {
            return;
        };
        let now = shard.now;
        shed_enchantments(shard, id);
        choose_target(shard, id, &mut hunt);
        bosses::think(shard, id, &mut hunt);
        if let Some((attack, _)) = hunt.attack.take_if(|(_, due)| *due <= now)
            && let Some(target) = hunt.target
        {
            finish_attack(shard, projectiles, id, target, attack);
        }
        let is_awake = now < hunt.acts_at
            || try_attack(shard, id, &mut hunt)
            || self.run(shard, around, id, &mut hunt);
        let Some(mut monster) = shard.monsters.remove(id) else { return };
        if is_awake {
            monster.hunt = Some(hunt);
            shard.after(THOUGHT, Task::Hunt(id));
        } else {
            fall_asleep(shard, id, &mut monster);
        }
        shard.monsters.insert(id, monster);
    }

    pub(crate) fn forget_stale(&mut self, now: Moment) {
        self.obstacles.retain(|_, (at, _)| now - *at < OBSTACLES_LAST);
    }

    /// Takes one step towards the goal. Returns false once it is home, or cannot get there.
    fn run(
        &mut self,
        shard: &mut Shard,
        around: &mut Surroundings<'_>,
        id: ObjectId,
        hunt: &mut Hunt,
    ) -> bool {
        let (now, from) = (shard.now, shard.objects[id].position);
        let way = from.offset_to(&hunt.goal).with_z(0.0);
        if hunt.target.is_none() && (way.length() < 0.5 || now >= hunt.gives_up_at) {
            return false;
        }
        [from, from.moved_by(way.clamp_length_max(24.0))]
            .iter()
            .for_each(|it| around.ground.want(it.landblock(), now));
        let there = hunt
            .target
            .map(|it| shard.objects[it].position)
            .filter(|it| it.distance_to(&from) <= MAX_FROM_HOME);
        let there = there.unwrap_or(hunt.goal);
        hunt.is_running &= !hunt.detour.update(&from, &there);
        let way =
            hunt.detour.next_corner().map_or(way, |corner| from.offset_to(corner).with_z(0.0));
        let obstacles = obstacles_at(&mut self.obstacles, shard, around, from);
        let space = Space { resident: &around.ground.resident, obstacles };
        let Some(Monster { body, run_speed, .. }) = shard.monsters.get_mut(id) else {
            return false;
        };
        if space.resident.get(from.landblock()).is_none()
            || !body.on_ground() && body.velocity == Vec3::ZERO && body.place(space, from).is_err()
        {
            return true;
        }
        let (seconds, before) = (THOUGHT.as_secs_f32(), body.clone());
        body.position.rotation = Heading::towards(way).rotation();
        let stride = way.clamp_length_max(*run_speed * seconds);
        body.step(space, stride, seconds);
        let is_hindered =
            from.offset_to(&body.position).dot(stride) < 0.5 * stride.length_squared();
        if is_hindered && hunt.detour.plan(&mut self.searches, space, body, there, now) {
            hunt.is_running = false;
        }
        if shard.content.is_haven(&body.position) && !shard.content.is_haven(&from) {
            *body = before;
        }
        let (to, centre_height, stride) =
            (body.position, body.shape.height() / 2.0, *run_speed * seconds);
        if to.distance_to(&from) > stride / 4.0 {
            hunt.gives_up_at = now + PATIENCE;
        }
        shard.objects[id].position = to;
        announce_run(shard, id, hunt);
        shard.note_move(id, from);
        crossing::note_path(shard, around.gates, id, from, seconds, centre_height);
        true
    }
}

fn obstacles_at<'a>(
    gathered: &'a mut BTreeMap<LandblockId, (Moment, Obstacles)>,
    shard: &Shard,
    around: &Surroundings<'_>,
    at: Position,
) -> &'a Obstacles {
    let gather = || {
        let middle = Position {
            point: Vec3::new(LANDBLOCK_SIZE / 2.0, LANDBLOCK_SIZE / 2.0, at.point.z),
            ..at
        };
        (shard.now, around.obstacles_near(&shard.objects, &middle, 4.0 * LANDBLOCK_SIZE))
    };
    let known = gathered.entry(at.landblock()).or_insert_with(gather);
    if shard.now - known.0 >= OBSTACLES_LAST {
        *known = gather();
    }
    &known.1
}

/// A gate has moved a monster, or pushed it back. What it finds beyond one is its new home.
pub(crate) fn on_carried(shard: &mut Shard, id: ObjectId) {
    let (now, at) = (shard.now, shard.objects[id].position);
    let Some(mut monster) = shard.monsters.remove(id) else { return };
    if monster.body.position.distance_to(&at) > WAKING_DISTANCE {
        monster.home = at.moved_by(at.heading().forward() * 3.0);
        if let Some(hunt) = &mut monster.hunt {
            (hunt.goal, hunt.is_running, hunt.gives_up_at) = (monster.home, false, now + PATIENCE);
        }
    }
    monster.body.carry_to(at);
    shard.monsters.insert(id, monster);
}

fn shed_enchantments(shard: &mut Shard, id: ObjectId) {
    let clock = shard.clock.read(shard.now);
    let Some(Monster { enchantments, .. }) = shard.monsters.get_mut(id) else { return };
    let ended = enchantments.iter().filter(|it| it.ends_at().is_some_and(|end| end <= clock));
    for ended in ended.map(|it| it.enchantment.id).collect::<Vec<_>>() {
        enchantments.remove(ended);
    }
}

fn choose_target(shard: &mut Shard, id: ObjectId, hunt: &mut Hunt) {
    let (Some(monster), Some(old), now) = (shard.monsters.get(id), hunt.target, shard.now) else {
        return;
    };
    let here = monster.body.position;
    let distance = |player: ObjectId| shard.objects[player].position.distance_to(&here);
    let is_within = |player: ObjectId, metres| shard.is_prey(player) && distance(player) <= metres;
    let is_tired = now >= hunt.gives_up_at || here.distance_to(&monster.home) > MAX_FROM_HOME;
    let has_vanished = shard.players.contains_key(&old)
        && !shard.players[&old].is_dead
        && distance(old) > MAX_FROM_HOME;
    if has_vanished && hunt.is_running && !is_tired && here.distance_to(&hunt.goal) > 0.5 {
        return;
    }
    if is_tired || now >= hunt.chooses_at || !is_within(old, MAX_FROM_TARGET) {
        let attackers = monster.damage_by.iter().filter(|(it, _)| is_within(**it, MAX_FROM_TARGET));
        let worst = attackers.max_by_key(|(_, damage)| **damage).map(|(&it, _)| it);
        let near = || {
            let viewers = shard
                .objects
                .viewers_of(here.landblock())
                .filter(|&it| !monster.kind.is_passive && is_within(it, WAKING_DISTANCE));
            viewers.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
        };
        hunt.target = worst
            .or(Some(old).filter(|&it| is_within(it, MAX_FROM_TARGET)))
            .or_else(near)
            .filter(|_| !is_tired);
        hunt.chooses_at = now + CHOICE_INTERVAL;
    }
    if hunt.target != Some(old) {
        (hunt.is_running, hunt.attack, hunt.gives_up_at) = (false, None, now + PATIENCE);
    }
    hunt.goal = hunt.target.map_or(monster.home, |target| {
        let there = shard.objects[target].position;
        there.moved_by(here.offset_to(&there).with_z(0.0).normalize_or_zero() * 3.0)
    });
}

/// Returns whether it is near enough to have begun one.
fn try_attack(shard: &mut Shard, id: ObjectId, hunt: &mut Hunt) -> bool {
    let (Some(monster), Some(target)) = (shard.monsters.get(id), hunt.target) else { return false };
    let is_barred = doors::is_between(shard, id, target);
    let (kind, random) = (&monster.kind, &mut shard.random);
    let is_within = |metres| !is_barred && approach::is_within(&shard.objects, id, target, metres);
    let is_close = is_within(REACH + blows::radius(monster));
    // While it runs it would otherwise roll five times a second.
    let may_cast =
        is_close || is_within(SHOOTING_RANGE) && (!hunt.is_running || shard.now >= hunt.reports_at);
    let spell = kind.spells.iter().find(|(_, chance)| may_cast && random.f32() < *chance);
    let (attack, motion) = match spell {
        Some(&(spell, _)) => (Attack::Cast(spell), CAST),
        None if kind.missile.is_some() && !is_close && is_within(SHOOTING_RANGE) => {
            (Attack::Shoot, MotionCommand::PUNCH_HIGH)
        }
        None if is_close => (
            Attack::Strike(AttackHeight(random.u32(1..=3))),
            [MotionCommand::PUNCH_MIDDLE, MotionCommand::PUNCH_LOW][random.usize(..2)],
        ),
        None => return false,
    };
    let rest = Duration::from_secs_f32(shard.random.f32() + if is_close { 0.0 } else { 1.5 });
    let time = shard.motion_time_of(&kind.look, motion);
    if std::mem::take(&mut hunt.is_running) {
        announce::position(&mut shard.objects, id, true, None);
    }
    if !is_close {
        approach::turn_towards(shard, id, target);
    }
    announce::play(&mut shard.objects, id, motion, 1.0, is_close.then_some(target));
    hunt.attack = Some((attack, shard.now + time / 2));
    (hunt.acts_at, hunt.gives_up_at) = (shard.now + time + rest, shard.now + time + PATIENCE);
    true
}

fn finish_attack(
    shard: &mut Shard,
    projectiles: &mut Projectiles,
    id: ObjectId,
    target: ObjectId,
    attack: Attack,
) {
    let Some(monster) = shard.monsters.get(id) else { return };
    let (kind, reach) = (monster.kind.clone(), 2.0 * REACH + blows::radius(monster));
    match (attack, &kind.missile) {
        (Attack::Strike(height), _) if approach::is_within(&shard.objects, id, target, reach) => {
            blows::strike(shard, target, &Blow::of_monster(id, monster, height, false));
        }
        (Attack::Shoot, Some(missile)) => {
            let blow = Blow::of_monster(id, monster, AttackHeight::MIDDLE, true);
            projectiles.launch(shard, id, target, missile, Payload::Blow(blow));
        }
        (Attack::Cast(spell), _) => {
            announce::hold(&mut shard.objects, id, MotionCommand::READY);
            spells::take_effect(
                shard,
                projectiles,
                spells::Casting { caster: id, spell, skill: kind.attack },
                target,
            );
        }
        _ => {}
    }
}

/// One order, which clients follow by themselves, and a position now and then.
fn announce_run(shard: &mut Shard, id: ObjectId, hunt: &mut Hunt) {
    if !std::mem::replace(&mut hunt.is_running, true) {
        let order = match hunt.target.filter(|_| hunt.detour.next_corner().is_none()) {
            Some(target) => MovementKind::MoveToObject {
                target,
                to: approach::move_to(&shard.objects[target].position, REACH, 1.0),
            },
            None => MovementKind::MoveToPosition(approach::move_to(
                hunt.detour.next_corner().unwrap_or(&hunt.goal),
                0.0,
                1.0,
            )),
        };
        announce::order(&mut shard.objects, id, order);
        hunt.reports_at = shard.now + REPORT_INTERVAL;
    } else if shard.now >= hunt.reports_at {
        hunt.reports_at = shard.now + REPORT_INTERVAL;
        announce::position(&mut shard.objects, id, true, None);
    }
}

/// One that could not get home is put there.
fn fall_asleep(shard: &mut Shard, id: ObjectId, monster: &mut Monster) {
    monster.rested_since = shard.now;
    monster.body.carry_to(monster.home);
    shard.objects[id].stance = MotionCommand::NON_COMBAT;
    announce::hold(&mut shard.objects, id, MotionCommand::READY);
    teleport::push(shard, id, monster.home, Vec3::ZERO);
    // Someone may be standing by, and will not move.
    let is_near = |id: &ObjectId| {
        shard
            .objects
            .get(*id)
            .is_some_and(|it| it.position.distance_to(&monster.home) < WAKING_DISTANCE)
    };
    let bystander = shard.objects.viewers_of(monster.home.landblock()).find(is_near);
    bystander.into_iter().for_each(|player| shard.after(PATIENCE, Task::Notice(player)));
}
