//! Runs the player along a path that navigation has found.

use std::collections::VecDeque;

use client::physics::{Ending, Followed};
use runtime::Reply;
use types::{Heading, Position};

const DEGREES_A_SECOND: f32 = 540.0;
/// It does not set off until it is turned this nearly to the next corner, or it would cut it.
const DEGREES_TO_SET_OFF: f32 = 5.0;
const AT_A_CORNER: f32 = 0.08;
/// It has missed the stairs if a corner is this far above it.
const ANOTHER_FLOOR: f32 = 1.5;
/// It is blocked once it has gained less than `HEADWAY` metres on a corner in this many seconds.
const PATIENCE_SECONDS: f32 = 0.7;
const HEADWAY: f32 = 0.2;

pub(crate) struct Following {
    corners: VecDeque<Position>,
    early: f32,
    reply: Option<Reply<Followed>>,
    last: Position,
    metres: f32,
    /// How near it has come to the next corner, and the seconds since.
    nearest: (f32, f32),
}

impl Following {
    pub(crate) fn new(
        from: Position,
        corners: Vec<Position>,
        early: f32,
        reply: Reply<Followed>,
    ) -> Self {
        let (corners, reply) = (corners.into(), Some(reply));
        Self { corners, early, reply, last: from, metres: 0.0, nearest: (f32::MAX, 0.0) }
    }

    /// The heading and speed for a tick of `seconds`, or how it has ended.
    pub(crate) fn steer(
        &mut self,
        here: Position,
        top_speed: f32,
        seconds: f32,
    ) -> Result<(Heading, f32), Ending> {
        self.metres += std::mem::replace(&mut self.last, here).distance_to(&here);
        let way_to = |corner: &Position| here.offset_to(corner).with_z(0.0);
        while let Some(corner) =
            self.corners.pop_front_if(|corner| way_to(corner).length() <= AT_A_CORNER)
        {
            if here.offset_to(&corner).z > ANOTHER_FLOOR {
                return Err(Ending::Blocked);
            }
            self.nearest = (f32::MAX, 0.0);
        }
        let way = way_to(self.corners.front().ok_or(Ending::Arrived)?);
        if self.corners.len() == 1 && way.length() <= self.early {
            self.answer(Ending::Arrived);
        }
        let (angle, most) =
            (here.heading().turn_to(Heading::towards(way)), DEGREES_A_SECOND * seconds);
        let heading = here.heading().turned(angle.clamp(-most, most));
        if angle.abs() > most + DEGREES_TO_SET_OFF {
            return Ok((heading, 0.0));
        }
        self.nearest = match self.nearest {
            (metres, _) if way.length() < metres - HEADWAY => (way.length(), 0.0),
            (_, waited) if waited >= PATIENCE_SECONDS => return Err(Ending::Blocked),
            (metres, waited) => (metres, waited + seconds),
        };
        Ok((heading, top_speed.min(way.length() / seconds)))
    }

    pub(crate) fn answer(&mut self, ending: Ending) {
        if let Some(reply) = self.reply.take() {
            reply.send(Followed { ending, metres: self.metres });
        }
    }
}
