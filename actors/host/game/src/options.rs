//! The switches and the quick bar that the host keeps for a character. None is answered.

use types::{
    ObjectId,
    options::{SHORTCUT_SLOTS, Switches},
};
use wire::Action;

use crate::{advancement::change_character, shard::Shard};

pub(crate) fn change(shard: &mut Shard, id: ObjectId, action: &Action) {
    change_character(shard, id, |tx| {
        let sheet = tx.sheet_mut(id);
        match *action {
            Action::SetOption { index, on } => sheet.switches.set(index, on),
            Action::SetOptions(ref all) => sheet.switches = Switches(all.switches),
            Action::AddShortcut(it) if it.slot < SHORTCUT_SLOTS => {
                _ = sheet.shortcuts.insert(it.slot, it.object)
            }
            Action::RemoveShortcut { slot } => _ = sheet.shortcuts.remove(&slot),
            _ => {}
        }
        Ok(())
    });
}
