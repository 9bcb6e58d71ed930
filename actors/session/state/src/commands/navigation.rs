//! Turns names into what navigation can go to, and passes its commands on.

use api::{
    Answer, Outcome, Refusal, Target,
    navigation::{Command, Destination, Place},
};
use types::ObjectId;
use wire::names::key;

use crate::{
    delegation::Returned, names, objects::place_of, output::Effect, state::State, task::Task,
};

/// A server does the last few metres itself.
const AT_HAND: f32 = 3.0;

pub(super) async fn run(command: Command, task: &Task) -> Outcome {
    let command = match command {
        Command::Places => {
            let places = task.with(|state| state.gates.places.named.clone());
            let places = places.into_iter().map(|it| Place { name: it.name, spot: it.at.into() });
            return Ok(Answer::Places { places: places.collect() });
        }
        Command::Goto(Destination::Name(name)) => {
            Command::Goto(task.with(|state| find(state, &name))?)
        }
        // One who is not in sight may be another of the player's characters.
        Command::Follow { leader, assists } => {
            let seen = task.with(|state| placed(state, &leader)).map(Target::Id);
            let is_whole = |it: &Target| matches!(*it, Target::Id(id) if key(&task.name(id)) == key(&leader.to_string()));
            let is_player = task.with(|state| names::other_player(state, &leader)).is_ok();
            Command::Follow {
                leader: seen.ok().filter(|it| is_player || is_whole(it)).unwrap_or(leader),
                assists,
            }
        }
        command => command,
    };
    if matches!(command, Command::Goto(_) | Command::Halt) {
        task.with(|state| state.combat.stop_fighting());
    }
    task.delegate(command).await
}

/// A whole name beats part of one, and then a place beats an object.
fn find(state: &State, name: &str) -> Result<Destination, Refusal> {
    let places = &state.gates.places.named;
    let place =
        names::pick(places.iter().map(|it| it.name.as_str()), name).map(|index| &places[index]);
    let object = placed(state, &name.into());
    let is_whole = |found: &str| key(found) == key(name);
    match place {
        Some(place)
            if is_whole(&place.name)
                || !object.as_ref().is_ok_and(|&it| is_whole(&state.objects.name(it))) =>
        {
            Ok(Destination::Exactly(place.at))
        }
        // Navigation has the list of gates.
        _ if state.gates.exist() => {
            Ok(object.map_or(Destination::Name(name.to_owned()), Destination::Object))
        }
        _ => object.map(Destination::Object),
    }
}

fn placed(state: &State, target: &Target) -> Result<ObjectId, Refusal> {
    names::find_where(state, target, |it| place_of(it).is_some())
}

/// Brings the player to something that the server's own straight walk might not reach. If no way is
/// found, the server may still try.
pub(super) async fn approach(
    task: &Task,
    guid: ObjectId,
    is_moot: impl Fn(&State) -> bool,
) -> Result<(), Refusal> {
    if !task.with(|state| state.objects.distance_to(guid)).is_some_and(|metres| metres > AT_HAND) {
        return Ok(());
    }
    match task.hand_over(Effect::Delegate(task.id, Command::Approach(guid).into()), is_moot).await {
        Some(Returned::Outcome(Err(
            refusal @ (Refusal::Superseded | Refusal::Dead | Refusal::Locked { .. }),
        ))) => Err(refusal),
        Some(_) => Ok(()),
        // To approach oneself is to stop. Nobody waits for the answer.
        None => {
            let stop = Effect::Delegate(0, Command::Approach(task.player()?).into());
            task.with(|state| state.out.push(stop));
            Ok(())
        }
    }
}
