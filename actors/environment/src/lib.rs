//! The actor that keeps the clock, calendar, sky and weather.
//!
//! All of it follows from the Region record and the server's ticks, so every client sees the same
//! day with no further traffic. Whatever changes the sky is published before it is answered.

mod calendar;
mod days;
mod environs;
mod fade;
mod keyframes;
mod mixing;
mod pins;
mod sky_state;
#[cfg(test)]
mod tests;
mod weather;

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use client::{
    Peers,
    audio::{self, Sound},
    environment::{Adjustment, Almanac, Message},
    physics, renderer,
};
use config::Settings;
use environs::Environs;
use runtime::{Actor, ActorId, Context, Tree, tree};
use sky_state::SkyState;
use weather::Lightning;
use world::{Assets, snapshot::Skies};

/// How often the sky is published: as the sun moves, as the weather changes, as a flash fades.
const STEADY_PACE: Duration = Duration::from_millis(800);
const EASING_PACE: Duration = Duration::from_millis(50);
const FLASH_PACE: Duration = Duration::from_millis(20);
/// Millions of years of game time. No real clock is past it, and seconds still count there.
const MAX_TICKS: f64 = 1e15;

type Ctx = Context<Message>;

pub struct Environment {
    peers: Peers,
    assets: Arc<Assets>,
    settings: config::Environment,
    sky_state: SkyState,
    lightning: Lightning,
    realms: Vec<types::gate::RealmSky>,
    told_audio: Option<Arc<Skies>>,
    told_physics: Option<bool>,
    told_scripts: Vec<Vec<types::DataId>>,
    is_watched: bool,
}

impl Environment {
    pub fn new(peers: Peers, assets: Arc<Assets>, settings: &Settings) -> Self {
        let (settings, mut sky_state) =
            (settings.environment.clone(), SkyState::new(assets.region()));
        sky_state.pins.follow(&config::Environment::default(), &settings, sky_state.days.count());
        let lightning = Lightning::new(0);
        Self {
            peers,
            assets,
            settings,
            sky_state,
            lightning,
            realms: Vec::new(),
            told_audio: None,
            told_physics: None,
            told_scripts: Vec::new(),
            is_watched: false,
        }
    }

    fn adjust(&mut self, adjustment: Adjustment, ctx: &mut Ctx) -> Result<Almanac, String> {
        if let Adjustment::At { ticks } = adjustment {
            let almanac = is_a_time(ticks).then(|| self.sky_state.almanac_at(ticks));
            return almanac.ok_or_else(|| format!("{ticks} is not a number of ticks"));
        }
        let mut pins = self.sky_state.pins;
        pins.adjust(adjustment, self.sky_state.days.count())?;
        self.sky_state.set_pins(pins);
        self.publish(ctx);
        Ok(self.sky_state.almanac(ctx.now()))
    }

    fn configure(&mut self, setting: shared::Setting<config::Environment>) {
        let (before, mut pins) = (self.settings.clone(), self.sky_state.pins);
        setting.apply(&mut self.settings);
        pins.follow(&before, &self.settings, self.sky_state.days.count());
        self.sky_state.set_pins(pins);
    }

    fn load_models(&self, ctx: &mut Ctx) {
        let (assets, ids) =
            (self.assets.clone(), self.sky_state.days.models().collect::<BTreeSet<_>>());
        ctx.spawn(move || {
            Message::Loaded(
                ids.into_iter().filter_map(|id| Some((id, assets.model(id)?))).collect(),
            )
        });
    }

    fn on_order(&mut self, environs: u32, ctx: &mut Ctx) {
        match Environs::from_wire(environs) {
            Some(Environs::Clear) => self.sky_state.set_server_fog(None, ctx.now()),
            Some(Environs::Fog(fog)) => self.sky_state.set_server_fog(Some(fog), ctx.now()),
            Some(Environs::Sound(sound_type)) => {
                ctx.send(
                    &self.peers.audio,
                    audio::Message::Play { sound: Sound::Interface(sound_type), at: None },
                );
            }
            None => tracing::debug!(environs, "skipping an unknown change of environment"),
        }
    }

    fn publish(&mut self, ctx: &mut Ctx) {
        let now = ctx.now();
        self.sky_state.update(now, Duration::from_secs_f64(self.settings.weather_ease_seconds));
        let is_frozen = self.sky_state.is_frozen();
        let strikes =
            self.lightning.update(self.sky_state.has_storm() && !is_frozen, now, &self.settings);
        let flash = self.lightning.flash(now, &self.settings);
        let skies = Arc::new(self.sky_state.skies(now, flash));

        if self.told_physics.replace(is_frozen) != Some(is_frozen) {
            ctx.send(&self.peers.physics, physics::Message::HoldStill(is_frozen));
        }
        let all = std::iter::once(&skies.overworld).chain(skies.realms.iter().map(|it| &it.1));
        let mut scripts: Vec<_> = all.map(|sky| sky.scripts.clone()).collect();
        if scripts.iter().all(Vec::is_empty) {
            scripts.clear();
        }
        if std::mem::replace(&mut self.told_scripts, scripts) != self.told_scripts {
            ctx.send(&self.peers.physics, physics::Message::Skies(skies.clone()));
        }
        if self.told_audio.as_ref().is_none_or(|told| !rainfall(told).eq(rainfall(&skies))) {
            self.told_audio = Some(skies.clone());
            ctx.send(&self.peers.audio, audio::Message::Skies(skies.clone()));
        }
        if strikes {
            ctx.send(&self.peers.audio, audio::Message::Lightning(skies.clone()));
        }
        ctx.send(&self.peers.renderer, renderer::Message::Skies(skies));
        self.set_alarm(flash > 0.0, ctx);
    }

    fn set_alarm(&self, is_flashing: bool, ctx: &mut Ctx) {
        let now = ctx.now();
        let pace = match (is_flashing, self.sky_state.is_changing(now)) {
            (true, _) => FLASH_PACE,
            (false, true) => EASING_PACE,
            (false, false) if self.is_watched => STEADY_PACE,
            (false, false) => return,
        };
        let due = self.lightning.next.map_or(now + pace, |strike| strike.min(now + pace));
        ctx.set_alarm_by(due, Message::Tick);
    }
}

impl Actor for Environment {
    type Message = Message;

    fn started(&mut self, ctx: &mut Ctx) {
        self.lightning = Lightning::new(ctx.seed());
        self.load_models(ctx);
        self.publish(ctx);
    }

    fn handle(&mut self, message: Message, ctx: &mut Ctx) {
        match message {
            Message::Adjust(adjustment, reply) => return reply.send(self.adjust(adjustment, ctx)),
            Message::TimeSync { ticks, at } if is_a_time(ticks) => {
                self.sky_state.synchronise(ticks, at)
            }
            Message::TimeSync { ticks, .. } => {
                return tracing::debug!(ticks, "skipping an impossible time");
            }
            Message::Environs(environs) => self.on_order(environs, ctx),
            Message::Realms(realms) => {
                self.sky_state.set_realms(realms.clone());
                (self.realms, self.told_audio) = (realms, None);
            }
            Message::Files(assets) => {
                (self.sky_state, self.assets) =
                    (self.sky_state.succeeded_by(assets.region()), assets);
                self.sky_state.set_realms(self.realms.clone());
                self.load_models(ctx);
            }
            Message::Configure(setting) => self.configure(setting),
            Message::Loaded(models) => self.sky_state.models = models,
            Message::Watched => self.is_watched = true,
            Message::Tick => {}
        }
        self.publish(ctx);
    }

    fn peer_restarted(&mut self, _: ActorId, ctx: &mut Ctx) {
        (self.told_audio, self.told_physics) = (None, None);
        self.told_scripts.clear();
        self.publish(ctx);
    }

    fn inspect(&self) -> Tree {
        tree!({
            "pins": format!("{:?}", self.sky_state.pins),
            "is_frozen": self.sky_state.is_frozen(),
            "has_storm": self.sky_state.has_storm(),
            "realms": self.realms.len(),
            "settings": self.settings,
        })
    }
}

fn is_a_time(ticks: f64) -> bool {
    ticks.abs() <= MAX_TICKS
}

/// The part of the sky's state that is sent to audio.
fn rainfall(skies: &Skies) -> impl Iterator<Item = f32> {
    skies.realms.iter().map(|(_, sky)| sky.rain).chain([skies.overworld.rain])
}
