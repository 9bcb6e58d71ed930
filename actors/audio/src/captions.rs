//! Words for the sounds that matter, going by the protocol's sound types.

use client::audio::Sound;
use types::Position;

/// Nothing further off than this many metres is captioned.
const RANGE: f32 = 45.0;
/// Nor is a direction given for what is nearer than this.
const BESIDE: f32 = 6.0;

pub(crate) fn caption(
    sound: &Sound,
    at: Option<Position>,
    listener: Option<Position>,
) -> Option<String> {
    let (Sound::Table { sound_type, .. } | Sound::Interface(sound_type)) = *sound else {
        return None;
    };
    let words = match sound_type {
        0x03..=0x05 => "Something attacks",
        0x0F..=0x11 => "A death cry",
        0x42 => "A door opens",
        0x43 => "A door shuts",
        0x51 => "A lifestone chimes",
        0x77 => "A bell tolls",
        0x85..=0x8A => "Thunder",
        // A waygate host's gates borrow the types of triggered devices.
        0x95 => "A ring grinds round",
        0x96 => "A chevron locks",
        0x97 => "A gate bursts open",
        0x98 => "A gate closes",
        0x99 => "A gate winds down",
        0x9A => "An iris moves",
        _ => return None,
    };
    let Some((at, listener)) = at.zip(listener) else { return Some(words.to_owned()) };
    let way = listener.rotation.inverse() * listener.offset_to(&at);
    let side = match way {
        _ if way.length() > RANGE => return None,
        _ if way.length() < BESIDE => return Some(words.to_owned()),
        _ if way.y.abs() > way.x.abs() => ["behind", "ahead"][usize::from(way.y > 0.0)],
        _ => ["to the left", "to the right"][usize::from(way.x > 0.0)],
    };
    Some(format!("{words}, {side}"))
}

#[cfg(test)]
mod tests {
    use glam::Vec3;
    use types::{CellId, DataId, Heading};

    use super::*;

    #[test]
    fn a_caption_says_which_way_and_leaves_out_the_far_and_the_trivial() {
        let here =
            Position::new(CellId(0xA9B4_0001), Vec3::splat(90.0), Heading::from_degrees(90.0));
        let heard = |sound_type, north: f32| {
            let sound = Sound::Table { table: DataId::NONE, sound_type, volume: None };
            caption(&sound, Some(here.moved_by(Vec3::Y * north)), Some(here))
        };
        assert_eq!(heard(0x97, 20.0).as_deref(), Some("A gate bursts open, to the left"));
        assert_eq!((heard(0x97, 60.0), heard(0x37, 2.0)), (None, None));
    }
}
