//! Where every feature puts what it has to say: to the server, to the player, and to other actors.

use api::{
    Event, Log, Outcome,
    chat::{Channel, ChatLine},
    travel::Cause,
};
use types::{Moment, ObjectId, PaletteRange, Position, gate::DhdScreen, places::Portal};
use wire::{Action, ClientMessage, ObjectNews};

const MAX_LINE_CHARACTERS: usize = 2000;
const MAX_LINES: usize = 200;

pub type CommandId = u64;

/// Something for the owner of the [`Client`](crate::Client) to do or to pass on.
#[derive(Debug)]
pub enum Effect {
    Send(ClientMessage),
    Act(Action),
    Finished(CommandId, Outcome),
    /// The owner carries out these two commands itself, and then calls `finish`.
    LogOut(CommandId),
    Reconnect(CommandId),

    /// The owner has another actor carry these two out, and then calls `hand_back`.
    Delegate(CommandId, api::Command),
    SampleColours(CommandId, Vec<PaletteRange>),
    Travelled(Portal),
    Disconnect(String, Retry),
    /// The server is still logging the character out. The owner answers with `retry_entry`.
    EntryDelayed,
    Entered(ObjectId),
    LoggedOff,
    /// The link is lost, and with it any stay in the world.
    Abandoned,
    /// The phase has changed, and nothing else.
    Connecting,

    /// `is_new` marks the creation of an object that was not known.
    Object {
        guid: ObjectId,
        news: ObjectNews,
        is_new: bool,
    },
    TeleportAnnounced {
        cause: Cause,
        sequence: u16,
    },
    TeleportDestination {
        sequence: u16,
        position: Position,
    },
    /// The player has left portal space.
    Arrived,
    /// The player belongs here, with no teleport.
    Corrected(Position),
    /// Answered by [`Report::CaughtUp`](crate::Report::CaughtUp), behind every earlier report.
    CatchUp(u32),

    RealmsChanged,
    GatesChanged,
    OpenDhd(DhdScreen),
}

/// Whether connecting again, unasked, could help.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Retry {
    Never,
    Later,
    AtOnce,
}

#[derive(Default)]
pub(crate) struct Output {
    pub(crate) now: Moment,
    pub(crate) effects: Vec<Effect>,
    pub(crate) chat: Log<ChatLine>,
    pub(crate) events: Log<Event>,
}

impl Output {
    pub(crate) fn push(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub(crate) fn send(&mut self, message: ClientMessage) {
        self.push(Effect::Send(message));
    }

    pub(crate) fn act(&mut self, action: Action) {
        self.push(Effect::Act(action));
    }

    pub(crate) fn event(&mut self, event: Event) {
        self.events.push(event);
    }

    /// Adds one line to the chat.
    pub(crate) fn say(&mut self, channel: Channel, text: &str) {
        let text = plain(text);
        self.event(Event::Chat { channel, text: text.clone() });
        self.chat.push(ChatLine { channel, text });
    }
}

/// Text from elsewhere as one line of bounded length that cannot steer a terminal.
pub(crate) fn plain(text: &str) -> String {
    types::plain_text(&text.chars().take(MAX_LINE_CHARACTERS).collect::<String>())
}

/// As [`plain`], for a text whose lines are kept.
pub(crate) fn plain_lines(text: &str) -> String {
    text.lines().take(MAX_LINES).map(plain).collect::<Vec<_>>().join("\n")
}
