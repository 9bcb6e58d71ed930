//! What attacks and spells both need: the right stance, free hands and an enemy.

use std::time::Duration;

use api::{Refusal, Target, objects::Kind};
use types::ObjectId;
use wire::{Action, CombatMode};

use crate::{
    names,
    objects::{is_dead, kind_of},
    state::State,
    task::Task,
};

/// Longer than any swing or change of stance.
pub(super) const SETTLING: Duration = Duration::from_secs(8);

/// The one that suits what is wielded.
pub(super) fn suitable_mode(state: &State) -> CombatMode {
    rules::combat::mode_for(state.inventory.wielded().values().copied().collect())
}

/// A server does not answer a request for the mode that it has, so none is sent.
pub(super) async fn take(task: &Task, mode: CombatMode) -> Result<(), Refusal> {
    task.player()?;
    let is_taken = |state: &State| state.character.combat_mode() == mode;
    if task.with(|state| is_taken(state)) {
        return Ok(());
    }
    task.act(Action::SetCombatMode(mode));
    task.wait_for(SETTLING, |state| task.complaint().map(Err).or(is_taken(state).then_some(Ok(()))))
        .await?
}

/// Ends the attack that the server has under way, if there is one.
pub(super) async fn break_off(task: &Task) -> Result<(), Refusal> {
    if task.with(|state| state.combat.engaged.is_none()) {
        return Ok(());
    }
    task.act(Action::CancelAttack);
    // A server says nothing if it has no attack, so silence ends it as well.
    task.wait_for(SETTLING, |state| state.combat.engaged.is_none().then_some(())).await.ok();
    task.with(|state| state.combat.engaged = None);
    task.player().map(drop)
}

/// The same, and a fight waits until this command has ended.
pub(super) async fn interrupt(task: &Task) -> Result<(), Refusal> {
    task.with(|state| state.combat.interrupter = state.combat.fighter.map(|_| task.id));
    break_off(task).await
}

/// A living creature of that name, or else the selected monster, or else the nearest.
pub(super) fn enemy(state: &State, named: Option<&Target>) -> Result<ObjectId, Refusal> {
    let Some(target) = named else {
        let selected = state.objects.selection.and_then(|id| state.objects.get(id));
        let selected =
            selected.filter(|it| kind_of(it) == Kind::Monster && !is_dead(it)).map(|it| it.guid);
        return selected.or_else(|| names::nearest(state, Kind::Monster)).ok_or(Refusal::NoEnemy);
    };
    let among = |kind| {
        names::find_where(state, target, |it| {
            kind_of(it) == kind && !is_dead(it) && Some(it.guid) != state.objects.player()
        })
    };
    among(Kind::Monster).or_else(|_| among(Kind::Player)).or_else(|_| {
        let other = names::find_where(state, target, |it| !is_dead(it))?;
        Err(Refusal::NotAttackable { name: state.objects.name(other) })
    })
}
