//! The host's half of a world: what lives in it, as opposed to what it is made of.
//!
//! It is saved as `content.json` beside the DAT files. Clients never read it. A file of an older
//! version must always open, so a new field needs a default.

mod check;
pub mod cue;
mod error;
mod gate;
mod goods;
mod id;
mod item;
mod look;
mod magic;
mod monster;
mod object;
mod plot;
pub mod story;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, fs, io, path::Path};

use error::Problem;
pub use error::{ContentError, Fault};
pub use gate::{Gate, GateArt, GateSounds, GateTerms, Realm};
pub use goods::{Chest, Gift, Items, Kits, Lock, LooseItem, Lot, Shop, Stack};
pub use id::WorldId;
pub use item::{Armour, Effect, Grip, ItemKind, Requirement, Weapon};
pub use look::{Held, Look};
pub use magic::{Aspect, Magic, Missile};
pub use monster::{Blast, Drop, Haven, MonsterKind, Spawn};
pub use object::{Object, Role};
pub use plot::{Plot, PlotKind};

/// Stands for the hearer's name in what is said.
pub const PLAYER: &str = "{player}";
use serde::{Deserialize, Serialize};
use types::{DataId, LandblockId, Position, places::Landmark};

/// Changes with this crate's code.
pub const FINGERPRINT: &str = env!("FINGERPRINT");
/// Room for the most things that a source may have.
const MAX_FILE_BYTES: u64 = 1 << 30;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Content {
    pub version: u32,
    /// Names the host's store. Without it `name` does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<WorldId>,
    /// Shown in the lobby.
    pub name: String,
    /// Said to each player who enters the world.
    pub welcome: String,
    /// Where new characters appear. Without it the host looks for dry, open land.
    pub start: Option<Position>,
    /// The day fraction at which a new store's clock starts.
    pub first_day_fraction: f32,
    /// Destinations for `@telepoi`, matched in any letter case.
    pub places: BTreeMap<String, Position>,
    /// A character who was not made from the CharGen table gets one of these for life.
    pub player_looks: Vec<Look>,
    pub objects: Vec<Object>,
    /// Landblocks in no realm are the overworld.
    pub realms: Vec<Realm>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub overworld_title: Option<String>,

    pub gates: Vec<Gate>,
    pub gate_art: GateArt,
    pub items: Items,
    pub kits: Kits,
    pub chests: Vec<Chest>,
    pub loose_items: Vec<LooseItem>,
    /// By their keys in the files' spell table.
    pub spells: BTreeMap<u32, Magic>,
    pub monsters: BTreeMap<String, MonsterKind>,
    pub spawns: Vec<Spawn>,
    pub havens: Vec<Haven>,
    /// A bit for each of a landblock's 81 vertices that is lava, counted as its heights are.
    pub lava: BTreeMap<LandblockId, u128>,
    pub plots: Vec<Plot>,
    pub landmarks: Vec<Landmark>,
    pub story: story::Story,
}

impl Content {
    pub const FILE_NAME: &str = "content.json";
    pub const VERSION: u32 = 1;
    pub const PLAYER_SETUP: DataId = DataId(0x0200_0001);

    /// Reads the content beside the DAT files in `dir`. With no such file the world is empty.
    pub fn load(dir: &Path) -> Result<Self, ContentError> {
        let path = dir.join(Self::FILE_NAME);
        match types::text::read(&path, MAX_FILE_BYTES) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self::default()),
            text => text
                .map_err(Problem::from)
                .and_then(|text| Self::parse(&text))
                .map_err(|problem| ContentError { path, problem }),
        }
    }

    /// Equal content gives equal bytes.
    pub fn save(&self, dir: &Path) -> io::Result<()> {
        fs::write(dir.join(Self::FILE_NAME), serde_json::to_vec_pretty(self)?)
    }

    /// A world with no id of its own goes by its name.
    pub fn identity(&self) -> WorldId {
        self.id.clone().unwrap_or_else(|| WorldId::of_name(&self.name))
    }

    /// The place with this name, in any letter case.
    pub fn place(&self, name: &str) -> Option<&Position> {
        let name = name.to_lowercase();
        self.places.iter().find(|(known, _)| known.to_lowercase() == name).map(|(_, at)| at)
    }

    /// `None` is the overworld.
    pub fn realm_of(&self, landblock: LandblockId) -> Option<&Realm> {
        self.realms.iter().find(|realm| realm.landblocks.contains(&landblock))
    }

    pub fn is_haven(&self, at: &Position) -> bool {
        self.havens.iter().any(|haven| haven.contains(at))
    }

    /// Whether the terrain's nearest vertex is lava.
    pub fn is_lava(&self, at: &Position) -> bool {
        let [column, row] =
            [at.point.x, at.point.y].map(|it| ((it / types::CELL_SIZE).round() as u32).min(8));
        let vertices = self.lava.get(&at.landblock()).filter(|_| !at.cell.is_indoors());
        vertices.is_some_and(|bits| bits >> (9 * column + row) & 1 == 1)
    }

    fn parse(text: &str) -> Result<Self, Problem> {
        /// Read first, since a newer file may not have today's shape.
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }

        let Header { version } = serde_json::from_str(text)?;
        if version > Self::VERSION {
            return Err(Problem::Newer { found: version, known: Self::VERSION });
        }
        let content: Self = serde_json::from_str(text)?;
        check::ids(&content.objects)?;
        check::kinds(&content.items)?;
        check::kits(&content.items, &content.kits)?;
        check::townsfolk(&content.items, &content.objects)?;
        check::placed(&content.items, &content.chests, &content.loose_items)?;
        check::monsters(&content.items, &content.monsters, &content.spawns)?;
        check::spells(&content.spells)?;
        check::story(&content.items, &content.story)?;
        Ok(content)
    }
}

impl Default for Content {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            id: None,
            name: "waygate".to_owned(),
            welcome: "Welcome to waygate. Type @help for the host's commands.".to_owned(),
            start: None,
            first_day_fraction: 0.4,
            places: BTreeMap::new(),
            player_looks: vec![Look::of(Self::PLAYER_SETUP)],
            objects: Vec::new(),
            realms: Vec::new(),
            overworld_title: None,
            gates: Vec::new(),
            gate_art: GateArt::default(),
            items: Items::default(),
            kits: Kits::default(),
            chests: Vec::new(),
            loose_items: Vec::new(),
            spells: BTreeMap::new(),
            monsters: BTreeMap::new(),
            spawns: Vec::new(),
            havens: Vec::new(),
            lava: BTreeMap::new(),
            plots: Vec::new(),
            landmarks: Vec::new(),
            story: story::Story::default(),
        }
    }
}
