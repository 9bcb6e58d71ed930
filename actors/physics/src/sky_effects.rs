//! Plays the scripts of the sky that the player is under, round the player.

use std::{collections::BTreeMap, sync::Arc};

use types::{DataId, Position};
use world::snapshot::{RenderSnapshot, Skies};

use crate::animated::{AnimatedModel, AnimationContext};

#[derive(Default)]
pub(crate) struct SkyEffects {
    pub skies: Option<Arc<Skies>>,
    playing: BTreeMap<DataId, AnimatedModel>,
    at: Position,
}

impl SkyEffects {
    /// Under a roof they stop, since particles know nothing of walls.
    pub(crate) fn advance(
        &mut self,
        seconds: f32,
        player: Position,
        context: &mut AnimationContext,
    ) {
        let skies = self.skies.as_ref().filter(|_| !player.cell.is_indoors());
        let scripts = skies.map_or(&[][..], |it| &it.over(player.landblock()).scripts);
        self.playing.retain(|script, _| scripts.contains(script));
        self.at = Position { rotation: Default::default(), ..player };
        for &script in scripts {
            let start = || {
                let mut effect = AnimatedModel::unseen();
                effect.scripts.play(script);
                effect
            };
            self.playing.entry(script).or_insert_with(start).advance(seconds, &self.at, context);
        }
    }

    pub(crate) fn add_to(&self, snapshot: &mut RenderSnapshot, ahead: f32) {
        snapshot.particles.extend(self.playing.values().flat_map(|it| it.clouds(self.at, ahead)));
    }
}
