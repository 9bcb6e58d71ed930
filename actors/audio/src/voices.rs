//! The sounds that are playing. Past the limit, the faintest gives way.

use client::audio::Clip;
use rodio::mixer::Mixer;
use types::Moment;

use crate::{
    hearing::{Bus, Cue, Hearing},
    playback::{Fader, PlayMode, Playback},
    synthesis,
};

struct Voice {
    cue: Cue,
    fader: Fader,
    ends: Moment,
}

#[derive(Default)]
pub(crate) struct Voices {
    playing: Vec<Voice>,
    rain: Option<Fader>,
    rain_clip: Option<Clip>,
}

impl Voices {
    pub(crate) fn count(&self) -> usize {
        self.playing.len()
    }

    pub(crate) fn play(
        &mut self,
        clip: Clip,
        cue: Cue,
        hearing: &Hearing,
        mixer: &Mixer,
        now: Moment,
    ) {
        self.playing.retain(|voice| voice.ends > now);
        let gains = hearing.gains(&cue);
        let rivals =
            self.playing.iter().filter(|voice| rank(&voice.cue, hearing) > rank(&cue, hearing));
        if gains == [0.0; 2] || rivals.count() >= hearing.settings.max_voices {
            return;
        }
        let ends = now + clip.duration();
        let mode = if cue.at.is_some() { PlayMode::FromAPoint } else { PlayMode::Centred };
        let (playback, fader) = Playback::start(clip, mode, gains);
        mixer.add(playback);
        self.playing.insert(0, Voice { cue, fader, ends });
        self.enforce_limit(hearing);
    }

    /// Sets each voice's gains from the listener's position, the settings and the rain.
    pub(crate) fn update_gains(&mut self, rain: f32, hearing: &Hearing, mixer: &Mixer) {
        self.enforce_limit(hearing);
        for voice in &self.playing {
            voice.fader.set(hearing.gains(&voice.cue));
        }
        let gains = hearing.gains(&Cue { at: None, bus: Bus::Weather, volume: rain });
        match &self.rain {
            _ if gains == [0.0; 2] => self.rain = None,
            Some(fader) => fader.set(gains),
            None => {
                let clip = self.rain_clip.get_or_insert_with(synthesis::rain).clone();
                let (playback, fader) = Playback::start(clip, PlayMode::Looping, gains);
                mixer.add(playback);
                self.rain = Some(fader);
            }
        }
    }

    /// Drops the lowest-ranked voices beyond the limit, oldest first among equals.
    fn enforce_limit(&mut self, hearing: &Hearing) {
        if self.playing.len() > hearing.settings.max_voices {
            self.playing.sort_by(|a, b| rank(&b.cue, hearing).total_cmp(&rank(&a.cue, hearing)));
            self.playing.truncate(hearing.settings.max_voices);
        }
    }
}

/// Interface sounds outrank the world's; otherwise the louder wins.
fn rank(cue: &Cue, hearing: &Hearing) -> f32 {
    let [left, right] = hearing.gains(cue);
    left.max(right) + f32::from(cue.bus == Bus::Interface)
}
