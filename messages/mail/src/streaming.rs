//! To streaming, which decides what is resident.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use types::LandblockId;
use world::Landblock;

use crate::Setting;

/// Only what comes from outside the recorded actors is serialised.
#[derive(Debug, Serialize, Deserialize)]
pub enum Message {
    /// From physics: where the player is, if in the world.
    #[serde(skip)]
    PlayerAt(Option<LandblockId>),
    /// From teleport: where the player is going.
    #[serde(skip)]
    Destination(Option<LandblockId>),
    /// From session: where nearby gates lead.
    #[serde(skip)]
    FarSides(Vec<LandblockId>),
    Configure(Setting<config::Streaming>),
    /// From its own jobs. `None` is a landblock that the files lack or cannot give.
    #[serde(skip)]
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
