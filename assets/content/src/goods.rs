//! A world's kinds of item, and the ways in which players come by them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use types::{
    Position,
    item::{COIN_CLASS, ItemType},
    stats::SkillId,
};

use crate::{error::Fault, item::ItemKind, look::Look};

/// The kinds of item, by the names that stay the same from one build of a world to the next.
/// Every kind that loaded content can hand out is here.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Items(pub BTreeMap<String, ItemKind>);

/// So many of one kind, which may be more than one stack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lot {
    pub item: String,
    #[serde(default = "one")]
    pub count: u32,
}

/// What fills one slot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stack<'a> {
    pub name: &'a str,
    pub kind: &'a ItemKind,
    pub count: u32,
}

/// What each character is given, once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Kits {
    pub everyone: Vec<Lot>,
    /// For each skill that is trained or specialised.
    pub trained: BTreeMap<SkillId, Vec<Lot>>,
    /// Known to whoever is trained in the skill, from the start or later.
    pub spells: BTreeMap<SkillId, Vec<u32>>,
}

/// It opens by its motion table's On and shuts by its Off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chest {
    pub name: String,
    pub position: Position,
    pub look: Look,
    #[serde(default)]
    pub contents: Vec<Lot>,
    #[serde(default)]
    pub lock: Option<Lock>,
    /// So long after it was opened, it gets back what it lacks of `contents` and locks again.
    /// Left out, it is filled only once.
    #[serde(default)]
    pub refill_seconds: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lock {
    /// What the keys that fit it name.
    pub name: String,
    /// For the Lockpick skill.
    pub difficulty: u32,
}

/// One stack that lies in the world for anyone to take.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LooseItem {
    pub item: String,
    #[serde(default = "one")]
    pub count: u32,
    pub position: Position,
    /// So long after it was taken, another lies there. Left out, there is only ever one.
    #[serde(default)]
    pub refill_seconds: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shop {
    /// The kinds on sale, which never run out.
    pub stock: Vec<String>,
    pub buys: ItemType,
    /// What multiplies an item's value when the vendor buys it, and when the vendor sells it.
    pub pays: f32,
    pub charges: f32,
}

/// Something that a townsperson accepts, and what the giver gets for it each time.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Gift {
    /// One is taken from a stack of this kind. Left out, all of anything is taken.
    pub item: Option<String>,
    /// Told to the giver, unless it is empty. `{player}` stands for the giver's name.
    pub says: String,
    pub gives: Vec<Lot>,
    pub experience: u32,
    /// A number in the files' table of titles.
    pub title: Option<u32>,
}

fn one() -> u32 {
    1
}

impl Items {
    pub fn get(&self, name: &str) -> Option<&ItemKind> {
        self.0.get(name)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &ItemKind)> {
        self.0.iter().map(|(name, kind)| (name.as_str(), kind))
    }

    pub fn of_class(&self, class: u32) -> Option<(&str, &ItemKind)> {
        self.iter().find(|(_, kind)| kind.class == class)
    }

    /// `None` in a world that has no items.
    pub fn coins(&self) -> Option<(&str, &ItemKind)> {
        self.of_class(COIN_CLASS)
    }

    pub fn salvage_bag(&self, material: u32) -> Option<(&str, &ItemKind)> {
        self.iter().find(|(_, kind)| {
            kind.item_type == ItemType::SALVAGE && kind.material == Some(material)
        })
    }

    /// Divides lots into as few stacks as hold each.
    pub fn stacks<'a>(
        &'a self,
        lots: impl IntoIterator<Item = &'a Lot>,
    ) -> impl Iterator<Item = Stack<'a>> {
        let known = lots.into_iter().filter_map(|lot| Some((lot, self.get(&lot.item)?)));
        known.flat_map(|(lot, kind)| {
            let full = kind.max_stack.max(1);
            (0..lot.count).step_by(full.into()).map(move |before| Stack {
                name: &lot.item,
                kind,
                count: (lot.count - before).min(full.into()),
            })
        })
    }
}

impl Lot {
    const MAX_STACKS: u32 = 100;

    pub fn new(item: &str, count: u32) -> Self {
        Self { item: item.to_owned(), count }
    }

    /// Whether the count suits its kind.
    pub fn check(&self, kind: &ItemKind) -> Result<(), Fault> {
        let most = Self::MAX_STACKS * u32::from(kind.max_stack);
        if (1..=most).contains(&self.count) { Ok(()) } else { Err(Fault::Count(most)) }
    }
}

impl Kits {
    /// An item that several skills bring is given once.
    pub fn for_skills(&self, is_trained: impl Fn(SkillId) -> bool) -> impl Iterator<Item = &Lot> {
        let trained = self.trained.iter().filter(move |(skill, _)| is_trained(**skill));
        let mut given = BTreeMap::new();
        let lots = trained.flat_map(|(skill, lots)| lots.iter().map(move |lot| (skill, lot)));
        let once =
            lots.filter(move |&(skill, lot)| *given.entry(&lot.item).or_insert(skill) == skill);
        self.everyone.iter().chain(once.map(|(_, lot)| lot))
    }
}

impl Chest {
    /// How many items every chest holds, and how many packs.
    pub const CAPACITY: u8 = 120;
    pub const PACK_CAPACITY: u8 = 10;

    pub fn check(&self, items: &Items) -> Result<(), Fault> {
        let slots = items.stacks(&self.contents).count();
        if slots <= Self::CAPACITY.into() { Ok(()) } else { Err(Fault::Overfull(slots)) }
    }
}

impl LooseItem {
    pub fn check(&self, kind: &ItemKind) -> Result<(), Fault> {
        let is_one_stack = (1..=kind.max_stack.into()).contains(&self.count);
        if is_one_stack { Ok(()) } else { Err(Fault::NotOneStack(kind.max_stack)) }
    }
}

impl Shop {
    /// With other rates, buying from one vendor and selling to another could make a profit.
    pub fn check(&self) -> Result<(), Fault> {
        let is_fair = (0.0..=1.0).contains(&self.pays) && (1.0..=100.0).contains(&self.charges);
        if is_fair { Ok(()) } else { Err(Fault::Rates) }
    }
}
