//! Where a portal is set off, so that the player can report the moment that they get there.

use collision::{Body, Obstacle};
use types::Position;

use crate::entity::Entity;

/// ACE sets a portal off when a body touches its model, and a waygate host at its use radius.
pub(crate) struct PortalTrigger {
    position: Position,
    use_radius: f32,
    volume: Option<Obstacle>,
}

impl PortalTrigger {
    pub(crate) fn of(entity: &Entity) -> Option<Self> {
        (entity.description.is_portal() && entity.stands_alone()).then(|| Self {
            position: entity.mover.position(),
            use_radius: entity.description.use_radius,
            volume: entity.volume(),
        })
    }

    /// Leaving counts as well as entering, since a server waits for that before it acts again.
    pub(crate) fn is_crossed(&self, before: &Position, body: &Body) -> bool {
        self.contact(&Body::new(body.shape, *before)) != self.contact(body)
    }

    /// Whether the body touches the model, and whether it is within the use radius.
    fn contact(&self, body: &Body) -> (bool, bool) {
        let offset = self.position.offset_to(&body.position);
        (
            self.volume.as_ref().is_some_and(|volume| body.overlaps(volume)),
            offset.truncate().length() <= self.use_radius && offset.z.abs() <= body.shape.height(),
        )
    }
}
