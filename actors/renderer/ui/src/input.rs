//! Turns held keys and mouse movement into what physics is told.

use api::movement::{self, Controls};
use config::Action;
use glam::Vec2;
use wire::MotionCommand;

use crate::{keymap::Keymap, order::Order};

/// A stick counts along an axis beyond this tilt, and runs beyond the second.
const STICK_TILT: [f32; 2] = [0.25, 0.7];

pub(crate) fn controls(keys: &Keymap, stick: Vec2) -> Controls {
    let tilted = |along: f32| {
        i8::from(along.abs() > STICK_TILT[0].max(0.38 * stick.length())) * along.signum() as i8
    };
    let has_both_buttons =
        keys.holds(Action::MouseLook) && keys.held().any(|it| it.name() == "MouseLeft");
    let forward =
        (keys.axis(Action::Back, Action::Forward) + i8::from(has_both_buttons) + tilted(stick.y))
            .signum();
    let turn = keys.axis(Action::TurnLeft, Action::TurnRight);
    let swing = keys.axis(Action::CameraLeft, Action::CameraRight);
    let tilt = keys.axis(Action::CameraDown, Action::CameraUp);
    let lent = i8::from(keys.holds(Action::SteerCamera));
    Controls {
        forward: forward * (1 - lent),
        turn: turn * (1 - lent),
        sidestep: (keys.axis(Action::SidestepLeft, Action::SidestepRight) + tilted(stick.x))
            .signum(),
        walk: keys.holds(Action::Walk) || (STICK_TILT[0]..STICK_TILT[1]).contains(&stick.length()),
        jump: keys.holds(Action::Jump),
        swing: (swing + turn * lent).signum(),
        tilt: (tilt + forward * lent).signum(),
        zoom: keys.axis(Action::CameraFarther, Action::CameraNearer),
    }
}

/// What it means that the mouse has moved so many pixels right and down.
pub(crate) fn look(keys: &Keymap, pixels: Vec2, input: &config::Input) -> Order {
    let degrees = pixels * input.mouse_sensitivity;
    let pitch = if input.invert_mouse { -degrees.y } else { degrees.y };
    Order::Look { yaw: degrees.x, pitch, steer: keys.holds(Action::MouseLook) }
}

/// What a press asks of the body or the camera, if that is what it is for.
pub(crate) fn bodily(action: Action) -> Option<movement::Action> {
    use movement::Action::{
        CameraDefault, FirstPerson, LookDown, MapView, Motion, Stop, ToggleAutorun,
    };
    Some(match action {
        Action::Autorun => ToggleAutorun,
        Action::Stop => Stop,
        Action::DefaultView => CameraDefault,
        Action::FirstPerson => FirstPerson,
        Action::LookDown => LookDown,
        Action::MapView => MapView,
        Action::FreeCamera => movement::Action::FreeCamera,
        Action::Stand => Motion(MotionCommand::READY),
        Action::Sit => Motion(MotionCommand::SITTING),
        Action::Crouch => Motion(MotionCommand::CROUCH),
        Action::Sleep => Motion(MotionCommand::SLEEPING),
        Action::Cry => Motion(MotionCommand::CRY),
        Action::Laugh => Motion(MotionCommand::LAUGH),
        Action::Cheer => Motion(MotionCommand::CHEER),
        Action::Wave => Motion(MotionCommand::WAVE),
        Action::Point => Motion(MotionCommand::POINT),
        _ => return None,
    })
}
