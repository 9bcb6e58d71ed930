//! Opens the network from its saved records, and passes each request to the rule for it.

use std::sync::Arc;

use content::Content;
use records::gates::Asker;
use server::gates::{Change, Connection, Record};
use types::gate::{GateAction, GateOutcome};

use crate::{
    assembly::disassemble_damaged_gates,
    building::{break_block, build, camouflage, demolish, place, use_block},
    dialling::{dial, dial_from, gate_of_dhd, link},
    iris::{send_code, set_code, set_iris},
    names::rename,
    network::{Network, Outcome},
    views::listing,
    worlds_own::follow_source,
};

/// Loads saved records, and journals whatever repairs they need.
pub(crate) fn open(
    content: Arc<Content>,
    settings: config::Gates,
    now: f64,
    records: Vec<Record>,
) -> Network {
    let mut network = Network::new(content, settings, now);

    let (connections, others): (Vec<_>, Vec<_>) =
        records.into_iter().partition(|record| matches!(record, Record::Connection(_)));
    others.into_iter().for_each(|record| network.state.insert(record));
    disassemble_damaged_gates(&mut network);
    connections.into_iter().for_each(|record| reconnect(&mut network, record));
    follow_source(&mut network);
    network.advance_to(now);
    network
}

pub(crate) fn act(network: &mut Network, asker: &Asker, action: GateAction) -> Outcome {
    use GateAction::*;
    match action {
        Hello => Ok(GateOutcome::Done(String::new())),
        List => Ok(GateOutcome::Listing(listing(network, asker))),
        Place(block) => place(network, asker, block),
        Break { at } => break_block(network, asker, &at),
        Use { at } => use_block(network, asker, &at),
        Camouflage { at, material } => camouflage(network, asker, &at, material),
        Link { dhd, gate } => link(network, asker, dhd.as_ref(), &gate),
        Dial { dhd, address } => {
            dial(network, asker, gate_of_dhd(network, asker, dhd.as_ref())?, &address)
        }
        Iris { gate, shut } => set_iris(network, asker, &gate, shut),
        Name { gate, name } => rename(network, asker, &gate, &name),
        SetCode { gate, code } => set_code(network, asker, &gate, &code),
        SendCode { code } => send_code(network, gate_of_dhd(network, asker, None)?, &code),
        _ if !asker.is_admin => Err("Only an admin may do that.".to_owned()),
        Build { origin, facing } => build(network, asker, &origin, facing).map(GateOutcome::Gate),
        DialFrom { from, to } => dial_from(network, asker, &from, &to),
        Close { from } => dial_from(network, asker, &from, ""),
        Demolish { gate } => demolish(network, asker, &gate),
    }
}

fn reconnect(network: &mut Network, record: Record) {
    let Record::Connection(Connection { source, destination, .. }) = record else { return };
    let is_free =
        |end| network.assembled(end).is_some() && !network.state.connections.contains_key(&end);
    if source != destination && is_free(source) && is_free(destination) {
        network.state.insert(record);
    } else {
        network.journal().push(Change::Delete(record.key()));
    }
}
