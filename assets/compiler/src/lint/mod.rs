//! Looks over what has compiled, for whatever a player will not find as its author wrote it.

mod goods;
mod interiors;
mod monsters;
mod positions;
mod texts;
mod ways;

use dat::DayGroup;
pub(crate) use goods::goods;
pub(crate) use interiors::{dungeon, rooms};
pub(crate) use monsters::monsters;
pub(crate) use positions::{positions, stranded_start};
pub(crate) use texts::{check as text, texts};
pub(crate) use ways::{Way, barred};

use crate::{error::Warnings, source::Source};

pub(crate) fn skies(source: &Source, groups: &[DayGroup], warnings: &mut Warnings) {
    if groups.iter().all(|group| group.chance_of_occur == 0.0) {
        let cause = "no sky has a `chance` above 0, so all of them will come round alike";
        let last = source.all(|it| &it.sky).last();
        warnings.extend(last.map(|sky| sky.part(|sky| &sky.name).warning(cause)));
    }
}
