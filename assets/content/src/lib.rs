//! The host's half of a world: what lives in it, as opposed to what it is made of.
//!
//! It is saved as `content.json` beside the DAT files. Clients never read it. A file of an older
//! version must always open, so a new field needs a default.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs, io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use types::{
    DataId, Heading, LandblockId, ObjectId, PaletteRange, PartSwap, Position, TextureSwap,
};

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
    /// Each character gets one of these for life.
    pub player_looks: Vec<Look>,
    pub objects: Vec<Object>,
    /// Landblocks in no realm are the overworld.
    pub realms: Vec<Realm>,
    /// Built once, when a store is new.
    pub gates: Vec<Gate>,
    pub gate_art: GateArt,
}

/// What a host knows a world by: lower-case letters, digits and hyphens, fit for a file's name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct WorldId(String);

impl WorldId {
    const MAX_CHARS: usize = 48;

    fn of_name(name: &str) -> Self {
        let safe = |c: char| if c.is_alphanumeric() { c } else { '-' };
        Self(name.to_lowercase().chars().map(safe).take(Self::MAX_CHARS).collect())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for WorldId {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let id = Self::of_name(&written);
        if written.is_empty() || id.0 != written.to_lowercase() {
            return Err(format!(
                "a world's id is 1 to {} letters, digits and hyphens",
                Self::MAX_CHARS
            ));
        }
        Ok(id)
    }
}

/// How a client draws and hears an object. A table left as zero is taken from the Setup.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Look {
    pub setup: DataId,
    pub motion_table: DataId,
    pub sound_table: DataId,
    pub effect_table: DataId,
    pub scale: f32,
    pub base_palette: DataId,
    pub palettes: Vec<PaletteRange>,
    pub textures: Vec<TextureSwap>,
    pub parts: Vec<PartSwap>,
    pub held: Vec<Held>,
}

/// An item at one of the holder's holding locations, posed by one of its own placements.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Held {
    pub name: String,
    pub setup: DataId,
    pub location: u32,
    pub placement: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Object {
    /// Left out, the host numbers the object by its landblock, as ACE does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<ObjectId>,
    pub name: String,
    pub position: Position,
    pub look: Look,
    pub role: Role,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Role {
    /// Opens by its motion table's On and shuts by its Off. It shuts again by itself.
    Door,
    /// Teleports whoever uses or touches it.
    Portal {
        destination: Position,
    },
    Lifestone,
    /// Turns to a player who comes near or uses it, waves, and says one of its greetings, in which
    /// `{player}` stands for the player's name. It strolls within `roam` metres of its position.
    Townsperson {
        greetings: Vec<String>,
        roam: f32,
    },
    /// Wanders within `roam` metres of its position.
    Animal {
        roam: f32,
    },
    /// A signpost, say. Using it prints `text`, if there is any.
    Prop {
        text: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Realm {
    /// `nether` and `end` have glyphs of their own.
    pub name: String,
    pub landblocks: BTreeSet<LandblockId>,
    /// The AdminEnvirons fog that players get there: 1 to 6 are red, blue, white, green and two
    /// blacks; 0 is none. A waygate client gets it only if there is no `day_group`.
    #[serde(default)]
    pub fog: u32,
    /// The name of the Region's day group that waygate clients show there, if not the day's own.
    #[serde(default)]
    pub day_group: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gate {
    /// What address books call it.
    pub name: String,
    /// The middle of the base's top face. Its rotation is ignored.
    pub position: Position,
    /// North, east, south or west: the way a traveller walks out.
    pub facing: Heading,
}

/// The objects by which the host shows gates. A gate's front is +Y and its right +X.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GateArt {
    /// Loose 1 m blocks and the dial device, each with its origin in the middle of its underside.
    pub base: Look,
    pub ring: Look,
    pub chevron: Look,
    pub dhd: Look,
    /// An assembled gate, with its origin in the middle of the base's top face. Its motion table's
    /// On turns the ring and Off stops it; its sound table has the [`GateSounds`].
    pub frame: Look,
    /// The glow of the top chevron, with its origin at the centre of the opening. The host turns
    /// it about Y in steps of 40° to light the others.
    pub lit_chevron: Look,
    /// The open surface, with its origin at its centre. Its default script is the opening burst.
    pub surface: Look,
    /// The shut iris, with its origin at its centre.
    pub iris: Look,
    /// Solid 1 m blocks, by name, that can camouflage a gate's bottom row.
    pub materials: BTreeMap<String, Look>,
    pub sounds: GateSounds,
}

/// Sound types, looked up in the sound table of the frame, DHD or block that makes them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GateSounds {
    pub spin: u32,
    pub chevron_lock: u32,
    pub open: u32,
    pub close: u32,
    pub fail: u32,
    pub iris: u32,
    pub cross: u32,
    pub place_block: u32,
    pub break_block: u32,
}

#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
pub struct ContentError {
    path: PathBuf,
    problem: Problem,
}

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("its version is {0}, and this waygate reads up to {max}; upgrade waygate", max = Content::VERSION)]
    Newer(u32),
    #[error("two objects have the id {0}")]
    SharedId(ObjectId),
    #[error("the id {0} is outside 0x70000000 to 0x7FFFFFFF, the range for fixed objects")]
    IdOutOfRange(ObjectId),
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

    fn parse(text: &str) -> Result<Self, Problem> {
        /// Read first, since a newer file may not have today's shape.
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }

        let Header { version } = serde_json::from_str(text)?;
        if version > Self::VERSION {
            return Err(Problem::Newer(version));
        }
        let content: Self = serde_json::from_str(text)?;
        content.check_ids()?;
        Ok(content)
    }

    fn check_ids(&self) -> Result<(), Problem> {
        let mut taken = BTreeSet::new();
        for id in self.objects.iter().filter_map(|object| object.id) {
            if id.0 >> 28 != 7 {
                return Err(Problem::IdOutOfRange(id));
            }
            if !taken.insert(id) {
                return Err(Problem::SharedId(id));
            }
        }
        Ok(())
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
            gates: Vec::new(),
            gate_art: GateArt::default(),
        }
    }
}

impl Look {
    /// A Setup just as the files have it.
    pub fn of(setup: DataId) -> Self {
        Self { setup, ..Self::default() }
    }
}

impl Default for Look {
    fn default() -> Self {
        Self {
            setup: DataId::NONE,
            motion_table: DataId::NONE,
            sound_table: DataId::NONE,
            effect_table: DataId::NONE,
            scale: 1.0,
            base_palette: DataId::NONE,
            palettes: Vec::new(),
            textures: Vec::new(),
            parts: Vec::new(),
            held: Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST_VERSION: &str = r#"{"version": 1, "name": "Isle", "objects": [{
        "name": "Stone", "look": {"setup": 33554434}, "role": {"kind": "lifestone"},
        "position": {"cell": "0xA9B40019", "point": [84, 12, 20], "rotation": [0, 0, 0, 1]}}]}"#;

    #[test]
    fn a_first_version_file_opens_even_as_notepad_saves_it() {
        let saved = format!("\u{FEFF}{}", FIRST_VERSION.replace('\n', "\r\n"));
        let dir = tempfile::tempdir().unwrap();
        let load = |bytes: Vec<u8>| {
            fs::write(dir.path().join(Content::FILE_NAME), bytes).unwrap();
            Content::load(dir.path()).unwrap()
        };
        let content = load(saved.encode_utf16().flat_map(u16::to_le_bytes).collect());
        assert_eq!(content, load(saved.into()));
        assert_eq!(content.name, "Isle");
        assert_eq!(content.objects[0].role, Role::Lifestone);
        assert_eq!(content.objects[0].look, Look::of(DataId(0x0200_0002)));
        assert_eq!(content.player_looks, [Look::of(Content::PLAYER_SETUP)]);
    }

    #[test]
    fn a_world_goes_by_its_id_or_else_by_its_name() {
        let identity = |keys: &str| {
            Content::parse(&format!(r#"{{"version": 1, {keys}}}"#)).map(|it| it.identity().0)
        };
        assert_eq!(identity(r#""name": "My World!""#).unwrap(), "my-world-");
        assert_eq!(identity(r#""name": "A\u001bB""#).unwrap(), "a-b");
        assert_eq!(identity(r#""name": "My World", "id": "0F-x""#).unwrap(), "0f-x");
        for unfit in ["", "../up", "two words", &"x".repeat(49)] {
            let problem = identity(&format!(r#""id": "{unfit}""#)).unwrap_err();
            assert!(problem.to_string().contains("letters, digits and hyphens"), "{problem}");
        }
    }

    #[test]
    fn a_newer_file_is_refused_whatever_its_shape() {
        let problem = Content::parse(r#"{"version": 2, "objects": 7}"#).unwrap_err();
        assert!(problem.to_string().contains("upgrade waygate"), "{problem}");
    }

    #[test]
    fn a_number_too_large_is_refused_with_its_line() {
        let problem = Content::parse(&FIRST_VERSION.replace("84", "1e99")).unwrap_err();
        assert!(problem.to_string().contains("line 3"), "{problem}");
    }
}
