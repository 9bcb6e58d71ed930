//! Plays the scenes that a player's deeds set off. Each is one transaction, told of by `story_news`.

use std::sync::Arc;

use content::{
    Lot,
    story::{Outcome, Progress, Scene, Trigger},
};
use types::{ObjectId, Position};

use crate::{
    advancement,
    approach::SAME_FLOOR,
    game_state::GameState,
    locks,
    placement::To,
    purpose::{Played, Purpose},
    shard::Shard,
    transaction::{Refusal, Transaction},
};

/// Whoever is this near a kill has had a hand in it.
const WITNESS_DISTANCE: f32 = 50.0;

#[derive(Clone, Copy)]
pub(crate) enum Deed<'a> {
    Talk(ObjectId),
    Kill(&'a str),
    Use(&'a str),
    Cast(u32),
    Build,
    /// Being where it is, with what it has.
    Stand,
}

/// Returns whether a scene is played. Of those for a talk, only the first is.
pub(crate) fn on_deed(shard: &mut Shard, id: ObjectId, deed: Deed<'_>) -> bool {
    let content = Arc::clone(&shard.content);
    if !shard.players.contains_key(&id) || content.story.all_scenes().next().is_none() {
        return false;
    }
    let (here, state) = (shard.objects[id].position, shard.transactions.planned());
    let speaker = if let Deed::Talk(person) = deed { Some(person) } else { None };
    let is_speaker =
        |name: &String| speaker.is_some_and(|it| shard.objects[it].name().to_lowercase() == *name);
    let has = |lot: &Lot| state.entities.count(id, &lot.item) >= lot.count;
    let is_set_off = |scene: &&Scene| match (&scene.trigger, deed) {
        (Trigger::Talk(person), Deed::Talk(_)) => is_speaker(person),
        (Trigger::Give { lot, to }, Deed::Talk(_)) => is_speaker(to) && has(lot),
        (Trigger::Kill { monster, .. }, Deed::Kill(killed)) => monster == killed,
        (Trigger::Use(thing), Deed::Use(used)) => *thing == used.to_lowercase(),
        (Trigger::Cast(spell), Deed::Cast(cast)) => *spell == cast,
        (Trigger::Build, Deed::Build) => true,
        (Trigger::Arrive { .. }, Deed::Stand) => is_reached(&scene.trigger, &here),
        (Trigger::Carry(lot), Deed::Stand) => has(lot),
        (Trigger::Wield(item), Deed::Stand) => {
            state.entities.worn(id).any(|(it, _)| it.kind == *item)
        }
        _ => false,
    };
    let mut scenes = with_progress(state, id, |it| {
        Vec::from_iter(content.story.open_scenes(it).filter(is_set_off))
    });
    scenes.truncate(if speaker.is_some() { 1 } else { usize::MAX });
    for scene in &scenes {
        // One that is refused stays open, and is played at the next such deed.
        shard.transactions.run(|tx| advance(tx, id, scene, here, speaker)).ok();
    }
    !scenes.is_empty()
}

pub(crate) fn on_moved(shard: &mut Shard, id: ObjectId) {
    let here = shard.objects[id].position;
    if shard.content.story.all_scenes().any(|it| is_reached(&it.trigger, &here)) {
        on_deed(shard, id, Deed::Stand);
    }
}

/// Credits those who hurt a monster, and those who were there.
pub(crate) fn on_kill(
    shard: &mut Shard,
    monster: &str,
    at: &Position,
    attackers: impl Iterator<Item = ObjectId>,
) {
    let is_near = |id: &ObjectId| shard.objects[*id].position.distance_to(at) <= WITNESS_DISTANCE;
    let credited: std::collections::BTreeSet<_> =
        shard.objects.viewers_of(at.landblock()).filter(is_near).chain(attackers).collect();
    for id in credited {
        on_deed(shard, id, Deed::Kill(monster));
    }
}

pub(crate) fn on_answer(
    shard: &mut Shard,
    id: ObjectId,
    flag: &str,
    speaker: Option<ObjectId>,
    yes: bool,
) {
    let (content, here) = (Arc::clone(&shard.content), shard.objects[id].position);
    let scene = with_progress(shard.transactions.planned(), id, |it| {
        content.story.open_scenes(it).find(|it| it.flag == flag)
    });
    let answer = scene
        .and_then(|it| it.choice.as_ref())
        .and_then(|it| if yes { Some(&it.yes) } else { it.no.as_ref() });
    if let Some((scene, outcome)) = scene.zip(answer) {
        shard
            .transactions
            .run(|tx| play(tx, id, scene, outcome, here, speaker).map(Purpose::Scene))
            .ok();
    }
}

/// The open scene in which a townsperson asks for this kind of item, with how many.
pub(crate) fn wanting<'c>(
    state: &GameState,
    story: &'c content::story::Story,
    id: ObjectId,
    person: &str,
    kind: &str,
) -> Option<(&'c Scene, &'c Lot)> {
    let wants = |scene: &'c Scene| match &scene.trigger {
        Trigger::Give { lot, to } if lot.item == kind && *to == person.to_lowercase() => {
            Some((scene, lot))
        }
        _ => None,
    };
    with_progress(state, id, |it| story.open_scenes(it).find_map(wants))
}

pub(crate) fn with_progress<T>(
    state: &GameState,
    id: ObjectId,
    look: impl FnOnce(Progress<'_>) -> T,
) -> T {
    look(Progress {
        flags: &state.sheets[&id].flags,
        has_item: &|kind| state.entities.count(id, kind) > 0,
    })
}

/// What does not fit in the player's packs is left at its feet.
pub(crate) fn play(
    tx: &mut Transaction<'_>,
    id: ObjectId,
    scene: &Scene,
    outcome: &Outcome,
    feet: Position,
    speaker: Option<ObjectId>,
) -> Result<Played, Refusal> {
    outcome.takes.iter().try_for_each(|lot| tx.take(id, &lot.item, lot.count))?;
    let content = Arc::clone(tx.entities().content());
    let stacks = content.items.stacks(&outcome.gives);
    let left_over: Vec<_> =
        stacks.filter(|it| tx.create(it.name, it.count, To::Character(id)).is_err()).collect();
    tx.waive_limits();
    left_over
        .into_iter()
        .try_for_each(|it| tx.create(it.name, it.count, To::Ground(feet)).map(drop))?;
    advancement::reward(tx, id, outcome.experience.into(), outcome.title);

    let sheet = tx.sheet_mut(id);
    let new_spells: Vec<_> =
        outcome.teaches.iter().filter(|&&it| sheet.spells.insert(it)).collect();
    sheet.spell_bars[0].extend(new_spells);
    sheet.tallies.remove(&scene.flag);
    sheet.flags.retain(|it| !outcome.clears.contains(it));
    sheet.flags.extend(
        outcome.sets.iter().cloned().chain(outcome.opens.iter().map(|it| locks::flag_of(it))),
    );
    sheet.flags.extend((!scene.repeats).then(|| scene.flag.clone()));
    outcome.reveals.iter().for_each(|(gate, glyphs)| sheet.address_book.reveal(gate, *glyphs));
    Ok(Played { player: id, speaker, outcome: outcome.clone().into(), asks: None })
}

/// Counts a kill, puts a scene's question, or plays it.
fn advance(
    tx: &mut Transaction<'_>,
    id: ObjectId,
    scene: &Scene,
    feet: Position,
    speaker: Option<ObjectId>,
) -> Result<Purpose, Refusal> {
    match &scene.trigger {
        &Trigger::Kill { count, .. } => {
            let tally = tx.sheet_mut(id).tallies.entry(scene.flag.clone()).or_default();
            *tally = count.min(*tally + 1);
            if *tally < count {
                return Ok(Purpose::Sheet(id));
            }
        }
        Trigger::Give { lot, .. } => tx.take(id, &lot.item, lot.count)?,
        _ => {}
    }
    Ok(Purpose::Scene(match &scene.choice {
        Some(choice) => Played {
            player: id,
            speaker,
            outcome: scene.outcome.clone().into(),
            asks: Some((scene.flag.clone(), choice.question.clone())),
        },
        None => play(tx, id, scene, &scene.outcome, feet, speaker)?,
    }))
}

fn is_reached(trigger: &Trigger, here: &Position) -> bool {
    let &Trigger::Arrive { at, within } = trigger else { return false };
    let offset = here.offset_to(&at);
    // Indoors, what is above or below is on another floor.
    offset.length() <= within
        && at.cell.is_indoors() == here.cell.is_indoors()
        && (!at.cell.is_indoors() || offset.z.abs() <= SAME_FLOOR)
}
