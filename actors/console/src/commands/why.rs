//! `why`: the chain of messages that led to one.

use std::collections::{BTreeMap, BTreeSet};

use runtime::{ActorId, Hop};
use serde_json::json;

use crate::call::{Call, Fields};

/// Of a longer chain, the first and the last half of so many are given.
const MAX_HOPS: usize = 60;

pub(super) fn why(call: &Call, actor: Option<String>, kind: Option<String>) -> Fields {
    let directory = &call.shared.directory;
    let history = directory.history();
    let end = match actor {
        None => end_of_command(&history, call.client()?.session.id())
            .ok_or("no command has been given lately")?,
        Some(actor) => {
            let id = directory.id_of(&actor).map_err(|error| error.to_string())?;
            let fits = |hop: &Hop| {
                kind.as_ref().map_or(!hop.is_timer, |it| it.eq_ignore_ascii_case(&hop.route.kind))
            };
            let latest = history.iter().rfind(|hop| hop.actor() == id && fits(hop));
            latest.ok_or_else(|| format!("{actor} has handled no such message lately"))?
        }
    };

    let by_id: BTreeMap<_, _> = history.iter().map(|hop| (hop.id, hop)).collect();
    let mut chain: Vec<_> =
        std::iter::successors(Some(end), |hop| by_id.get(&hop.cause).copied()).collect();
    chain.reverse();
    let (first, left_out) = (chain[0], chain.len().saturating_sub(MAX_HOPS));
    if left_out > 0 {
        chain.drain(MAX_HOPS / 2..MAX_HOPS / 2 + left_out);
    }
    let row = |hop: &&Hop| {
        json!({
            "at_ms": (hop.began() - first.began()).as_secs_f64() * 1e3,
            "actor": hop.route.to,
            "kind": hop.route.kind,
            "from": if hop.is_timer { "timer" } else if hop.route.from == hop.route.to { "answer" } else { hop.route.from },
            "waited_us": hop.waited().as_micros() as u64,
            "took_us": hop.took().as_micros() as u64,
        })
    };
    let is_whole = left_out == 0 && first.cause == Default::default();
    Ok(json!({ "hops": chain.iter().map(row).collect::<Vec<_>>(), "whole": is_whole }))
}

/// The answer to the last command, or else the last that came of it.
fn end_of_command(history: &[Hop], session: ActorId) -> Option<&Hop> {
    let is_players = |hop: &Hop| matches!(hop.route.from, "renderer" | "console" | "scripting");
    let command = history
        .iter()
        .rfind(|hop| hop.actor() == session && &*hop.route.kind == "Command" && is_players(hop))?;
    let caused: BTreeSet<_> =
        history.iter().enumerate().map(|(index, hop)| (hop.cause, index)).collect();
    let (mut effects, mut unvisited) = (Vec::new(), vec![command]);
    while let Some(hop) = unvisited.pop() {
        effects.push(hop);
        unvisited.extend(caused.range((hop.id, 0)..=(hop.id, usize::MAX)).map(|it| &history[it.1]));
    }
    effects.retain(|hop| !hop.is_timer);
    effects.sort_by_key(|hop| hop.began());
    let asker = command.route.from;
    let answer = effects.iter().find(|hop| hop.route.to == asker && hop.route.from == asker);
    answer.or(effects.last()).copied()
}
