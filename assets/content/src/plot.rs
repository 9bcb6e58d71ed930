//! The parts of a source that things are placed in, so that a builder can be told where they stand.

use serde::{Deserialize, Serialize};
use types::Position;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    pub name: String,
    /// What its points are measured from. A building's is turned as the building is.
    pub origin: Position,
    pub kind: PlotKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlotKind {
    Realm {
        size: [f32; 2],
    },
    Site {
        radius: f32,
    },
    /// One building, with the indices of its first cell and of the one after its last.
    Plan {
        cells: [u16; 2],
        storey_height: f32,
    },
    Dungeon {
        tile: f32,
        level_height: f32,
    },
}
