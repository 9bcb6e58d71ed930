//! Which commands part with something of the player's.

use api::{
    ClientState, Command, Target, character, inventory, magic, plugins::Permission, trade, vendors,
};
use types::ObjectId;

/// It also pins a move to the player's own pack or stack, so that it cannot come to mean a chest's.
pub(crate) fn needed(command: &mut Command, state: &ClientState) -> Option<Permission> {
    use inventory::Command as Inventory;
    let held = &state.inventory;
    match command {
        Command::Inventory(Inventory::Drop { .. }) => Some(Permission::Drop),
        Command::Inventory(Inventory::Put { pack, .. }) => {
            let main = state.player.into_iter().flat_map(|id| [(id, "main"), (id, "main pack")]);
            pin(pack, held.packs.iter().map(|it| (it.id, &*it.name)).chain(main))
        }
        Command::Inventory(Inventory::Merge { item, into, .. }) => {
            let others = held.carried().filter(|id| item.to_string() != id.to_string());
            pin(into, others.filter_map(|id| Some((id, &*held.items.get(&id)?.name))))
        }
        Command::Inventory(Inventory::Give { .. }) => Some(Permission::Give),
        Command::Vendors(vendors::Command::Sell(_)) => Some(Permission::Sell),
        Command::Trade(
            trade::Command::Open(_) | trade::Command::Offer { .. } | trade::Command::Accept,
        ) => Some(Permission::Trade),
        Command::Inventory(Inventory::Salvage(_))
        | Command::Magic(magic::Command::Forget(_))
        | Command::Character(character::Command::AbandonContract(_)) => Some(Permission::Destroy),
        _ => None,
    }
}

/// To put a thing anywhere but among the player's `own` is to drop it.
fn pin<'a>(
    target: &mut Target,
    mut own: impl Iterator<Item = (ObjectId, &'a str)>,
) -> Option<Permission> {
    let typed = target.to_string();
    let found = own.find(|(id, name)| {
        [*name, &id.to_string(), &id.0.to_string()].iter().any(|it| it.eq_ignore_ascii_case(&typed))
    });
    let Some((id, _)) = found else { return Some(Permission::Drop) };
    *target = id.into();
    None
}
