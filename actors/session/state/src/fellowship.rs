//! The fellowship, as the server describes it.

use std::sync::Arc;

use api::{
    character::Vital,
    fellowship::{Fellow, Fellowship},
};
use types::ObjectId;
use wire::{Action, Event, ServerMessage};

use crate::output::{Output, plain};

const MAX_FELLOWS: usize = 100;

pub(crate) fn on_message(
    fellowship: &mut Option<Arc<Fellowship>>,
    message: &ServerMessage,
    out: &mut Output,
) {
    let &ServerMessage::Event { player, ref event, .. } = message else { return };
    match (event, fellowship) {
        (Event::Fellowship(it), fellowship) => {
            if fellowship.is_none() {
                // Fellows' vitals come only to those who ask.
                out.act(Action::WatchFellowship(true));
            }
            *fellowship = Some(Arc::new(Fellowship {
                name: plain(&it.name),
                leader: it.leader,
                share_xp: it.shares_xp,
                even_share: it.shares_evenly,
                open: it.open,
                members: it.fellows.entries.iter().map(|(guid, it)| fellow(*guid, it)).collect(),
            }));
        }
        (Event::Disbanded, fellowship) => *fellowship = None,
        (&(Event::FellowQuit(who) | Event::FellowDismissed(who)), fellowship) if who == player => {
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

fn fellow(guid: ObjectId, it: &wire::Fellow) -> Fellow {
    let vitals = std::array::from_fn(|vital| Vital {
        current: it.vitals[vital],
        maximum: it.max_vitals[vital],
    });
    Fellow { guid, name: plain(&it.name), level: it.level, vitals }
}
