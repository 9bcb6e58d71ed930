//! A whole actor, with a test of it alone: `docs/architecture.md` walks through it.
//!
//! A doorbell chimes when pressed, and then ignores the button for a second.

use std::time::Duration;

use waygate_runtime::{Actor, Context, Message, Mock, Port, Simulation};

#[derive(Debug)]
enum Button {
    Pressed,
    /// From its own timer.
    Rested,
}

#[derive(Debug, PartialEq)]
struct Chime;

impl Message for Button {}
impl Message for Chime {}

struct Doorbell {
    speaker: Port<Chime>,
    resting: bool,
}

impl Actor for Doorbell {
    type Message = Button;

    fn handle(&mut self, message: Button, ctx: &mut Context<Button>) {
        match message {
            Button::Pressed if self.resting => {}
            Button::Pressed => {
                self.resting = true;
                ctx.send(&self.speaker, Chime);
                ctx.after(Duration::from_secs(1), Button::Rested);
            }
            Button::Rested => self.resting = false,
        }
    }
}

/// An hour of an impatient caller, which takes a few milliseconds on the virtual clock.
fn main() {
    let (mut simulation, speaker) = (Simulation::new(0), Mock::new("speaker"));
    let directory = simulation.directory();
    let (button, to_speaker) = (directory.port("doorbell", 8), speaker.port());
    simulation.start(&directory, &button, move || Doorbell {
        speaker: to_speaker.clone(),
        resting: false,
    });

    for _ in 0..9000 {
        button.send_or_drop(Button::Pressed);
        simulation.run_for(Duration::from_millis(400));
    }
    println!("{} chimes", speaker.take().len());
}

#[test]
fn a_second_press_is_ignored_until_the_bell_has_rested() {
    let speaker = Mock::new("speaker");
    let mut doorbell =
        waygate_runtime::TestActor::start(Doorbell { speaker: speaker.port(), resting: false });

    doorbell.send(Button::Pressed);
    doorbell.send(Button::Pressed);
    assert_eq!(speaker.take(), [Chime]);

    doorbell.advance(Duration::from_secs(1));
    doorbell.send(Button::Pressed);
    assert_eq!(speaker.take(), [Chime]);
}
