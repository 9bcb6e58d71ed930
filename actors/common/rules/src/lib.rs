//! The game's arithmetic, written once for client and host. Its tables come from the data files.

pub mod advancement;
pub mod athletics;
pub mod combat;
pub mod company;
pub mod creation;
pub mod death;
pub mod enchantments;
pub mod figures;
pub mod healing;
pub mod inventory;
pub mod magic;
pub mod missiles;
pub mod salvage;
pub mod stats;
pub mod tables;
pub mod vendors;

pub use athletics::Athletics;
pub use enchantments::Enchantments;
pub use figures::Figures;
pub use stats::Stats;
pub use tables::Tables;

/// The chance that a skill succeeds against a difficulty. It decides nearly everything.
pub fn chance(skill: f32, difficulty: f32) -> f32 {
    1.0 / (1.0 + (-0.03 * (skill - difficulty)).exp())
}

#[cfg(test)]
#[track_caller]
fn assert_near(actual: f32, expected: f32) {
    assert!((actual - expected).abs() <= 3e-4 * expected.abs(), "{actual} is not {expected}");
}

/// Changes with the stock tables, which the compiler writes into every world.
pub const FINGERPRINT: &str = env!("FINGERPRINT");
