//! How what a character wears shows on its body, and how a garment looks by itself.

use content::{ItemKind, Look};
use records::Properties;
use types::{
    item::{Coverage, Garment, Locations},
    options::Switch,
};
use wire::ModelData;
use world::{Appearance, Wardrobe};

use crate::{entities::Entities, player::Player};

pub(crate) fn of_player(
    entities: &Entities,
    wardrobe: &Wardrobe,
    player: &Player,
    look: &Look,
) -> ModelData {
    let is_hidden = |location| match location {
        Locations::HEAD => !player.sheet.switches.is_on(Switch::SHOW_HELM),
        Locations::CLOAK => !player.sheet.switches.is_on(Switch::SHOW_CLOAK),
        _ => false,
    };
    let shown = entities.worn(player.character.id).filter(|&(_, location)| !is_hidden(location));
    let worn = shown.filter_map(|(item, _)| {
        let kind = entities.kind(item);
        Some((garment(kind, &item.properties)?, kind.coverage))
    });
    dressed(wardrobe, look, worn)
}

pub(crate) fn of_item(wardrobe: &Wardrobe, kind: &ItemKind, properties: &Properties) -> ModelData {
    dressed(wardrobe, &kind.look, garment(kind, properties).map(|it| (it, kind.coverage)))
}

/// In the item's own colour, if it has one.
pub(crate) fn garment(kind: &ItemKind, properties: &Properties) -> Option<Garment> {
    let usual = kind.garment?;
    Some(properties.colour.map_or(usual, |it| Garment { dye: it.dye, shade: it.shade, ..usual }))
}

fn dressed(
    wardrobe: &Wardrobe,
    look: &Look,
    worn: impl IntoIterator<Item = (Garment, Coverage)>,
) -> ModelData {
    let Look { base_palette: palette, palettes: palette_ranges, textures, parts, .. } =
        look.clone();
    let bare = Appearance { palette, palette_ranges, textures, parts };
    let Appearance { palette, palette_ranges, textures, parts } =
        wardrobe.dress(look.setup, bare, worn);
    ModelData { palette, palette_ranges, textures, parts }
}
