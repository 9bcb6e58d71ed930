//! What navigation keeps for an account. Its JSON is a stored format.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use shared::Saved;
use types::places::Portal;

const MAX_PORTALS: usize = 2000;
/// Two portals nearer than this, in metres, are the same one.
const SAME: f32 = 2.0;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    /// Those that have been gone through, oldest first.
    pub(crate) portals: Vec<Portal>,
    /// The chat lines that routes may type.
    pub(crate) trusted_lines: BTreeSet<String>,
}

pub(crate) fn is_same(one: &Portal, other: &Portal) -> bool {
    one.at.distance_to(&other.at) < SAME
}

/// Returns whether that was news.
pub(crate) fn learn(memory: &Saved<Memory>, portal: Portal) -> bool {
    let is_known =
        |it: &Portal| is_same(it, &portal) && it.leads_to.distance_to(&portal.leads_to) < SAME;
    let is_news = !memory.look(|it| it.portals.iter().any(is_known));
    if is_news {
        memory.change(|Memory { portals, .. }| {
            portals.retain(|it| !is_same(it, &portal));
            portals.drain(..portals.len().saturating_sub(MAX_PORTALS - 1));
            portals.push(portal);
        });
    }
    is_news
}
