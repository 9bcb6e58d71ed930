//! Recovery over time, and what a healing kit does.

use types::stats::Vital;
use wire::MotionCommand;

use crate::chance;

pub const RECOVERY_SECONDS: u64 = 5;

/// What multiplies the rate at which a player's vital recovers. `motion` is what the body holds,
/// and the attributes are base values.
pub fn recovery_factor(
    vital: Vital,
    motion: MotionCommand,
    is_at_peace: bool,
    strength: u32,
    endurance: u32,
) -> f32 {
    let posture = match motion {
        _ if !is_at_peace => 0.5,
        MotionCommand::RUN_FORWARD => 0.5,
        MotionCommand::CROUCH => 2.0,
        MotionCommand::SITTING => 2.5,
        MotionCommand::SLEEPING => 3.0,
        _ => 1.0,
    };
    let vigour = 1.0 + (strength as f32 + 2.0 * endurance as f32 - 200.0) / 600.0;
    match vital {
        Vital::Health => posture * vigour.clamp(1.0, 2.1),
        Vital::Stamina => posture,
        Vital::Mana => 1.0,
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Healer {
    pub skill: u32,
    pub is_specialised: bool,
    pub is_in_combat: bool,
    /// The kit's.
    pub bonus: u32,
    pub factor: f32,
}

impl Healer {
    pub fn chance(self, missing: u32) -> f32 {
        let skill = self.skill as f32 + self.bonus as f32;
        let difficulty = missing as f32 * if self.is_in_combat { 2.2 } else { 2.0 };
        chance(skill * if self.is_specialised { 1.5 } else { 1.1 }, difficulty)
    }

    /// How much of the missing health is restored. It is 0 for a failure.
    pub fn heal(self, missing: u32, random: &mut fastrand::Rng) -> u32 {
        if random.f32() >= self.chance(missing) {
            return 0;
        }
        let critical = if random.u32(..10) == 0 { 2.0 } else { 1.0 };
        let amount = self.skill as f32 * self.factor * (0.2 + 0.3 * random.f32()) * critical;
        (amount.round() as u32).max(1).min(missing)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kit_works_as_often_as_the_reference_says_and_never_overfills() {
        let healer = Healer {
            is_in_combat: false,
            skill: 100,
            is_specialised: false,
            bonus: 10,
            factor: 1.0,
        };
        assert!((healer.chance(40) - 0.77382).abs() < 1e-5);
        let random = &mut fastrand::Rng::with_seed(1);
        let healed: Vec<_> =
            (0..1000).map(|_| healer.heal(40, random)).filter(|&it| it > 0).collect();
        assert!(
            (730..820).contains(&healed.len()) && healed.iter().all(|it| (20..=40).contains(it))
        );
    }
}
