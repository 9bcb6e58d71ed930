//! The three shapes that can stand in a body's way.

use std::sync::Arc;

use dat::{Frame, Sphere};
use glam::Vec3;

use crate::{
    Hull,
    geometry::{is_sane, placed},
};

/// In landblock space.
#[derive(Clone, Debug)]
pub enum Solid {
    Hull {
        hull: Arc<Hull>,
        frame: Frame,
        scale: f32,
    },
    /// Always upright.
    Cylinder {
        base: Vec3,
        radius: f32,
        height: f32,
    },
    Ball(Sphere),
}

impl Solid {
    pub fn bounds(&self) -> Sphere {
        match *self {
            Self::Hull { ref hull, ref frame, scale } => placed(&hull.bounds(), frame, scale),
            Self::Cylinder { base, radius, height } => {
                Sphere { origin: base + Vec3::Z * height / 2.0, radius: radius.hypot(height / 2.0) }
            }
            Self::Ball(ball) => ball,
        }
    }

    /// Whether it has a place and a size that arithmetic can be done with.
    pub fn is_usable(&self) -> bool {
        let Sphere { origin, radius } = self.bounds();
        radius > 0.0 && is_sane(origin) && is_sane(Vec3::splat(radius))
    }
}
