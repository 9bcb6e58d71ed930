//! The actor alone, heard through an offline mix.

use std::{f32::consts::TAU, path::Path, sync::Arc, time::Duration};

use client::audio::{Message, Sound};
use config::Settings;
use dat::{
    AmbientSound, AmbientTable, DatSet, DatWriter, EnvCell, Region, SoundEntry, SoundNode,
    SoundTable, Wave,
};
use glam::Vec3;
use runtime::TestActor;
use shared::Setting;
use types::{CellId, DataId, Heading, LandblockId, Position};
use world::{
    Assets, Detail, Resident,
    snapshot::{Phase, Skies, Sky},
};

use crate::{Audio, Output, output::Offline};

/// Half a second at half of full scale.
const TONE: DataId = DataId(0x0A00_0100);
const DAMAGED: DataId = DataId(0x0A00_0101);
const TABLE: DataId = DataId(0x2000_0100);
const ALWAYS: u32 = 1;
const NEVER: u32 = 2;
const OUTDOORS: CellId = CellId(0xA9B4_001D);
const IN_THE_HOUSE: CellId = CellId(0xA9B4_0100);
const IN_THE_DUNGEON: CellId = CellId(0x0123_0100);

/// The fixture world, with a tone to play and these ambient sounds on all its land.
fn world(ambient_sounds: Vec<AmbientSound>) -> Assets {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/dat");
    let (files, mut portal) = (DatSet::open(&folder).unwrap(), DatWriter::portal());
    for entry in files.portal().entries().map(Result::unwrap) {
        portal.insert_bytes(entry.id, files.portal().bytes(&entry).unwrap()).unwrap();
    }
    let tone =
        (0..5512).map(|sample| (16_384.0 * (TAU * 220.0 * sample as f32 / 11_025.0).sin()) as i16);
    portal.insert(TONE, &Wave::mono(TONE, 11_025, tone)).unwrap();
    portal.insert(DAMAGED, &Wave::mono(DAMAGED, 0, [9999; 500])).unwrap();
    let sound = |key, probability| SoundNode {
        key,
        entries: vec![SoundEntry { wave_id: TONE, priority: 0.0, probability, volume: 0.5 }],
        children: Vec::new(),
    };
    let root =
        SoundNode { children: vec![sound(ALWAYS, 1.0), sound(NEVER, 0.0)], ..SoundNode::default() };
    portal.insert(TABLE, &SoundTable { id: TABLE, root }).unwrap();

    let mut region: Region = files.get(Region::ID).unwrap();
    region.sound_info.as_mut().unwrap().stb_desc =
        vec![AmbientTable { stb_id: TABLE, ambient_sounds }];
    region.terrain_info.terrain_types.iter_mut().for_each(|kind| kind.scene_types = vec![1; 32]);
    portal.insert(Region::ID, &region).unwrap();
    let cell = dat::DatFile::open(folder.join(dat::CELL_FILE)).unwrap();
    Assets::new(DatSet::new(portal.into_file().unwrap(), cell, None)).unwrap()
}

struct Listener {
    solo: TestActor<Audio>,
    card: Offline,
    settings: config::Audio,
}

impl Listener {
    fn new() -> Self {
        Self::amid(Vec::new())
    }

    /// Outdoors and facing north, with every volume at full.
    fn amid(ambient_sounds: Vec<AmbientSound>) -> Self {
        let (assets, card, mut settings) =
            (Arc::new(world(ambient_sounds)), Offline::default(), Settings::default());
        settings.audio = config::Audio {
            master: 1.0,
            ambient: 1.0,
            interface: 1.0,
            music: 0.0,
            ..settings.audio
        };
        let mut resident = Resident::default();
        for id in [OUTDOORS, IN_THE_DUNGEON].map(CellId::landblock) {
            resident.insert(assets.load_landblock(id, Detail::Full).unwrap().unwrap());
        }
        assert!(
            assets.files().get::<EnvCell>(DataId(IN_THE_HOUSE.0)).unwrap().flags
                & EnvCell::SEEN_OUTSIDE
                != 0
        );
        let audio = Audio::new(
            runtime::Mock::new("renderer").port(),
            assets,
            &settings,
            Output::Offline(card.clone()),
        );
        let mut listener = Self { solo: TestActor::start(audio), card, settings: settings.audio };
        listener.solo.send(Message::Resident(resident.into()));
        listener.stand(OUTDOORS, 0.0);
        listener
    }

    fn stand(&mut self, cell: CellId, heading: f32) {
        self.solo.send(Message::Listener(Some(Position {
            cell,
            rotation: Heading::from(heading).rotation(),
            ..spot(0.0, 0.0)
        })));
    }

    fn play(&mut self, sound: Sound, at: Option<Position>) {
        self.solo.send(Message::Play { sound, at });
    }

    fn configure(&mut self, change: impl FnOnce(&mut config::Audio)) {
        change(&mut self.settings);
        self.solo.send(Message::Configure(Setting::Change(self.settings.clone())));
    }

    fn listen(&mut self, seconds: f64) -> Vec<[f32; 2]> {
        let slice = Duration::from_millis(10);
        let slices = (0..(seconds * 100.0).round() as u32).flat_map(|_| {
            let heard = self.card.record(slice);
            self.solo.advance(slice);
            heard
        });
        slices.collect()
    }

    /// The loudest sample in each ear.
    fn peaks(&mut self, seconds: f64) -> [f32; 2] {
        self.listen(seconds)
            .iter()
            .fold([0.0; 2], |peaks, frame| [0, 1].map(|ear| frame[ear].abs().max(peaks[ear])))
    }

    /// Once any change of volume has had time to glide.
    fn settled_peak(&mut self, seconds: f64) -> f32 {
        self.listen(0.06);
        self.peaks(seconds)[0]
    }

    fn peaks_of_a_tone_at(&mut self, east: f32, north: f32) -> [f32; 2] {
        self.play(tone(1.0), Some(spot(east, north)));
        self.peaks(0.6)
    }
}

fn spot(east: f32, north: f32) -> Position {
    Position::new(OUTDOORS, Vec3::new(84.0 + east, 100.0 + north, 51.0), Heading::NORTH)
}

fn tone(volume: f32) -> Sound {
    Sound::Wave { id: TONE, volume }
}

fn skies(overworld: Sky) -> Arc<Skies> {
    let realms = vec![(Arc::new([LandblockId::new(9, 9)].into()), Sky::default())];
    Arc::new(Skies { overworld, realms, date: String::new(), phase: Phase::Running })
}

fn seconds_of_sound(frames: &[[f32; 2]]) -> f32 {
    frames.iter().rposition(|frame| frame[0].abs() > 0.001).unwrap_or(0) as f32 / 48_000.0
}

#[track_caller]
fn assert_about(actual: f32, expected: f32) {
    assert!((actual - expected).abs() <= 0.02 * expected, "{actual} is not {expected}");
}

#[test]
fn a_sound_to_one_side_is_15_decibels_fainter_in_the_other_ear() {
    let mut listener = Listener::new();
    let [left, right] = listener.peaks_of_a_tone_at(10.0, 0.0);
    assert_about(right, 0.5 * 0.25);
    assert_about(20.0 * (right / left).log10(), 15.0);

    listener.stand(OUTDOORS, 180.0);
    assert_eq!(listener.peaks_of_a_tone_at(10.0, 0.0), [right, left]);
    for (east, north) in [(0.0, 10.0), (0.0, -10.0), (4.0, 0.0)] {
        let [left, right] = listener.peaks_of_a_tone_at(east, north);
        assert_about(left, right);
    }
}

#[test]
fn sound_falls_with_the_square_of_distance_beyond_5_metres_and_ends_at_94() {
    let mut listener = Listener::new();
    for (metres, gain) in
        [(1.0, 1.0), (5.0, 1.0), (10.0, 0.25), (50.0, 0.01), (93.0, 0.002_89), (95.0, 0.0)]
    {
        assert_about(listener.peaks_of_a_tone_at(0.0, metres)[0], 0.5 * gain);
    }
    assert_eq!(listener.peaks_of_a_tone_at(f32::NAN, 0.0), [0.0; 2]);
}

#[test]
fn a_playing_sound_follows_the_listeners_head() {
    let mut listener = Listener::new();
    listener.play(tone(1.0), Some(spot(10.0, 0.0)));
    let before = listener.settled_peak(0.1);
    listener.stand(OUTDOORS, 180.0);
    assert_about(listener.settled_peak(0.1) / before, 10f32.powf(0.75));
}

#[test]
fn every_kind_of_wave_plays_at_its_own_pitch_and_length() {
    let mut listener = Listener::new();
    let cycles = |frames: &[[f32; 2]], ear: usize| {
        frames.windows(2).filter(|it| it[0][ear] <= 0.0 && it[1][ear] > 0.0).count()
    };
    listener.play(tone(1.0), None);
    assert_about(seconds_of_sound(&listener.listen(1.0)), 0.5);

    // The fixtures are 440 Hz: 16-bit, 8-bit, and stereo with the right an octave up.
    for (id, seconds, octave) in [(1, 0.2, 1), (2, 0.05, 1), (3, 0.02, 2)] {
        listener.play(Sound::Wave { id: DataId(0x0A00_0000 + id), volume: 1.0 }, None);
        let heard = listener.listen(0.5);
        assert_about(seconds_of_sound(&heard), seconds);
        assert!(cycles(&heard, 0).abs_diff((440.0 * seconds) as usize) <= 1, "wave {id}");
        assert!(cycles(&heard, 1).abs_diff(octave * cycles(&heard, 0)) <= 1, "wave {id}");
    }
    listener.play(Sound::Wave { id: DataId(0x0A00_0004), volume: 1.0 }, None);
    let mp3 = listener.listen(1.0);
    assert!((0.3..0.7).contains(&seconds_of_sound(&mp3)));
    assert!(cycles(&mp3[9600..14_400], 0).abs_diff(44) <= 1);

    listener.play(Sound::Blip { hertz: 1000.0 }, None);
    assert!(cycles(&listener.listen(0.1), 0).abs_diff(100) <= 1);
}

#[test]
fn a_crowd_of_loud_sounds_never_clips() {
    let mut listener = Listener::new();
    (0..30).for_each(|_| listener.play(tone(1.0), None));
    let [peak, _] = listener.peaks(0.6);
    assert!((0.7..1.0).contains(&peak), "{peak}");
}

#[test]
fn past_the_voice_limit_the_faintest_sounds_give_way() {
    let mut listener = Listener::new();
    listener.configure(|audio| audio.max_voices = 2);
    for volume in [0.1, 0.4, 0.2, 0.05] {
        listener.play(tone(volume), None);
    }
    assert_about(listener.settled_peak(0.5), 0.5 * (0.4 + 0.2));
    listener.play(tone(0.05), None);
    assert_about(listener.settled_peak(0.5), 0.5 * 0.05);
}

#[test]
fn a_table_gives_the_volume_and_the_chance_unless_the_server_gives_a_volume() {
    let mut listener = Listener::new();
    for (sound_type, volume, peak) in
        [(ALWAYS, None, 0.25), (ALWAYS, Some(0.2), 0.1), (NEVER, None, 0.0), (99, None, 0.0)]
    {
        listener.play(Sound::Table { table: TABLE, sound_type, volume }, None);
        assert_about(listener.peaks(0.6)[0], peak);
    }
}

#[test]
fn missing_and_damaged_sounds_are_silent_and_hold_nothing_up() {
    let mut listener = Listener::new();
    let missing_table = Sound::Table { table: DataId(0x2000_0999), sound_type: 1, volume: None };
    let waves = [DAMAGED, DataId(0x0A00_0999), DataId::NONE, TABLE]
        .map(|id| Sound::Wave { id, volume: 1.0 });
    for sound in waves.into_iter().chain([missing_table, Sound::Interface(1), tone(f32::NAN)]) {
        listener.play(sound, None);
    }
    assert_eq!(listener.peaks(0.2), [0.0; 2]);
    assert_about(listener.peaks_of_a_tone_at(0.0, 1.0)[0], 0.5);
}

#[test]
fn a_slow_disk_delays_a_sound_a_little_or_else_drops_it() {
    for (delay, peak) in [(1.0, 0.5), (3.0, 0.0)] {
        let mut listener = Listener::new();
        listener.solo.hold_jobs(true);
        listener.play(tone(1.0), None);
        assert_eq!(listener.peaks(delay), [0.0; 2]);
        listener.solo.hold_jobs(false);
        assert_about(listener.peaks(0.6)[0], peak);
    }
}

#[test]
fn volumes_change_while_a_sound_plays() {
    let mut listener = Listener::new();
    listener.play(tone(1.0), Some(spot(0.0, 1.0)));
    listener.configure(|audio| (audio.master, audio.effects, audio.interface) = (0.5, 0.4, 0.0));
    assert_about(listener.settled_peak(0.05), 0.1);
    listener.configure(|audio| audio.muted = true);
    assert_eq!(listener.settled_peak(0.05), 0.0);
    listener.configure(|audio| audio.muted = false);
    assert_about(listener.settled_peak(0.05), 0.1);
}

#[test]
fn the_land_hums_outdoors_and_in_a_house_but_not_in_a_dungeon() {
    let hum = AmbientSound {
        sound_type: ALWAYS,
        volume: 0.4,
        base_chance: 0.0,
        min_rate: 0.5,
        max_rate: 9.0,
    };
    let mut listener = Listener::amid(vec![hum]);
    for (cell, peak) in [(OUTDOORS, 0.2), (IN_THE_HOUSE, 0.2), (IN_THE_DUNGEON, 0.0)] {
        listener.stand(cell, 0.0);
        listener.listen(1.0);
        (0..20).for_each(|_| assert_about(listener.peaks(0.1)[0], peak));
    }
}

#[test]
fn birds_sing_now_and_then_from_all_around() {
    let bird = AmbientSound {
        sound_type: ALWAYS,
        volume: 1.0,
        base_chance: 0.5,
        min_rate: 0.6,
        max_rate: 0.6,
    };
    let mut listener = Listener::amid(vec![bird]);
    listener.listen(1.05);
    let peaks: Vec<_> = (0..40).map(|_| (listener.peaks(0.2), listener.listen(0.4)).0).collect();
    let songs = peaks.iter().filter(|peaks| **peaks != [0.0; 2]).count();
    assert!((10..30).contains(&songs), "{songs}");
    assert!(
        peaks.iter().any(|[left, right]| left > right)
            && peaks.iter().any(|[left, right]| left < right)
    );
}

#[test]
fn rain_goes_on_is_muffled_by_a_roof_and_is_not_heard_underground_or_in_another_realm() {
    let mut listener = Listener::new();
    listener.solo.send(Message::Skies(skies(Sky { rain: 1.0, ..Sky::default() })));
    let mut loudness_in = |cell| {
        listener.stand(cell, 0.0);
        listener.listen(0.1);
        listener.listen(2.0).iter().map(|frame| frame[0].powi(2)).sum::<f32>().sqrt()
    };
    let [outdoors, indoors, .., later] =
        [OUTDOORS, IN_THE_HOUSE, OUTDOORS, OUTDOORS].map(&mut loudness_in);
    assert!(outdoors > 10.0 && (0.9..1.1).contains(&(later / outdoors)), "{outdoors} {later}");
    assert!((0.3..0.4).contains(&(indoors / outdoors)));
    assert_eq!([IN_THE_DUNGEON, CellId(0x0909_0001)].map(loudness_in), [0.0; 2]);
}

#[test]
fn thunder_follows_lightning_only_under_the_storm() {
    let mut listener = Listener::new();
    let flash = || Message::Lightning(skies(Sky { flash: 1.0, ..Sky::default() }));
    listener.solo.send(flash());
    assert_eq!(listener.peaks(0.29), [0.0; 2]);
    assert!((0.3..1.0).contains(&listener.peaks(7.5)[0]));

    listener.stand(CellId(0x0909_0001), 0.0);
    listener.solo.send(flash());
    assert_eq!(listener.peaks(3.0), [0.0; 2]);
}

#[test]
fn sound_comes_back_when_the_card_does() {
    let mut listener = Listener::new();
    listener.solo.send(Message::Skies(skies(Sky { rain: 0.5, ..Sky::default() })));
    listener.card.set_plugged_in(false);
    listener.solo.advance(Duration::from_secs(60));
    assert_eq!(listener.peaks_of_a_tone_at(0.0, 1.0), [0.0; 2]);

    listener.card.set_plugged_in(true);
    listener.solo.advance(Duration::from_secs(3));
    assert!((0.01..0.4).contains(&listener.peaks(0.3)[0]), "the rain, and no stale tone");
    assert!(listener.peaks_of_a_tone_at(0.0, 1.0)[0] > 0.49);
}

#[test]
fn a_silent_client_loads_nothing() {
    let audio = Audio::new(
        runtime::Mock::new("renderer").port(),
        world(Vec::new()).into(),
        &Settings::default(),
        Output::Silent,
    );
    let mut solo = TestActor::start(audio);
    solo.hold_jobs(true);
    solo.send(Message::Play { sound: tone(1.0), at: None });
    assert!(!solo.finish_job());
}
