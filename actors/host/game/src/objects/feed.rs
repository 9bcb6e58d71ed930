//! Paces what a player is told by how fast its link takes it.
//!
//! What a player causes itself goes straight to its link. What the world and other players cause
//! goes there only while the link has little waiting. Otherwise an object's news is left out, and
//! the object is sent whole when its turn comes; chat waits in a short queue. So however much
//! happens around a slow client, it costs one note for each object that it knows.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use types::ObjectId;
use wire::{ChatType, Queue, ServerMessage};

use super::{Objects, Outgoing, Watch};

/// News goes out as it happens while the link has fewer bytes than this waiting.
const MAX_BACKLOG: usize = 64 << 10;
/// What was put off goes only up to here, which leaves room for news while a crowded place loads.
const MAX_CATCH_UP_BACKLOG: usize = MAX_BACKLOG / 2;
const MAX_WAITING_LINES: usize = 256;

#[derive(Default)]
pub(crate) struct Feed {
    /// What the link last had waiting, and what it has been given since.
    backlog: usize,
    /// Objects to be sent whole, by their turn.
    owed: BTreeMap<i64, ObjectId>,
    lines: VecDeque<Arc<Line>>,
    lines_skipped: usize,
}

/// Something said, to one player or many.
pub(crate) enum Line {
    Message(ServerMessage),
    /// An event, which is numbered when it is sent.
    Event(wire::Event),
}

/// A message for many players, encoded for the first of them.
pub(crate) struct Shared<'a> {
    message: &'a ServerMessage,
    encoded: Option<(Queue, Arc<[u8]>)>,
}

impl<'a> From<&'a ServerMessage> for Shared<'a> {
    fn from(message: &'a ServerMessage) -> Self {
        Self { message, encoded: None }
    }
}

impl Feed {
    pub(crate) fn has_room(&self) -> bool {
        self.backlog < MAX_BACKLOG
    }

    pub(crate) fn post(&mut self, to: ObjectId, shared: &mut Shared<'_>) -> Outgoing {
        let Shared { message, encoded } = shared;
        let (queue, bytes) =
            encoded.get_or_insert_with(|| (message.queue(), message.encode().into())).clone();
        self.backlog += bytes.len();
        Outgoing { to, queue, bytes }
    }

    /// Whether news of an object may go now. If not, the object is owed.
    pub(crate) fn admits(&mut self, id: ObjectId, watch: &mut Watch) -> bool {
        if watch.turn.is_none() && !self.has_room() {
            let last = self.owed.last_key_value().map_or(0, |(turn, _)| *turn);
            self.owed.insert(*watch.turn.insert(last + 1), id);
        }
        watch.turn.is_none()
    }

    pub(crate) fn cancel(&mut self, watch: &mut Watch) {
        if let Some(turn) = watch.turn.take() {
            self.owed.remove(&turn);
        }
    }

    /// Whether a line may go now. If not it waits, and the oldest waiting may be lost.
    pub(super) fn admits_line(&mut self, line: &Arc<Line>) -> bool {
        if self.lines.is_empty() && self.has_room() {
            return true;
        }
        if self.lines.len() == MAX_WAITING_LINES {
            self.lines.pop_front();
            self.lines_skipped += 1;
        }
        self.lines.push_back(Arc::clone(line));
        false
    }

    fn owe_first(&mut self, id: ObjectId, watch: &mut Watch) {
        self.cancel(watch);
        let first = self.owed.first_key_value().map_or(0, |(turn, _)| *turn);
        self.owed.insert(*watch.turn.insert(first - 1), id);
    }
}

/// The player's link has transmitted, and has `backlog` bytes left.
pub(crate) fn set_backlog(objects: &mut Objects, player: ObjectId, backlog: usize) {
    if let Some(view) = objects.by_player.get_mut(&player) {
        view.feed.backlog = backlog;
    }
}

/// Sends what was put off, as far as there is room: a line and an object in turn.
pub(crate) fn send_owed(objects: &mut Objects, player: ObjectId) {
    while let Some(feed) = objects.by_player.get_mut(&player).map(|view| &mut view.feed)
        && feed.backlog < MAX_CATCH_UP_BACKLOG
        && !(feed.lines.is_empty() && feed.owed.is_empty())
    {
        let (line, owed) = (feed.lines.pop_front(), feed.owed.pop_first());
        if let skipped @ 1.. = std::mem::take(&mut feed.lines_skipped) {
            let notice = format!("Your connection fell behind. Lines of chat lost: {skipped}.");
            objects.text(player, ChatType::BROADCAST, notice);
        }
        if let Some(line) = line {
            objects.send_line(player, &line);
        }
        if let Some((_, id)) = owed {
            create(objects, player, id);
        }
    }
}

/// Sends a player an object whole, now or in its turn.
pub(crate) fn refresh(objects: &mut Objects, player: ObjectId, id: ObjectId) {
    if let Some((feed, watch)) = watch(objects, player, id)
        && (player == id || feed.admits(id, watch))
    {
        create(objects, player, id);
    }
}

/// Sends a player these objects, in order, ahead of any others that it is owed.
pub(crate) fn refresh_first(
    objects: &mut Objects,
    player: ObjectId,
    ids: impl DoubleEndedIterator<Item = ObjectId>,
) {
    for id in ids.rev() {
        if let Some((feed, watch)) = watch(objects, player, id) {
            feed.owe_first(id, watch);
        }
    }
    send_owed(objects, player);
}

fn watch(objects: &mut Objects, player: ObjectId, id: ObjectId) -> Option<(&mut Feed, &mut Watch)> {
    let watch = objects.all.get_mut(&id)?.watchers.get_mut(&player)?;
    Some((&mut objects.by_player.get_mut(&player)?.feed, watch))
}

fn create(objects: &mut Objects, player: ObjectId, id: ObjectId) {
    let now = objects.now;
    let Some((_, watch)) = watch(objects, player, id) else { return };
    // The client counts an object's time out of sight from when it was last created.
    *watch = Watch { was_created: true, turn: None, lost_at: watch.lost_at.and(Some(now)) };
    for message in objects[id].creation(objects.is_waygate(player)) {
        objects.send(player, &message);
    }
}
