//! What falls from a sky, and the lightning of a storm.

use std::time::Duration;

use config::Weather;
use fastrand::Rng;
use glam::Vec3;
use types::Moment;
use world::snapshot::Sky;

const STEADY_RAIN: f32 = 0.6;
/// A flash dimmer than this is over.
const FAINTEST_FLASH: f32 = 0.004;

/// A kind of day, and the weather under it. They disagree only when the player has said so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outlook {
    pub(crate) group: usize,
    pub(crate) weather: Weather,
}

/// `is_shown` says that the sky's own objects show what falls.
pub(crate) fn precipitate(sky: &mut Sky, weather: Weather, flash: f32, is_shown: bool) {
    match weather {
        Weather::Clear | Weather::Overcast => {}
        Weather::Rain => sky.rain = STEADY_RAIN,
        Weather::Snow => sky.snow = 1.0,
        Weather::Storm => (sky.rain, sky.flash) = (1.0, flash),
    }
    (sky.raindrops, sky.snow) = if is_shown { (0.0, 0.0) } else { (sky.rain, sky.snow) };
}

/// Adjusts a sky to suit weather that its keyframes were not made for.
pub(crate) fn cloud_over(sky: &mut Sky, weather: Weather) {
    let (sunlight, brightness) = match weather {
        Weather::Clear => return,
        Weather::Overcast => (0.5, 0.95),
        Weather::Snow => (0.45, 1.0),
        Weather::Rain => (0.35, 0.8),
        Weather::Storm => (0.2, 0.6),
    };
    let grey = Vec3::splat(sky.fog_colour.element_sum() / 3.0);
    sky.sun *= sunlight;
    sky.fog_colour = grey.lerp(sky.fog_colour, sunlight) * brightness;
    sky.fog = sky.fog.map(|(start, end)| (start * sunlight, end * sunlight.sqrt()));
    sky.sky_fog = 1.0 - sunlight;
}

pub(crate) struct Lightning {
    rng: Rng,
    last: Option<Moment>,
    /// Set only while there is a storm.
    pub(crate) next: Option<Moment>,
}

impl Lightning {
    pub(crate) fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), last: None, next: None }
    }

    /// Returns whether it has just struck.
    pub(crate) fn update(
        &mut self,
        is_stormy: bool,
        now: Moment,
        settings: &config::Environment,
    ) -> bool {
        let strikes = is_stormy && self.next.is_some_and(|next| next <= now);
        if !is_stormy {
            (self.last, self.next) = (None, None);
        } else if strikes || self.next.is_none() {
            let (least, most) = (settings.lightning_min_seconds, settings.lightning_max_seconds);
            self.next =
                Some(now + Duration::from_secs_f64(least + (most - least) * self.rng.f64()));
            self.last = strikes.then_some(now);
        }
        strikes
    }

    pub(crate) fn flash(&self, now: Moment, settings: &config::Environment) -> f32 {
        let decayed = |struck| {
            (-(now - struck).as_secs_f64() / settings.lightning_decay_seconds).exp() as f32
        };
        self.last.map(decayed).filter(|flash| *flash >= FAINTEST_FLASH).unwrap_or(0.0)
    }
}
