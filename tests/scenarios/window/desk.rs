//! A display of its own with the real program on it, worked by xdotool.
//!
//! Nothing here assumes a frame rate: each step is repeated or waited on until the console shows
//! that it has happened.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use types::{Heading, Position};

use crate::harness::{Running, Waygate, position_in};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(180);
const RUNNING_SPEED: f32 = 4.0;
pub(super) const DEGREES_A_PIXEL: f32 = 0.5;
/// A small, cheap picture, since the processor draws it.
const CONFIG: &str = "
    graphics = { window_width = 640, window_height = 400, max_fps = 5, preset = 'low' }
    streaming = { near_radius = 1, far_radius = 1 }
    teleport = { style = 'swift' }
    input.mouse_sensitivity = 0.5
";

pub(super) struct Desk {
    pub(super) waygate: Waygate,
    program: Option<Running>,
    window: String,
    display: String,
    server: Child,
}

impl Desk {
    pub(super) fn new(world: &Path) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset".split(' '));
        let mut server = xvfb
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("scripts/test installs Xvfb");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let waygate = Waygate::on(world);
        fs::write(waygate.data_dir().join("config.toml"), CONFIG).unwrap();
        Self {
            waygate,
            program: None,
            window: String::new(),
            display: format!(":{number}"),
            server,
        }
    }

    /// Starts the program, and waits until the player is free in the world.
    pub(super) fn play(&mut self) {
        self.open("play --character Wayfarer");
        self.until("interface", |seen| seen["playing"] == true);
    }

    pub(super) fn open(&mut self, arguments: &str) {
        let mut command = self.waygate.command(arguments);
        self.program = Some(Running::start(
            command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY"),
        ));
        self.until("interface", |seen| seen["frames"] != 0);
        self.window = self.xdotool("search --onlyvisible --name ^waygate");
        self.focus();
    }

    /// With no window manager, keys arrive only after this.
    pub(super) fn focus(&self) {
        self.xdotool(&format!("windowfocus {}", self.window));
        self.until("interface", |seen| seen["focused"] == true);
    }

    pub(super) fn unfocus(&self) {
        let root = self.xdotool("mousemove 790 590 getmouselocation");
        self.xdotool(&format!("windowfocus {}", root.rsplit(':').next().unwrap()));
        self.until("interface", |seen| seen["focused"] == false);
    }

    pub(super) fn resize(&self, width: u32, height: u32) {
        self.xdotool(&format!("windowsize {} {width} {height}", self.window));
    }

    /// Waits for the program to end, and returns whether it did so cleanly.
    pub(super) fn ends_well(&mut self) -> bool {
        let program = self.program.as_mut().unwrap();
        patiently("the program's end", || program.child.try_wait().unwrap().ok_or(Value::Null))
            .success()
    }

    #[track_caller]
    pub(super) fn xdotool(&self, arguments: &str) -> String {
        let mut xdotool = Command::new("xdotool");
        let output = xdotool.args(arguments.split(' ')).env("DISPLAY", &self.display).output();
        let output = output.expect("scripts/test installs xdotool");
        assert!(output.status.success(), "xdotool {arguments}: {output:?}");
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// Repeats a console command until it succeeds and its result satisfies `is_so`.
    #[track_caller]
    pub(super) fn until(&self, line: &str, is_so: impl Fn(&Value) -> bool) -> Value {
        patiently(line, || {
            let result =
                self.waygate.results(&format!("console {line}"), "").0.pop().unwrap_or_default();
            if result["ok"] == true && is_so(&result) { Ok(result) } else { Err(result) }
        })
    }

    #[track_caller]
    pub(super) fn ask(&self, line: &str) -> Value {
        self.until(line, |_| true)
    }

    /// Waits until a widget's text contains `text`.
    #[track_caller]
    pub(super) fn sees(&self, text: &str) {
        self.until("interface", |seen| widgets(seen).any(|(shown, _)| shown.contains(text)));
    }

    /// Clicks the widget with this text, once it has stopped moving.
    #[track_caller]
    pub(super) fn click(&self, text: &str) {
        self.xdotool(&format!(
            "mousemove --window {} {} click 1",
            self.window,
            self.place_of(text)
        ));
    }

    /// Drags the widget with this text to a point of the window.
    #[track_caller]
    pub(super) fn drag(&self, text: &str, to: &str) {
        let (window, from) = (&self.window, self.place_of(text));
        for step in [
            format!("mousemove --window {window} {from}"),
            "mousedown 1".to_owned(),
            format!("mousemove --window {window} {to}"),
            "mouseup 1".to_owned(),
        ] {
            self.xdotool(&step);
            let before = self.ask("interface")["frames"].as_u64().unwrap();
            self.until("interface", |seen| seen["frames"].as_u64().unwrap() > before + 2);
        }
    }

    #[track_caller]
    pub(super) fn place_of(&self, text: &str) -> String {
        let mut last = None;
        patiently(text, || {
            let seen = self.ask("interface");
            let place = widgets(&seen).find(|&(shown, _)| shown == text).map(|(_, place)| place);
            let before = std::mem::replace(&mut last, place.clone());
            place.filter(|_| before == last).ok_or(seen)
        })
    }

    /// Presses a key that opens no text field, and waits until the program has seen it come and go.
    pub(super) fn press(&self, key: &str) {
        for (way, held) in [("keydown", 1), ("keyup", 0)] {
            self.xdotool(&format!("{way} {key}"));
            self.until("interface", |seen| seen["held"].as_array().unwrap().len() == held);
        }
    }

    fn position(&self) -> Position {
        position_in(&self.ask("loc"))
    }

    /// Where the player is once no key is held and they have stopped.
    pub(super) fn at_rest(&self) -> Position {
        self.until("interface", |seen| seen["held"] == serde_json::json!([]));
        let mut last = self.position();
        patiently("a standstill", || {
            self.ask("wait 0.15");
            let before = std::mem::replace(&mut last, self.position());
            (before == last).then_some(last).ok_or(Value::Null)
        })
    }

    /// Turns with the mouse.
    pub(super) fn face(&self, heading: Heading) {
        patiently("the heading", || {
            let error = self.at_rest().heading().turn_to(heading);
            if error.abs() < 2.0 {
                return Ok(());
            }
            let pixels = (error / DEGREES_A_PIXEL).round();
            self.xdotool(&format!("mousemove --window {} 320 220 mousedown 3", self.window));
            self.until("interface", |seen| seen["held"][0] == "MouseRight");
            self.xdotool(&format!("mousemove_relative -- {pixels} 0 mouseup 3"));
            Err(error.into())
        });
    }

    /// Runs towards `target` in bursts until `has_arrived`, opening any door in the way.
    #[track_caller]
    pub(super) fn run_towards(&self, target: &Position, has_arrived: impl Fn(&Position) -> bool) {
        patiently("the arrival", || {
            let from = self.at_rest();
            if has_arrived(&from) {
                return Ok(());
            }
            self.face(Heading::towards(from.offset_to(target)));
            let seconds = (from.distance_to(target) / RUNNING_SPEED * 0.9).min(3.0);
            self.xdotool(&format!("keydown w sleep {seconds} keyup w"));
            let to = self.at_rest();
            if to.distance_to(&from) < 0.1
                && widgets(&self.ask("interface")).any(|(text, _)| text == "Door")
            {
                self.press("e");
                self.ask("wait 1");
            }
            Err(to.to_string().into())
        });
    }

    #[track_caller]
    pub(super) fn run_to(&self, target: &Position) {
        self.run_towards(target, |here| here.distance_to(target) < 1.0);
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        self.program = None;
        self.server.kill().ok();
        self.server.wait().ok();
    }
}

/// Each widget's text, and its place as xdotool takes it.
fn widgets(interface: &Value) -> impl Iterator<Item = (&str, String)> {
    let widgets = interface["widgets"].as_array().unwrap().iter();
    widgets.map(|widget| {
        (widget["text"].as_str().unwrap(), format!("{} {}", widget["x"], widget["y"]))
    })
}

#[track_caller]
fn patiently<T>(what: &str, mut attempt: impl FnMut() -> Result<T, Value>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        match attempt() {
            Ok(done) => return done,
            Err(last) => assert!(Instant::now() < deadline, "gave up on {what}; last saw {last}"),
        }
        thread::sleep(Duration::from_millis(50));
    }
}
