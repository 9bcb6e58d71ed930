//! Held keys and gestures. They go straight to physics, which must feel them within a frame.

/// The keys held now. Axes are -1, 0 or 1; forward, right, up and nearer are positive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    pub forward: i8,
    pub sidestep: i8,
    pub turn: i8,
    pub walk: bool,
    pub jump: bool,
    pub swing: i8,
    pub tilt: i8,
    pub zoom: i8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    ToggleAutorun,
    Stop,
    /// A posture or an emote.
    Motion(wire::MotionCommand),
    CameraDefault,
    FirstPerson,
    LookDown,
    MapView,
    FreeCamera,
}
