//! The actor that watches a world's source, and rebuilds the world whenever it is saved.
//!
//! It replaces the process's files and content, which tells the clients and the link, and then tells the
//! host and the gates. A mistake changes nothing, and is reported to the admins.

mod draft;

use std::time::Duration;

use compiler::{Stamps, Warning};
use content::Content;
use runtime::{Actor, Context, Tree, tree};
use server::{HostPeers, gates, host};
use shared::Latest;
use world::Assets;

pub use crate::draft::Draft;

const POLL_EVERY: Duration = Duration::from_millis(40);
/// A file is read once it has stayed the same for this long, since some programs save in pieces.
const SETTLING: Duration = Duration::from_millis(15);
const MAX_WARNINGS_TOLD: usize = 5;

/// All come from its own timer and jobs.
#[derive(Debug)]
pub enum Message {
    Look,
    Looked(Option<Stamps>),
    Rebuilt(Result<(), String>),
    Checked(Vec<Warning>),
}

impl runtime::Message for Message {}

pub struct Editor {
    peers: HostPeers,
    draft: Draft,
    files: Latest<Assets>,
    content: Latest<Content>,
    /// How the files stood at the last look, if that was not as they were built.
    seen: Option<Stamps>,
}

impl Editor {
    pub fn new(
        peers: HostPeers,
        draft: Draft,
        files: Latest<Assets>,
        content: Latest<Content>,
    ) -> Self {
        Self { peers, draft, files, content, seen: None }
    }

    fn announce_edit(&self, ctx: &mut Context<Message>) {
        ctx.send(&self.peers.host, host::Message::Edited);
        ctx.send(&self.peers.gates, gates::Message::Edited(self.content.get()));
    }

    fn check(&self, ctx: &mut Context<Message>) {
        let (draft, files) = (self.draft.clone(), self.files.get());
        ctx.spawn(move || Message::Checked(draft.new_warnings(&files)));
    }

    fn tell(&self, lines: Vec<String>, ctx: &mut Context<Message>) {
        ctx.send(&self.peers.host, host::Message::EditorNews(lines));
    }

    fn look_after(delay: Duration, ctx: &mut Context<Message>) {
        ctx.set_alarm(Some(ctx.now() + delay), Message::Look);
    }
}

impl Actor for Editor {
    type Message = Message;

    fn started(&mut self, ctx: &mut Context<Message>) {
        // A predecessor may have rebuilt the world, and crashed before it said so.
        self.announce_edit(ctx);
        self.check(ctx);
    }

    fn handle(&mut self, message: Message, ctx: &mut Context<Message>) {
        let draft = self.draft.clone();
        match message {
            Message::Look => ctx.spawn(move || Message::Looked(draft.changes())),
            Message::Looked(Some(now)) if self.seen.as_ref() == Some(&now) => {
                let (files, content) = (self.files.clone(), self.content.clone());
                self.seen = None;
                ctx.spawn(move || Message::Rebuilt(draft.rebuild(&files, &content)));
            }
            Message::Looked(now) => {
                Self::look_after(if now.is_some() { SETTLING } else { POLL_EVERY }, ctx);
                self.seen = now;
            }
            Message::Rebuilt(Ok(())) => {
                tracing::info!("the world has been rebuilt");
                self.announce_edit(ctx);
                self.tell(vec!["The world has been rebuilt.".to_owned()], ctx);
                self.check(ctx);
            }
            Message::Rebuilt(Err(mistake)) => {
                tracing::warn!("{mistake}. The last good world goes on");
                self.tell(vec![mistake, "The last good world goes on.".to_owned()], ctx);
                Self::look_after(POLL_EVERY, ctx);
            }
            Message::Checked(warnings) => {
                warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
                let told =
                    warnings.iter().take(MAX_WARNINGS_TOLD).map(|it| format!("Warning: {it}"));
                let rest = warnings
                    .len()
                    .checked_sub(MAX_WARNINGS_TOLD + 1)
                    .map(|it| format!("The log has {} more.", it + 1));
                self.tell(told.chain(rest).collect(), ctx);
                Self::look_after(POLL_EVERY, ctx);
            }
        }
    }

    fn inspect(&self) -> Tree {
        tree!({ "world": self.content.get().name, "has_looked": self.seen.is_some() })
    }
}
