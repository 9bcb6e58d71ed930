//! Passes news of objects to physics no faster than physics handles it.
//!
//! A crowded place sends more objects than a mailbox and an outbox hold. When physics is that far
//! behind, an object's news is left out, and the object is sent as it then is once there is room.

use std::collections::BTreeMap;

use client::{
    physics::{self, ObjectNews},
    session::Message,
};
use runtime::Port;
use state::Objects;
use types::ObjectId;

use crate::Ctx;

const RECEIPT_EVERY: u64 = 256;
/// Less than the mailbox holds.
const MAX_UNHANDLED: u64 = 3 * RECEIPT_EVERY;

type Physics = Port<physics::Message>;

#[derive(Default)]
pub(super) struct Feed {
    sent: u64,
    handled: u64,
    /// Each with whether physics has it at all.
    owed: BTreeMap<ObjectId, bool>,
}

impl Feed {
    /// Sends news whatever is waiting, as the player's own must go.
    pub(super) fn send(&mut self, guid: ObjectId, news: ObjectNews, to: &Physics, ctx: &mut Ctx) {
        ctx.send(to, physics::Message::Object(guid, news));
        self.sent += 1;
        if self.sent.is_multiple_of(RECEIPT_EVERY) {
            // Any question will do, since physics answers in order.
            let count = self.sent;
            ctx.send(to, physics::Message::Locate(ctx.reply(move |_| Message::NewsHandled(count))));
        }
    }

    /// `is_new` is for the creation of an object that was not known.
    pub(super) fn offer(
        &mut self,
        guid: ObjectId,
        news: ObjectNews,
        is_new: bool,
        to: &Physics,
        ctx: &mut Ctx,
    ) {
        if self.has_room() && !self.owed.contains_key(&guid) {
            return self.send(guid, news, to, ctx);
        }
        let physics_has_it = *self.owed.entry(guid).or_insert(!is_new);
        if !physics_has_it && matches!(news, ObjectNews::Removed) {
            self.owed.remove(&guid);
        }
    }

    /// Physics has been rebuilt, and has no objects.
    pub(super) fn start_again(&mut self, objects: &Objects, to: &Physics, ctx: &mut Ctx) {
        let Some(player) = objects.player() else { return };
        ctx.send(to, physics::Message::Enter(player));
        self.handled = self.sent;
        self.owed =
            objects.iter().filter(|it| it.guid != player).map(|it| (it.guid, false)).collect();
        if let Some(body) = objects.get(player) {
            self.send(player, ObjectNews::Created(body.clone()), to, ctx);
        }
        self.send_owed(objects, to, ctx);
    }

    /// Physics has let these go by, and now wants them.
    pub(super) fn send_again(
        &mut self,
        wanted: Vec<ObjectId>,
        objects: &Objects,
        to: &Physics,
        ctx: &mut Ctx,
    ) {
        for guid in wanted {
            self.owed.entry(guid).or_insert(false);
        }
        self.send_owed(objects, to, ctx);
    }

    pub(super) fn note_receipt(&mut self, count: u64) {
        self.handled = count.clamp(self.handled, self.sent);
    }

    pub(super) fn send_owed(&mut self, objects: &Objects, to: &Physics, ctx: &mut Ctx) {
        while self.has_room()
            && let Some((guid, _)) = self.owed.pop_first()
        {
            let news = objects.get(guid).cloned().map_or(ObjectNews::Removed, ObjectNews::Created);
            self.send(guid, news, to, ctx);
        }
    }

    pub(super) fn inspect(&self) -> runtime::Tree {
        runtime::tree!({ "sent": self.sent, "owed": self.owed.len() })
    }

    fn has_room(&self) -> bool {
        self.sent - self.handled < MAX_UNHANDLED
    }
}
