//! Which actor holds which section.

use std::sync::Arc;

use client::{Peers, renderer};
use config::{Settings, Value};
use runtime::{ActorId, Context, Port, Reply};
use serde::Serialize;
use server::HostPeers;
use shared::{Setting, settings::Message};

type Answer = Reply<Result<Value, String>>;

/// The sections that the renderer acts on.
const RENDERER_SECTIONS: [&str; 3] = ["graphics", "input", "interface"];

#[derive(Clone)]
pub(crate) struct Owners {
    pub(crate) client: Option<Peers>,
    pub(crate) host: Option<HostPeers>,
}

/// An actor that holds one section.
trait Owner {
    fn actor(&self) -> ActorId;
    fn section(&self) -> &'static str;
    /// Sends the section, unless it is as it was in `old`.
    fn tell(&self, old: Option<&Settings>, new: &Settings, ctx: &mut Context<Message>);
    fn ask(&self, path: String, reply: Answer, ctx: &mut Context<Message>);
}

struct Holder<'a, M, Section> {
    port: &'a Port<M>,
    wrap: fn(Setting<Section>) -> M,
    section: &'static str,
    pick: fn(&Settings) -> &Section,
}

impl<M, Section> Owner for Holder<'_, M, Section>
where
    M: runtime::Message,
    Section: Clone + PartialEq + Serialize + 'static,
{
    fn actor(&self) -> ActorId {
        self.port.id()
    }

    fn section(&self) -> &'static str {
        self.section
    }

    fn tell(&self, old: Option<&Settings>, new: &Settings, ctx: &mut Context<Message>) {
        let section = (self.pick)(new);
        if old.map(self.pick) != Some(section) {
            ctx.send(self.port, (self.wrap)(Setting::Change(section.clone())));
        }
    }

    fn ask(&self, path: String, reply: Answer, ctx: &mut Context<Message>) {
        let answer = move |held| reply.send(Ok(config::lookup(&held, &path).unwrap_or_default()));
        ctx.send(self.port, (self.wrap)(Setting::Ask(Reply::new(answer))));
    }
}

macro_rules! holders {
    ($side:ident, $peers:expr, $($section:ident => $actor:ident),*) => {
        $peers.iter().flat_map(|peers| [$(Box::new(Holder {
            port: &peers.$actor,
            wrap: $side::$actor::Message::Configure,
            section: stringify!($section),
            pick: |settings| &settings.$section,
        }) as Box<dyn Owner>),*])
    };
}

impl Owners {
    fn holders(&self) -> impl Iterator<Item = Box<dyn Owner + '_>> {
        let client = holders!(
            client,
            self.client,
            audio => audio,
            camera => physics,
            environment => environment,
            network => session,
            streaming => streaming,
            teleport => teleport
        );
        client.chain(holders!(server, self.host, gates => gates, host => host))
    }

    pub(crate) fn tell_changes(&self, old: &Settings, new: &Settings, ctx: &mut Context<Message>) {
        self.holders().for_each(|holder| holder.tell(Some(old), new, ctx));
        if old != new {
            self.tell_renderer(new, ctx);
        }
    }

    /// A rebuilt actor has the settings that the program started with.
    pub(crate) fn remind(&self, actor: ActorId, settings: &Settings, ctx: &mut Context<Message>) {
        let holders = self.holders().filter(|holder| holder.actor() == actor);
        holders.for_each(|holder| holder.tell(None, settings, ctx));
        if self.client.as_ref().is_some_and(|client| client.renderer.id() == actor) {
            self.tell_renderer(settings, ctx);
        }
    }

    /// Has the key's owner answer. `own` is the answer if no actor here holds that key.
    pub(crate) fn ask(&self, key: String, own: Value, reply: Answer, ctx: &mut Context<Message>) {
        let (section, path) = key.split_once('.').unwrap_or((&key, ""));
        let drawing = self.client.as_ref().filter(|_| RENDERER_SECTIONS.contains(&section));
        if let Some(holder) = self.holders().find(|holder| holder.section() == section) {
            holder.ask(path.to_owned(), reply, ctx);
        } else if let Some(client) = drawing {
            let answer =
                move |held: Arc<Settings>| reply.send(Ok(held.get(&key).unwrap_or_default()));
            ctx.send(&client.renderer, renderer::Message::AskSettings(Reply::new(answer)));
        } else {
            reply.send(Ok(own));
        }
    }

    fn tell_renderer(&self, settings: &Settings, ctx: &mut Context<Message>) {
        if let Some(client) = &self.client {
            ctx.send(&client.renderer, renderer::Message::Settings(Arc::new(settings.clone())));
        }
    }
}
