//! The part of a thing that is seen and heard: its model, its animation and what its hooks do.
//!
//! An animated model is told where it stands. Live objects, held items and animated statics all have one.

use std::{
    sync::Arc,
    task::{Poll, ready},
};

use animation::{
    Animator, AssetCache, EmitterMount, Emitters, Intent, MotionSet, Ramp, Scripts, Tint, Travel,
};
use client::audio::Sound;
use dat::{Frame, Hook, HookAction, Placement};
use fastrand::Rng;
use glam::{Affine3A, Quat, Vec2, Vec3};
use types::{DataId, Position};
use world::{
    Appearance, Model,
    snapshot::{ModelInstance, PartPose, ParticleCloud},
};

/// What animated models need in order to advance, and where their sounds are collected.
pub(crate) struct AnimationContext {
    pub cache: AssetCache,
    pub rng: Rng,
    pub sounds: Vec<(Position, Sound)>,
    /// While set, idle loops and particles wait, so that two captures of a view are the same.
    pub hold_still: bool,
    /// Until somebody looks through this character's eyes, no particles are made.
    pub is_watched: bool,
}

/// The records that an animated model is made from. A table left as `NONE` is the Setup's.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ModelSpec {
    pub setup: DataId,
    pub appearance: Appearance,
    pub motion_table: DataId,
    pub sound_table: DataId,
    pub effect_table: DataId,
    /// The type and intensity that a DefaultScript hook plays.
    pub default_effect: Option<(u32, f32)>,
}

pub(crate) struct AnimatedModel {
    /// `None` if the files lack it. The entity still moves, unseen.
    pub model: Option<Arc<Model>>,
    pub animator: Animator,
    pub scripts: Scripts,
    pub scale: Ramp,
    /// The object's own, which hooks can add to but not take from.
    pub translucency: f32,
    /// Radians a second about each of its own axes.
    pub spin: Vec3,
    pub no_draw: bool,
    pub ethereal: bool,
    pub lit: bool,
    pub sound_table: DataId,
    /// Parts whose held items a hook has told to play their default effect.
    pub cued_parts: Vec<u32>,
    default_effect: Option<(u32, f32)>,
    emitters: Emitters,
    /// One for each part, but none until a hook has changed one, as few ever do.
    tints: Vec<Tint>,
    due: Vec<HookAction>,
}

impl AnimatedModel {
    /// Pending until the cache has the tables that the spec and the model name.
    pub(crate) fn assemble(
        model: Option<Arc<Model>>,
        spec: &ModelSpec,
        intent: Intent,
        cache: &mut AssetCache,
    ) -> Poll<Self> {
        let setup = model.as_ref().and_then(|model| model.setup.clone()).unwrap_or_default();
        let or_setups = |own: DataId, setups| own.some().unwrap_or(setups);
        let motion_set = cache.motion_set(or_setups(spec.motion_table, setup.default_motion_table));
        let effects = cache.effect_table(or_setups(spec.effect_table, setup.default_script_table));
        let default_animation = ready!(cache.animation(setup.default_animation));
        let (motion_set, effects) = (ready!(motion_set), ready!(effects));

        let mut animated = Self::new(model, motion_set, intent);
        if let Some(animation) = default_animation {
            animated.animator.play_default(animation);
        }
        animated.scripts = Scripts::new(effects);
        animated.scripts.play(setup.default_script);
        animated.sound_table = or_setups(spec.sound_table, setup.default_sound_table);
        animated.default_effect = spec.default_effect;
        Poll::Ready(animated)
    }

    /// Stands in while the records load.
    pub(crate) fn unseen() -> Self {
        Self::new(None, None, Intent::default())
    }

    fn new(model: Option<Arc<Model>>, motion_set: Option<Arc<MotionSet>>, intent: Intent) -> Self {
        let pose: Vec<Frame> =
            model.iter().flat_map(|model| &model.parts).map(|part| part.rest).collect();
        let motion_set = motion_set.unwrap_or_else(MotionSet::plain);
        Self {
            model,
            tints: Vec::new(),
            animator: Animator::new(motion_set, pose, intent),
            scripts: Scripts::default(),
            scale: Ramp::level(1.0),
            translucency: 0.0,
            spin: Vec3::ZERO,
            no_draw: false,
            ethereal: false,
            lit: true,
            sound_table: DataId::NONE,
            cued_parts: Vec::new(),
            default_effect: None,
            emitters: Emitters::default(),
            due: Vec::new(),
        }
    }

    /// Takes one of the Setup's still poses, or its default one if it has no such key.
    pub(crate) fn take_placement(&mut self, key: u32) {
        let Some(setup) = self.model.as_ref().and_then(|model| model.setup.as_ref()) else {
            return;
        };
        let find = |key| setup.placement_frames.iter().find(|placement| placement.key == key);
        if let Some(placement) = find(key).or_else(|| find(Placement::DEFAULT)) {
            self.animator.hold(placement.frames.clone());
            self.due.extend(placement.hooks.iter().map(|hook| hook.action));
        }
    }

    /// Returns how far its animation carries it, in its own frame.
    pub(crate) fn advance(
        &mut self,
        seconds: f32,
        at: &Position,
        context: &mut AnimationContext,
    ) -> Travel {
        self.cued_parts.clear();
        let idle_seconds = if context.hold_still { 0.0 } else { seconds };
        let played = if self.animator.is_idle() { idle_seconds } else { seconds };
        let mut travel = self.animator.advance(played, |hook| self.due.push(hook.action));
        self.scale.advance(seconds);
        self.tints.iter_mut().for_each(|tint| tint.advance(seconds, idle_seconds));
        self.scripts.advance(seconds, &mut context.cache, &mut self.due);
        let mut due = std::mem::take(&mut self.due);
        due.drain(..).for_each(|action| self.perform(action, at, context));
        self.due = due;

        let scale = self.scale.value(0.0);
        let parent = |part| part_position(&self.animator, at, part, scale, 0.0);
        self.emitters.advance(idle_seconds, parent, &mut context.cache, &mut context.rng);
        travel.offset *= scale;
        if self.spin != Vec3::ZERO {
            travel.turn *= Quat::from_scaled_axis(self.spin * idle_seconds);
        }
        travel
    }

    fn perform(&mut self, action: HookAction, at: &Position, context: &mut AnimationContext) {
        use HookAction as A;
        const WHOLE: u32 = Hook::WHOLE_OBJECT;
        let mut sound = |sound| context.sounds.push((*at, sound));
        match action {
            A::Sound { wave_id } => sound(Sound::Wave { id: wave_id, volume: 1.0 }),
            A::SoundTable { sound_type } => {
                sound(Sound::Table { table: self.sound_table, sound_type, volume: None });
            }
            A::SoundTweaked { wave_id, probability, volume, .. } => {
                if context.rng.f32() < probability {
                    sound(Sound::Wave { id: wave_id, volume });
                }
            }
            A::Transparent { start, end, time } => {
                self.tint(WHOLE, |tint| tint.translucency = Ramp::new(start, end, time));
            }
            A::TransparentPart { part_index, start, end, time } => {
                self.tint(part_index, |tint| tint.translucency = Ramp::new(start, end, time));
            }
            A::Luminous { start, end, time } => {
                self.tint(WHOLE, |tint| tint.luminosity = Some(Ramp::new(start, end, time)));
            }
            A::LuminousPart { part_index, start, end, time } => {
                self.tint(part_index, |tint| tint.luminosity = Some(Ramp::new(start, end, time)));
            }
            A::Diffuse { start, end, time } => {
                self.tint(WHOLE, |tint| tint.diffuse = Some(Ramp::new(start, end, time)));
            }
            A::DiffusePart { part_index, start, end, time } => {
                self.tint(part_index, |tint| tint.diffuse = Some(Ramp::new(start, end, time)));
            }
            A::TextureVelocity { u_speed, v_speed } => {
                self.tint(WHOLE, |tint| tint.texture_velocity = Vec2::new(u_speed, v_speed));
            }
            A::TextureVelocityPart { part_index, u_speed, v_speed } => {
                self.tint(part_index, |tint| tint.texture_velocity = Vec2::new(u_speed, v_speed));
            }
            A::CreateParticle { .. } | A::CreateBlockingParticle { .. } if !context.is_watched => {}
            A::CreateBlockingParticle { emitter_id, .. } if self.emitters.has(emitter_id) => {}
            A::CreateParticle {
                emitter_info_id: record,
                part_index: part,
                offset,
                emitter_id: id,
            }
            | A::CreateBlockingParticle {
                emitter_info_id: record,
                part_index: part,
                offset,
                emitter_id: id,
            } => self.emitters.start(EmitterMount { record, id, part, origin: offset.origin }),
            A::DestroyParticle { emitter_id } => self.emitters.destroy(emitter_id),
            A::StopParticle { emitter_id } => self.emitters.stop(emitter_id),
            A::DefaultScript => self.play_default_effect(),
            A::CallPES { script_id, pause } => {
                self.scripts.play_after(script_id, pause.max(0.0) * context.rng.f32());
            }
            A::Scale { end, time } if is_usable_scale(end) => {
                self.scale = Ramp::new(self.scale.value(0.0), end, time);
            }
            A::SetOmega { axis } if axis.length().is_finite() => self.spin = axis,
            A::Ethereal { ethereal } => self.ethereal = ethereal != 0,
            A::NoDraw { no_draw } => self.no_draw = no_draw != 0,
            A::SetLight { lights_on } => self.lit = lights_on != 0,
            A::DefaultScriptPart { part_index } => self.cued_parts.push(part_index),
            // The server decides attacks, and the game's own client ignores ReplaceObject.
            A::Attack { .. } | A::ReplaceObject { .. } | A::AnimationDone | A::NoOp => {}
            A::Scale { .. } | A::SetOmega { .. } => {}
        }
    }

    pub(crate) fn play_default_effect(&mut self) {
        if let Some((kind, intensity)) = self.default_effect {
            self.scripts.play_effect(kind, intensity);
        }
    }

    fn tint(&mut self, part: u32, change: impl Fn(&mut Tint)) {
        self.tints.resize(self.model.as_ref().map_or(0, |it| it.parts.len()), Tint::default());
        match part {
            Hook::WHOLE_OBJECT => self.tints.iter_mut().for_each(change),
            _ => self.tints.get_mut(part as usize).into_iter().for_each(change),
        }
    }

    /// The part that holds things at this location, if the Setup has such a location.
    pub(crate) fn holding_part(&self, location: u32) -> Option<(u32, Frame)> {
        let setup = self.model.as_ref()?.setup.as_ref()?;
        let found = setup.holding_locations.iter().find(|holding| holding.key == location)?;
        Some((found.part_id.cast_unsigned(), found.frame))
    }

    /// Where an item held at this location is.
    pub(crate) fn grip(&self, location: u32, at: &Position, ahead: f32) -> Option<Position> {
        let (part, frame) = self.holding_part(location)?;
        let scale = self.scale.value(ahead);
        Some(shifted(&part_position(&self.animator, at, part, scale, ahead), &frame, scale))
    }

    /// The present frames of the parts that have hulls.
    pub(crate) fn hull_frames(&self) -> impl Iterator<Item = Frame> {
        let parts = self.model.iter().flat_map(|model| &model.parts).enumerate();
        let solid = parts.filter(|(_, part)| part.form.hull().is_some());
        solid.filter_map(|(index, _)| self.animator.part(index, 0.0))
    }

    pub(crate) fn height(&self) -> Option<f32> {
        Some(self.model.as_ref()?.height() * self.scale.value(0.0))
    }

    /// With no object and no cells yet. `None` if there is nothing to draw.
    pub(crate) fn instance(&self, position: Position, ahead: f32) -> Option<ModelInstance> {
        let model = self.model.as_ref().filter(|_| !self.no_draw)?;
        let scale = self.scale.value(ahead);
        let plain = Tint::default();
        let posed = model
            .parts
            .iter()
            .zip(self.tints.iter().chain(std::iter::repeat(&plain)))
            .zip(self.animator.pose(ahead));
        let parts = posed.map(|((part, tint), frame)| PartPose {
            frame: Affine3A::from_scale_rotation_translation(
                part.scale * scale,
                frame.orientation.normalize(),
                frame.origin * scale,
            ),
            opacity: 1.0 - tint.translucency.value(ahead).max(self.translucency).clamp(0.0, 1.0),
            luminosity: tint.luminosity.map(|ramp| ramp.value(ahead)),
            diffuse: tint.diffuse.map(|ramp| ramp.value(ahead)),
            texture_offset: tint.texture_offset(ahead),
        });
        Some(ModelInstance {
            object: None,
            position,
            cells: Vec::new(),
            model: Arc::clone(model),
            parts: parts.collect(),
            lit: self.lit,
            height: model.height() * scale,
            radius: radius(model) * scale,
        })
    }

    pub(crate) fn clouds(&self, at: Position, ahead: f32) -> impl Iterator<Item = ParticleCloud> {
        let scale = self.scale.value(ahead);
        self.emitters
            .clouds(ahead, move |part| part_position(&self.animator, &at, part, scale, ahead))
    }
}

pub(crate) fn is_usable_scale(scale: f32) -> bool {
    (0.001..=1000.0).contains(&scale)
}

/// How far a model reaches sideways, unscaled.
pub(crate) fn radius(model: &Model) -> f32 {
    let stated = model.setup.as_ref().map(|setup| setup.radius);
    stated.filter(|radius| radius.is_finite() && *radius > 0.0).unwrap_or(model.bounds.radius)
}

/// An index that names no part gives the object itself.
fn part_position(
    animator: &Animator,
    at: &Position,
    part: u32,
    scale: f32,
    ahead: f32,
) -> Position {
    animator.part(part as usize, ahead).map_or(*at, |frame| shifted(at, &frame, scale))
}

fn shifted(at: &Position, by: &Frame, scale: f32) -> Position {
    let point = at.point + at.rotation * by.origin * scale;
    Position { point, rotation: (at.rotation * by.orientation).normalize(), ..*at }
}
