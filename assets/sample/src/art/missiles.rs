//! The bolts that spells throw. Each flies along +Y, and bursts where it lands.

use content::cue;
use dat::{Frame, Hook, HookAction, PhysicsScriptTable};
use types::DataId;

use super::{Named, builder::AssetBuilder, effects, model::Model, sound};
use crate::mesh::mesh;

const TRAIL: u32 = 1;

/// Each with its colour and its length in metres.
const BOLTS: [(&str, u32, f32); 5] = [
    ("fire", 0xFF7A1E, 0.3),
    ("frost", 0x80D0FF, 0.7),
    ("acid", 0x70F040, 0.25),
    ("lightning", 0xC080FF, 1.2),
    ("force", 0xF0E0B0, 0.4),
];

pub(super) fn bolts(builder: &mut AssetBuilder<'_>) -> Named<DataId> {
    let [launch, impact] = sound::bolt(builder).map(|wave_id| HookAction::Sound { wave_id });
    let bolt = |(name, colour, length): (_, u32, f32)| {
        let (glow, mut core) = (builder.glowing(colour | 0x80_8080), mesh());
        core.lying(
            mesh().turned(glow, [0.0; 3], 6, &[(0.0, -length), (0.11, 0.0), (0.0, 0.15)]),
            [0.0; 3],
        );
        let (emitter_info_id, sparks) =
            (effects::trail(builder, colour, 1.1), effects::burst(builder, colour, 1.8));
        let trail = HookAction::CreateParticle {
            emitter_info_id,
            part_index: Hook::WHOLE_OBJECT,
            offset: Frame::IDENTITY,
            emitter_id: TRAIL,
        };
        let burst = [
            HookAction::StopParticle { emitter_id: TRAIL },
            effects::emit(sparks, [0.0; 3]),
            impact,
        ];
        let script_table = vec![effects::choice(builder, cue::EXPLODE_EFFECT, &burst)];
        let mut model = Model::of(builder, &core)
            .starting(trail)
            .starting(launch)
            .light([0.0; 3], (colour, 1.0, 6.0));
        model.setup.spheres = vec![dat::Sphere { origin: glam::Vec3::ZERO, radius: 0.1 }];
        model.setup.default_script_table =
            builder.records.add(|id| PhysicsScriptTable { id, script_table });
        (name, model.store(builder))
    };
    BOLTS.map(bolt).into()
}
