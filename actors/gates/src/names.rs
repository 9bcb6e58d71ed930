//! What gates are called, and which of them a character knows of.

use records::gates::Asker;
use server::gates::{GateRecord, Record};
use types::{
    MapCoordinates,
    gate::{Address, BookEntry, Fragment, GateOutcome},
};

use crate::network::{Network, Outcome, check_owner};

const MAX_NAME_CHARACTERS: usize = 32;

pub(crate) fn name_of(gate: &GateRecord) -> Option<&String> {
    gate.source_name.as_ref().or(gate.name.as_ref())
}

/// As in a sentence, with its address.
pub(crate) fn in_words(gate: &GateRecord) -> String {
    name_of(gate).map_or(gate.address.to_string(), |name| format!("{name} ({})", gate.address))
}

/// A gate with no name is listed by its place.
pub(crate) fn book_entry(gate: &GateRecord) -> BookEntry {
    let place = || match MapCoordinates::of(&gate.site.origin) {
        Some(coordinates) => format!("{}, {coordinates}", gate.realm),
        None => format!("{}, indoors", gate.realm),
    };
    BookEntry { address: gate.address, name: name_of(gate).cloned().unwrap_or_else(place) }
}

/// The assembled gate with this address, or else the known one with this name or part of it.
pub(crate) fn find<'a>(
    network: &'a Network,
    asker: &Asker,
    typed: &str,
) -> Result<&'a GateRecord, String> {
    let (address, wanted) = (typed.parse::<Address>(), typed.trim().to_lowercase());
    let named = |fits: &dyn Fn(&str) -> bool| {
        let mut all = known(network, asker)
            .filter(|it| name_of(it).is_some_and(|name| fits(&name.to_lowercase())));
        all.next().filter(|_| all.next().is_none())
    };
    let found = address.as_ref().ok().and_then(|&it| network.assembled(it));
    let found = found.or_else(|| named(&|name| name == wanted));
    found.or_else(|| named(&|name| name.split(' ').any(|word| word == wanted))).ok_or_else(|| {
        match address {
            Ok(address) => format!("No gate has the address {address}."),
            Err(_) if typed.contains(|it: char| it.is_ascii_lowercase()) => {
                format!(
                    "You know of no gate called \"{:.40}\", and that is no address.",
                    typed.trim()
                )
            }
            Err(error) => error.to_string(),
        }
    })
}

/// Every assembled gate but those whose addresses are hidden from the asker.
pub(crate) fn known<'a>(
    network: &'a Network,
    asker: &Asker,
) -> impl Iterator<Item = &'a GateRecord> {
    let assembled = network.state.gates.values().filter(|it| it.assembled);
    assembled.filter(|gate| known_glyphs(network, asker, gate) == Address::ALL_GLYPHS)
}

pub(crate) fn fragments(network: &Network, asker: &Asker) -> Vec<Fragment> {
    let fragment = |gate: &GateRecord| {
        let bits = known_glyphs(network, asker, gate);
        let glyph = |(place, glyph)| if bits >> place & 1 == 1 { glyph } else { '?' };
        let glyphs = gate.address.glyphs().into_iter().enumerate().map(glyph);
        (1..Address::ALL_GLYPHS)
            .contains(&bits)
            .then(|| Fragment { name: book_entry(gate).name, glyphs: glyphs.collect() })
    };
    network.state.gates.values().filter(|it| it.assembled).filter_map(fragment).collect()
}

pub(crate) fn rename(network: &mut Network, asker: &Asker, gate: &str, name: &str) -> Outcome {
    let (gate, name) = (find(network, asker, gate)?.clone(), name.trim());
    check_owner(asker, &gate.owner, "name")?;
    let is_taken = |other: &GateRecord| {
        let is_its_name = name_of(other).is_some_and(|it| it.to_lowercase() == name.to_lowercase());
        other.assembled
            && other.address != gate.address
            && (is_its_name || name.parse() == Ok(other.address))
    };
    if gate.source_name.is_some() {
        return Err(
            "That gate is the world's own, and has its name from the world's source.".to_owned()
        );
    } else if name.chars().count() > MAX_NAME_CHARACTERS || types::plain_text(name) != name {
        return Err(format!(
            "A gate's name is one line of {MAX_NAME_CHARACTERS} characters at most."
        ));
    } else if network.state.gates.values().any(is_taken) {
        return Err(format!("Another gate goes by {name}."));
    }
    let gate = GateRecord { name: (!name.is_empty()).then(|| name.to_owned()), ..gate };
    let done = format!("This gate is now {}.", in_words(&gate));
    network.put(Record::Gate(gate));
    Ok(GateOutcome::Done(done))
}

/// Nothing is hidden from the host's own console.
fn known_glyphs(network: &Network, asker: &Asker, gate: &GateRecord) -> u8 {
    let is_hidden = asker.position.is_some() && network.terms(gate).is_some_and(|it| it.is_hidden);
    match &gate.source_name {
        Some(name) if is_hidden && !asker.book.dialled.contains(&gate.address) => {
            asker.book.glyphs_of(name)
        }
        _ => Address::ALL_GLYPHS,
    }
}
