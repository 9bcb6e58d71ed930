//! The shapes of the glyphs, which a gate's ring and its dial device share.

use glam::Vec2;

/// One constellation for each of [`GLYPHS`](super::GLYPHS): a line through points of a grid that is
/// numbered like a telephone's keys.
const CONSTELLATIONS: [&str; 38] = [
    "72975", "17953", "3189", "178621", "31459", "73145", "31796", "17563", "13579", "3687",
    "35759", "1796", "71539", "7193", "26842", "71354", "24869", "71269", "34687", "13258",
    "14863", "183", "17593", "19573", "15358", "13797", "4287", "42679", "12687", "24658", "21567",
    "34896", "13748", "13971", "62148", "14963", "47369", "25465",
];

/// The stars of the glyph with this index, from 0 to 1 across and down.
pub fn glyph_stars(index: usize) -> impl Iterator<Item = Vec2> + Clone {
    let star = |key: u8| Vec2::new(((key - b'1') % 3).into(), ((key - b'1') / 3).into()) / 2.0;
    // A lean makes them look drawn, not typed.
    CONSTELLATIONS[index]
        .bytes()
        .map(star)
        .map(|it| Vec2::new(0.85 * it.x + 0.15 * (1.0 - it.y), it.y))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::CONSTELLATIONS;

    #[test]
    fn no_two_glyphs_have_the_same_strokes() {
        let strokes = |line: &str| -> BTreeSet<_> {
            line.as_bytes().windows(2).map(|it| (it[0].min(it[1]), it[0].max(it[1]))).collect()
        };
        assert_eq!(BTreeSet::from(CONSTELLATIONS.map(strokes)).len(), crate::gate::GLYPHS.len());
    }
}
