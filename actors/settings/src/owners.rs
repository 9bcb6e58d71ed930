//! Which actor holds which section.

use std::{collections::BTreeSet, sync::Arc};

use client::{Peers, renderer};
use config::{Settings, Value};
use parking_lot::Mutex;
use runtime::{ActorId, Context, Port, Reply};
use serde::Serialize;
use server::HostPeers;
use shared::{Setting, settings::Message};

type Answer = Reply<Result<Value, String>>;

/// The sections that the renderer acts on.
const RENDERER_SECTIONS: [&str; 3] = ["graphics", "input", "interface"];

#[derive(Clone)]
pub(crate) struct Owners {
    pub(crate) clients: Arc<Mutex<Vec<Peers>>>,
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

struct Holder<M, Section> {
    port: Port<M>,
    wrap: fn(Setting<Section>) -> M,
    section: &'static str,
    pick: fn(&Settings) -> &Section,
}

impl<M, Section> Owner for Holder<M, Section>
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
            ctx.send(&self.port, (self.wrap)(Setting::Change(section.clone())));
        }
    }

    fn ask(&self, path: String, reply: Answer, ctx: &mut Context<Message>) {
        let answer = move |held| reply.send(Ok(config::lookup(&held, &path).unwrap_or_default()));
        ctx.send(&self.port, (self.wrap)(Setting::Ask(Reply::new(answer))));
    }
}

macro_rules! holders {
    ($side:ident, $peers:expr, $($section:ident => $actor:ident),*) => {
        $peers.into_iter().flat_map(|peers| [$(Box::new(Holder {
            port: peers.$actor.clone(),
            wrap: $side::$actor::Message::Configure,
            section: stringify!($section),
            pick: |settings| &settings.$section,
        }) as Box<dyn Owner>),*])
    };
}

impl Owners {
    fn holders(&self) -> impl Iterator<Item = Box<dyn Owner>> {
        let clients = self.clients.lock().clone();
        let of_clients = holders!(
            client,
            clients,
            audio => audio,
            camera => physics,
            environment => environment,
            network => session,
            streaming => streaming,
            teleport => teleport
        );
        of_clients.chain(holders!(server, self.host.clone(), gates => gates, host => host))
    }

    pub(crate) fn tell_changes(&self, old: &Settings, new: &Settings, ctx: &mut Context<Message>) {
        self.holders().for_each(|holder| holder.tell(Some(old), new, ctx));
        if old != new {
            self.renderers().iter().for_each(|renderer| tell_renderer(renderer, new, ctx));
        }
    }

    /// The actors whose sections differ, each named once.
    pub(crate) fn affected(&self, old: &Settings, new: &Settings) -> BTreeSet<&'static str> {
        let differs = |section: &str| config::lookup(old, section) != config::lookup(new, section);
        let is_drawn = RENDERER_SECTIONS.into_iter().any(differs);
        let renderers = self.renderers().into_iter().filter(|_| is_drawn).map(|it| it.id());
        let holders = self.holders().filter(|it| differs(it.section())).map(|it| it.actor());
        holders.chain(renderers).map(ActorId::name).collect()
    }

    /// A rebuilt actor has the settings that the program started with.
    pub(crate) fn resend(&self, actor: ActorId, settings: &Settings, ctx: &mut Context<Message>) {
        let holders = self.holders().filter(|holder| holder.actor() == actor);
        holders.for_each(|holder| holder.tell(None, settings, ctx));
        if let Some(renderer) = self.renderers().iter().find(|renderer| renderer.id() == actor) {
            tell_renderer(renderer, settings, ctx);
        }
    }

    /// Has the key's owner answer, which among clients is the first. `own` is the answer if no actor here holds that key.
    pub(crate) fn ask(&self, key: String, own: Value, reply: Answer, ctx: &mut Context<Message>) {
        let (section, path) = key.split_once('.').unwrap_or((&key, ""));
        let drawing = self.renderers().into_iter().find(|_| RENDERER_SECTIONS.contains(&section));
        if let Some(holder) = self.holders().find(|holder| holder.section() == section) {
            holder.ask(path.to_owned(), reply, ctx);
        } else if let Some(renderer) = drawing {
            let answer =
                move |held: Arc<Settings>| reply.send(Ok(held.get(&key).unwrap_or_default()));
            ctx.send(&renderer, renderer::Message::AskSettings(Reply::new(answer)));
        } else {
            reply.send(Ok(own));
        }
    }

    fn renderers(&self) -> Vec<Port<renderer::Message>> {
        self.clients.lock().iter().map(|client| client.renderer.clone()).collect()
    }
}

fn tell_renderer(port: &Port<renderer::Message>, settings: &Settings, ctx: &mut Context<Message>) {
    ctx.send(port, renderer::Message::Settings(Arc::new(settings.clone())));
}
