//! The part of a character that only its actions change, each in a transaction.

use std::collections::{BTreeMap, BTreeSet};

use rules::Stats;
use types::{ObjectId, creation::Looks, options::Switches};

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
}

impl Sheet {
    /// Everyone has it from the start.
    pub const FIRST_TITLE: u32 = 1;

    pub fn new(stats: Stats) -> Self {
        Self {
            stats,
            title: Self::FIRST_TITLE,
            titles: [Self::FIRST_TITLE].into(),
            ..Self::default()
        }
    }
}
