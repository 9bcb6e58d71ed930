//! What a host learns from the data files.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use collision::Shape;
use rules::Tables;
use types::{DataId, ObjectId, Position};
use world::{Wardrobe, creation::Complexions};

/// What the data files have to say about where a player is going.
#[derive(Debug)]
pub enum Found {
    /// The terrain at the map coordinates that it named, if there is any.
    Terrain(Option<Position>),
    /// Its saved places, before it enters the world. `serial` tells one entry from the next.
    SavedPlaces { serial: u64, position: PlaceCheck, lifestone: PlaceCheck },
}

/// What has become of a saved place, in a world that may have been edited since.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlaceCheck {
    Unchanged,
    /// The same spot is in another cell now.
    Renumbered(Position),
    /// It is gone, and this is the nearest good place.
    Moved(Position),
    /// It is gone, with nothing near.
    Gone,
}

/// Something whose place an edit of the world has taken away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Displacement {
    pub subject: Displaced,
    pub from: Position,
    /// `None` if there is no good place near.
    pub to: Option<Position>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Displaced {
    Player(ObjectId),
    LifestoneOf(ObjectId),
    /// An item or a corpse.
    Dropped(ObjectId),
}

/// What the host learns from the data files before it lets anyone in.
#[derive(Debug, Default)]
pub struct WorldInfo {
    /// `None` if the files have nowhere to stand.
    pub start: Option<Position>,
    /// By Setup and motion table.
    pub body_types: BTreeMap<(DataId, DataId), BodyType>,
    pub tables: Arc<Tables>,
    pub wardrobe: Wardrobe,
    pub complexions: Complexions,
}

/// How a kind of body moves.
#[derive(Clone, Debug)]
pub struct BodyType {
    /// At scale 1, as is the speed.
    pub shape: Shape,
    pub walk_speed: f32,
    pub run_speed: f32,
    /// How long each motion takes to play from rest in any stance, by its full command.
    pub motions: BTreeMap<u32, Duration>,
}
