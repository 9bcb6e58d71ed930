//! Attacking. The server repeats and ends each request; this asks again until the fight is over.

use std::time::Duration;

use api::{
    Answer, Outcome, Refusal, Target,
    combat::{Command, Ending},
};
use types::ObjectId;
use wire::{Action, AttackHeight, CombatMode};

use super::{
    navigation,
    stances::{self, SETTLING},
};
use crate::{
    objects::is_dead,
    state::State,
    task::{ANSWER_LIMIT, Task},
};

/// After an interruption, a fighter goes back only to a target that is this near, in metres.
const STILL_ENGAGED: f32 = 8.0;
/// An archer goes nearer from beyond this.
const BOWSHOT: f32 = 35.0;

pub(super) async fn run(command: Command, task: &Task) -> Outcome {
    match command {
        Command::Attack(target) => return attack(task, target.as_ref(), true).await,
        Command::Strike(target) => return attack(task, target.as_ref(), false).await,
        Command::Disengage => disengage(task).await?,
        Command::Stance { on: true } => {
            task.take_turn().await;
            stances::take(task, task.with(|state| stances::suitable_mode(state))).await?;
        }
        Command::Stance { on: false } => {
            disengage(task).await?;
            stances::take(task, CombatMode::PEACE).await?;
        }
        Command::SetPower(power) => {
            adjust(task, |it| it.power = if power.is_nan() { 0.0 } else { power.clamp(0.0, 1.0) })
        }
        Command::SetHeight(height) => adjust(task, |it| it.height = height),
    }
    Ok(Answer::Done)
}

async fn disengage(task: &Task) -> Result<(), Refusal> {
    task.with(|state| state.combat.stop_fighting());
    stances::break_off(task).await
}

/// A request during an attack changes its next swing.
fn adjust(task: &Task, change: impl FnOnce(&mut api::combat::Combat)) {
    task.with(|state| {
        change(&mut state.combat.shown);
        if let Some(target) = state.combat.engaged.filter(|&it| {
            state.combat.shown.target == Some(it) && state.combat.interrupter.is_none()
        }) {
            state.act(request(state, target));
        }
    });
}

fn request(state: &State, target: ObjectId) -> Action {
    let (height, power) =
        (AttackHeight(state.combat.shown.height as u32), state.combat.shown.power);
    match state.character.combat_mode() {
        CombatMode::MISSILE => Action::MissileAttack { target, height, accuracy: power },
        _ => Action::MeleeAttack { target, height, power },
    }
}

async fn attack(task: &Task, named: Option<&Target>, persists: bool) -> Outcome {
    task.player()?;
    let target = task.with(|state| stances::enemy(state, named))?;
    let (name, teleports) = (task.name(target), task.with(|state| state.travel.teleports()));
    task.with(|state| {
        (state.combat.fighter, state.combat.shown.target) = (Some(task.id), Some(target));
        state.objects.selection = Some(target);
        state.combat.has_swung = false;
    });
    let ending = |state: &State| match state.objects.get(target) {
        _ if state.character.is_dead() => Some(Ending::Died),
        Some(desc) if is_dead(desc) => Some(Ending::Killed),
        Some(_)
            if state.combat.fighter == Some(task.id) && state.travel.teleports() == teleports =>
        {
            None
        }
        _ => Some(Ending::Lost),
    };
    let mut has_fought = false;
    let outcome = loop {
        match round(task, target, ending).await {
            Ok(Some(ending)) => break ending,
            Ok(None) if persists => has_fought = true,
            Err(refusal) if !has_fought && !task.with(|state| state.combat.has_swung) => {
                return Err(refusal);
            }
            Ok(None) | Err(_) => break Ending::Lost,
        }
    };
    // The next command will want free hands and the corpse, or else the trip to the lifestone begun.
    task.with(|state| state.combat.on_command_ended(task.id));
    let is_over = |state: &State| match outcome {
        Ending::Killed => {
            state.objects.get(target).is_none() && state.combat.engaged != Some(target)
        }
        Ending::Died => state.travel.teleports() != teleports,
        Ending::Lost => true,
    };
    task.wait_for(SETTLING, |state| is_over(state).then_some(())).await.ok();
    Ok(Answer::Fought { outcome, guid: target, name })
}

/// One request, from the stance to the server's last word on it. `None` if the fight can go on.
async fn round(
    task: &Task,
    target: ObjectId,
    ending: impl Fn(&State) -> Option<Ending>,
) -> Result<Option<Ending>, Refusal> {
    // A server cannot change an attack's target, and a weapon may be on its way to the hand.
    stances::break_off(task).await?;
    task.take_turn().await;
    let mode = task.with(|state| stances::suitable_mode(state));
    if mode == CombatMode::MAGIC {
        return Err(Refusal::HoldingCaster);
    }
    if task.with(|state| ending(state).is_none()) {
        stances::take(task, mode).await?;
    }
    task.give_up_turn();
    if mode == CombatMode::MELEE
        || task.with(|it| it.objects.distance_to(target)).is_some_and(|it| it > BOWSHOT)
    {
        let is_near_enough = |state: &State| {
            mode != CombatMode::MELEE
                && state.objects.distance_to(target).is_some_and(|it| it <= BOWSHOT)
        };
        navigation::approach(task, target, |state| {
            ending(state).is_some() || is_near_enough(state)
        })
        .await?;
    }

    let power = task.with(|state| {
        state.combat.shown.charging_since = Some(state.out.now.seconds());
        state.combat.shown.power
    });
    if let Ok(ending) = task.wait_for(Duration::from_secs_f32(power), &ending).await {
        return Ok(Some(ending));
    }
    if task.with(|state| state.combat.interrupter.is_none()) {
        task.act(task.with(|state| request(state, target)));
    }
    loop {
        let charging = task.with(|state| state.combat.shown.charging_since);
        let has_news = |state: &State| {
            ending(state).is_some()
                || state.combat.engaged.is_none()
                || state.combat.shown.charging_since != charging
        };
        let news = task.wait_for(ANSWER_LIMIT, |state| has_news(state).then_some(())).await;
        news.inspect_err(|_| task.with(|state| state.combat.engaged = None))?;
        match task.with(|state| (ending(state), state.combat.engaged)) {
            (None, Some(_)) => {}
            (None, None) => return resume(task, target, ending).await,
            (ending, _) => return Ok(ending),
        }
    }
}

/// The server has ended a request while both sides live.
async fn resume(
    task: &Task,
    target: ObjectId,
    ending: impl Fn(&State) -> Option<Ending>,
) -> Result<Option<Ending>, Refusal> {
    if task.with(|state| state.combat.interrupter.is_some()) {
        let is_free = |state: &State| {
            ending(state).map(Some).or(state.combat.interrupter.is_none().then_some(None))
        };
        let ending = task.wait_for(ANSWER_LIMIT, is_free).await?;
        let may_go_on = task.with(|state| match stances::suitable_mode(state) {
            CombatMode::MELEE => {
                state.objects.distance_to(target).is_some_and(|it| it <= STILL_ENGAGED)
            }
            mode => mode == CombatMode::MISSILE,
        });
        return Ok(ending.or((!may_go_on).then_some(Ending::Lost)));
    }
    match (task.complaint(), task.with(|state| (state.combat.has_steered, state.combat.has_swung)))
    {
        (Some(complaint), _) => Err(complaint),
        (None, (true, _)) => Ok(Some(Ending::Lost)),
        (None, (false, true)) => Ok(None),
        (None, (false, false)) => Err(task.refusal(wire::WeenieError::NONE)),
    }
}
