use client::audio;
use config::Weather;

use super::*;

/// Mid-morning of a clear day, with a rainy one to follow.
fn before_rain(client: &mut Client) -> f64 {
    let mut weather =
        |day: u32| client.adjust(Adjustment::At { ticks: DAY * f64::from(day) }).weather;
    DAY * f64::from(
        (0..1000)
            .find(|&day| weather(day) == Weather::Clear && weather(day + 1) == Weather::Rain)
            .unwrap(),
    )
}

#[test]
fn two_clients_choose_the_same_weather_for_a_thousand_days_by_the_worlds_chances() {
    let (mut early, mut late) = (Client::new(five_weathers()), Client::new(five_weathers()));
    late.wait(1234.5);
    let mut days = [0; 6];
    for day in 0..1000 {
        early.sync(DAY * f64::from(day) - 3000.0);
        late.sync(DAY * f64::from(day) + 3000.0);
        let (ours, theirs) = (early.almanac(), late.almanac());
        assert_eq!((ours.day_group, ours.weather), (theirs.day_group, theirs.weather));
        days[ours.day_group] += 1;
    }
    for (days, expected) in days.into_iter().zip([600.0, 200.0, 120.0, 50.0, 30.0, 0.0]) {
        assert_near(days, expected, f64::min(10.0, expected));
    }
}

#[test]
fn a_days_name_gives_its_weather() {
    for (name, weather) in [
        ("Sunny", Weather::Clear),
        ("Cloudy", Weather::Overcast),
        ("RAINY", Weather::Rain),
        ("Light snow", Weather::Snow),
        ("Rainstorm", Weather::Storm),
    ] {
        assert_eq!(Client::new(vec![day(name, 1.0, Vec::new())]).almanac().weather, weather);
    }
}

#[test]
fn a_player_logs_in_to_the_weather_as_it_is() {
    let mut client = Client::new(five_weathers());
    let rainy = before_rain(&mut client) + DAY;
    client.sync(rainy);
    assert_eq!((client.sky().rain, client.sky().sun.length()), (0.6, 0.6));
}

#[test]
fn rain_eases_in_over_ten_seconds_from_midnight() {
    let mut client = Client::new(five_weathers());
    let midnight = before_rain(&mut client) + 4020.0;
    client.sync(midnight - 0.8);
    assert_eq!(client.sky().rain, 0.0);

    client.wait(5.8);
    assert_near(client.sky().rain, 0.3, 0.01);
    assert_near(client.sky().sun.length(), 0.8, 0.01);
    client.wait(5.0);
    assert_eq!(client.sky().rain, 0.6);
    assert!(
        matches!(client.mocks.audio.take().pop(), Some(audio::Message::Skies(skies)) if skies.overworld.rain == 0.6)
    );
}

#[test]
fn a_change_of_mind_halfway_makes_no_jump() {
    let mut client = Client::new(five_weathers());
    client.adjust(Adjustment::PinDayGroup(0));
    client.adjust(Adjustment::Unpin);
    let mut before = client.sky();
    for weather in [
        Weather::Snow,
        Weather::Rain,
        Weather::Snow,
        Weather::Clear,
        Weather::Clear,
        Weather::Clear,
    ] {
        assert_eq!(client.adjust(Adjustment::Weather(Some(weather))).weather, weather);
        for _ in 0..40 {
            client.wait(0.1);
            let sky = client.sky();
            let change =
                [sky.rain - before.rain, sky.snow - before.snow, sky.sun.distance(before.sun)];
            assert!(change.iter().all(|change| change.abs() < 0.02), "{change:?}");
            before = sky;
        }
    }
    assert_eq!((before.rain, before.snow, before.sun.length()), (0.0, 0.0, 1.0));
}

#[test]
fn a_world_with_no_snowy_day_clouds_over_for_snow() {
    let mut client = Client::new(vec![day("Fair", 1.0, vec![keyframe(0.0)])]);
    client.adjust(Adjustment::Weather(Some(Weather::Snow)));
    client.wait(10.0);
    assert!(client.sky().snow == 1.0 && client.sky().sun.length() < 0.5);
    assert_eq!(client.adjust(Adjustment::Weather(None)).weather, Weather::Clear);
}

#[test]
fn our_drops_fall_only_while_the_day_shows_none_of_its_own() {
    let mornings = |name, default_gfx_object_id| {
        let properties = dat::SkyObject::WEATHER;
        let object = dat::SkyObject {
            default_gfx_object_id,
            properties,
            end_time: 0.5,
            ..Default::default()
        };
        let mut client =
            Client::new(vec![DayGroup { sky_objects: vec![object], ..day(name, 1.0, Vec::new()) }]);
        client.adjust(Adjustment::PinSkyPhase(0.0));
        client
    };
    let falling = |sky: Sky| (sky.objects.len(), sky.rain, sky.raindrops, sky.snow);
    let mut client = mornings("Rainy", DOWNPOUR);
    assert_eq!(falling(client.sky_at(0.75)), (0, 0.6, 0.6, 0.0));
    assert_eq!(falling(client.sky_at(0.25)), (1, 0.6, 0.0, 0.0));
    client.adjust(Adjustment::Weather(Some(Weather::Snow)));
    assert_eq!(falling(client.sky()), (0, 0.0, 0.0, 1.0));

    assert_eq!(falling(mornings("Snowy", DOWNPOUR).sky_at(0.25)), (1, 0.0, 0.0, 0.0));
    assert_eq!(falling(mornings("Rainy", SUN).sky_at(0.25)), (1, 0.6, 0.6, 0.0));
}

#[test]
fn a_storm_flashes_every_8_to_30_seconds_and_each_flash_decays_in_200_ms() {
    let mut client = Client::new(five_weathers());
    client.adjust(Adjustment::PinDayGroup(4));
    let flashes: Vec<_> = (0..30_000)
        .map(|_| {
            client.wait(0.02);
            client.sky().flash
        })
        .collect();

    let strikes: Vec<_> =
        (1..flashes.len() - 10).filter(|&at| flashes[at] > flashes[at - 1]).collect();
    let gaps: Vec<_> = strikes.windows(2).map(|pair| (pair[1] - pair[0]) as f64 * 0.02).collect();
    assert!(gaps.iter().all(|gap| (7.98..=30.02).contains(gap)), "{gaps:?}");
    assert!(gaps.iter().any(|&gap| gap < 14.0) && gaps.iter().any(|&gap| gap > 24.0), "{gaps:?}");
    for &strike in &strikes {
        assert_eq!(flashes[strike], 1.0);
        assert_near(flashes[strike + 10], (-1f64).exp(), 0.001);
    }
    let thunders = client
        .mocks
        .audio
        .take()
        .into_iter()
        .filter(|it| matches!(it, audio::Message::Lightning(_)));
    assert_eq!(thunders.count(), strikes.len());
}
