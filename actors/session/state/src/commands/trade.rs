//! Secure trade with another player.

use api::{Answer, Outcome, Refusal, trade::Command};
use wire::{Action, Event, TradeAcceptance, WeenieError};

use super::{moves, navigation};
use crate::{names, state::State, task::Task};

pub(super) async fn run(command: Command, task: &Task) -> Outcome {
    let player = task.player()?;
    let open = || task.with(|state| state.trade.clone()).ok_or(Refusal::NotTrading);
    match command {
        Command::Open(target) => {
            let partner = task.with(|state| names::other_player(state, &target))?;
            if !open().is_ok_and(|trade| trade.partner == partner) {
                super::stances::take(task, wire::CombatMode::PEACE).await?;
                navigation::approach(task, partner, |_| false).await?;
                task.act(Action::OpenTrade(partner));
                let opened = task.until_event(|event, _| match event {
                    Event::TradeOpened { .. } => Some(Ok(())),
                    _ => task.complaint().map(Err),
                });
                opened.await??;
            }
            return Ok(task.answer_with(partner));
        }
        Command::Offer { item, count } => {
            task.take_turn().await;
            let offered = open()?.mine.clone();
            let is_free = |state: &State, id| state.inventory.owns(id) && !offered.contains(&id);
            let found =
                task.with(|state| names::find_where(state, &item, |it| is_free(state, it.guid)));
            let item = found.map_err(|_| Refusal::NotCarried { name: item.to_string() })?;
            let item = moves::exactly(task, item, count).await?;
            let is_added =
                |event: &Event| matches!(*event, Event::TradeAdded { item: it, .. } if it == item);
            ask(task, Action::AddToTrade { item, slot: offered.len() as u32 }, is_added).await?;
            return Ok(task.answer_with(item));
        }
        Command::Accept => {
            let trade = open()?;
            let acceptance = TradeAcceptance {
                partner: trade.partner,
                initiator: if trade.is_initiator { player } else { trade.partner },
                accepted: trade.is_initiator,
                partner_accepted: !trade.is_initiator,
                ..TradeAcceptance::default()
            };
            ask(task, Action::AcceptTrade(acceptance), |it| *it == Event::TradeAccepted(player))
                .await?;
            let complete = open()?.they_accept;
            if complete {
                until(task, |it| *it == Event::WeenieError(WeenieError::TRADE_COMPLETE)).await?;
                task.until_described().await?;
            }
            return Ok(Answer::Accepted { complete });
        }
        Command::Decline => {
            open()?;
            ask(task, Action::DeclineTrade, |it| *it == Event::TradeDeclined(player)).await?;
        }
        Command::Reset => {
            open()?;
            ask(task, Action::ResetTrade, |it| matches!(it, Event::TradeReset(_))).await?;
        }
        Command::Close => {
            open()?;
            ask(task, Action::CloseTrade, |it| matches!(it, Event::TradeClosed(_))).await?;
        }
    }
    Ok(Answer::Done)
}

async fn ask(
    task: &Task,
    action: Action,
    is_answer: impl Fn(&Event) -> bool,
) -> Result<(), Refusal> {
    task.act(action);
    until(task, is_answer).await
}

/// Fails if the trade falls through first.
async fn until(task: &Task, is_answer: impl Fn(&Event) -> bool) -> Result<(), Refusal> {
    let ended = task.until_event(|event, _| match *event {
        _ if is_answer(event) => Some(Ok(())),
        Event::TradeFailed { error, .. } => Some(Err(task.refusal(error))),
        Event::TradeCleared => Some(Err(task.complaint().unwrap_or(Refusal::TradeCancelled))),
        Event::TradeClosed(_) => Some(Err(Refusal::TradeCancelled)),
        _ => None,
    });
    ended.await?
}
