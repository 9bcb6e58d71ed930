//! The lamps, fires, spells and open gates that light the outdoors, once it is dark enough to see that.

use glam::Vec3;
use types::{LandblockId, gate::GateView};
use world::{Light, Prop, snapshot::Sky};

use crate::{Camera, frame::FrameContext, lights, outline::Outline};

/// No lamp that is farther from the eye shines, in metres.
const RANGE: f32 = 90.0;
/// The files' lights are made for rooms, where walls are near.
const BOOST: f32 = 3.0;
/// Lamps are at full strength under a sky as dim as the first, and unseen under the second.
const SKY_BRIGHTNESS: [f32; 2] = [0.55, 0.85];

/// An open gate's, measured from its base.
const GATE: Light = Light {
    position: Vec3::new(0.0, 1.5, 2.5),
    color: Vec3::new(0.25, 0.5, 0.9),
    intensity: 14.0,
    falloff: 11.0,
};

/// The nearest few, measured from the eye. Each has faded out by the time that another takes its place.
pub(crate) fn nearest(context: FrameContext, camera: &Camera, sky: &Sky) -> Vec<Light> {
    let (resident, snapshot) = (context.frame.resident, context.snapshot);
    let [dim, bright] = SKY_BRIGHTNESS;
    let brightness = sky.ambient_colour * sky.ambient_level + sky.sun_colour * sky.sun.z.max(0.0);
    let strength = ((bright - brightness.element_sum() / 3.0) / (bright - dim)).min(1.0);
    if strength <= 0.0 {
        return Vec::new();
    }
    let standing = |id: LandblockId| {
        let (shift, props) =
            (camera.shift(id), resident.get(id).into_iter().flat_map(|it| &it.outdoor));
        props.flat_map(Prop::lights).map(move |it| Light { position: it.position + shift, ..it })
    };
    let open = context.frame.gates.known.iter().map(|it| &it.0).filter(|it| it.is_open());
    let shimmer = |gate: &GateView| Light {
        position: camera.eye().offset_to(&gate.site.at(GATE.position)),
        ..GATE
    };
    let figures = snapshot.figures.iter().filter(|it| !it.position.cell.is_indoors());
    let all = camera
        .eye()
        .landblock()
        .around(1)
        .flat_map(standing)
        .chain(lights::of_figures(figures, camera))
        .chain(open.map(shimmer));

    let mut lamps: Vec<_> = all.filter(|it| it.position.length() < RANGE).collect();
    lamps.sort_by(|a, b| a.position.length().total_cmp(&b.position.length()));
    let edge = lamps.get(lights::MAX_AT_ONCE).map_or(RANGE, |it| it.position.length());
    lamps.truncate(lights::MAX_AT_ONCE);
    // Each lamp costs every pixel near it, so those whose light is all out of view are left out.
    let view = camera.frustum(Outline::SCREEN);
    lamps.retain(|it| view.touches(it.position, lights::REACH * it.falloff));
    for lamp in &mut lamps {
        lamp.intensity *= BOOST;
        lamp.color *= strength * (4.0 * (1.0 - lamp.position.length() / edge.max(0.01))).min(1.0);
    }
    lamps
}
