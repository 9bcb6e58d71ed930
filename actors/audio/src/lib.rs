//! The actor that mixes positional and interface sounds.
//!
//! Tables and waves are loaded in jobs and kept for next time. With no sound card nothing is loaded
//! or mixed, and the actor looks for one again every few seconds.

mod ambience;
mod cache;
mod captions;
mod clip;
mod footsteps;
mod hearing;
mod music;
mod output;
mod playback;
mod synthesis;
#[cfg(test)]
mod tests;
mod voices;

use std::{ops::RangeInclusive, sync::Arc, time::Duration};

use ambience::Ambience;
use cache::{Pending, SoundCache};
use client::{
    audio::{Clip, Item, Message, Mood, Sound},
    renderer,
};
use config::Settings;
use fastrand::Rng;
use hearing::{Bus, Cue, Hearing, Shelter};
use music::Music;
use output::Speakers;
pub use output::{Output, probe};
use runtime::{Actor, Context, Port, Tree, tree};
use types::{Moment, Position};
use voices::Voices;
use world::{
    Assets, Resident,
    snapshot::{Skies, Sky},
};

/// How often ambience and the sound card are polled, and how often a missing card is looked for.
const SURVEY_PACE: Duration = Duration::from_secs(1);
const SEARCH_PACE: Duration = Duration::from_secs(3);
/// A sound that the disk has held up for longer than this would only confuse.
const LATEST_START: Duration = Duration::from_secs(2);
const MAX_WAITING: usize = 256;
const AFTER_A_FIGHT: Duration = Duration::from_secs(6);
const LONGER_THAN_ANY_FIGHT: Duration = Duration::from_secs(3600);
const MUSIC: Cue = Cue { at: None, bus: Bus::Music, volume: 1.0 };
/// Sound types in the interface table.
const THUNDERS: RangeInclusive<u32> = 0x85..=0x8A;
const THUNDER_DELAY_MILLIS: RangeInclusive<u64> = 300..=2500;

type Ctx = Context<Message>;

/// A request to play a sound, which may have to wait for its clip.
struct Request {
    sound: Sound,
    at: Option<Position>,
    bus: Bus,
    made: Moment,
}

pub struct Audio {
    assets: Arc<Assets>,
    output: Output,
    speakers: Option<Speakers>,
    /// Only the client that has the window has the sound card.
    is_shown: bool,
    has_warned: bool,
    hearing: Hearing,
    resident: Arc<Resident>,
    skies: Option<Arc<Skies>>,
    cache: SoundCache,
    waiting: Vec<Request>,
    voices: Voices,
    ambience: Ambience,
    music: Music,
    /// Music for a fight goes on until then, and bridges the pause between two monsters.
    fight_ends: Moment,
    renderer: Port<renderer::Message>,
    rng: Rng,
}

impl Audio {
    pub fn new(
        renderer: Port<renderer::Message>,
        assets: Arc<Assets>,
        settings: &Settings,
        output: Output,
    ) -> Self {
        Self {
            assets,
            is_shown: !matches!(output, Output::Device),
            output,
            speakers: None,
            has_warned: false,
            hearing: Hearing {
                listener: None,
                shelter: Shelter::default(),
                settings: settings.audio.clone(),
            },
            resident: Arc::default(),
            skies: None,
            cache: SoundCache::default(),
            waiting: Vec::new(),
            voices: Voices::default(),
            ambience: Ambience::default(),
            music: Music::default(),
            fight_ends: Moment::START,
            renderer,
            rng: Rng::with_seed(0),
        }
    }

    fn tick(&mut self, ctx: &mut Ctx) {
        if self.speakers.as_ref().is_none_or(Speakers::is_lost) {
            self.seek_speakers();
        }
        let now = ctx.now();
        match self
            .hearing
            .listener
            .filter(|_| self.speakers.is_some() && self.hearing.shelter != Shelter::Sealed)
        {
            None => self.ambience.stop(),
            Some(listener) => {
                let region = self.assets.region();
                for (sound, at) in
                    self.ambience.take_due(region, &self.resident, &listener, now, &mut self.rng)
                {
                    self.request(sound, at, Bus::Ambient, ctx);
                }
            }
        }
        self.poll_music(ctx);
        let pace = if self.speakers.is_some() { SURVEY_PACE } else { SEARCH_PACE };
        ctx.after(self.ambience.next_due().map_or(pace, |due| pace.min(due - now)), Message::Tick);
    }

    fn poll_music(&mut self, ctx: &mut Ctx) {
        let is_heard = self.speakers.is_some() && self.hearing.gains(&MUSIC) != [0.0; 2];
        let mood = |at| {
            if ctx.now() < self.fight_ends {
                Mood::Fight
            } else {
                music::mood_at(&at, &self.resident)
            }
        };
        if let Some(mood) =
            self.music.poll(self.hearing.listener.filter(|_| is_heard).map(mood), ctx.now())
        {
            let seed = ctx.seed();
            ctx.spawn(move || Message::Composed(mood, music::compose(mood, seed)));
        }
    }

    /// Warns once for each stretch of silence.
    fn seek_speakers(&mut self) {
        (self.speakers, self.voices, self.music) = Default::default();
        if !self.is_shown {
            return;
        }
        match self.output.open() {
            Ok(speakers) => {
                if std::mem::take(&mut self.has_warned) {
                    tracing::info!("a sound card has appeared");
                }
                self.speakers = Some(speakers);
                self.update_gains();
            }
            Err(cause) if !self.has_warned => {
                tracing::warn!("no sound card, so playing in silence until there is one: {cause}");
                self.has_warned = true;
            }
            Err(_) => {}
        }
    }

    fn update_gains(&mut self) {
        self.music.set_gains(self.hearing.gains(&MUSIC));
        self.hearing.shelter = Shelter::of(self.hearing.listener, &self.resident);
        let rain = self
            .skies
            .as_deref()
            .and_then(|skies| self.overhead(skies))
            .map_or(0.0, |sky| sky.rain);
        if let Some(speakers) = &self.speakers {
            self.voices.update_gains(rain, &self.hearing, &speakers.mixer);
        }
    }

    fn overhead<'a>(&self, skies: &'a Skies) -> Option<&'a Sky> {
        Some(skies.over(self.hearing.listener?.landblock()))
    }

    fn request(&mut self, sound: Sound, at: Option<Position>, bus: Bus, ctx: &mut Ctx) {
        if self.hearing.settings.captions
            && self.is_shown
            && let Some(words) = captions::caption(&sound, at, self.hearing.listener)
        {
            ctx.send(&self.renderer, renderer::Message::Caption(words));
        }
        if self.speakers.is_some() && self.waiting.len() < MAX_WAITING {
            self.serve(Request { sound, at, bus, made: ctx.now() }, ctx);
        }
    }

    fn serve(&mut self, mut request: Request, ctx: &mut Ctx) {
        match self.look_up(&mut request) {
            Err(Pending) => self.waiting.push(request),
            Ok(None) => {}
            Ok(Some((clip, volume))) => {
                if let Some(speakers) = &self.speakers {
                    let cue = Cue { at: request.at, bus: request.bus, volume };
                    self.voices.play(clip, cue, &self.hearing, &speakers.mixer, ctx.now());
                }
            }
        }
        for item in self.cache.take_orders() {
            let assets = self.assets.clone();
            ctx.spawn(move || Message::Loaded(item, cache::load(&assets, item)));
        }
    }

    /// The clip and its volume. A table's choice is kept in the request, so that it is made once.
    fn look_up(&mut self, request: &mut Request) -> Result<Option<(Clip, f32)>, Pending> {
        if let Some(step) = request.at.and_then(|at| {
            footsteps::footstep(
                &request.sound,
                at,
                &self.resident,
                request.made.since_start().as_millis() as u64,
            )
        }) {
            return Ok(Some((step, 1.0)));
        }
        let (table, sound_type, volume) = match request.sound {
            Sound::Blip { hertz } => return Ok(Some((synthesis::blip(hertz), 1.0))),
            Sound::Wave { id, volume } => {
                return Ok(self.cache.clip(Item::Wave(id))?.map(|clip| (clip, volume)));
            }
            Sound::Table { table, sound_type, volume } => (Item::Table(table), sound_type, volume),
            Sound::Interface(sound_type) => (Item::InterfaceTable, sound_type, None),
        };
        let table = self.cache.table(table)?;
        let entries = table.as_ref().map_or(&[][..], |table| table.entries(sound_type));
        if entries.is_empty() && request.bus == Bus::Weather {
            return Ok(Some((synthesis::thunder(self.rng.u64(..)), 1.0)));
        }
        let Some(entry) = cache::choose(entries, &mut self.rng) else { return Ok(None) };
        request.sound = Sound::Wave { id: entry.wave_id, volume: volume.unwrap_or(entry.volume) };
        self.look_up(request)
    }

    fn play_pending(&mut self, ctx: &mut Ctx) {
        for request in std::mem::take(&mut self.waiting) {
            if ctx.now() - request.made <= LATEST_START {
                self.serve(request, ctx);
            }
        }
    }
}

impl Actor for Audio {
    type Message = Message;

    fn started(&mut self, ctx: &mut Ctx) {
        self.rng = Rng::with_seed(ctx.seed());
        if !matches!(self.output, Output::Silent) {
            self.tick(ctx);
        }
    }

    fn handle(&mut self, message: Message, ctx: &mut Ctx) {
        match message {
            Message::Play { sound, at } => {
                return self.request(
                    sound,
                    at,
                    if at.is_some() { Bus::Effects } else { Bus::Interface },
                    ctx,
                );
            }
            Message::Lightning(skies) => {
                if self.overhead(&skies).is_some_and(|sky| sky.flash > 0.0) {
                    ctx.after(
                        Duration::from_millis(self.rng.u64(THUNDER_DELAY_MILLIS)),
                        Message::Thunder,
                    );
                }
            }
            Message::Thunder => {
                let sound = Sound::Interface(self.rng.u32(THUNDERS));
                self.request(sound, None, Bus::Weather, ctx);
            }
            Message::Loaded(item, loaded) => {
                self.cache.shelve(item, loaded);
                self.play_pending(ctx);
            }
            Message::Tick => self.tick(ctx),
            Message::Fighting(is_fighting) => {
                self.fight_ends =
                    ctx.now() + if is_fighting { LONGER_THAN_ANY_FIGHT } else { AFTER_A_FIGHT }
            }
            Message::Composed(mood, phrase) => {
                if let Some(speakers) = &self.speakers {
                    self.music.play(
                        mood,
                        phrase,
                        self.hearing.gains(&MUSIC),
                        &speakers.mixer,
                        ctx.now(),
                    );
                }
            }
            Message::Shown(is_shown) => {
                if std::mem::replace(&mut self.is_shown, is_shown) != is_shown
                    && matches!(self.output, Output::Device)
                {
                    self.seek_speakers();
                }
            }
            Message::Files(assets) => (self.assets, self.cache) = (assets, SoundCache::default()),
            Message::Listener(listener) => self.hearing.listener = listener,
            Message::Resident(resident) => self.resident = resident,
            Message::Skies(skies) => self.skies = Some(skies),
            Message::Configure(setting) => _ = setting.apply(&mut self.hearing.settings),
        }
        self.update_gains();
    }

    fn inspect(&self) -> Tree {
        tree!({
            "has_speakers": self.speakers.is_some(),
            "is_shown": self.is_shown,
            "voices": self.voices.count(),
            "music": self.music.mood().map(|it| format!("{it:?}")),
            "sounds_waiting_to_load": self.waiting.len(),
        })
    }
}
