//! What a death costs.

use std::ops::RangeInclusive;

pub const LOSES_COINS_FROM: u32 = 6;
pub const LOSES_WIELDED_FROM: u32 = 35;

/// In hundredths, after one more death.
pub fn vitae_after(percent: u32, level: u32) -> u32 {
    let worst = 100 - (3 * level.saturating_sub(1)).clamp(1, 40);
    percent.saturating_sub(5).max(worst)
}

/// How many items are dropped.
pub fn items_lost(level: u32) -> RangeInclusive<u32> {
    match level {
        ..=10 => 0..=0,
        11..=20 => 0..=1,
        _ => (level / 20).min(14)..=(level / 20 + 2).min(14),
    }
}

pub fn corpse_seconds(level: u32) -> u32 {
    (300 * level).max(3600)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_penalty_and_the_losses_grow_with_level() {
        assert_eq!([1, 2, 3, 90].map(|level| vitae_after(100, level)), [99, 97, 95, 95]);
        assert_eq!(vitae_after(62, 90), 60);
        assert_eq!([5, 15, 45, 275].map(items_lost), [0..=0, 0..=1, 2..=4, 13..=14]);
    }
}
