//! The console's `walk`: so many seconds at an exact speed, noting the cells passed through.

use std::time::Duration;

use animation::Animator;
use client::physics::{Location, Walked};
use rules::athletics::RUN_SPEED;
use runtime::Reply;
use types::CellId;
use wire::MotionCommand;

use crate::controller::Gait;

const TICK: Duration = Duration::from_millis(40);
const MAX_SPEED: f32 = 200.0;
const MAX_SECONDS: f64 = 86_400.0;

pub(crate) struct Walk {
    pub speed: f32,
    left: Duration,
    cells: Vec<CellId>,
    reply: Reply<Result<Walked, String>>,
}

impl Walk {
    /// Refuses through `reply` what cannot be walked.
    pub(crate) fn begin(
        from: CellId,
        speed: f32,
        seconds: f64,
        reply: Reply<Result<Walked, String>>,
    ) -> Option<Self> {
        if !(0.0..=MAX_SPEED).contains(&speed) {
            reply.send(Err(format!("the speed must be from 0 to {MAX_SPEED} m/s")));
            return None;
        }
        if !(0.0..=MAX_SECONDS).contains(&seconds) {
            reply.send(Err(format!("the time must be from 0 to {MAX_SECONDS} seconds")));
            return None;
        }
        Some(Self { speed, left: Duration::from_secs_f64(seconds), cells: vec![from], reply })
    }

    /// The keys that come nearest to it, for onlookers.
    pub(crate) fn gait(&self) -> Gait {
        Gait {
            forward: (self.speed > 0.0).into(),
            walking: self.speed < RUN_SPEED,
            ..Gait::default()
        }
    }

    /// The motion that keeps the feet in time with the ground.
    pub(crate) fn stride(&self, animator: &Animator) -> Option<(MotionCommand, f32)> {
        let gait = if self.gait().walking {
            MotionCommand::WALK_FORWARD
        } else {
            MotionCommand::RUN_FORWARD
        };
        (self.speed > 0.0).then(|| (gait, self.speed / animator.pace(gait)))
    }

    pub(crate) fn next_tick(&self) -> Duration {
        self.left.min(TICK)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.left.is_zero()
    }

    pub(crate) fn ticked(&mut self, cell: CellId) {
        self.left -= self.next_tick();
        self.reach(cell);
    }

    fn reach(&mut self, cell: CellId) {
        if self.cells.last() != Some(&cell) {
            self.cells.push(cell);
        }
    }

    pub(crate) fn finish(mut self, end: Location) {
        self.reach(end.position.cell);
        self.reply.send(Ok(Walked { end, cells: self.cells }));
    }
}
