//! Commands that look into the actors, and disturb them.

use serde::{Deserialize, Serialize};

use crate::{
    Refusal,
    args::{Args, Row},
};

const MAX_STEPS: f64 = 10_000.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Mailboxes,
    Top {
        actor: Option<String>,
        by: Option<String>,
    },
    Tap(Tap),
    Untap {
        actor: String,
    },
    TapAfter {
        number: u64,
    },
    Inspect {
        actor: String,
    },
    Peek {
        actor: String,
    },
    Step {
        actor: String,
        count: usize,
    },
    Break {
        actor: String,
        kind: Option<String>,
    },
    /// With no actor, the player's last command.
    Why {
        actor: Option<String>,
        kind: Option<String>,
    },
    Pause {
        actor: String,
    },
    Resume {
        actor: String,
    },
    Crash {
        actor: String,
    },
    TraceStart,
    TraceSave {
        file: String,
    },
}

/// Which messages to watch. The actor may be `all`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tap {
    pub actor: String,
    pub kind: Option<String>,
    pub from: Option<String>,
}

use Command as C;

pub(crate) const ROWS: &[Row<C>] = &[
    Row::new("mailboxes", "Every actor's counters", |_| Ok(C::Mailboxes)),
    Row::new(
        "top [ACTOR] [by FIELD]",
        "What each actor does in the next second, or one actor by kind of message",
        top,
    ),
    Row::new(
        "tap ACTOR [kind MESSAGE] [from ACTOR] [off]",
        "Watch an actor's messages, or `all`; gives those since last asked",
        tap,
    ),
    Row::new(
        "tap after NUMBER",
        "The tapped messages after that one, waiting a little if there are none",
        |args| Ok(C::TapAfter { number: args.parse()? }),
    ),
    Row::new("inspect ACTOR", "An actor's state, timers and jobs", |args| {
        Ok(C::Inspect { actor: args.word()? })
    }),
    Row::new("peek ACTOR", "What is waiting in its mailbox", |args| {
        Ok(C::Peek { actor: args.word()? })
    }),
    Row::new("pause ACTOR", "Stop an actor from handling messages", |args| {
        Ok(C::Pause { actor: args.name()? })
    }),
    Row::new("step ACTOR [N]", "Let a paused actor handle one message, or so many", |args| {
        let actor = args.word()?;
        let count = if args.is_empty() { 1.0 } else { args.number_in(1.0..=MAX_STEPS)? };
        Ok(C::Step { actor, count: count as usize })
    }),
    Row::new(
        "break ACTOR MESSAGE|off",
        "Pause an actor before each message of that kind",
        |args| {
            Ok(C::Break { actor: args.word()?, kind: Some(args.word()?).filter(|it| it != "off") })
        },
    ),
    Row::new("resume ACTOR", "Let it go on", |args| Ok(C::Resume { actor: args.name()? })),
    Row::new(
        "why [ACTOR] [MESSAGE]",
        "The messages that led to an actor's latest, or that the last command went through",
        |args| Ok(C::Why { actor: args.optional(), kind: args.optional() }),
    ),
    Row::new("crash ACTOR", "Make an actor panic, and wait until it has been rebuilt", |args| {
        Ok(C::Crash { actor: args.name()? })
    }),
    Row::new("trace start", "Record every message", |_| Ok(C::TraceStart)),
    Row::new("trace save FILE", "Stop recording, and save a trace that Perfetto opens", |args| {
        Ok(C::TraceSave { file: args.name()? })
    }),
];

fn top(args: &mut Args) -> Result<C, Refusal> {
    let (mut actor, mut by) = (None, None);
    while let Some(word) = args.optional() {
        match word.as_str() {
            "by" => by = Some(args.word()?),
            _ if actor.is_none() => actor = Some(word),
            _ => return Err(args.error(format!("{word:?} is one word too many"))),
        }
    }
    Ok(C::Top { actor, by })
}

fn tap(args: &mut Args) -> Result<C, Refusal> {
    let mut tap = Tap { actor: args.word()?, ..Tap::default() };
    while let Some(word) = args.optional() {
        match word.to_lowercase().as_str() {
            "kind" => tap.kind = Some(args.word()?),
            "from" => tap.from = Some(args.word()?),
            "on" => {}
            "off" => return Ok(C::Untap { actor: tap.actor }),
            _ => return Err(args.error(format!("{word:?} is none of kind, from and off"))),
        }
    }
    Ok(C::Tap(tap))
}
