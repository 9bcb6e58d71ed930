//! To environment, which owns the clock, the calendar, the sky and the weather.

use std::{collections::BTreeMap, sync::Arc};

use config::Weather;
use runtime::Reply;
use shared::Setting;
use types::{DataId, Moment, gate::RealmSky};
use world::Model;

#[derive(Debug)]
pub enum Message {
    // From session. After a restart of environment it sends the last of each again.
    /// The server's clock read `ticks` seconds when ours read `at`.
    TimeSync {
        ticks: f64,
        at: Moment,
    },
    /// The server's AdminEnvirons: a fog override, or a sound.
    Environs(u32),
    /// From physics: frames are being drawn, so the sky must be kept moving.
    Watched,
    Realms(Vec<RealmSky>),
    Files(Arc<world::Assets>),

    /// From the player. An error says which value was refused.
    Adjust(Adjustment, Reply<Result<Almanac, String>>),
    Configure(Setting<config::Environment>),

    // From its own job and timer.
    Loaded(BTreeMap<DataId, Arc<Model>>),
    Tick,
}

impl runtime::Message for Message {
    fn is_snapshot(&self) -> bool {
        matches!(self, Self::TimeSync { .. } | Self::Realms(_) | Self::Files(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Adjustment {
    /// Only report.
    Nothing,
    /// Report on another time, changing nothing.
    At {
        ticks: f64,
    },
    /// Set the day fraction until the next sync.
    Override(f64),
    PinDayFraction(f64),
    PinDayGroup(usize),
    PinSkyPhase(f64),
    /// Clears the three pins.
    Unpin,
    /// `None` gives the weather back to the day group.
    Weather(Option<Weather>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Almanac {
    pub day_fraction: f64,
    pub year: i64,
    pub month: String,
    /// Of the month, from 1.
    pub day: u32,
    pub hour: String,
    pub day_group: usize,
    pub weather: Weather,
}
