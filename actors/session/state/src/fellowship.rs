//! The fellowship and the allegiance, as the server describes them.

use std::sync::Arc;

use api::fellowship::{Allegiance, Fellow, Fellowship};
use types::ObjectId;
use wire::{AllegianceProfile, Event, ServerMessage};

use crate::output::plain;

const MAX_FELLOWS: usize = 100;

#[derive(Default)]
pub(crate) struct Ties {
    pub(crate) fellowship: Option<Arc<Fellowship>>,
    pub(crate) allegiance: Option<Arc<Allegiance>>,
}

impl Ties {
    pub(crate) fn on_message(&mut self, message: &ServerMessage) {
        let &ServerMessage::Event { player, ref event, .. } = message else { return };
        match (event, &mut self.fellowship) {
            (Event::Allegiance { rank, profile }, _) => {
                self.allegiance = allegiance(player, *rank, profile)
            }
            (Event::Fellowship(it), fellowship) => {
                *fellowship = Some(Arc::new(Fellowship {
                    name: plain(&it.name),
                    leader: it.leader,
                    share_xp: it.shares_xp,
                    even_share: it.shares_evenly,
                    open: it.open,
                    members: it
                        .fellows
                        .entries
                        .iter()
                        .map(|(guid, it)| fellow(*guid, it))
                        .collect(),
                }));
            }
            (Event::Disbanded, fellowship) => *fellowship = None,
            (&(Event::FellowQuit(who) | Event::FellowDismissed(who)), fellowship)
                if who == player =>
            {
                *fellowship = None
            }
            (&(Event::FellowQuit(who) | Event::FellowDismissed(who)), Some(fellowship)) => {
                Arc::make_mut(fellowship).members.retain(|it| it.guid != who);
            }
            (Event::FellowUpdate { guid, fellow: update, .. }, Some(fellowship)) => {
                let members = &mut Arc::make_mut(fellowship).members;
                match members.iter().position(|it| it.guid == *guid) {
                    Some(index) => members[index] = fellow(*guid, update),
                    None => {
                        members.extend((members.len() < MAX_FELLOWS).then(|| fellow(*guid, update)))
                    }
                }
            }
            _ => {}
        }
    }
}

fn fellow(guid: ObjectId, it: &wire::Fellow) -> Fellow {
    Fellow {
        guid,
        name: plain(&it.name),
        level: it.level,
        health: [it.vitals[0], it.max_vitals[0]],
    }
}

fn allegiance(player: ObjectId, rank: u32, profile: &AllegianceProfile) -> Option<Arc<Allegiance>> {
    let members = profile.members.iter().map(|(parent, member)| (*parent, member.guid));
    Some(Arc::new(Allegiance {
        name: plain(&profile.settings.name),
        monarch: profile.monarch.as_ref()?.guid,
        patron: members.clone().find(|&(_, member)| member == player).map(|(parent, _)| parent),
        vassals: members
            .filter(|&(parent, _)| parent == player)
            .map(|(_, member)| member)
            .collect(),
        rank,
        followers: profile.followers,
    }))
}
