//! The state of the clock and the weather, and the skies that follow from it at any moment.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use client::environment::Almanac;
use dat::Region;
use types::{LandblockId, Moment, gate::RealmSky};
use world::snapshot::{Phase, Skies, Sky};

use crate::{
    calendar::{Calendar, Date},
    days::Days,
    environs::ServerFog,
    fade::Fade,
    keyframes::{Between, Models},
    mixing::mix,
    pins::Pins,
    weather::{self, Outlook},
};

/// Retail gains 0.04 at each refresh, 0.8 s apart.
const SERVER_FOG_EASE: Duration = Duration::from_secs(20);

pub(crate) struct SkyState {
    calendar: Calendar,
    pub(crate) days: Days,
    pub(crate) models: Models,
    pub(crate) pins: Pins,
    /// The server's clock read so many ticks at this moment of ours.
    sync: Option<(f64, Moment)>,
    outlook: Fade<Outlook>,
    server_fog: Fade<Option<ServerFog>>,
    realms: Vec<(Arc<BTreeSet<LandblockId>>, Outlook)>,
    /// Whether the next change shows at once, being a correction and not a change of weather.
    is_correcting: bool,
}

impl SkyState {
    pub(crate) fn new(region: &Region) -> Self {
        Self {
            calendar: Calendar::new(region.game_time.clone()),
            days: Days::of(region),
            models: Models::new(),
            pins: Pins::default(),
            sync: None,
            outlook: Fade::settled(Outlook { group: 0, weather: config::Weather::Clear }),
            server_fog: Fade::settled(None),
            realms: Vec::new(),
            is_correcting: true,
        }
    }

    /// The clock, the pins and the server's fog go on under other files' days.
    pub(crate) fn succeeded_by(&self, region: &Region) -> Self {
        let mut next = Self {
            sync: self.sync,
            pins: self.pins,
            models: self.models.clone(),
            ..Self::new(region)
        };
        next.pins.day_group.take_if(|group| *group >= next.days.count());
        next.server_fog = Fade::settled(self.server_fog.target());
        next
    }

    pub(crate) fn synchronise(&mut self, ticks: f64, at: Moment) {
        self.is_correcting |= self.sync.replace((ticks, at)).is_none();
        self.pins.day_fraction_until_sync = None;
    }

    pub(crate) fn set_pins(&mut self, pins: Pins) {
        self.is_correcting |= pins.day_group != self.pins.day_group;
        self.pins = pins;
    }

    /// A fog gathers slowly and lifts at once.
    pub(crate) fn set_server_fog(&mut self, fog: Option<ServerFog>, now: Moment) {
        self.server_fog.ease_to(
            fog,
            now,
            if fog.is_some() { SERVER_FOG_EASE } else { Duration::ZERO },
        );
    }

    /// A realm whose kind of day these files lack shares the overworld's sky.
    pub(crate) fn set_realms(&mut self, realms: Vec<RealmSky>) {
        let with_sky = |realm: RealmSky| {
            Some((realm.landblocks, self.as_painted(self.days.named(&realm.day_group)?)))
        };
        self.realms = realms.into_iter().filter_map(with_sky).collect();
    }

    /// Starts any change of weather that is due. With the sky's phase pinned, nothing is gradual.
    pub(crate) fn update(&mut self, now: Moment, ease: Duration) {
        self.outlook.ease_to(self.outlook_due(now), now, ease);
        if std::mem::take(&mut self.is_correcting) || self.is_frozen() {
            self.outlook.finish();
        }
        if self.is_frozen() {
            self.server_fog.finish();
        }
    }

    pub(crate) fn is_frozen(&self) -> bool {
        self.pins.sky_phase.is_some()
    }

    pub(crate) fn is_changing(&self, now: Moment) -> bool {
        self.outlook.is_moving(now) || self.server_fog.is_moving(now)
    }

    pub(crate) fn has_storm(&self) -> bool {
        let mut outlooks = self.realms.iter().map(|realm| realm.1).chain([self.outlook.target()]);
        outlooks.any(|outlook| outlook.weather == config::Weather::Storm)
    }

    pub(crate) fn almanac(&self, now: Moment) -> Almanac {
        self.almanac_of(self.date(now), self.outlook.target())
    }

    /// What the server's clock alone would give.
    pub(crate) fn almanac_at(&self, ticks: f64) -> Almanac {
        let date = self.calendar.date(ticks);
        self.almanac_of(date, self.as_painted(self.days.pick(self.calendar.day_hash(date))))
    }

    pub(crate) fn skies(&self, now: Moment, flash: f32) -> Skies {
        let (date, fogs) = (self.date(now), self.server_fog.shares(now));
        let under_fogs = |outlook| {
            mix(fogs
                .iter()
                .map(|&(fog, share)| (self.sky(outlook, fog, date.fraction as f32, flash), share)))
        };
        let outlooks = self.outlook.shares(now).into_iter();
        Skies {
            overworld: mix(outlooks.map(|(outlook, share)| (under_fogs(outlook), share))),
            realms: self
                .realms
                .iter()
                .map(|(realm, outlook)| (realm.clone(), under_fogs(*outlook)))
                .collect(),
            date: self.calendar.describe(date),
            phase: self.pins.sky_phase.map_or(Phase::Running, |seconds| Phase::Pinned { seconds }),
        }
    }

    fn sky(&self, outlook: Outlook, fog: Option<ServerFog>, fraction: f32, flash: f32) -> Sky {
        let between = Between::new(self.days.group(outlook.group), fraction);
        let is_as_painted = outlook == self.as_painted(outlook.group);
        let hidden = fog.map_or(0, |_| dat::SkyObject::HIDDEN_BY_FOG_OVERRIDE)
            | if is_as_painted { 0 } else { dat::SkyObject::WEATHER };
        let mut sky = Sky {
            objects: between.objects(&self.models, hidden),
            scripts: between.scripts(hidden),
            ..between.light_and_fog()
        };
        if !is_as_painted {
            weather::cloud_over(&mut sky, outlook.weather);
        }
        let is_shown = between.shows_weather(&self.models, hidden);
        weather::precipitate(&mut sky, outlook.weather, flash, is_shown);
        if let Some(fog) = fog {
            fog.lay_over(&mut sky);
        }
        sky
    }

    /// The date goes on advancing under a pin.
    fn date(&self, now: Moment) -> Date {
        let (ticks, at) = self.sync.unwrap_or_default();
        let date = self.calendar.date(ticks + (now - at).as_secs_f64());
        Date { fraction: self.pins.day_fraction().unwrap_or(date.fraction), ..date }
    }

    fn outlook_due(&self, now: Moment) -> Outlook {
        let by_lot = self.days.pick(self.calendar.day_hash(self.date(now)));
        let usual = self.as_painted(self.pins.day_group.unwrap_or(by_lot));
        match self.pins.weather.filter(|&weather| weather != usual.weather) {
            None => usual,
            Some(weather) => Outlook {
                group: self.pins.day_group.or(self.days.with_weather(weather)).unwrap_or(by_lot),
                weather,
            },
        }
    }

    fn as_painted(&self, group: usize) -> Outlook {
        Outlook { group, weather: self.days.weather(group) }
    }

    fn almanac_of(&self, date: Date, outlook: Outlook) -> Almanac {
        let (month, day) = self.calendar.month(date);
        Almanac {
            day_fraction: date.fraction,
            year: date.year,
            month: month.to_owned(),
            day,
            hour: self.calendar.hour(date).to_owned(),
            day_group: outlook.group,
            weather: outlook.weather,
        }
    }
}
