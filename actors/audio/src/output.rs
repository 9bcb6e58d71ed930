//! The edge: where the mix goes. A sound card may be missing, go away, and come back.

#[cfg(test)]
mod offline;

use std::{
    num::NonZero,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use rodio::{
    DeviceSinkBuilder, MixerDeviceSink, Source,
    cpal::{self, ErrorKind},
    mixer::{self, Mixer},
    source::{LimitSettings, Zero},
};

#[cfg(test)]
pub(crate) use self::offline::Offline;

pub(crate) const STEREO: NonZero<u16> = NonZero::new(2).unwrap();
/// Decibels from full scale that the mix is held under.
const CEILING: f32 = -1.0;

#[derive(Clone)]
pub enum Output {
    /// The system's default sound card.
    Device,
    /// Nothing is opened, decoded or mixed.
    Silent,
    #[cfg(test)]
    Offline(Offline),
}

/// An open output. Whatever is added to `mixer` is heard, through a limiter.
pub(crate) struct Speakers {
    pub(crate) mixer: Mixer,
    is_lost: Arc<AtomicBool>,
    _device: Option<MixerDeviceSink>,
}

impl Speakers {
    pub(crate) fn is_lost(&self) -> bool {
        self.is_lost.load(Relaxed)
    }
}

impl Output {
    pub(crate) fn open(&self) -> Result<Speakers, String> {
        match self {
            Self::Silent => Err("sound is off".into()),
            #[cfg(test)]
            Self::Offline(offline) => offline.open(),
            Self::Device => {
                let is_lost = Arc::new(AtomicBool::new(false));
                let device = open_device(is_lost.clone())?;
                let (mixer, mix) = limited_mixer(device.config().sample_rate());
                device.mixer().add(mix);
                Ok(Speakers { mixer, is_lost, _device: Some(device) })
            }
        }
    }
}

fn limited_mixer(sample_rate: NonZero<u32>) -> (Mixer, impl Source + Send) {
    let (mixer, mix) = mixer::mixer(STEREO, sample_rate);
    // An empty mixer ends, so it is given a silence that never does.
    mixer.add(Zero::new(STEREO, sample_rate));
    (mixer, mix.limit(LimitSettings::new().with_threshold(CEILING).with_attack(Duration::ZERO)))
}

fn open_device(is_lost: Arc<AtomicBool>) -> Result<MixerDeviceSink, String> {
    // ALSA otherwise prints eight lines of its own at each failed try.
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();
    let on_error = move |error: cpal::Error| {
        if !matches!(
            error.kind(),
            ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied
        ) {
            is_lost.store(true, Relaxed);
        }
    };
    let builder = DeviceSinkBuilder::from_default_device();
    let opened =
        builder.and_then(|builder| builder.with_error_callback(on_error).open_sink_or_fallback());
    let mut device = opened.map_err(|error| match std::error::Error::source(&error) {
        Some(cause) => cause.to_string(),
        None => error.to_string(),
    })?;
    device.log_on_drop(false);
    Ok(device)
}

/// Describes the default sound card, or says why it cannot be opened.
pub fn probe() -> Result<String, String> {
    let device = open_device(Arc::default())
        .map_err(|cause| format!("no sound card, so play is silent: {cause}"))?;
    Ok(format!(
        "{} channels at {} Hz",
        device.config().channel_count(),
        device.config().sample_rate()
    ))
}
