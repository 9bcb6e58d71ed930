//! Carries out what the player types in chat.

use mail::session::Channel;
use wire::{Action, ClientMessage, RoomChat};

use crate::{
    Session,
    requests::NOT_IN_WORLD,
    slash::{self, Typed},
};

impl Session {
    pub(crate) fn say(&mut self, line: &str) {
        if !line.trim().is_empty()
            && let Err(problem) = slash::parse(line).and_then(|typed| self.obey(typed))
        {
            self.chat.add(Channel::Problem, &problem);
        }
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
            Typed::Location => {
                let position = visit.position().ok_or(NOT_IN_WORLD)?;
                self.chat.add(Channel::System, &format!("Your location is: {position}"));
            }
            Typed::Corpse => {
                let corpse = self.sheet.as_ref().and_then(|it| it.last_corpse()?.map_coordinates());
                let place = corpse.ok_or("You have not died outdoors.")?;
                self.chat.add(Channel::System, &format!("You last died outdoors at {place}."));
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
