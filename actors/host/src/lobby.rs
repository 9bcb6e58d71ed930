//! Listing, creating, deleting and choosing characters.

use game::Game;
use records::Character;
use types::{ObjectId, creation::SKILL_COUNT};
use wire::{
    CharacterCreate, CharacterError, CharacterList, CharacterSummary, ClientMessage,
    CreateResponse, CreateResult, DddInterrogation, ServerMessage, names,
};

use crate::{
    connections::{ConnectionId, Connections, Stage},
    policy::Policy,
    roster::Roster,
};

/// The parts of the host that a client in the lobby touches.
pub(crate) struct Lobby<'a> {
    pub(crate) policy: &'a Policy,
    pub(crate) connections: &'a mut Connections,
    pub(crate) roster: &'a mut Roster,

    pub(crate) game: &'a mut Game,
}

impl Lobby<'_> {
    /// The account named in a message counts for nothing: it is the one that logged in.
    pub(crate) fn handle(&mut self, id: ConnectionId, message: ClientMessage) {
        let Some(connection) = self.connections.get(id) else { return };
        let (account, is_waiting) =
            (connection.account.clone(), connection.stage == Stage::Waiting);
        let refused =
            |result| ServerMessage::CharacterCreateResponse(CreateResponse::Refused(result));
        let answer = match message {
            // The host patches nothing, so any version of the files may try.
            ClientMessage::DddInterrogationResponse(_) => Some(ServerMessage::DddEnd),
            ClientMessage::EnterWorldRequest => Some(ServerMessage::EnterWorldServerReady),
            ClientMessage::CharacterCreate(_) if is_waiting => Some(refused(CreateResult::PENDING)),
            ClientMessage::CharacterCreate(wish) if wish.skills.len() != SKILL_COUNT as usize => {
                return self.connections.boot(id, "your client sent the wrong number of skills");
            }
            ClientMessage::CharacterCreate(wish) => {
                self.create(id, account, &wish).err().map(refused)
            }
            ClientMessage::CharacterDelete { slot, .. } => {
                let is_deleting = !is_waiting && self.delete(id, &account, slot).is_some();
                (!is_deleting)
                    .then_some(ServerMessage::CharacterError(CharacterError::DELETE_FAILED))
            }
            ClientMessage::EnterWorld { .. } if is_waiting => {
                Some(ServerMessage::CharacterError(CharacterError::CANNOT_ENTER))
            }
            ClientMessage::EnterWorld { guid, .. } => {
                self.enter(id, &account, guid).err().map(ServerMessage::CharacterError)
            }
            _ => None,
        };
        if let Some(answer) = answer {
            self.connections.send(id, &answer);
        }
    }

    pub(crate) fn confirm_creation(
        &mut self,
        id: ConnectionId,
        character: Character,
        is_saved: bool,
    ) {
        let response = if is_saved {
            if let Some(connection) = self.connections.get_mut(id) {
                connection.listed.push(character.id);
            }
            let created = CreateResponse::Created(summary(&character));
            self.roster.put(character);
            created
        } else {
            self.roster.release(&character.name);
            CreateResponse::Refused(CreateResult::DATABASE_DOWN)
        };
        if self.stop_waiting(id) {
            self.connections.send(id, &ServerMessage::CharacterCreateResponse(response));
        }
    }

    pub(crate) fn confirm_deletion(
        &mut self,
        id: ConnectionId,
        character: Character,
        is_saved: bool,
    ) {
        let answer = if is_saved {
            self.roster.release(&character.name);
            ServerMessage::CharacterDelete
        } else {
            self.roster.put(character);
            ServerMessage::CharacterError(CharacterError::DELETE_FAILED)
        };
        if self.stop_waiting(id) {
            self.connections.send(id, &answer);
            list_characters(self.connections, self.roster, self.policy, id);
        }
    }

    /// Returns whether the connection is still there to be answered.
    fn stop_waiting(&mut self, id: ConnectionId) -> bool {
        let is_waiting = self.connections.get(id).is_some_and(|it| it.stage == Stage::Waiting);
        is_waiting && self.connections.set_stage(id, Stage::Lobby).is_some()
    }

    fn create(
        &mut self,
        id: ConnectionId,
        account: String,
        wish: &CharacterCreate,
    ) -> Result<(), CreateResult> {
        let name = names::tidy(&wish.name);
        if names::check_name(&name).is_err() {
            // A stored name like this is listed with `?`s, so only by asking can a client tell
            // which character has it.
            let own = self.roster.characters(&account).into_iter();
            let stored = own.map(summary).find(|it| names::key(&it.name) == names::key(&name));
            let response = CreateResponse::Created(stored.ok_or(CreateResult::NAME_BANNED)?);
            self.connections.send(id, &ServerMessage::CharacterCreateResponse(response));
            return Ok(());
        }
        let applicant =
            self.game.examine_design(types::creation::Design { name, ..wish.design() })?;
        if self.roster.characters(&account).len() >= self.policy.settings.max_characters {
            return Err(CreateResult::INVALID);
        }
        let guid = self.roster.claim(applicant.name()).ok_or(CreateResult::NAME_IN_USE)?;
        self.connections.set_stage(id, Stage::Waiting);
        self.game.create_character(id.0, guid, account, applicant);
        Ok(())
    }

    fn delete(&mut self, id: ConnectionId, account: &str, slot: u32) -> Option<()> {
        let doomed = *self.connections.get(id)?.listed.get(slot as usize)?;
        let character = self.roster.take(account, doomed)?;
        self.connections.set_stage(id, Stage::Waiting);
        self.game.delete_character(id.0, character);
        Some(())
    }

    fn enter(
        &mut self,
        id: ConnectionId,
        account: &str,
        guid: ObjectId,
    ) -> Result<(), CharacterError> {
        let own =
            self.roster.characters(account).into_iter().find(|character| character.id == guid);
        let character = own.ok_or(CharacterError::NOT_YOUR_CHARACTER)?.clone();
        tracing::info!(?account, character = ?character.name, "entered the world");
        self.connections.set_stage(id, Stage::Playing(guid));
        if let Some(connection) = self.connections.get_mut(id) {
            connection.character.clone_from(&character.name);
        }
        let is_owners = self.connections.get(id).is_some_and(|it| it.is_owners);
        self.game.enter(character, is_owners || self.policy.admins.contains(account));
        Ok(())
    }
}

pub(crate) fn open(
    connections: &mut Connections,
    roster: &Roster,
    policy: &Policy,
    id: ConnectionId,
) {
    connections.set_stage(id, Stage::Lobby);
    connections.send(id, &ServerMessage::DddInterrogation(DddInterrogation::default()));
    list_characters(connections, roster, policy, id);
    name_server(connections, policy, id);
}

pub(crate) fn return_to(
    connections: &mut Connections,
    roster: &Roster,
    policy: &Policy,
    id: ConnectionId,
) {
    connections.set_stage(id, Stage::Lobby);
    connections.send(id, &ServerMessage::CharacterLogOff);
    list_characters(connections, roster, policy, id);
    name_server(connections, policy, id);
}

fn list_characters(
    connections: &mut Connections,
    roster: &Roster,
    policy: &Policy,
    id: ConnectionId,
) {
    let Some(connection) = connections.get_mut(id) else { return };
    let characters: Vec<_> =
        roster.characters(&connection.account).into_iter().map(summary).collect();
    connection.listed = characters.iter().map(|character| character.guid).collect();
    let list = CharacterList::new(
        connection.account.clone(),
        characters,
        policy.settings.max_characters as u32,
    );
    connection.link.send(&ServerMessage::CharacterList(list));
}

fn name_server(connections: &mut Connections, policy: &Policy, id: ConnectionId) {
    let (online, limit) = (connections.players() as i32, policy.settings.max_connections as i32);
    connections.send(id, &ServerMessage::ServerName { online, limit, name: policy.name.clone() });
}

fn summary(character: &Character) -> CharacterSummary {
    CharacterSummary { guid: character.id, name: character.name.clone(), deleting: 0 }
}
