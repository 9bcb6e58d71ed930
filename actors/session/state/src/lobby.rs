//! From a fresh connection to the request to enter: data versions, characters, and refusals.

use std::{mem::take, time::Duration};

use api::{Phase, Refusal, Target, chat::Channel};
use rules::{
    Tables,
    creation::{self, MAX_NAME_CHARACTERS},
};
use types::{Moment, ObjectId, creation::Design};
use wire::{
    CharacterCreate, CharacterError, CharacterList, CharacterSummary, ClientMessage,
    CreateResponse, CreateResult, DddResponse, ServerMessage, names,
};

use crate::{
    data::GameData,
    output::{Effect, Output, Retry, plain},
};

const MAX_OTHER_NAMES: u32 = 5;
/// A server can keep the link alive and yet never answer, as ACE does to a character it cannot make.
const ANSWER_LIMIT: Duration = Duration::from_secs(30);

/// What to do on reaching the list of characters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Entry {
    /// Wait for the player.
    #[default]
    Choose,
    /// Play this character, creating it if need be.
    Named(String),
    /// Play the character last played or, if there is none, create one with this name or one like it.
    LastOrCreate(String),
    /// Play the character last played or, if there is none, wait for the player to make one.
    LastOrChoose,
}

#[derive(Default)]
pub(crate) struct Lobby {
    /// How each character looked when it last left the world. No server says so in the lobby.
    bodies: std::collections::BTreeMap<ObjectId, std::sync::Arc<api::lobby::Body>>,
    account: String,
    entry: Entry,
    link: Link,
    /// Why the last request failed, until the next is made.
    refusal: Option<Refusal>,
    list: Option<CharacterList>,
    server_name: String,
    newest: Option<ObjectId>,
    data_check: DataCheck,
    step: Step,
    waiting_since: Option<Moment>,
    /// How many names that the player did not choose have been turned down.
    names_refused: u32,
    pub(crate) fetching: Option<[u64; 2]>,
}

#[derive(Default, PartialEq)]
enum Link {
    #[default]
    Connecting,
    Established,
    Lost {
        reason: String,
        retrying: bool,
    },
}

#[derive(Clone, Copy, Default, PartialEq)]
enum DataCheck {
    #[default]
    NotAsked,
    Answered,
    Passed,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Step {
    #[default]
    Idle,
    Creating,
    /// Waiting for the server to be ready for this character.
    AskingToEnter(ObjectId),
    Entering(ObjectId),
    /// The server is still logging this character out from an earlier connection.
    EnteringLater(ObjectId, Moment),
    Playing,
    LoggingOff,
}

impl Lobby {
    pub(crate) fn new(account: String, entry: Entry) -> Self {
        Self { account, entry, ..Self::default() }
    }

    pub(crate) fn entry(&self) -> &Entry {
        &self.entry
    }

    pub(crate) fn refusal(&self) -> Option<&Refusal> {
        self.refusal.as_ref()
    }

    pub(crate) fn account(&self) -> &str {
        &self.account
    }

    pub(crate) fn is_listed(&self) -> bool {
        self.list.is_some()
    }

    pub(crate) fn has(&self, guid: ObjectId) -> bool {
        self.playable().any(|it| it.guid == guid)
    }

    /// The phase while no character is in the world.
    pub(crate) fn phase(&self) -> Phase {
        match (&self.link, self.step) {
            (Link::Lost { reason, retrying }, _) => {
                Phase::Disconnected { reason: reason.clone(), retrying: *retrying }
            }
            (_, Step::Idle | Step::Creating) if self.is_choosing() => Phase::Lobby,
            (_, Step::Idle | Step::Creating) => Phase::Connecting,
            _ => Phase::InPortalSpace,
        }
    }

    pub(crate) fn summary(&self) -> api::lobby::Lobby {
        let summary = |it: &CharacterSummary| api::lobby::CharacterSummary {
            id: it.guid,
            name: plain(&it.name),
            body: self.bodies.get(&it.guid).cloned(),
        };
        api::lobby::Lobby {
            server_name: self.server_name.clone(),
            characters: self.playable().map(summary).collect(),
            newest: self.newest,
            fetching: self.fetching,
            problem: self.refusal.as_ref().map(Refusal::to_string),
        }
    }

    pub(crate) fn remember_body(&mut self, player: &wire::ObjectDesc) {
        let wire::ModelData { palette, palette_ranges, textures, parts } = player.model.clone();
        let body = player.physics.setup.map(|setup| api::lobby::Body {
            setup,
            palette,
            palette_ranges,
            textures,
            parts,
        });
        self.bodies.extend(body.map(|body| (player.guid, body.into())));
    }

    pub(crate) fn deadline(&self) -> Option<Moment> {
        match self.step {
            Step::EnteringLater(_, at) => Some(at),
            _ => self.waiting_since.map(|since| since + ANSWER_LIMIT),
        }
    }

    pub(crate) fn on_connecting(&mut self) {
        self.link = Link::Connecting;
    }

    pub(crate) fn on_connected(&mut self) {
        (self.link, self.refusal) = (Link::Established, None);
    }

    pub(crate) fn on_disconnected(&mut self, reason: String, retrying: bool) {
        *self = Self {
            refusal: Some(Refusal::Disconnected { reason: reason.clone() }),
            link: Link::Lost { reason, retrying },
            bodies: take(&mut self.bodies),
            ..Self::new(take(&mut self.account), take(&mut self.entry))
        };
    }

    pub(crate) fn on_message(
        &mut self,
        message: &ServerMessage,
        data: &GameData,
        out: &mut Output,
    ) {
        use ServerMessage as M;
        let tables = &data.tables;
        match message {
            M::DddInterrogation(_) => {
                self.data_check = DataCheck::Answered;
                let response = DddResponse { dats: data.versions.clone() };
                out.send(ClientMessage::DddInterrogationResponse(response));
            }
            M::DddEnd if self.data_check != DataCheck::Passed => {
                self.data_check = DataCheck::Passed;
                out.send(ClientMessage::DddEnd);
                self.follow_entry(tables, out);
            }
            M::ServerName { name, .. } => self.server_name = plain(name),
            M::CharacterList(list) => {
                self.list = Some(list.clone());
                self.follow_entry(tables, out);
            }
            M::CharacterCreateResponse(response) => self.on_creation(response, tables, out),
            M::EnterWorldServerReady => {
                if let (Step::AskingToEnter(guid), Some(list)) = (self.step, &self.list) {
                    let enter = ClientMessage::EnterWorld { guid, account: list.account.clone() };
                    self.request(Step::Entering(guid), enter, out);
                }
            }
            M::PlayerCreate { .. } => self.step = Step::Playing,
            M::CharacterLogOff => {
                (self.entry, self.step) = (Entry::Choose, Step::Idle);
                out.push(Effect::LoggedOff);
            }
            M::CharacterError(error) => self.on_error(*error, out),
            other => {
                let reason = dismissal(other, self.data_check);
                out.effects.extend(reason.map(|reason| Effect::Disconnect(reason, Retry::Never)));
            }
        }
    }

    pub(crate) fn poll(&mut self, out: &mut Output) {
        if let Step::EnteringLater(guid, at) = self.step
            && at <= out.now
        {
            self.request(Step::AskingToEnter(guid), ClientMessage::EnterWorldRequest, out);
        }
        let is_waiting = self.link == Link::Established
            && match self.step {
                Step::Idle => !self.is_choosing(),
                Step::Creating | Step::AskingToEnter(_) | Step::Entering(_) => true,
                Step::EnteringLater(..) | Step::Playing | Step::LoggingOff => false,
            };
        self.waiting_since = is_waiting.then(|| self.waiting_since.unwrap_or(out.now));
        if self.waiting_since.take_if(|since| out.now - *since >= ANSWER_LIMIT).is_some() {
            match self.step {
                Step::Creating => self.refuse(Refusal::NotCreated, out),
                _ => {
                    let reason = "The server is there, but does not answer.".to_owned();
                    out.push(Effect::Disconnect(reason, Retry::Later));
                }
            }
        }
    }

    /// A character's id and name. With no target, it is the one last played.
    pub(crate) fn find(&self, target: Option<&Target>) -> Result<(ObjectId, String), Refusal> {
        self.idle_list()?;
        let found = match target {
            None => self.playable().next(),
            Some(Target::Id(id)) => self.playable().find(|it| it.guid == *id),
            Some(Target::Name(name)) => {
                names::find(self.playable().map(|it| (it.name.as_str(), it)), name)
            }
        };
        found.map(|it| (it.guid, plain(&it.name))).ok_or(Refusal::NoSuchCharacter)
    }

    pub(crate) fn create(
        &mut self,
        mut design: Design,
        tables: &Tables,
        out: &mut Output,
    ) -> Result<(), Refusal> {
        design.name = names::tidy(&design.name);
        let checked = check_new(&design, tables, self.idle_list()?);
        match &checked {
            Ok(()) => self.ask_to_create(&design, out),
            Err(refusal) => self.refuse(refusal.clone(), out),
        }
        checked
    }

    pub(crate) fn delete(&mut self, guid: ObjectId, out: &mut Output) {
        let Some(list) = &self.list else { return };
        if let Some(slot) = list.characters.iter().position(|it| it.guid == guid) {
            let (account, slot) = (list.account.clone(), slot as u32);
            self.request(Step::Idle, ClientMessage::CharacterDelete { account, slot }, out);
        }
    }

    pub(crate) fn enter(&mut self, guid: ObjectId, out: &mut Output) {
        let name = self.playable().find(|it| it.guid == guid).map(|it| it.name.clone());
        if let Some(name) = name.filter(|_| self.step == Step::Idle) {
            self.entry = Entry::Named(name);
            self.request(Step::AskingToEnter(guid), ClientMessage::EnterWorldRequest, out);
        }
    }

    pub(crate) fn retry_entry(&mut self, at: Option<Moment>, out: &mut Output) {
        match (self.step, at) {
            (Step::Entering(guid), Some(at)) => self.step = Step::EnteringLater(guid, at),
            _ => self.refuse(refusal_by_server(CharacterError::STILL_IN_WORLD), out),
        }
    }

    pub(crate) fn log_off(&mut self, out: &mut Output) {
        match self.step {
            Step::LoggingOff => {}
            Step::Playing => {
                (self.entry, self.step) = (Entry::Choose, Step::LoggingOff);
                out.send(ClientMessage::CharacterLogOff);
            }
            _ => out.push(Effect::LoggedOff),
        }
    }

    fn playable(&self) -> impl Iterator<Item = &CharacterSummary> {
        self.list.iter().flat_map(|list| &list.characters).filter(|it| it.deleting == 0)
    }

    /// With a character to enter as, the list is only passed through.
    fn is_choosing(&self) -> bool {
        self.list.is_some() && self.entry == Entry::Choose
    }

    /// The list, if we are at it with no request under way.
    fn idle_list(&self) -> Result<&CharacterList, Refusal> {
        self.list.as_ref().filter(|_| self.step == Step::Idle).ok_or(Refusal::NotInLobby)
    }

    /// Does what the login asked for, once the server is ready for it.
    fn follow_entry(&mut self, tables: &Tables, out: &mut Output) {
        if self.data_check != DataCheck::Passed || self.idle_list().is_err() {
            return;
        }
        let new_name = match self.entry.clone() {
            Entry::Choose => return,
            Entry::LastOrChoose => match self.find(None) {
                Ok((guid, _)) => return self.enter(guid, out),
                Err(_) => return self.entry = Entry::Choose,
            },
            Entry::Named(name) => {
                let characters = self.playable().map(|it| (it.name.as_str(), it.guid));
                match names::find_all(characters, &name)[..] {
                    [] => name,
                    // Several are listed with the same `?`s. Asked to create the name, a waygate
                    // host answers with the character that has it.
                    [_, _, ..] if names::check_name(&name).is_err() => {
                        return self.ask_to_create(&creation::even_design(tables, &name), out);
                    }
                    [guid, ..] => return self.enter(guid, out),
                }
            }
            Entry::LastOrCreate(name) => match (self.find(None), self.names_refused) {
                (Ok((guid, _)), _) => return self.enter(guid, out),
                (Err(_), 0) => name,
                (Err(_), attempt) => other_name(&name, &self.account, attempt),
            },
        };
        // A refusal is shown at the list.
        self.create(creation::unprompted_design(tables, &new_name), tables, out).ok();
    }

    fn ask_to_create(&mut self, design: &Design, out: &mut Output) {
        let Some(list) = &self.list else { return };
        let character = Box::new(CharacterCreate::new(list.account.clone(), design));
        self.request(Step::Creating, ClientMessage::CharacterCreate(character), out);
    }

    fn on_creation(&mut self, response: &CreateResponse, tables: &Tables, out: &mut Output) {
        let was_awaited = self.step == Step::Creating;
        if was_awaited {
            self.step = Step::Idle;
        }
        match (response, &mut self.list) {
            // No new list follows.
            (CreateResponse::Created(character), Some(list)) => {
                list.characters.retain(|it| it.guid != character.guid);
                list.characters.push(character.clone());
                self.newest = Some(character.guid);
                if self.entry != Entry::Choose {
                    self.enter(character.guid, out);
                }
            }
            (
                &CreateResponse::Refused(CreateResult::NAME_IN_USE | CreateResult::NAME_BANNED),
                _,
            ) if was_awaited
                && matches!(self.entry, Entry::LastOrCreate(_))
                && self.names_refused < MAX_OTHER_NAMES =>
            {
                self.names_refused += 1;
                self.follow_entry(tables, out);
            }
            (CreateResponse::Refused(result), _) if was_awaited => {
                let reason = Some(result.to_string());
                self.refuse(Refusal::ServerRefused { error: result.0, reason }, out);
            }
            _ => {}
        }
    }

    fn on_error(&mut self, error: CharacterError, out: &mut Output) {
        use CharacterError as E;
        let effect = match (error, self.step) {
            // Both clients are thrown out. If both came back, they would take turns for ever.
            (E::ACCOUNT_IN_USE, _) if self.link == Link::Established => Effect::Disconnect(
                "This account has logged in from elsewhere.".into(),
                Retry::Never,
            ),
            (E::ACCOUNT_IN_USE | E::SHUTTING_DOWN | E::SAVE_FAILED, _) => {
                Effect::Disconnect(error.to_string(), Retry::Later)
            }
            (E::STILL_IN_WORLD, Step::Entering(_)) => Effect::EntryDelayed,
            _ if self.list.is_some() => return self.refuse(refusal_by_server(error), out),
            _ => Effect::Disconnect(error.to_string(), Retry::Never),
        };
        out.push(effect);
    }

    fn request(&mut self, step: Step, message: ClientMessage, out: &mut Output) {
        (self.step, self.waiting_since, self.refusal) = (step, None, None);
        out.send(message);
    }

    /// Stays at the list, and leaves the next move to the player.
    fn refuse(&mut self, refusal: Refusal, out: &mut Output) {
        tracing::warn!("{refusal}");
        out.say(Channel::Problem, &refusal.to_string());
        (self.entry, self.refusal) = (Entry::Choose, Some(refusal));
        if !matches!(self.step, Step::Playing | Step::LoggingOff) {
            self.step = Step::Idle;
        }
    }
}

fn check_new(design: &Design, tables: &Tables, list: &CharacterList) -> Result<(), Refusal> {
    let flawed = |flaw| Refusal::Flawed { name: plain(&design.name), flaw };
    creation::check(tables, design).map_err(flawed)?;
    if list.characters.len() >= list.slots as usize {
        return Err(Refusal::NoFreeSlot { slots: list.slots });
    }
    Ok(())
}

fn refusal_by_server(error: CharacterError) -> Refusal {
    Refusal::ServerRefused { error: error.0, reason: Some(error.to_string()) }
}

/// The words for a message that ends the connection for good.
fn dismissal(message: &ServerMessage, data_check: DataCheck) -> Option<String> {
    Some(match message {
        ServerMessage::AccountBoot { reason } => {
            let because = reason.as_deref().unwrap_or_default().trim_end_matches('.');
            let advice = match data_check {
                DataCheck::Answered => {
                    " Use --dat-dir to name the data files that this server uses."
                }
                _ => "",
            };
            format!("The server disconnected you{because}.{advice}")
        }
        ServerMessage::AccountBanned { seconds, reason } => {
            let (minutes, reason) = (seconds.div_ceil(60), reason.as_deref().unwrap_or_default());
            format!("This account is banned for {minutes} more minutes{reason}.")
        }
        ServerMessage::DddBegin { .. } => {
            "The server has newer data files, and waygate does not download patches. \
             Use --dat-dir to name an up-to-date copy."
                .to_owned()
        }
        _ => return None,
    })
}

/// A default name may belong to anyone, so each account has other names of its own.
fn other_name(name: &str, account: &str, attempt: u32) -> String {
    let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let hash = account.bytes().chain(attempt.to_le_bytes()).fold(0x811C_9DC5, mix);
    let ending = [&b"bdfghklmnprstvz"[..], b"aeiou"].into_iter().cycle().zip(hash.to_le_bytes());
    let ending = ending.map(|(letters, n)| char::from(letters[usize::from(n) % letters.len()]));
    name.chars().take(MAX_NAME_CHARACTERS - size_of::<u32>()).chain(ending).collect()
}
