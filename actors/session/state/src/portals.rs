//! Notices which portal a teleport was by, since a server does not say.

use api::{objects::Kind, travel::Cause};
use types::{ObjectId, Position, places::Portal};
use wire::Action;

use crate::objects::{Objects, kind_of, place_of};

/// How near a portal takes a player who has used it, and one who has walked into it.
const USED_WITHIN: f32 = 8.0;
const TOUCHED_WITHIN: f32 = 1.8;

#[derive(Default)]
pub(crate) struct Portals {
    last_used: Option<ObjectId>,
    /// The name and place of the one that is taking the player.
    entered: Option<(String, Position)>,
}

impl Portals {
    /// Anything else that the player asks for may be what teleports them.
    pub(crate) fn on_action(&mut self, action: &Action) {
        self.last_used = if let Action::Use(guid) = *action { Some(guid) } else { None };
    }

    /// Comes with the first news of a teleport, while the player is still here.
    pub(crate) fn note_departure(&mut self, objects: &Objects) {
        let reach = |guid| if Some(guid) == self.last_used { USED_WITHIN } else { TOUCHED_WITHIN };
        let is_near = |guid| objects.distance_to(guid).is_some_and(|metres| metres <= reach(guid));
        let portal = objects.iter().find(|it| kind_of(it) == Kind::Portal && is_near(it.guid));
        self.entered = portal.and_then(|it| Some((objects.name(it.guid), place_of(it)?)));
        self.last_used = None;
    }

    pub(crate) fn on_destination(&mut self, cause: Cause, leads_to: Position) -> Option<Portal> {
        let (name, at) = self.entered.take().filter(|_| cause == Cause::Portal)?;
        Some(Portal { name, at, leads_to })
    }
}
