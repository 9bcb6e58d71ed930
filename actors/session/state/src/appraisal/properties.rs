//! Gives an appraisal's numbered properties their names. Scripts depend on these keys.

use rules::Tables;
use serde_json::{Map, Value, json};
use types::{
    item::DamageType,
    stats::{Attribute, SkillId, StatId, Vital},
};
use wire::{Appraisal, BoolKey, FloatKey, IntKey, Properties, StringKey};

use crate::{
    inventory::items::material_name,
    output::{plain, plain_lines},
};

/// These three are in the order of the bits of their highlights.
pub(super) const ARMOUR: [&str; 8] = [
    "armour_level",
    "against_slashing",
    "against_piercing",
    "against_bludgeoning",
    "against_cold",
    "against_fire",
    "against_acid",
    "against_lightning",
];
pub(super) const WEAPON: [&str; 6] =
    ["attack_bonus", "melee_defence_bonus", "speed", "damage", "least_damage", "damage_bonus"];
pub(super) const CREATURE: [&str; 9] = [
    "strength",
    "endurance",
    "quickness",
    "coordination",
    "focus",
    "self",
    "health",
    "stamina",
    "mana",
];

const BODY_PARTS: [&str; 9] =
    ["head", "chest", "abdomen", "upper_arms", "forearms", "hands", "thighs", "shins", "feet"];
const HERITAGES: [&str; 13] = [
    "Aluvian",
    "Gharu'ndim",
    "Sho",
    "Viamontian",
    "Umbraen",
    "Gear Knight",
    "Tumerok",
    "Lugian",
    "Empyrean",
    "Penumbraen",
    "Undead",
    "Olthoi",
    "Olthoi",
];

const NUMBERS: [(IntKey, &str); 33] = [
    (IntKey::VALUE, "value"),
    (IntKey::ENCUMBRANCE, "burden"),
    (IntKey::WORKMANSHIP, "workmanship"),
    (IntKey::TIMES_TINKERED, "times_tinkered"),
    (IntKey::GEM_COUNT, "gems"),
    (IntKey::USES, "uses"),
    (IntKey::MAX_USES, "max_uses"),
    (IntKey::ITEM_SLOTS, "item_slots"),
    (IntKey::SECONDS_TO_LIVE, "seconds_left"),
    (IntKey::ELEMENTAL_BONUS, "elemental_damage"),
    (IntKey::SPELLCRAFT, "spellcraft"),
    (IntKey::MANA, "mana"),
    (IntKey::MAX_MANA, "max_mana"),
    (IntKey::MANA_COST, "mana_cost"),
    (IntKey::ARCANE_LORE_NEEDED, "arcane_lore_needed"),
    (IntKey::RANK_NEEDED, "rank_needed"),
    (IntKey::BOOST, "boost"),
    (IntKey::LOCK_DIFFICULTY, "lock_difficulty"),
    (IntKey::CHANCE_TO_PICK, "chance_to_pick"),
    (IntKey::MIN_LEVEL, "min_level"),
    (IntKey::MAX_LEVEL, "max_level"),
    (IntKey::PAGES, "pages"),
    (IntKey::MAX_PAGES, "max_pages"),
    (IntKey::ALLEGIANCE_RANK, "allegiance_rank"),
    (IntKey::FOLLOWERS, "followers"),
    (IntKey::DEATHS, "deaths"),
    (IntKey::DAMAGE_RATING, "damage_rating"),
    (IntKey::DAMAGE_RESISTANCE_RATING, "damage_resistance_rating"),
    (IntKey::CRITICAL_RATING, "critical_rating"),
    (IntKey::CRITICAL_DAMAGE_RATING, "critical_damage_rating"),
    (IntKey::CRITICAL_RESISTANCE_RATING, "critical_resistance_rating"),
    (IntKey::CRITICAL_DAMAGE_RESISTANCE_RATING, "critical_damage_resistance_rating"),
    (IntKey::EQUIPMENT_SET, "equipment_set"),
];
/// Factors, shown as the percentage above or below 1.
const BONUSES: [(FloatKey, &str); 4] = [
    (FloatKey::MELEE_DEFENCE, "melee_defence_bonus"),
    (FloatKey::MISSILE_DEFENCE, "missile_defence_bonus"),
    (FloatKey::MAGIC_DEFENCE, "magic_defence_bonus"),
    (FloatKey::ELEMENTAL_FACTOR, "elemental_bonus"),
];
const FRACTIONS: [(FloatKey, &str); 5] = [
    (FloatKey::MANA_CONVERSION, "mana_conversion"),
    (FloatKey::MANA_RATE, "mana_a_second"),
    (FloatKey::COOLDOWN, "cooldown_seconds"),
    (FloatKey::KIT_FACTOR, "healing_factor"),
    (FloatKey::EFFICIENCY, "efficiency"),
];
const TEXTS: [(StringKey, &str); 10] = [
    (StringKey::TEMPLATE, "calling"),
    (StringKey::FELLOWSHIP, "fellowship"),
    (StringKey::ALLEGIANCE, "allegiance"),
    (StringKey::MONARCH, "monarch"),
    (StringKey::PATRON, "patron"),
    (StringKey::DESTINATION, "destination"),
    (StringKey::USE, "use"),
    (StringKey::DESCRIPTION, "description"),
    (StringKey::INSCRIPTION, "inscription"),
    (StringKey::SCRIBE, "inscribed_by"),
];

#[derive(Default)]
struct List(Map<String, Value>);

impl List {
    fn add(&mut self, key: &str, value: Option<impl Into<Value>>) {
        self.0.extend(value.map(|value| (key.to_owned(), value.into())));
    }

    fn add_fraction(&mut self, key: &str, value: Option<f64>) {
        self.add(key, value.map(|value| (value * 1000.0).round() / 1000.0));
    }

    fn add_bonus(&mut self, key: &str, factor: Option<f64>) {
        let percent = factor.map(|factor| ((factor - 1.0) * 1000.0).round() / 10.0);
        self.add(key, percent.filter(|&percent| percent != 0.0));
    }
}

pub(super) fn of(appraisal: &Appraisal, tables: &Tables) -> Map<String, Value> {
    let (mut list, properties) = (List::default(), &appraisal.properties);
    creature(&mut list, appraisal, tables);
    arms(&mut list, appraisal, tables);
    BONUSES
        .iter()
        .for_each(|&(key, name)| list.add_bonus(name, properties.floats.get(key).copied()));
    list.add("material", int(properties, IntKey::MATERIAL).map(|it| material_name(tables, it)));
    list.add(
        "restores",
        int(properties, IntKey::BOOSTED_VITAL).and_then(Vital::from_id).map(Vital::name),
    );
    NUMBERS.iter().for_each(|&(key, name)| list.add(name, properties.ints.get(key).copied()));
    FRACTIONS
        .iter()
        .for_each(|&(key, name)| list.add_fraction(name, properties.floats.get(key).copied()));
    for (key, name) in [(IntKey::BONDED, "bonded"), (IntKey::ATTUNED, "attuned")] {
        list.add(name, properties.ints.get(key).filter(|&&it| it > 0).map(|_| true));
    }
    for (key, name) in [
        (BoolKey::LOCKED, "locked"),
        (BoolKey::SELLABLE, "sellable"),
        (BoolKey::RETAINED, "retained"),
    ] {
        list.add(name, properties.bools.get(key).copied());
    }
    list.add("requires", Some(requirements(properties, tables)).filter(|it| !it.is_empty()));
    for (name, mark) in [("spells", 0), ("enchantments", Appraisal::ENCHANTMENT)] {
        let ids = appraisal.spells.iter().filter(|&&id| id & Appraisal::ENCHANTMENT == mark);
        let names: Vec<_> = ids.map(|id| plain(&tables.spell_name(id ^ mark))).collect();
        list.add(name, Some(names).filter(|names| !names.is_empty()));
    }
    let text =
        |key| properties.strings.get(key).filter(|it| !it.is_empty()).map(|it| plain_lines(it));
    list.add("description", text(StringKey::SHORT_DESCRIPTION));
    TEXTS.iter().for_each(|&(key, name)| list.add(name, text(key)));
    list.0
}

fn int(properties: &Properties, key: IntKey) -> Option<u32> {
    properties.ints.get(key).and_then(|&value| value.try_into().ok()).filter(|&value| value != 0)
}

fn heritage(id: u32) -> Option<&'static str> {
    HERITAGES.get((id as usize).checked_sub(1)?).copied()
}

fn creature(list: &mut List, appraisal: &Appraisal, tables: &Tables) {
    let int = |key| int(&appraisal.properties, key);
    list.add("level", int(IntKey::LEVEL));
    list.add("title", int(IntKey::TITLE).map(|id| plain(&tables.title_name(id))));
    list.add("heritage", int(IntKey::HERITAGE).and_then(heritage));
    list.add("sex", int(IntKey::GENDER).map(|sex| if sex == 2 { "Female" } else { "Male" }));
    list.add("player_killer", int(IntKey::PK_STATUS).filter(|it| it & 0x44 != 0).map(|_| true));
    let Some(profile) = appraisal.creature else { return };
    list.add("health", Some(json!([profile.health, profile.max_health])));
    if let Some(figures) = profile.figures {
        list.add("stamina", Some(json!([figures.stamina, figures.max_stamina])));
        list.add("mana", Some(json!([figures.mana, figures.max_mana])));
        CREATURE.iter().zip(figures.attributes).for_each(|(key, value)| list.add(key, Some(value)));
    }
    for (part, level) in BODY_PARTS.iter().zip(appraisal.armour_levels.unwrap_or_default()) {
        let level = level.checked_sub(Appraisal::UNENCHANTABLE).unwrap_or(level);
        list.add(&format!("armour_on_{part}"), Some(level).filter(|&level| level > 0));
    }
}

fn arms(list: &mut List, appraisal: &Appraisal, tables: &Tables) {
    list.add("armour_level", appraisal.properties.ints.get(IntKey::ARMOUR_LEVEL).copied());
    if let Some(it) = appraisal.armour {
        let factors = [it.slash, it.pierce, it.bludgeon, it.cold, it.fire, it.acid, it.lightning];
        let keys = ARMOUR[1..].iter().zip(factors).chain([(&"against_nether", it.nether)]);
        keys.for_each(|(key, factor)| list.add_fraction(key, Some(factor.into())));
    }
    let Some(weapon) = appraisal.weapon else { return };
    if weapon.max_damage > 0 {
        list.add("damage", Some(weapon.max_damage));
        list.add_fraction(
            "least_damage",
            Some(f64::from(weapon.max_damage) * (1.0 - weapon.variance)),
        );
    }
    list.add("damage_type", Some(damage_types(weapon.damage_type)).filter(|it| !it.is_empty()));
    list.add(
        "skill",
        (weapon.skill.0 != 0).then(|| plain(&tables.stat_name(StatId::Skill(weapon.skill)))),
    );
    list.add("speed", Some(weapon.speed));
    list.add_bonus("attack_bonus", Some(weapon.attack_factor));
    list.add_bonus("damage_bonus", Some(weapon.damage_factor));
}

fn damage_types(types: DamageType) -> String {
    types.iter_names().map(|(name, _)| name.to_lowercase()).collect::<Vec<_>>().join(", ")
}

fn requirements(properties: &Properties, tables: &Tables) -> Vec<String> {
    let skill = |id| plain(&tables.stat_name(StatId::Skill(SkillId(id))));
    let to_wield = IntKey::WIELD_REQUIREMENTS.into_iter().filter_map(|keys| {
        let [kind, subject, level] = keys.map(|key| int(properties, key).unwrap_or(0));
        let base = if kind % 2 == 0 { "base " } else { "" };
        Some(match kind {
            0 => return None,
            1 | 2 => format!("{base}{} {level}", skill(subject)),
            3 | 4 => format!("{base}{} {level}", Attribute::from_id(subject)?.name()),
            5 | 6 => format!("{base}{} {level}", Vital::from_id(subject)?.name()),
            7 => format!("Level {level}"),
            8 => {
                format!("{} {}", skill(subject), if level > 2 { "specialised" } else { "trained" })
            }
            12 => heritage(level)?.to_owned(),
            _ => "Something that the server does not name".to_owned(),
        })
    });
    let to_activate = int(properties, IntKey::ACTIVATION_SKILL)
        .zip(int(properties, IntKey::ACTIVATION_SKILL_LEVEL));
    to_wield
        .chain(to_activate.map(|(id, level)| format!("{} {level}, for its magic", skill(id))))
        .collect()
}
