//! Secure trade. What is offered is reserved, so it cannot be dropped, split or spent meanwhile,
//! and the exchange is one transaction, so a crash keeps both sides of it or neither.

use types::{ObjectId, options::Switch};
use wire::{Event, ServerMessage, TradeEnd, TradeSide, WeenieError};

use crate::{
    activity, approach, errand::Errand, failure::Failure, item_news, purpose::Purpose,
    shard::Shard, step::Step, trades::Side, transaction::Refusal,
};

const REACH: f32 = 4.0;

pub(crate) fn begin(shard: &mut Shard, id: ObjectId, partner: ObjectId) {
    activity::stop_approaching(shard, id);
    match check(shard, id, partner) {
        Ok(()) => approach::begin(shard, id, Errand::Trade(partner), REACH),
        Err(error) => shard.objects.event(id, Event::WeenieError(error)),
    }
}

/// The player has reached its partner.
pub(crate) fn open(shard: &mut Shard, initiator: ObjectId, other: ObjectId) {
    if let Err(error) = check(shard, initiator, other) {
        return shard.objects.event(initiator, Event::WeenieError(error));
    }
    for (id, partner) in [(initiator, other), (other, initiator)] {
        shard.trades.sides.insert(id, Side { partner, ..Side::default() });
        shard.objects.event(id, Event::TradeOpened { initiator, partner, stamp: 0.0 });
    }
}

pub(crate) fn add(shard: &mut Shard, id: ObjectId, item: ObjectId) {
    let Some(partner) = shard.trades.partner_if_idle(id) else {
        return Failure::code(WeenieError::BUSY).end_offer(&mut shard.objects, id, item);
    };
    // The partner is shown the item as committed, so no change to it may still be on its way.
    let whole = |entities: &crate::entities::Entities| -> Vec<_> {
        entities.get(item).into_iter().chain(entities.all_within(item)).cloned().collect()
    };
    let committed = whole(shard.entities());
    let checked = shard.transactions.check(|tx| {
        let entity = tx.carried(id, item)?;
        tx.check_free(item).map_err(|refusal| Failure::words(refusal.words()))?;
        if whole(tx.entities()) == committed {
            Ok(entity)
        } else {
            Err(Failure::code(WeenieError::BUSY))
        }
    });
    let entity = match checked {
        Ok(entity) => entity,
        Err(failure) => return failure.end_offer(&mut shard.objects, id, item),
    };
    shard.transactions.reserve(item);
    shard.trades.side(id).offer.push(item);
    // What is in a hand, the partner has already.
    let description = shard.describe_item(&entity);
    if description.physics.parent.is_none() {
        shard.objects.send(partner, &ServerMessage::CreateObject(description.into()));
    }
    for (player, side) in [(id, TradeSide::OWN), (partner, TradeSide::PARTNER)] {
        shard.trades.side(player).accepts = false;
        shard.objects.event(player, Event::TradeAdded { item, side, slot: 0 });
    }
}

pub(crate) fn answer(shard: &mut Shard, id: ObjectId, accepts: bool) {
    let Some(partner) = shard.trades.partner_if_idle(id) else { return };
    shard.trades.side(id).accepts = accepts;
    let (name, verb) =
        (shard.objects[id].name().to_owned(), if accepts { "accepted" } else { "declined" });
    for (player, who) in [(id, "You have".to_owned()), (partner, format!("{name} has"))] {
        shard.objects.event(
            player,
            if accepts { Event::TradeAccepted(id) } else { Event::TradeDeclined(id) },
        );
        shard.objects.event(player, Event::TransientString(format!("{who} {verb} the offer.")));
    }
    if accepts && shard.trades.sides[&partner].accepts {
        exchange(shard, [id, partner]);
    }
}

pub(crate) fn reset(shard: &mut Shard, id: ObjectId) {
    for player in
        shard.trades.partner_if_idle(id).map(|partner| [id, partner]).into_iter().flatten()
    {
        empty(shard, player);
        shard.objects.event(player, Event::TradeReset(id));
    }
}

pub(crate) fn close(shard: &mut Shard, id: ObjectId) {
    let Some(side) = shard.trades.sides.get_mut(&id) else { return };
    if side.is_saving {
        return side.is_closing = true;
    }
    for player in [id, side.partner] {
        empty(shard, player);
        shard.trades.sides.remove(&player);
        shard.objects.event(player, Event::TradeClosed(TradeEnd::NORMAL));
        shard.objects.event(player, Event::WeenieError(WeenieError::TRADE_CLOSED));
    }
}

pub(crate) fn settle(shard: &mut Shard, players: [ObjectId; 2], outcome: Result<&[Step], Refusal>) {
    match outcome {
        Ok(steps) => {
            item_news::tell(shard, steps);
            for player in players {
                shard.objects.event(player, Event::WeenieError(WeenieError::TRADE_COMPLETE));
                shard.objects.event(player, Event::TradeReset(player));
            }
        }
        Err(refusal) => fall_through(shard, players, refusal.words()),
    }
    players.into_iter().for_each(|player| shard.trades.side(player).is_saving = false);
    if players.iter().any(|player| shard.trades.sides[player].is_closing) {
        close(shard, players[0]);
    }
}

fn exchange(shard: &mut Shard, players @ [a, b]: [ObjectId; 2]) {
    let offers = [(empty(shard, a), a, b), (empty(shard, b), b, a)];
    if players.iter().any(|id| shard.players[id].is_away())
        || !approach::is_still_within(&shard.objects, a, b, REACH)
    {
        return fall_through(shard, players, "You are too far apart to trade.");
    }
    let result = shard.transactions.run(|tx| {
        let mut gifts = Vec::new();
        for (items, from, to) in &offers {
            items
                .iter()
                .try_for_each(|&item| tx.carried(*from, item).map(|_| gifts.push((item, *to))))?;
        }
        tx.exchange(&gifts).map(|()| Purpose::Trade(players))
    });
    let (id, problem) = match result {
        Ok(()) => {
            return players
                .into_iter()
                .for_each(|player| shard.trades.side(player).is_saving = true);
        }
        Err(Refusal::NoRoom(pack)) => (shard.entities().owner(pack), "has no room for the trade"),
        Err(Refusal::TooHeavy(id)) => (id, "cannot carry so much"),
        Err(refusal) => return fall_through(shard, players, refusal.words()),
    };
    let name = shard.objects.get(id).map_or("Someone", |it| it.name());
    fall_through(shard, players, &format!("{name} {problem}."));
}

fn check(shard: &Shard, id: ObjectId, partner: ObjectId) -> Result<(), WeenieError> {
    match shard.players.get(&partner).filter(|_| partner != id && shard.objects.knows(id, partner))
    {
        None => Err(WeenieError::TARGET_NOT_FOUND),
        Some(_) if shard.players[&id].is_busy() => Err(WeenieError::BUSY),
        Some(_) if [id, partner].iter().any(|it| shard.trades.sides.contains_key(it)) => {
            Err(WeenieError::ALREADY_TRADING)
        }
        Some(other) if other.is_leaving() || other.sheet.switches.is_on(Switch::IGNORE_TRADES) => {
            Err(WeenieError::NOT_TAKING_TRADES)
        }
        Some(_) => Ok(()),
    }
}

/// Takes back a player's acceptance, and frees and returns its offer.
fn empty(shard: &mut Shard, id: ObjectId) -> Vec<ObjectId> {
    let side = shard.trades.side(id);
    side.accepts = false;
    side.offer.iter().for_each(|&item| shard.transactions.release(item));
    std::mem::take(&mut side.offer)
}

fn fall_through(shard: &mut Shard, players: [ObjectId; 2], why: &str) {
    for player in players {
        shard.objects.event(player, Event::TransientString(why.to_owned()));
        shard.objects.event(player, Event::TradeCleared);
    }
}
