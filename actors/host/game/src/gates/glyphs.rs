//! Lights the glyphs of the address on a dialling gate's DHDs, one with each chevron.

use std::collections::BTreeMap;

use content::GateArt;
use records::gates::Picture;
use types::{
    ObjectId, Position,
    gate::{Address, GLYPHS},
};

use crate::{
    describe::{self, INTANGIBLE},
    shard::Shard,
};

/// Of one gate's. Each takes seven objects, and a player may build any number.
const MAX_DHDS: usize = 4;

/// A DHD, and an index into [`GLYPHS`].
type Key = (Position, usize);

#[derive(Default)]
pub(crate) struct LitGlyphs(BTreeMap<Address, Vec<(Key, ObjectId)>>);

impl LitGlyphs {
    pub(crate) fn show(&mut self, shard: &mut Shard, gate: Address, of: &Picture, art: &GateArt) {
        let (wanted, mut lit) = (pressed(gate, of), self.0.remove(&gate).unwrap_or_default());
        for (_, id) in lit.extract_if(.., |(key, _)| !wanted.contains(key)) {
            shard.objects.remove(id);
        }
        for key @ (dhd, glyph) in wanted {
            if let Some(look) = art.lit_glyphs.get(glyph)
                && lit.iter().all(|it| it.0 != key)
            {
                let id = shard.objects.new_id();
                shard.objects.add(describe::trimming(id, "Glyph", look, INTANGIBLE), dhd, &[]);
                lit.push((key, id));
            }
        }
        if !lit.is_empty() {
            self.0.insert(gate, lit);
        }
    }
}

fn pressed(gate: Address, picture: &Picture) -> Vec<Key> {
    let (Some(view), Some(dhds)) = (picture.gates.get(&gate), picture.dialling_dhds.get(&gate))
    else {
        return Vec::new();
    };
    let locked = view.peer.into_iter().flat_map(Address::glyphs).take(view.chevrons_locked.into());
    let on_each = |glyph| dhds.iter().take(MAX_DHDS).map(move |dhd| (dhd.underside(), glyph));
    locked.filter_map(|glyph| GLYPHS.find(glyph)).flat_map(on_each).collect()
}
