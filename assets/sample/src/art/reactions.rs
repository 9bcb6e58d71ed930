//! What shows on any body, and is heard from it, when it is struck or has a spell cast on it.

use content::cue;
use dat::{HookAction, ScriptChoice, SoundNode};
use types::DataId;

use super::{builder::AssetBuilder, effects, sound};

/// What a spell shows on its target. The numbers are effect types too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SpellEffect {
    Strengthen = 0x06,
    Weaken = 0x07,
    Heal = 0x1F,
    Drain = 0x20,
    Protect = 0x2B,
}

pub(super) struct Reactions {
    pub sounds: Vec<SoundNode>,
    /// Each with its emitter, the share of a body's height at which that starts, and its sound.
    effects: Vec<(u32, DataId, f32, DataId)>,
}

impl Reactions {
    pub(super) fn store(builder: &mut AssetBuilder<'_>) -> Self {
        use SpellEffect as S;
        let [rising, sinking, fizzle, fanfare] = sound::magic(builder);
        let mut up = |key, colour, sound| (key, effects::spiral(builder, colour, 1.7), 0.05, sound);
        let mut effects = vec![
            up(S::Strengthen as u32, 0xFFB040, rising),
            up(S::Heal as u32, 0x50F070, rising),
            up(S::Protect as u32, 0x50A0FF, rising),
            up(cue::LEVEL_UP_EFFECT, 0xFFF090, fanfare),
        ];
        let mut down = |key, colour| (key, effects::spiral(builder, colour, -1.2), 1.1, sinking);
        effects.extend([down(S::Weaken as u32, 0xA040F0), down(S::Drain as u32, 0xF03040)]);
        effects.push((cue::FIZZLE_EFFECT, effects::burst(builder, 0x909090, 0.6), 0.7, fizzle));
        Self { sounds: sound::blows(builder), effects }
    }

    /// For a body of this height, which bleeds this colour.
    pub(super) fn scripts(
        &self,
        builder: &mut AssetBuilder<'_>,
        height: f32,
        blood: u32,
    ) -> Vec<ScriptChoice> {
        let splatter =
            effects::emit(effects::burst(builder, blood, 0.7), [0.0, 0.1, 0.65 * height]);
        let mut scripts = vec![effects::choice(builder, cue::SPLATTER_EFFECT, &[splatter])];
        for &(key, emitter, share, wave_id) in &self.effects {
            let actions =
                [effects::emit(emitter, [0.0, 0.0, share * height]), HookAction::Sound { wave_id }];
            scripts.push(effects::choice(builder, key, &actions));
        }
        scripts
    }
}
