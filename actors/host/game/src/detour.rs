//! The way round whatever has stopped a monster's straight run.

use std::{collections::VecDeque, time::Duration};

use collision::{Body, Space};
use pathfinding::Goal;
use types::{Moment, Position};

use crate::allowance::Allowance;

/// Some 30 m square.
const MAX_NODES: usize = 900;
/// A detour is given up once its goal has moved this many metres.
const STALE: f32 = 4.0;
const AT_A_CORNER: f32 = 0.2;
const RETRY: Duration = Duration::from_secs(1);
/// What a search costs the host's allowance, which grows with the clock. One that fails has tried every node.
const COSTS: [Duration; 2] = [Duration::from_millis(5), Duration::from_millis(50)];

#[derive(Default)]
pub(crate) struct Detour {
    corners: VecDeque<Position>,
    goal: Position,
    not_before: Moment,
}

impl Detour {
    pub(crate) fn next_corner(&self) -> Option<&Position> {
        self.corners.front()
    }

    /// Returns whether it is now making for somewhere else.
    pub(crate) fn update(&mut self, here: &Position, goal: &Position) -> bool {
        let before = self.corners.len();
        self.corners
            .pop_front_if(|corner| here.offset_to(corner).truncate().length() < AT_A_CORNER);
        if self.goal.distance_to(goal) > STALE {
            self.corners.clear();
        }
        self.corners.len() != before
    }

    /// Returns whether a way was found. `searches` keeps a horde at a wall from taking all of the host's time.
    pub(crate) fn plan(
        &mut self,
        searches: &mut Allowance,
        space: Space,
        body: &Body,
        goal: Position,
        now: Moment,
    ) -> bool {
        if now < self.not_before || searches.debt(now) > RETRY || !body.on_ground() {
            return false;
        }
        let corners = pathfinding::search(space, body, &Goal::within(0.4, goal), MAX_NODES);
        searches.charge(COSTS[usize::from(corners.is_err())], now);
        *self = Self { corners: corners.unwrap_or_default().into(), goal, not_before: now + RETRY };
        !self.corners.is_empty()
    }
}
