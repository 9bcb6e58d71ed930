//! The rules of a motion table: which animations a command queues, and what state it leaves.

use std::{mem, sync::Arc};

use glam::Vec3;
use wire::MotionCommand;

use super::{
    motion_set::{Motion, MotionSet},
    sequence::Sequence,
};

/// A command and its speed multiplier, which is negative in reverse.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Paced {
    pub command: MotionCommand,
    pub speed: f32,
}

impl Paced {
    pub(super) fn plain(command: MotionCommand) -> Self {
        Self { command, speed: 1.0 }
    }

    fn in_reverse(self) -> bool {
        self.speed < 0.0
    }
}

#[derive(Debug)]
pub(super) struct MotionState {
    pub table: Arc<MotionSet>,
    pub style: MotionCommand,
    pub substate: Paced,
    /// Newest first.
    pub modifiers: Vec<Paced>,
    pub sequence: Sequence,
}

impl MotionState {
    pub(super) fn new(table: Arc<MotionSet>) -> Self {
        let mut state = Self {
            style: table.default_style(),
            table,
            substate: Paced::plain(MotionCommand::READY),
            modifiers: Vec::new(),
            sequence: Sequence::default(),
        };
        state.substate = state.rest();
        state.start_cycle();
        state.sum_velocities();
        state
    }

    pub(super) fn rest(&self) -> Paced {
        Paced::plain(self.table.rest(self.style).unwrap_or(MotionCommand::READY))
    }

    /// False if the table has no such motion, or does not allow it now.
    pub(super) fn perform(&mut self, motion: Paced) -> bool {
        let command = motion.command;
        let accepted = (command.is_style() && self.change_style(command))
            || (command.is_substate() && self.change_substate(motion))
            || (command.is_action() && self.play_action(motion))
            || (command.is_modifier() && self.add_modifier(motion));
        self.sum_velocities();
        accepted
    }

    pub(super) fn stop(&mut self, command: MotionCommand) {
        self.modifiers.retain(|modifier| modifier.command != command);
        if self.substate.command == command {
            self.change_substate(self.rest());
        }
        self.sum_velocities();
    }

    fn change_style(&mut self, style: MotionCommand) -> bool {
        let table = Arc::clone(&self.table);
        let Some(new_rest) = table.rest(style) else { return false };
        if style == self.style {
            return true;
        }
        let (rest, default_style) = (self.rest(), table.default_style());
        self.sequence.drop_cycle();
        self.queue_way_to_rest(&table);
        if let Some(direct) = table.link(self.style, rest.command, style) {
            self.queue(Some(direct), 1.0);
        } else {
            let default_rest = table.rest(default_style).unwrap_or(rest.command);
            self.queue(table.link(self.style, rest.command, default_style), 1.0);
            self.queue(table.link(default_style, default_rest, style), 1.0);
        }
        self.style = style;
        self.enter(Paced::plain(new_rest));
        true
    }

    fn change_substate(&mut self, to: Paced) -> bool {
        let table = Arc::clone(&self.table);
        let (from, rest) = (self.substate, self.rest());
        let Some(cycle) = table.cycle(self.style, to.command) else { return false };
        let same_command = from.command == to.command;
        if same_command && from.in_reverse() == to.in_reverse() {
            self.substate = to;
            self.sequence.set_cycle_speed(&cycle.clips, to.speed);
            return true;
        }
        if cycle.only_from_rest && !same_command && from.command != rest.command {
            return false;
        }
        self.sequence.drop_cycle();
        self.queue_transition(&table, from, to);
        self.modifiers.retain(|modifier| modifier.command != to.command);
        if from.command.is_modifier() && !same_command && to.command != rest.command {
            self.modifiers.insert(0, from);
        }
        self.enter(to);
        true
    }

    fn queue_transition(&mut self, table: &MotionSet, from: Paced, to: Paced) {
        let rest = self.rest();
        let direct = self.link(table, from, to).filter(|_| from.in_reverse() == to.in_reverse());
        if direct.is_some() {
            return self.queue(direct, to.speed);
        }
        let (leaving, arriving) = (self.link(table, from, rest), self.link(table, rest, to));
        let leaving_speed =
            if arriving.is_some() { from.speed } else { to.speed.abs().copysign(from.speed) };
        self.queue(leaving, leaving_speed);
        self.queue(arriving, to.speed);
    }

    fn play_action(&mut self, action: Paced) -> bool {
        let table = Arc::clone(&self.table);
        let (current, rest) = (self.substate, self.rest());
        let direct = table.link(self.style, current.command, action.command);
        let Some(link) = direct.or_else(|| table.link(self.style, rest.command, action.command))
        else {
            return false;
        };
        self.sequence.drop_cycle();
        if direct.is_none() {
            self.queue_way_to_rest(&table);
        }
        self.queue(Some(link), action.speed);
        if direct.is_none() {
            self.queue(self.link(&table, rest, current), current.speed.signum());
        }
        self.start_cycle();
        true
    }

    fn add_modifier(&mut self, modifier: Paced) -> bool {
        let accepted =
            self.accepts_modifiers() && self.table.modifier(self.style, modifier.command).is_some();
        if accepted {
            self.modifiers.retain(|other| other.command != modifier.command);
            self.modifiers.insert(0, modifier);
        }
        accepted
    }

    pub(super) fn accepts_modifiers(&self) -> bool {
        let cycle = self.table.cycle(self.style, self.substate.command);
        !cycle.is_some_and(|cycle| cycle.refuses_modifiers)
    }

    fn link<'t>(&self, table: &'t MotionSet, from: Paced, to: Paced) -> Option<&'t Motion> {
        if from.in_reverse() || to.in_reverse() {
            table.reverse_link(self.style, from.command, to.command)
        } else {
            table.link(self.style, from.command, to.command)
        }
    }

    fn queue(&mut self, link: Option<&Motion>, speed: f32) {
        if let Some(link) = link {
            self.sequence.push_link(&link.clips, speed);
        }
    }

    fn queue_way_to_rest(&mut self, table: &MotionSet) {
        let (current, rest) = (self.substate, self.rest());
        if current.command != rest.command {
            self.queue(self.link(table, current, rest), current.speed.signum());
        }
    }

    fn enter(&mut self, substate: Paced) {
        self.substate = substate;
        self.start_cycle();
        if !self.accepts_modifiers() {
            self.modifiers.clear();
        }
        if substate.command == self.rest().command {
            // A turn or a sidestep that was a modifier of the last cycle now gets a cycle of its own.
            for modifier in mem::take(&mut self.modifiers).into_iter().rev() {
                self.perform(modifier);
            }
        }
    }

    fn start_cycle(&mut self) {
        if let Some(cycle) = self.table.cycle(self.style, self.substate.command) {
            self.sequence.push_cycle(&cycle.clips, self.substate.speed);
        }
    }

    fn sum_velocities(&mut self) {
        let Self { table, style, substate, modifiers, sequence } = self;
        let cycle = (table.cycle(*style, substate.command), substate.speed);
        let riders =
            modifiers.iter().map(|rider| (table.modifier(*style, rider.command), rider.speed));
        (sequence.velocity, sequence.omega) = (Vec3::ZERO, Vec3::ZERO);
        for (motion, speed) in riders.chain([cycle]) {
            if let Some(motion) = motion {
                sequence.velocity += motion.velocity * speed;
                sequence.omega += motion.omega * speed;
            }
        }
    }
}
