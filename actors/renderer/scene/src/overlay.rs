//! Lines and tints over the world: the debug overlays, and build mode's ghost block.

use glam::{Affine3A, Vec3, Vec4};
use types::{CELL_SIZE, Position};
use world::{Cell, Hull, Solid};

use world::snapshot::Ghost;

use crate::{
    gather::placement,
    pipelines::Style,
    plan::Painter,
    sketch::{self, Corner},
    view::View,
};

const OWN_CELL: Vec4 = Vec4::new(1.0, 0.9, 0.1, 1.0);
const OTHER_CELL: Vec4 = Vec4::new(0.1, 0.8, 1.0, 0.7);
const PORTAL: Vec4 = Vec4::new(0.1, 1.0, 0.2, 1.0);
const EXIT: Vec4 = Vec4::new(1.0, 0.2, 1.0, 1.0);
const SOLID: Vec4 = Vec4::new(1.0, 0.25, 0.1, 1.0);
const BODY: Vec4 = Vec4::new(1.0, 0.65, 0.1, 1.0);
const ALLOWED: Vec3 = Vec3::new(0.35, 0.9, 1.0);
const REFUSED: Vec3 = Vec3::new(1.0, 0.25, 0.2);

/// Collision shapes are shown this near the eye, in metres.
const COLLISION_REACH: f32 = 50.0;
/// Lines are pulled towards the eye, off the surfaces that they lie on.
const PULL: f32 = 0.995;

pub(crate) fn paint(painter: &mut Painter, view: &View) {
    let frame = view.context.frame;
    let (mut through_walls, mut in_sight) = (Lines::default(), Lines::default());
    if frame.overlays.cells {
        through_walls.cells(view);
    }
    if frame.overlays.portals {
        through_walls.portals(view);
    }
    if frame.overlays.collision {
        in_sight.collision(view);
    }
    if let Some(Ghost { position, allowed }) = frame.ghost {
        let color = if allowed { ALLOWED } else { REFUSED };
        // A little oversize, so that it shows around a block that is there already.
        let faces = sketch::cube(view.camera.eye().offset_to(&position), 0.505);
        let tint = faces.iter().flat_map(|face| sketch::filled(face, color.extend(0.22)));
        painter.sketch(Style::Triangles, 0, tint);
        faces.iter().for_each(|&face| in_sight.polygon(face, color.extend(1.0)));
    }
    painter.sketch(Style::Lines { through_walls: false }, 0, in_sight.0);
    painter.sketch(Style::Lines { through_walls: true }, 0, through_walls.0);
}

#[derive(Default)]
struct Lines(Vec<Corner>);

impl Lines {
    fn polygon(&mut self, corners: impl IntoIterator<Item = Vec3>, paint: Vec4) {
        let corners: Vec<_> = corners.into_iter().map(|corner| corner * PULL).collect();
        self.0.extend(sketch::outlined(&corners, paint));
    }

    fn hull(&mut self, hull: &Hull, transform: Affine3A, paint: Vec4) {
        for face in hull.faces() {
            self.polygon(face.corners().map(|corner| transform.transform_point3(corner)), paint);
        }
    }

    fn room(&mut self, view: &View, cell: &Cell, paint: Vec4) {
        let shift = view.camera.shift(cell.id.landblock());
        self.hull(cell.hull(), placement(&cell.frame, 1.0, shift), paint);
    }

    fn cells(&mut self, view: &View) {
        let eye = view.camera.eye();
        let (own, others): (Vec<_>, Vec<_>) = view.sight.cells().partition(|c| c.id == eye.cell);
        others.into_iter().for_each(|cell| self.room(view, cell, OTHER_CELL));
        own.into_iter().for_each(|cell| self.room(view, cell, OWN_CELL));
        if !eye.cell.is_indoors() {
            let around = (-1..=1).flat_map(|east| (-1..=1).map(move |north| (east, north)));
            around.for_each(|steps| self.land_cell(view, steps, OTHER_CELL));
            self.land_cell(view, (0, 0), OWN_CELL);
        }
    }

    /// The border of the land cell so many steps east and north of the eye's.
    fn land_cell(&mut self, view: &View, (east, north): (i8, i8), paint: Vec4) {
        let eye = view.camera.eye();
        let south_west =
            (eye.point / CELL_SIZE).floor() + Vec3::new(east.into(), north.into(), 0.0);
        let corners = [Vec3::ZERO, Vec3::X, Vec3::X + Vec3::Y, Vec3::Y].map(|step| {
            let point = (south_west + step) * CELL_SIZE;
            let height = view.context.frame.resident.ground_height(&Position { point, ..eye })?;
            Some(point.with_z(height) - eye.point)
        });
        self.polygon(corners.into_iter().flatten(), paint);
    }

    fn portals(&mut self, view: &View) {
        for cell in view.sight.cells() {
            let shift = view.camera.shift(cell.id.landblock());
            for portal in &cell.portals {
                let paint = if portal.to.is_some() { PORTAL } else { EXIT };
                self.polygon(portal.opening.corners.iter().map(|&corner| corner + shift), paint);
            }
        }
    }

    fn collision(&mut self, view: &View) {
        let eye = view.camera.eye();
        view.sight.cells().for_each(|cell| self.room(view, cell, SOLID));
        let resident = view.context.frame.resident;
        for landblock in eye.landblock().around(1).filter_map(|id| resident.get(id)) {
            let shift = view.camera.shift(landblock.id);
            let shells = landblock.buildings.iter().filter_map(|building| building.solid.as_ref());
            for solid in landblock.solids.iter().chain(shells) {
                let bounds = solid.bounds();
                if (bounds.origin + shift).length() - bounds.radius < COLLISION_REACH {
                    self.solid(solid, shift);
                }
            }
        }
        for figure in view.context.snapshot.figures.iter().filter(|figure| figure.object.is_some())
        {
            self.cylinder(eye.offset_to(&figure.position), figure.radius, figure.height, BODY);
        }
    }

    fn solid(&mut self, solid: &Solid, shift: Vec3) {
        match *solid {
            Solid::Hull { ref hull, ref frame, scale } => {
                self.hull(hull, placement(frame, scale, shift), SOLID);
            }
            Solid::Cylinder { base, radius, height } => {
                self.cylinder(base + shift, radius, height, SOLID);
            }
            Solid::Ball(ball) => {
                for axis in 0..3 {
                    let [u, v] = [1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3] * ball.radius);
                    self.polygon(sketch::circle::<16>(ball.origin + shift, u, v), SOLID);
                }
            }
        }
    }

    fn cylinder(&mut self, base: Vec3, radius: f32, height: f32, paint: Vec4) {
        let foot = sketch::circle::<16>(base, Vec3::X * radius, Vec3::Y * radius);
        let raised = |corner: Vec3| corner + Vec3::Z * height;
        self.polygon(foot, paint);
        self.polygon(foot.map(raised), paint);
        for corner in foot.into_iter().step_by(4) {
            self.polygon([corner, raised(corner)], paint);
        }
    }
}
