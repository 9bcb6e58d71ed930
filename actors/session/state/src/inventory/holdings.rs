//! Turns changes to what the player has into gains and losses.
//!
//! A split or a merge comes as a loss and a gain in separate messages, and is neither. So things
//! are counted only when the server gives the player's burden, as it does after every real gain and
//! loss, and only once all of them have been described.

use std::collections::BTreeMap;

use api::Event;
use types::ObjectId;

use crate::{objects::Objects, output::Output};

pub(super) struct Holdings {
    /// By class and name. `None` until what the player came with has been counted.
    counted: Option<BTreeMap<(u32, String), Stacks>>,
    is_due: bool,
    /// What the last count had to wait for.
    undescribed: Option<ObjectId>,
}

/// How many there are in each.
type Stacks = BTreeMap<ObjectId, u32>;

impl Default for Holdings {
    fn default() -> Self {
        Self { counted: None, is_due: true, undescribed: None }
    }
}

impl Holdings {
    pub(super) fn count_again(&mut self) {
        (self.is_due, self.undescribed) = (true, None);
    }

    /// A pack's contents come after the burden that includes them.
    pub(super) fn count_pack(&mut self) {
        self.is_due = true;
    }

    pub(super) fn is_due(&self, objects: &Objects) -> bool {
        let awaited = [objects.player(), self.undescribed.or(objects.player())];
        self.is_due && awaited.into_iter().all(|id| id.is_some_and(|id| objects.get(id).is_some()))
    }

    pub(super) fn count(&mut self, owned: &[ObjectId], objects: &Objects, out: &mut Output) {
        self.undescribed = owned.iter().copied().rfind(|&item| objects.get(item).is_none());
        if self.undescribed.is_some() {
            return;
        }
        let mut now = BTreeMap::<_, Stacks>::new();
        for desc in owned.iter().filter_map(|&item| objects.get(item)) {
            let kind = (desc.weenie.class_id, objects.name(desc.guid));
            now.entry(kind).or_default().insert(desc.guid, desc.weenie.count());
        }
        if let Some(before) = &self.counted {
            let lost = surplus(before, &now).map(|(guid, name, count)| Event::ItemLost {
                guid,
                name,
                count,
            });
            let gained = surplus(&now, before).map(|(guid, name, count)| Event::ItemGained {
                guid,
                name,
                count,
            });
            lost.chain(gained).for_each(|event| out.event(event));
        }
        (self.counted, self.is_due) = (Some(now), false);
    }
}

/// Each kind of which `more` has more, with a stack that accounts for some of it.
fn surplus(
    more: &BTreeMap<(u32, String), Stacks>,
    less: &BTreeMap<(u32, String), Stacks>,
) -> impl Iterator<Item = (ObjectId, String, u32)> {
    more.iter().filter_map(|(kind, stacks)| {
        let others = less.get(kind);
        let fewer: u32 = others.into_iter().flat_map(Stacks::values).sum();
        let count = stacks.values().sum::<u32>().checked_sub(fewer).filter(|&it| it > 0)?;
        let (&guid, _) =
            stacks.iter().find(|&(id, size)| others.and_then(|it| it.get(id)) < Some(size))?;
        Some((guid, kind.1.clone(), count))
    })
}
