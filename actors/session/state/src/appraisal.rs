//! The server's appraisals, put into words and figures.

mod properties;

use api::appraisal::Appraisal;
use rules::Tables;

pub(crate) fn describe(appraisal: &wire::Appraisal, name: String, tables: &Tables) -> Appraisal {
    let mut described = Appraisal {
        guid: appraisal.guid,
        name,
        success: appraisal.success,
        ..Appraisal::default()
    };
    described.properties = properties::of(appraisal, tables);
    let creature = appraisal.creature.and_then(|it| it.highlight);
    for (highlight, keys) in [
        (appraisal.armour_highlight, &properties::ARMOUR[..]),
        (appraisal.weapon_highlight, &properties::WEAPON),
        (creature, &properties::CREATURE),
    ] {
        let wire::Highlight { changed, improved } = highlight.unwrap_or_default();
        for (bit, key) in keys.iter().enumerate().filter(|(bit, _)| changed & 1 << bit != 0) {
            let list = if improved & 1 << bit != 0 {
                &mut described.improved
            } else {
                &mut described.impaired
            };
            list.push((*key).to_owned());
        }
    }
    described
}
