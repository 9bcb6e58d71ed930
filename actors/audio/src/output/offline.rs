//! A pretend sound card for tests, whose mix is pulled by hand.

use std::{
    num::NonZero,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use rodio::Source;

use super::{Speakers, limited_mixer};

const OFFLINE_RATE: NonZero<u32> = NonZero::new(48_000).unwrap();

#[derive(Clone, Default)]
pub struct Offline {
    mix: Arc<Mutex<Option<Box<dyn Source + Send>>>>,
    is_unplugged: Arc<AtomicBool>,
}

impl Offline {
    /// The next stretch of sound, as left and right at 48 kHz.
    pub(crate) fn record(&self, length: Duration) -> Vec<[f32; 2]> {
        let mut mix = self.mix.lock().unwrap_or_else(PoisonError::into_inner);
        let mut sample = || mix.as_mut().and_then(Iterator::next).unwrap_or(0.0);
        let frames = (length.as_secs_f64() * f64::from(OFFLINE_RATE.get())).round() as usize;
        (0..frames).map(|_| [sample(), sample()]).collect()
    }

    pub(crate) fn set_plugged_in(&self, is_plugged_in: bool) {
        self.is_unplugged.store(!is_plugged_in, Relaxed);
        self.connect(None);
    }

    pub(super) fn open(&self) -> Result<Speakers, String> {
        if self.is_unplugged.load(Relaxed) {
            return Err("it is unplugged".into());
        }
        let (mixer, mix) = limited_mixer(OFFLINE_RATE);
        self.connect(Some(Box::new(mix)));
        Ok(Speakers { mixer, is_lost: self.is_unplugged.clone(), _device: None })
    }

    fn connect(&self, mix: Option<Box<dyn Source + Send>>) {
        *self.mix.lock().unwrap_or_else(PoisonError::into_inner) = mix;
    }
}
