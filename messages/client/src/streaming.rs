//! To streaming, which decides what is resident.

use std::sync::Arc;

use shared::Setting;
use types::{CellId, LandblockId};
use world::{Detail, Landblock, LoadError};

#[derive(Debug)]
pub enum Message {
    /// From physics: where the player is, if in the world.
    PlayerAt(Option<Centre>),
    /// From teleport: where the player is going.
    Destination(Option<Centre>),
    /// From session: where nearby gates lead.
    FarSides(Vec<LandblockId>),
    /// From session.
    Files(Arc<world::Assets>),
    Configure(Setting<config::Streaming>),
    /// From its own jobs. `None` is a landblock that the files lack.
    Decoded {
        id: LandblockId,
        detail: Detail,
        landblock: Result<Option<Arc<Landblock>>, LoadError>,
    },
    /// From its own timer: a landblock that could not be read is due another try.
    Retry,
}

/// A place to load the world around.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Centre {
    pub landblock: LandblockId,
    pub indoors: bool,
}

impl From<CellId> for Centre {
    fn from(cell: CellId) -> Self {
        Self { landblock: cell.landblock(), indoors: cell.is_indoors() }
    }
}

impl runtime::Message for Message {
    fn is_snapshot(&self) -> bool {
        matches!(
            self,
            Self::PlayerAt(_) | Self::Destination(_) | Self::FarSides(_) | Self::Files(_)
        )
    }
}
