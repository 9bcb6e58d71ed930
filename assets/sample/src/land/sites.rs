//! Levelling and clearing the ground where people have built.

use glam::Vec2;

use super::{Land, Usage, point_of, spot_near};
use crate::{
    art::Cover,
    error::Result,
    source::{Written, schema::Site},
};

/// The wild land rises or falls to meet a site over this many metres more than its radius.
const APRON: f32 = 36.0;
const MOST_STREET_POINTS: usize = 1000;

impl Land<'_> {
    pub(crate) fn settle(&mut self, site: Written<Site>) -> Result<()> {
        let written_at = site.part(|site| &site.at);
        let (centre, radius) = (written_at.get_ref().0, site.radius.0);
        if !self.contains(centre) {
            let far_corner = point_of(self.last);
            return Err(written_at.mistake(format!(
                "this is outside its realm, which runs from [0, 0] to {far_corner}"
            )));
        }
        let middle = self.vertex(spot_near(centre));
        if middle.usage == Usage::Water {
            return Err(written_at.mistake("this site is under water"));
        }
        let height = site.height.map_or(middle.height, |height| height.0);
        self.blend_towards(height, centre, radius, radius + APRON);
        for spot in self.spots_within(centre, radius) {
            let vertex = self.vertex_mut(spot);
            if vertex.usage == Usage::Wild {
                vertex.usage = Usage::Site;
            }
            vertex.paint(site.ground, site.cover);
        }

        let points = site.yards.len() + site.streets.iter().map(Vec::len).sum::<usize>();
        site.part(|site| &site.name).limit(
            "yards and points of streets",
            points,
            MOST_STREET_POINTS,
        )?;
        for yard in &site.yards {
            let near = self.spots_between(
                spot_near(centre + yard.area.min),
                spot_near(centre + yard.area.max),
            );
            for spot in near.filter(|&spot| yard.area.contains(point_of(spot) - centre)) {
                self.vertex_mut(spot).paint(yard.ground, yard.cover);
            }
        }
        for stretch in site.streets.iter().flat_map(|street| street.windows(2)) {
            self.pave_straight(spot_near(centre + stretch[0].0), spot_near(centre + stretch[1].0));
        }
        Ok(())
    }

    /// Keeps scenery from growing within some distance of a point.
    pub(crate) fn clear(&mut self, point: Vec2, distance: f32) {
        for spot in self.spots_between(spot_near(point - distance), spot_near(point + distance)) {
            self.vertex_mut(spot).cover = Cover::Bare;
        }
    }
}
