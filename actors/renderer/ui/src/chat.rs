//! The chat log and its prompt. Lines fade during play, and all come back while typing.
//!
//! Other people's text is only ever drawn: it has no markup, and only map coordinates in it can be clicked.

use std::{collections::VecDeque, ops::Range};

use api::{
    Command, Log,
    chat::{self, Channel, ChatLine, Window},
    navigation::{self, Destination},
    table, travel,
};
use egui::{Align2, Color32, Frame, Key, Label, RichText, ScrollArea, Sense, TextStyle, Ui, Vec2};
use types::{MapCoordinates, Moment, Position, gate::Address};

use crate::order::Order;
use crate::{
    dialog::Dialog,
    layout::Place,
    pass::Pass,
    prompt::Prompt,
    theme::{AMBER, BLUE, DIM, GLASS, GOLD, GREEN, GUTTER, RED, TEXT},
    widgets::{glass, note, plain, tabs, takes},
};

const SECONDS_SHOWN: f32 = 20.0;
/// During play, one line shows for each this many points of the screen's height.
const HEIGHT_FOR_A_LINE: f32 = 120.0;
/// The most that the config file can ask for.
const MAX_LINES: usize = 10_000;

#[derive(Default)]
pub(crate) struct Chat {
    pub(crate) is_open: bool,
    prompt: Prompt,
    lines: VecDeque<Line>,
    last_heard: u64,
    tab: Tab,
    /// Set until the history has been scrolled to its newest line.
    is_fresh: bool,
    pub(crate) clock: Option<fn() -> [u8; 3]>,
    /// The name of the file that lines are being saved in, and those not yet handed over.
    pub(crate) log: Option<(String, String)>,
    shows_times: bool,
    holds_daylight: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    All,
    Talk,
    Combat,
    Game,
}

impl Tab {
    const NAMED: [(Self, &str); 4] =
        [(Self::All, "All"), (Self::Talk, "Talk"), (Self::Combat, "Combat"), (Self::Game, "Game")];

    fn has(self, channel: Channel) -> bool {
        self == Self::All
            || self
                == match channel {
                    Channel::Speech | Channel::Tell | Channel::Emote => Self::Talk,
                    Channel::Combat | Channel::Magic => Self::Combat,
                    Channel::System | Channel::Problem => Self::Game,
                }
    }
}

struct Line {
    channel: Channel,
    text: String,
    time: [u8; 3],
    /// What a click does, and the part of the text that is underlined for it.
    link: Option<(Link, Range<usize>)>,
    first_shown: Option<Moment>,
    /// As last laid out, so that a line out of view need not be laid out again.
    size: Option<Vec2>,
}

#[derive(Clone, Copy)]
enum Link {
    Address(Address),
    Place(Position),
}

impl Link {
    /// Map coordinates from anyone, or a gate address that the host or the client itself has written.
    fn in_line(channel: Channel, text: &str) -> Option<(Self, Range<usize>)> {
        if channel == Channel::System
            && let Some(found) = address_in(text)
        {
            return Some(found);
        }
        let is_worth_a_look =
            channel != Channel::Combat && text.contains(|it: char| it.is_ascii_digit());
        let place = MapCoordinates::find_in(Some(text).filter(|_| is_worth_a_look)?)?;
        // The shortest part from a number on that still says the same.
        let says_it = |part: &Range<usize>| {
            text.get(part.clone()).and_then(MapCoordinates::find_in) == Some(place)
        };
        let start = text
            .match_indices(|it: char| it.is_ascii_digit())
            .map(|it| it.0)
            .take(40)
            .filter(|&it| says_it(&(it..text.len())))
            .last();
        let part = start
            .and_then(|start| (start..=text.len()).take(40).map(|end| start..end).find(says_it));
        Some((Self::Place(place.position()?), part.unwrap_or(0..text.len())))
    }
}

/// Any seven capitals would do for an address, so it must follow words that introduce one.
fn address_in(text: &str) -> Option<(Link, Range<usize>)> {
    let introductions = ["address is ", "gate ", "Gate ", "Dialling ", " ("];
    let starts = introductions
        .into_iter()
        .flat_map(|it| text.match_indices(it))
        .map(|(at, it)| at + it.len());
    starts.into_iter().find_map(|start| {
        let word = text[start..].split([' ', '.', ',', ':', ')']).next()?;
        let address = word.parse().ok().filter(|it: &Address| it.to_string() == word)?;
        Some((Link::Address(address), start..start + word.len()))
    })
}

impl Chat {
    /// Takes what is new among the session's recent lines.
    pub(crate) fn on_lines(&mut self, recent: &Log<ChatLine>, combat_log: bool) {
        for (number, line) in recent.since(self.last_heard) {
            self.last_heard = number;
            if combat_log || line.channel != Channel::Combat {
                self.add(line.channel, &line.text);
            }
        }
    }

    pub(crate) fn add(&mut self, channel: Channel, text: &str) {
        let text = plain(text);
        let link = Link::in_line(channel, &text);
        let time @ [hour, minute, second] = self.clock.map_or([0; 3], |clock| clock());
        if let Some((_, unsaved)) = &mut self.log {
            *unsaved += &format!("{hour:02}:{minute:02}:{second:02} {text}\n");
        }
        self.lines.push_back(Line { channel, text, time, link, first_shown: None, size: None });
        self.keep(MAX_LINES);
    }

    pub(crate) fn take_logged(&mut self) -> Option<(String, String)> {
        let (name, unsaved) = self.log.as_mut().filter(|it| !it.1.is_empty())?;
        Some((name.clone(), std::mem::take(unsaved)))
    }

    pub(crate) fn open(&mut self) {
        (self.is_open, self.is_fresh) = (true, true);
    }

    pub(crate) fn begin(&mut self, text: &str) {
        self.open();
        self.prompt.replace(text.to_owned());
    }

    pub(crate) fn copy(&mut self, egui: &egui::Context, address: Address) {
        egui.copy_text(address.to_string());
        self.add(Channel::System, "Address copied.");
    }

    pub(crate) fn show(&mut self, pass: &mut Pass, dialog: &mut Option<Dialog>) {
        self.keep(pass.known.settings.interface.chat_lines);
        let unseen = self.lines.iter_mut().rev().take_while(|line| line.first_shown.is_none());
        unseen.for_each(|line| line.first_shown = Some(pass.now));
        self.is_open &= !pass.clicked_world();

        if std::mem::replace(&mut self.shows_times, pass.known.settings.interface.timestamps)
            != self.shows_times
        {
            self.lines.iter_mut().for_each(|line| line.size = None);
        }
        let screen = pass.egui.content_rect();
        let size = Vec2::new((screen.width() * 0.33).clamp(200.0, 560.0), screen.height() * 0.32);
        let usual = Align2::LEFT_BOTTOM.align_size_within_rect(size, screen.shrink(GUTTER));
        let place =
            Place::of(pass.egui, "chat", Align2::LEFT_BOTTOM, usual, Vec2::new(200.0, 60.0));
        let (size, mut clicked, mut typed) = (place.size, None, None);
        if self.is_open {
            place.show(pass.egui, |ui| {
                glass().show(ui, |ui| {
                    ui.set_width(size.x);
                    clicked = self.history(ui, size.y);
                    typed = self.prompt.show(ui, "Say something, or /help", TextStyle::Body);
                });
            });
        } else {
            clicked = self.recent(pass, place.at, size.x);
        }
        match clicked {
            Some(Link::Address(address)) => self.copy(pass.egui, address),
            Some(Link::Place(at)) => pass.send(navigation::Command::Goto(Destination::Near(at))),
            None => {}
        }
        if let Some(line) = typed {
            self.is_open = false;
            pass.egui.memory_mut(egui::Memory::stop_text_input);
            self.submit(line, pass, dialog);
        }
    }

    fn keep(&mut self, lines: usize) {
        self.lines.drain(..self.lines.len().saturating_sub(lines));
    }

    fn history(&mut self, ui: &mut Ui, height: f32) -> Option<Link> {
        let mut clicked = None;
        let before = self.tab;
        tabs(ui, &mut self.tab, &Tab::NAMED);
        self.is_fresh |= self.tab != before;
        let pages = f32::from(takes(ui, Key::PageUp)) - f32::from(takes(ui, Key::PageDown));
        let area = ScrollArea::vertical().stick_to_bottom(true).auto_shrink(false).animated(false);
        let shown = area.min_scrolled_height(height).max_height(height).show(ui, |ui| {
            ui.style_mut().interaction.selectable_labels = true;
            ui.spacing_mut().item_spacing.y = 2.0;
            for line in self.lines.iter_mut().filter(|it| self.tab.has(it.channel)) {
                let known = line.size.filter(|size| size.x == ui.available_width());
                let place = known.map(|size| egui::Rect::from_min_size(ui.cursor().min, size));
                if let Some(hidden) = place.filter(|&place| !ui.is_rect_visible(place)) {
                    ui.advance_cursor_after_rect(hidden);
                    continue;
                }
                let shown = ui.scope(|ui| line.show(ui, self.shows_times));
                line.size = Some(Vec2::new(ui.available_width(), shown.response.rect.height()));
                clicked = clicked.or(shown.inner);
            }
            if pages != 0.0 {
                ui.scroll_with_delta(Vec2::Y * pages * 0.9 * height);
            }
        });
        if std::mem::take(&mut self.is_fresh) {
            // A new state sticks to the bottom.
            egui::scroll_area::State::default().store(ui.ctx(), shown.id);
        }
        clicked
    }

    fn recent(&self, pass: &Pass, corner: egui::Pos2, width: f32) -> Option<Link> {
        let opacity = |line: &Line| {
            let age = line.first_shown.map_or(0.0, |then| (pass.now - then).as_secs_f32());
            (SECONDS_SHOWN - age).min(1.0)
        };
        let shown = (pass.egui.content_rect().height() / HEIGHT_FOR_A_LINE) as usize;
        let last = self.lines.range(self.lines.len().saturating_sub(shown)..);
        let fresh: Vec<_> = last.filter(|line| opacity(line) > 0.0).collect();
        let mut clicked = None;
        let area = egui::Area::new(egui::Id::unique("recent chat"))
            .pivot(Align2::LEFT_BOTTOM)
            .fixed_pos(corner)
            .fade_in(false);
        // Unless there is something to click, the mouse goes through to the world.
        let area = area.interactable(fresh.iter().any(|line| line.link.is_some()));
        area.show(pass.egui, |ui| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing.y = 2.0;
            for line in fresh {
                ui.set_opacity(opacity(line));
                let backing = Frame::new().fill(GLASS).corner_radius(4).inner_margin([8, 2]);
                clicked = clicked.or(backing.show(ui, |ui| line.show(ui, self.shows_times)).inner);
            }
        });
        clicked
    }

    /// Does the commands that are the window's own. All else is for session to make sense of.
    fn submit(&mut self, line: String, pass: &mut Pass, dialog: &mut Option<Dialog>) {
        pass.orders.extend(
            chat::gesture(&line)
                .map(|(motion, _)| Order::Act(api::movement::Action::Motion(motion))),
        );
        match table::read_chat(&line) {
            _ if line.is_empty() => {}
            Ok(Command::Chat(chat::Command::Clear)) => self.lines.clear(),
            Ok(Command::Chat(chat::Command::Window(command))) => {
                let news = self.carry_out(command, pass);
                self.add(Channel::System, &news);
            }
            Ok(Command::Travel(travel::Command::AskToDie)) => *dialog = Some(Dialog::ConfirmDeath),
            _ => pass.send(chat::Command::Say(line)),
        }
    }

    fn carry_out(&mut self, command: Window, pass: &mut Pass) -> String {
        match command {
            Window::Lock => {
                let locked = !pass.known.settings.interface.locked;
                pass.orders.push(Order::Save(vec![config::Edit::set("interface.locked", &locked)]));
                format!("The panels are {}.", if locked { "locked" } else { "unlocked" })
            }
            Window::Rewind => {
                pass.orders.push(Order::SaveRewind);
                "Saving the last few minutes.".into()
            }
            Window::Daylight => {
                self.holds_daylight ^= true;
                pass.orders.push(Order::Run(
                    if self.holds_daylight { "time pin 0.42" } else { "time unpin" }.into(),
                ));
                if self.holds_daylight {
                    "It stays day until you say /day again."
                } else {
                    "Day and night come and go."
                }
                .into()
            }
            Window::Log(None) if self.log.take().is_some() => {
                "The chat is no longer being saved.".into()
            }
            Window::Log(name) => {
                let name =
                    name.as_deref().or(pass.state.me().map(|it| &*it.name)).unwrap_or("chat");
                let name =
                    name.trim_end_matches(".txt").replace(|it: char| !it.is_alphanumeric(), "-")
                        + ".txt";
                let news =
                    format!("Saving the chat as chat/{name} in the data folder. /log stops it.");
                self.log = Some((name, String::new()));
                news
            }
        }
    }
}

impl Line {
    fn colour(&self) -> Color32 {
        match self.channel {
            Channel::Speech => TEXT,
            Channel::Tell => GOLD,
            Channel::Emote => DIM,
            Channel::System => GREEN,
            Channel::Problem => RED,
            Channel::Combat => AMBER,
            Channel::Magic => BLUE,
        }
    }

    /// Returns its link if that was clicked.
    fn show(&self, ui: &mut Ui, shows_time: bool) -> Option<Link> {
        let mut job = egui::text::LayoutJob::default();
        let mut append = |part: RichText| {
            part.append_to(&mut job, ui.style(), egui::FontSelection::Default, egui::Align::Center)
        };
        if shows_time {
            append(note(format!("{:02}:{:02}  ", self.time[0], self.time[1])));
        }
        let Some((target, part)) = self.link.clone() else {
            append(RichText::new(&self.text).color(self.colour()));
            ui.add(Label::new(job).wrap());
            return None;
        };
        let (before, after) = (&self.text[..part.start], &self.text[part.end..]);
        let (spacing, hint) = match target {
            Link::Address(_) => (1.0, "Click to copy the address"),
            Link::Place(_) => (0.0, "Click to go there"),
        };
        let link =
            RichText::new(&self.text[part]).color(BLUE).underline().extra_letter_spacing(spacing);
        [
            RichText::new(before).color(self.colour()),
            link,
            RichText::new(after).color(self.colour()),
        ]
        .into_iter()
        .for_each(append);
        let line = ui.add(Label::new(job).wrap().sense(Sense::click()));
        let line = line.on_hover_cursor(egui::CursorIcon::PointingHand);
        line.on_hover_text(hint).clicked().then_some(target)
    }
}
