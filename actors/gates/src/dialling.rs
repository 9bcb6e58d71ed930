//! Dial devices, and the making and ending of connections.

use records::gates::{Asker, Spot};
use server::gates::{GateRecord, Key, Record};
use types::{
    MapCoordinates, Position,
    gate::{Address, Block, BlockKind, BookEntry, DhdScreen, GateOutcome},
};

use crate::{
    grid::{self, Placed, snap, spot_of},
    network::{Network, Outcome, check_owner},
};

/// How far a DHD may be from a gate chosen for it, so that nobody works a gate from afar.
pub(crate) const MAX_LINK: f32 = 64.0;
pub(crate) const BOOK_ENTRIES: usize = 64;

/// The first two checks of dialling: there is a DHD in reach, and it has a gate.
pub(crate) fn gate_of_dhd(
    network: &Network,
    asker: &Asker,
    dhd: Option<&Position>,
) -> Result<Address, String> {
    let gate = network.linked_gate(dhd_in_reach(network, asker, dhd)?.spot);
    gate.ok_or_else(|| "This DHD is not linked to an assembled gate.".to_owned())
}

/// The other checks, in order, and then the connection.
pub(crate) fn dial(network: &mut Network, source: Address, typed: &str) -> Outcome {
    if typed.trim().is_empty() {
        return close(network, source);
    }
    let target = network.find(typed)?;
    let destination = target.address;
    if destination == source {
        return Err("A gate cannot dial itself.".to_owned());
    }
    if network.state.connections.contains_key(&source) {
        return Err("This gate is busy with another connection.".to_owned());
    }
    if network.state.connections.contains_key(&destination) {
        return Err(format!("Gate {destination} is busy."));
    }
    let name = location_name(target);
    network.put(Record::Connection { source, destination, started: network.now });
    remember(network, source, BookEntry { address: destination, name });
    Ok(GateOutcome::Done(format!("Dialling {destination}.")))
}

pub(crate) fn link(
    network: &mut Network,
    asker: &Asker,
    dhd: Option<&Position>,
    gate: &str,
) -> Outcome {
    let (dhd, gate) = (dhd_in_reach(network, asker, dhd)?, network.find(gate)?);
    check_owner(asker, &dhd.owner, "link")?;
    if grid::offset(dhd.spot, gate.base).length() > MAX_LINK {
        return Err(format!("A DHD must be within {MAX_LINK} m of its gate."));
    }
    let (dhd, gate) = (dhd.spot, gate.address);
    network.put(Record::Link { dhd, gate });
    Ok(GateOutcome::Done(format!("This DHD now dials from gate {gate}.")))
}

pub(crate) fn dhd_screen(network: &Network, spot: Spot, dhd: &Block) -> DhdScreen {
    let gate = network.linked_gate(spot);
    let entries = gate.and_then(|gate| network.state.books.get(&gate)).into_iter().flatten();
    let entry = |(&address, name): (_, &String)| {
        let target = network.assembled(address)?;
        // Coordinates are worked out afresh, since older stores have them 0.1 too low.
        let place = name.strip_prefix(&format!("{}, ", target.realm));
        let is_coordinates = place.is_some_and(|it| it.contains("N, ") || it.contains("S, "));
        let name = if is_coordinates { location_name(target) } else { name.clone() };
        Some(BookEntry { address, name })
    };
    let mut book: Vec<_> = entries.filter_map(entry).collect();
    book.sort_by(|a, b| a.name.cmp(&b.name));
    DhdScreen { dhd: dhd.at, gate, book }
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
            Err("Only the gate that dialled can close a connection.".to_owned())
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

/// What an address book calls a gate that has no name.
fn location_name(gate: &GateRecord) -> String {
    match MapCoordinates::of(&gate.site.origin) {
        Some(coordinates) => format!("{}, {coordinates}", gate.realm),
        None => format!("{}, indoors", gate.realm),
    }
}
