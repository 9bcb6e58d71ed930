//! The master id map, by which clients find the records that no other record points to.

use dat::{EnumIDMap, IdTable, Pair, item_icons, ui_assets};
use types::DataId;

use super::{builder::AssetBuilder, icon, items::ItemModels, sound, tunnel};

pub(super) fn store(builder: &mut AssetBuilder<'_>, items: &ItemModels) {
    let (setup, animation) = tunnel::store(builder);
    let sounds = sound::interface(builder);
    let records = &mut *builder.records;
    let pack = items.dyed("pack", None).expect("the art has a pack");
    let interface = vec![
        (ui_assets::TUNNEL_SETUP, setup),
        (ui_assets::TUNNEL_ANIMATION, animation),
        (ui_assets::SOUND_TABLE, sounds),
        (ui_assets::MAIN_PACK_ICON, icon::image(records, &pack.look)),
    ];
    let groups = [
        (ui_assets::GROUP, interface),
        (item_icons::BACKGROUNDS, icon::backgrounds(records)),
        (item_icons::OUTLINES, icon::outlines(records)),
    ];
    let groups = groups.map(|(key, ids)| (key, records.add(|id| id_map(id, &ids))));
    records.put(EnumIDMap::MASTER, &id_map(EnumIDMap::MASTER, &groups));
}

fn id_map(id: DataId, ids: &[(u32, DataId)]) -> EnumIDMap {
    let entries = ids.iter().map(|&(key, id)| Pair { key, value: id.0 }).collect();
    EnumIDMap { id, client_enum_to_id: IdTable { bucket_index: 0, entries }, ..Default::default() }
}
