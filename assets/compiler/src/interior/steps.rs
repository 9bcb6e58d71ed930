//! Flights of stairs. Bodies walk on a ramp, and the steps are drawn on top of it.

use glam::{Affine3A, Vec3, vec3};
use sample::mesh::{Material, Mesh};

use crate::source::Compass;

const TALLEST_STEP: f32 = 0.24;

pub(crate) struct Flight {
    /// The middle of its lowest edge.
    pub foot: Vec3,
    pub rises: Compass,
    pub width: f32,
    pub run: f32,
    pub rise: f32,
}

impl Flight {
    /// The direction from the ramp into what lies under it.
    pub(crate) fn underneath(&self) -> Vec3 {
        self.rises.direction() * self.rise - Vec3::Z * self.run
    }

    pub(crate) fn steps(&self, treads: Material, risers: Material) -> Mesh {
        let count = (self.rise / TALLEST_STEP).ceil();
        let (x, y, z) = (self.width / 2.0, self.run / count, self.rise / count);
        let mut step = Mesh::default();
        step.face(
            risers,
            &[vec3(-x, 0.0, 0.0), vec3(x, 0.0, 0.0), vec3(x, 0.0, z), vec3(-x, 0.0, z)],
        )
        .face(treads, &[vec3(-x, 0.0, z), vec3(x, 0.0, z), vec3(x, y, z), vec3(-x, y, z)])
        .face(risers, &[vec3(x, 0.0, 0.0), vec3(x, y, z), vec3(x, 0.0, z)])
        .face(risers, &[vec3(-x, 0.0, 0.0), vec3(-x, 0.0, z), vec3(-x, y, z)]);
        let mut flight = Mesh::default();
        for index in 0..count as u32 {
            let up_the_ramp = Affine3A::from_translation(vec3(0.0, y, z) * index as f32);
            flight.append(&step, self.rises.axes_at(self.foot) * up_the_ramp);
        }
        flight
    }
}
