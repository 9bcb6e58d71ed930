//! Whether each use has happened.
//!
//! A server ends every use with UseDone, which names no use. ACE's says "no error" even when the
//! player never got there, and comes before a portal's teleport whether or not there will be one.

use std::{collections::VecDeque, time::Duration};

use types::{Moment, ObjectId};
use wire::{Action, ObjectFlags, WeenieError};

use crate::{
    Session,
    objects::Objects,
    requests::{Answer, Awaited, NOT_IN_WORLD},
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

#[derive(Default)]
pub(crate) struct Uses {
    pub(crate) awaited: Awaited<()>,
    /// Those with no UseDone yet, oldest first.
    open: VecDeque<Use>,
    /// Portals that are done but for their teleport, and by when that must begin.
    teleports_due: VecDeque<(u32, Moment)>,
}

struct Use {
    question: u32,
    target: ObjectId,
    is_portal: bool,
    began: Moment,
    has_teleported: bool,
}

impl Uses {
    pub(crate) fn done(
        &mut self,
        error: WeenieError,
        player: ObjectId,
        objects: &Objects,
        now: Moment,
    ) {
        // A use that finds the player busy is refused at once, while the earlier one goes on.
        let ended =
            if error == WeenieError::BUSY { self.open.pop_back() } else { self.open.pop_front() };
        let Some(ended) = ended else { return };
        let bodies = if now - ended.began < APPROACH_LIMIT { MAX_BODIES } else { USUAL_BODIES };
        let outcome = if error.is_refusal() {
            Err(error.to_string())
        } else if ended.has_teleported {
            Ok(())
        } else if beyond_reach(objects, player, ended.target).is_some_and(|gap| gap > bodies) {
            Err(WeenieError::CANNOT_GET_THERE.to_string())
        } else if ended.is_portal {
            return self.teleports_due.push_back((ended.question, now + PORTAL_DELAY));
        } else {
            Ok(())
        };
        self.answer(ended.question, outcome);
    }

    pub(crate) fn teleport_began(&mut self) {
        if let Some((question, _)) = self.teleports_due.pop_front() {
            self.answer(question, Ok(()));
        } else if let Some(oldest) = self.open.front_mut() {
            oldest.has_teleported = true;
        }
    }

    pub(crate) fn expire(&mut self, now: Moment) {
        while let Some((question, _)) = self.teleports_due.pop_front_if(|(_, by)| *by <= now) {
            let refusal = "The portal did not take you; the chat may say why.";
            self.answer(question, Err(refusal.to_owned()));
        }
        self.awaited.expire(now);
        self.open.retain(|open| self.awaited.contains(open.question));
    }

    fn answer(&mut self, question: u32, outcome: Result<(), String>) {
        if let Some(reply) = self.awaited.take(question) {
            reply.send(outcome);
        }
    }
}

/// Metres from the player to the edge of a thing's use radius. `None` if it is carried, or gone.
fn beyond_reach(objects: &Objects, player: ObjectId, target: ObjectId) -> Option<f32> {
    let target = objects.get(target).filter(|it| it.physics.parent.is_none())?;
    let distance = objects.get(player)?.physics.position?.distance_to(&target.physics.position?);
    Some(distance - target.weenie.details.use_radius.unwrap_or(DEFAULT_USE_RADIUS))
}

impl Session {
    pub(crate) fn use_object(&mut self, target: ObjectId, reply: Answer<()>, now: Moment) {
        match &mut self.visit {
            None => reply.send(Err(NOT_IN_WORLD.to_owned())),
            Some(visit) if visit.travel.is_in_portal_space() => {
                reply.send(Err("You cannot use things from portal space.".to_owned()));
            }
            Some(visit) => {
                let flags = visit.objects.get(target).map(|it| it.weenie.flags).unwrap_or_default();
                visit.uses.open.push_back(Use {
                    question: visit.uses.awaited.add(reply, now),
                    target,
                    is_portal: flags.contains(ObjectFlags::PORTAL),
                    began: now,
                    has_teleported: false,
                });
                self.connection.act(Action::Use(target));
            }
        }
    }
}
