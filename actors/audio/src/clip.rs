//! Turns Wave records into samples.

use std::{io::Cursor, num::NonZero};

use client::audio::Clip;
use dat::{Wave, WaveFormat};
use rodio::{Decoder, Source, decoder::DecoderError};

const SAMPLE_RATES: std::ops::RangeInclusive<u32> = 1000..=192_000;
/// Over three minutes of CD sound. An MP3 can unpack to a great deal more than it stores.
const MAX_SAMPLES: usize = 1 << 24;

#[derive(Debug, thiserror::Error)]
pub(crate) enum WaveError {
    #[error(transparent)]
    Record(#[from] dat::Error),
    #[error("its MP3 data cannot be decoded: {0}")]
    Mp3(#[from] DecoderError),
    #[error("format {0:#X} with {1} bits a sample is not one that the game uses")]
    Format(u16, u16),
    #[error("{0} channels at {1} Hz cannot be played")]
    Shape(u16, u32),
}

pub(crate) fn decode(wave: Wave) -> Result<Clip, WaveError> {
    let WaveFormat { format_tag, channels, sample_rate, bits_per_sample, .. } = wave.format()?;
    match (format_tag, bits_per_sample) {
        (WaveFormat::PCM, 8) => {
            clip(channels, sample_rate, wave.data.iter().map(|&byte| f32::from(byte) / 128.0 - 1.0))
        }
        (WaveFormat::PCM, 16) => {
            let pairs = wave.data.as_chunks().0.iter();
            clip(
                channels,
                sample_rate,
                pairs.map(|&pair| f32::from(i16::from_le_bytes(pair)) / 32_768.0),
            )
        }
        (WaveFormat::MP3, _) => {
            let mp3 = Decoder::new_mp3(Cursor::new(wave.data))?;
            clip(mp3.channels().get(), mp3.sample_rate().get(), mp3)
        }
        _ => Err(WaveError::Format(format_tag, bits_per_sample)),
    }
}

fn clip(channels: u16, hertz: u32, samples: impl Iterator<Item = f32>) -> Result<Clip, WaveError> {
    let is_playable = matches!(channels, 1 | 2) && SAMPLE_RATES.contains(&hertz);
    let sample_rate =
        NonZero::new(hertz).filter(|_| is_playable).ok_or(WaveError::Shape(channels, hertz))?;
    Ok(Clip { is_stereo: channels == 2, sample_rate, samples: samples.take(MAX_SAMPLES).collect() })
}
