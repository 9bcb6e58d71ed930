//! The client's logic against ACE's own conversations, with no actor.

mod checkpoints;
mod commands;
mod faults;
mod fighting;

use std::{sync::LazyLock, time::Duration};

use api::Outcome;
use fixtures::{Conversation, Step};
use serde_json::Value;
use types::Moment;
use wire::{Action, ClientMessage, ServerMessage};

use crate::{Client, CommandId, Effect, GameData, Report};

static DATA: LazyLock<GameData> =
    LazyLock::new(|| GameData::read(&dat::DatSet::open(fixtures::path("gameplay/dat")).unwrap()));

/// A client that is fed one side of a conversation.
struct Player {
    client: Client,
    steps: std::collections::VecDeque<Step>,
    now: Moment,
    sent: Vec<Action>,
    outcomes: Vec<(CommandId, Outcome)>,
}

impl Player {
    /// At the conversation's start.
    fn new(conversation: Conversation) -> Self {
        let mut client = Client::default();
        client.set_data(DATA.clone().into());
        let (steps, now) = (conversation.steps.into(), Moment::START);
        Self { client, steps, now, sent: Vec::new(), outcomes: Vec::new() }
    }

    /// At the first checkpoint.
    fn in_world(name: &str) -> Self {
        let mut player = Self::new(Conversation::named(name));
        player.follow_to_checkpoint();
        player.client.report(Report::LoginComplete { sequence: player.teleport_sequence() });
        player.collect();
        player.sent.clear();
        player
    }

    fn teleport_sequence(&self) -> u16 {
        let objects = &self.client.state().objects;
        objects.get(objects.player().unwrap()).unwrap().physics.counters.teleport.0
    }

    /// Gives what ACE held there.
    fn follow_to_checkpoint(&mut self) -> Option<Value> {
        loop {
            match self.steps.pop_front()? {
                Step::Expect(expect) => return Some(expect),
                step => self.follow(&step),
            }
        }
    }

    fn follow(&mut self, step: &Step) {
        match step {
            Step::Server(message) => self.receive(ServerMessage::decode(&message.bytes).unwrap()),
            Step::Client(message) => {
                self.client.observe(&ClientMessage::decode(&message.bytes).unwrap())
            }
            Step::Expect(_) => {}
        }
    }

    fn receive(&mut self, message: ServerMessage) {
        self.client.receive(message);
        self.collect();
    }

    fn receive_event(&mut self, event: wire::Event) {
        let player = self.client.state().objects.player().unwrap();
        self.receive(ServerMessage::Event { player, counter: 0, event });
    }

    fn start(&mut self, line: &str) -> CommandId {
        let id = self.client.start(api::table::read(line).unwrap());
        self.collect();
        id
    }

    fn wait(&mut self, seconds: f64) {
        self.now += Duration::from_secs_f64(seconds);
        self.client.advance(self.now);
        self.collect();
    }

    fn collect(&mut self) {
        for effect in self.client.take_effects() {
            match effect {
                Effect::Act(action) => self.sent.push(action),
                Effect::Finished(id, outcome) => self.outcomes.push((id, outcome)),
                // The way is open, and so it is left to the server.
                Effect::Delegate(id, _) => {
                    self.client.hand_back(id, crate::Returned::Outcome(Ok(api::Answer::Done)));
                    self.collect();
                }
                _ => {}
            }
        }
    }

    /// `"ok"`, or the refusal's code. `None` while it runs.
    fn code(&self, id: CommandId) -> Option<String> {
        self.outcomes.iter().find(|it| it.0 == id).map(|(_, outcome)| match outcome {
            Ok(_) => "ok".to_owned(),
            Err(refusal) => serde_json::json!(refusal)["code"].as_str().unwrap().to_owned(),
        })
    }

    fn report(&mut self) -> Value {
        api::report::state(&self.client.snapshot(), self.now)
    }
}
