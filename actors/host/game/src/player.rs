//! One character while it is in the world: its figures, and what it is in the middle of.

use std::collections::BTreeMap;

use records::Character;
use rules::Athletics;
use types::{
    Moment, ObjectId, Position,
    stats::{SkillId, Training},
};
use wire::{Attribute, IntKey, PlayerDescription, ServerMessage, Skill, Current, PositionKey, StringKey};

/// Indices into [`Character::attributes`].
const STRENGTH: usize = 0;
const ENDURANCE: usize = 1;
const QUICKNESS: usize = 2;
const COORDINATION: usize = 3;
const SELF: usize = 5;

const PLAYER_WEENIE_TYPE: u32 = 10;

pub(crate) struct Player {
    /// Its `seen` is out of date: the player's object has the position.
    pub(crate) character: Character,
    pub(crate) is_admin: bool,
    /// With when it ends, unless it waits for the store.
    pub(crate) activity: Option<(Activity, Option<Moment>)>,
    /// From a teleport, or entering the world, until LoginComplete.
    pub(crate) in_portal_space_since: Option<Moment>,
    /// When the host last decided where this player is.
    pub(crate) placed_at: Moment,
    pub(crate) reported_at: Moment,
    /// Onlookers get no report before this.
    pub(crate) relays_from: Moment,
    /// Set, to whether it is on the ground, while onlookers lack its latest report.
    pub(crate) withheld: Option<bool>,
    /// The highest that it has been since it left the ground.
    pub(crate) fall_from: Option<f32>,
    /// From a teleport to a position that an admin chose, until the client reports from there.
    pub(crate) may_be_aloft: bool,
    /// From a death until it comes out of the tunnel.
    pub(crate) is_dead: bool,
    /// The AdminEnvirons fog that its client shows.
    pub(crate) fog: u32,
    pub(crate) may_recall: bool,
    pub(crate) strained_at: Moment,
    pub(crate) next_heartbeat: Moment,
    entered_at: Moment,
    /// How many updates each private figure has had, by message kind and key.
    updates: BTreeMap<(Figure, u32), u8>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Activity {
    Approaching(ObjectId),
    Turning(ObjectId),
    Kneeling,
    Attuning {
        previous: Option<Position>,
    },
    Recalling {
        from: Position,
    },
    Dying,
    /// Waiting for fog to clear before a teleport.
    Departing(Position),
    LoggingOff {
        bound_for: Option<Position>,
    },
}

/// The index of a vital in [`Character::vitals`].
#[derive(Clone, Copy)]
pub(crate) enum Vital {
    Health,
    Stamina,
    Mana,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Figure {
    Vital,
    Int,
    Position,
}

impl Vital {
    pub(crate) const ALL: [Self; 3] = [Self::Health, Self::Stamina, Self::Mana];
}

/// Health, stamina and mana, by the retail formulas.
pub fn full_vitals(attributes: &[u32; 6]) -> [u32; 3] {
    [attributes[ENDURANCE].div_ceil(2), attributes[ENDURANCE], attributes[SELF]]
}

impl Player {
    pub(crate) fn new(character: Character, is_admin: bool, now: Moment) -> Self {
        Self {
            fall_from: character.seen.fall_from,
            character,
            is_admin,
            activity: None,
            in_portal_space_since: Some(now),
            placed_at: now,
            reported_at: now,
            relays_from: now,
            withheld: None,
            may_be_aloft: false,
            is_dead: false,
            fog: 0,
            may_recall: true,
            strained_at: now,
            next_heartbeat: now,
            entered_at: now,
            updates: BTreeMap::new(),
        }
    }

    pub(crate) fn doing(&self) -> Option<Activity> {
        self.activity.map(|(activity, _)| activity)
    }

    /// Dying, teleporting or logging off: the host, not the client, decides what happens next.
    pub(crate) fn is_leaving(&self) -> bool {
        matches!(
            self.doing(),
            Some(Activity::Dying | Activity::Departing(_) | Activity::LoggingOff { .. })
        )
    }

    pub(crate) fn seconds_played(&self, now: Moment) -> u32 {
        self.character.seconds_played.saturating_add((now - self.entered_at).as_secs() as u32)
    }

    pub(crate) fn vital(&self, vital: Vital) -> u32 {
        self.character.vitals[vital as usize]
    }

    pub(crate) fn full(&self, vital: Vital) -> u32 {
        full_vitals(&self.character.attributes)[vital as usize]
    }

    pub(crate) fn on_revival(&self, vital: Vital) -> u32 {
        (self.full(vital) * 3).div_ceil(4)
    }

    #[must_use]
    pub(crate) fn set_vital(&mut self, vital: Vital, value: u32, now: Moment) -> ServerMessage {
        if value < self.vital(vital) {
            self.strained_at = now;
        }
        self.character.vitals[vital as usize] = value;
        let vital = types::stats::Vital::ALL[vital as usize];
        ServerMessage::VitalCurrent { counter: self.count(Figure::Vital, vital as u32), vital: Current(vital), value }
    }

    #[must_use]
    pub(crate) fn int_update(&mut self, key: IntKey, value: u32) -> ServerMessage {
        ServerMessage::PrivateInt {
            counter: self.count(Figure::Int, key.0),
            key,
            value: value.cast_signed(),
        }
    }

    #[must_use]
    pub(crate) fn position_update(&mut self, key: PositionKey, value: Position) -> ServerMessage {
        ServerMessage::PrivatePosition { counter: self.count(Figure::Position, key.0), key, value }
    }

    /// What a client works out from [`Self::description`].
    pub(crate) fn athletics(&self) -> Athletics {
        let attributes = &self.character.attributes;
        let trained = |id: SkillId| {
            let skill = self.skill(id.0);
            skill.map_or(0, |skill| skill.init + u32::from(skill.ranks))
        };
        Athletics {
            run_skill: attributes[QUICKNESS] + trained(SkillId::RUN),
            jump_skill: (attributes[STRENGTH] + attributes[COORDINATION]).div_ceil(2)
                + trained(SkillId::JUMP),
            ..Athletics::default()
        }
    }

    pub(crate) fn description(&self) -> PlayerDescription {
        let character = &self.character;
        let mut description = PlayerDescription {
            attributes: character
                .attributes
                .map(|start| Attribute { start, ..Attribute::default() }),
            vitals: character
                .vitals
                .map(|current| wire::Vital { current, ..wire::Vital::default() }),
            ..PlayerDescription::default()
        };
        description.weenie_type = PLAYER_WEENIE_TYPE;
        description.properties.strings.set(StringKey::NAME, character.name.clone());
        description.properties.ints.set(IntKey::LEVEL, 1);
        for id in 0..character.training.len() as u32 {
            if let Some(skill) = self.skill(id) {
                description.skills.set(SkillId(id), skill);
            }
        }
        description
    }

    /// With the head start that a new character gets for training or specialising.
    fn skill(&self, id: u32) -> Option<Skill> {
        match Training(*self.character.training.get(id as usize)?) {
            Training::UNTRAINED => Some(Skill::new(Training::UNTRAINED, 0, 0)),
            Training::TRAINED => Some(Skill::new(Training::TRAINED, 0, 5)),
            Training::SPECIALISED => Some(Skill::new(Training::SPECIALISED, 10, 0)),
            _ => None,
        }
    }

    fn count(&mut self, figure: Figure, key: u32) -> u8 {
        *self
            .updates
            .entry((figure, key))
            .and_modify(|count| *count = count.wrapping_add(1))
            .or_insert(0)
    }
}
