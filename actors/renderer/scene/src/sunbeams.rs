//! Shafts of daylight that fall in at the windows of the rooms in view.

use glam::{Vec3, Vec4};
use world::{Opening, snapshot::Sky};

use crate::{Camera, lights::is_window, sketch::Corner, walk::Sight};

const LENGTH: f32 = 3.2;
const FARTHEST: f32 = 18.0;
/// The opacity at the window of the sky's own light, and what the sun adds by shining straight in.
const SKYLIGHT: f32 = 0.05;
const SUNLIGHT: f32 = 0.16;

pub(crate) fn shafts(sight: &Sight, camera: &Camera, sky: &Sky) -> Vec<Corner> {
    let daylight = (2.0 * (sky.sun_colour.x * sky.sun.length() - 0.25)).clamp(0.0, 1.0);
    let mut corners = Vec::new();
    for cell in sight.cells().filter(|_| daylight > 0.0) {
        let shift = camera.shift(cell.id.landblock());
        for exit in cell.portals.iter().filter(|it| it.to.is_none() && is_window(&it.opening)) {
            let Opening { corners: outline, plane } = &exit.opening;
            let nearness = (3.0 - 3.0 * (outline[0] + shift).length() / FARTHEST).min(1.0);
            if nearness <= 0.0 {
                continue;
            }
            let rays = -sky.sun.normalize_or(Vec3::Z);
            let directness = (3.0 * rays.dot(plane.normal)).clamp(0.0, 1.0);
            let along = (plane.normal - 0.7 * Vec3::Z).lerp(rays, directness).normalize() * LENGTH;
            let paint =
                sky.sun_colour.extend(daylight * nearness * (SKYLIGHT + SUNLIGHT * directness));
            for (&a, &b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                let near = [a, b].map(|it| Corner::new(it + shift, paint));
                let far = [a, b].map(|it| {
                    Corner::new(it + shift + along, paint * Vec4::new(1.0, 1.0, 1.0, 0.0))
                });
                corners.extend([near[0], near[1], far[1], near[0], far[1], far[0]]);
            }
        }
    }
    corners
}
