//! One character while it is in the world: its figures, and what it is in the middle of.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

use records::{Character, Sheet};
use rules::{Athletics, Enchantments, Figures, Tables};
use types::{
    Moment, ObjectId, Position,
    stats::{SkillId, StatId, Vital},
};
use wire::{
    AttackHeight, CombatMode, Current, GuidKey, IntKey, LongKey, PlayerDescription, PlayerOptions,
    PositionKey, ServerMessage, Shortcut, StringKey,
};

use crate::errand::{Errand, ItemMove};

const PLAYER_WEENIE_TYPE: u32 = 10;

pub(crate) struct Player {
    /// Its `seen` is out of date: the player's object has the position.
    pub(crate) character: Character,
    /// As last committed, as is the burden of all that it has.
    pub(crate) sheet: Arc<Sheet>,
    pub(crate) encumbrance: u32,
    pub(crate) tables: Arc<Tables>,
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
    pub(crate) mode: CombatMode,
    pub(crate) enchantments: Arc<Enchantments>,
    /// Whose health it is told of.
    pub(crate) selected: Option<ObjectId>,
    pub(crate) watches_fellows: bool,
    pub(crate) last_attacker: Option<ObjectId>,
    pub(crate) protected_until: Moment,
    /// Those who may loot its corpses.
    pub(crate) permitted: BTreeSet<ObjectId>,
    /// The hardest that each skill has lately succeeded against, and when.
    pub(crate) practice: BTreeMap<SkillId, (u32, Moment)>,
    /// The fraction of a point that each vital has regained.
    pub(crate) recovered: [f32; 3],
    pub(crate) recovers_at: Moment,
    pub(crate) burns_at: Moment,
    pub(crate) next_heartbeat: Moment,
    /// The protocol's stage of each contract that stands for a quest's, as its client has them.
    pub(crate) journal: BTreeMap<u32, u32>,
    /// Which of each townsperson's lists of greetings it last heard from, and how many it has heard.
    pub(crate) greetings: BTreeMap<ObjectId, (Option<usize>, usize)>,
    pub(crate) bearings: Bearings,
    entered_at: Moment,
    /// How many updates each private figure has had, by message kind and key.
    updates: BTreeMap<(Update, u32), u8>,
}

/// Where a player was last told that it is.
#[derive(Default)]
pub(crate) struct Bearings {
    pub(crate) looked_from: Option<Position>,
    pub(crate) region: Option<String>,
    pub(crate) realm: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Activity {
    Approaching {
        errand: Errand,
        reach: f32,
    },
    Turning(Errand),
    Stooping(ItemMove),
    /// Eating, drinking or bandaging, with the target of a kit.
    Applying {
        item: ObjectId,
        target: ObjectId,
    },
    Attacking(Attack),
    Casting(Cast),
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

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Attack {
    pub(crate) target: ObjectId,
    pub(crate) height: AttackHeight,
    /// Or a missile's accuracy.
    pub(crate) power: f32,
    /// Until it is cancelled.
    pub(crate) repeats: bool,
    pub(crate) phase: Phase,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Phase {
    Closing {
        until: Moment,
    },
    /// Until the blow lands. `rest` is what is then left of the swing.
    Swinging {
        rest: Duration,
    },
    Turning,
    Aiming,
    Recovering,
    /// The power bar, between repeats.
    Refilling,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Cast {
    pub(crate) spell: u32,
    pub(crate) target: ObjectId,
    pub(crate) mana: u32,
    /// How many of its gestures, and then of its release, have begun.
    pub(crate) steps: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Update {
    Guid,
    CurrentVital,
    Attribute,
    Vital,
    Skill,
    Int,
    Long,
    Position,
}

impl Player {
    pub(crate) fn new(
        character: Character,
        sheet: Arc<Sheet>,
        tables: Arc<Tables>,
        encumbrance: u32,
        is_admin: bool,
        now: Moment,
    ) -> Self {
        Self {
            fall_from: character.seen.fall_from,
            character,
            sheet,
            tables,
            encumbrance,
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
            mode: CombatMode::PEACE,
            enchantments: Arc::default(),
            selected: None,
            watches_fellows: false,
            last_attacker: None,
            protected_until: now,
            permitted: BTreeSet::new(),
            practice: BTreeMap::new(),
            recovered: [0.0; 3],
            recovers_at: now,
            burns_at: now,
            next_heartbeat: now,
            journal: BTreeMap::new(),
            greetings: BTreeMap::new(),
            bearings: Bearings::default(),
            entered_at: now,
            updates: BTreeMap::new(),
        }
    }

    pub(crate) fn doing(&self) -> Option<Activity> {
        self.activity.map(|(activity, _)| activity)
    }

    /// Whether it is unable to begin on anything in the world.
    /// Leaving, or in portal space.
    pub(crate) fn is_away(&self) -> bool {
        self.is_leaving() || self.in_portal_space_since.is_some()
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.activity.is_some() || self.in_portal_space_since.is_some()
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
        self.character.vitals[vital.index()]
    }

    pub(crate) fn full(&self, vital: Vital) -> u32 {
        self.figures().vital(vital).current
    }

    pub(crate) fn figures(&self) -> Figures<'_> {
        Figures {
            enchantments: &self.enchantments,
            ..Figures::plain(&self.tables, &self.sheet.stats)
        }
    }

    pub(crate) fn as_fellow(&self) -> wire::Fellow {
        wire::Fellow {
            level: self.sheet.stats.level,
            max_vitals: Vital::ALL.map(|vital| self.full(vital)),
            vitals: self.character.vitals,
            name: self.character.name.clone(),
            ..wire::Fellow::default()
        }
    }

    #[must_use]
    pub(crate) fn guid_update(&mut self, key: GuidKey, value: ObjectId) -> ServerMessage {
        ServerMessage::PrivateGuid { counter: self.count(Update::Guid, key.0), key, value }
    }

    pub(crate) fn on_revival(&self, vital: Vital) -> u32 {
        (self.full(vital) * 3).div_ceil(4)
    }

    #[must_use]
    pub(crate) fn set_vital(&mut self, vital: Vital, value: u32) -> ServerMessage {
        self.character.vitals[vital.index()] = value;

        ServerMessage::VitalCurrent {
            counter: self.count(Update::CurrentVital, vital as u32),
            vital: Current(vital),
            value,
        }
    }

    #[must_use]
    pub(crate) fn int_update(&mut self, key: IntKey, value: u32) -> ServerMessage {
        ServerMessage::PrivateInt {
            counter: self.count(Update::Int, key.0),
            key,
            value: value.cast_signed(),
        }
    }

    #[must_use]
    pub(crate) fn position_update(&mut self, key: PositionKey, value: Position) -> ServerMessage {
        ServerMessage::PrivatePosition { counter: self.count(Update::Position, key.0), key, value }
    }

    #[must_use]
    pub(crate) fn long_update(&mut self, key: LongKey, value: u64) -> ServerMessage {
        ServerMessage::PrivateLong {
            counter: self.count(Update::Long, key.0),
            key,
            value: value.cast_signed(),
        }
    }

    #[must_use]
    pub(crate) fn stat_update(&mut self, id: StatId) -> ServerMessage {
        let stat = self.sheet.stats.get(id);
        match id {
            StatId::Attribute(attribute) => {
                let counter = self.count(Update::Attribute, attribute as u32);
                ServerMessage::PrivateAttribute { counter, attribute, value: stat.into() }
            }
            StatId::Vital(vital) => {
                let counter = self.count(Update::Vital, vital as u32);
                ServerMessage::PrivateVital { counter, vital, value: self.wire_vital(vital) }
            }
            StatId::Skill(skill) => {
                let value =
                    rules::stats::Skill { training: self.sheet.stats.training(skill), stat }.into();
                ServerMessage::PrivateSkill {
                    counter: self.count(Update::Skill, skill.0),
                    skill,
                    value,
                }
            }
        }
    }

    /// What a client works out from [`Self::description`].
    pub(crate) fn athletics(&self) -> Athletics {
        self.figures().athletics(self.encumbrance, self.vital(Vital::Stamina))
    }

    /// `clock` is the game's.
    pub(crate) fn description(&self, clock: f64) -> PlayerDescription {
        let enchantments = self.enchantments.described(clock);
        let Sheet { stats, looks, switches, shortcuts, .. } = &*self.sheet;
        let shortcut = |(&slot, &object)| Shortcut { slot, object, ..Shortcut::default() };
        let mut description = PlayerDescription {
            weenie_type: PLAYER_WEENIE_TYPE,
            enchantments,
            spells: self.sheet.spells.iter().map(|&spell| (spell, 2.0)).collect(),
            attributes: stats.attributes.map(Into::into),
            vitals: Vital::ALL.map(|vital| self.wire_vital(vital)),
            skills: stats.skills.iter().map(|(&id, &skill)| (id, skill.into())).collect(),
            options: PlayerOptions {
                switches: switches.0,
                shortcuts: shortcuts.iter().map(shortcut).collect(),
                spell_bars: self.sheet.spell_bars.clone(),
                components: self.sheet.components_wanted.clone().into_iter().collect(),
                spellbook_filters: PlayerOptions::EVERY_SPELL,
                ..PlayerOptions::default()
            },
            ..PlayerDescription::default()
        };
        let properties = &mut description.properties;
        properties.strings.set(StringKey::NAME, self.character.name.clone());
        let origin =
            looks.iter().flat_map(|it| [(IntKey::HERITAGE, it.heritage), (IntKey::GENDER, it.sex)]);
        let vitae = self.sheet.vitae.iter().flat_map(|it| {
            [(IntKey::DEATH_LEVEL, it.death_level), (IntKey::VITAE_POOL, it.pool as u32)]
        });
        for (key, value) in origin
            .chain(vitae)
            .chain([(IntKey::LEVEL, stats.level), (IntKey::SKILL_CREDITS, stats.skill_credits)])
        {
            properties.ints.set(key, value.cast_signed());
        }
        properties.longs.set(LongKey::TOTAL_XP, stats.total_xp.cast_signed());
        properties.longs.set(LongKey::UNSPENT_XP, stats.unassigned_xp.cast_signed());
        description
    }

    fn wire_vital(&self, vital: Vital) -> wire::Vital {
        let rules::stats::Stat { start, ranks, xp } = self.sheet.stats.vitals[vital.index()];
        wire::Vital { ranks, start, xp, current: self.vital(vital) }
    }

    fn count(&mut self, update: Update, key: u32) -> u8 {
        *self
            .updates
            .entry((update, key))
            .and_modify(|count| *count = count.wrapping_add(1))
            .or_insert(0)
    }
}
