//! Things that happen at a frame of an animation or a step of a script.

use glam::Vec3;
use serde_json::Value;
use types::DataId;

use super::Frame;
use crate::{
    codec::{Codec, Input, Output, Plain, ShortId, layout, object},
    error::{Fault, Problem},
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hook {
    /// 1 fires only when playing forward, -1 only backward, 0 either way.
    pub direction: i32,
    pub action: HookAction,
}

impl Hook {
    /// The `part_index` that means the object itself.
    pub const WHOLE_OBJECT: u32 = u32::MAX;
}

impl From<HookAction> for Hook {
    fn from(action: HookAction) -> Self {
        Self { direction: 0, action }
    }
}

macro_rules! hook_actions {
    ($(
        $(#[$attribute:meta])*
        $number:literal $action:ident $({ $($field:ident: $type:ty $(=> $codec:expr)?),* })?,
    )*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub enum HookAction {
            $($(#[$attribute])* $action $({ $($field: $type),* })?,)*
        }

        impl Codec<Hook> for Plain {
            fn read(&self, input: &mut Input<'_>) -> Result<Hook, Fault> {
                let (hook_type, direction) = (input.read::<u32>()?, input.read::<i32>()?);
                let action = match hook_type {
                    $($number => HookAction::$action $({$(
                        $field: Codec::<$type>::read(&layout!(@codec $($codec)?), input)?
                    ),*})?,)*
                    // Hooks carry no length, so there is no skipping one.
                    value => return Err(Problem::Unknown { what: "hook type", value }.into()),
                };
                input.align().map(|()| Hook { direction, action })
            }

            fn write(&self, hook: &Hook, output: &mut Output) -> Result<(), Fault> {
                match &hook.action {$(
                    HookAction::$action $({ $($field),* })? => {
                        output.write::<[i32; 2]>(&[$number, hook.direction])?;
                        $($(Codec::<$type>::write(&layout!(@codec $($codec)?), $field, output)?;)*)?
                    }
                )*}
                output.align();
                Ok(())
            }

            fn json(&self, hook: &Hook) -> Value {
                object(match &hook.action {$(
                    HookAction::$action $({ $($field),* })? => vec![
                        ("hook_type", Value::from($number)),
                        ("direction", Value::from(hook.direction)),
                        $($((stringify!($field), Codec::<$type>::json(&Plain, $field)),)*)?
                    ],
                )*})
            }
        }
    };
}

hook_actions! {
    #[default]
    0 NoOp,
    1 Sound { wave_id: DataId },
    2 SoundTable { sound_type: u32 },
    3 Attack {
        part_index: u32, left_x: f32, left_y: f32, right_x: f32, right_y: f32, radius: f32,
        height: f32
    },
    4 AnimationDone,
    5 ReplaceObject { part_index: u8, part_id: DataId => ShortId(0x0100_0000) },
    6 Ethereal { ethereal: u32 },
    7 TransparentPart { part_index: u32, start: f32, end: f32, time: f32 },
    8 Luminous { start: f32, end: f32, time: f32 },
    9 LuminousPart { part_index: u32, start: f32, end: f32, time: f32 },
    10 Diffuse { start: f32, end: f32, time: f32 },
    11 DiffusePart { part_index: u32, start: f32, end: f32, time: f32 },
    12 Scale { end: f32, time: f32 },
    /// Replaces the object's emitter of this id; id 0 always adds one.
    13 CreateParticle { emitter_info_id: DataId, part_index: u32, offset: Frame, emitter_id: u32 },
    14 DestroyParticle { emitter_id: u32 },
    /// Lets the emitter's particles finish.
    15 StopParticle { emitter_id: u32 },
    16 NoDraw { no_draw: u32 },
    17 DefaultScript,
    18 DefaultScriptPart { part_index: u32 },
    /// Queues a script after a random delay of up to `pause` seconds.
    19 CallPES { script_id: DataId, pause: f32 },
    20 Transparent { start: f32, end: f32, time: f32 },
    21 SoundTweaked { wave_id: DataId, probability: f32, priority: f32, volume: f32 },
    22 SetOmega { axis: Vec3 },
    23 TextureVelocity { u_speed: f32, v_speed: f32 },
    24 TextureVelocityPart { part_index: u32, u_speed: f32, v_speed: f32 },
    25 SetLight { lights_on: u32 },
    /// Yields to an emitter that already has this id.
    26 CreateBlockingParticle {
        emitter_info_id: DataId, part_index: u32, offset: Frame, emitter_id: u32
    },
}
