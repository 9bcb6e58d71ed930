//! The chase camera: an eye on a spring arm behind the player's head.
//!
//! It is kept relative to the player, so whatever turns or carries the body does the same to the
//! view. A wall shortens the arm at once; the arm grows back gently.

use client::physics::Controls;
use collision::Space;
use glam::{Quat, Vec3};
use types::{Heading, Moment, Position};

use crate::flight::Flight;

/// The arm's hinge, as a share of the player's height.
const PIVOT_HEIGHT: f32 = 0.88;
/// Keeps the near plane out of walls.
const EYE_RADIUS: f32 = 0.25;
/// Zooming in from here goes to first person.
const NEAREST_CHASE: f32 = 1.0;
/// Nearer than this, the eye comes in from the shoulder towards the head.
const FULLY_ASIDE: f32 = 3.0;
/// The eye goes this many times as far aside to see someone whom the player's back would hide.
const LEAN: f32 = 3.2;
const LEAN_A_SECOND: f32 = 2.5;
const ZOOM_PER_NOTCH: f32 = 1.2;
const MAX_PITCH: f32 = 89.0;
const LOOK_DOWN_PITCH: f32 = 60.0;
/// How far the eye may trail the head up or down, which smooths steps and landings.
const MAX_SAG: f32 = 0.6;
/// The player fades out as the arm shortens through this range, so as not to fill the view.
const FADE: std::ops::Range<f32> = 0.45..0.95;

const KEY_SWING_DEGREES_A_SECOND: f32 = 120.0;
const KEY_TILT_DEGREES_A_SECOND: f32 = 60.0;
const KEY_ZOOM_NOTCHES_A_SECOND: f32 = 6.0;

/// Where the player has put the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Framing {
    /// Degrees clockwise from the way the body faces.
    swing: f32,
    /// Degrees down.
    pitch: f32,
    distance: f32,
}

/// The camera's eased values in the last frame.
#[derive(Clone, Copy, Debug)]
struct Springs {
    at: Moment,
    arm: f32,
    /// The height that the arm is hinged at, which trails the head's.
    hinge: f32,
    /// From 1 to [`LEAN`].
    lean: f32,
}

pub(crate) struct Camera {
    pub settings: config::Camera,
    /// Whether the player stands face to face with someone.
    pub has_company: bool,
    framing: Framing,
    springs: Option<Springs>,
    /// Where the eye last was.
    eye: Option<Position>,
    /// Set while it has left the player.
    flight: Option<Flight>,
}

impl Framing {
    fn usual(settings: &config::Camera) -> Self {
        Self { swing: 0.0, pitch: settings.pitch, distance: settings.distance }
    }
}

impl Camera {
    pub(crate) fn new(settings: config::Camera) -> Self {
        Self {
            framing: Framing::usual(&settings),
            has_company: false,
            settings,
            springs: None,
            eye: None,
            flight: None,
        }
    }

    /// Starts again behind the player instead of gliding there.
    pub(crate) fn restart(&mut self) {
        self.framing.swing = 0.0;
        (self.springs, self.flight) = (None, None);
    }

    /// Keeps the springs as they are while the player is carried up or down by so much. A free camera comes back.
    pub(crate) fn carry(&mut self, rise: f32) {
        self.flight = None;
        if let Some(springs) = &mut self.springs {
            springs.hinge += rise;
        }
    }

    pub(crate) fn reset(&mut self) {
        (self.framing, self.flight) = (Framing::usual(&self.settings), None);
    }

    pub(crate) fn toggle_free(&mut self) {
        self.flight = self.eye.filter(|_| self.flight.is_none()).map(Flight::from);
    }

    pub(crate) fn is_free(&self) -> bool {
        self.flight.is_some()
    }

    /// A free camera takes all of them. Returns those that are left for the player.
    pub(crate) fn take_keys(&mut self, keys: Controls) -> Controls {
        let Some(flight) = &mut self.flight else { return keys };
        flight.keys = keys;
        Controls::default()
    }

    pub(crate) fn toggle_first_person(&mut self) {
        self.toggle(0.0, 0.0, self.framing.distance == 0.0);
    }

    pub(crate) fn toggle_look_down(&mut self) {
        self.toggle(LOOK_DOWN_PITCH, self.settings.distance, self.framing.pitch == LOOK_DOWN_PITCH);
    }

    pub(crate) fn toggle_map_view(&mut self) {
        self.toggle(MAX_PITCH, self.settings.max_distance, self.framing.pitch == MAX_PITCH);
    }

    fn toggle(&mut self, pitch: f32, distance: f32, is_on: bool) {
        self.framing = Framing { swing: 0.0, pitch, distance };
        if is_on {
            self.reset();
        }
    }

    /// Degrees to the right, and down.
    pub(crate) fn orbit(&mut self, swing: f32, tilt: f32) {
        if let Some(flight) = &mut self.flight {
            return flight.look(swing, tilt);
        }
        self.framing.swing = (self.framing.swing + swing) % 360.0;
        self.framing.pitch = (self.framing.pitch + tilt).clamp(-MAX_PITCH, MAX_PITCH);
    }

    /// Resets the camera's yaw and returns it, for the body to turn by instead.
    pub(crate) fn take_yaw(&mut self) -> f32 {
        std::mem::take(&mut self.framing.swing)
    }

    /// Positive is nearer.
    pub(crate) fn zoom(&mut self, notches: f32) {
        let from = self.framing.distance.min(self.settings.max_distance);
        let to = from * ZOOM_PER_NOTCH.powf(-notches);
        self.framing.distance = match to {
            _ if to >= NEAREST_CHASE => to.min(self.settings.max_distance),
            _ if notches < 0.0 => NEAREST_CHASE,
            _ => 0.0,
        };
    }

    fn on_keys(&mut self, keys: &Controls, seconds: f32) {
        let held = |axis: i8, rate: f32| f32::from(axis) * rate * seconds;
        self.orbit(
            held(keys.swing, KEY_SWING_DEGREES_A_SECOND),
            held(keys.tilt, KEY_TILT_DEGREES_A_SECOND),
        );
        if keys.zoom != 0 {
            self.zoom(held(keys.zoom, KEY_ZOOM_NOTCHES_A_SECOND));
        }
    }

    /// The eye now, for a player of this height shown at `player`.
    pub(crate) fn follow(
        &mut self,
        now: Moment,
        player: &Position,
        height: f32,
        keys: &Controls,
        walls: Space<'_>,
    ) -> Position {
        let seconds = self.springs.map_or(0.0, |springs| (now - springs.at).as_secs_f32());
        if let Some((flight, springs)) = self.flight.as_mut().zip(self.springs.as_mut()) {
            springs.at = now;
            return flight.advance(seconds, player, walls.resident);
        }
        self.on_keys(keys, seconds);
        let Framing { swing, pitch, distance } = self.framing;
        let distance = distance.min(self.settings.max_distance);
        let heading: Heading = player.heading().turned(swing);
        let rotation = heading.rotation() * Quat::from_rotation_x(-pitch.to_radians());
        let head = Position { point: player.point + Vec3::Z * height * PIVOT_HEIGHT, ..*player };

        let was = self.springs.unwrap_or(Springs {
            at: now,
            arm: distance,
            hinge: head.point.z,
            lean: 1.0,
        });
        let slack = (-self.settings.stiffness * seconds).exp();
        let sag = settled((was.hinge - head.point.z) * slack).clamp(-MAX_SAG, MAX_SAG);
        let eased = distance + settled((was.arm - distance) * slack.sqrt());

        // The whole arm is always swept, so that one resting on a wall finds the same spot again.
        let whole = distance.max(eased);
        let goal = if self.has_company { LEAN } else { 1.0 };
        let lean = goal + settled((was.lean - goal) * (-LEAN_A_SECOND * seconds).exp());
        let aside = self.settings.shoulder * lean * (whole / FULLY_ASIDE).min(1.0);
        let reach = rotation * Vec3::new(aside, -whole, 0.0).clamp_length_max(whole)
            + Vec3::Z * sag * whole.min(1.0);
        let mut eye = collision::sweep_camera(walls, &head, reach, EYE_RADIUS);
        let room = whole * (head.distance_to(&eye) / reach.length()).min(1.0);
        let arm = if settled(room - eased) > 0.0 { eased } else { room };
        if arm < room {
            let nearer = Position { point: head.point + reach * arm / whole, ..head };
            eye = walls.resident.locate(&nearer).unwrap_or(nearer);
        }
        self.springs = Some(Springs { at: now, arm, hinge: head.point.z + sag, lean });
        *self.eye.insert(Position { rotation, ..eye })
    }

    /// How much of the player to show: none from inside their head.
    pub(crate) fn player_opacity(&self) -> f32 {
        let arm = self.springs.filter(|_| !self.is_free()).map_or(FADE.end, |springs| springs.arm);
        ((arm - FADE.start) / (FADE.end - FADE.start)).clamp(0.0, 1.0)
    }
}

/// Ends an easing, which would otherwise creep for ever, once it is within a millimetre.
pub(crate) fn settled(metres: f32) -> f32 {
    if metres.abs() < 0.001 { 0.0 } else { metres }
}
