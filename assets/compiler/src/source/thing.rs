//! Whatever stands somewhere: on a site, in a room or on a dungeon's tile.

use std::{f32::consts::TAU, fmt};

use content::PLAYER;
use dat::Frame;
use glam::Vec2;
use serde::{Deserialize, Deserializer, de};
use toml::Spanned;
use types::Heading;

use super::{
    MAX_TEXT, Point,
    goods::{Gift, Lot, Lots, Seconds, Shop},
    lenient::List,
    numbers::{Whole, Within},
    story::LaterGreetings,
};

const USUAL_RESPAWN_SECONDS: u32 = 120;

#[derive(Debug)]
pub(crate) struct Thing {
    pub kind: Kind,
    at: Vec2,
    up: f32,
    /// Of the building whose `things` list it.
    pub storey: Option<i32>,
    pub is_in_a_building: bool,
    facing: Heading,
    count: u16,
    pattern: Pattern,
}

#[derive(Debug)]
pub(crate) enum Kind {
    Model {
        model: String,
    },
    Sign {
        model: String,
        name: String,
        text: String,
    },
    Building {
        plan: String,
        /// Added to the plan's own, in this building alone.
        things: Vec<Spanned<Thing>>,
    },
    Sound {
        name: String,
    },
    Person {
        outfit: String,
        name: String,
        says: Vec<String>,
        roam: f32,
        shop: Option<Shop>,
        gifts: Vec<Gift>,
        later: Vec<LaterGreetings>,
    },
    Barrier {
        name: String,
        lock: Option<String>,
        is_secret: bool,
    },
    Lever {
        name: String,
    },
    Rings {
        /// What it and its twin have in common.
        pair: String,
        name: String,
        lock: Option<String>,
    },
    Chest {
        name: String,
        holds: Lots,
        lock: Option<String>,
        refill: Option<u32>,
    },
    Item {
        item: String,
        amount: u32,
        refill: Option<u32>,
    },
    Animal {
        model: String,
        name: String,
        roam: f32,
    },
    Monster {
        name: String,
        respawn: u32,
        ambush: Option<String>,
    },
    Portal {
        to: String,
        name: String,
    },
    Lifestone {
        name: String,
    },
    Gate {
        name: String,
        terms: GateTerms,
    },
    Place {
        name: String,
    },
}

#[derive(Debug)]
pub(crate) struct GateTerms {
    pub is_hidden: bool,
    pub crystal: Option<String>,
    pub charge: Option<Lot>,
    pub iris: Option<String>,
}

impl Kind {
    /// How far scenery has to keep from it, if it has to at all.
    pub(crate) fn elbow_room(&self) -> Option<f32> {
        match self {
            Self::Model { .. } | Self::Animal { .. } | Self::Item { .. } | Self::Sound { .. } => {
                None
            }
            Self::Gate { .. } => Some(6.0),
            _ => Some(2.0),
        }
    }
}

#[derive(Debug)]
enum Pattern {
    Row { step: Vec2 },
    Ring { radius: f32 },
}

impl Thing {
    /// Where each copy stands, relative to what holds the thing.
    pub(crate) fn frames(&self) -> impl Iterator<Item = Frame> {
        (0..self.count).map(|copy| {
            let (offset, turn) = match self.pattern {
                Pattern::Row { step } => (step * f32::from(copy), 0.0),
                Pattern::Ring { radius } => {
                    let angle = TAU * f32::from(copy) / f32::from(self.count);
                    (-Vec2::from_angle(-angle).perp() * radius, angle.to_degrees())
                }
            };
            let origin = (self.at + offset).extend(self.up);
            Frame { origin, orientation: self.facing.turned(turn).rotation() }
        })
    }

    pub(crate) fn is_sunken(&self) -> bool {
        self.up < 0.0
    }

    pub(crate) fn count(&self) -> usize {
        self.count.into()
    }
}

/// A thing as it is written.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Keys {
    model: Option<String>,
    building: Option<String>,
    things: Option<Vec<Spanned<Thing>>>,
    storey: Option<Whole<-4, 7>>,
    sound: Option<String>,
    person: Option<String>,
    animal: Option<String>,
    monster: Option<String>,
    respawn: Option<Seconds>,
    portal: Option<String>,
    lifestone: Option<String>,
    gate: Option<String>,
    place: Option<String>,
    chest: Option<String>,
    item: Option<String>,
    barrier: Option<String>,
    secret: Option<bool>,
    lever: Option<String>,
    rings: Option<String>,
    ambush: Option<String>,
    hidden: Option<bool>,
    crystal: Option<String>,
    charge: Option<Lot>,
    iris: Option<String>,
    later: Option<Vec<LaterGreetings>>,
    lock: Option<String>,
    holds: Option<List<Lot>>,
    amount: Option<Whole<1, 25_000>>,
    refill: Option<Seconds>,
    shop: Option<Shop>,
    gifts: Option<Vec<Gift>>,

    name: Option<String>,
    text: Option<String>,
    says: Option<List<String>>,
    roam: Option<Within<0, 100>>,

    at: Point,
    up: Within<-100, 100>,
    facing: Within<-360, 360>,
    count: Option<Whole<1, 200>>,
    step: Option<Point>,
    ring: Option<Within<0, 500>>,
}

impl Keys {
    /// Takes the keys that belong to the first kind named.
    fn take_kind(&mut self) -> Result<Kind, &'static str> {
        let mut name_or = |default: &str| self.name.take().unwrap_or_else(|| capitalised(default));
        let mut roam = || self.roam.take().unwrap_or_default().0;
        let mut refill = || self.refill.take().map(|seconds| seconds.0 as u32);
        let stock = |name: Option<String>| name.map(|name| name.to_lowercase());
        Ok(if let Some(model) = stock(self.model.take()) {
            match self.text.take() {
                Some(text) => Kind::Sign { name: name_or(&model), model, text },
                None => Kind::Model { model },
            }
        } else if let Some(outfit) = stock(self.person.take()) {
            let says = match self.says.take() {
                Some(List(lines)) => lines.into_iter().map(Spanned::into_inner).collect(),
                None => vec![format!("Well met, {PLAYER}.")],
            };
            let (shop, gifts) = (self.shop.take(), self.gifts.take().unwrap_or_default());
            Kind::Person {
                name: name_or(&outfit),
                outfit,
                says,
                roam: roam(),
                shop,
                gifts,
                later: self.later.take().unwrap_or_default(),
            }
        } else if let Some(name) = self.barrier.take() {
            Kind::Barrier {
                name,
                lock: self.lock.take(),
                is_secret: self.secret.take().unwrap_or_default(),
            }
        } else if let Some(name) = self.lever.take() {
            Kind::Lever { name }
        } else if let Some(pair) = self.rings.take() {
            Kind::Rings { pair, name: name_or("Transport Rings"), lock: self.lock.take() }
        } else if let Some(name) = self.chest.take() {
            let holds = self.holds.take().map(|it| it.0).unwrap_or_default();
            Kind::Chest { name, holds, lock: self.lock.take(), refill: refill() }
        } else if let Some(item) = self.item.take() {
            Kind::Item {
                item,
                amount: self.amount.take().map_or(1, |it| it.0 as u32),
                refill: refill(),
            }
        } else if let Some(model) = stock(self.animal.take()) {
            Kind::Animal { name: name_or(&model), model, roam: roam() }
        } else if let Some(name) = self.monster.take() {
            Kind::Monster {
                name,
                respawn: self.respawn.take().map_or(USUAL_RESPAWN_SECONDS, |it| it.0 as u32),
                ambush: self.ambush.take(),
            }
        } else if let Some(to) = self.portal.take() {
            Kind::Portal { name: name_or(&format!("portal to {to}")), to }
        } else if let Some(plan) = self.building.take() {
            let mut things = self.things.take().unwrap_or_default();
            things.iter_mut().for_each(|it| it.get_mut().is_in_a_building = true);
            Kind::Building { plan, things }
        } else if let Some(name) = self.sound.take() {
            Kind::Sound { name }
        } else if let Some(name) = self.lifestone.take() {
            Kind::Lifestone { name }
        } else if let Some(name) = self.gate.take() {
            let (is_hidden, crystal) =
                (self.hidden.take().unwrap_or_default(), self.crystal.take());
            Kind::Gate {
                name,
                terms: GateTerms {
                    is_hidden,
                    crystal,
                    charge: self.charge.take(),
                    iris: self.iris.take(),
                },
            }
        } else {
            let name = self.place.take().ok_or(
                "a thing needs one of the keys `model`, `building`, `person`, `animal`, \
                 `monster`, `portal`, `lifestone`, `gate`, `chest`, `item`, `barrier`, `lever`, \
                 `rings`, `sound` and `place`",
            )?;
            Kind::Place { name }
        })
    }

    fn texts(&self) -> [(&'static str, &Option<String>); 21] {
        [
            ("barrier", &self.barrier),
            ("lever", &self.lever),
            ("rings", &self.rings),
            ("ambush", &self.ambush),
            ("crystal", &self.crystal),
            ("iris", &self.iris),
            ("model", &self.model),
            ("building", &self.building),
            ("person", &self.person),
            ("animal", &self.animal),
            ("monster", &self.monster),
            ("portal", &self.portal),
            ("lifestone", &self.lifestone),
            ("gate", &self.gate),
            ("place", &self.place),
            ("chest", &self.chest),
            ("sound", &self.sound),
            ("item", &self.item),
            ("lock", &self.lock),
            ("name", &self.name),
            ("text", &self.text),
        ]
    }

    fn check_texts(&self) -> Result<(), String> {
        let single = self.texts().into_iter().filter_map(|(key, text)| Some((key, text.as_ref()?)));
        let says = self.says.iter().flat_map(|lines| &lines.0);
        let mut texts = single.chain(says.map(|line| ("says", line.get_ref())));
        match texts.find(|(_, text)| !(1..=MAX_TEXT).contains(&text.trim().chars().count())) {
            Some((key, _)) => Err(format!("`{key}` must have 1 to {MAX_TEXT} characters")),
            None => Ok(()),
        }
    }

    fn left_over(&self) -> Option<&'static str> {
        let others = [
            ("says", self.says.is_some()),
            ("things", self.things.is_some()),
            ("roam", self.roam.is_some()),
            ("shop", self.shop.is_some()),
            ("gifts", self.gifts.is_some()),
            ("holds", self.holds.is_some()),
            ("amount", self.amount.is_some()),
            ("refill", self.refill.is_some()),
            ("respawn", self.respawn.is_some()),
            ("secret", self.secret.is_some()),
            ("hidden", self.hidden.is_some()),
            ("charge", self.charge.is_some()),
            ("later", self.later.is_some()),
        ];
        let keys = self.texts().map(|(key, text)| (key, text.is_some()));
        keys.into_iter().chain(others).find_map(|(key, is_set)| is_set.then_some(key))
    }
}

// With `#[serde(try_from)]`, a mistake would be blamed on the first line of the whole list.
impl<'de> Deserialize<'de> for Thing {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Table;

        impl<'de> de::Visitor<'de> for Table {
            type Value = Thing;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(r#"a thing, such as { model = "oak", at = [3, 4] }"#)
            }

            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Thing, A::Error> {
                let keys = Keys::deserialize(de::value::MapAccessDeserializer::new(map))?;
                keys.try_into().map_err(de::Error::custom)
            }
        }

        deserializer.deserialize_map(Table)
    }
}

impl TryFrom<Keys> for Thing {
    type Error = String;

    fn try_from(mut keys: Keys) -> Result<Self, String> {
        keys.check_texts()?;
        let kind = keys.take_kind()?;
        if let Some(key) = keys.left_over() {
            return Err(format!("`{key}` does not go with this thing's other keys"));
        }
        let pattern = match (keys.count, keys.step, keys.ring) {
            (None, None, None) => Pattern::Row { step: Vec2::ZERO },
            (Some(_), Some(Point(step)), None) => Pattern::Row { step },
            (Some(_), None, Some(Within(radius))) => Pattern::Ring { radius },
            _ => return Err("several copies need `count`, and either `step` or `ring`".to_owned()),
        };
        Ok(Self {
            kind,
            at: keys.at.0,
            up: keys.up.0,
            storey: keys.storey.map(|it| it.0),
            is_in_a_building: false,
            facing: Heading::from_degrees(keys.facing.0),
            count: keys.count.map_or(1, |count| count.0 as u16),
            pattern,
        })
    }
}

/// With [`PLAYER`] in the letter case that the host looks for.
pub(crate) fn with_player(line: &str) -> String {
    let mut said = line.to_owned();
    for (at, _) in line.to_ascii_lowercase().match_indices(PLAYER) {
        said.replace_range(at..at + PLAYER.len(), PLAYER);
    }
    said
}

fn capitalised(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
