use client::audio::{self, Sound};
use dat::{SkyObject, SkyReplace};
use glam::Vec3;
use types::{LandblockId, gate::RealmSky};

use super::*;

fn one_day(keyframes: Vec<SkyKeyframe>) -> Client {
    Client::new(vec![day("Clear", 1.0, keyframes)])
}

#[test]
fn colour_and_brightness_blend_apart_and_multiply_afterwards() {
    let white = SkyKeyframe { dir_bright: 0.5, amb_bright: 0.5, ..keyframe(0.0) };
    let black =
        SkyKeyframe { dir_color: Argb(0), amb_color: Argb(0), amb_bright: 1.0, ..keyframe(0.5) };
    let sky = one_day(vec![white, black]).sky_at(0.25);
    assert_near(sky.sun_colour.x * sky.sun.length(), 0.375, 1e-6);
    assert_near(sky.ambient_colour.x * sky.ambient_level, 0.375, 1e-6);
}

#[test]
fn the_sun_vector_is_the_one_read_from_retail_and_ambient_has_a_floor() {
    let key = SkyKeyframe {
        dir_bright: 0.224,
        dir_heading: 90.0,
        dir_pitch: 0.9,
        amb_bright: 0.05,
        ..keyframe(0.0)
    };
    let sky = one_day(vec![key]).sky_at(0.6);
    assert!(sky.sun.abs_diff_eq(Vec3::new(0.2238, 0.0, 0.00352), 0.0002), "{}", sky.sun);
    assert_eq!(sky.ambient_level, 0.2);
}

#[test]
fn the_last_keyframe_leads_to_the_first_and_headings_turn_the_short_way() {
    let towards = |begin, dir_heading| SkyKeyframe { dir_heading, ..keyframe(begin) };
    let mut client = one_day(vec![towards(0.9, 350.0), towards(0.1, 10.0), towards(0.5, 180.0)]);
    assert!(client.sky_at(0.0).sun.abs_diff_eq(Vec3::Y, 1e-5));
    assert!(client.sky_at(0.95).sun.x < 0.0 && client.sky_at(0.05).sun.x > 0.0);
}

#[test]
fn there_is_fog_only_between_two_keyframes_that_have_it() {
    let thick = SkyKeyframe { min_world_fog: 0.0, max_world_fog: 200.0, ..keyframe(0.5) };
    let mut client =
        one_day(vec![keyframe(0.0), thick, SkyKeyframe { world_fog: 0, ..keyframe(0.75) }]);
    assert_eq!(client.sky_at(0.25).fog, Some((50.0, 600.0)));
    assert_eq!((client.sky_at(0.6).fog, client.sky_at(0.9).fog), (None, None));
}

#[test]
fn a_region_with_no_sky_has_a_night_a_warm_dawn_a_noon_and_a_dusk() {
    let mut client = Client::new(Vec::new());
    let [midnight, dawn, noon, dusk] =
        [0.0, 0.25, 0.5, 0.75].map(|fraction| client.sky_at(fraction));
    assert!(
        midnight.sun.length() < noon.sun.length() / 2.0
            && midnight.fog_colour.z > midnight.fog_colour.x
    );
    assert!(dawn.sun.x > 0.0 && dusk.sun.x < 0.0 && noon.sun.z > dawn.sun.z);
    assert!(dawn.sun_colour.x > dawn.sun_colour.z && noon.sun_colour == Vec3::ONE);
}

fn day_with_a_sun() -> DayGroup {
    let object = |default_gfx_object_id, properties| SkyObject {
        default_gfx_object_id,
        properties,
        ..Default::default()
    };
    let sun = SkyObject {
        begin_time: 0.25,
        end_time: 0.75,
        end_angle: 180.0,
        ..object(SUN, SkyObject::HIDDEN_BY_FOG_OVERRIDE)
    };
    let replacing = |begin, replacement| SkyKeyframe {
        sky_obj_replace: vec![SkyReplace { object_index: 1, ..replacement }],
        ..keyframe(begin)
    };
    let morning =
        SkyReplace { transparent: 0.0, luminosity: 20.0, max_bright: 80.0, ..Default::default() };
    let noon = SkyReplace {
        gfx_obj_id: MOON,
        rotate: 90.0,
        transparent: 50.0,
        luminosity: 100.0,
        ..Default::default()
    };
    let evening = SkyReplace { transparent: -1.0, ..Default::default() };
    DayGroup {
        sky_objects: vec![object(MOON, SkyObject::WEATHER | SkyObject::AFTER_LANDSCAPE), sun],
        ..day(
            "Clear",
            1.0,
            vec![replacing(0.25, morning), replacing(0.5, noon), replacing(0.7, evening)],
        )
    }
}

#[test]
fn a_sky_object_crosses_its_arc_within_its_span_and_follows_its_replacements() {
    let mut client = Client::new(vec![day_with_a_sun()]);
    let night = client.sky_at(0.1).objects;
    assert_eq!(
        (night.len(), night[0].after_landscape, night[0].fixed_height),
        (1, true, Some(-120.0))
    );

    let morning = client.sky_at(0.375).objects.remove(1);
    assert_eq!((morning.model.id, morning.opacity, morning.diffuse), (SUN, 0.75, Some(0.8)));
    assert_near(morning.luminosity.unwrap(), 0.6, 1e-6);
    assert!((morning.rotation * Vec3::X).abs_diff_eq(Vec3::new(1.0, 0.0, 1.0).normalize(), 1e-5));

    let noon = client.sky_at(0.5).objects.remove(1);
    assert!(
        (noon.rotation * Vec3::Y).abs_diff_eq(Vec3::Z, 1e-5),
        "turned by its heading, then raised"
    );
    assert_eq!((noon.model.id, client.sky_at(0.6).objects[1].opacity), (MOON, 0.5));

    let evening = client.sky_at(0.72).objects.remove(1);
    assert_eq!((evening.model.id, evening.opacity, evening.luminosity), (SUN, 1.0, None));
}

#[test]
fn a_servers_fog_gathers_over_twenty_seconds_hides_the_sun_and_lifts_at_once() {
    let mut client = Client::new(vec![day_with_a_sun()]);
    client.solo.send(Message::Environs(1));
    client.wait(10.0);
    assert_eq!((client.sky().fog, client.sky().sky_fog), (Some((50.0, 525.0)), 0.5));
    client.wait(10.0);
    assert_eq!(client.sky().objects.len(), 1);

    client.solo.send(Message::Environs(0));
    assert_eq!((client.sky().fog, client.sky().objects.len()), (Some((100.0, 1000.0)), 2));
}

#[test]
fn each_server_fog_has_retails_colours() {
    let mut client = Client::new(Vec::new());
    for (value, fog, end, ambient, level) in [
        (1, 0x96_0000, 50.0, 0x96_0000, 0.4),
        (2, 0x32_0096, 50.0, 0x32_0096, 0.3),
        (3, 0x64_6464, 30.0, 0x64_6464, 0.4),
        (4, 0x1E_6400, 50.0, 0x1E_6400, 0.3),
        (5, 0, 40.0, 0x96_9696, 0.8),
        (6, 0, 40.0, 0x96_9696, 0.8),
    ] {
        client.solo.send(Message::Environs(value));
        client.wait(20.0);
        let sky = client.sky();
        assert_eq!((sky.fog_colour, sky.fog), (Argb(fog).rgb(), Some((0.0, end))));
        assert_eq!((sky.ambient_colour, sky.ambient_level), (Argb(ambient).rgb(), level));
    }
}

#[test]
fn the_servers_other_environs_are_sounds_and_leave_the_fog_alone() {
    let mut client = Client::new(Vec::new());
    for value in [0x65, 0x72, 0x73, 0x75, 0x76, 0x7B, u32::MAX] {
        client.solo.send(Message::Environs(value));
    }
    let played = client.mocks.audio.take().into_iter().filter_map(|message| match message {
        audio::Message::Play { sound: Sound::Interface(sound_type), at: None } => Some(sound_type),
        _ => None,
    });
    assert_eq!(played.collect::<Vec<_>>(), [0x76, 0x83, 0x84, 0x85, 0x8A]);
    client.wait(30.0);
    assert_eq!(client.sky().sky_fog, 0.0);
}

#[test]
fn a_realm_keeps_its_own_sky_while_it_rains_on_the_overworld() {
    let mut client = Client::new(five_weathers());
    let (nether, unknown) = (LandblockId::new(1, 1), LandblockId::new(2, 2));
    let realm = |landblock, name: &str| RealmSky {
        landblocks: std::sync::Arc::new([landblock].into()),
        day_group: name.into(),
    };
    client.solo.send(Message::Realms(vec![realm(nether, "nether"), realm(unknown, "Narnia")]));
    client.adjust(Adjustment::PinDayGroup(2));

    let skies = client.skies();
    assert_eq!((skies.over(nether).sun.length(), skies.over(nether).rain), (0.1, 0.0));
    assert!(skies.over(unknown).rain > 0.0);
}
