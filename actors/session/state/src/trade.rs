//! The secure trade that is open.

use std::sync::Arc;

use api::trade::Trade;
use wire::{Action, Event, ServerMessage, TradeSide, WeenieError};

use crate::{objects::Objects, output::Output};

const MAX_OFFERED: usize = 1000;

pub(crate) fn on_message(
    open: &mut Option<Arc<Trade>>,
    message: &ServerMessage,
    objects: &mut Objects,
    out: &mut Output,
) {
    let &ServerMessage::Event { player, ref event, .. } = message else { return };
    let offered = open.as_ref().map(|trade| trade.theirs.clone()).unwrap_or_default();
    match (event, open.as_mut()) {
        (&Event::TradeOpened { initiator, partner, .. }, _) => {
            let partner = if partner == player { initiator } else { partner };
            *open = Some(Arc::new(Trade {
                partner,
                is_initiator: initiator == player,
                ..Trade::default()
            }));
            out.event(api::Event::TradeOpened { guid: partner, name: objects.name(partner) });
        }
        (Event::TradeClosed(_), Some(_)) => {
            *open = None;
            out.event(api::Event::TradeClosed);
        }
        (&Event::WeenieError(WeenieError::TRADE_COMPLETE), _) => {
            out.event(api::Event::TradeCompleted)
        }
        (&Event::TradeAdded { item, side, .. }, Some(trade)) => {
            let trade = withdraw(trade, item);
            let offer = if side == TradeSide::OWN { &mut trade.mine } else { &mut trade.theirs };
            offer.extend((offer.len() < MAX_OFFERED).then_some(item));
            objects.touch(item);
        }
        (&Event::TradeRemoved { item, .. }, Some(trade)) => _ = withdraw(trade, item),
        (&(Event::TradeAccepted(who) | Event::TradeDeclined(who)), Some(trade)) => {
            let trade = Arc::make_mut(trade);
            let accepts = if who == player { &mut trade.i_accept } else { &mut trade.they_accept };
            *accepts = matches!(event, Event::TradeAccepted(_));
        }
        (Event::TradeReset(_) | Event::TradeCleared, Some(trade)) => {
            *trade = Arc::new(Trade {
                partner: trade.partner,
                is_initiator: trade.is_initiator,
                ..Trade::default()
            });
            // ACE has emptied both offers, where retail kept them. A reset makes either so.
            if *event == Event::TradeCleared {
                out.act(Action::ResetTrade);
            }
        }
        _ => return,
    }
    offered.into_iter().for_each(|item| objects.touch(item));
}

/// Any change to an offer lapses both acceptances, with no message.
fn withdraw(trade: &mut Arc<Trade>, item: types::ObjectId) -> &mut Trade {
    let trade = Arc::make_mut(trade);
    trade.mine.retain(|&it| it != item);
    trade.theirs.retain(|&it| it != item);
    (trade.i_accept, trade.they_accept) = (false, false);
    trade
}
