//! The shop that is open. No message closes one: walking away does.

use std::sync::Arc;

use api::vendors::{Currency, Vendor, Ware};
use rules::Tables;
use wire::{Event, ServerMessage, VendorInfo};

use crate::{
    inventory::items,
    objects::Objects,
    output::{Output, plain},
};

/// A use radius is measured between two bodies' edges, and we know only their origins.
const BODIES_METRES: f32 = 1.5;

#[derive(Default)]
pub(crate) struct Vendors {
    pub(crate) open: Option<Arc<Vendor>>,
    /// How many times a vendor has listed its wares.
    pub(crate) listings: u64,
    /// Metres from the vendor beyond which its shop closes.
    range: f32,
}

impl Vendors {
    pub(crate) fn on_message(
        &mut self,
        message: &ServerMessage,
        objects: &Objects,
        tables: &Tables,
        out: &mut Output,
    ) {
        let ServerMessage::Event { event: Event::VendorInfo(info), .. } = message else { return };
        let (guid, name) = (info.vendor, objects.name(info.vendor));
        if self.open.as_ref().is_none_or(|open| open.id != guid) {
            let radius = objects.get(guid).and_then(|it| it.weenie.details.use_radius);
            self.range =
                radius.unwrap_or(0.0).max(objects.distance_to(guid).unwrap_or(0.0)) + BODIES_METRES;
            out.event(api::Event::ShopOpened { guid, name: name.clone() });
        }
        self.open = Some(Arc::new(summary(info, name, tables)));
        self.listings += 1;
    }

    pub(crate) fn poll(&mut self, objects: &Objects) {
        self.open
            .take_if(|open| objects.distance_to(open.id).is_none_or(|metres| metres > self.range));
    }
}

fn summary(info: &VendorInfo, name: String, tables: &Tables) -> Vendor {
    let ware = |it: &wire::Ware| Ware {
        id: it.guid,
        item: items::summary(&it.weenie, tables),
        supply: it.supply,
    };
    let currency = Currency { class: info.currency, name: plain(&info.currency_name) };
    Vendor {
        id: info.vendor,
        name,
        buys: info.buys,
        pays: info.rate_paid,
        charges: info.rate_charged,
        currency: Some(currency).filter(|it| it.class != 0),
        wares: info.wares.iter().map(ware).collect(),
    }
}
