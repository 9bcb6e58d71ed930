//! A motion table, indexed and joined to its animations.
//!
//! Whatever the table lacks, a body can still stand, walk, run, sidestep and turn: it just holds
//! its pose while it does.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock},
};

use dat::{Animation, MotionTable};
use glam::Vec3;
use rules::athletics;
use types::DataId;
use wire::MotionCommand;

use super::sequence::Clip;

/// What a human's table gives, for tables that give nothing.
const PLAIN_WALK: Vec3 = Vec3::new(0.0, athletics::WALK_SPEED, 0.0);
const PLAIN_RUN: Vec3 = Vec3::new(0.0, athletics::RUN_SPEED, 0.0);
const PLAIN_SIDESTEP: Vec3 = Vec3::new(athletics::SIDESTEP_SPEED, 0.0, 0.0);
const PLAIN_TURN: Vec3 = Vec3::new(0.0, 0.0, -1.5);

/// One entry of the table: a cycle, a link or a modifier.
#[derive(Debug, Default)]
pub(super) struct Motion {
    pub clips: Vec<Clip>,
    pub velocity: Vec3,
    pub omega: Vec3,
    pub refuses_modifiers: bool,
    pub only_from_rest: bool,
}

impl Motion {
    fn join(stored: &dat::Motion, animation: &impl Fn(DataId) -> Option<Arc<Animation>>) -> Self {
        let clip = |part: &dat::AnimRef| {
            Clip::new(animation(part.anim_id)?, part.low_frame, part.high_frame, part.framerate)
        };
        let finite = |vector: Vec3| if vector.is_finite() { vector } else { Vec3::ZERO };
        Self {
            clips: stored.anims.iter().filter_map(clip).collect(),
            velocity: finite(stored.velocity),
            omega: finite(stored.omega),
            refuses_modifiers: stored.bitfield & dat::Motion::CLEARS_MODIFIERS != 0,
            only_from_rest: stored.bitfield & dat::Motion::ONLY_FROM_IDLE != 0,
        }
    }

    /// Metres a second straight ahead, at speed 1.
    pub(super) fn pace(&self) -> f32 {
        self.velocity.y + self.clips.last().map_or(0.0, Clip::pace)
    }
}

#[derive(Debug)]
pub struct MotionSet {
    default_style: MotionCommand,
    rests: HashMap<MotionCommand, MotionCommand>,
    cycles: HashMap<u32, Motion>,
    modifiers: HashMap<u32, Motion>,
    links: HashMap<(u32, MotionCommand), Motion>,
}

fn key(style: MotionCommand, command: MotionCommand) -> u32 {
    MotionTable::key(style.0, command.0)
}

fn styleless_key(command: MotionCommand) -> u32 {
    MotionTable::key(0, command.0)
}

impl MotionSet {
    pub fn new(table: &MotionTable, animation: impl Fn(DataId) -> Option<Arc<Animation>>) -> Self {
        let join = |stored: &dat::Motion| Motion::join(stored, &animation);
        let keyed = |all: &[dat::Motion]| all.iter().map(|one| (one.key, join(one))).collect();
        let links = table.links.iter().flat_map(|group| {
            group.motions.iter().map(|link| ((group.key, MotionCommand(link.key)), join(link)))
        });
        let rests = table.style_defaults.iter();
        Self {
            default_style: MotionCommand(table.default_style),
            rests: rests.map(|pair| (MotionCommand(pair.key), MotionCommand(pair.value))).collect(),
            cycles: keyed(&table.cycles),
            modifiers: keyed(&table.modifiers),
            links: links.collect(),
        }
        .with_gaps_filled()
    }

    /// For a body with no motion table.
    pub fn plain() -> Arc<Self> {
        static PLAIN: LazyLock<Arc<MotionSet>> = LazyLock::new(|| {
            let default_style = MotionCommand::NON_COMBAT.0;
            Arc::new(MotionSet::new(&MotionTable { default_style, ..Default::default() }, |_| None))
        });
        Arc::clone(&PLAIN)
    }

    fn with_gaps_filled(mut self) -> Self {
        let style = self.default_style;
        let rest = *self.rests.entry(style).or_insert(MotionCommand::READY);
        self.cycles.entry(key(style, rest)).or_default();
        for (gait, velocity) in
            [(MotionCommand::WALK_FORWARD, PLAIN_WALK), (MotionCommand::RUN_FORWARD, PLAIN_RUN)]
        {
            let cycle = self.cycles.entry(key(style, gait)).or_default();
            if cycle.pace() == 0.0 {
                cycle.velocity = velocity;
            }
        }
        for (command, velocity, omega) in [
            (MotionCommand::SIDESTEP_RIGHT, PLAIN_SIDESTEP, Vec3::ZERO),
            (MotionCommand::TURN_RIGHT, Vec3::ZERO, PLAIN_TURN),
        ] {
            let plain = Motion { velocity, omega, ..Motion::default() };
            self.modifiers.entry(styleless_key(command)).or_insert(plain);
        }
        self
    }

    pub(super) fn default_style(&self) -> MotionCommand {
        self.default_style
    }

    /// The substate that a style returns to; `None` for a style the table does not have.
    pub(super) fn rest(&self, style: MotionCommand) -> Option<MotionCommand> {
        self.rests.get(&style).copied()
    }

    pub(super) fn cycle(&self, style: MotionCommand, substate: MotionCommand) -> Option<&Motion> {
        let cycle_in = |style| self.cycles.get(&key(style, substate));
        cycle_in(style).or_else(|| cycle_in(self.default_style))
    }

    pub(super) fn modifier(&self, style: MotionCommand, command: MotionCommand) -> Option<&Motion> {
        let styled = self.modifiers.get(&key(style, command));
        styled.or_else(|| self.modifiers.get(&styleless_key(command)))
    }

    pub(super) fn link(
        &self,
        style: MotionCommand,
        from: MotionCommand,
        to: MotionCommand,
    ) -> Option<&Motion> {
        self.links.get(&(key(style, from), to)).or_else(|| self.links.get(&(style.0 << 16, to)))
    }

    /// The link to play backwards when either end moves in reverse.
    pub(super) fn reverse_link(
        &self,
        style: MotionCommand,
        from: MotionCommand,
        to: MotionCommand,
    ) -> Option<&Motion> {
        let opposite = self.links.get(&(key(style, to), from));
        opposite.or_else(|| self.links.get(&(key(style, from), self.rest(style)?)))
    }
}
