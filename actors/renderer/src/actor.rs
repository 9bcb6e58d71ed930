//! The renderer's mail: snapshots in, and the orders of keys and panels out.

use std::{path::PathBuf, sync::Arc};

use api::chat::Channel;
use client::{
    Peers,
    audio::{self, Sound},
    party::Party,
    physics,
    renderer::Message,
    session,
};
use config::Settings;
use image::RgbaImage;
use runtime::{Actor, ActorId, Context, Reply, Tree, tree};
use scene::{Gpu, GpuError, PresetLimit, Scene};
use shared::{console, settings};
use types::Moment;
use ui::{Companion, Exit, Interface, Order, SAMPLE_EVERY};
use world::Assets;

use crate::{chat_log, screen::Screen, screenshot, view::View};

pub struct Renderer {
    peers: Peers,
    party: Party,
    assets: Arc<Assets>,
    screenshots: PathBuf,
    pub(crate) view: View,
    /// Given by the event loop whenever there is a window and this is `None`.
    pub(crate) screen: Option<Screen>,
    /// With no window, the first screenshot opens this.
    offscreen: Option<(Gpu, Scene)>,
    /// Lowered when memory runs out, until the player chooses another preset.
    preset_limit: PresetLimit,
    is_sampling: bool,
    /// One job writes the chat's log at a time, so that its lines stay in order.
    is_logging: bool,
    is_fighting: bool,
    pub(crate) exit: Option<Exit>,
}

impl Renderer {
    /// `screenshots` is the folder that the screenshot key saves in.
    pub fn new(
        peers: Peers,
        party: Party,
        assets: Arc<Assets>,
        settings: Settings,
        screenshots: PathBuf,
    ) -> Self {
        let mut interface = Interface::default();
        interface.configure(Arc::new(settings));
        interface.set_clock(chat_log::local_time);
        Self {
            peers,
            party,
            assets,
            screenshots,
            view: View { interface, ..View::default() },
            screen: None,
            offscreen: None,
            preset_limit: PresetLimit::default(),
            is_sampling: false,
            is_logging: false,
            is_fighting: false,
            exit: None,
        }
    }

    pub(crate) fn attach(&mut self, screen: Screen, ctx: &mut Context<Message>) {
        screen.tell_key_caps(&mut self.view.interface);
        self.screen = Some(screen);
        ctx.send(&self.peers.audio, audio::Message::Shown(true));
        ctx.send(&self.peers.physics, physics::Message::Frame);
        if !std::mem::replace(&mut self.is_sampling, true) {
            self.sample_mailboxes(ctx);
        }
    }

    /// Gives up the window to another character.
    pub(crate) fn detach(&mut self, ctx: &mut Context<Message>) -> Option<Screen> {
        self.view.interface.release_all();
        self.send_orders(ctx);
        ctx.send(&self.peers.audio, audio::Message::Shown(false));
        self.screen.take()
    }

    /// Fails only if the device has too little memory for any preset.
    pub(crate) fn draw(&mut self, ctx: &mut Context<Message>) -> Result<(), GpuError> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        screen.scene.set_limit(self.preset_limit);
        let companion = |it: client::party::Member| Companion {
            is_shown: it.directory == *ctx.directory(),
            name: it.name,
            state: it.state,
            doing: it.doing,
        };
        self.view.interface.known.party = self.party.members().into_iter().map(companion).collect();
        screen.take_gamepad(&mut self.view.interface);
        screen.lay_out(&mut self.view, ctx.now());
        // Asked for first, so that physics poses the next frame while this one is drawn.
        self.send_orders(ctx);
        ctx.send(&self.peers.physics, physics::Message::Frame);
        let Some(screen) = &mut self.screen else { return Ok(()) };
        screen.draw(&self.view, ctx.now());
        let Err(failure) = screen.check() else { return Ok(()) };
        let is_software = screen.gpu().is_software();
        self.screen = None;
        self.view.interface.release_all();
        self.send_orders(ctx);
        self.on_failure(failure, is_software)
    }

    /// Prepares for a new device, unless that would only fail in the same way.
    fn on_failure(&mut self, failure: GpuError, is_software: bool) -> Result<(), GpuError> {
        if let GpuError::OutOfMemory = failure {
            const NEWS: &str =
                "the graphics device ran out of memory; starting it again with less detail";
            let preset = self.view.interface.known.settings.graphics.preset;
            self.preset_limit = self.preset_limit.lowered(preset, is_software).ok_or(failure)?;
            tracing::warn!("{NEWS}");
            self.view.interface.say(Channel::Problem, NEWS);
        } else {
            tracing::warn!("{failure}; starting it again");
        }
        Ok(())
    }

    /// Sends what keys and panels have asked for.
    pub(crate) fn send_orders(&mut self, ctx: &mut Context<Message>) {
        for order in std::mem::take(&mut self.view.interface.orders) {
            let peers = &self.peers;
            match order {
                Order::Controls(held) => ctx.send(&peers.physics, physics::Message::Controls(held)),
                Order::Look { yaw, pitch, steer } => {
                    ctx.send(&peers.physics, physics::Message::Look { yaw, pitch, steer })
                }
                Order::Zoom(notches) => ctx.send(&peers.physics, physics::Message::Zoom(notches)),
                Order::Act(action) => ctx.send(&peers.physics, physics::Message::Act(action)),
                Order::Command(command) => {
                    let asked = command.clone();
                    let reply = ctx.reply(|outcome| Message::Answered(Box::new((asked, outcome))));
                    ctx.send(&peers.session, session::Message::Command(command, reply));
                }
                Order::Save(edits) => ctx.send(&peers.settings, settings::Message::Save(edits)),
                Order::Run(line) => ctx.send(
                    &peers.console,
                    console::Message::Run(line.into(), ctx.reply(Message::Ran)),
                ),
                Order::Party { line, password } => {
                    password.into_iter().for_each(|(account, password)| {
                        self.party.offer_password(&account, password)
                    });
                    let reply = ctx.reply(|outcome: console::Outcome| {
                        Message::PartyChanged(
                            outcome.json.get("error").and_then(|it| it.as_str()).map(String::from),
                        )
                    });
                    ctx.send(&peers.console, console::Message::Run(line.into(), reply));
                }
                Order::Invite(is_on) => {
                    let reply = ctx.reply(|console::Outcome { json, .. }| {
                        let text =
                            |field| json.get(field).and_then(|it| it.as_str()).map(String::from);
                        Message::Invited(
                            text("error")
                                .map_or_else(|| Ok(text("address").unwrap_or_default()), Err),
                        )
                    });
                    ctx.send(
                        &peers.console,
                        console::Message::Run(
                            if is_on { "invite" } else { "invite off" }.into(),
                            reply,
                        ),
                    );
                }
                Order::Complete(line) => {
                    ctx.send(
                        &peers.console,
                        console::Message::Complete(line, ctx.reply(Message::Completed)),
                    );
                }
                Order::Blip { hertz } => {
                    ctx.send(
                        &peers.audio,
                        audio::Message::Play { sound: Sound::Blip { hertz }, at: None },
                    );
                }
                Order::Load(load) => {
                    let assets = Arc::clone(&self.assets);
                    ctx.spawn(move || Message::Loaded(Box::new(load.run(&assets))));
                }
                Order::Screenshot => self.screenshot_to_folder(ctx),
                Order::SaveRewind => {
                    let reply = ctx.reply(|console::Outcome { json, text, .. }| {
                        let file = json.get("file").and_then(|it| it.as_str()).ok_or(text);
                        Message::Notice(
                            file.map(|it| format!("Saved. To watch it: waygate replay \"{it}\"")),
                        )
                    });
                    ctx.send(&peers.console, console::Message::Run("rewind save".into(), reply));
                }
                Order::Leave(exit) => self.exit = Some(exit),
            }
        }
        self.write_chat_log(ctx);
    }

    fn write_chat_log(&mut self, ctx: &mut Context<Message>) {
        if !self.is_logging
            && let Some((name, lines)) = self.view.interface.take_logged()
        {
            let folder = self.screenshots.with_file_name("chat");
            ctx.spawn(move || {
                Message::Logged(
                    chat_log::append(&folder, &name, &lines).map_err(|it| it.to_string()),
                )
            });
            self.is_logging = true;
        }
    }

    /// Tells the party, and the music, how the character is doing.
    fn pass_on(&mut self, state: &Arc<api::ClientState>, ctx: &mut Context<Message>) {
        self.party.post(ctx.directory(), |member| {
            state.me().into_iter().for_each(|me| (*me.name).clone_into(&mut member.name));
            member.state = Arc::clone(state);
        });
        let is_fighting = state.combat.target.is_some();
        if std::mem::replace(&mut self.is_fighting, is_fighting) != is_fighting {
            ctx.send(&self.peers.audio, audio::Message::Fighting(is_fighting));
        }
    }

    fn sample_mailboxes(&mut self, ctx: &mut Context<Message>) {
        self.view.interface.sample_mailboxes(ctx.now(), ctx.directory().report());
        ctx.after(SAMPLE_EVERY, Message::Tick);
    }

    /// What the window shows. With no window, the world alone.
    fn capture(&mut self, now: Moment) -> Result<RgbaImage, GpuError> {
        if let Some(screen) = &mut self.screen {
            return screen.capture(&mut self.view, now);
        }
        let (gpu, mut scene) = match self.offscreen.take().filter(|(gpu, _)| gpu.check().is_ok()) {
            Some(working) => working,
            None => Gpu::headless().map(|gpu| (gpu.clone(), Scene::new(&gpu)))?,
        };
        let known = &self.view.interface.known;
        let frame = self.view.frame(now);
        let canvas = scene.capture(&frame, screenshot::WINDOWLESS_SIZE)?;
        if known.transition.please_wait {
            screenshot::overlay(&gpu, &canvas, 1.0, |egui| {
                ui::please_wait(egui, &known.transition)
            })?;
        }
        let picture = canvas.read()?;
        // A device that has failed is not kept, and so gives its memory back.
        self.offscreen = Some((gpu, scene));
        Ok(picture)
    }

    fn screenshot_to(
        &mut self,
        path: PathBuf,
        reply: Reply<Result<(), String>>,
        ctx: &mut Context<Message>,
    ) {
        let picture = self.capture(ctx.now()).map_err(|error| error.to_string());
        ctx.spawn(move || {
            Message::Written(picture.and_then(|picture| screenshot::save(picture, &path)), reply)
        });
    }

    fn screenshot_to_folder(&mut self, ctx: &mut Context<Message>) {
        let picture = self.capture(ctx.now()).map_err(|error| error.to_string());
        let folder = self.screenshots.clone();
        ctx.spawn(move || {
            let saved = picture.and_then(|picture| screenshot::save_numbered(picture, &folder));
            Message::Notice(saved.map(|path| format!("Saved {}", path.display())))
        });
    }

    fn lose_device(&mut self) {
        let offscreen = self.offscreen.as_ref().map(|(gpu, _)| gpu);
        for gpu in self.screen.as_ref().map(Screen::gpu).into_iter().chain(offscreen) {
            gpu.device.destroy();
            // The loss is reported once the work in hand is done.
            gpu.finish().ok();
        }
    }
}

impl Actor for Renderer {
    type Message = Message;

    fn handle(&mut self, message: Message, ctx: &mut Context<Message>) {
        if let Message::State(state) = &message {
            self.pass_on(state, ctx);
        }
        let Some(message) = self.view.take(message, ctx.now()) else {
            return self.send_orders(ctx);
        };
        let interface = &mut self.view.interface;
        let known = &mut interface.known;
        match message {
            Message::Resident(_)
            | Message::RenderSnapshot(_)
            | Message::Skies(_)
            | Message::ScreenTransition(_)
            | Message::State(_)
            | Message::Gates(_)
            | Message::Overlays(_) => unreachable!("the view has taken it"),
            Message::Journey(journey) => {
                self.party.post(ctx.directory(), |member| member.doing.clone_from(&journey.doing));
                known.journey = journey;
            }
            Message::Files(assets) => {
                self.assets = assets;
                interface.forget_files();
            }
            Message::Invited(address) => interface.on_invited(address),
            Message::Plugins(plugins) => known.plugins = plugins,
            Message::PartyChanged(problem) => {
                problem.into_iter().for_each(|why| interface.say(Channel::Problem, &why))
            }

            Message::Settings(settings) => {
                if settings.graphics.preset != known.settings.graphics.preset {
                    self.preset_limit = PresetLimit::default();
                }
                self.view.interface.configure(settings);
            }
            Message::AskSettings(reply) => reply.send(Arc::clone(&known.settings)),

            Message::Notice(Ok(text)) => interface.say(Channel::System, &text),
            Message::Notice(Err(text)) => interface.say(Channel::Problem, &text),
            Message::OpenDhd(screen) => interface.open_dhd(screen),
            Message::Answered(answered) => interface.on_outcome(answered.0, answered.1),
            Message::Loaded(loaded) => {
                interface.on_loaded(*loaded.downcast().expect("its own job"))
            }
            Message::Caption(words) => interface.caption(words, ctx.now()),
            Message::Logged(outcome) => {
                self.is_logging = false;
                if let Err(cause) = outcome {
                    interface.stop_logging();
                    interface.say(Channel::Problem, &format!("The chat cannot be saved: {cause}"));
                }
            }
            Message::Taps(taps) => known.taps = taps,
            Message::Ran(outcome) => interface.print(outcome.ok, &outcome.text),
            Message::Completed(candidates) => interface.complete(&candidates),
            Message::Tick => self.sample_mailboxes(ctx),

            Message::Screenshot(path, reply) => {
                let posed = ctx.reply(|snapshot| Message::Posed { snapshot, path, reply });
                ctx.send(&self.peers.physics, physics::Message::RenderSnapshot(posed));
            }
            Message::Posed { snapshot, path, reply } => {
                known.bodies = snapshot;
                self.screenshot_to(path, reply, ctx);
            }
            Message::Written(outcome, reply) => reply.send(outcome),
            Message::Inspect(reply) => {
                let screen = self.screen.as_mut().ok_or_else(|| "there is no window".to_owned());
                reply.send(screen.map(|screen| screen.inspect(&mut self.view, ctx.now())));
            }
            Message::LoseDevice => self.lose_device(),
        }
        self.send_orders(ctx);
    }

    fn started(&mut self, ctx: &mut Context<Message>) {
        self.view.interface.known.is_host = ctx.directory().id_of("host").is_ok();
        // A renderer that crashed may have left a key held.
        self.view.interface.repeat_controls();
        self.send_orders(ctx);
    }

    fn peer_restarted(&mut self, peer: ActorId, ctx: &mut Context<Message>) {
        if peer == self.peers.physics.id() {
            self.started(ctx);
        }
        if peer == self.peers.audio.id() {
            ctx.send(&self.peers.audio, audio::Message::Shown(self.screen.is_some()));
            if self.is_fighting {
                ctx.send(&self.peers.audio, audio::Message::Fighting(true));
            }
        }
    }

    fn inspect(&self) -> Tree {
        let known = &self.view.interface.known;
        tree!({
            "window": self.screen.as_ref().map(|it| tree!({ "device": it.gpu().describe(), "frames_a_second": known.frames_a_second.round() })),
            "landblocks": known.resident.iter().len(),
            "bodies": known.bodies.figures.len(),
            "particle_clouds": known.bodies.particles.len(),
            "is_typing": self.view.interface.is_typing(),
            "settings": known.settings.graphics,
        })
    }
}
