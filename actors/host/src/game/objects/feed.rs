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
pub(super) struct Feed {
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
pub(super) struct Shared<'a> {
    message: &'a ServerMessage,
    encoded: Option<(Queue, Arc<[u8]>)>,
}

impl<'a> From<&'a ServerMessage> for Shared<'a> {
    fn from(message: &'a ServerMessage) -> Self {
        Self { message, encoded: None }
    }
}

impl Feed {
    pub(super) fn has_room(&self) -> bool {
        self.backlog < MAX_BACKLOG
    }

    pub(super) fn post(&mut self, to: ObjectId, shared: &mut Shared<'_>) -> Outgoing {
        let Shared { message, encoded } = shared;
        let (queue, bytes) =
            encoded.get_or_insert_with(|| (message.queue(), message.encode().into())).clone();
        self.backlog += bytes.len();
        Outgoing { to, queue, bytes }
    }

    /// Whether news of an object may go now. If not, the object is owed.
    pub(super) fn admits(&mut self, id: ObjectId, watch: &mut Watch) -> bool {
        if watch.turn.is_none() && !self.has_room() {
            let last = self.owed.last_key_value().map_or(0, |(turn, _)| *turn);
            self.owed.insert(*watch.turn.insert(last + 1), id);
        }
        watch.turn.is_none()
    }

    pub(super) fn cancel(&mut self, watch: &mut Watch) {
        if let Some(turn) = watch.turn.take() {
            self.owed.remove(&turn);
        }
    }

    fn owe_first(&mut self, id: ObjectId, watch: &mut Watch) {
        self.cancel(watch);
        let first = self.owed.first_key_value().map_or(0, |(turn, _)| *turn);
        self.owed.insert(*watch.turn.insert(first - 1), id);
    }
}

impl Objects {
    pub(crate) fn has_room(&self, player: ObjectId) -> bool {
        self.eyes.get(&player).is_some_and(|eye| eye.feed.has_room())
    }

    pub(crate) fn say_to(&mut self, players: impl IntoIterator<Item = ObjectId>, line: Line) {
        let line = Arc::new(line);
        for player in players {
            let Some(feed) = self.eyes.get_mut(&player).map(|eye| &mut eye.feed) else { continue };
            if feed.lines.is_empty() && feed.has_room() {
                self.send_line(player, &line);
                continue;
            }
            if feed.lines.len() == MAX_WAITING_LINES {
                feed.lines.pop_front();
                feed.lines_skipped += 1;
            }
            feed.lines.push_back(Arc::clone(&line));
        }
    }

    /// The player's link has transmitted, and has `backlog` bytes left.
    pub(super) fn set_backlog(&mut self, player: ObjectId, backlog: usize) {
        if let Some(eye) = self.eyes.get_mut(&player) {
            eye.feed.backlog = backlog;
            if eye.is_sight_stale {
                self.update_sight(player);
            }
        }
    }

    /// Sends what was put off, as far as there is room: a line and an object in turn.
    pub(super) fn send_owed(&mut self, player: ObjectId) {
        while let Some(feed) = self.eyes.get_mut(&player).map(|eye| &mut eye.feed)
            && feed.backlog < MAX_CATCH_UP_BACKLOG
            && !(feed.lines.is_empty() && feed.owed.is_empty())
        {
            let (line, object) = (feed.lines.pop_front(), feed.owed.pop_first());
            if let skipped @ 1.. = std::mem::take(&mut feed.lines_skipped) {
                let notice = format!("Your connection fell behind. Lines of chat lost: {skipped}.");
                self.text(player, ChatType::BROADCAST, notice);
            }
            if let Some(line) = line {
                self.send_line(player, &line);
            }
            if let Some((_, id)) = object {
                self.create(player, id);
            }
        }
    }

    /// Sends a player an object whole, now or in its turn.
    pub(super) fn refresh(&mut self, player: ObjectId, id: ObjectId) {
        if let Some((feed, watch)) = self.watch(player, id)
            && (player == id || feed.admits(id, watch))
        {
            self.create(player, id);
        }
    }

    /// Sends a player these objects, in order, ahead of any others that it is owed.
    pub(super) fn refresh_first(
        &mut self,
        player: ObjectId,
        ids: impl DoubleEndedIterator<Item = ObjectId>,
    ) {
        for id in ids.rev() {
            if let Some((feed, watch)) = self.watch(player, id) {
                feed.owe_first(id, watch);
            }
        }
        self.send_owed(player);
    }

    fn watch(&mut self, player: ObjectId, id: ObjectId) -> Option<(&mut Feed, &mut Watch)> {
        let watch = self.entities.get_mut(&id)?.watchers.get_mut(&player)?;
        Some((&mut self.eyes.get_mut(&player)?.feed, watch))
    }

    fn create(&mut self, player: ObjectId, id: ObjectId) {
        let now = self.now;
        let Some((_, watch)) = self.watch(player, id) else { return };
        // The client counts an object's time out of sight from when it was last created.
        *watch = Watch { was_created: true, turn: None, lost_at: watch.lost_at.and(Some(now)) };
        for message in self[id].creation(self.is_waygate(player)) {
            self.send(player, &message);
        }
    }

    fn send_line(&mut self, player: ObjectId, line: &Line) {
        match line {
            Line::Message(message) => self.send(player, message),
            Line::Event(event) => self.event(player, event.clone()),
        }
    }
}
