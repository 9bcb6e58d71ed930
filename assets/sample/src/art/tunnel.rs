//! Portal space.

use std::f32::consts::TAU;

use dat::{Frame, HookAction};
use glam::{Vec2, Vec3, Vec4, vec2};
use types::DataId;

use super::{
    builder::{AssetBuilder, Blend},
    effects::halo,
    model::Model,
    paint::{ramp, rgb, streaks},
    rig::{Joint, Pose, animate},
    sound,
};
use crate::mesh::{Corner, Material, Mesh, Point, Sides, mesh};

/// On the line along which clients look down the tunnel.
const AXIS: Point = [0.24, 0.0, 0.88];
const JOINTS: [Joint; 3] = [(None, AXIS); 3];
const BEHIND: f32 = -5.0;
const LENGTH: f32 = 45.0;

/// Two tubes with spiral streaks. Turning them, like a barber's pole, looks like rushing forward,
/// and a whole turn loops with no jump.
pub(super) fn store(builder: &mut AssetBuilder<'_>) -> (DataId, DataId) {
    let clouds = builder.luminous(Blend::Over, 256, &|uv| {
        let depth = 0.6 * streaks(uv, 7, 3, 1) + 0.4 * streaks(uv, 23, 5, 2);
        let colour = rgb(0x120838).lerp(rgb(0x6438D0), ramp(0.25, 0.7, depth));
        colour.lerp(rgb(0xF0A8FF), ramp(0.65, 0.95, depth)).extend(1.0)
    });
    let sparks = builder.luminous(Blend::Add, 256, &|uv| {
        Vec4::from((rgb(0x58C8FF), 0.8 * ramp(0.72, 0.98, streaks(uv, 36, 4, 3))))
    });
    let mut light = mesh();
    light.card(halo(builder, 0xC8B4FF), Vec3::Y * 12.0, Vec3::X * 2.6, Vec3::Z * 2.6);

    let mut model = Model::default();
    for part in [tube(clouds, 2.6, 0.5), tube(sparks, 1.7, 0.25), light] {
        model = model.part(part.store(builder.records), &part, Frame::at(AXIS.into()));
    }
    let drone = sound::drone(builder);
    let hum =
        HookAction::SoundTweaked { wave_id: drone, probability: 1.0, priority: 1.0, volume: 0.3 };
    let spin = |phase: f32| {
        Pose::rest(&JOINTS).turn(0, [0.0, TAU * phase, 0.0]).turn(1, [0.0, 2.0 * TAU * phase, 0.0])
    };
    // Four seconds make the 120 frames that clients expect.
    (model.store(builder), animate(builder, &JOINTS, 4.0, &[(0.02, hum)], &spin).anim_id)
}

/// Narrows to a point ahead. Its texture winds round it `twist` times in each ten metres.
fn tube(material: Material, radius: f32, twist: f32) -> Mesh {
    const SIDES: u32 = 20;
    const RINGS: u32 = 10;
    let corner = |(side, ring): (u32, u32)| {
        let (around, along) = (side as f32 / SIDES as f32, ring as f32 / RINGS as f32);
        let out = Vec2::from_angle(TAU * around.fract());
        let (y, at) = (BEHIND + LENGTH * along, out * radius * (1.0 - along * along));
        let uv = vec2(around - twist * y / 10.0, y / 20.0);
        Corner { position: Vec3::new(at.x, y, at.y), normal: -Vec3::new(out.x, 0.0, out.y), uv }
    };
    let mut tube = mesh();
    for (ring, side) in (0..RINGS).flat_map(|ring| (0..SIDES).map(move |side| (ring, side))) {
        let quad = [(side, ring), (side + 1, ring), (side + 1, ring + 1), (side, ring + 1)];
        tube.mapped(material, &quad.map(corner), Sides::Front);
    }
    tube
}
