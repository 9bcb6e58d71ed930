//! Gives each gate its address, and each realm its glyph.

use server::gates::Record;
use types::{
    LandblockId,
    gate::{Address, GLYPHS, Site},
};

use crate::{grid::base_of, network::Network};

const OVERWORLD: &str = "overworld";
const RESERVED: [(&str, char); 3] = [(OVERWORLD, 'A'), ("nether", 'N'), ("end", 'E')];
const BASE: u64 = GLYPHS.len() as u64;
/// Shares no factor with 38, so multiplying by it shuffles the six-glyph numbers with no collision.
const SHUFFLE: u64 = 1_860_498_013;

pub(crate) struct Naming {
    pub(crate) address: Address,
    pub(crate) realm: String,
}

/// The name that a gate with its base's top there would get. It changes nothing.
pub(crate) fn name_for(network: &Network, site: &Site) -> Result<Naming, String> {
    if let Some(address) = network.state.addresses.get(&base_of(site)) {
        return Ok(Naming { address: *address, realm: network.state.gates[address].realm.clone() });
    }
    let (landblock, realm) = (site.origin.landblock(), realm_at(network, site));
    let glyph = glyph_for(network, realm).ok_or_else(|| {
        format!("All {BASE} realm glyphs are taken, so no gate can stand in {realm}.")
    })?;
    let mut salted = (0..=u16::MAX / 2).map(|salt| address(landblock, salt, glyph));
    let address = salted.find(|address| !network.state.gates.contains_key(address));
    let address = address.ok_or("This landblock has no addresses left.")?;
    Ok(Naming { address, realm: realm.to_owned() })
}

pub(crate) fn realm_at<'a>(network: &'a Network, site: &Site) -> &'a str {
    network.content.realm_of(site.origin.landblock()).map_or(OVERWORLD, |realm| &realm.name)
}

/// From now on the glyph is that realm's, for good.
pub(crate) fn keep_realm(network: &mut Network, Naming { address, realm }: &Naming) {
    if !network.state.realms.contains_key(realm) {
        network.put(Record::Realm { name: realm.clone(), glyph: address.realm_glyph() });
    }
}

fn glyph_for(network: &Network, realm: &str) -> Option<char> {
    let given = network.state.realms.iter().map(|(name, &glyph)| (name.as_str(), glyph));
    let taken: Vec<_> = given.chain(RESERVED).collect();
    let own = taken.iter().find(|(name, _)| name.eq_ignore_ascii_case(realm));
    let first_free = || GLYPHS.chars().find(|glyph| taken.iter().all(|(_, it)| it != glyph));
    own.map(|&(_, glyph)| glyph).or_else(first_free)
}

fn address(landblock: LandblockId, salt: u16, realm: char) -> Address {
    let plain = u64::from(salt) << 16 | u64::from(landblock.x) << 8 | u64::from(landblock.y);
    let shuffled = (plain + 1) * SHUFFLE;
    let digit = |place| char::from(GLYPHS.as_bytes()[(shuffled / BASE.pow(place) % BASE) as usize]);
    let text: String = (0..6).map(digit).chain([realm]).collect();
    text.parse().expect("seven glyphs")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn no_two_landblocks_begin_with_the_same_address() {
        let all =
            LandblockId::new(127, 127).around(127).map(|landblock| address(landblock, 0, 'A'));
        assert_eq!(all.collect::<BTreeSet<_>>().len(), 255 * 255);
    }
}
