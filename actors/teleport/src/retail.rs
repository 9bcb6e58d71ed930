//! The retail client's easing table and the timing of its tunnel.

use std::{array, f32::consts::PI, sync::LazyLock, time::Duration};

pub(crate) const FRAME_TIME: Duration = Duration::from_millis(25);
/// The tunnel's animation runs from frame 1 to frame 119, again and again.
const LOOP_FRAMES: u32 = 119;
/// The exit is timed so that the fade ends with the loop.
const EXIT_FRAMES: std::ops::RangeInclusive<u32> = 69..=75;

/// A running sum of half a sine wave, in 100 steps from 0 to 1024.
static LEVELS: LazyLock<[u32; 100]> = LazyLock::new(|| {
    let mut sum = 0;
    let sums: [u32; 100] = array::from_fn(|step| {
        sum += (1024.0 * (PI * step as f32 / 99.0).sin()) as u32;
        sum
    });
    sums.map(|so_far| 1024 * so_far / sum)
});

pub(crate) fn ease(progress: f32) -> f32 {
    LEVELS[(99.0 * progress.clamp(0.0, 1.0)) as usize] as f32 / 1024.0
}

/// Whole frames played after this long in the tunnel.
pub(crate) fn frames_in(time: Duration) -> u32 {
    (time.as_nanos() / FRAME_TIME.as_nanos()) as u32
}

/// The first time, from `earliest` on, at which the tunnel may be left.
pub(crate) fn next_exit(earliest: Duration) -> Duration {
    let mut played = frames_in(earliest);
    while !EXIT_FRAMES.contains(&(1 + played % LOOP_FRAMES)) {
        played += 1;
    }
    earliest.max(FRAME_TIME * played)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_easing_table_is_retails() {
        let levels = [0.0, 0.1, 0.25, 0.5, 0.75, 0.9, 1.0].map(|t| (ease(t) * 1024.0) as u32);
        assert_eq!(levels, [0, 22, 146, 512, 877, 1001, 1024]);
        assert_eq!(LEVELS[..8], [0, 0, 1, 3, 5, 7, 10, 14]);
        assert_eq!(LEVELS[95..], [1020, 1022, 1023, 1024, 1024]);
    }
}
