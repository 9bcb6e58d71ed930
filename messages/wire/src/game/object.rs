//! An object as the server describes it, and where it is.

use glam::{Quat, Vec3};
use types::{DataId, ObjectId, Position};

use super::{Counter, ModelData, Movement, WeenieDesc};
use crate::codec::{Reader, Result, Wire, Writer, flag, layout};

layout! {
    #[derive(Default)]
    pub struct ObjectDesc {
        pub guid: ObjectId,
        pub model: ModelData,
        pub physics: PhysicsDesc,
        pub weenie: WeenieDesc,
    }
}

layout! {
    #[derive(Copy, Default, Eq)]
    pub struct Counters {
        pub position: Counter,
        pub movement: Counter,
        pub state: Counter,
        pub vector: Counter,
        pub teleport: Counter,
        pub server_control: Counter,
        pub force_position: Counter,
        pub visual: Counter,
        pub instance: Counter,
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct PhysicsState: u32 {
        const STATIC = 0x1;
        const ETHEREAL = 0x4;
        const REPORT_COLLISIONS = 0x8;
        const IGNORE_COLLISIONS = 0x10;
        const NO_DRAW = 0x20;
        const MISSILE = 0x40;
        const PUSHABLE = 0x80;
        const ALIGN_TO_PATH = 0x100;
        const PATH_CLIPPED = 0x200;
        const GRAVITY = 0x400;
        const LIT = 0x800;
        const EMITTER = 0x1000;
        const HIDDEN = 0x4000;
        const SCRIPTED_COLLISION = 0x8000;
        const HAS_PHYSICS_BSP = 0x1_0000;
        const INELASTIC = 0x2_0000;
        const DEFAULT_ANIMATION = 0x4_0000;
        const DEFAULT_SCRIPT = 0x8_0000;
        const CLOAKED = 0x10_0000;
        const COLLIDES_AS_SCENERY = 0x20_0000;
        const EDGE_SLIDE = 0x40_0000;
        const SLEDDING = 0x80_0000;
        const FROZEN = 0x100_0000;
    }
}

impl PhysicsState {
    pub const PLAYER: Self = Self::from_bits_retain(0x40_0408);
    pub const PLAYER_IN_PORTAL_SPACE: Self = Self::from_bits_retain(0x40_4410);
}

impl Wire for PhysicsState {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        from.get().map(Self::from_bits_retain)
    }

    fn write(&self, to: &mut Writer) {
        to.put(&self.bits());
    }
}

layout! {
    /// The other end of a holding, and the holding location on the holder.
    #[derive(Copy, Eq)]
    pub struct Attachment {
        pub guid: ObjectId,
        pub location: u32,
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PhysicsDesc {
    pub state: PhysicsState,
    pub movement: Option<Movement>,
    /// Whether `movement` was the object's own doing.
    pub autonomous: bool,
    /// The resting pose. It is not sent along with a `movement`.
    pub placement: Option<u32>,
    /// Absent for things in a pack.
    pub position: Option<Position>,
    pub motion_table: Option<DataId>,
    pub sound_table: Option<DataId>,
    pub effect_table: Option<DataId>,
    pub setup: Option<DataId>,
    pub parent: Option<Attachment>,
    pub children: Vec<Attachment>,
    pub scale: Option<f32>,
    pub friction: Option<f32>,
    pub elasticity: Option<f32>,
    pub translucency: Option<f32>,
    pub velocity: Option<Vec3>,
    pub acceleration: Option<Vec3>,
    pub spin: Option<Vec3>,
    /// A script type in the effect table.
    pub default_script: Option<u32>,
    pub default_script_intensity: Option<f32>,
    pub counters: Counters,
}

mod has {
    pub(super) const SETUP: u32 = 0x1;
    pub(super) const MOTION_TABLE: u32 = 0x2;
    pub(super) const VELOCITY: u32 = 0x4;
    pub(super) const ACCELERATION: u32 = 0x8;
    pub(super) const SPIN: u32 = 0x10;
    pub(super) const PARENT: u32 = 0x20;
    pub(super) const CHILDREN: u32 = 0x40;
    pub(super) const SCALE: u32 = 0x80;
    pub(super) const FRICTION: u32 = 0x100;
    pub(super) const ELASTICITY: u32 = 0x200;
    pub(super) const SOUND_TABLE: u32 = 0x800;
    pub(super) const EFFECT_TABLE: u32 = 0x1000;
    pub(super) const SCRIPT: u32 = 0x2000;
    pub(super) const SCRIPT_INTENSITY: u32 = 0x4000;
    pub(super) const POSITION: u32 = 0x8000;
    pub(super) const MOVEMENT: u32 = 0x1_0000;
    pub(super) const PLACEMENT: u32 = 0x2_0000;
    pub(super) const TRANSLUCENCY: u32 = 0x4_0000;
}

impl PhysicsDesc {
    fn flags(&self) -> u32 {
        flag(self.movement.is_some(), has::MOVEMENT)
            | flag(self.movement.is_none() && self.placement.is_some(), has::PLACEMENT)
            | flag(self.position.is_some(), has::POSITION)
            | flag(self.motion_table.is_some(), has::MOTION_TABLE)
            | flag(self.sound_table.is_some(), has::SOUND_TABLE)
            | flag(self.effect_table.is_some(), has::EFFECT_TABLE)
            | flag(self.setup.is_some(), has::SETUP)
            | flag(self.parent.is_some(), has::PARENT)
            | flag(!self.children.is_empty(), has::CHILDREN)
            | flag(self.scale.is_some(), has::SCALE)
            | flag(self.friction.is_some(), has::FRICTION)
            | flag(self.elasticity.is_some(), has::ELASTICITY)
            | flag(self.translucency.is_some(), has::TRANSLUCENCY)
            | flag(self.velocity.is_some(), has::VELOCITY)
            | flag(self.acceleration.is_some(), has::ACCELERATION)
            | flag(self.spin.is_some(), has::SPIN)
            | flag(self.default_script.is_some(), has::SCRIPT)
            | flag(self.default_script_intensity.is_some(), has::SCRIPT_INTENSITY)
    }
}

impl Wire for PhysicsDesc {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let (flags, state) = from.get::<(u32, _)>()?;
        let set = |bit| flags & bit != 0;
        let movement_length = from.get_if::<u32>(set(has::MOVEMENT))?.unwrap_or(0) as usize;
        let moving = movement_length > 0;
        let physics = Self {
            state,
            movement: from.section(movement_length)?.get_if(moving)?,
            autonomous: from.get_if(moving)?.unwrap_or(false),
            placement: from.get_if(set(has::PLACEMENT) && !set(has::MOVEMENT))?,
            position: from.get_if(set(has::POSITION))?,
            motion_table: from.get_if(set(has::MOTION_TABLE))?,
            sound_table: from.get_if(set(has::SOUND_TABLE))?,
            effect_table: from.get_if(set(has::EFFECT_TABLE))?,
            setup: from.get_if(set(has::SETUP))?,
            parent: from.get_if(set(has::PARENT))?,
            children: from.get_if(set(has::CHILDREN))?.unwrap_or_default(),
            scale: from.get_if(set(has::SCALE))?,
            friction: from.get_if(set(has::FRICTION))?,
            elasticity: from.get_if(set(has::ELASTICITY))?,
            translucency: from.get_if(set(has::TRANSLUCENCY))?,
            velocity: from.get_if(set(has::VELOCITY))?,
            acceleration: from.get_if(set(has::ACCELERATION))?,
            spin: from.get_if(set(has::SPIN))?,
            default_script: from.get_if(set(has::SCRIPT))?,
            default_script_intensity: from.get_if(set(has::SCRIPT_INTENSITY))?,
            counters: from.get()?,
        };
        from.align();
        Ok(physics)
    }

    fn write(&self, to: &mut Writer) {
        to.put(&self.flags()).put(&self.state);
        match &self.movement {
            Some(movement) => to.section(|to| movement.write(to)).put(&self.autonomous),
            None => to.each(&self.placement),
        };
        to.each(&self.position).each(&self.motion_table).each(&self.sound_table);
        to.each(&self.effect_table).each(&self.setup).each(&self.parent);
        to.each((!self.children.is_empty()).then_some(&self.children));
        to.each(&self.scale).each(&self.friction).each(&self.elasticity).each(&self.translucency);
        to.each(&self.velocity).each(&self.acceleration).each(&self.spin);
        to.each(&self.default_script).each(&self.default_script_intensity);
        to.put(&self.counters).align();
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PositionUpdate {
    pub guid: ObjectId,
    pub position: Position,
    pub on_ground: bool,
    pub velocity: Option<Vec3>,
    pub placement: Option<u32>,
    pub instance: Counter,
    pub counter: Counter,
    pub teleport: Counter,
    pub force_position: Counter,
}

impl PositionUpdate {
    const HAS_VELOCITY: u32 = 0x1;
    const HAS_PLACEMENT: u32 = 0x2;
    const ON_GROUND: u32 = 0x4;
    /// Set when the rotation's w, x, y or z is zero, and so left out.
    const ZERO: [u32; 4] = [0x8, 0x10, 0x20, 0x40];
}

impl Wire for PositionUpdate {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let (guid, flags) = from.get::<(_, u32)>()?;
        let (cell, point) = from.get()?;
        let mut rotation = [0.0; 4];
        for (component, zero) in rotation.iter_mut().zip(Self::ZERO) {
            *component = from.get_if(flags & zero == 0)?.unwrap_or(0.0);
        }
        let [w, x, y, z] = rotation;
        Ok(Self {
            guid,
            position: Position { cell, point, rotation: Quat::from_xyzw(x, y, z, w) },
            on_ground: flags & Self::ON_GROUND != 0,
            velocity: from.get_if(flags & Self::HAS_VELOCITY != 0)?,
            placement: from.get_if(flags & Self::HAS_PLACEMENT != 0)?,
            instance: from.get()?,
            counter: from.get()?,
            teleport: from.get()?,
            force_position: from.get()?,
        })
    }

    fn write(&self, to: &mut Writer) {
        let [x, y, z, w] = self.position.rotation.to_array();
        let rotation = [w, x, y, z];
        let zeros = rotation.iter().zip(Self::ZERO).map(|(&value, bit)| flag(value == 0.0, bit));
        let flags = zeros.sum::<u32>()
            | flag(self.velocity.is_some(), Self::HAS_VELOCITY)
            | flag(self.placement.is_some(), Self::HAS_PLACEMENT)
            | flag(self.on_ground, Self::ON_GROUND);
        to.put(&self.guid).put(&flags).put(&self.position.cell).put(&self.position.point);
        to.each(rotation.iter().filter(|&&value| value != 0.0));
        to.each(&self.velocity).each(&self.placement);
        to.put(&[self.instance, self.counter, self.teleport, self.force_position]);
    }
}
