//! Requirements on the colours of an item's palette slots.

use crate::lines::{Lines, Mistake};

/// Which slots each named part of a piece of armour has, as in VTClassic's `ColorSlots.Default.xml`.
#[rustfmt::skip]
const PARTS: [(&str, &[(&str, u16)]); 26] = [
    ("Amuli Coat", &[("Chest", 0b1), ("Collar/Shoulder", 0b110), ("Arms/Trim", 0b1111_1000)]),
    ("Amuli Legs", &[("Base", 0b11), ("Trim", 0b1100)]),
    ("Celdon", &[("Base", 0b1), ("Veins", 0b110)]),
    ("Chiran Coat", &[("Base/Arms", 0b11), ("Stripes", 0b1_1100)]),
    ("Chiran Legs", &[("Trim", 0b1), ("Girth", 0b10), ("Legs", 0b1100)]),
    ("Chiran Helm", &[("Horns", 0b1), ("Base", 0b10)]),
    ("Haebrean BP", &[("Chest", 0b1), ("Ornaments", 0b10), ("Trim", 0b100)]),
    ("Haebrean Girth", &[("Base", 0b1), ("Belt/Scales", 0b110)]),
    ("Haebrean Helm", &[("Base", 0b1), ("Mask", 0b10)]),
    ("Haebrean Pauldrons", &[("Base", 0b1), ("Ornaments", 0b10)]),
    ("Lorica BP", &[("Veins", 0b11), ("Base", 0b1100), ("Neck/Trim", 0b1_0000)]),
    ("Lorica Legs", &[("Base", 0b1), ("Knees/Belt/Crotch", 0b110), ("Legs", 0b1000)]),
    ("Nariyid BP", &[("Circle/Lines", 0b11), ("Base", 0b100), ("Shoulders", 0b1000)]),
    ("Nariyid Girth", &[("Base", 0b1), ("Belt/Lines", 0b100), ("Ornaments", 0b1000)]),
    ("Nariyid Sleeves", &[("Shoulders", 0b1), ("Upper Arm", 0b110), ("Lower Arm", 0b1000)]),
    ("Olthoi BP", &[("Base", 0b1), ("Veins", 0b10)]),
    ("Olthoi Alduressa Legs", &[("Girth: Base", 0b111), ("Girth: Lines", 0b1000), ("Legs: Lines", 0b11_0000)]),
    ("Olthoi Amuli Coat", &[("Base", 0b11), ("Trim", 0b100), ("Shoulders", 0b1000)]),
    ("Olthoi Amuli Legs", &[("Trim", 0b1_1100_0000)]),
    ("Olthoi Koujia Kabuton", &[("Base", 0b1), ("Horns", 0b10)]),
    ("Olthoi Koujia Legs", &[("Base", 0b111), ("Sides/Shins", 0b11_1000)]),
    ("Scalemail Cuirass", &[("Base", 0b1), ("Bumps", 0b10), ("Belt", 0b100)]),
    ("Tenassa Legs", &[("Line at Side", 0b1), ("Base", 0b10), ("Hilight", 0b100)]),
    ("Tenassa BP", &[("Shoulders", 0b1), ("Base", 0b10)]),
    ("Yoroi Cuirass", &[("Base", 0b11), ("Belt", 0b100)]),
    ("Yoroi Girth", &[("Base", 0b1), ("Belt", 0b10)]),
];

pub(super) struct Colour {
    rgb: [u8; 3],
    hue_range: f64,
    shade_range: f64,
    /// A bit for each slot that is looked at.
    slots: u64,
}

impl Colour {
    pub(super) fn read(kind: i32, lines: &mut Lines) -> Result<Self, Mistake> {
        let rgb = [lines.whole("a red")?, lines.whole("a green")?, lines.whole("a blue")?];
        let (hue_range, shade_range) = (lines.real("a range")?, lines.real("a range")?);
        let slots = match kind {
            14 => u64::MAX,
            15 => slots_of(lines.text("a part of armour")?).unwrap_or(0).into(),
            _ => 1_u64.checked_shl(lines.whole("a slot")?).unwrap_or(0),
        };
        Ok(Self { rgb, hue_range, shade_range, slots })
    }

    pub(super) fn is_among(&self, colours: &[Option<[u8; 3]>]) -> bool {
        let [hue, saturation, value] = hsv(self.rgb);
        let wanted = colours.iter().zip(0..64).filter(|(_, slot)| self.slots >> slot & 1 == 1);
        wanted.filter_map(|(colour, _)| colour.map(hsv)).any(|[h, s, v]| {
            (h - hue).abs() <= self.hue_range
                && (s - saturation).hypot(v - value) <= self.shade_range
        })
    }
}

/// For a name such as `Lorica BP (Neck/Trim) *`.
fn slots_of(name: &str) -> Option<u16> {
    let (piece, part) = name.trim_end_matches([' ', '*', ')']).split_once(" (")?;
    let (_, parts) = PARTS.iter().find(|it| it.0 == piece)?;
    Some(parts.iter().find(|it| it.0 == part)?.1)
}

fn hsv(rgb: [u8; 3]) -> [f64; 3] {
    let [red, green, blue] = rgb.map(|it| f64::from(it) / 255.0);
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let sixths = match most - least {
        0.0 => return [0.0, 0.0, most],
        span if most == red => (green - blue) / span,
        span if most == green => 2.0 + (blue - red) / span,
        span => 4.0 + (red - green) / span,
    };
    [60.0 * sixths.rem_euclid(6.0), 1.0 - least / most, most]
}
