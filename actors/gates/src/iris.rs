//! Irises, and the codes that open them for one connection.

use records::gates::Asker;
use server::gates::{Connection, GateRecord, Record};
use types::gate::{Address, GateOutcome};

use crate::{
    names::{find, in_words},
    network::{Network, Outcome, check_owner},
};

const MAX_CODE_CHARACTERS: usize = 32;

/// Whether the world's source keeps it shut.
pub(crate) fn is_sealed(network: &Network, gate: &GateRecord) -> bool {
    network.terms(gate).is_some_and(|it| it.iris_code.is_some())
}

/// A sealed gate lets travellers leave.
pub(crate) fn is_shut(network: &Network, gate: &GateRecord) -> bool {
    match network.state.connections.get(&gate.address) {
        Some(it) if it.source == gate.address => gate.iris_shut,
        Some(it) if it.has_code => false,
        _ => gate.iris_shut || is_sealed(network, gate),
    }
}

pub(crate) fn set_iris(network: &mut Network, asker: &Asker, gate: &str, shut: bool) -> Outcome {
    let gate = own_gate(network, asker, gate)?;
    // Its owner has the last word, even on one that a code has opened.
    if let Some(opened) = network
        .state
        .connections
        .get(&gate.address)
        .filter(|it| it.has_code && it.destination == gate.address)
    {
        network.put(Record::Connection(Connection { has_code: false, ..opened.clone() }));
    }
    let done =
        format!("The iris of {} is {}.", in_words(&gate), if shut { "shut" } else { "open" });
    network.put(Record::Gate(GateRecord { iris_shut: shut, ..gate }));
    Ok(GateOutcome::Done(done))
}

pub(crate) fn set_code(network: &mut Network, asker: &Asker, gate: &str, code: &str) -> Outcome {
    let (gate, code) = (own_gate(network, asker, gate)?, code.trim());
    if code.chars().count() > MAX_CODE_CHARACTERS {
        return Err(format!("A code has {MAX_CODE_CHARACTERS} characters at most."));
    }
    let done = format!(
        "The iris of {} now opens to {} code.",
        in_words(&gate),
        if code.is_empty() { "no" } else { "that" }
    );
    network.put(Record::Gate(GateRecord {
        iris_code: (!code.is_empty()).then(|| code.to_owned()),
        ..gate
    }));
    Ok(GateOutcome::Done(done))
}

/// Letter case and spaces do not matter.
pub(crate) fn send_code(network: &mut Network, source: Address, sent: &str) -> Outcome {
    let connection = network.state.connections.get(&source).filter(|it| it.source == source);
    let connection =
        connection.ok_or("A code is sent through a gate that has dialled out.")?.clone();
    let far = &network.state.gates[&connection.destination];
    if !is_shut(network, far) {
        return Ok(GateOutcome::Done("The far iris is open already.".to_owned()));
    }
    let bare = |code: &str| code.replace(char::is_whitespace, "").to_lowercase();
    let code = network.terms(far).and_then(|it| it.iris_code.as_ref()).or(far.iris_code.as_ref());
    if code.is_none_or(|code| bare(code) != bare(sent)) {
        return Err("The far iris does not answer to that.".to_owned());
    }
    network.put(Record::Connection(Connection { has_code: true, ..connection }));
    Ok(GateOutcome::Done("The far iris opens.".to_owned()))
}

fn own_gate(network: &Network, asker: &Asker, typed: &str) -> Result<GateRecord, String> {
    let gate = find(network, asker, typed)?;
    check_owner(asker, &gate.owner, "work")?;
    match is_sealed(network, gate) {
        true => Err("That iris answers only to its code.".to_owned()),
        false => Ok(gate.clone()),
    }
}
