//! From a fresh connection to the request to enter: data versions, characters, and refusals.

use std::time::Duration;

use client::session::{Channel, Character};
use types::{Moment, ObjectId};
use wire::{
    CharacterCreate, CharacterError, CharacterList, CharacterSummary, ClientMessage,
    CreateResponse, CreateResult, DddResponse, names,
};

use crate::{Ctx, Entry, Session, chat::plain, connection::Retry};

const MAX_NAME_CHARACTERS: usize = 32;
const MAX_OTHER_NAMES: u32 = 5;
/// A server can keep the link alive and yet never answer, as ACE does to a character it cannot make.
const ANSWER_LIMIT: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(crate) struct Lobby {
    list: Option<CharacterList>,
    pub(crate) server_name: String,
    data_check: DataCheck,
    request: Option<Request>,
    waiting_since: Option<Moment>,
    /// How many names that the player did not choose have been turned down.
    names_refused: u32,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum DataCheck {
    #[default]
    NotAsked,
    Answered,
    Passed,
}

#[derive(Clone, Copy, PartialEq)]
enum Request {
    Create,
    /// Waiting for the server to be ready for this character.
    Knock(ObjectId),
    Enter(ObjectId),
    /// The server is still logging this character out from an earlier connection.
    KnockAgain(ObjectId, Moment),
}

impl Lobby {
    pub(crate) fn is_listed(&self) -> bool {
        self.list.is_some()
    }

    pub(crate) fn is_entering(&self) -> bool {
        self.request.is_some_and(|request| request != Request::Create)
    }

    pub(crate) fn entered(&mut self) {
        self.request = None;
    }

    pub(crate) fn characters(&self) -> Vec<Character> {
        self.playable().map(|it| Character { id: it.guid, name: plain(&it.name) }).collect()
    }

    pub(crate) fn deadline(&self) -> Option<Moment> {
        match self.request {
            Some(Request::KnockAgain(_, at)) => Some(at),
            _ => None,
        }
    }

    fn playable(&self) -> impl Iterator<Item = &CharacterSummary> {
        self.list.iter().flat_map(|list| &list.characters).filter(|it| it.deleting == 0)
    }

    fn named(&self, name: &str) -> Vec<ObjectId> {
        names::find_all(self.playable().map(|it| (it.name.as_str(), it.guid)), name)
    }
}

/// A default name may belong to anyone, so each account has other names of its own.
fn other_name(name: &str, account: &str, attempt: u32) -> String {
    let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let hash = account.bytes().chain(attempt.to_le_bytes()).fold(0x811C_9DC5, mix);
    let ending = [&b"bdfghklmnprstvz"[..], b"aeiou"].into_iter().cycle().zip(hash.to_le_bytes());
    let ending = ending.map(|(letters, n)| char::from(letters[usize::from(n) % letters.len()]));
    name.chars().take(MAX_NAME_CHARACTERS - size_of::<u32>()).chain(ending).collect()
}

impl Session {
    pub(crate) fn answer_data_check(&mut self) {
        self.lobby.data_check = DataCheck::Answered;
        let response = DddResponse { dats: self.data.versions.clone() };
        self.connection.send(&ClientMessage::DddInterrogationResponse(response));
    }

    pub(crate) fn data_check_passed(&mut self) {
        if self.lobby.data_check != DataCheck::Passed {
            self.lobby.data_check = DataCheck::Passed;
            self.connection.send(&ClientMessage::DddEnd);
            self.follow_entry();
        }
    }

    pub(crate) fn listed(&mut self, list: CharacterList) {
        self.lobby.list = Some(list);
        self.follow_entry();
    }

    /// Does what the login asked for, once the server is ready for it.
    fn follow_entry(&mut self) {
        if self.lobby.data_check != DataCheck::Passed || self.idle_list().is_none() {
            return;
        }
        match self.login.entry() {
            Entry::Choose => {}
            Entry::Named(name) => match self.lobby.named(&name)[..] {
                [] => self.create_character(&name),
                // Several are listed with the same `?`s. Asked to create the name, a waygate host
                // answers with the character that has it.
                [_, _, ..] if names::check_name(&name).is_err() => self.ask_to_create(name),
                [guid, ..] => self.enter_world(guid),
            },
            Entry::LastOrCreate(name) => {
                let last = self.lobby.playable().next().map(|character| character.guid);
                match (last, self.lobby.names_refused) {
                    (Some(guid), _) => self.enter_world(guid),
                    (None, 0) => self.create_character(&name),
                    (None, n) => self.create_character(&other_name(&name, &self.login.account, n)),
                }
            }
        }
    }

    /// With a character to enter as, the list is only passed through.
    pub(crate) fn is_choosing(&self) -> bool {
        self.lobby.is_listed() && self.login.entry() == Entry::Choose
    }

    /// The list, if we are at it with no request under way.
    fn idle_list(&self) -> Option<&CharacterList> {
        self.lobby.list.as_ref().filter(|_| self.lobby.request.is_none() && self.visit.is_none())
    }

    pub(crate) fn create_character(&mut self, name: &str) {
        let Some(list) = self.idle_list() else { return };
        let name = names::tidy(name);
        if !(1..=MAX_NAME_CHARACTERS).contains(&name.chars().count()) {
            return self.refuse(format!("A name has 1 to {MAX_NAME_CHARACTERS} characters."));
        }
        if let Err(why) = names::check_name(&name) {
            return self.refuse(format!("{} was not created: {why}.", plain(&name)));
        }
        if list.characters.len() >= list.slots as usize {
            return self.refuse(format!("All {} character slots are in use.", list.slots));
        }
        self.ask_to_create(name);
    }

    fn ask_to_create(&mut self, name: String) {
        let Some(list) = self.idle_list() else { return };
        let character = CharacterCreate::new(list.account.clone(), name);
        self.request(Request::Create, &ClientMessage::CharacterCreate(Box::new(character)));
    }

    pub(crate) fn creation_answered(&mut self, response: CreateResponse) {
        let was_awaited = self.lobby.request.take_if(|it| *it == Request::Create).is_some();
        match (response, &mut self.lobby.list) {
            // No new list follows.
            (CreateResponse::Created(character), Some(list)) => {
                let guid = character.guid;
                list.characters.retain(|it| it.guid != guid);
                list.characters.push(character);
                if self.login.entry() != Entry::Choose {
                    self.enter_world(guid);
                }
            }
            (CreateResponse::Refused(CreateResult::NAME_IN_USE | CreateResult::NAME_BANNED), _)
                if was_awaited
                    && matches!(self.login.entry(), Entry::LastOrCreate(_))
                    && self.lobby.names_refused < MAX_OTHER_NAMES =>
            {
                self.lobby.names_refused += 1;
                self.follow_entry();
            }
            (CreateResponse::Refused(result), _) if was_awaited => self.refuse(result.to_string()),
            _ => {}
        }
    }

    pub(crate) fn delete_character(&mut self, guid: ObjectId) {
        let Some(list) = self.idle_list() else { return };
        if let Some(slot) = list.characters.iter().position(|it| it.guid == guid) {
            let (account, slot) = (list.account.clone(), slot as u32);
            self.problem = None;
            self.connection.send(&ClientMessage::CharacterDelete { account, slot });
        }
    }

    pub(crate) fn enter_world(&mut self, guid: ObjectId) {
        let character = self.lobby.playable().find(|it| it.guid == guid);
        if let Some(character) = character.filter(|_| self.idle_list().is_some()) {
            self.login.set_entry(Entry::Named(character.name.clone()));
            self.request(Request::Knock(guid), &ClientMessage::EnterWorldRequest);
        }
    }

    pub(crate) fn server_ready(&mut self) {
        if let (Some(Request::Knock(guid)), Some(list)) = (self.lobby.request, &self.lobby.list) {
            let account = list.account.clone();
            self.request(Request::Enter(guid), &ClientMessage::EnterWorld { guid, account });
        }
    }

    pub(crate) fn poll_lobby(&mut self, ctx: &mut Ctx) {
        let now = ctx.now();
        let is_waiting = match self.lobby.request {
            Some(request) => !matches!(request, Request::KnockAgain(..)),
            None => self.visit.is_none() && !self.is_choosing(),
        };
        let lobby = &mut self.lobby;
        let since = lobby.waiting_since.unwrap_or(now);
        lobby.waiting_since = (is_waiting && self.connection.is_established()).then_some(since);
        if is_waiting && now - since >= ANSWER_LIMIT {
            match lobby.request {
                Some(Request::Create) => {
                    self.refuse("The server did not create the character.".into())
                }
                _ => {
                    self.lose("The server is there, but does not answer.".into(), Retry::Later, ctx)
                }
            }
        }
        if let Some(Request::KnockAgain(guid, at)) = self.lobby.request
            && at <= now
        {
            self.request(Request::Knock(guid), &ClientMessage::EnterWorldRequest);
        }
    }

    fn request(&mut self, request: Request, message: &ClientMessage) {
        (self.lobby.request, self.lobby.waiting_since) = (Some(request), None);
        self.problem = None;
        self.connection.send(message);
    }

    /// Stays at the list, and leaves the next move to the player.
    fn refuse(&mut self, problem: String) {
        tracing::warn!("{problem}");
        self.login.set_entry(Entry::Choose);
        self.chat.add(Channel::Problem, &problem);
        (self.lobby.request, self.problem) = (None, Some(problem));
    }

    pub(crate) fn character_error(&mut self, error: CharacterError, ctx: &mut Ctx) {
        use CharacterError as E;
        match (error, self.lobby.request) {
            // Both clients are thrown out. If both came back, they would take turns for ever.
            (E::ACCOUNT_IN_USE, _) if self.connection.is_established() => {
                self.lose("This account has logged in from elsewhere.".into(), Retry::Never, ctx);
            }
            (E::ACCOUNT_IN_USE | E::SHUTTING_DOWN | E::SAVE_FAILED, _) => {
                self.lose(error.to_string(), Retry::Later, ctx);
            }
            (E::STILL_IN_WORLD, Some(Request::Enter(guid))) => {
                match self.spend_retry(Retry::Later, ctx.now()) {
                    Some(at) => self.lobby.request = Some(Request::KnockAgain(guid, at)),
                    None => self.refuse(error.to_string()),
                }
            }
            _ if self.lobby.is_listed() => self.refuse(error.to_string()),
            _ => self.lose(error.to_string(), Retry::Never, ctx),
        }
    }

    pub(crate) fn booted(&mut self, reason: Option<String>, ctx: &mut Ctx) {
        let because = reason.as_deref().unwrap_or_default().trim_end_matches('.');
        let advice = match self.lobby.data_check {
            DataCheck::Answered => " Use --dat-dir to name the data files that this server uses.",
            _ => "",
        };
        self.lose(format!("The server disconnected you{because}.{advice}"), Retry::Never, ctx);
    }

    pub(crate) fn banned(&mut self, seconds: u32, reason: Option<String>, ctx: &mut Ctx) {
        let (minutes, reason) = (seconds.div_ceil(60), reason.unwrap_or_default());
        let problem = format!("This account is banned for {minutes} more minutes{reason}.");
        self.lose(problem, Retry::Never, ctx);
    }

    pub(crate) fn patch_offered(&mut self, ctx: &mut Ctx) {
        let problem = "The server has newer data files, and waygate does not download patches. \
                       Use --dat-dir to name an up-to-date copy.";
        self.lose(problem.to_owned(), Retry::Never, ctx);
    }
}
