use client::physics;
use runtime::Control;
use shared::Setting;

use super::*;
use crate::calendar::Calendar;

fn twenty_equal_days() -> Vec<DayGroup> {
    vec![day("Sunny", 5.0, vec![keyframe(0.0)]); 20]
}

fn in_words(almanac: &Almanac) -> String {
    format!("{} {}, {}, {}", almanac.month, almanac.day, almanac.year, almanac.hour)
}

#[test]
fn the_retail_calendar_gives_the_known_dates_and_day_groups() {
    let mut client = Client::new(twenty_equal_days());
    for (ticks, fraction, words, group) in [
        (0.0, 0.47244, "Morningthaw 1, 10, Morntide-and-Half", 16),
        (210.0, 0.5, "Morningthaw 1, 10, Midsong", 16),
        (4020.0, 0.0, "Morningthaw 2, 10, Darktide", 5),
        (291_079_558.0, 0.88950, "Solclaim 10, 116, Gloaming", 13),
        (1_073_741_828.0, 0.47349, "Thistledown 2, 401, Morntide-and-Half", 16),
    ] {
        let almanac = client.adjust(Adjustment::At { ticks });
        assert_near(almanac.day_fraction, fraction, 0.000_005);
        assert_eq!((in_words(&almanac).as_str(), almanac.day_group), (words, group));
    }
    let first_days =
        (0..12).map(|day| client.adjust(Adjustment::At { ticks: DAY * f64::from(day) }).day_group);
    assert_eq!(first_days.collect::<Vec<_>>(), [16, 5, 13, 1, 10, 18, 6, 15, 3, 11, 19, 8]);
    assert_eq!(client.adjust(Adjustment::At { ticks: 2_743_200.0 }).year, 11);
    assert_eq!(client.skies().date, "Morningthaw 1, 10 P.Y., Morntide-and-Half");

    let calendar = Calendar::new(retail_calendar());
    assert_eq!(
        calendar.day_hash(calendar.date(291_079_558.0)) * 2f64.powi(32),
        f64::from(0xAADA_C8B0_u32)
    );
}

#[test]
fn the_calendar_is_the_regions_own() {
    let calendar = GameTime { zero_time_of_year: 3333.75, zero_year: 0, ..retail_calendar() };
    let mut client = Client::with(calendar, Vec::new(), &Settings::default());
    client.sync(291_079_558.0);
    assert_near(client.almanac().day_fraction, 0.8546, 0.000_05);
    assert_eq!(in_words(&client.almanac()), "Solclaim 10, 106, Evensong-and-Half");
}

#[test]
fn a_region_with_a_blank_calendar_still_has_days() {
    let mut client = Client::with(GameTime::default(), Vec::new(), &Settings::default());
    client.sync(DAY * 1.5);
    assert_eq!((client.almanac().day, client.almanac().day_fraction), (2, 0.5));
}

#[test]
fn the_clock_runs_between_syncs_and_ignores_impossible_ones() {
    let mut client = Client::new(Vec::new());
    client.sync(210.0);
    client.wait(76.2);
    for ticks in [f64::NAN, f64::INFINITY, 1e300] {
        client.sync(ticks);
        assert!(client.try_to(Adjustment::At { ticks }).is_err());
    }
    assert_near(client.almanac().day_fraction, 0.51, 1e-9);
}

#[test]
fn a_pin_beats_an_override_which_beats_the_server_until_the_next_sync() {
    let mut client = Client::new(Vec::new());
    assert_eq!(client.adjust(Adjustment::Override(0.25)).hour, "Dawnsong");
    client.sync(210.0);
    assert_eq!(client.almanac().day_fraction, 0.5);

    client.adjust(Adjustment::PinDayFraction(0.75));
    client.sync(210.0 + DAY);
    let pinned = client.adjust(Adjustment::Override(0.25));
    assert_eq!((pinned.day_fraction, pinned.day), (0.75, 2), "the date still advances");
    assert_eq!(client.adjust(Adjustment::At { ticks: 210.0 }).day_fraction, 0.5);
    assert_eq!(client.adjust(Adjustment::Unpin).day_fraction, 0.25);
}

#[test]
fn a_fraction_outside_the_day_is_refused_and_not_clamped() {
    let mut client = Client::new(five_weathers());
    client.adjust(Adjustment::PinDayFraction(0.0));
    for fraction in [1.0, -0.01, 7.0, f64::NAN] {
        assert!(
            client
                .try_to(Adjustment::PinDayFraction(fraction))
                .unwrap_err()
                .contains("less than 1")
        );
        assert!(client.try_to(Adjustment::Override(fraction)).is_err());
    }
    assert_eq!(
        client.try_to(Adjustment::PinDayGroup(6)).unwrap_err(),
        "there is no day group 6: this world has 0 to 5"
    );
    assert_eq!(client.almanac().day_fraction, 0.0);
}

#[test]
fn with_the_pins_set_a_storm_looks_the_same_45_seconds_and_several_syncs_later() {
    let mut client = Client::new(five_weathers());
    client.sync(3990.0);
    client.solo.send(Message::Environs(1));
    for pin in
        [Adjustment::PinDayFraction(0.3), Adjustment::PinDayGroup(4), Adjustment::PinSkyPhase(12.0)]
    {
        client.adjust(pin);
    }
    let look = |client: &mut Client| format!("{:?} {:?}", client.sky(), client.skies().phase);
    let first = look(&mut client);

    for tenth in 0..450 {
        client.wait(0.1);
        if tenth % 100 == 0 {
            client.sync(3990.0 + f64::from(tenth));
        }
        assert_eq!(look(&mut client), first);
    }
    assert!(matches!(
        client.mocks.physics.take()[..],
        [physics::Message::HoldStill(false), physics::Message::HoldStill(true)]
    ));
}

#[test]
fn the_config_pins_too_and_saving_it_undoes_no_console_pin() {
    let mut settings = Settings::default();
    settings.environment.pin_day_fraction = Some(0.25);
    let mut client = Client::with(retail_calendar(), five_weathers(), &settings);
    assert_eq!(client.adjust(Adjustment::PinDayGroup(3)).day_fraction, 0.25);

    settings.environment.pin_day_fraction = None;
    settings.environment.pin_sky_phase = Some(2.0);
    client.solo.send(Message::Configure(Setting::Change(settings.environment.clone())));

    assert_eq!(client.skies().phase, world::snapshot::Phase::Pinned { seconds: 2.0 });
    assert_near(client.almanac().day_fraction, 0.47244, 0.001);
    assert_eq!(client.almanac().day_group, 3);
    assert_eq!(
        client.solo.ask(|reply| Message::Configure(Setting::Ask(reply))),
        settings.environment
    );
}

#[test]
fn a_steady_sky_is_sent_rarely_and_again_to_a_restarted_peer() {
    let mut client = Client::new(Vec::new());
    (0..50).for_each(|_| _ = client.almanac());
    client.mocks.renderer.take();
    client.wait(8.0);
    assert_eq!((client.mocks.renderer.take().len(), client.mocks.audio.take().len()), (10, 1));

    client.solo.order(Control::Restarted(client.mocks.audio.port().id()));
    assert_eq!((client.mocks.renderer.take().len(), client.mocks.audio.take().len()), (1, 1));
}
