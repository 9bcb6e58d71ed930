//! Pitched roofs, gabled or hipped, and the chimneys that rise through them.

use glam::{Vec2, Vec3};
use sample::{
    geometry::{Hull, Outline},
    mesh::Mesh,
};
use toml::Spanned;

use super::{
    Style,
    wing::{FOOTING, Skin, Wing},
};
use crate::{
    error::Result,
    source::{Area, Compass, Point, Written},
};

const OVERHANG: f32 = 0.6;
const THICKNESS: f32 = 0.3;
const CHIMNEY_WIDTH: f32 = 1.0;
const CHIMNEY_ABOVE_RIDGE: f32 = 1.1;

pub(super) fn add(skin: &mut Skin, wing: &Wing, style: &Style) {
    let attic = attic(wing);
    let faces: Vec<_> = attic.faces().into_iter().filter(|face| face.normal().z > -0.5).collect();
    skin.draw(style.walls, faces.iter().filter(|face| face.normal().z < 0.1).cloned());
    skin.block(faces);
    skin.mesh.fill(attic);

    for side in slopes(wing) {
        let (top, edges): (Vec<Outline>, _) =
            slab(wing, side).faces().into_iter().partition(|face| face.normal().z > 0.1);
        skin.draw(style.roof, top);
        skin.draw(style.trim, edges);
    }
    let hip = if wing.is_hipped { -half_span(wing) } else { OVERHANG + 0.05 };
    let half_length = wing.area.length(wing.ridge) / 2.0 + hip;
    if half_length > 0.0 {
        let top = wing.area.centre().extend(ridge_height(wing) + THICKNESS);
        let half = wing.ridge.direction().abs() * (half_length - 0.14) + Vec3::new(0.14, 0.14, 0.1);
        skin.draw(style.trim, Hull::cuboid(top - half - Vec3::Z * 0.05, top + half).faces());
    }
}

/// Returns the middle of its top.
pub(super) fn add_chimney(
    mesh: &mut Mesh,
    written: Written<Spanned<Point>>,
    wings: &[Wing],
    style: &Style,
) -> Result<Vec3> {
    let at = written.get_ref().0;
    let beneath = wings.iter().filter(|wing| wing.area.contains(at));
    let ridge = beneath.map(ridge_height).reduce(f32::max);
    let top = ridge.ok_or_else(|| written.mistake("this chimney is not on a roof"))?
        + CHIMNEY_ABOVE_RIDGE;
    let block = |grown: f32, low: f32, high: f32| {
        let area = Area { min: at, max: at }.grown(CHIMNEY_WIDTH / 2.0 + grown);
        Hull::cuboid(area.min.extend(low), area.max.extend(high)).faces()
    };
    let mut skin = Skin { mesh, hidden: wings.iter().map(Wing::hull).collect() };
    skin.draw(style.masonry, block(0.0, -FOOTING, top));
    skin.draw(style.masonry, block(0.12, top - 0.35, top - 0.1));
    skin.block(block(0.0, -FOOTING, top));
    Ok(at.extend(top))
}

pub(super) fn ridge_height(wing: &Wing) -> f32 {
    wing.eaves() + half_span(wing) * wing.slope
}

fn half_span(wing: &Wing) -> f32 {
    slopes(wing).map(|side| wing.area.length(side) / 2.0).fold(f32::MAX, f32::min)
}

/// The directions in which the roof falls.
fn slopes(wing: &Wing) -> impl Iterator<Item = Compass> {
    let quarters: &[usize] = if wing.is_hipped { &[0, 1, 2, 3] } else { &[1, 3] };
    quarters.iter().map(|&quarters| wing.ridge.turned(quarters))
}

/// A point on the underside of one slope, and that slope's upward normal.
fn pitch(wing: &Wing, side: Compass) -> (Vec3, Vec3) {
    (wing.area.side(side).extend(wing.eaves()), side.direction() * wing.slope + Vec3::Z)
}

fn attic(wing: &Wing) -> Hull {
    let (low, high) =
        (wing.area.min.extend(wing.eaves()), wing.area.max.extend(ridge_height(wing)));
    slopes(wing)
        .map(|side| pitch(wing, side))
        .fold(Hull::cuboid(low, high), |hull, (at, up)| hull.cut(at, up))
}

/// The covering of one slope, mitred where it meets the others.
fn slab(wing: &Wing, side: Compass) -> Hull {
    let (eave, up) = pitch(wing, side);
    let area = wing.area.grown(OVERHANG);
    let whole =
        Hull::cuboid(area.min.extend(0.0), area.max.extend(ridge_height(wing) + 2.0 * THICKNESS));
    let slab = whole.cut(eave, -up).cut(eave + Vec3::Z * THICKNESS, up);
    slopes(wing).filter(|&other| other != side).fold(slab, |slab, other| {
        let across: Vec2 = (other.direction() - side.direction()).truncate();
        let gap = (wing.area.length(other) - wing.area.length(side)) / 2.0;
        let mitre = wing.area.centre() + across * gap / across.length_squared();
        slab.cut(mitre.extend(0.0), across.extend(0.0))
    })
}
