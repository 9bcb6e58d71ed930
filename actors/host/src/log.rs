//! What the log says of clients that leave, and of logins that are refused.

use std::{collections::BTreeMap, net::SocketAddr, time::Duration};

use game::Scheduler;
use types::Moment;
use wire::{CharacterError, LinkEnd, LinkState, ServerMessage};

/// Anyone can have a login refused, as often as they like. So many in a period get a line each.
const MAX_REFUSAL_LINES: usize = 10;
const PERIOD: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(crate) struct RefusalLog {
    /// Holds the end of the period, if one has begun.
    pub(crate) scheduler: Scheduler<()>,
    lines: usize,
    /// By reason. The reasons are the host's own words, and few.
    unlogged: BTreeMap<String, u64>,
}

impl RefusalLog {
    pub(crate) fn add(&mut self, peer: SocketAddr, account: &str, reason: String, now: Moment) {
        if self.lines == 0 {
            self.scheduler.add(now + PERIOD, ());
        }
        if self.lines < MAX_REFUSAL_LINES {
            self.lines += 1;
            let account: String = account.chars().take(crate::MAX_ACCOUNT_CHARACTERS).collect();
            tracing::info!(account, %peer, "refused a login: {reason}");
        } else {
            *self.unlogged.entry(reason).or_default() += 1;
        }
    }

    pub(crate) fn advance_to(&mut self, now: Moment) {
        if self.scheduler.take_due(now).is_some() {
            self.summarise();
        }
    }

    pub(crate) fn summarise(&mut self) {
        self.lines = 0;
        for (reason, count) in std::mem::take(&mut self.unlogged) {
            tracing::info!("refused {count} more logins in the last minute: {reason}");
        }
    }
}

/// Why the host ended a connection, from the last thing that it told the client.
pub(crate) fn why_dismissed(last_word: &ServerMessage) -> String {
    match last_word {
        ServerMessage::AccountBoot { reason: Some(reason) } => {
            format!("the host told it \"{}\"", reason.trim_start_matches(" because "))
        }
        ServerMessage::CharacterError(error) => match *error {
            CharacterError::ACCOUNT_IN_USE => "the account was logged in to twice".to_owned(),
            CharacterError::ACCOUNT_INVALID => "its name or password is not usable".to_owned(),
            CharacterError::NO_SUCH_ACCOUNT => "there is no such account".to_owned(),
            CharacterError::FULL_OR_CLOSED => "the host is full".to_owned(),
            CharacterError::SHUTTING_DOWN => "the host is shutting down".to_owned(),
            other => other.to_string(),
        },
        _ => "the host ended the connection".to_owned(),
    }
}

/// Why a connection is being forgotten without a last word.
pub(crate) fn why_hung_up(state: LinkState) -> String {
    match state {
        LinkState::Ended(LinkEnd::PeerLeft) => "the client disconnected".to_owned(),
        LinkState::Ended(LinkEnd::Silence) => "the client went silent, and timed out".to_owned(),
        LinkState::Ended(end) => format!("the connection broke: {end}"),
        _ => "the same client logged in again".to_owned(),
    }
}
