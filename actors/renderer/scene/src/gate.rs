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
/// Ripples fade over this last stretch, so that the view does not change with the step through.
const FADE_WITHIN: f32 = 3.0;
/// From behind a gate is nearly clear, since the camera follows an arriving player through it.
const SHOWS_FROM_BEHIND: f32 = 0.45;

const BURST_SECONDS: f32 = 1.3;
const BURST_LENGTH: f32 = 5.5;
const BURST_RINGS: usize = 12;
/// After the burst, the water takes this long to clear.
const CLEARING_SECONDS: f32 = 0.9;

/// An open gate, measured from the eye.
struct Pool<'a> {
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
            if let Some(passage) = pool.gate.passage().filter(|_| nearer_ones < MAX_FAR_SIDES) {
                is_clear = paint_far_side(painter, view, passage, &window);
            }
            painter.mask(Mask::Seal, BEYOND_A_GATE, &window, Vec4::ZERO);
        }
        painter.sketch(Style::Water, view.level, pool.surface(is_clear));
        painter.sketch(Style::Water, view.level, pool.burst());
    }
}

/// The open gates in view, nearest first.
fn pools<'a>(view: &View<'a>) -> Vec<Pool<'a>> {
    let frame = view.context.frame;
    let frustum = view.camera.frustum(Outline::SCREEN);
    let open = frame.gates.known.iter().filter(|(gate, _)| gate.is_open() && !gate.iris_shut);
    let mut pools: Vec<_> = open
        .filter(|(gate, _)| view.sight.sees(gate.site.origin.cell))
        .map(|(gate, opened)| Pool {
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

impl Pool<'_> {
    /// False for the gate that a far side is seen out of.
    fn is_past(&self, camera: &Camera) -> bool {
        camera.threshold().is_none_or(|plane| plane.dot(self.centre.extend(1.0)) > 0.5)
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
        let rim = Self::rim();
        let corner = |ring: usize, side: usize| {
            let along = ring as f32 / BURST_RINGS as f32;
            let outwards = rim[side % SIDES];
            let churn = (7.0 * outwards.to_angle() + 19.0 * along - 14.0 * self.age).sin();
            let waist = 0.62 + 0.2 * (2.0 * PI * along.sqrt()).cos() + 0.025 * churn * swell;
            let width = waist * (1.0 - along.powi(5)).sqrt();
            // The pool's pattern is wrapped over it, foam at the tip and blue on the flanks.
            let swirl = Vec2::from_angle(3.0 * along + 2.0 * self.age);
            let paint =
                swirl.rotate(outwards) * (0.8 * (1.0 - along).sqrt() + 0.06 * churn * width);
            let point = self.point(outwards * width, 0.05 + along * BURST_LENGTH * swell);
            Corner::new(point, Vec4::new(paint.x, paint.y, 1.0, (4.0 * swell).min(0.9)))
        };
        let quads = (0..BURST_RINGS).flat_map(|ring| (0..SIDES).map(move |side| (ring, side)));
        let steps = [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)];
        quads.flat_map(|(ring, side)| steps.map(|(r, s)| corner(ring + r, side + s))).collect()
    }
}
