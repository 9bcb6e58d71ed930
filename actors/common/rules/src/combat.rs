//! Stances, and whether a blow lands, how hard, how soon and at what cost.

use types::item::Locations;
use wire::{AttackHeight, BodyPart, CombatMode, MotionCommand};

pub const CRITICAL_CHANCE: f32 = 0.1;
/// Below this power a weapon that can do both thrusts, and above the second bare hands kick.
pub const THRUST_BELOW: f32 = 0.33;
pub const KICK_ABOVE: f32 = 0.75;
const ARMOUR_CONSTANT: f32 = 200.0 / 3.0;

/// The mode that suits what is wielded at these locations.
pub fn mode_for(wielded: Locations) -> CombatMode {
    if wielded.contains(Locations::CASTER) {
        CombatMode::MAGIC
    } else if wielded.contains(Locations::MISSILE_WEAPON) {
        CombatMode::MISSILE
    } else {
        CombatMode::MELEE
    }
}

/// `has_second_weapon` says that what is at the shield's location is one.
pub fn stance_for(wielded: Locations, has_second_weapon: bool) -> MotionCommand {
    let has = |location| wielded.contains(location);
    match mode_for(wielded) {
        CombatMode::MAGIC => MotionCommand::MAGIC_STANCE,
        CombatMode::MISSILE => MotionCommand::BOW_STANCE,
        _ if has(Locations::TWO_HANDED) => MotionCommand::TWO_HANDED_STANCE,
        _ if has_second_weapon => MotionCommand::DUAL_WIELD_STANCE,
        _ if has(Locations::MELEE_WEAPON | Locations::SHIELD) => MotionCommand::SHIELD_STANCE,
        _ if has(Locations::MELEE_WEAPON) => MotionCommand::ONE_HANDED_STANCE,
        _ => MotionCommand::UNARMED_STANCE,
    }
}

/// `accuracy` is a missile's.
pub fn attack(skill: u32, weapon_factor: f32, accuracy: Option<f32>) -> f32 {
    (skill as f32 * weapon_factor).round_ties_even() * accuracy.map_or(1.0, |it| 0.6 + it)
}

/// What a defence depends on, besides the skill.
#[derive(Clone, Copy, Debug)]
pub struct Guard {
    pub weapon_factor: f32,
    /// As a share of capacity.
    pub burden: f32,
    pub is_in_the_air: bool,
    /// What the body holds, if it is at peace.
    pub posture: Option<MotionCommand>,
    pub has_stamina: bool,
}

impl Guard {
    pub fn defence(self, skill: u32) -> f32 {
        let posture = match self.posture {
            _ if !self.has_stamina => 0.0,
            _ if self.is_in_the_air => 0.5,
            Some(MotionCommand::CROUCH) => 0.4,
            Some(MotionCommand::SITTING) => 0.3,
            Some(MotionCommand::SLEEPING) => 0.2,
            _ => 1.0,
        };
        (skill as f32 * self.weapon_factor * crate::athletics::burden_factor(self.burden) * posture)
            .round_ties_even()
    }
}

/// `luck` is uniform from 0 to 1.
pub fn roll(most: f32, variance: f32, luck: f32, is_critical: bool) -> f32 {
    if is_critical { 2.0 * most } else { most * (1.0 - variance * (1.0 - luck)) }
}

pub const DAMAGE_PER_ATTRIBUTE_POINT: f32 = 0.011;

/// What strength, or coordination, and the power bar multiply a melee blow by.
pub fn melee_factor(attribute: u32, power: f32) -> f32 {
    (1.0 + DAMAGE_PER_ATTRIBUTE_POINT * (attribute as f32 - 55.0)).max(1.0) * (0.5 + power)
}

pub fn missile_factor(coordination: u32) -> f32 {
    (1.0 + 0.008 * (coordination as f32 - 55.0)).max(1.0)
}

/// The share of a blow that gets through so much armour.
pub fn through_armour(level: f32) -> f32 {
    if level < 0.0 {
        1.0 - level / ARMOUR_CONSTANT
    } else {
        ARMOUR_CONSTANT / (ARMOUR_CONSTANT + level)
    }
}

pub fn through_shield(level: f32, skill: u32, is_specialised: bool) -> f32 {
    through_armour(level.min(skill as f32 * if is_specialised { 1.0 } else { 0.5 }))
}

/// A player's protection with no spell, from base attributes.
pub fn natural_protection(strength: u32, endurance: u32) -> f32 {
    (1.0 - (strength as f32 + endurance as f32 - 200.0) / 600.0).clamp(0.5, 1.0)
}

pub fn parts_at(height: AttackHeight) -> &'static [BodyPart] {
    use BodyPart as P;
    match height {
        AttackHeight::HIGH => &[P::HEAD, P::CHEST, P::UPPER_ARM],
        AttackHeight::LOW => &[P::SHIN, P::FOOT],
        _ => &[P::CHEST, P::ABDOMEN, P::UPPER_ARM, P::FOREARM, P::HAND, P::THIGH],
    }
}

/// What multiplies the speed of a swing's animation.
pub fn swing_speed(quickness: u32, weapon_speed: u32, is_dual_wielding: bool) -> f32 {
    let slowness = 1.0 - quickness as f32 / 300.0 + weapon_speed as f32 / 150.0;
    (1.0 / slowness.max(0.5)).max(0.5) * if is_dual_wielding { 1.2 } else { 1.0 }
}

/// For one attack, by the burden in both hands and base endurance.
pub fn stamina_cost(mut burden: u32, power: f32, endurance: u32) -> u32 {
    let costs = match power {
        ..0.33 => [1.5, 1.0, 1.0],
        ..0.66 => [3.0, 2.0, 1.0],
        _ => [6.0, 4.0, 2.0],
    };
    let mut cost = 0.0;
    for (lot, each) in [1600, 1200, 700].into_iter().zip(costs) {
        cost += (burden / lot) as f32 * each;
        burden %= lot;
    }
    let fitness = (1.0 - (endurance as f32 - 50.0) / 480.0).clamp(0.5, 1.0);
    ((cost * fitness).round_ties_even() as u32).max(1)
}

/// That a trained defender evades at no cost in stamina.
pub fn free_evasion_chance(endurance: u32) -> f32 {
    let endurance = endurance as f32;
    (0.000_005 * endurance * endurance + 0.00124 * endurance - 0.07).min(0.75)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{assert_near, chance, healing};

    #[test]
    fn the_curve() {
        assert_eq!(chance(100.0, 100.0), 0.5);
        assert_near(chance(attack(150, 1.0, None), 100.0), 0.81757);
        assert_near(chance(100.0, 130.0), 0.28905);
    }

    #[test]
    fn damage_through_armour() {
        for (level, share) in [(100.0, 0.4), (200.0, 0.25), (-20.0, 1.3)] {
            assert_near(through_armour(level), share);
        }
        let damage = |luck, is_critical| {
            roll(20.0, 0.5, luck, is_critical) * melee_factor(100, 1.0) * through_armour(100.0)
        };
        assert_near(damage(0.0, false), 8.97);
        assert_near(damage(1.0, false), 17.94);
        assert_near(damage(0.3, true), 35.88);
    }

    #[test]
    fn speed_and_stamina() {
        assert_near(swing_speed(100, 40, false), 1.0714);
        assert_near(swing_speed(55, 60, false), 0.8219);
        assert_eq!([swing_speed(900, 0, false), swing_speed(10, 200, false)], [2.0, 0.5]);
        assert_eq!([1900, 550].map(|burden| stamina_cost(burden, 1.0, 100)), [5, 1]);
        assert_near(free_evasion_chance(100), 0.104);
    }

    #[test]
    fn a_defence_falls_with_burden_and_posture_and_is_nothing_without_stamina() {
        let guard = Guard {
            weapon_factor: 1.0,
            burden: 1.5,
            is_in_the_air: false,
            posture: None,
            has_stamina: true,
        };
        let guards = [
            guard,
            Guard { posture: Some(MotionCommand::SITTING), ..guard },
            Guard { has_stamina: false, ..guard },
        ];
        assert_eq!(guards.map(|it| it.defence(100)), [50.0, 15.0, 0.0]);
    }

    #[test]
    fn recovery_and_healing_kits() {
        let health = types::stats::Vital::Health;
        assert_near(healing::recovery_factor(health, MotionCommand::READY, true, 100, 100), 1.1667);
        let healer = healing::Healer {
            skill: 100,
            is_specialised: false,
            is_in_combat: false,
            bonus: 10,
            factor: 1.0,
        };
        assert_near(healer.chance(40), 0.77382);
    }
}
