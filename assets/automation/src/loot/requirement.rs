//! What a rule can ask of an item, and of whoever has found it.

use types::stats::SkillId;

use super::{
    class,
    colour::Colour,
    find::{ATTACK_FACTOR, DAMAGE_FACTOR, Find, Looter, MAX_DAMAGE, MELEE_DEFENCE, VARIANCE},
    pattern::{Pattern, Patterns},
};
use crate::lines::{Lines, Mistake};

pub(super) enum Requirement {
    Always(bool),
    /// So many of its spells have a name that matches the first pattern and not the second.
    Spells(Pattern, Option<Pattern>, usize),
    Text(Pattern, u32),
    Compare(Quantity, Test, f64),
    Colour(Colour),
    Palette {
        slot: usize,
        id: i32,
    },
    BaseSkill(SkillId, [f64; 2]),
    Tinkerable {
        damage: f64,
        defence: f64,
        attack: f64,
    },
}

#[derive(Clone, Copy)]
pub(super) enum Quantity {
    Int(u32),
    Float(u32),
    BuffedInt(u32),
    BuffedFloat(u32),
    Class,
    SpellCount,
    LeastDamage,
    MiddleDamage,
    MissileDamage,
    TinkeredDamage,
    Ratings,
    Skill(SkillId),
    FreeSlots,
    Level,
}

#[derive(Clone, Copy)]
pub(super) enum Test {
    AtMost,
    AtLeast,
    Is,
    IsNot,
    SharesABit,
}

/// Why it cannot be said whether a requirement holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Doubt {
    TooSlow,
    Unappraised,
}

impl Requirement {
    /// `None` for an unknown type, of which nothing has been read.
    pub(super) fn read(
        kind: i32,
        lines: &mut Lines,
        patterns: &mut Patterns,
    ) -> Result<Option<Self>, Mistake> {
        use Quantity as Q;
        use Test::{AtLeast, AtMost, Is, IsNot, SharesABit};
        let plain = |lines: &mut Lines, quantity, test| {
            Ok(Self::Compare(quantity, test, lines.real("a number")?))
        };
        let keyed = |lines: &mut Lines, quantity: fn(u32) -> Quantity, test| {
            let value = lines.real("a number")?;
            Ok(Self::Compare(quantity(lines.whole("a key")?), test, value))
        };
        let requirement = match kind {
            0 => Ok(Self::Spells(patterns.read(lines)?, None, 1)),
            1 => Ok(Self::Text(patterns.read(lines)?, lines.whole("a key")?)),
            2 => keyed(lines, Q::Int, AtMost),
            3 => keyed(lines, Q::Int, AtLeast),
            4 => keyed(lines, Q::Float, AtMost),
            5 => keyed(lines, Q::Float, AtLeast),
            6 => lines.real("a number").map(|_| Self::Always(false)),
            7 => plain(lines, Q::Class, Is),
            8 => plain(lines, Q::SpellCount, AtLeast),
            9 => {
                let (wanted, exception) = (patterns.read(lines)?, patterns.read(lines)?);
                let count = lines.whole::<i32>("a count")?.max(1) as usize;
                Ok(Self::Spells(wanted, Some(exception).filter(|it| !it.is_blank()), count))
            }
            10 => plain(lines, Q::LeastDamage, AtLeast),
            11 => keyed(lines, Q::Int, SharesABit),
            12 => keyed(lines, Q::Int, Is),
            13 => keyed(lines, Q::Int, IsNot),
            14..=16 => Colour::read(kind, lines).map(Self::Colour),
            17 => Ok(Self::Palette { slot: lines.whole("a slot")?, id: lines.whole("a palette")? }),
            1000 => keyed(lines, |skill| Q::Skill(SkillId(skill)), AtLeast),
            1001 => plain(lines, Q::FreeSlots, AtLeast),
            1002 => plain(lines, Q::Level, AtLeast),
            1003 => plain(lines, Q::Level, AtMost),
            1004 => {
                let skill = SkillId(lines.whole("a skill")?);
                Ok(Self::BaseSkill(skill, [lines.real("a number")?, lines.real("a number")?]))
            }
            2000 => plain(lines, Q::MiddleDamage, AtLeast),
            2001 => plain(lines, Q::MissileDamage, AtLeast),
            2003 => keyed(lines, Q::BuffedInt, AtLeast),
            2005 => keyed(lines, Q::BuffedFloat, AtLeast),
            2006 => plain(lines, Q::TinkeredDamage, AtLeast),
            2007 => plain(lines, Q::Ratings, AtLeast),
            2008 => {
                let mut read = || lines.real("a number");
                Ok(Self::Tinkerable { damage: read()?, defence: read()?, attack: read()? })
            }
            9999 => lines.flag("true or false").map(|is_off| Self::Always(!is_off)),
            _ => return Ok(None),
        };
        requirement.map(Some)
    }

    pub(super) fn holds(&self, find: &Find, looter: &Looter) -> Result<bool, Doubt> {
        use Doubt::{TooSlow, Unappraised};
        Ok(match self {
            Self::Always(holds) => *holds,
            Self::Spells(wanted, exception, least) => {
                let mut count = 0;
                for name in find.spells().ok_or(Unappraised)?.filter_map(looter.spell_name) {
                    let is_excepted =
                        || exception.as_ref().map_or(Some(false), |it| it.finds(name));
                    let counts =
                        wanted.finds(name).ok_or(TooSlow)? && !is_excepted().ok_or(TooSlow)?;
                    count += usize::from(counts);
                }
                count >= *least
            }
            Self::Text(pattern, key) => {
                pattern.finds(find.string(*key).ok_or(Unappraised)?).ok_or(TooSlow)?
            }
            &Self::Compare(quantity, test, value) => {
                // Files give 0.1 for what the wire has as an `f32`.
                let is_narrow = matches!(quantity, Quantity::Float(_) | Quantity::BuffedFloat(_));
                let pair = [quantity.of(find, looter).ok_or(Unappraised)?, value];
                test.passes(pair.map(|it| if is_narrow { (it as f32).into() } else { it }))
            }
            Self::Colour(colour) => colour.is_among(find.colours),
            Self::Palette { slot, id } => {
                let range = find.desc.model.palette_ranges.get(*slot);
                range.is_some_and(|it| (it.palette.0 ^ id.cast_unsigned()) & 0x00FF_FFFF == 0)
            }
            Self::BaseSkill(skill, [low, high]) => {
                (*low..=*high).contains(&(looter.skill)(*skill).base.into())
            }
            &Self::Tinkerable { damage, defence, attack } => {
                let reached = || {
                    let steps_to = |target: f64, key| {
                        Some(((target - find.buffed_float(key)?) * 100.0 - 1e-6).ceil().max(0.0))
                    };
                    let left = tinkers_left(find)?
                        - steps_to(defence, MELEE_DEFENCE)?
                        - steps_to(attack, ATTACK_FACTOR)?;
                    Some(left >= 0.0 && tinkered_damage(find, left)? >= damage)
                };
                reached().ok_or(Unappraised)?
            }
        })
    }
}

impl Test {
    fn passes(self, [quantity, value]: [f64; 2]) -> bool {
        match self {
            Self::AtMost => quantity <= value,
            Self::AtLeast => quantity >= value,
            Self::Is => quantity == value,
            Self::IsNot => quantity != value,
            Self::SharesABit => quantity as i32 & value as i32 > 0,
        }
    }
}

impl Quantity {
    fn of(self, find: &Find, looter: &Looter) -> Option<f64> {
        Some(match self {
            Self::Int(key) => find.int(key)?,
            Self::Float(key) => find.float(key)?,
            Self::BuffedInt(key) => find.buffed_int(key)?,
            Self::BuffedFloat(key) => find.buffed_float(key)?,
            Self::Class => class::of(&find.desc.weenie).into(),
            Self::SpellCount => find.spells()?.count() as f64,
            Self::LeastDamage => find.int(MAX_DAMAGE)? * (1.0 - find.float(VARIANCE)?),
            Self::MiddleDamage => {
                find.buffed_int(MAX_DAMAGE)? * (1.0 - find.float(VARIANCE)? / 2.0)
            }
            Self::MissileDamage => {
                let bonus = (find.buffed_float(DAMAGE_FACTOR)? - 1.0) * 100.0 / 3.0;
                find.buffed_int(MAX_DAMAGE)? + bonus + find.int(204)?
            }
            Self::TinkeredDamage => tinkered_damage(find, tinkers_left(find)?)?,
            Self::Ratings => {
                (370..=376).chain([379]).map(|key| find.int(key)).sum::<Option<_>>()?
            }
            Self::Skill(skill) => (looter.skill)(skill).current.into(),
            Self::FreeSlots => looter.free_slots.into(),
            Self::Level => looter.level.into(),
        })
    }
}

/// One is kept for an imbue, and what has no material cannot be tinkered.
fn tinkers_left(find: &Find) -> Option<f64> {
    let left = 10.0 - find.int(171)? - f64::from(find.int(179)? == 0.0);
    Some(if find.int(131)? == 0.0 { 0.0 } else { left.clamp(0.0, 10.0) })
}

/// Each step takes the better of iron and granite.
fn tinkered_damage(find: &Find, steps: f64) -> Option<f64> {
    let damage = |(most, variance): (f64, f64)| (most + 24.0) * (1.1 - 0.45 * variance);
    let start = (find.buffed_int(MAX_DAMAGE)?, find.float(VARIANCE)?);
    Some(damage((0..steps as u32).fold(start, |(most, variance), _| {
        let (iron, granite) = ((most + 1.0, variance), (most, variance * 0.8));
        if damage(iron) >= damage(granite) { iron } else { granite }
    })))
}
