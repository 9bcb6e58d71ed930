//! How fast a character runs and how high it jumps. Client and server must agree on these, or
//! onlookers see a body slide.

use types::GRAVITY;
use types::stats::MotionRates;

/// Metres a second at a rate of 1.
pub const RUN_SPEED: f32 = 4.0;
pub const WALK_SPEED: f32 = 3.12;
pub const SIDESTEP_SPEED: f32 = 1.25;
/// Landing faster than this, in metres a second, hurts.
pub const SAFE_LANDING_SPEED: f32 = 15.75;

/// What running and jumping depend on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Athletics {
    pub run_skill: u32,
    pub jump_skill: u32,
    /// The share of its capacity that the character carries; see [`burden`].
    pub burden: f32,
    /// Out of stamina.
    pub exhausted: bool,
}

impl Athletics {
    pub fn run_rate(&self) -> f32 {
        if self.run_skill >= 800 {
            return 4.5;
        }
        let load = if self.exhausted { 0.0 } else { burden_factor(self.burden) };
        let skill = self.run_skill as f32;
        1.0 + 2.75 * load * skill / (skill + 200.0)
    }

    /// In metres, for a jump charged to `extent`, from 0 to 1.
    pub fn jump_height(&self, extent: f32) -> f32 {
        let skill = if self.exhausted { 0.0 } else { self.jump_skill as f32 };
        let full = 0.05 + 22.2 * skill / (skill + 1300.0);
        (burden_factor(self.burden) * extent.clamp(0.0, 1.0) * full).max(0.35)
    }

    /// The upward speed that reaches [`Self::jump_height`].
    pub fn jump_speed(&self, extent: f32) -> f32 {
        (2.0 * GRAVITY * self.jump_height(extent)).sqrt()
    }

    pub fn jump_stamina(&self, extent: f32) -> u32 {
        (2.0 + 8.0 * extent.clamp(0.0, 1.0) * (self.burden + 0.5)).ceil() as u32
    }
}

/// What is left of running, jumping and evading under a burden.
pub(crate) fn burden_factor(burden: f32) -> f32 {
    (2.0 - burden).clamp(0.0, 1.0)
}

/// Encumbrance as a share of what this strength, with these augmentations, carries freely.
pub fn burden(encumbrance: u32, strength: u32, augmentations: u32) -> f32 {
    if strength == 0 {
        return 3.0;
    }
    encumbrance as f32 / capacity(strength, augmentations) as f32
}

/// What can be carried without being slowed.
pub fn capacity(strength: u32, augmentations: u32) -> u32 {
    strength.saturating_mul(150 + 30 * augmentations.min(5))
}

/// The speed of the forward walk when backing up; `rate` is the run rate, or 1 when walking.
pub fn backwards_rate(rate: f32) -> f32 {
    -0.65 * rate
}

pub fn motion_rates(run_rate: f32, running: bool) -> MotionRates {
    let rate = if running { run_rate } else { 1.0 };
    MotionRates {
        forward: rate,
        backwards: backwards_rate(rate),
        sidestep: (1.248 * rate).min(3.0),
        turn: if running { 1.5 } else { 1.0 },
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    fn fixture(name: &str) -> Value {
        let path = format!("{}/../../../tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"));
        serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
    }

    fn items(list: &Value) -> &[Value] {
        list.as_array().unwrap()
    }

    fn number(value: &Value) -> u32 {
        value.as_u64().unwrap() as u32
    }

    fn float(value: &Value) -> f32 {
        value.as_f64().unwrap() as f32
    }

    fn athlete(row: &Value) -> Athletics {
        let (skill, burden) = (number(&row["skill"]), float(&row["burden"]));
        Athletics { run_skill: skill, jump_skill: skill, burden, exhausted: false }
    }

    #[track_caller]
    fn assert_near(ours: f32, theirs: &Value) {
        assert!((ours - float(theirs)).abs() <= 1e-5 * ours.max(1.0), "{ours} is not {theirs}");
    }

    #[test]
    fn running_and_jumping_follow_aces_figures() {
        let (net, physics) = (fixture("net/primitives.json"), fixture("physics/movement.json"));
        for (table, rate, extent) in [(&net, "run_rate", "extent"), (&physics, "rate", "power")] {
            for row in items(&table["run_rate"]) {
                assert_near(athlete(row).run_rate(), &row[rate]);
            }
            for row in items(&table["jump"]) {
                assert_near(athlete(row).jump_height(float(&row[extent])), &row["height"]);
                assert_eq!(athlete(row).jump_stamina(float(&row[extent])), row["stamina"], "{row}");
            }
        }
        for row in items(&physics["jump"]) {
            assert_near(athlete(row).jump_speed(float(&row["power"])), &row["velocity_z"]);
        }
        for row in items(&physics["burden"]) {
            let [carried, strength, augmentations] =
                ["carried", "strength", "augmentations"].map(|key| number(&row[key]));
            assert_near(burden(carried, strength, augmentations), &row["burden"]);
        }
    }

    #[test]
    fn half_again_the_capacity_halves_running_and_jumping() {
        let free = Athletics { run_skill: 200, jump_skill: 200, ..Athletics::default() };
        let laden = Athletics { burden: burden(22_500, 100, 0), ..free };
        assert_eq!((laden.burden, free.run_rate(), laden.run_rate()), (1.5, 2.375, 1.6875));
        assert_near(free.jump_height(1.0), &3.01.into());
        assert_near(laden.jump_height(1.0), &1.505.into());
        assert_eq!(laden.jump_stamina(1.0), 18);
    }
}
