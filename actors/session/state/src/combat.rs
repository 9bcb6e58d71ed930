//! The attack that is under way, the selection's health, and how blows read.

use api::{chat::Channel, combat::Blow, objects::Kind};
use types::ObjectId;
use wire::{
    Action, ChatType, Event, GuidKey, Keys, MotionCommand, MovementKind, ServerMessage, WeenieError,
};

use crate::{
    objects::{Objects, is_dead, kind_of},
    output::{CommandId, Output, plain},
};

const BODY_PARTS: [&str; 9] =
    ["head", "chest", "belly", "upper arm", "forearm", "hand", "thigh", "shin", "foot"];

#[derive(Default)]
pub(crate) struct Combat {
    pub(crate) shown: api::combat::Combat,
    /// The command that is fighting, and one that has had it stop for a moment.
    pub(crate) fighter: Option<CommandId>,
    pub(crate) interrupter: Option<CommandId>,
    /// The cast that was asked for last. An earlier one that is still waiting gives way to it.
    pub(crate) next_cast: Option<CommandId>,
    /// The target of a request that the server has not yet ended.
    pub(crate) engaged: Option<ObjectId>,
    /// Since that request: whether the player has pressed a key to move, and has swung or aimed.
    pub(crate) has_steered: bool,
    pub(crate) has_swung: bool,
    /// Whose health the server has been asked to report.
    watched: Option<ObjectId>,
}

impl Combat {
    pub(crate) fn on_action(&mut self, action: &Action) {
        if let Action::MeleeAttack { target, .. } | Action::MissileAttack { target, .. } = *action
            && self.engaged.is_none()
        {
            (self.engaged, self.has_steered, self.has_swung) = (Some(target), false, false);
            self.shown.charging_since = None;
        }
    }

    pub(crate) fn on_keys(&mut self, keys: &Keys) {
        let runs = keys.forward.command.is_some_and(|it| {
            [MotionCommand::WALK_FORWARD, MotionCommand::WALK_BACKWARDS, MotionCommand::RUN_FORWARD]
                .contains(&it)
        });
        self.has_steered |= runs || keys.sidestep.command.is_some();
    }

    pub(crate) fn on_command_ended(&mut self, id: CommandId) {
        self.interrupter.take_if(|it| *it == id);
        if self.fighter == Some(id) {
            self.stop_fighting();
        }
    }

    pub(crate) fn stop_fighting(&mut self) {
        (self.fighter, self.shown.target, self.shown.charging_since) = (None, None, None);
    }

    pub(crate) fn poll(&mut self, objects: &Objects, out: &mut Output) {
        let is_alive = |id: &ObjectId| {
            objects
                .get(*id)
                .map(|it| kind_of(it))
                .is_some_and(|it| it.is_creature() || it == Kind::Player)
        };
        let wanted = objects.selection.filter(is_alive);
        if std::mem::replace(&mut self.watched, wanted) != wanted {
            self.shown.selection_health = None;
            out.act(Action::QueryHealth(wanted.unwrap_or_default()));
        }
    }

    pub(crate) fn on_message(
        &mut self,
        message: &ServerMessage,
        objects: &mut Objects,
        out: &mut Output,
    ) {
        match *message {
            ServerMessage::Event { ref event, .. } => self.on_event(event, objects, out),
            ServerMessage::UpdateMotion(ref update)
                if Some(update.guid) == objects.player() && !update.autonomous =>
            {
                let is_a_swing = |it: MotionCommand| {
                    it.is_action() || it != MotionCommand::READY && it.is_substate()
                };
                self.has_swung |= matches!(&update.movement.kind, MovementKind::State(state) if state.forward.command.is_some_and(is_a_swing));
            }
            ServerMessage::PrivateGuid { key: GuidKey::LAST_ATTACKER, value, .. } => {
                self.shown.last_attacker = Some(value);
                let is_free =
                    objects.selection.and_then(|it| objects.get(it)).is_none_or(|it| is_dead(it));
                if is_free && objects.get(value).is_some() {
                    objects.selection = Some(value);
                }
            }
            ServerMessage::Text { ref text, chat_type: ChatType::MAGIC } => {
                if let Some((is_ours, name, damage)) = spell_damage(text) {
                    let blow = self.blow(name, damage, text.starts_with("Critical"), objects);
                    out.event(if is_ours {
                        api::Event::Struck(blow)
                    } else {
                        api::Event::WasStruck(blow)
                    });
                }
            }
            _ => {}
        }
    }

    fn on_event(&mut self, event: &Event, objects: &Objects, out: &mut Output) {
        let start = |critical| if critical { "Critical hit! " } else { "" };
        let (line, news) = match event {
            Event::AttackDone(WeenieError::NONE) => {
                return self.shown.charging_since = Some(out.now.seconds());
            }
            Event::AttackDone(_) => {
                return (self.engaged, self.shown.charging_since) = (None, None);
            }
            Event::AttackBegins => return self.shown.charging_since = None,
            &Event::UpdateHealth { guid, fraction }
                if Some(guid) == self.watched && fraction.is_finite() =>
            {
                return self.shown.selection_health = Some(fraction.clamp(0.0, 1.0));
            }
            Event::Hit(it) => (
                format!(
                    "{}You hit {} for {} {} damage.",
                    start(it.critical),
                    it.victim,
                    it.damage,
                    it.damage_type.name()
                ),
                api::Event::Struck(self.blow(&it.victim, Some(it.damage), it.critical, objects)),
            ),
            Event::WasHit(it) => {
                let part = BODY_PARTS.get(it.part.0 as usize).unwrap_or(&"body");
                (
                    format!(
                        "{}{} hits your {part} for {} {} damage.",
                        start(it.critical),
                        it.attacker,
                        it.damage,
                        it.damage_type.name()
                    ),
                    api::Event::WasStruck(self.blow(
                        &it.attacker,
                        Some(it.damage),
                        it.critical,
                        objects,
                    )),
                )
            }
            Event::Missed { victim } => (
                format!("{victim} evades your attack."),
                api::Event::Struck(self.blow(victim, None, false, objects)),
            ),
            Event::Evaded { attacker } => (
                format!("You evade {attacker}."),
                api::Event::WasStruck(self.blow(attacker, None, false, objects)),
            ),
            Event::Killed(text) => (text.clone(), api::Event::Killed { text: plain(text) }),
            _ => return,
        };
        out.say(Channel::Combat, &line);
        out.event(news);
    }

    fn blow(&self, name: &str, damage: Option<u32>, critical: bool, objects: &Objects) -> Blow {
        let guid = self
            .opponents(objects)
            .find(|&id| objects.get(id).is_some_and(|it| it.weenie.name == name));
        Blow { guid, name: plain(name), damage, critical }
    }

    fn opponents(&self, objects: &Objects) -> impl Iterator<Item = ObjectId> {
        [self.engaged, objects.selection, self.shown.last_attacker].into_iter().flatten()
    }
}

/// Servers tell of spells only in words: "You sear X for 9 points with Y.", "X sears you for …" and
/// "X resists your spell". Gives whether the player cast it, the other's name, and the damage.
pub(crate) fn spell_damage(text: &str) -> Option<(bool, &str, Option<u32>)> {
    if let Some((name, _)) = text.split_once(" resists your spell") {
        return Some((true, name, None));
    }
    let (clause, damage) = text.split_once(" points with ")?.0.rsplit_once(" for ")?;
    let clause = clause.rsplit("! ").next()?;
    let (is_ours, name) = match clause.strip_suffix(" you") {
        Some(rest) => (false, rest.rsplit_once(' ')?.0),
        None => (true, clause.strip_prefix("You ")?.split_once(' ')?.1),
    };
    Some((is_ours, name, Some(damage.parse().ok()?)))
}
