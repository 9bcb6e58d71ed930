//! Carries out what the player types in chat.

use client::session::Channel;
use wire::{Action, ClientMessage, RoomChat};

use crate::{
    Session,
    requests::NOT_IN_WORLD,
    slash::{self, Typed},
};

impl Session {
    /// A refusal is shown in chat too.
    pub(crate) fn say(&mut self, line: &str) -> Result<(), String> {
        if line.trim().is_empty() {
            return Ok(());
        }
        let outcome = slash::parse(line).and_then(|typed| self.obey(typed));
        outcome.inspect_err(|problem| self.chat.add(Channel::Problem, problem))
    }

    pub(crate) fn die(&mut self) {
        if let Err(problem) = self.obey(Typed::Act(Action::Suicide)) {
            self.chat.add(Channel::Problem, &problem);
        }
    }

    fn obey(&mut self, typed: Typed<'_>) -> Result<(), String> {
        let visit = self.visit.as_ref().ok_or(NOT_IN_WORLD)?;
        match typed {
            Typed::Act(action) => self.connection.act(action),
            Typed::Tell { name, text } => self.tell(name.to_owned(), text),
            Typed::Reply(text) => {
                self.tell(
                    self.chat.last_teller.clone().ok_or("Nobody has sent you a tell.")?,
                    text,
                );
            }
            Typed::Retell(text) => {
                self.tell(self.chat.last_told.clone().ok_or("You have not sent a tell.")?, text);
            }
            Typed::Room(room, text) => {
                let chat = RoomChat::Say { room, text: text.to_owned(), guid: visit.player };
                self.connection.send(&ClientMessage::RoomChat(chat));
            }
            Typed::Die => {
                return Err("/die asks first, which only the window's chat can do. \
                            At the console, the command is `die`."
                    .to_owned());
            }
            Typed::Location => {
                let position = visit.position().ok_or(NOT_IN_WORLD)?;
                self.chat.add(Channel::System, &format!("Your location is: {position}"));
            }
            Typed::Corpse => {
                let corpse = self
                    .sheet
                    .as_ref()
                    .and_then(|it| types::MapCoordinates::of(it.last_corpse()?));
                let line = match corpse {
                    Some(place) => format!("You last died outdoors at {place}."),
                    None => "You have not died outdoors.".to_owned(),
                };
                self.chat.add(Channel::System, &line);
            }
            Typed::Friends => self.chat.add(Channel::System, &self.friends.describe()),
            Typed::Unfriend(name) => {
                let guid = self.friends.named(name).ok_or("You have no friend of that name.")?;
                self.connection.act(Action::RemoveFriend(guid));
            }
        }
        Ok(())
    }

    fn tell(&mut self, target: String, text: &str) {
        self.chat.last_told = Some(target.clone());
        self.connection.act(Action::Tell { text: text.to_owned(), target });
    }
}
