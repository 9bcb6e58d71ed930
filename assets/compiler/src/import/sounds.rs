//! WAV and Ogg Vorbis files, as the game's mono waves.

use crate::own_art::Sound;
use std::io::Cursor;

use dat::Wave;
use rodio::{Decoder, Source};
use sample::{art::imported, records::Records};

const MAX_SECONDS: usize = 120;

pub(super) fn store(bytes: Vec<u8>, pause: f32, records: &mut Records) -> Result<Sound, String> {
    let decoder = Decoder::new(Cursor::new(bytes))
        .map_err(|cause| format!("it is neither WAV nor Ogg Vorbis ({cause})"))?;
    let (channels, rate) = (usize::from(decoder.channels().get()), decoder.sample_rate().get());
    if channels > 8 || !(1000..=96_000).contains(&rate) {
        return Err(format!(
            "it has {channels} channels at {rate} Hz; the limits are 8, and 1,000 to 96,000 Hz"
        ));
    }
    let most = MAX_SECONDS * rate as usize * channels;
    let samples: Vec<f32> = decoder.take(most + 1).collect();
    if !(channels..=most).contains(&samples.len()) {
        return Err(format!("a sound lasts more than no time, and at most {MAX_SECONDS} seconds"));
    }
    let mono = samples
        .chunks(channels)
        .map(|it| (it.iter().sum::<f32>() / channels as f32 * f32::from(i16::MAX)) as i16);
    let seconds = mono.len() as f32 / rate as f32;
    let wave = records.add(|id| Wave::mono(id, rate, mono));
    Ok(Sound { wave, source: imported::sound_source(records, wave, (seconds + pause).max(0.25)) })
}
