//! Secure trade. What is offered is reserved, so it cannot be dropped, split or spent meanwhile,
//! and the exchange is one transaction, so a crash keeps both sides of it or neither.

use std::collections::BTreeMap;

use types::{ObjectId, options::Switch};
use wire::{Event, ServerMessage, TradeEnd, TradeSide, WeenieError};

use crate::{
    activity, approach, errand::Errand, failure::Failure, item_news, purpose::Purpose,
    shard::Shard, step::Step, transaction::Refusal,
};

const REACH: f32 = 4.0;

#[derive(Default)]
pub(crate) struct Trades {
    /// Both players of a trade are here, or neither.
    sides: BTreeMap<ObjectId, Side>,
}

#[derive(Default)]
struct Side {
    partner: ObjectId,
    offer: Vec<ObjectId>,
    accepts: bool,
    /// The exchange is with the store. Nothing can change it, and a closing waits for it.
    is_saving: bool,
    is_closing: bool,
}

impl Trades {
    pub(crate) fn is_offered_to(&self, id: ObjectId, item: ObjectId) -> bool {
        self.sides.get(&id).is_some_and(|side| self.sides[&side.partner].offer.contains(&item))
    }

    pub(crate) fn begin(&self, shard: &mut Shard, id: ObjectId, partner: ObjectId) {
        activity::stop_approaching(shard, id);
        match self.check(shard, id, partner) {
            Ok(()) => approach::begin(shard, id, Errand::Trade(partner), REACH),
            Err(error) => shard.objects.event(id, Event::WeenieError(error)),
        }
    }

    /// The player has reached its partner.
    pub(crate) fn open(&mut self, shard: &mut Shard, initiator: ObjectId, other: ObjectId) {
        if let Err(error) = self.check(shard, initiator, other) {
            return shard.objects.event(initiator, Event::WeenieError(error));
        }
        for (id, partner) in [(initiator, other), (other, initiator)] {
            self.sides.insert(id, Side { partner, ..Side::default() });
            shard.objects.event(id, Event::TradeOpened { initiator, partner, stamp: 0.0 });
        }
    }

    pub(crate) fn add(&mut self, shard: &mut Shard, id: ObjectId, item: ObjectId) {
        let Some(partner) = self.partner_if_idle(id) else {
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
        self.side(id).offer.push(item);
        // What is in a hand, the partner has already.
        let description = shard.describe_item(&entity);
        if description.physics.parent.is_none() {
            shard.objects.send(partner, &ServerMessage::CreateObject(description.into()));
        }
        for (player, side) in [(id, TradeSide::OWN), (partner, TradeSide::PARTNER)] {
            self.side(player).accepts = false;
            shard.objects.event(player, Event::TradeAdded { item, side, slot: 0 });
        }
    }

    pub(crate) fn answer(&mut self, shard: &mut Shard, id: ObjectId, accepts: bool) {
        let Some(partner) = self.partner_if_idle(id) else { return };
        self.side(id).accepts = accepts;
        let (name, verb) =
            (shard.objects[id].name().to_owned(), if accepts { "accepted" } else { "declined" });
        for (player, who) in [(id, "You have".to_owned()), (partner, format!("{name} has"))] {
            shard.objects.event(
                player,
                if accepts { Event::TradeAccepted(id) } else { Event::TradeDeclined(id) },
            );
            shard.objects.event(player, Event::TransientString(format!("{who} {verb} the offer.")));
        }
        if accepts && self.sides[&partner].accepts {
            self.exchange(shard, [id, partner]);
        }
    }

    pub(crate) fn reset(&mut self, shard: &mut Shard, id: ObjectId) {
        for player in self.partner_if_idle(id).map(|partner| [id, partner]).into_iter().flatten() {
            self.empty(shard, player);
            shard.objects.event(player, Event::TradeReset(id));
        }
    }

    pub(crate) fn close(&mut self, shard: &mut Shard, id: ObjectId) {
        let Some(side) = self.sides.get_mut(&id) else { return };
        if side.is_saving {
            return side.is_closing = true;
        }
        for player in [id, side.partner] {
            self.empty(shard, player);
            self.sides.remove(&player);
            shard.objects.event(player, Event::TradeClosed(TradeEnd::NORMAL));
            shard.objects.event(player, Event::WeenieError(WeenieError::TRADE_CLOSED));
        }
    }

    pub(crate) fn settle(
        &mut self,
        shard: &mut Shard,
        players: [ObjectId; 2],
        outcome: Result<&[Step], Refusal>,
    ) {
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
        players.into_iter().for_each(|player| self.side(player).is_saving = false);
        if players.iter().any(|player| self.sides[player].is_closing) {
            self.close(shard, players[0]);
        }
    }

    fn exchange(&mut self, shard: &mut Shard, players @ [a, b]: [ObjectId; 2]) {
        let offers = [(self.empty(shard, a), a, b), (self.empty(shard, b), b, a)];
        let is_present = |id| {
            !shard.players[id].is_leaving() && shard.players[id].in_portal_space_since.is_none()
        };
        if !players.iter().all(is_present)
            || !approach::is_still_within(&shard.objects, a, b, REACH)
        {
            return fall_through(shard, players, "You are too far apart to trade.");
        }
        let result = shard.transactions.run(|tx| {
            let mut gifts = Vec::new();
            for (items, from, to) in &offers {
                items.iter().try_for_each(|&item| {
                    tx.carried(*from, item).map(|_| gifts.push((item, *to)))
                })?;
            }
            tx.exchange(&gifts).map(|()| Purpose::Trade(players))
        });
        let (id, problem) = match result {
            Ok(()) => {
                return players.into_iter().for_each(|player| self.side(player).is_saving = true);
            }
            Err(Refusal::NoRoom(pack)) => {
                (shard.entities().owner(pack), "has no room for the trade")
            }
            Err(Refusal::TooHeavy(id)) => (id, "cannot carry so much"),
            Err(refusal) => return fall_through(shard, players, refusal.words()),
        };
        let name = shard.objects.get(id).map_or("Someone", |it| it.name());
        fall_through(shard, players, &format!("{name} {problem}."));
    }

    fn check(&self, shard: &Shard, id: ObjectId, partner: ObjectId) -> Result<(), WeenieError> {
        match shard
            .players
            .get(&partner)
            .filter(|_| partner != id && shard.objects.knows(id, partner))
        {
            None => Err(WeenieError::TARGET_NOT_FOUND),
            Some(_) if shard.players[&id].is_busy() => Err(WeenieError::BUSY),
            Some(_) if [id, partner].iter().any(|it| self.sides.contains_key(it)) => {
                Err(WeenieError::ALREADY_TRADING)
            }
            Some(other)
                if other.is_leaving() || other.sheet.switches.is_on(Switch::IGNORE_TRADES) =>
            {
                Err(WeenieError::NOT_TAKING_TRADES)
            }
            Some(_) => Ok(()),
        }
    }

    fn partner_if_idle(&self, id: ObjectId) -> Option<ObjectId> {
        self.sides.get(&id).filter(|side| !side.is_saving).map(|side| side.partner)
    }

    fn side(&mut self, id: ObjectId) -> &mut Side {
        self.sides.get_mut(&id).expect("both players of a trade have a side")
    }

    /// Takes back a player's acceptance, and frees and returns its offer.
    fn empty(&mut self, shard: &mut Shard, id: ObjectId) -> Vec<ObjectId> {
        let side = self.side(id);
        side.accepts = false;
        side.offer.iter().for_each(|&item| shard.transactions.release(item));
        std::mem::take(&mut side.offer)
    }
}

fn fall_through(shard: &mut Shard, players: [ObjectId; 2], why: &str) {
    for player in players {
        shard.objects.event(player, Event::TransientString(why.to_owned()));
        shard.objects.event(player, Event::TradeCleared);
    }
}
