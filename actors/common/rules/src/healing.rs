//! What a healing kit does.

/// The chance that a skill succeeds against a difficulty. It decides nearly everything.
pub fn chance(skill: f32, difficulty: f32) -> f32 {
    1.0 / (1.0 + (-0.03 * (skill - difficulty)).exp())
}

#[derive(Clone, Copy, Debug)]
pub struct Healer {
    pub skill: u32,
    pub is_specialised: bool,
    /// The kit's.
    pub bonus: u32,
    pub factor: f32,
}

impl Healer {
    pub fn chance(self, missing: u32) -> f32 {
        let skill = self.skill as f32 + self.bonus as f32;
        chance(skill * if self.is_specialised { 1.5 } else { 1.1 }, 2.0 * missing as f32)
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
        let healer = Healer { skill: 100, is_specialised: false, bonus: 10, factor: 1.0 };
        assert!((healer.chance(40) - 0.77382).abs() < 1e-5);
        let random = &mut fastrand::Rng::with_seed(1);
        let healed: Vec<_> =
            (0..1000).map(|_| healer.heal(40, random)).filter(|&it| it > 0).collect();
        assert!(
            (730..820).contains(&healed.len()) && healed.iter().all(|it| (20..=40).contains(it))
        );
    }
}
