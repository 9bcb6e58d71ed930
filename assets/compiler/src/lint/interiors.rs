//! Rooms and tiles that nobody can reach, and things that a dungeon has nowhere to put.

use std::collections::BTreeSet;

use toml::Spanned;

use crate::{
    context::{Item, What},
    error::Warnings,
    interior::Interior,
    source::{File, Written, schema::Dungeon},
};

/// Returns whether they are all joined to an entrance.
pub(crate) fn rooms(
    file: &File,
    interior: &Interior,
    items: &[(usize, Item)],
    warnings: &mut Warnings,
) -> bool {
    let entrances = interior.exits().map(|exit| exit.cell).chain(arrivals(items));
    let cause = "nobody can get into this room: no door, arch or stairs lead to it from outdoors";
    let lines = interior.cut_off_from(entrances);
    warnings.extend(lines.iter().map(|&line| file.warning_on(line, cause)));
    lines.is_empty()
}

pub(crate) fn dungeon(
    table: Written<Spanned<Dungeon>>,
    interior: &Interior,
    items: &[(usize, Item)],
    warnings: &mut Warnings,
) {
    let mut entrances: Vec<_> = arrivals(items).collect();
    if entrances.is_empty() {
        warnings.insert(table.warning("there is no way into this dungeon: it holds no `place`"));
        entrances.push(0);
    }
    for line in interior.cut_off_from(entrances.into_iter()) {
        let cause = "part of this map is cut off: no floor or stair joins it to the rest";
        warnings.insert(table.file.warning_on(line, cause));
    }

    let start = |(_, item): &(usize, Item)| match item.what {
        What::Thing(thing) => Some(thing.span().start),
        What::Fixture(_) | What::Door => None,
    };
    let placed: BTreeSet<_> = items.iter().filter_map(start).collect();
    for (letter, tile) in &table.get_ref().legend {
        for (things, spot) in [(&tile.things, "in any map"), (&tile.on_wall, "beside a wall")] {
            let cause = format!("this is left out: there is no {:?} {spot}", letter.get_ref());
            let unplaced = things.iter().filter(|thing| !placed.contains(&thing.span().start));
            warnings.extend(unplaced.map(|thing| table.file.quote(thing).warning(&cause)));
        }
    }
}

/// The cells that players can arrive in.
fn arrivals(items: &[(usize, Item)]) -> impl Iterator<Item = usize> {
    items.iter().filter(|(_, item)| item.is_arrival()).map(|&(cell, _)| cell)
}
