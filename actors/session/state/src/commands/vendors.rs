//! Buying and selling. ACE does not explain a lack of money, and sells a whole stack whatever the
//! amount, so prices are worked out and stacks are split here first.

use std::sync::Arc;

use api::{
    Answer, Outcome, Refusal, Target,
    objects::Kind,
    vendors::{Command, Listing, Lot, Vendor, Ware},
};
use types::ObjectId;
use wire::{Action, Event, IntKey};

use super::{moves, uses};
use crate::{
    inventory::items,
    names::{self, Candidate},
    objects::kind_of,
    state::State,
    task::Task,
};

pub(super) async fn run(command: Command, task: &Task) -> Outcome {
    if command == Command::Close {
        return task
            .with(|state| state.vendors.open.take())
            .map(|_| Answer::Done)
            .ok_or(Refusal::NothingOpen);
    }
    task.take_turn().await;
    let named = if let Command::Shop(target) = &command { target.as_ref() } else { None };
    let vendor = open(task, named).await?;
    match command {
        Command::Buy(lots) => buy(task, &vendor, &lots).await,
        Command::Sell(lots) => sell(task, &vendor, &lots).await,
        _ => {
            let listing = |it: &Ware| Listing {
                guid: it.id,
                name: it.item.name.to_string(),
                price: vendor.price(it, 1),
            };
            let (stock, name) = (vendor.wares.iter().map(listing).collect(), vendor.name.clone());
            Ok(Answer::Shop {
                guid: vendor.id,
                name,
                stock,
                coins: task.with(|state| coins(state)),
            })
        }
    }
}

pub(super) fn find_ware<'a>(vendor: &'a Vendor, target: &Target) -> Result<&'a Ware, Refusal> {
    let candidates =
        vendor.wares.iter().map(|it| Candidate { id: it.id, name: &it.item.name, metres: 0.0 });
    let id = names::choose(candidates, target, None).ok();
    vendor
        .wares
        .iter()
        .find(|it| Some(it.id) == id)
        .ok_or(Refusal::NotForSale { name: target.to_string() })
}

pub(super) fn coins(state: &State) -> u32 {
    state.character.int(IntKey::COINS)
}

/// The named vendor's shop, or else the one that is open, or else the nearest.
pub(super) async fn open(task: &Task, named: Option<&Target>) -> Result<Arc<Vendor>, Refusal> {
    let open = || task.with(|state| state.vendors.open.clone());
    let guid = match (named, open()) {
        (Some(target), _) => {
            task.with(|state| names::find_where(state, target, |it| kind_of(it) == Kind::Vendor))?
        }
        (None, Some(vendor)) => return Ok(vendor),
        (None, None) => {
            task.with(|state| names::nearest(state, Kind::Vendor)).ok_or(Refusal::NoVendor)?
        }
    };
    uses::use_object(task, guid).await?;
    open().ok_or_else(|| Refusal::NotOpened { name: task.name(guid) })
}

pub(super) async fn buy(task: &Task, vendor: &Vendor, wanted: &[Lot]) -> Outcome {
    let (mut lots, mut price) = (Vec::new(), 0_u32);
    for Lot { item, count } in wanted {
        let (ware, count) = (find_ware(vendor, item)?, count.unwrap_or(1));
        if let Some(supply) = ware.supply.filter(|&supply| count > supply) {
            return Err(Refusal::TooFew { name: ware.item.name.to_string(), count: supply });
        }
        price = price.saturating_add(vendor.price(ware, count));
        lots.push(wire::Lot { amount: count.try_into().unwrap_or(i32::MAX), guid: ware.id });
    }
    let money = |state: &State| match &vendor.currency {
        None => coins(state),
        Some(currency) => {
            let owned = state.inventory.owned().filter_map(|id| state.objects.get(id));
            owned
                .filter(|it| it.weenie.class_id == currency.class)
                .map(|it| it.weenie.count())
                .sum()
        }
    };
    let held = task.with(|state| money(state));
    if price > held {
        return Err(Refusal::TooPoor { price, held });
    }
    let currency = Some(vendor.currency.as_ref().map_or(0, |it| it.class));
    deal(task, Action::Buy { vendor: vendor.id, lots, currency }).await?;
    match task.with(|state| (held.saturating_sub(money(state)), coins(state))) {
        (0, _) => Err(task.refusal(wire::WeenieError::NONE)),
        (price, coins) => Ok(Answer::Deal { price, coins }),
    }
}

async fn sell(task: &Task, vendor: &Vendor, offered: &[Lot]) -> Outcome {
    let mut stacks: Vec<(ObjectId, Option<u32>)> = Vec::new();
    for Lot { item, count } in offered {
        let is_free =
            |state: &State, id| state.inventory.owns(id) && stacks.iter().all(|it| it.0 != id);
        // Of several alike, one in a pack goes before one that is worn.
        let found = task.with(|state| {
            let is_spare = |id| is_free(state, id) && !state.inventory.wielded().contains_key(&id);
            let spare = names::find_where(state, item, |it| is_spare(it.guid));
            spare.or_else(|_| names::find_where(state, item, |it| is_free(state, it.guid)))
        });
        let id = found.map_err(|_| Refusal::NotCarried { name: item.to_string() })?;
        moves::part_of(task, id, *count)?;
        let wanted: Vec<_> = task.with(|state| {
            let inside: Vec<_> = state.inventory.inside(id).collect();
            let lots = if inside.is_empty() {
                vec![(id, *count)]
            } else {
                inside.into_iter().map(|it| (it, None)).collect()
            };
            let item =
                |id| Some(items::summary(&state.objects.get(id)?.weenie, &state.data.tables));
            let is_wanted =
                |id| is_free(state, id) && item(id).is_some_and(|it| vendor.payment(&it).is_some());
            lots.into_iter().filter(|&(id, _)| is_wanted(id)).collect()
        });
        if wanted.is_empty() {
            return Err(Refusal::Unwanted { name: task.name(id) });
        }
        stacks.extend(wanted);
    }
    let mut lots = Vec::new();
    for (stack, count) in stacks {
        let guid = moves::exactly(task, stack, count).await?;
        lots.push(wire::Lot { amount: task.weenie(guid)?.count().cast_signed(), guid });
    }
    let before = task.with(|state| coins(state));
    let sold = |lot: &wire::Lot| api::Event::Sold {
        name: task.name(lot.guid),
        count: lot.amount.cast_unsigned(),
    };
    let sales: Vec<_> = lots.iter().map(sold).collect();
    deal(task, Action::Sell { vendor: vendor.id, lots: lots.clone(), currency: Some(0) }).await?;
    if let Some(kept) = lots.iter().find(|lot| task.with(|state| state.inventory.owns(lot.guid))) {
        return Err(task.complaint().unwrap_or(Refusal::Unwanted { name: task.name(kept.guid) }));
    }
    task.with(|state| sales.into_iter().for_each(|sale| state.out.event(sale)));
    let coins = task.with(|state| coins(state));
    Ok(Answer::Deal { price: coins.saturating_sub(before), coins })
}

/// A refusal is an InventoryFailed before the UseDone, which may itself say that all is well.
async fn deal(task: &Task, action: Action) -> Result<(), Refusal> {
    task.player()?;
    task.with(|state| state.uses.begin(task.id));
    task.act(action);
    let mut has_failed = false;
    let done = task.until_event(|event, state| {
        has_failed |= matches!(event, Event::InventoryFailed { .. });
        state.uses.result(task.id)
    });
    let error = done.await?;
    if has_failed || error.is_refusal() {
        return Err(task.refusal(error));
    }
    task.until_described().await
}
