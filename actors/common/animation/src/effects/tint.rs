//! The ways a hook can change how one part is drawn.

use glam::Vec2;

/// A value that moves in a straight line and then stays.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ramp {
    from: f32,
    to: f32,
    seconds: f32,
    elapsed: f32,
}

impl Ramp {
    pub fn new(from: f32, to: f32, seconds: f32) -> Self {
        Self { from, to, seconds, elapsed: 0.0 }
    }

    pub fn level(value: f32) -> Self {
        Self::new(value, value, 0.0)
    }

    pub fn advance(&mut self, seconds: f32) {
        self.elapsed += seconds;
    }

    pub fn value(&self, ahead: f32) -> f32 {
        let share = (self.elapsed + ahead) / self.seconds;
        if (0.0..1.0).contains(&share) {
            self.from + (self.to - self.from) * share
        } else {
            self.to
        }
    }
}

/// `None` leaves a surface's own value.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tint {
    pub translucency: Ramp,
    pub luminosity: Option<Ramp>,
    pub diffuse: Option<Ramp>,
    pub texture_velocity: Vec2,
    texture_offset: Vec2,
}

impl Tint {
    pub fn advance(&mut self, seconds: f32, scrolled_seconds: f32) {
        self.translucency.advance(seconds);
        self.luminosity.iter_mut().chain(&mut self.diffuse).for_each(|ramp| ramp.advance(seconds));
        if self.texture_velocity != Vec2::ZERO {
            self.texture_offset = self.texture_offset(scrolled_seconds);
        }
    }

    pub fn texture_offset(&self, ahead: f32) -> Vec2 {
        (self.texture_offset + self.texture_velocity * ahead).fract_gl()
    }
}
