//! What the wild land is made of and what grows on it, by height, slope and region.

use glam::{Vec2, vec2};
use types::CELL_SIZE;

use super::{Land, NO_VERTEX, Spot, Usage, point_of};
use crate::{error::Warnings, source::schema::Zone};

/// What each field of noise is for; the relief's come before.
const RAGGEDNESS: u32 = 20;
const FIRST_PATCHES: u32 = 21;
/// How far a border wavers.
const RAGGED_SHARE: f32 = 0.3;

pub(super) fn paint_zones(land: &mut Land, warnings: &mut Warnings) {
    let ragged = land.noise(RAGGEDNESS, 260.0);
    let wild = land.spots().filter(|&spot| land.vertex(spot).usage == Usage::Wild);
    let wild: Vec<_> =
        wild.map(|spot| (spot, 1.0 + RAGGED_SHARE * ragged(point_of(spot)))).collect();
    for (purpose, written) in (FIRST_PATCHES..).zip(land.realm.each(|realm| &realm.zones)) {
        let zone = written.item.get_ref();
        let flaw = flaw_of(land, zone);
        warnings.extend(flaw.map(|flaw| written.warning(format!("this zone is left out: {flaw}"))));
        let meeting = wild.iter().filter(|&&(spot, stretch)| meets(land, zone, spot, stretch));
        let mut spots: Vec<_> = meeting.map(|&(spot, _)| spot).collect();
        if let Some(patches) = &zone.patches {
            let noise = land.noise(purpose, patches.size.0);
            spots.sort_by_cached_key(|&spot| (noise(point_of(spot)) * 1e6) as i32);
            spots.truncate((spots.len() as f32 * patches.share.0) as usize);
        }
        spots.into_iter().for_each(|spot| land.vertex_mut(spot).paint(zone.ground, zone.cover));
    }
}

/// Why it could paint nothing, whatever shape the land had.
fn flaw_of(land: &Land, zone: &Zone) -> Option<&'static str> {
    if zone.ground.is_none() && zone.cover.is_none() {
        Some("it has neither `ground` nor `cover`")
    } else if zone.above.zip(zone.below).is_some_and(|(above, below)| above.0 > below.0) {
        Some("its `above` is higher than its `below`")
    } else {
        let circle = zone.within.as_ref()?;
        let farthest = circle.radius.0 / (1.0 - RAGGED_SHARE);
        land.spots_within(circle.at.0, farthest).next().is_none().then_some(NO_VERTEX)
    }
}

/// `stretch` wavers about 1, so that a zone's border is neither a circle nor a contour line.
fn meets(land: &Land, zone: &Zone, spot: Spot, stretch: f32) -> bool {
    let height = land.vertex(spot).height * stretch.sqrt();
    zone.above.is_none_or(|limit| height >= limit.0)
        && zone.below.is_none_or(|limit| height <= limit.0)
        && zone
            .within
            .as_ref()
            .is_none_or(|it| point_of(spot).distance(it.at.0) * stretch <= it.radius.0)
        && zone
            .steeper
            .is_none_or(|limit| gradient(land, spot).length().atan().to_degrees() >= limit.0)
}

fn gradient(land: &Land, (x, y): Spot) -> Vec2 {
    let rise = |from, to| land.vertex(to).height - land.vertex(from).height;
    vec2(rise((x - 1, y), (x + 1, y)), rise((x, y - 1), (x, y + 1))) / (2.0 * CELL_SIZE)
}
