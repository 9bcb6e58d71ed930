//! The game's window as the renderer holds it: events go to the interface, and frames come out.

mod buttons;
mod key_caps;

use std::{collections::BTreeSet, sync::Arc};

use config::Button;
use image::RgbaImage;
use scene::{Gpu, GpuError, Scene};
use serde_json::{Map, Value, json};
use types::Moment;
use ui::{Interface, inspect};
use winit::{
    dpi::PhysicalPosition,
    event::{ElementState, KeyEvent, MouseScrollDelta, WindowEvent},
    event_loop::OwnedDisplayHandle,
    keyboard::{Key, KeyLocation},
    platform::modifier_supplement::KeyEventExtModifierSupplement,
    window::{CursorGrabMode, Window},
};

use crate::{WindowError, pane::Pane, screenshot, view::View};

const PIXELS_A_NOTCH: f32 = 50.0;

pub(crate) struct Screen {
    pub(crate) scene: Scene,
    pane: Pane,
    pointer: PhysicalPosition<f64>,
    is_grabbed: bool,
    /// Keys whose press the game took. Their repeats must not be typed into what they opened.
    taken: BTreeSet<Button>,
    frames: u64,
    first_frame: Option<Moment>,
    last_frame: Moment,
    frame_seconds: f32,
    /// The character whom the window's title names.
    titled: String,
    key_caps: Vec<(Button, char)>,
}

impl Screen {
    pub(crate) fn new(
        window: Arc<Window>,
        display: OwnedDisplayHandle,
    ) -> Result<Self, WindowError> {
        let pane = Pane::new(window, display)?;
        Ok(Self {
            scene: Scene::new(pane.gpu()),
            pane,
            pointer: PhysicalPosition::default(),
            is_grabbed: false,
            taken: BTreeSet::new(),
            frames: 0,
            titled: String::new(),
            key_caps: key_caps::of_this_keyboard().unwrap_or_default(),
            first_frame: None,
            last_frame: Moment::START,
            frame_seconds: 0.1,
        })
    }

    pub(crate) fn gpu(&self) -> &Gpu {
        self.pane.gpu()
    }

    pub(crate) fn check(&self) -> Result<(), GpuError> {
        self.pane.check()
    }

    /// The panels react to each key and click at once, and not with the next frame. However slow
    /// frames are, a key therefore finds the chat as open or as closed as the one before left it.
    pub(crate) fn take(&mut self, event: &WindowEvent, view: &mut View, now: Moment) {
        match event {
            WindowEvent::KeyboardInput { is_synthetic: true, .. } => {}
            WindowEvent::KeyboardInput { event: key, .. } => {
                if !self.takes_key(key, &mut view.interface) {
                    self.pane.feed(event);
                }
                if key.state.is_pressed() && (!key.repeat || view.interface.is_typing()) {
                    self.lay_out(view, now);
                }
            }
            WindowEvent::MouseInput { button, state, .. } => {
                // Once before, to learn what is under the pointer.
                self.lay_out(view, now);
                if !buttons::of_mouse(*button)
                    .is_some_and(|button| route(button, *state, &mut view.interface))
                {
                    self.pane.feed(event);
                }
                self.lay_out(view, now);
            }
            WindowEvent::CursorMoved { position, .. } if self.is_grabbed => {
                if *position != self.pointer {
                    self.pane.window.set_cursor_position(self.pointer).ok();
                }
            }
            other => {
                self.note(other, &mut view.interface);
                self.pane.feed(other);
            }
        }
        self.grab(view.interface.is_looking());
    }

    pub(crate) fn tell_key_caps(&self, interface: &mut Interface) {
        self.key_caps
            .iter()
            .for_each(|&(button, typed)| interface.known.key_caps.learn(button, typed));
    }

    pub(crate) fn take_gamepad(&mut self, interface: &mut Interface) {
        let (pad, seconds) =
            self.pane.poll_gamepad(&interface.known.settings, interface.is_pointing());
        interface.on_gamepad(&pad, seconds);
    }

    pub(crate) fn lay_out(&mut self, view: &mut View, now: Moment) -> egui::PlatformOutput {
        let settings = Arc::clone(&view.interface.known.settings);
        view.interface.known.frames_a_second = self.frame_seconds.recip();
        self.pane.pass(&settings, |egui| {
            view.show(egui, now, &|cell| self.scene.sees(cell));
            if self.is_grabbed {
                egui.set_cursor_icon(egui::CursorIcon::None);
            }
        })
    }

    pub(crate) fn draw(&mut self, view: &View, now: Moment) {
        let state = &view.interface.known.state;
        let name = state.me().map_or("", |it| &it.name);
        if self.titled != name {
            name.clone_into(&mut self.titled);
            self.pane.window.set_title(&if name.is_empty() {
                "waygate".to_owned()
            } else {
                format!("waygate: {}", types::plain_text(name))
            });
        }
        let frame = view.frame(now);
        self.pane.present(&view.interface.known.settings, |target| {
            self.scene.draw(&frame, target);
            self.frames += 1;
            self.first_frame.get_or_insert(now);
        });
        let took = (now - std::mem::replace(&mut self.last_frame, now)).as_secs_f32().min(1.0);
        self.frame_seconds += (took - self.frame_seconds) * 0.1;
    }

    pub(crate) fn capture(&mut self, view: &mut View, now: Moment) -> Result<RgbaImage, GpuError> {
        let (gpu, size) = (self.pane.gpu(), self.pane.window.inner_size());
        let frame = view.frame(now);
        let canvas = self.scene.capture(&frame, size.into())?;
        screenshot::overlay(gpu, &canvas, self.pane.egui().pixels_per_point(), |egui| {
            view.show(egui, now, &|cell| self.scene.sees(cell));
        })?;
        canvas.read()
    }

    /// The fields of the console's `interface` command. Places are in the window's pixels.
    pub(crate) fn inspect(&mut self, view: &mut View, now: Moment) -> Map<String, Value> {
        let egui = self.pane.egui().clone();
        let widgets = inspect::widgets(&egui, || self.lay_out(view, now));
        let describe = |inspect::Widget { text, centre }| {
            let pixel = centre * egui.pixels_per_point();
            json!({ "text": text, "x": pixel.x as i32, "y": pixel.y as i32 })
        };
        let (interface, known) = (&view.interface, &view.interface.known);
        let selected = known.state.selection.and_then(|id| known.state.objects.get(&id));
        [
            ("frames", json!(self.frames)),
            ("drawing_since", json!(self.first_frame.map(Moment::seconds))),
            ("frames_a_second", json!(self.frame_seconds.recip().round())),
            ("focused", json!(self.pane.window.has_focus())),
            ("playing", json!(known.player().is_some())),
            ("typing", json!(interface.is_typing())),
            ("held", interface.held().map(Button::name).collect()),
            (
                "dialog",
                json!(interface.dialog().map(|dialog| format!("{dialog:?}").to_lowercase())),
            ),
            ("selection", json!(selected.map(|object| &*object.name))),
            ("widgets", widgets.into_iter().map(describe).collect()),
        ]
        .into_iter()
        .map(|(name, value)| (name.to_owned(), value))
        .collect()
    }

    fn takes_key(&mut self, key: &KeyEvent, interface: &mut Interface) -> bool {
        let Some(button) = buttons::of_key(key.physical_key) else { return !interface.is_typing() };
        if key.repeat {
            return self.taken.contains(&button) || !interface.is_typing();
        }
        if let Key::Character(typed) = key.key_without_modifiers() {
            typed.chars().for_each(|typed| interface.known.key_caps.learn(button, typed));
        }
        let is_slash = key.state.is_pressed()
            && key.text.as_deref() == Some("/")
            && key.location != KeyLocation::Numpad;
        let taken = is_slash && interface.on_slash() || route(button, key.state, interface);
        if taken {
            self.taken.insert(button)
        } else {
            self.taken.remove(&button)
        };
        taken
    }

    fn note(&mut self, event: &WindowEvent, interface: &mut Interface) {
        match *event {
            WindowEvent::Focused(false) => interface.release_all(),
            WindowEvent::CursorMoved { position, .. } => self.pointer = position,
            WindowEvent::MouseWheel { delta, .. } => interface.roll_wheel(match delta {
                MouseScrollDelta::LineDelta(_, notches) => notches,
                MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_A_NOTCH,
            }),
            _ => {}
        }
    }

    /// While the mouse looks around, the pointer stays where it was. X11 cannot lock it, and reports
    /// each motion twice if it is confined, so there it is put back whenever it moves.
    fn grab(&mut self, wanted: bool) {
        if std::mem::replace(&mut self.is_grabbed, wanted) == wanted {
            return;
        }
        let mode = if wanted { CursorGrabMode::Locked } else { CursorGrabMode::None };
        self.pane.window.set_cursor_grab(mode).ok();
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.grab(false);
        self.pane.window.set_cursor_visible(true);
    }
}

/// Returns whether the game took the event. Everybody hears of a release.
fn route(button: Button, state: ElementState, interface: &mut Interface) -> bool {
    if state.is_pressed() {
        return interface.press(button);
    }
    interface.release(button);
    false
}
