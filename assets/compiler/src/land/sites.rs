//! Levelling and clearing the ground where people have built.

use glam::Vec2;
use sample::art::Cover;

use super::{Land, NO_VERTEX, Usage, point_of, roads, spot_near};
use crate::{
    error::{Result, Warnings},
    source::{Written, schema::Site},
};

/// The wild land rises or falls to meet a site over this many metres more than its radius.
const APRON: f32 = 36.0;
const MAX_STREET_POINTS: usize = 1000;

pub(crate) fn settle(land: &mut Land, site: Written<Site>, warnings: &mut Warnings) -> Result<()> {
    let written_at = site.part(|site| &site.at);
    let (centre, radius) = (written_at.get_ref().0, site.radius.0);
    if !land.contains(centre) {
        let far_corner = point_of(land.last);
        return Err(written_at.mistake(format!(
            "this is outside its realm, which runs from [0, 0] to {far_corner}"
        )));
    }
    let middle = land.vertex(spot_near(centre));
    if middle.usage == Usage::Water {
        return Err(written_at.mistake("this site is under water"));
    }
    let asked = site.each(|site| &site.height).next();
    let height = asked.map_or(middle.height, |height| height.get_ref().0);
    if middle.usage != Usage::Wild && (height - middle.height).abs() > 0.1 {
        let cause = format!(
            "the middle of this site stays at {:.0} m, where a shore or an earlier site holds it",
            middle.height
        );
        warnings.extend(asked.map(|asked| asked.warning(cause)));
    }
    let paints = site.ground.is_some() || site.cover.is_some();
    if paints && land.spots_within(centre, radius).next().is_none() {
        warnings.insert(written_at.warning(format!("this site paints nothing: {NO_VERTEX}")));
    }
    land.blend_towards(height, centre, radius, radius + APRON);
    for spot in land.spots_within(centre, radius) {
        let vertex = land.vertex_mut(spot);
        if vertex.usage == Usage::Wild {
            vertex.usage = Usage::Site;
        }
        vertex.paint(site.ground, site.cover);
    }

    let points = site.yards.len() + site.streets.iter().map(|it| it.get_ref().len()).sum::<usize>();
    site.part(|site| &site.name).limit("yards and points of streets", points, MAX_STREET_POINTS)?;
    for written in site.each(|site| &site.yards) {
        let yard = written.get_ref();
        let near = land
            .spots_between(spot_near(centre + yard.area.min), spot_near(centre + yard.area.max));
        let mut within =
            near.filter(|&spot| yard.area.contains(point_of(spot) - centre)).peekable();
        if within.peek().is_none() {
            warnings.insert(written.warning(format!("this yard is left out: {NO_VERTEX}")));
        }
        for spot in within {
            land.vertex_mut(spot).paint(yard.ground, yard.cover);
        }
    }
    for street in site.each(|site| &site.streets) {
        let points: Vec<_> = street.get_ref().iter().map(|point| centre + point.0).collect();
        if points.len() < 2 {
            warnings.insert(street.warning("this street is left out: it needs two points"));
        } else if !points.iter().all(|&point| land.contains(point)) {
            warnings.insert(street.warning("this street is cut short by its realm's edge"));
        }
        for stretch in points.windows(2) {
            roads::pave_straight(land, spot_near(stretch[0]), spot_near(stretch[1]));
        }
    }
    Ok(())
}

/// Keeps scenery from growing within some distance of a point.
pub(crate) fn clear(land: &mut Land, point: Vec2, distance: f32) {
    for spot in land.spots_between(spot_near(point - distance), spot_near(point + distance)) {
        land.vertex_mut(spot).cover = Cover::Bare;
    }
}
