//! Turns held keys and mouse movement into what physics is told.

mod keymap;

use client::physics::{self, Controls};
use config::Action;
use glam::Vec2;
use wire::MotionCommand;

pub(crate) use self::keymap::Keymap;

impl Keymap {
    pub(crate) fn controls(&self) -> Controls {
        let forward = self.axis(Action::Back, Action::Forward);
        let turn = self.axis(Action::TurnLeft, Action::TurnRight);
        let swing = self.axis(Action::CameraLeft, Action::CameraRight);
        let tilt = self.axis(Action::CameraDown, Action::CameraUp);
        let lent = i8::from(self.holds(Action::SteerCamera));
        Controls {
            forward: forward * (1 - lent),
            turn: turn * (1 - lent),
            sidestep: self.axis(Action::SidestepLeft, Action::SidestepRight),
            walk: self.holds(Action::Walk),
            jump: self.holds(Action::Jump),
            swing: (swing + turn * lent).signum(),
            tilt: (tilt + forward * lent).signum(),
            zoom: self.axis(Action::CameraFarther, Action::CameraNearer),
        }
    }

    /// Whether the mouse moves the view, and not the pointer.
    pub(crate) fn is_looking(&self) -> bool {
        self.holds(Action::MouseLook) || self.holds(Action::MouseOrbit)
    }

    /// What it means that the mouse has moved so many pixels right and down.
    pub(crate) fn look(&self, pixels: Vec2, input: &config::Input) -> physics::Message {
        let degrees = pixels * input.mouse_sensitivity;
        let pitch = if input.invert_mouse { -degrees.y } else { degrees.y };
        physics::Message::Look { yaw: degrees.x, pitch, steer: self.holds(Action::MouseLook) }
    }
}

/// What a press asks of the body or the camera, if that is what it is for.
pub(crate) fn bodily(action: Action) -> Option<physics::Action> {
    use physics::Action::{
        CameraDefault, FirstPerson, LookDown, MapView, Motion, Stop, ToggleAutorun,
    };
    Some(match action {
        Action::Autorun => ToggleAutorun,
        Action::Stop => Stop,
        Action::DefaultView => CameraDefault,
        Action::FirstPerson => FirstPerson,
        Action::LookDown => LookDown,
        Action::MapView => MapView,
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
