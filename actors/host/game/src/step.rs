//! What a transaction did to items, one step at a time, so that it can be told.
//!
//! An item's keeper is the outermost thing that has it: a character, a chest, or a pack on the
//! ground. One that lies on the ground itself has none.

use std::sync::Arc;

use records::Entity;
use types::ObjectId;

#[derive(Clone, Debug)]
pub(crate) enum Step {
    Created(Arrival),
    Moved(Source, Arrival),
    /// Part of a stack became a new one.
    Split(Source, Arrival),
    /// The arrival is the stack that grew.
    Merged(Source, Arrival),
    /// Some or all of it left the game.
    Spent(Source),
    /// Its properties changed.
    Edited(Source, Arc<Entity>),
}

/// An item as it was before a step.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) item: Arc<Entity>,
    pub(crate) keeper: Option<ObjectId>,
    /// How many stayed where they were.
    pub(crate) left: u32,
}

/// An item as a step left it.
#[derive(Clone, Debug)]
pub(crate) struct Arrival {
    pub(crate) item: Arc<Entity>,
    pub(crate) keeper: Option<ObjectId>,
    /// Where in its container it was put, if it was put in one.
    pub(crate) slot: u32,
}
