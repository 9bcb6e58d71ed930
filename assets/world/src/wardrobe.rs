//! Works out how a body looks in its clothes, from the files' Clothing records.

use std::collections::{BTreeMap, BTreeSet};

use dat::{Clothing, ClothingBody, Pair, PaletteSet};
use serde::{Deserialize, Serialize};
use types::{
    DataId, PaletteRange, PartSwap, TextureSwap,
    item::{Coverage, Garment},
};

use crate::{Appearance, Assets, dye::COLORS_IN_A_RUN};

/// The protocol counts each kind of change in a byte.
const MAX_CHANGES: usize = u8::MAX as usize;

/// Clothing records, read beforehand so that dressing someone never waits for the disk.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wardrobe {
    tables: BTreeMap<DataId, Table>,
    palette_sets: BTreeMap<DataId, Vec<DataId>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Table {
    /// The parts and textures that change, by the wearer's Setup.
    bodies: BTreeMap<DataId, Appearance>,
    dyes: Vec<Dye>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Dye {
    key: u32,
    icon: DataId,
    /// Each names a PaletteSet, from which the shade picks its palette.
    ranges: Vec<PaletteRange>,
}

impl Wardrobe {
    /// A record that cannot be read is left out, and its garment is invisible.
    pub fn load(assets: &Assets, tables: impl IntoIterator<Item = DataId>) -> Self {
        let ids: BTreeSet<_> = tables.into_iter().collect();
        let read = |id| Some((id, Table::of(&assets.records.read(id)?)));
        let tables: BTreeMap<_, _> = ids.into_iter().filter_map(read).collect();
        let dyes = tables.values().flat_map(|table| &table.dyes);
        let sets: BTreeSet<_> = dyes.flat_map(|dye| &dye.ranges).map(|it| it.palette).collect();
        let read = |id| Some((id, assets.records.read::<PaletteSet>(id)?.palettes));
        Self { tables, palette_sets: sets.into_iter().filter_map(read).collect() }
    }

    /// Puts garments on a body, in any order. The Setup may also be a garment's own, on the ground.
    pub fn dress(
        &self,
        setup: DataId,
        mut body: Appearance,
        worn: impl IntoIterator<Item = (Garment, Coverage)>,
    ) -> Appearance {
        let mut worn: Vec<_> = worn.into_iter().collect();
        // The bits rise from underwear through armour to hats, gloves and shoes.
        worn.sort_by_key(|(_, coverage)| coverage.bits());
        for (garment, _) in worn {
            let Some(table) = self.tables.get(&garment.table) else { continue };
            let Some(changes) = table.bodies.get(&setup) else { continue };
            body.parts.retain(|under| changes.parts.iter().all(|over| over.part != under.part));
            body.parts.extend(&changes.parts);
            body.textures.extend(&changes.textures);
            let ranges = table.dye(garment.dye).into_iter().flat_map(|dye| &dye.ranges);
            body.palette_ranges.extend(ranges.filter_map(|&range| {
                let palettes = self.palette_sets.get(&range.palette)?;
                Some(PaletteRange { palette: PaletteSet::pick(palettes, garment.shade)?, ..range })
            }));
        }
        body.parts.truncate(MAX_CHANGES);
        body.textures.truncate(MAX_CHANGES);
        body.palette_ranges.truncate(MAX_CHANGES);
        body
    }

    /// The picture of a garment in its dye, if that has one of its own.
    pub fn icon(&self, garment: Garment) -> Option<DataId> {
        self.tables.get(&garment.table)?.dye(garment.dye)?.icon.some()
    }
}

impl Table {
    fn of(record: &Clothing) -> Self {
        let dye = |dye: &dat::Dye| {
            let areas = dye.areas.iter();
            let ranges =
                areas.flat_map(|area| area.ranges.iter().map(|it| runs(area.palette_set, it)));
            Dye { key: dye.key, icon: dye.icon, ranges: ranges.flatten().collect() }
        };
        Self {
            bodies: record.bodies.iter().map(|body| (body.setup, changes(body))).collect(),
            dyes: record.dyes.iter().map(dye).collect(),
        }
    }

    /// The first stands in for one that is unknown.
    fn dye(&self, key: u32) -> Option<&Dye> {
        self.dyes.iter().find(|dye| dye.key == key).or(self.dyes.first())
    }
}

fn changes(body: &ClothingBody) -> Appearance {
    let mut changes = Appearance::default();
    for stored in &body.parts {
        let Ok(part) = u8::try_from(stored.part) else { continue };
        let swap = |it: &Pair| TextureSwap { part, old: DataId(it.key), new: DataId(it.value) };
        changes.parts.push(PartSwap { part, model: stored.model });
        changes.textures.extend(stored.textures.iter().map(swap));
    }
    changes
}

/// Clothing counts colours where an appearance counts runs of them, and writes 256 runs as 0.
fn runs(palette: DataId, colors: &Pair) -> Option<PaletteRange> {
    let [offset, length] = [colors.key, colors.value].map(|it| it as usize / COLORS_IN_A_RUN);
    let length = (length > 0).then_some(length.min(256) as u8)?;
    Some(PaletteRange { palette, offset: offset.try_into().ok()?, length })
}
