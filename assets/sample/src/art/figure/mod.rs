//! People and animals.

mod animals;
mod body;
mod face;
mod fighting;
pub(super) mod garments;
mod hair;
mod head;
mod heritage;
mod motions;
mod moves;
mod wardrobe;

pub(super) use animals::all as animals;
use content::{Grip, Look};
use dat::{Frame, HookAction, Location, PhysicsScriptTable, ScriptChoice, Setup};
use glam::{Quat, vec3};
use types::DataId;

use super::{Named, builder::AssetBuilder, effects, model::Model, reactions::Reactions, sound};
use crate::mesh::Mesh;
use body::{Cloth, FOREARMS, JOINTS, LEFT, RIGHT};
use face::Face;
pub use heritage::{Bodies, Traits};

/// The effects that clients play as a body leaves by portal and as it arrives.
const HIDE: u32 = 0x76;
const REAPPEAR: u32 = 0x75;

pub(super) struct People {
    pub players: Vec<Look>,
    pub townsfolk: Named<Look>,
    pub bodies: Bodies,
    pub wearer: Wearer,
}

/// What garments are made to fit.
pub(super) struct Wearer {
    pub palette: DataId,
    pub setups: [DataId; 2],
    pub hand: Mesh,
}

/// One figure, and all the ways to dress it.
pub(super) fn people(builder: &mut AssetBuilder<'_>, reactions: &Reactions) -> People {
    let cloth = Cloth::weave(builder);
    let face = Face::plain(builder, cloth.palette);
    let head = [head::MAN.mesh(&cloth, &face), hair::short(&cloth), head::NOSES[0].mesh(&cloth)];
    let parts = body::parts(&cloth, head);
    let frames = moves::standing().frames(&JOINTS);
    let mut model = Model::default().walking(0.48, &[0.475, 1.35]);
    for (mesh, frame) in parts.iter().zip(frames) {
        model = model.part(mesh.rounded().store(builder.records), mesh, frame);
    }
    model.setup.holding_locations = holding_locations();
    model.setup.height = 1.835;
    model.setup.default_motion_table = motions::table(builder);
    model.setup.default_sound_table = sound::body(builder, &reactions.sounds);
    let script_table =
        [comings_and_goings(builder), reactions.scripts(builder, model.setup.height, 0xE03020)]
            .concat();
    model.setup.default_script_table =
        builder.records.add(|id| PhysicsScriptTable { id, script_table });
    let mut woman = model.clone();
    woman.setup.flags |= Setup::HAS_SCALES;
    woman.setup.default_scale = (0..JOINTS.len()).map(body::womanly_scale).collect();
    let tables = model.setup.clone();
    let setups = [model, woman].map(|model| model.store(builder));

    let (players, townsfolk) = wardrobe::dress(builder, setups, &cloth, &face);
    let wearer = Wearer { palette: cloth.palette, setups, hand: body::hand(&cloth) };
    People {
        players,
        townsfolk,
        bodies: Bodies::new(builder, setups, &tables, &cloth, &face),
        wearer,
    }
}

fn holding_locations() -> Vec<Location> {
    // Turned back by the bend of the elbow, so that a staff stands upright.
    let orientation = Quat::from_rotation_x(-0.25);
    let (palm, outer_arm) = (vec3(0.0, 0.01, -0.3), vec3(-0.075, 0.02, -0.16));
    let places = [
        (Grip::RIGHT_HAND, RIGHT, palm),
        (Grip::BOW, LEFT, palm),
        (Grip::SHIELD, LEFT, outer_arm),
        (Grip::OFF_HAND, LEFT, palm),
    ];
    let location = |(grip, side, origin): (Grip, usize, _)| Location {
        key: grip.location,
        part_id: FOREARMS[side] as i32,
        frame: Frame { origin, orientation },
    };
    places.map(location).into()
}

fn comings_and_goings(builder: &mut AssetBuilder<'_>) -> Vec<ScriptChoice> {
    let sparks = effects::emit(effects::burst(builder, 0xB48CFF, 1.2), [0.0, 0.0, 1.0]);
    let mut fade = |key, start: f32| {
        let fade = HookAction::Transparent { start, end: 1.0 - start, time: 0.6 };
        effects::choice(builder, key, &[fade, sparks])
    };
    vec![fade(REAPPEAR, 1.0), fade(HIDE, 0.0)]
}
