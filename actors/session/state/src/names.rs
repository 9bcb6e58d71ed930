//! The one way in which a name becomes an object.

use api::{Refusal, Target, objects::Kind};
use types::ObjectId;
use wire::{ObjectDesc, names};

use crate::{
    objects::{is_hidden, kind_of},
    state::State,
};

/// Which objects a command can mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Among {
    Anything,
    /// In the player's packs, or wielded.
    Carried,
    NotCarried,
}

pub(crate) struct Candidate<'a> {
    pub(crate) id: ObjectId,
    pub(crate) name: &'a str,
    pub(crate) metres: f32,
}

pub(crate) fn find(state: &State, target: &Target, among: Among) -> Result<ObjectId, Refusal> {
    let is_carried = |desc: &ObjectDesc| state.inventory.owns(desc.guid);
    match among {
        Among::Anything => find_where(state, target, |_| true),
        Among::NotCarried => find_where(state, target, |desc| !is_carried(desc)),
        Among::Carried => find_where(state, target, is_carried)
            .map_err(|_| Refusal::NotCarried { name: target.to_string() }),
    }
}

/// What is carried or in the open container is nearest of all. What others hold is farthest.
pub(crate) fn find_where(
    state: &State,
    target: &Target,
    is_wanted: impl Fn(&ObjectDesc) -> bool,
) -> Result<ObjectId, Refusal> {
    let player = state.objects.player().ok_or(Refusal::NotInWorld)?;
    let all: Vec<_> = match target {
        Target::Id(id) => state.objects.get(*id).into_iter().collect(),
        Target::Name(_) => state.objects.iter().collect(),
    };
    let wanted =
        all.into_iter().filter(|it| !is_hidden(it) && state.is_present(it) && is_wanted(it));
    let candidates = wanted.map(|desc| Candidate {
        id: desc.guid,
        name: &desc.weenie.name,
        metres: match state.inventory.knows(desc.guid) {
            true => 0.0,
            false => state.objects.distance_to(desc.guid).unwrap_or(f32::MAX),
        },
    });
    choose(candidates, target, Some(player))
}

pub(crate) fn other_player(state: &State, target: &Target) -> Result<ObjectId, Refusal> {
    find_where(state, target, |it| {
        kind_of(it) == Kind::Player && Some(it.guid) != state.objects.player()
    })
}

pub(crate) fn nearest(state: &State, kind: Kind) -> Option<ObjectId> {
    let all = state
        .objects
        .iter()
        .filter(|it| !is_hidden(it) && kind_of(it) == kind && !state.objects.is_spent(it));
    let placed = all.filter_map(|it| Some((it.guid, state.objects.distance_to(it.guid)?)));
    placed.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(guid, _)| guid)
}

/// The index of the name that is meant, by the same rule as for objects.
pub(crate) fn pick<'a>(names: impl IntoIterator<Item = &'a str>, typed: &str) -> Option<usize> {
    let plain: Vec<_> = names.into_iter().map(rules::tables::plain_name).collect();
    let typed = rules::tables::plain_name(typed);
    let in_part = || plain.iter().position(|name| !typed.is_empty() && name.contains(&typed));
    plain.iter().position(|name| *name == typed).or_else(in_part)
}

/// A whole name or a guid beats part of a name, and then the nearest wins, or else the first.
/// The player comes last, and only if named in full.
pub(crate) fn choose<'a>(
    candidates: impl IntoIterator<Item = Candidate<'a>>,
    target: &Target,
    player: Option<ObjectId>,
) -> Result<ObjectId, Refusal> {
    let all: Vec<_> = candidates.into_iter().collect();
    let is_player = |it: &Candidate| Some(it.id) == player;
    let found = match target {
        Target::Id(id) => all.iter().filter(|it| it.id == *id).collect(),
        Target::Name(typed) => {
            let mut found = names::find_all(all.iter().map(|it| (it.name, it)), typed);
            // `objects` prints guids in hex, and `state` in decimal.
            let guids = [typed.parse::<ObjectId>().ok(), typed.parse().ok().map(ObjectId)];
            found.extend(all.iter().filter(|it| guids.contains(&Some(it.id))));
            let part = names::key(typed);
            if found.is_empty() && !part.is_empty() {
                let others = all.iter().filter(|it| !is_player(it));
                found.extend(others.filter(|it| names::key(it.name).contains(&part)));
            }
            found
        }
    };
    let best = found
        .into_iter()
        .min_by(|a, b| is_player(a).cmp(&is_player(b)).then(a.metres.total_cmp(&b.metres)));
    best.map(|it| it.id).ok_or_else(|| Refusal::NotFound { name: target.to_string() })
}
