//! Turns the player from the dial device to the gate that they have just dialled.

use types::{Heading, Moment, Position};

use crate::{order::Order, pass::Pass};

const SECONDS: f32 = 0.9;
/// Degrees down, at which the whole ring is in view from its dial device.
const PITCH: f32 = 0.0;

pub(crate) struct Framing {
    gate: Position,
    /// When it began, and the degrees to turn right and down.
    turn: Option<(Moment, [f32; 2])>,
    done: f32,
}

impl Framing {
    pub(crate) fn on(gate: Position) -> Self {
        Self { gate, turn: None, done: 0.0 }
    }

    /// Returns whether there is more to do.
    pub(crate) fn advance(&mut self, pass: &mut Pass, player: &Position) -> bool {
        let eye = pass.known.bodies.eye;
        let (began, [yaw, pitch]) = *self.turn.get_or_insert_with(|| {
            let yaw = eye.heading().turn_to(Heading::towards(player.offset_to(&self.gate)));
            (pass.now, [yaw, PITCH + (eye.rotation * glam::Vec3::Y).z.asin().to_degrees()])
        });
        let time = ((pass.now - began).as_secs_f32() / SECONDS).min(1.0);
        let eased = if pass.known.settings.graphics.reduce_motion {
            1.0
        } else {
            time * time * (3.0 - 2.0 * time)
        };
        let step = eased - std::mem::replace(&mut self.done, eased);
        pass.orders.push(Order::Look { yaw: yaw * step, pitch: pitch * step, steer: true });
        eased < 1.0
    }
}
