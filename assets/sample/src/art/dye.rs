//! The colours that items come in.
//!
//! Each item model takes its main colour from a run of its own in the figure's palette. A dye's
//! palettes have that dye in every run, so one set of them serves every model.

use std::collections::BTreeMap;

use dat::{Argb, GfxObj, Palette, PaletteSet, Setup, Surface};
use types::{DataId, PaletteRange, PartSwap};

use super::paint::{argb, rgb};
use crate::records::Records;

/// A run holds one colour, from its brightest down.
pub(super) const COLOURS_IN_A_RUN: usize = 8;
const RUNS: usize = 256;
/// What multiplies a dye in each palette of its set.
const SHADES: [f32; 3] = [0.75, 1.0, 1.2];

types::keywords! {
    /// The numbers are the keys of a Clothing record's dyes.
    pub enum Dye {
        White = 1,
        Grey,
        Black,
        Brown,
        Tan,
        Red,
        Orange,
        Yellow,
        Green,
        Teal,
        Blue,
        Purple,
        Iron,
        Steel,
        Silver,
        Bronze,
        Copper,
        Gold,
    }
}

impl Dye {
    pub const CLOTH: [Self; 12] = [
        Self::White,
        Self::Grey,
        Self::Black,
        Self::Brown,
        Self::Tan,
        Self::Red,
        Self::Orange,
        Self::Yellow,
        Self::Green,
        Self::Teal,
        Self::Blue,
        Self::Purple,
    ];
    const METALS: [Self; 6] =
        [Self::Iron, Self::Steel, Self::Silver, Self::Bronze, Self::Copper, Self::Gold];
    /// The shade that gives a dye just as it is.
    pub(super) const TRUE_SHADE: f32 = 0.5;

    pub(super) fn all() -> impl Iterator<Item = Self> {
        Self::CLOTH.into_iter().chain(Self::METALS)
    }

    pub(super) fn colour(self) -> u32 {
        match self {
            Self::White => 0xE8E0CC,
            Self::Grey => 0x8A8884,
            Self::Black => 0x3A383E,
            Self::Brown => 0x86583A,
            Self::Tan => 0xC4A06C,
            Self::Red => 0xBC3E38,
            Self::Orange => 0xD88434,
            Self::Yellow => 0xE8C450,
            Self::Green => 0x4C8C4C,
            Self::Teal => 0x2F9494,
            Self::Blue => 0x3C74C0,
            Self::Purple => 0x8054AC,
            Self::Iron => 0x969CA6,
            Self::Steel => 0xBCC8D8,
            Self::Silver => 0xDEE2E8,
            Self::Bronze => 0xB88C48,
            Self::Copper => 0xCC7444,
            Self::Gold => 0xF2C440,
        }
    }

    /// New parts for a model of plain colours, each as light or dark as it was. What glows is kept.
    pub fn parts_of(self, records: &mut Records, setup: DataId) -> Vec<PartSwap> {
        let parts = records.find::<Setup>(setup).map(|it| it.parts).unwrap_or_default();
        let swap = |(part, id)| {
            let mut model: GfxObj = records.find(id)?;
            for id in &mut model.surfaces {
                let Some(surface) = records.find::<Surface>(*id).filter(|it| it.luminosity == 0.0)
                else {
                    continue;
                };
                let color =
                    argb(rgb(self.colour()) * (0.3 + surface.color.rgb().element_sum() / 2.5));
                *id = records.add(|_| Surface { color, ..surface });
            }
            Some(PartSwap { part, model: records.add(|id| GfxObj { id, ..model }) })
        };
        (0..=u8::MAX).zip(parts).filter_map(swap).collect()
    }

    fn run(self, shade: f32) -> [Argb; COLOURS_IN_A_RUN] {
        std::array::from_fn(|step| argb(rgb(self.colour()) * shade * (1.0 - 0.1 * step as f32)))
    }
}

/// The stored palettes of every dye.
pub(super) struct DyePalettes {
    /// The figure's palette.
    pub base: DataId,
    sets: BTreeMap<Dye, PaletteSet>,
}

impl DyePalettes {
    pub(super) fn store(records: &mut Records, base: DataId) -> Self {
        let set = |dye: Dye| {
            let palette =
                |shade| records.add(|id| Palette { id, colors: dye.run(shade).repeat(RUNS) });
            let palettes = SHADES.map(palette).to_vec();
            let id = records.add(|id| PaletteSet { id, palettes: palettes.clone() });
            (dye, PaletteSet { id, palettes })
        };
        Self { base, sets: Dye::all().map(set).collect() }
    }

    pub(super) fn set(&self, dye: Dye) -> DataId {
        self.sets[&dye].id
    }

    pub(super) fn range(&self, run: u8, dye: Dye) -> PaletteRange {
        let palette = self.sets[&dye].at(Dye::TRUE_SHADE).expect("a set has palettes");
        PaletteRange { palette, offset: run, length: 1 }
    }

    /// Gives a run its colour in the base palette, which is what scenery is drawn with.
    pub(super) fn set_default(&self, records: &mut Records, run: u8, dye: Dye) {
        let mut base: Palette = records.find(self.base).expect("the figure has a palette");
        base.colors.as_chunks_mut().0[usize::from(run)] = dye.run(1.0);
        records.put(self.base, &base);
    }
}
