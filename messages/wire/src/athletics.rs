//! How fast a character runs and how high it jumps. Client and server must agree on these, or
//! onlookers see a body slide.

/// Metres a second at a rate of 1.
pub const RUN_SPEED: f32 = 4.0;
pub const WALK_SPEED: f32 = 3.12;
pub const SIDESTEP_SPEED: f32 = 1.25;
/// Landing faster than this, in metres a second, hurts.
pub const SAFE_LANDING_SPEED: f32 = 15.75;

const GRAVITY: f32 = 9.8;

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
        let load = if self.exhausted { 0.0 } else { self.load() };
        let skill = self.run_skill as f32;
        1.0 + 2.75 * load * skill / (skill + 200.0)
    }

    /// In metres, for a jump charged to `extent`, from 0 to 1.
    pub fn jump_height(&self, extent: f32) -> f32 {
        let skill = if self.exhausted { 0.0 } else { self.jump_skill as f32 };
        let full = 0.05 + 22.2 * skill / (skill + 1300.0);
        (self.load() * extent.clamp(0.0, 1.0) * full).max(0.35)
    }

    /// The upward speed that reaches [`Self::jump_height`].
    pub fn jump_speed(&self, extent: f32) -> f32 {
        (2.0 * GRAVITY * self.jump_height(extent)).sqrt()
    }

    pub fn jump_stamina(&self, extent: f32) -> u32 {
        (2.0 + 8.0 * extent.clamp(0.0, 1.0) * (self.burden + 0.5)).ceil() as u32
    }

    fn load(&self) -> f32 {
        (2.0 - self.burden).clamp(0.0, 1.0)
    }
}

/// Encumbrance as a share of what this strength, with these augmentations, carries freely.
pub fn burden(encumbrance: u32, strength: u32, augmentations: u32) -> f32 {
    if strength == 0 {
        return 3.0;
    }
    let per_strength = (150.0 + 30.0 * augmentations as f32).min(300.0);
    encumbrance as f32 / (strength as f32 * per_strength)
}

/// The speed of the forward walk when backing up; `rate` is the run rate, or 1 when walking.
pub fn backwards_rate(rate: f32) -> f32 {
    -0.65 * rate
}

pub(crate) fn sidestep_rate(rate: f32) -> f32 {
    (1.248 * rate).min(3.0)
}

pub fn turn_rate(running: bool) -> f32 {
    if running { 1.5 } else { 1.0 }
}
