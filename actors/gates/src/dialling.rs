//! Dial devices, and the making and ending of connections.

use records::gates::{Asker, Spot};
use server::gates::{Connection, GateRecord, Key, Record};
use types::{
    Position,
    gate::{Address, Block, BlockKind, BookEntry, DhdScreen, GateOutcome},
};

use crate::{
    grid::{self, Placed, snap, spot_of},
    names::{self, book_entry, find, in_words},
    network::{Network, Outcome, check_owner},
    power,
};

/// How far a DHD may be from a gate chosen for it, so that nobody works a gate from afar.
pub(crate) const MAX_LINK: f32 = 64.0;
const BOOK_ENTRIES: usize = 64;

/// The first two checks of dialling: there is a DHD in reach, and it has a gate.
pub(crate) fn gate_of_dhd(
    network: &Network,
    asker: &Asker,
    dhd: Option<&Position>,
) -> Result<Address, String> {
    let gate = network.linked_gate(dhd_in_reach(network, asker, dhd)?.spot);
    gate.ok_or_else(|| "This DHD is not linked to an assembled gate.".to_owned())
}

/// From a DHD. Whoever has come by a connection of their own can dial on at once, which ends it.
pub(crate) fn dial(network: &mut Network, asker: &Asker, source: Address, typed: &str) -> Outcome {
    let came_by = network
        .state
        .connections
        .get(&source)
        .filter(|it| it.destination == source && it.dialler == asker.account);
    let came_from = came_by.map(|it| it.source);
    if typed.trim().is_empty() {
        return close(network, came_from.unwrap_or(source));
    }
    let target = find(network, asker, typed)?;
    check_free(network, source, target, came_from)?;
    let charges = power::charges(network, asker, [&network.state.gates[&source], target])?;
    let target = target.clone();
    came_from.into_iter().for_each(|source| network.delete(Key::Connection { source }));
    Ok(connect(network, asker, source, &target, charges))
}

/// An admin's, which needs neither a DHD nor power.
pub(crate) fn dial_from(network: &mut Network, asker: &Asker, from: &str, to: &str) -> Outcome {
    let source = find(network, asker, from)?.address;
    if to.trim().is_empty() {
        return close(network, source);
    }
    let target = find(network, asker, to)?.clone();
    check_free(network, source, &target, None)?;
    Ok(connect(network, asker, source, &target, Vec::new()))
}

/// `ending` is the source of a connection that does not count.
fn check_free(
    network: &Network,
    source: Address,
    target: &GateRecord,
    ending: Option<Address>,
) -> Result<(), String> {
    let is_busy =
        |end| network.state.connections.get(&end).is_some_and(|it| Some(it.source) != ending);
    if target.address == source {
        Err("A gate cannot dial itself.".to_owned())
    } else if is_busy(source) {
        Err("This gate is busy with another connection.".to_owned())
    } else if is_busy(target.address) {
        Err(format!("Gate {} is busy.", in_words(target)))
    } else {
        Ok(())
    }
}

fn connect(
    network: &mut Network,
    asker: &Asker,
    source: Address,
    target: &GateRecord,
    charges: Vec<(String, u32)>,
) -> GateOutcome {
    let (destination, started, dialler) = (target.address, network.now, asker.account.clone());
    network.put(Record::Connection(Connection {
        source,
        destination,
        started,
        dialler,
        has_code: false,
    }));
    remember(network, source, book_entry(target));
    GateOutcome::Dialled {
        to: destination,
        message: format!("Dialling {}.", in_words(target)),
        charges,
    }
}

pub(crate) fn link(
    network: &mut Network,
    asker: &Asker,
    dhd: Option<&Position>,
    gate: &str,
) -> Outcome {
    let (dhd, gate) = (dhd_in_reach(network, asker, dhd)?, find(network, asker, gate)?);
    check_owner(asker, &dhd.owner, "link")?;
    if grid::offset(dhd.spot, gate.base).length() > MAX_LINK {
        return Err(format!("A DHD must be within {MAX_LINK} m of its gate."));
    }
    let (dhd, gate) = (dhd.spot, gate.address);
    network.put(Record::Link { dhd, gate });
    Ok(GateOutcome::Done(format!("This DHD now dials from gate {gate}.")))
}

/// Its book has the world's gates, the asker's own, and those that the asker or this gate has dialled.
pub(crate) fn dhd_screen(network: &Network, asker: &Asker, spot: Spot, dhd: &Block) -> DhdScreen {
    let gate = network.linked_gate(spot);
    let dialled = gate.and_then(|gate| network.state.books.get(&gate));
    let is_listed = |it: &&GateRecord| {
        let was_dialled = asker.book.dialled.contains(&it.address)
            || dialled.is_some_and(|book| book.contains_key(&it.address));
        Some(it.address) != gate
            && (was_dialled || it.source_name.is_some() || it.owner == asker.account)
    };
    let mut book: Vec<_> = names::known(network, asker).filter(is_listed).map(book_entry).collect();
    book.sort_by(|a, b| a.name.cmp(&b.name));
    DhdScreen { dhd: dhd.at, gate, book, fragments: names::fragments(network, asker) }
}

/// Adds to a gate's address book, unless the entry is there, is the gate itself or does not fit.
pub(crate) fn remember(network: &mut Network, gate: Address, entry: BookEntry) {
    let book = network.state.books.get(&gate);
    let has_room =
        book.is_none_or(|book| book.len() < BOOK_ENTRIES && !book.contains_key(&entry.address));
    if has_room && entry.address != gate {
        network.put(Record::BookEntry { gate, entry });
    }
}

fn close(network: &mut Network, source: Address) -> Outcome {
    match network.state.connections.get(&source) {
        None => Err("This gate has no connection to close.".to_owned()),
        Some(connection) if connection.source != source => {
            Err("Only the gate that dialled, or whoever dialled it, can close a connection."
                .to_owned())
        }
        Some(_) => {
            network.delete(Key::Connection { source });
            Ok(GateOutcome::Done("The gate closes.".to_owned()))
        }
    }
}

/// The one at `at`, or else the nearest.
fn dhd_in_reach<'a>(
    network: &'a Network,
    asker: &Asker,
    at: Option<&Position>,
) -> Result<&'a Placed, String> {
    let out_of_reach = || "There is no DHD within reach.".to_owned();
    let here = spot_of(&asker.position.ok_or_else(out_of_reach)?);
    let in_reach = grid::near(&network.state.dhds, here, network.settings.dhd_radius);
    let dhd = match at {
        Some(at) => network.state.blocks.containing(spot_of(&snap(at)?)),
        None => network.state.blocks.at(in_reach.first().ok_or_else(out_of_reach)?.0),
    };
    let dhd = dhd.filter(|it| it.block.kind == BlockKind::Dhd).ok_or("There is no DHD there.")?;
    in_reach.iter().any(|&(spot, _)| spot == dhd.spot).then_some(dhd).ok_or_else(out_of_reach)
}
