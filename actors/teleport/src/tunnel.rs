//! The tunnel: a Setup animated at 40 frames a second, under a camera that keeps rolling.

use std::{f32::consts::TAU, sync::Arc, time::Duration};

use client::audio::Sound;
use dat::{Animation, Frame, HookAction, ui_assets};
use glam::FloatExt;
use world::{
    Assets,
    snapshot::{Tunnel, TunnelScene},
};

use crate::retail;

/// Follows the master id map. A missing link costs one warning, and the tunnel is then black.
pub(crate) fn load(assets: &Assets) -> Option<Arc<TunnelScene>> {
    let find = |key| {
        let id = assets.mapped_id(ui_assets::GROUP, key);
        id.inspect_err(|error| tracing::warn!("the portal tunnel is incomplete: {error}")).ok()
    };
    let model = assets.model(find(ui_assets::TUNNEL_SETUP)?)?;
    let animation = find(ui_assets::TUNNEL_ANIMATION).and_then(|id| assets.record(id));
    Some(Arc::new(TunnelScene { model, animation }))
}

/// One trip down the tunnel.
pub(crate) struct TunnelTrip {
    rng: fastrand::Rng,
    roll: Roll,
    frames_heard: u32,
}

#[derive(Default)]
struct Roll {
    from: f32,
    to: f32,
    began: Duration,
    ends: Duration,
}

impl TunnelTrip {
    pub(crate) fn new(seed: u64) -> Self {
        Self { rng: fastrand::Rng::with_seed(seed), roll: Roll::default(), frames_heard: 0 }
    }

    pub(crate) fn view(&mut self, scene: Option<&Arc<TunnelScene>>, time: Duration) -> Tunnel {
        let parts = scene.map(|scene| pose(scene, time)).unwrap_or_default();
        Tunnel { scene: scene.cloned(), parts, roll: self.roll_at(time) }
    }

    /// The sound hooks, such as the drone, of the frames played since this was last asked.
    pub(crate) fn sounds(&mut self, scene: &TunnelScene, time: Duration) -> Vec<Sound> {
        let played = retail::frames_in(time) + 1;
        let unheard = std::mem::replace(&mut self.frames_heard, played)..played;
        let Some(animation) = &scene.animation else { return Vec::new() };
        let hooks = unheard.filter_map(|n| looped_frame(animation, n)).flat_map(|f| &f.hooks);
        hooks
            .filter_map(|hook| match hook.action {
                HookAction::Sound { wave_id } => Some(Sound::Wave { id: wave_id, volume: 1.0 }),
                HookAction::SoundTweaked { wave_id, volume, .. } => {
                    Some(Sound::Wave { id: wave_id, volume })
                }
                _ => None,
            })
            .collect()
    }

    fn roll_at(&mut self, time: Duration) -> f32 {
        while time >= self.roll.ends {
            let Roll { to: from, ends: began, .. } = self.roll;
            let lasts = Duration::from_millis(self.rng.u64(600..=1800));
            self.roll = Roll { from, to: self.rng.f32() * TAU, began, ends: began + lasts };
        }
        let Roll { from, to, began, ends } = self.roll;
        from.lerp(to, retail::ease(time.saturating_sub(began).div_duration_f32(ends - began)))
    }
}

fn pose(scene: &TunnelScene, time: Duration) -> Vec<Frame> {
    let frame = scene.animation.as_deref().and_then(|a| looped_frame(a, retail::frames_in(time)));
    let posed = |index: usize| frame?.frames.get(index).copied();
    scene.model.parts.iter().enumerate().map(|(i, part)| posed(i).unwrap_or(part.rest)).collect()
}

/// The loop leaves out frame 0.
fn looped_frame(animation: &Animation, played: u32) -> Option<&dat::AnimFrame> {
    let looped = animation.part_frames.get(1..)?;
    looped.get((played as usize).checked_rem(looped.len())?)
}
