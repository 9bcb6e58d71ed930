//! The pictures of spells: a sign for what one does, on the colour of what it does it to.

use glam::{Vec2, Vec3, vec2};

use crate::art::paint::{ramp, rgb};

#[derive(Clone, Copy, Debug)]
pub enum Sign {
    Bolt,
    Arc,
    Up,
    Down,
    Cross,
    Shield,
    Exchange,
    Ring,
}

impl Sign {
    /// How far a point is outside it. The picture runs from -1 to 1, and y is up.
    fn distance(self, at: Vec2) -> f32 {
        let line = |from: Vec2, to: Vec2| {
            let along = ((at - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
            (at.distance(from.lerp(to, along)), along)
        };
        let arrow = |tail: Vec2, tip: Vec2| {
            let back = (tail - tip).normalize() * 0.34;
            [tail, tip + back + back.perp(), tip + back - back.perp()]
                .map(|end| line(tip, end).0)
                .into_iter()
                .fold(f32::MAX, f32::min)
                - 0.1
        };
        match self {
            Self::Bolt => {
                let (distance, along) = line(vec2(-0.7, -0.7), vec2(0.32, 0.32));
                distance - 0.34 * along * along
            }
            Self::Arc => ((at.distance(vec2(0.0, -0.3)) - 0.62).abs() - 0.07)
                .max(-0.3 - at.y)
                .min(at.distance(vec2(0.56, -0.15)) - 0.26),
            Self::Up => arrow(vec2(0.0, -0.55), vec2(0.0, 0.6)),
            Self::Down => arrow(vec2(0.0, 0.6), vec2(0.0, -0.55)),
            Self::Cross => (at.abs().max_element() - 0.6).max(at.abs().min_element() - 0.18),
            Self::Shield => {
                (at.y - 0.55).max(vec2(at.x.abs() + 0.5, (at.y - 0.25).min(0.0)).length() - 1.02)
            }
            Self::Exchange => {
                arrow(vec2(-0.55, 0.33), vec2(0.55, 0.33))
                    .min(arrow(vec2(0.55, -0.33), vec2(-0.55, -0.33)))
                    + 0.03
            }
            Self::Ring => ((at.length() - 0.52).abs() - 0.09).min(at.length() - 0.16),
        }
    }

    /// A spell above the first level has a gold rim.
    pub(super) fn paint(self, colour: u32, level: u32, uv: Vec2) -> Vec3 {
        let at = vec2(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y);
        let ground = rgb(colour) * (0.85 - 0.4 * at.length());
        let rim = if level > 1 { ramp(0.82, 0.88, at.abs().max_element()) } else { 0.0 };
        ground
            .lerp(rgb(colour).lerp(Vec3::ONE, 0.8), ramp(0.04, -0.04, self.distance(at)))
            .lerp(rgb(0xF2C440), rim)
    }
}
