//! People and animals.

mod animals;
mod body;
mod moves;
mod wardrobe;

pub(super) use animals::all as animals;
use content::Look;
use dat::{Frame, HookAction, Location, PhysicsScriptTable, ScriptChoice, ScriptMod};
use glam::{Quat, vec3};
use types::DataId;

use super::{Named, builder::AssetBuilder, effects, model::Model, sound};
use body::{Cloth, FOREARMS, JOINTS, RIGHT};

const RIGHT_HAND: u32 = 1;

/// The effects that clients play as a body leaves by portal and as it arrives.
const HIDE: u32 = 0x76;
const REAPPEAR: u32 = 0x75;

pub(super) struct People {
    pub players: Vec<Look>,
    pub townsfolk: Named<Look>,
}

/// One figure, and all the ways to dress it.
pub(super) fn people(builder: &mut AssetBuilder<'_>) -> People {
    let cloth = Cloth::weave(builder);
    let parts = body::parts(&cloth);
    let frames = moves::standing().frames(&JOINTS);
    let mut model = Model::default().walking(0.48, &[0.475, 1.35]);
    for (mesh, frame) in parts.iter().zip(frames) {
        model = model.part(mesh.store(builder.records), mesh, frame);
    }
    // Turned back by the bend of the elbow, so that a staff stands upright.
    let grip = Frame { origin: vec3(0.0, 0.01, -0.3), orientation: Quat::from_rotation_x(-0.25) };
    let part_id = FOREARMS[RIGHT] as i32;
    model.setup.holding_locations = vec![Location { key: RIGHT_HAND, part_id, frame: grip }];
    model.setup.height = 1.835;
    model.setup.default_motion_table = moves::table(builder);
    model.setup.default_sound_table = sound::body(builder);
    model.setup.default_script_table = comings_and_goings(builder);
    let setup = model.store(builder);
    wardrobe::dress(builder, setup, &cloth)
}

fn comings_and_goings(builder: &mut AssetBuilder<'_>) -> DataId {
    let sparks = effects::emit(effects::burst(builder, 0xB48CFF, 1.2), [0.0, 0.0, 1.0]);
    let mut fade = |key, start: f32| {
        let fade = HookAction::Transparent { start, end: 1.0 - start, time: 0.6 };
        let script_id = effects::script(builder, &[fade, sparks]);
        ScriptChoice { key, scripts: vec![ScriptMod { r#mod: 1.0, script_id }] }
    };
    let script_table = vec![fade(REAPPEAR, 1.0), fade(HIDE, 0.0)];
    builder.records.add(|id| PhysicsScriptTable { id, script_table })
}
