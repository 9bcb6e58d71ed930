//! The part of a character that only its actions change, each in a transaction.

use std::collections::{BTreeMap, BTreeSet};

use rules::Stats;
use types::{
    ObjectId,
    creation::Looks,
    options::{Switch, Switches},
};

use crate::gates::AddressBook;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    pub stats: Stats,
    /// `None` for a character who was not made from a CharGen table.
    pub looks: Option<Looks>,
    /// Whether it has been given the starting kit.
    pub has_kit: bool,
    pub switches: Switches,
    /// What is in each slot of the quick bar.
    pub shortcuts: BTreeMap<u32, ObjectId>,
    /// The one shown, among those earned.
    pub title: u32,
    pub titles: BTreeSet<u32>,
    /// The protocol's stage of each.
    pub contracts: BTreeMap<u32, u32>,
    pub spells: BTreeSet<u32>,
    pub spell_bars: [Vec<u32>; 8],
    /// How many of each component to keep, by class.
    pub components_wanted: BTreeMap<u32, u32>,
    /// When each spell was cast on it, on the game clock, by the spell and its caster. Some may have ended.
    pub castings: BTreeMap<(u32, ObjectId), f64>,
    pub vitae: Option<Vitae>,
    pub patron: Option<ObjectId>,
    /// The experience that it has generated for that patron.
    pub passed_up: u64,
    pub friends: BTreeSet<ObjectId>,
    pub squelched: BTreeSet<ObjectId>,
    /// The scenes that it has played, and whatever they have set.
    pub flags: BTreeSet<String>,
    /// Its kills towards each scene that asks for several, by the scene's flag.
    pub tallies: BTreeMap<String, u32>,
    /// The landmarks that it has found.
    pub found: BTreeSet<String>,
    pub address_book: AddressBook,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vitae {
    /// What is left of vitals and skills.
    pub percent: u32,
    /// The experience towards the next point.
    pub pool: u64,
    pub death_level: u32,
}

impl Sheet {
    /// Everyone has it from the start.
    pub const FIRST_TITLE: u32 = 1;

    pub fn new(stats: Stats) -> Self {
        // The game's own default ignores invitations, which only puzzles newcomers.
        let mut switches = Switches::default();
        switches.set(Switch::IGNORE_FELLOWSHIPS.index, false);
        switches.set(Switch::SHARE_LOOT.index, true);
        Self {
            stats,
            switches,
            title: Self::FIRST_TITLE,
            titles: [Self::FIRST_TITLE].into(),
            ..Self::default()
        }
    }
}
