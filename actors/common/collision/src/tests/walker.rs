use types::{CellId, Heading, Position};
use world::Resident;

use crate::{Body, Obstacles, Shape, Space};

pub(super) const TICK: f32 = 0.04;

/// A world, and a human in it.
pub(super) struct Walker {
    pub(super) resident: Resident,
    pub(super) obstacles: Obstacles,
    pub(super) body: Body,
}

impl Walker {
    pub(super) fn new(resident: Resident, start: Position) -> Self {
        let (obstacles, mut body) = (Obstacles::default(), Body::new(Shape::HUMAN, start));
        body.place(Space { resident: &resident, obstacles: &obstacles }, start).unwrap();
        Self { resident, obstacles, body }
    }

    /// Returns each cell that the body changed to.
    pub(super) fn walk(&mut self, heading: f32, speed: f32, seconds: f32) -> Vec<CellId> {
        let space = Space { resident: &self.resident, obstacles: &self.obstacles };
        let stride = Heading::from_degrees(heading).forward() * speed * TICK;
        let mut cells = vec![self.body.position.cell];
        for _ in 0..(seconds / TICK).round() as u32 {
            self.body.step(space, stride, TICK);
            cells.push(self.body.position.cell);
        }
        cells.dedup();
        cells.split_off(1)
    }
}
