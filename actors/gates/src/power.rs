//! The crystals and charges that a world's gates may need.

use records::gates::Asker;
use server::gates::GateRecord;

use crate::{names::book_entry, network::Network};

/// What a connection between these two would use up, if the asker has all that it takes.
pub(crate) fn charges(
    network: &Network,
    asker: &Asker,
    ends: [&GateRecord; 2],
) -> Result<Vec<(String, u32)>, String> {
    let mut charges = Vec::<(String, u32)>::new();
    let held = |item: &String| asker.carries.get(item).copied().unwrap_or(0);
    let named =
        |item: &String| network.content.items.get(item).map_or(item.clone(), |it| it.name.clone());
    for (gate, terms) in
        ends.into_iter().filter_map(|gate| Some((book_entry(gate).name, network.terms(gate)?)))
    {
        if let Some(crystal) = terms.crystal.as_ref().filter(|it| held(it) == 0) {
            return Err(format!(
                "{gate} needs a crystal that you do not have: {}.",
                named(crystal)
            ));
        }
        let Some(charge) = terms.charge.as_ref().filter(|_| ends[0].realm != ends[1].realm) else {
            continue;
        };
        let earlier: u32 = charges.iter().filter(|it| it.0 == charge.item).map(|it| it.1).sum();
        let (needed, held) = (earlier + charge.count, held(&charge.item));
        if held < needed {
            return Err(format!(
                "{gate} needs a charge to reach another realm: {needed} × {}, and you have {held}.",
                named(&charge.item)
            ));
        }
        charges.push((charge.item.clone(), charge.count));
    }
    Ok(charges)
}
