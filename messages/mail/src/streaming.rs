//! To streaming, which decides what is resident.

use std::sync::Arc;

use types::LandblockId;
use world::Landblock;

use crate::Setting;

#[derive(Debug)]
pub enum Message {
    /// From physics: where the player is, if in the world.
    PlayerAt(Option<LandblockId>),
    /// From teleport: where the player is going.
    Destination(Option<LandblockId>),
    /// From session: where nearby gates lead.
    FarSides(Vec<LandblockId>),
    Configure(Setting<config::Streaming>),
    /// From its own jobs. `None` is a landblock that the files lack or cannot give.
    Decoded {
        id: LandblockId,
        landblock: Option<Arc<Landblock>>,
    },
}

impl runtime::Message for Message {
    fn is_snapshot(&self) -> bool {
        matches!(self, Self::PlayerAt(_) | Self::Destination(_) | Self::FarSides(_))
    }
}
