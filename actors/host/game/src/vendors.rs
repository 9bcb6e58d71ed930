//! Shops. A purchase or a sale is one transaction, so it is paid in full or not made.
//!
//! What a vendor buys leaves the game. For a while it offers a copy of each unstackable thing, and
//! that offer is not saved.

use std::{collections::BTreeMap, time::Duration};

use content::{Role, Shop};
use records::Properties;
use rules::vendors::{Terms, Unwanted};
use types::{Moment, ObjectId};
use wire::{ChatType, Event, Lot, VendorInfo, WeenieError};

use crate::{
    approach,
    failure::Failure,
    item_desc, item_news,
    placement::To,
    purpose::{Deal, Purpose},
    shard::Shard,
    step::Step,
    transaction::{Refusal, Transaction},
    usables::Usable,
};

const RESALE_TIME: Duration = Duration::from_secs(300);
const MAX_SECOND_HAND: usize = 100;
const DEAL_SOUND: u32 = 0x8F;

#[derive(Default)]
pub(crate) struct Vendors {
    wares: BTreeMap<ObjectId, Vec<Ware>>,
}

#[derive(Clone)]
pub(crate) struct Ware {
    id: ObjectId,
    pub(crate) kind: String,
    pub(crate) properties: Properties,
    /// `None` for the shop's own stock, which never runs out.
    second_hand_until: Option<Moment>,
}

impl Vendors {
    pub(crate) fn ware(&self, id: ObjectId) -> Option<&Ware> {
        self.wares.values().flatten().find(|ware| ware.id == id)
    }

    pub(crate) fn forget_those_gone(&mut self, shard: &Shard) {
        self.wares.retain(|vendor, _| shard.inhabitants.contains_key(vendor));
    }

    /// Lists a vendor's wares to a player. Anyone else is left alone.
    pub(crate) fn show(&mut self, shard: &mut Shard, id: ObjectId, vendor: ObjectId) {
        let Some(shop) = shop_of(shard, vendor).cloned() else { return };
        let stock = || {
            let ware = |kind: &String| Ware {
                id: shard.objects.new_id(),
                kind: kind.clone(),
                properties: Properties::default(),
                second_hand_until: None,
            };
            shop.stock.iter().map(ware).collect()
        };
        let wares = self.wares.entry(vendor).or_insert_with(stock);
        wares.retain(|ware| ware.second_hand_until.is_none_or(|until| until > shard.now));
        let listed = wares.iter().filter_map(|ware| {
            let weenie = item_desc::weenie(
                &shard.info.wardrobe,
                shard.content.items.get(&ware.kind)?,
                1,
                &ware.properties,
            );
            Some(wire::Ware { supply: ware.second_hand_until.map(|_| 1), guid: ware.id, weenie })
        });
        let info = VendorInfo {
            vendor,
            buys: shop.buys,
            max_value: i32::MAX.cast_unsigned(),
            buys_magic: true,
            rate_paid: shop.pays,
            rate_charged: shop.charges,
            wares: listed.collect(),
            ..VendorInfo::default()
        };
        shard.objects.event(id, Event::VendorInfo(info.into()));
    }

    pub(crate) fn buy(&mut self, shard: &mut Shard, id: ObjectId, vendor: ObjectId, lots: &[Lot]) {
        let mut wares = self.wares.get(&vendor).cloned().unwrap_or_default();
        let is_made = deal(shard, Deal { player: id, vendor, is_sale: false }, |tx, terms| {
            let (mut bought, mut price) = (Vec::new(), 0_u32);
            for lot in lots {
                let index = wares
                    .iter()
                    .position(|it| it.id == lot.guid)
                    .ok_or(Failure::words("That is no longer for sale."))?;
                let is_unique = wares[index].second_hand_until.is_some();
                let ware = if is_unique { wares.remove(index) } else { wares[index].clone() };
                let count = u32::try_from(lot.amount)
                    .ok()
                    .filter(|&it| it == 1 || it > 1 && !is_unique)
                    .ok_or(Refusal::BadAmount)?;
                let kind =
                    tx.entities().content().items.get(&ware.kind).ok_or(Refusal::NoSuchItem)?;
                let kind = kind.varied(ware.properties.quality, ware.properties.spell);
                price = price.saturating_add(terms.price_of_many(
                    kind.item_type,
                    kind.value,
                    kind.max_stack.into(),
                    count,
                ));
                bought.push((ware, count));
            }
            // Paying comes first, since an emptied purse frees its slot.
            tx.pay(id, price)?;
            for (ware, count) in bought {
                tx.create_with(&ware.kind, count, ware.properties, To::Character(id))?;
            }
            Ok(())
        });
        if is_made {
            self.wares.insert(vendor, wares);
        }
    }

    /// As with ACE, each stack goes whole, whatever the amount.
    pub(crate) fn sell(shard: &mut Shard, id: ObjectId, vendor: ObjectId, lots: &[Lot]) {
        deal(shard, Deal { player: id, vendor, is_sale: true }, |tx, terms| {
            let mut payment = 0_u32;
            for lot in lots {
                let item = tx.carried(id, lot.guid)?;
                tx.check_free(item.id)?;
                let kind = tx.entities().varied(&item);
                let paid = terms
                    .payment(kind.item_type, kind.value.saturating_mul(item.count))
                    .map_err(|why| {
                        Failure::words(match why {
                            Unwanted::WrongType => format!(
                                "This vendor does not deal in things like the {}.",
                                kind.name
                            ),
                            Unwanted::Worthless => format!("The {} is worth nothing.", kind.name),
                        })
                    })?;
                payment = payment.checked_add(paid).ok_or(Refusal::NoRoom(id))?;
                tx.destroy(item.id, None)?;
            }
            Ok(tx.earn(id, payment)?)
        });
    }

    pub(crate) fn settle(
        &mut self,
        shard: &mut Shard,
        Deal { player, vendor, is_sale }: Deal,
        outcome: Result<&[Step], Refusal>,
    ) {
        let steps = match outcome {
            Ok(steps) => steps,
            Err(refusal) => return Failure::from(refusal).end_deal(&mut shard.objects, player),
        };
        for step in steps {
            let (Step::Spent(source), true) = (step, is_sale) else {
                item_news::tell(shard, std::slice::from_ref(step));
                continue;
            };
            let item = &source.item;
            item_news::sold(shard, item, player, vendor);
            let wares =
                self.wares.get_mut(&vendor).filter(|_| shard.entities().kind(item).max_stack == 1);
            if let Some(wares) = wares.filter(|it| {
                it.iter().filter(|it| it.second_hand_until.is_some()).count() < MAX_SECOND_HAND
            }) {
                let (kind, properties) = (item.kind.clone(), item.properties.clone());
                wares.push(Ware {
                    id: item.id,
                    kind,
                    properties,
                    second_hand_until: Some(shard.now + RESALE_TIME),
                });
            }
        }
        self.show(shard, player, vendor);
        let text = if is_sale { "I can find a use for that." } else { "A good choice." }.to_owned();
        let sender = shard.objects.get(vendor).map_or("The vendor", |it| it.name()).to_owned();
        shard.objects.event(
            player,
            Event::Tell {
                text,
                sender,
                guid: vendor,
                target: player,
                chat_type: ChatType::TELL,
                secret: 0,
            },
        );
        shard.objects.sound(player, DEAL_SOUND);
        shard.objects.event(player, Event::UseDone(WeenieError::NONE));
    }
}

fn shop_of(shard: &Shard, vendor: ObjectId) -> Option<&Shop> {
    let Role::Townsperson { shop, .. } = shard.role(vendor)? else { return None };
    shop.as_ref()
}

/// Returns whether it was planned.
fn deal(
    shard: &mut Shard,
    deal: Deal,
    plan: impl FnOnce(&mut Transaction<'_>, Terms) -> Result<(), Failure>,
) -> bool {
    let (id, vendor) = (deal.player, deal.vendor);
    let result = match shop_of(shard, vendor).map(|it| Terms {
        buys: it.buys,
        pays: it.pays,
        charges: it.charges,
    }) {
        None => Err(Failure::code(WeenieError::NO_SUCH_OBJECT)),
        Some(_) if shard.players[&id].is_busy() => Err(Failure::code(WeenieError::BUSY)),
        Some(_)
            if !approach::is_still_within(&shard.objects, id, vendor, Usable::Creature.reach()) =>
        {
            Err(Failure::words("You are too far from the vendor."))
        }
        Some(terms) => shard.transactions.run(|tx| plan(tx, terms).map(|()| Purpose::Deal(deal))),
    };
    result.map_err(|failure| failure.end_deal(&mut shard.objects, id)).is_ok()
}
