//! How far a missile carries, and which way to send it.

use glam::Vec3;
use types::GRAVITY;

const MAX_RANGE: f32 = 77.7;

pub fn range(speed: f32) -> f32 {
    (speed * speed / GRAVITY).min(MAX_RANGE)
}

/// The velocity that meets a target at `offset`, which is moving at `drift`. `speed` is that along
/// the straight line; an arc has as much more upwards as gravity will take away.
pub fn aim(offset: Vec3, drift: Vec3, speed: f32, arcs: bool) -> Vec3 {
    let seconds_to = |point: Vec3| (point.length() / speed).max(0.01);
    let meeting = (0..3).fold(offset, |meeting, _| offset + drift * seconds_to(meeting));
    let seconds = seconds_to(meeting);
    meeting / seconds + if arcs { Vec3::Z * GRAVITY * seconds / 2.0 } else { Vec3::ZERO }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn range_grows_with_the_square_of_speed_up_to_a_limit() {
        assert_eq!([20.0, 50.0].map(|speed| (range(speed) * 10.0).round()), [408.0, 777.0]);
    }

    #[test]
    fn an_arc_comes_down_on_a_moving_target() {
        let (offset, drift) = (Vec3::new(0.0, 30.0, 2.0), Vec3::X * 4.0);
        let velocity = aim(offset, drift, 25.0, true);
        let seconds = offset.y / velocity.y;
        let landing = velocity * seconds - Vec3::Z * GRAVITY * seconds * seconds / 2.0;
        assert!(landing.distance(offset + drift * seconds) < 0.01, "{landing}");
    }
}
