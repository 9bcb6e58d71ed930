//! Open gates: the burst, the rippling surface, and the far side behind it.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec4};
use types::gate::{GateView, OPENING_RADIUS, Passage, Site};

use crate::{
    Camera, bare,
    outline::Outline,
    pipelines::{Mask, Style},
    plan::Painter,
    sketch::{self, Corner},
    view::{BEYOND_A_GATE, View},
};

/// The most gates that show their far sides at once; the rest are murky.
const MAX_FAR_SIDES: usize = 2;
const SIDES: usize = 32;
/// The surface reaches a little way into the ring, so that no gap shows.
const RADIUS: f32 = OPENING_RADIUS + 0.05;
/// The surface is pulled towards the eye, in front of the depth that seals the far side.
const PULL: f32 = 0.997;
const IRIS_PULL: f32 = 0.998;
/// Ripples fade over this last stretch, so that the view does not change with the step through.
const FADE_WITHIN: f32 = 3.0;
/// From behind a gate is nearly clear, since the camera follows an arriving player through it.
const SHOWS_FROM_BEHIND: f32 = 0.45;

const BURST_SECONDS: f32 = 1.3;
const BURST_LENGTH: f32 = 5.5;
const PUFFS: u32 = 260;
/// After the burst, the water takes this long to clear.
const CLEARING_SECONDS: f32 = 0.9;

/// An open gate, measured from the eye.
struct OpenGate<'a> {
    gate: &'a GateView,
    centre: Vec3,
    /// Seconds since it opened.
    age: f32,
}

/// Draws the gates that a view sees, over its solids.
pub(crate) fn paint(painter: &mut Painter, view: &View) {
    bare::paint(painter, view);
    let pools = pools(view);
    for (nearer_ones, pool) in pools.iter().enumerate().rev() {
        let mut is_clear = false;
        if let Some(window) = pool.window(&view.camera).filter(|_| view.level < BEYOND_A_GATE) {
            let window = [window];
            painter.mask(Mask::Set, BEYOND_A_GATE, &window, Vec4::ZERO);
            if let Some(passage) =
                pool.gate.passage().filter(|_| nearer_ones < MAX_FAR_SIDES && !pool.is_barred())
            {
                is_clear = paint_far_side(painter, view, passage, &window);
            }
            painter.mask(Mask::Seal, BEYOND_A_GATE, &window, Vec4::ZERO);
        }
        if pool.is_barred() {
            painter.sketch(Style::Solid, view.level, pool.far_iris());
        }
        painter.sketch(Style::Water, view.level, pool.surface(is_clear || pool.is_barred()));
        painter.sketch(Style::Froth, view.level, pool.burst());
    }
}

/// The open gates in view, nearest first.
fn pools<'a>(view: &View<'a>) -> Vec<OpenGate<'a>> {
    let frame = view.context.frame;
    let frustum = view.camera.frustum(Outline::SCREEN);
    let open = frame.gates.known.iter().filter(|(gate, _)| gate.is_open() && !gate.iris_shut);
    let mut pools: Vec<_> = open
        .filter(|(gate, _)| view.sight.sees(gate.site.origin.cell))
        .map(|(gate, opened)| OpenGate {
            gate,
            centre: view.camera.eye().offset_to(&gate.site.opening_centre()),
            age: opened.map_or(f32::INFINITY, |opened| (frame.now - opened).as_secs_f32()),
        })
        .filter(|pool| frustum.touches(pool.centre, BURST_LENGTH) && pool.is_past(&view.camera))
        .collect();
    pools.sort_by(|a, b| a.centre.length().total_cmp(&b.centre.length()));
    pools
}

/// Returns false if the far side has not been loaded yet.
fn paint_far_side(
    painter: &mut Painter,
    near: &View,
    passage: Passage,
    window: &[Outline; 1],
) -> bool {
    let resident = near.context.frame.resident;
    let Site { origin, facing } = passage.to;
    let arrival = resident.locate(&passage.to.opening_centre()).unwrap_or(origin);
    if !resident.has_cell(arrival.cell) {
        return false;
    }
    let eye = passage.carry(&near.camera.eye());
    let camera = near.camera.beyond(eye, eye.offset_to(&origin), facing.forward());
    let far = View::new(near.context, camera, arrival.cell, &window[0], BEYOND_A_GATE);

    let near_view = painter.view;
    far.begin(painter);
    painter.mask(Mask::Wipe, BEYOND_A_GATE, window, Vec4::W);
    far.open_exits(painter);
    far.paint_solids(painter);
    paint(painter, &far);
    far.paint_blended(painter);
    painter.view = near_view;
    true
}

impl OpenGate<'_> {
    /// False for the gate that a far side is seen out of.
    fn is_past(&self, camera: &Camera) -> bool {
        camera.threshold().is_none_or(|plane| plane.dot(self.centre.extend(1.0)) > 0.5)
    }

    /// Whether a traveller from this side would meet the far gate's iris.
    fn is_barred(&self) -> bool {
        let is_shut = self.gate.far_end.as_ref().is_some_and(|it| it.iris_shut);
        is_shut && self.gate.destination.is_some() && self.clearance() > 0.0
    }

    /// Blades that spiral in to the centre, just behind the surface.
    fn far_iris(&self) -> impl Iterator<Item = Corner> {
        let blade = move |side: usize| {
            let at = |step: usize, radius: f32| {
                self.point(Self::rim()[(side + step) % SIDES] * radius, 0.0) * IRIS_PULL
            };
            let steel = (Vec3::new(0.5, 0.53, 0.58) * [1.0, 0.85, 0.7, 0.45][side % 4]).extend(1.0);
            let corners = [
                at(0, 0.0),
                at(4, 0.5),
                at(5, 0.5),
                at(4, 0.5),
                at(0, 1.0),
                at(1, 1.0),
                at(4, 0.5),
                at(1, 1.0),
                at(5, 0.5),
            ];
            corners.map(|point| Corner::new(point, steel))
        };
        (0..SIDES).flat_map(blade)
    }

    /// How far the eye is in front of the gate.
    fn clearance(&self) -> f32 {
        -self.gate.site.facing.forward().dot(self.centre)
    }

    /// A point of the unit disc, lifted out of the gate's front.
    fn point(&self, on_disc: Vec2, lift: f32) -> Vec3 {
        let facing = self.gate.site.facing;
        let across = facing.right() * on_disc.x + Vec3::Z * on_disc.y;
        self.centre + across * RADIUS + facing.forward() * lift
    }

    fn rim() -> [Vec2; SIDES] {
        sketch::circle(Vec3::ZERO, Vec3::X, Vec3::Y).map(Vec3::truncate)
    }

    fn window(&self, camera: &Camera) -> Option<Outline> {
        let corners = Self::rim().map(|corner| self.point(corner, 0.0));
        Outline::of(camera, corners.into_iter(), self.gate.site.facing.forward())
    }

    fn surface(&self, is_clear: bool) -> impl Iterator<Item = Corner> {
        let nearness = (self.clearance().abs() / FADE_WITHIN).min(1.0);
        let settling = (1.0 - (self.age - BURST_SECONDS) / CLEARING_SECONDS).clamp(0.0, 1.0);
        let (murk, shows) = match (self.clearance() > 0.0, is_clear) {
            (true, true) => (settling, nearness.max(settling)),
            (true, false) => (1.0, 1.0),
            (false, _) => (0.0, SHOWS_FROM_BEHIND * nearness),
        };
        let rim = Self::rim();
        let fan = (0..SIDES).flat_map(move |side| [Vec2::ZERO, rim[side], rim[(side + 1) % SIDES]]);
        fan.map(move |at| {
            Corner::new(self.point(at, 0.0) * PULL, Vec4::new(at.x, at.y, murk, shows))
        })
    }

    /// A churning plume that shoots out of the front and is sucked back.
    fn burst(&self) -> Vec<Corner> {
        let progress = self.age / BURST_SECONDS;
        if progress >= 1.0 {
            return Vec::new();
        }
        let swell = (PI * progress.powf(0.6)).sin();
        let mut rng = fastrand::Rng::with_seed(0);
        let puff = |_| {
            let (number, along, is_spray) = (rng.f32(), rng.f32().powf(0.8), rng.f32() < 0.35);
            let waist =
                (0.6 + 0.2 * (2.0 * PI * along.sqrt()).cos()) * (1.0 - along.powi(5)).sqrt();
            let out = if is_spray {
                waist + 0.15 + 0.5 * rng.f32() * progress
            } else {
                waist * (0.5 + 0.4 * rng.f32())
            };
            let around = Vec2::from_angle(2.0 * PI * rng.f32() + (3.0 * number - 1.0) * self.age);
            let radius =
                if is_spray { 0.2 } else { 0.95 } * (0.6 + 0.5 * rng.f32()) * (0.4 + 0.6 * swell);
            (self.point(around * out, 0.1 + along * BURST_LENGTH * swell), radius, number)
        };
        let mut puffs: Vec<_> = (0..PUFFS).map(puff).collect();
        puffs.sort_by(|a, b| b.0.length().total_cmp(&a.0.length()));
        let card = |(centre, radius, number): (Vec3, f32, f32)| {
            let right = centre.cross(Vec3::Z).normalize_or(Vec3::X);
            let up = right.cross(centre).normalize_or(Vec3::Z);
            // One that is at the eye would only blank the picture.
            let shows = (4.0 * swell).min(0.85) * (centre.length() - 1.0).clamp(0.0, 1.0);
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(
                |(x, y)| {
                    Corner::new(
                        centre + (right * x + up * y) * radius,
                        Vec4::new(x, y, number, shows),
                    )
                },
            )
        };
        puffs.into_iter().flat_map(card).collect()
    }
}
