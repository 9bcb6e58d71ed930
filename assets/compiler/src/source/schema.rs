//! The shape of a source file. `docs/world-building.md` explains each key.

use std::collections::BTreeMap;

use content::WorldId;
use sample::art::{Cover, Ground};
use serde::{Deserialize, de::IntoDeserializer};
use toml::Spanned;

use super::{
    Area, Compass, Point, Thing, art, creation, goods,
    lenient::{List, Name, list},
    magic, monsters,
    numbers::{Coordinate, Distance, Exactly, Fraction, Whole, Within},
    story, tables,
};

pub(crate) type Things = Vec<Spanned<Thing>>;
type Height = Within<0, 400>;
type LandblockNumbers = Exactly<2, Whole<0, 254>>;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Document {
    /// Checked before the rest is read.
    pub version: Option<Spanned<i64>>,
    pub world: Option<Spanned<World>>,
    pub realm: Vec<Realm>,
    pub site: Vec<Site>,
    pub road: Vec<Spanned<Road>>,
    pub plan: Vec<Plan>,
    pub dungeon: Vec<Spanned<Dungeon>>,
    pub sky: Vec<Sky>,
    pub model: Vec<art::Model>,
    pub material: Vec<art::Material>,
    pub sound: Vec<art::Sound>,
    pub skill: Vec<tables::Skill>,
    pub vitals: Option<Spanned<tables::Vitals>>,
    pub experience: Option<Spanned<tables::Experience>>,
    pub title: Vec<tables::Title>,
    pub contract: Vec<tables::Contract>,
    pub spell: Vec<magic::Spell>,
    pub component: Vec<magic::Component>,
    pub monster: Vec<monsters::Monster>,
    pub loot: Vec<monsters::Loot>,
    pub pose: Vec<tables::Pose>,
    pub manoeuvre: Vec<tables::Manoeuvre>,
    pub item: Vec<goods::Item>,
    pub kit: Vec<goods::Kit>,
    pub creation: Option<Spanned<creation::Creation>>,
    pub heritage: Vec<creation::Heritage>,
    pub template: Vec<creation::Template>,
    pub quest: Vec<story::Quest>,
    pub scene: Vec<story::Scene>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct World {
    pub id: Option<WorldId>,
    pub name: Name,
    pub start: Name,
    pub welcome: Option<Spanned<String>>,
    pub time: Option<Fraction>,
    #[serde(default, deserialize_with = "list")]
    pub include: Vec<Name>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Realm {
    pub name: Name,
    pub title: Option<Name>,
    pub corner: LandblockNumbers,
    pub size: Exactly<2, Whole<1, 128>>,
    pub sky: Option<Name>,
    #[serde(default)]
    pub seed: u32,
    #[serde(default)]
    pub height: Height,
    pub height_map: Option<HeightMap>,
    #[serde(default)]
    pub noise: Vec<Noise>,
    #[serde(default)]
    pub hills: Vec<Spanned<Hill>>,
    #[serde(default)]
    pub lakes: Vec<Spanned<Lake>>,
    pub coast: Option<Distance>,
    pub ground: Option<Ground>,
    pub cover: Option<Cover>,
    pub shore: Option<Ground>,
    pub sea: Option<Ground>,
    #[serde(default)]
    pub zones: Vec<Spanned<Zone>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HeightMap {
    pub file: Name,
    /// What white adds to the realm's height.
    pub height: Height,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Noise {
    pub height: Height,
    pub size: Distance,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Hill {
    pub at: Point,
    pub radius: Distance,
    pub height: Within<-400, 400>,
    #[serde(default)]
    pub rugged: Fraction,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lake {
    pub at: Point,
    pub radius: Distance,
    pub water: Option<Ground>,
}

/// Paints the dry land that meets all its conditions.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Zone {
    pub ground: Option<Ground>,
    pub cover: Option<Cover>,
    pub above: Option<Height>,
    pub below: Option<Height>,
    pub steeper: Option<Within<0, 90>>,
    pub within: Option<Circle>,
    pub patches: Option<Patches>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Circle {
    pub at: Point,
    pub radius: Distance,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Patches {
    pub share: Fraction,
    pub size: Distance,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Site {
    pub name: Name,
    pub title: Option<Name>,
    pub realm: Option<Name>,
    pub at: Spanned<Point>,
    pub radius: Within<0, 1000>,
    /// Metres round its middle that no monster enters.
    pub safe: Option<Within<1, 1000>>,
    pub height: Option<Spanned<Height>>,
    pub ground: Option<Ground>,
    pub cover: Option<Cover>,
    #[serde(default)]
    pub yards: Vec<Spanned<Yard>>,
    #[serde(default)]
    pub streets: Vec<Spanned<Vec<Point>>>,
    #[serde(default)]
    pub things: Things,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Yard {
    pub area: Area,
    pub ground: Option<Ground>,
    pub cover: Option<Cover>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Road {
    #[serde(deserialize_with = "list")]
    pub through: Vec<Name>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Plan {
    pub name: Name,
    /// Another plan, which supplies whatever this one leaves out.
    pub like: Option<Name>,
    pub walls: Option<Name>,
    pub roof: Option<Name>,
    pub trim: Option<Name>,
    pub masonry: Option<Name>,
    pub shutters: Option<Name>,
    pub framed: Option<bool>,
    #[serde(default)]
    pub wings: Vec<Spanned<Wing>>,
    #[serde(default)]
    pub chimneys: Vec<Spanned<Point>>,
    #[serde(default)]
    pub things: Things,
    #[serde(default)]
    pub room: Vec<Room>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Wing {
    pub area: Area,
    pub storeys: Option<Whole<1, 8>>,
    pub ridge: Option<Compass>,
    pub pitch: Option<Within<15, 75>>,
    #[serde(default)]
    pub hipped: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Room {
    pub area: Spanned<Area>,
    #[serde(default)]
    pub storey: Whole<-4, 7>,
    pub walls: Option<Name>,
    pub floor: Option<Name>,
    pub ceiling: Option<Name>,
    #[serde(default)]
    pub doors: Openings,
    #[serde(default)]
    pub arches: Openings,
    #[serde(default)]
    pub windows: Openings,
    pub stairs: Option<Spanned<Stairs>>,
    #[serde(default)]
    pub things: Things,
}

/// For each wall, where along it (east or north of the plan's origin) the openings' middles are.
#[derive(Debug, Default)]
pub(crate) struct Openings(pub BTreeMap<Compass, Vec<Spanned<Coordinate>>>);

// `north` and `North` are two keys but one wall.
impl<'de> Deserialize<'de> for Openings {
    fn deserialize<D: serde::Deserializer<'de>>(written: D) -> Result<Self, D::Error> {
        let mut walls = BTreeMap::<Compass, Vec<_>>::new();
        for (wall, List(middles)) in BTreeMap::<String, _>::deserialize(written)? {
            let wall: Result<Compass, D::Error> =
                Deserialize::deserialize(wall.into_deserializer());
            walls.entry(wall?).or_default().extend(middles);
        }
        Ok(Self(walls))
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stairs {
    pub area: Area,
    pub rises: Compass,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Dungeon {
    pub name: Name,
    pub title: Option<Name>,
    pub landblock: LandblockNumbers,
    #[serde(default)]
    pub at: Point,
    pub tile: Option<Whole<4, 12>>,
    pub walls: Option<Name>,
    pub floor: Option<Name>,
    pub trim: Option<Name>,
    /// Maps, the highest first.
    #[serde(deserialize_with = "list")]
    pub levels: Vec<Spanned<String>>,
    #[serde(default)]
    pub legend: BTreeMap<Name, Tile>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Tile {
    pub height: Option<Within<3, 20>>,
    pub walls: Option<Name>,
    pub floor: Option<Name>,
    pub things: Things,
    pub on_wall: Things,
    pub column: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sky {
    pub name: Name,
    pub like: Option<Name>,
    pub chance: Option<Within<0, 1000>>,
    pub tint: Option<Exactly<3, Within<0, 4>>>,
    pub visibility: Option<Distance>,
}
