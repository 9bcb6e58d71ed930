//! Turns the server's ticks into dates, by the Region's calendar.

use dat::GameTime;

/// Retail's, for a Region whose own figures cannot be used.
const USUAL_DAY_SECONDS: f64 = 7620.0;
const USUAL_DAYS_IN_A_YEAR: u32 = 360;

pub(crate) struct Calendar(GameTime);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Date {
    pub(crate) year: i64,
    /// From 0.
    pub(crate) day_of_year: u32,
    /// 0 is midnight and 0.5 is noon.
    pub(crate) fraction: f64,
}

impl Calendar {
    pub(crate) fn new(mut stored: GameTime) -> Self {
        if !(stored.day_length.is_finite() && stored.day_length >= 1.0) {
            stored.day_length = USUAL_DAY_SECONDS as f32;
        }
        if stored.days_per_year == 0 {
            stored.days_per_year = USUAL_DAYS_IN_A_YEAR;
        }
        if !stored.zero_time_of_year.is_finite() {
            stored.zero_time_of_year = 0.0;
        }
        Self(stored)
    }

    pub(crate) fn date(&self, ticks: f64) -> Date {
        let (seconds, day_length) =
            (ticks + self.0.zero_time_of_year, f64::from(self.0.day_length));
        let (days, days_per_year) =
            (seconds.div_euclid(day_length) as i64, i64::from(self.0.days_per_year));
        Date {
            year: days.div_euclid(days_per_year).saturating_add(self.0.zero_year.into()),
            day_of_year: days.rem_euclid(days_per_year) as u32,
            fraction: (seconds.rem_euclid(day_length) / day_length).fract(),
        }
    }

    /// The month's name, and the day within it from 1.
    pub(crate) fn month(&self, date: Date) -> (&str, u32) {
        let begun = self.0.seasons.iter().filter(|month| month.start <= date.day_of_year);
        let month = begun.max_by_key(|month| month.start);
        let (name, start) = month.map_or(("", 0), |month| (&month.name[..], month.start));
        (name, date.day_of_year - start + 1)
    }

    /// Before the first hour begins it is still the last.
    pub(crate) fn hour(&self, date: Date) -> &str {
        let hours = &self.0.times_of_day;
        let hour = hours.iter().rfind(|hour| hour.start <= date.fraction as f32).or(hours.last());
        hour.map_or("", |hour| &hour.name)
    }

    /// As the game words it: `Morningthaw 1, 10 P.Y., Midsong`.
    pub(crate) fn describe(&self, date: Date) -> String {
        let (month, day) = self.month(date);
        format!("{month} {day}, {} {}, {}", date.year, self.0.year_spec, self.hour(date))
    }

    /// A fraction below 1 that every client draws alike for this day: retail's hash over 2^32.
    pub(crate) fn day_hash(&self, date: Date) -> f64 {
        let day =
            (date.year as u32).wrapping_mul(self.0.days_per_year).wrapping_add(date.day_of_year);
        f64::from(day.wrapping_mul(0x6A42_FDB2).wrapping_add(0x8ABE_1652)) / 2f64.powi(32)
    }
}
