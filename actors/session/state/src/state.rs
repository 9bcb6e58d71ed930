//! Every feature's state, and the lines that dispatch to them.

use std::{collections::BTreeSet, mem::take, sync::Arc};

use api::{
    ClientState, Event, Phase, allegiance::Allegiance, appraisal::Examined, books::Book,
    fellowship::Fellowship, options::Options, panels::Panel, trade::Trade,
};
use rules::Athletics;
use types::ObjectId;
use wire::{Action, IntKey, ObjectDesc, ServerMessage};

use crate::{
    allegiance, books,
    character::Character,
    chat::Chat,
    combat::Combat,
    data::GameData,
    delegation::Delegation,
    fellowship,
    friends::Friends,
    gates::Gates,
    inventory::{Inventory, items},
    lobby::Lobby,
    magic::Caster,
    objects::{self, Objects},
    options,
    output::{Effect, Output},
    questions::Questions,
    trade,
    travel::Travel,
    uses::Uses,
    vendors::Vendors,
};

#[derive(Default)]
pub struct State {
    // These outlast a stay in the world.
    pub(crate) data: Arc<GameData>,
    pub(crate) out: Output,
    pub(crate) lobby: Lobby,
    pub(crate) chat: Chat,
    pub(crate) skipped_messages: u64,
    pub(crate) delegation: Delegation,
    pub(crate) loot_profile: Option<api::loot::Profile>,

    pub objects: Objects,
    pub gates: Gates,
    pub(crate) travel: Travel,
    pub(crate) uses: Uses,
    pub(crate) character: Character,
    pub(crate) inventory: Inventory,
    pub(crate) options: Arc<Options>,
    pub(crate) panels: BTreeSet<Panel>,
    pub(crate) examined: Option<Arc<Examined>>,
    pub(crate) book: Option<Arc<Book>>,
    pub(crate) vendors: Vendors,
    pub(crate) trade: Option<Arc<Trade>>,
    pub(crate) questions: Questions,
    pub(crate) combat: Combat,
    pub(crate) fellowship: Option<Arc<Fellowship>>,
    pub(crate) allegiance: Option<Arc<Allegiance>>,
    pub(crate) friends: Friends,

    /// The last snapshot, which each feature amends.
    published: ClientState,
    published_character: Option<u64>,
}

impl State {
    /// What the character's figures allow, once they are known.
    pub fn athletics(&self) -> Option<Athletics> {
        self.character_revision().map(|_| self.character.athletics(&self.data.tables))
    }

    /// Whether this connection has got as far as the list of characters.
    pub fn is_logged_in(&self) -> bool {
        self.lobby.is_listed()
    }

    /// Changes whenever the character's figures may have. `None` outside the world.
    pub fn character_revision(&self) -> Option<u64> {
        self.objects.player().and(self.character.revision())
    }

    /// Whether it is anywhere that the player knows of. ACE describes some things that it has just
    /// destroyed, and never says that another player's offer has gone back into their pack.
    pub fn is_present(&self, desc: &ObjectDesc) -> bool {
        let is_offered = || self.trade.as_ref().is_some_and(|it| it.theirs.contains(&desc.guid));
        let is_held = desc.physics.parent.is_some_and(|it| self.objects.get(it.guid).is_some());
        objects::place_of(desc).is_some()
            || is_held
            || self.inventory.knows(desc.guid)
            || is_offered()
    }

    /// Whether the player is in the world, and the server has not said that they are to be moved.
    pub fn is_settled(&self) -> bool {
        self.travel.is_settled()
    }

    /// Messages that would bring a new client to this place: first those for the player, then those
    /// for everything else. `None` unless the player is settled.
    pub fn keyframe(&self) -> Option<[Vec<ServerMessage>; 2]> {
        let player = self.objects.player().filter(|_| self.travel.is_settled())?;
        let create =
            |desc: &Arc<ObjectDesc>| ServerMessage::CreateObject(Box::new((**desc).clone()));
        let description = self.character.description(self.out.now.seconds());
        let event = wire::Event::PlayerDescription(description.into());
        let mut entry = vec![
            ServerMessage::Event { player, counter: 0, event },
            ServerMessage::PlayerCreate { guid: player },
            create(self.objects.get(player)?),
        ];
        entry.extend(self.gates.news(self.out.now).map(ServerMessage::Gate));
        let is_drawn =
            |desc: &ObjectDesc| desc.physics.position.is_some() || desc.physics.parent.is_some();
        let others = self.objects.iter().filter(|it| it.guid != player && is_drawn(it));
        Some([entry, others.map(create).collect()])
    }

    pub(crate) fn on_message(&mut self, message: &ServerMessage) {
        match message {
            _ if !message.is_known() => return self.skipped_messages += 1,
            ServerMessage::PlayerCreate { guid } => self.enter_world(*guid),
            ServerMessage::CharacterLogOff => self.leave_world(),

            _ => {}
        }
        let (out, tables) = (&mut self.out, &self.data.tables);
        self.lobby.on_message(message, &self.data, out);
        self.chat.on_message(message, self.objects.player(), out);
        self.objects.on_message(message, out);
        self.travel.on_message(message, &mut self.objects, out);
        self.gates.on_message(message, &mut self.travel, out);
        self.uses.on_message(message);
        self.friends.on_message(message);
        self.character.on_message(message, tables, out);
        self.inventory.on_message(message, &mut self.objects, out);
        self.vendors.on_message(message, &self.objects, tables, out);
        self.questions.on_message(message, out);
        self.combat.on_message(message, &mut self.objects, out);
        fellowship::on_message(&mut self.fellowship, message, out);
        allegiance::on_message(&mut self.allegiance, message);
        books::on_message(&mut self.book, message, &self.objects, out);
        options::on_message(&mut self.options, message);
        trade::on_message(&mut self.trade, message, &mut self.objects, out);
    }

    /// Follows what the client has sent, for the changes that a server does not echo.
    pub(crate) fn on_action(&mut self, action: &Action) {
        self.chat.on_action(action);
        self.questions.on_action(action);
        self.combat.on_action(action);
        self.travel.portals.on_action(action);
        self.published_character.take_if(|_| matches!(action, Action::SetComponentLevel { .. }));
        options::on_action(&mut self.options, action);
    }

    /// Does what time, or the player's own movement, has made due.
    pub(crate) fn poll(&mut self) {
        self.lobby.poll(&mut self.out);
        self.vendors.poll(&self.objects);
        self.combat.poll(&self.objects, &mut self.out);
        self.gates.poll(&self.travel, &self.objects, &mut self.out);
    }

    pub(crate) fn publish(&mut self) -> ClientState {
        self.publish_objects();
        self.publish_character();
        let phase = self.phase();
        let shown = &mut self.published;
        self.inventory.publish(&self.objects, &mut shown.inventory);
        share(&mut shown.lobby, self.lobby.summary());
        share(&mut shown.questions, self.questions.summary());
        shown.phase = phase;
        (shown.player, shown.selection) = (self.objects.player(), self.objects.selection);
        (shown.options, shown.panels) = (Arc::clone(&self.options), self.panels.clone());
        (shown.examined, shown.book) = (self.examined.clone(), self.book.clone());
        (shown.vendor, shown.trade) = (self.vendors.open.clone(), self.trade.clone());
        (shown.fellowship, shown.allegiance) = (self.fellowship.clone(), self.allegiance.clone());
        (shown.combat, shown.friends) = (self.combat.shown, Arc::clone(&self.friends.shown));
        (shown.has_gates, shown.places) = (self.gates.exist(), Arc::clone(&self.gates.places));
        shown.chat = self.out.chat.clone();
        shown.events = self.out.events.clone();
        shown.skipped_messages = self.skipped_messages;
        shown.clone()
    }

    fn publish_objects(&mut self) {
        for guid in self.objects.take_changed() {
            let desc =
                self.objects.get(guid).filter(|it| !objects::is_hidden(it) && self.is_present(it));
            let weenie = desc
                .map(|desc| &desc.weenie)
                .filter(|it| items::is_movable(it) || self.inventory.knows(guid));
            let item = weenie.map(|weenie| items::summary(weenie, &self.data.tables));
            let (object, shown) =
                (desc.map(|desc| self.objects.summary(desc)), &mut self.published);
            amend(&mut shown.objects, guid, object);
            if shown.inventory.items.get(&guid) != item.as_ref() {
                amend(&mut Arc::make_mut(&mut shown.inventory).items, guid, item);
            }
        }
    }

    /// The published sheet has words from the tables, so it is made again.
    pub(crate) fn set_data(&mut self, data: Arc<GameData>) {
        (self.data, self.published_character) = (data, None);
    }

    fn publish_character(&mut self) {
        let (character, tables) = (&self.character, &self.data.tables);
        if std::mem::replace(&mut self.published_character, character.revision())
            == character.revision()
        {
            return;
        }
        let sheet =
            api::character::Character { components: self.components(), ..character.sheet(tables) };
        share(&mut self.published.character, sheet);
        let totals = (
            character.int(IntKey::COINS),
            character.int(IntKey::ENCUMBRANCE),
            character.figures(tables).capacity(),
        );
        let shown = &mut self.published.inventory;
        if totals != (shown.coins, shown.burden, shown.capacity) {
            let shown = Arc::make_mut(shown);
            (shown.coins, shown.burden, shown.capacity) = totals;
        }
    }

    pub(crate) fn caster(&self) -> Caster<'_> {
        let mut carried = std::collections::BTreeMap::<_, u32>::new();
        for weenie in self.inventory.owned().filter_map(|id| Some(&self.objects.get(id)?.weenie)) {
            *carried.entry(weenie.class_id).or_default() += weenie.count();
        }
        Caster { tables: &self.data.tables, account: self.lobby.account(), carried }
    }

    pub(crate) fn components(&self) -> Vec<api::magic::Component> {
        let (spells, wanted) = (&self.character.spells, &self.options.components);
        if spells.is_empty() && wanted.is_empty() {
            Vec::new()
        } else {
            self.caster().components(spells, wanted)
        }
    }

    pub(crate) fn act(&mut self, action: Action) {
        self.on_action(&action);
        self.out.act(action);
    }

    pub fn phase(&self) -> Phase {
        match self.objects.player() {
            None => self.lobby.phase(),
            Some(_) if self.travel.has_arrived() => Phase::InWorld,
            Some(_) => Phase::InPortalSpace,
        }
    }

    fn enter_world(&mut self, player: ObjectId) {
        (self.objects, self.travel) = (Objects::around(player), Travel::default());
        // The character and its inventory travel on another queue, and may have come already.
        (self.gates, self.published.objects) = Default::default();
        Arc::make_mut(&mut self.published.inventory).items = Default::default();
        self.out.push(Effect::Entered(player));
        self.out.event(Event::EnteredWorld { guid: player });
    }

    pub(crate) fn leave_world(&mut self) {
        if self.objects.player().is_some() {
            self.out.event(Event::LeftWorld);
        }
        if let Some(player) = self.objects.player().and_then(|it| self.objects.get(it)) {
            self.lobby.remember_body(player);
        }
        *self = Self {
            data: take(&mut self.data),
            out: take(&mut self.out),
            lobby: take(&mut self.lobby),
            chat: take(&mut self.chat),
            delegation: take(&mut self.delegation),
            loot_profile: self.loot_profile.take(),
            skipped_messages: self.skipped_messages,
            ..Self::default()
        };
    }
}

/// Keeps the old allocation if the value is the same, so that snapshots go on sharing it.
fn share<T: PartialEq>(shown: &mut Arc<T>, value: T) {
    if **shown != value {
        *shown = Arc::new(value);
    }
}

/// Leaves an entry that is the same alone, so that snapshots go on sharing it.
fn amend<T: PartialEq>(map: &mut api::SharedMap<ObjectId, T>, guid: ObjectId, value: Option<T>) {
    match value {
        Some(value) if map.get(&guid) == Some(&value) => {}
        Some(value) => map.insert_mut(guid, value),
        None => _ = map.remove_mut(&guid),
    }
}
