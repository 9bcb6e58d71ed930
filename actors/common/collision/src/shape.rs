//! What a moving body is to collision: one or two spheres, and how high it steps.

use dat::Sphere;
use glam::Vec3;
use world::{Model, geometry::is_sane};

/// Sub-steps are a radius long, so a speck would take for ever to sweep.
const SMALLEST_RADIUS: f32 = 0.05;
/// The search for land cells looks only one cell beyond the centre's.
const MAX_RADIUS: f32 = 20.0;
/// What retail gives a mover whose model has no spheres.
const TOKEN_SPHERE: Sphere = Sphere { origin: Vec3::new(0.0, 0.0, 0.1), radius: 0.1 };
const TOKEN_STEP: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    /// The foot and then the head, relative to the body's origin.
    spheres: [Sphere; 2],
    count: usize,
    pub step_up: f32,
    pub step_down: f32,
}

impl Shape {
    pub const HUMAN: Self = Self {
        spheres: [
            Sphere { origin: Vec3::new(0.0, 0.0, 0.475), radius: 0.48 },
            Sphere { origin: Vec3::new(0.0, 0.0, 1.35), radius: 0.48 },
        ],
        count: 2,
        step_up: 0.6,
        step_down: 1.5,
    };

    /// Takes the first two usable spheres.
    pub fn new(spheres: impl IntoIterator<Item = Sphere>, step_up: f32, step_down: f32) -> Self {
        let mut usable = (spheres.into_iter())
            .filter(|sphere| is_sane(sphere.origin) && sphere.radius > 0.0)
            .map(|sphere| Sphere {
                radius: sphere.radius.clamp(SMALLEST_RADIUS, MAX_RADIUS),
                ..sphere
            });
        let (foot, head) = (usable.next().unwrap_or(TOKEN_SPHERE), usable.next());
        let step =
            |height: f32| if height > TOKEN_STEP { height.min(MAX_RADIUS) } else { TOKEN_STEP };
        Self {
            spheres: [foot, head.unwrap_or(foot)],
            count: 1 + usize::from(head.is_some()),
            step_up: step(step_up),
            step_down: step(step_down),
        }
    }

    pub fn of(model: &Model, scale: f32) -> Self {
        let Some(setup) = &model.setup else { return Self::new([], TOKEN_STEP, TOKEN_STEP) };
        let scaled =
            |ball: &Sphere| Sphere { origin: ball.origin * scale, radius: ball.radius * scale };
        let (step_up, step_down) = (setup.step_up_height * scale, setup.step_down_height * scale);
        Self::new(setup.spheres.iter().map(scaled), step_up, step_down)
    }

    /// The foot, and the head if there is one.
    pub fn spheres(&self) -> &[Sphere] {
        &self.spheres[..self.count]
    }

    /// Holds all that either sphere can touch.
    pub(crate) fn bounds(&self) -> Sphere {
        let [foot, head] = self.spheres;
        // A cylinder's rim is square, so it is met from farther away than a sphere reaches.
        let reach = foot.radius.max(head.radius) * std::f32::consts::SQRT_2;
        Sphere {
            origin: foot.origin.midpoint(head.origin),
            radius: foot.origin.distance(head.origin) / 2.0 + reach,
        }
    }

    /// The foot's.
    pub fn radius(&self) -> f32 {
        self.spheres[0].radius
    }

    /// From the origin to the top.
    pub fn height(&self) -> f32 {
        self.spheres.iter().map(|sphere| sphere.origin.z + sphere.radius).fold(0.0, f32::max)
    }
}
