//! The allegiance, as the server last described it.

use std::sync::Arc;

use api::allegiance::{Allegiance, Member};
use types::ObjectId;
use wire::{AllegianceMember, AllegianceProfile, Event, ServerMessage};

use crate::output::plain;

pub(crate) fn on_message(allegiance: &mut Option<Arc<Allegiance>>, message: &ServerMessage) {
    if let ServerMessage::Event { player, event: Event::Allegiance { rank, profile }, .. } = message
    {
        *allegiance = seen_by(*player, *rank, profile).map(Arc::new);
    }
}

fn seen_by(player: ObjectId, rank: u32, profile: &AllegianceProfile) -> Option<Allegiance> {
    let (monarch, sworn) = (profile.monarch.as_ref()?, &profile.members);
    let own = sworn.iter().find(|(_, it)| it.guid == player);
    let mut all = sworn.iter().map(|(_, it)| it).chain([monarch]);
    Some(Allegiance {
        name: plain(&profile.settings.name),
        monarch: member(monarch),
        patron: own.and_then(|(patron, _)| all.find(|it| it.guid == *patron)).map(member),
        vassals: sworn
            .iter()
            .filter(|(patron, _)| *patron == player)
            .map(|(_, it)| member(it))
            .collect(),
        rank,
        followers: profile.followers,
        passed_up: own.map_or(0, |(_, it)| it.xp_passed_up),
    })
}

fn member(it: &AllegianceMember) -> Member {
    Member {
        guid: it.guid,
        name: plain(&it.name),
        level: it.level,
        online: it.online,
        passed_up: it.xp_passed_up,
    }
}
