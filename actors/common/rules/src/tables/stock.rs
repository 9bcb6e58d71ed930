//! The tables that a world has unless its source changes them.

use dat::{Experience, Formula, Skill, Skills, Vitals};
use types::stats::Attribute::{self, *};

/// What the ranks or levels of one kind cost: each a step and a percentage more than the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Curve {
    pub first: u32,
    pub step: u32,
    pub percent: u32,
    /// How many can be gained.
    pub count: u32,
}

pub const ATTRIBUTE: Curve = Curve { first: 110, step: 52, percent: 5, count: 190 };
pub const VITAL: Curve = Curve { first: 73, step: 35, percent: 5, count: 196 };
/// Five ranks cost 526, which is what ACE grants a new character for each trained skill.
pub const TRAINED: Curve = Curve { first: 58, step: 20, percent: 5, count: 208 };
pub const SPECIALISED: Curve = Curve { first: 23, step: 10, percent: 5, count: 226 };
pub const LEVEL: Curve = Curve { first: 1000, step: 900, percent: 4, count: 274 };

/// The levels that each bring a skill credit.
pub const CREDIT_LEVELS: [u32; 46] = [
    2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 18, 20, 23, 26, 29, 32, 35, 40, 45, 50, 55, 60, 65, 70,
    75, 80, 85, 90, 95, 100, 105, 110, 115, 120, 125, 130, 140, 150, 160, 180, 200, 225, 250, 275,
];

impl Curve {
    /// The total for each count from 0. `None` if one is too large for a `T`.
    pub fn totals<T: TryFrom<u64>>(self) -> Option<Vec<T>> {
        let (mut totals, mut cost) = (vec![0_u64], u64::from(self.first));
        for rank in 0..self.count as usize {
            totals.push(totals[rank].checked_add(cost)?);
            let interest = cost.checked_mul(self.percent.into())? / 100;
            cost = cost.checked_add(interest + u64::from(self.step))?;
        }
        totals.into_iter().map(|total| total.try_into().ok()).collect()
    }

    /// As [`Self::totals`], but for levels, which start at 1.
    pub fn level_totals(self) -> Option<Vec<u64>> {
        Some([vec![0], self.totals()?].concat())
    }
}

/// The credits that each of so many levels brings, counting from level 0.
pub fn skill_credits(levels: usize, credit_levels: &[u32]) -> Vec<u32> {
    let credits = |level| credit_levels.iter().filter(|&&it| it as usize == level).count() as u32;
    (0..levels).map(credits).collect()
}

pub(super) fn experience() -> Experience {
    let totals = |curve: Curve| curve.totals().expect("the stock curves fit");
    let level = LEVEL.level_totals().expect("the stock curves fit");
    Experience {
        id: Experience::ID,
        attribute: totals(ATTRIBUTE),
        vital: totals(VITAL),
        trained: totals(TRAINED),
        specialised: totals(SPECIALISED),
        skill_credits: skill_credits(level.len(), &CREDIT_LEVELS),
        level,
    }
}

/// The sum of the first two attributes, over a divisor.
pub fn formula(attributes: &[Attribute], divisor: u32) -> Formula {
    let [attr1, attr2] = [0, 1].map(|index| attributes.get(index).map_or(0, |&it| it as u32));
    Formula { w: 0, x: attr1.min(1), y: attr2.min(1), z: divisor, attr1, attr2 }
}

pub(super) fn vitals() -> Vitals {
    Vitals {
        id: Vitals::ID,
        health: formula(&[Endurance], 2),
        stamina: formula(&[Endurance], 1),
        mana: formula(&[Willpower], 1),
    }
}

pub(super) fn skills() -> Skills {
    let skill =
        |Row(key, name, category, attributes, divisor, costs, min_training, description)| Skill {
            key,
            name: String::from(name),
            description: String::from(description),
            trained_cost: costs[0],
            specialised_total: costs[1],
            category,
            chargen_use: 1,
            min_training,
            formula: formula(attributes, divisor),
            ..Skill::default()
        };
    Skills { id: Skills::ID, buckets: 64, skills: SKILLS.map(skill).into() }
}

/// Key, name, category, attributes, divisor, the credits to train and to specialise, who can use
/// it, and what it is for.
struct Row(u32, &'static str, u32, &'static [Attribute], u32, [i32; 2], u32, &'static str);

const COMBAT: u32 = 1;
const OTHER: u32 = 2;
const MAGIC: u32 = 3;
/// Values of a skill's `min_training`.
pub const ANYONE: u32 = 1;
pub const IF_TRAINED: u32 = 2;

#[rustfmt::skip]
const SKILLS: [Row; 38] = [
    Row(6, "Melee Defense", COMBAT, &[Quickness, Coordination], 3, [10, 20], ANYONE,
        "Evading blows at close quarters."),
    Row(7, "Missile Defense", COMBAT, &[Quickness, Coordination], 5, [6, 10], ANYONE,
        "Evading arrows and thrown weapons."),
    Row(14, "Arcane Lore", MAGIC, &[Focus], 3, [4, 6], ANYONE,
        "Waking the magic in items."),
    Row(15, "Magic Defense", MAGIC, &[Willpower, Focus], 7, [0, 12], ANYONE,
        "Resisting spells."),
    Row(16, "Mana Conversion", MAGIC, &[Focus, Willpower], 6, [6, 12], IF_TRAINED,
        "Casting spells for less mana."),
    Row(18, "Item Tinkering", OTHER, &[Focus, Coordination], 2, [2, 999], IF_TRAINED,
        "Improving ordinary items with salvage."),
    Row(19, "Assess Person", OTHER, &[], 1, [2, 4], ANYONE,
        "Judging other players."),
    Row(20, "Deception", OTHER, &[], 1, [4, 6], IF_TRAINED,
        "Hiding your strengths from others."),
    Row(21, "Healing", OTHER, &[Focus, Coordination], 3, [6, 10], IF_TRAINED,
        "Using healing kits."),
    Row(22, "Jump", OTHER, &[Strength, Coordination], 2, [0, 4], ANYONE,
        "Jumping higher and farther."),
    Row(23, "Lockpick", OTHER, &[Coordination, Focus], 3, [6, 10], IF_TRAINED,
        "Opening locks without their keys."),
    Row(24, "Run", OTHER, &[Quickness], 1, [0, 4], ANYONE,
        "Running faster."),
    Row(27, "Assess Creature", OTHER, &[], 1, [4, 6], ANYONE,
        "Judging creatures."),
    Row(28, "Weapon Tinkering", OTHER, &[Focus, Strength], 2, [4, 999], IF_TRAINED,
        "Improving weapons with salvage."),
    Row(29, "Armor Tinkering", OTHER, &[Focus, Endurance], 2, [4, 999], IF_TRAINED,
        "Improving armour with salvage."),
    Row(30, "Magic Item Tinkering", OTHER, &[Focus], 1, [4, 999], IF_TRAINED,
        "Improving magic items with salvage."),
    Row(31, "Creature Enchantment", MAGIC, &[Focus, Willpower], 4, [8, 16], IF_TRAINED,
        "Spells on attributes and skills."),
    Row(32, "Item Enchantment", MAGIC, &[Focus, Willpower], 4, [8, 16], IF_TRAINED,
        "Spells on items, and portal magic."),
    Row(33, "Life Magic", MAGIC, &[Focus, Willpower], 4, [12, 20], IF_TRAINED,
        "Spells that heal, harm and protect."),
    Row(34, "War Magic", MAGIC, &[Focus, Willpower], 4, [16, 28], IF_TRAINED,
        "Spells that strike with the elements."),
    Row(35, "Leadership", OTHER, &[], 1, [4, 6], ANYONE,
        "Gaining more from your vassals."),
    Row(36, "Loyalty", OTHER, &[], 1, [0, 2], ANYONE,
        "Passing more up to your patron."),
    Row(37, "Fletching", OTHER, &[Coordination, Focus], 3, [4, 8], IF_TRAINED,
        "Making arrows and bolts."),
    Row(38, "Alchemy", OTHER, &[Coordination, Focus], 3, [6, 12], IF_TRAINED,
        "Brewing potions and oils."),
    Row(39, "Cooking", OTHER, &[Coordination, Focus], 3, [4, 8], IF_TRAINED,
        "Preparing food."),
    Row(40, "Salvaging", OTHER, &[], 1, [0, 999], ANYONE,
        "Recovering materials from items."),
    Row(41, "Two Handed Combat", COMBAT, &[Strength, Coordination], 3, [8, 16], ANYONE,
        "Fighting with a weapon in both hands."),
    Row(43, "Void Magic", MAGIC, &[Focus, Willpower], 4, [16, 28], IF_TRAINED,
        "Spells that curse and corrode."),
    Row(44, "Heavy Weapons", COMBAT, &[Strength, Coordination], 3, [6, 12], ANYONE,
        "Fighting with heavy weapons."),
    Row(45, "Light Weapons", COMBAT, &[Strength, Coordination], 3, [4, 8], ANYONE,
        "Fighting with light weapons and bare hands."),
    Row(46, "Finesse Weapons", COMBAT, &[Quickness, Coordination], 3, [4, 8], ANYONE,
        "Fighting with quick, precise weapons."),
    Row(47, "Missile Weapons", COMBAT, &[Coordination], 2, [6, 12], ANYONE,
        "Shooting and throwing."),
    Row(48, "Shield", COMBAT, &[Strength, Coordination], 2, [2, 4], ANYONE,
        "Getting the most from a shield."),
    Row(49, "Dual Wield", COMBAT, &[Coordination, Coordination], 3, [2, 4], ANYONE,
        "Fighting with a weapon in each hand."),
    Row(50, "Recklessness", COMBAT, &[Strength, Quickness], 3, [4, 6], IF_TRAINED,
        "Striking harder, at your own risk."),
    Row(51, "Sneak Attack", COMBAT, &[Coordination, Quickness], 3, [4, 6], IF_TRAINED,
        "Striking harder from behind."),
    Row(52, "Dirty Fighting", COMBAT, &[Strength, Coordination], 3, [2, 4], IF_TRAINED,
        "Blows that hamper a foe."),
    Row(54, "Summoning", MAGIC, &[Endurance, Willpower], 3, [8, 12], IF_TRAINED,
        "Calling creatures to fight for you."),
];
