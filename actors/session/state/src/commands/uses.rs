//! Any request that ends in UseDone, and whether it has really happened.
//!
//! ACE's UseDone says "no error" even when it has refused or the player never got there, and comes
//! before a portal's teleport whether or not there will be one.

use std::time::Duration;

use api::{Refusal, objects::Kind};
use types::ObjectId;
use wire::{Action, ObjectFlags};

use super::navigation;
use crate::{
    objects::{Objects, kind_of, place_of},
    state::State,
    task::{ANSWER_LIMIT, Task},
};

/// ACE takes a second to clear fog before a teleport, and a lost packet may add another.
const PORTAL_DELAY: Duration = Duration::from_secs(3);
/// Servers give up the walk to a thing after this long.
const APPROACH_LIMIT: Duration = Duration::from_secs(15);
const DEFAULT_USE_RADIUS: f32 = 0.6;
/// ACE measures reach between two bodies' edges, and we know only their origins. These are the
/// metres that the bodies may account for: any bodies, and those of a use that took suspiciously long.
const MAX_BODIES: f32 = 6.0;
const USUAL_BODIES: f32 = 2.0;

/// A vendor turns to the player before it lists its wares.
const OPENING_DELAY: Duration = Duration::from_secs(5);

/// Sends Use. A container or a shop has been used only once it has opened.
pub(super) async fn use_object(task: &Task, guid: ObjectId) -> Result<(), Refusal> {
    let name = task.name(guid);
    let (kind, was_open, listings) = task.with(|state| {
        let kind =
            state.objects.get(guid).filter(|it| place_of(it).is_some()).map(|it| kind_of(it));
        (kind, state.inventory.open() == Some(guid), state.vendors.listings)
    });
    perform(task, Action::Use(guid), guid).await?;
    let has_opened = |state: &State| match kind {
        Some(Kind::Vendor) => state.vendors.listings != listings,
        Some(Kind::Container | Kind::Corpse) => was_open || state.inventory.open() == Some(guid),
        _ => true,
    };
    if task.with(|state| has_opened(state)) {
        let is_container = matches!(kind, Some(Kind::Container | Kind::Corpse));
        return if is_container { task.until_described().await } else { Ok(()) };
    }
    if kind != Some(Kind::Vendor) && !task.weenie(guid)?.flags.contains(ObjectFlags::OPENABLE) {
        return Err(Refusal::Locked { name });
    }
    let opened = task.wait_for(OPENING_DELAY, |state| has_opened(state).then_some(())).await;
    opened.map_err(|_| task.complaint().unwrap_or(Refusal::NotOpened { name }))
}

/// The server orders the walk to `target`, if it needs one.
pub(super) async fn perform(task: &Task, action: Action, target: ObjectId) -> Result<(), Refusal> {
    task.player()?;
    navigation::approach(task, target, |_| false).await?;
    let (began, teleports, is_portal) = task.with(|state| {
        state.uses.begin(task.id);
        let flags = state.objects.get(target).map(|it| it.weenie.flags).unwrap_or_default();
        (state.out.now, state.travel.teleports(), flags.contains(ObjectFlags::PORTAL))
    });
    let has_teleported = |state: &State| state.travel.teleports() != teleports;

    task.act(action);
    let done = task.wait_for(ANSWER_LIMIT, |state| state.uses.result(task.id)).await;
    task.with(|state| state.uses.end(task.id));
    let error = done?;
    if error.is_refusal() {
        return Err(task.refusal(error));
    }
    if task.with(|state| has_teleported(state)) {
        return Ok(());
    }
    if let Some(complaint) = task.complaint() {
        return Err(complaint);
    }
    let (gap, took) = task.with(|it| (beyond_reach(&it.objects, target), it.out.now - began));
    let bodies = if took < APPROACH_LIMIT { MAX_BODIES } else { USUAL_BODIES };
    if gap.is_some_and(|gap| gap > bodies) {
        return Err(Refusal::OutOfReach);
    }
    if is_portal {
        let teleport = task.wait_for(PORTAL_DELAY, |state| has_teleported(state).then_some(()));
        return teleport.await.map_err(|_| task.complaint().unwrap_or(Refusal::NotTeleported));
    }
    Ok(())
}

/// Metres from the player to the edge of a thing's use radius. `None` if it is carried, or gone.
fn beyond_reach(objects: &Objects, target: ObjectId) -> Option<f32> {
    let radius = objects.get(target)?.weenie.details.use_radius.unwrap_or(DEFAULT_USE_RADIUS);
    Some(objects.distance_to(target)? - radius)
}
