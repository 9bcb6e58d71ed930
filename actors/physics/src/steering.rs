//! Carries out the server's move-to and turn-to, for creatures and for the player alike.

use animation::{Animator, Intent};
use glam::Vec3;
use types::{Heading, ObjectId, Position};
use wire::MotionCommand;

/// A body sets off once it faces this nearly the right way, and finishes the turn as it goes.
const DEGREES_TO_SET_OFF: f32 = 20.0;
/// Ordered turns go at the running rate.
const TURN_SPEED: f32 = 1.5;
/// A server starts its own clock with the order, so a body that turns slowly here falls behind.
const SLOWEST_TURN_DEGREES_A_SECOND: f32 = 240.0;
/// It stops this far inside the distance asked for, so that the server agrees that it is there.
const MARGIN: f32 = 0.05;
/// A body that has covered under a metre in this long is stuck, and gives up.
const PATIENCE_SECONDS: f32 = 3.0;

/// Something to go to or to face.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub position: Position,
    pub radius: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Approach {
    pub stop_distance: f32,
    /// Whether distance is measured between the two bodies' edges, not their centres.
    pub between_edges: bool,
    /// It runs if it starts further off than this.
    pub run_beyond: f32,
    pub speed: f32,
    pub run_rate: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Order {
    /// Followed as it moves. While it is unknown, `place` stands in for it.
    pub object: Option<ObjectId>,
    pub place: Option<Position>,
    /// Without this, the order is only to turn.
    pub approach: Option<Approach>,
    /// The way to face at the end, counted from the bearing of `object` if there is one.
    pub final_heading: Option<Heading>,
    /// Stands in for the bearing of an object that is unknown.
    pub blind_bearing: Heading,
}

/// One tick of an order.
pub(crate) struct SteeringStep {
    pub intent: Intent,
    /// Degrees clockwise. It takes the place of the animation's own turn.
    pub turn: f32,
    /// The most that the body should cover.
    pub metres_left: f32,
}

/// A swing holds its body to its target for a moment, whatever it is playing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sticking {
    pub target: ObjectId,
    pub seconds_left: f32,
}

impl Sticking {
    const SECONDS: f32 = 1.0;
    /// Metres between the two bodies' edges, and metres a second.
    const GAP: f32 = 0.6;
    const SPEED: f32 = 4.0;

    pub(crate) fn to(target: ObjectId) -> Self {
        Self { target, seconds_left: Self::SECONDS }
    }

    /// How far the body moves in its own frame, and the degrees clockwise that it turns.
    pub(crate) fn pull(body: Mark, target: Mark, seconds: f32) -> (Vec3, f32) {
        let way = body.position.offset_to(&target.position).with_z(0.0);
        let metres = (way.length() - body.radius - target.radius - Self::GAP)
            .clamp(0.0, Self::SPEED * seconds);
        let most = 3.0 * SLOWEST_TURN_DEGREES_A_SECOND * seconds;
        let turn = body.position.heading().turn_to(Heading::towards(way)).clamp(-most, most);
        (body.position.rotation.inverse() * way.normalize_or_zero() * metres, turn)
    }
}

pub(crate) struct Steering {
    pub order: Order,
    runs: Option<bool>,
    /// Where it last made headway, and the seconds since.
    headway: Option<(Position, f32)>,
}

impl Steering {
    pub(crate) fn new(order: Order) -> Self {
        Self { order, runs: None, headway: None }
    }

    /// `None` once the order is done, or cannot be.
    pub(crate) fn stride(
        &mut self,
        body: Mark,
        object: Option<Mark>,
        animator: &Animator,
        seconds: f32,
    ) -> Option<SteeringStep> {
        let mark = object.or(self.order.place.map(|position| Mark { position, radius: 0.0 }));
        let way =
            mark.map(|mark| (body.position.offset_to(&mark.position).with_z(0.0), mark.radius));
        let rate = (animator.turn_rate() * TURN_SPEED).max(SLOWEST_TURN_DEGREES_A_SECOND);
        let towards = |heading| {
            let angle = body.position.heading().turn_to(heading);
            (angle, angle.clamp(-rate * seconds, rate * seconds))
        };

        if let (Some(approach), Some((offset, radius))) = (self.order.approach, way) {
            let edges = if approach.between_edges { body.radius + radius } else { 0.0 };
            let stop_at = (approach.stop_distance + edges - MARGIN).max(0.0);
            let metres_left = offset.length() - stop_at;
            if metres_left > MARGIN {
                let (angle, turn) = towards(Heading::towards(offset));
                if angle.abs() > DEGREES_TO_SET_OFF {
                    return Some(SteeringStep::turning(turn));
                }
                let runs = *self.runs.get_or_insert(metres_left > approach.run_beyond);
                let intent = Intent { forward: Some(approach.gait(runs)), ..Intent::default() };
                let stride = SteeringStep { intent, turn, metres_left };
                return self.makes_headway(&body.position, seconds).then_some(stride);
            }
        }
        self.order.approach = None;

        let wanted = self.order.final_heading?;
        let bearing = way.filter(|_| object.is_some()).map(|(offset, _)| Heading::towards(offset));
        let (angle, turn) =
            towards(wanted.turned(bearing.unwrap_or(self.order.blind_bearing).degrees()));
        (angle.abs() > 0.01).then(|| SteeringStep::turning(turn))
    }

    fn makes_headway(&mut self, position: &Position, seconds: f32) -> bool {
        let (from, waited) = self.headway.get_or_insert((*position, 0.0));
        *waited += seconds;
        let pace = self.order.approach.map_or(1.0, |approach| approach.speed.min(1.0));
        if from.distance_to(position) > pace {
            (*from, *waited) = (*position, 0.0);
        }
        *waited < PATIENCE_SECONDS
    }
}

impl Approach {
    fn gait(&self, runs: bool) -> (MotionCommand, f32) {
        if runs {
            (MotionCommand::RUN_FORWARD, self.speed * self.run_rate)
        } else {
            (MotionCommand::WALK_FORWARD, self.speed)
        }
    }
}

impl SteeringStep {
    fn turning(turn: f32) -> Self {
        let intent = Intent { turn: TURN_SPEED.copysign(turn), ..Intent::default() };
        Self { intent, turn, metres_left: 0.0 }
    }
}
