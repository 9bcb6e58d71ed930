//! Monsters that live where they can never fight.

use content::Content;

use crate::{error::Warnings, population::Placed, source::Kind};

pub(crate) fn monsters(placed: &[Placed], content: &Content, warnings: &mut Warnings) {
    let monsters =
        placed.iter().filter(|it| matches!(it.thing.get_ref().kind, Kind::Monster { .. }));
    let idle = monsters.filter(|it| content.is_haven(&it.position));
    warnings.extend(idle.map(|it| {
        it.thing
            .warning("this monster is within a site's `safe` ground, where it cannot fight back")
    }));
}
