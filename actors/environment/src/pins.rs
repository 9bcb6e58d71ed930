//! What the player has said about time and weather, in place of what the server's clock says.

use client::environment::Adjustment;
use config::Weather;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pins {
    day_fraction: Option<f64>,
    /// A pin overrides it, and the next time sync clears it.
    pub(crate) day_fraction_until_sync: Option<f64>,
    pub(crate) day_group: Option<usize>,
    pub(crate) sky_phase: Option<f64>,
    pub(crate) weather: Option<Weather>,
}

impl Pins {
    pub(crate) fn day_fraction(&self) -> Option<f64> {
        self.day_fraction.or(self.day_fraction_until_sync)
    }

    /// A value that is refused changes nothing.
    pub(crate) fn adjust(
        &mut self,
        adjustment: Adjustment,
        day_groups: usize,
    ) -> Result<(), String> {
        match adjustment {
            Adjustment::Nothing | Adjustment::At { .. } => {}
            Adjustment::Override(fraction) => {
                self.day_fraction_until_sync = Some(in_a_day(fraction)?)
            }
            Adjustment::PinDayFraction(fraction) => self.day_fraction = Some(in_a_day(fraction)?),
            Adjustment::PinDayGroup(group) if group < day_groups => self.day_group = Some(group),
            Adjustment::PinDayGroup(group) => {
                return Err(format!(
                    "there is no day group {group}: this world has 0 to {}",
                    day_groups - 1
                ));
            }
            Adjustment::PinSkyPhase(seconds) if seconds.is_finite() => {
                self.sky_phase = Some(seconds)
            }
            Adjustment::PinSkyPhase(seconds) => {
                return Err(format!("{seconds} is not a number of seconds"));
            }
            Adjustment::Unpin => {
                (self.day_fraction, self.day_group, self.sky_phase) = (None, None, None)
            }
            Adjustment::Weather(weather) => self.weather = weather,
        }
        Ok(())
    }

    /// Follows the keys that have changed, so that saving the file undoes no console command.
    pub(crate) fn follow(
        &mut self,
        old: &config::Environment,
        new: &config::Environment,
        day_groups: usize,
    ) {
        let mut pins = Vec::new();
        if new.pin_day_fraction != old.pin_day_fraction {
            self.day_fraction = None;
            pins.extend(new.pin_day_fraction.map(Adjustment::PinDayFraction));
        }
        if new.pin_day_group != old.pin_day_group {
            self.day_group = None;
            pins.extend(new.pin_day_group.map(Adjustment::PinDayGroup));
        }
        if new.pin_sky_phase != old.pin_sky_phase {
            self.sky_phase = new.pin_sky_phase;
        }
        if new.weather != old.weather {
            self.weather = new.weather;
        }
        for refusal in pins.into_iter().filter_map(|pin| self.adjust(pin, day_groups).err()) {
            tracing::warn!("ignoring a pin in the [environment] settings: {refusal}");
        }
    }
}

fn in_a_day(fraction: f64) -> Result<f64, String> {
    let refusal =
        || format!("{fraction} is not a day fraction: it must be at least 0 and less than 1");
    Some(fraction).filter(|fraction| (0.0..1.0).contains(fraction)).ok_or_else(refusal)
}
