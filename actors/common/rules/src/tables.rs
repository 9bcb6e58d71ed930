//! The game's tables, as client and host both load them.

pub mod stock;

use std::collections::BTreeMap;

use dat::{
    CharGen, CombatTable, Component, Components, Contract, Contracts, DatSet, EnumIDMap,
    Experience, Formula, Manoeuvre, Record, Skill, Skills, Spell, SpellTable, Taboo, Vitals,
};
use types::{
    DataId,
    stats::{SkillId, StatId, Vital},
};

/// The one of a contract's `quest_flags` in which our worlds name the item that fulfils it.
pub const CONTRACT_ITEM_FLAG: usize = 2;
/// The one in which they mark a contract as a stage of a quest, with this before the stage's name.
pub const CONTRACT_STAGE_FLAG: usize = 3;
pub const STAGE_PREFIX: &str = "stage:";

/// The default is the stock tables, with no names for spells, contracts, titles or materials.
#[derive(Clone, Debug, PartialEq)]
pub struct Tables {
    pub vitals: Vitals,
    pub skills: Skills,
    pub experience: Experience,
    pub char_gen: Option<CharGen>,
    pub taboo: Option<Taboo>,
    pub spells: BTreeMap<u32, Spell>,
    pub components: BTreeMap<u32, Component>,
    /// The class of the item that each component is.
    pub component_classes: BTreeMap<u32, u32>,
    /// A human's.
    pub manoeuvres: Vec<Manoeuvre>,
    pub contracts: BTreeMap<u32, Contract>,
    pub titles: BTreeMap<u32, String>,
    pub materials: BTreeMap<u32, String>,
}

impl Default for Tables {
    fn default() -> Self {
        Self {
            vitals: stock::vitals(),
            skills: stock::skills(),
            experience: stock::experience(),
            char_gen: None,
            taboo: None,
            spells: BTreeMap::new(),
            components: BTreeMap::new(),
            component_classes: BTreeMap::new(),
            manoeuvres: Vec::new(),
            contracts: BTreeMap::new(),
            titles: BTreeMap::new(),
            materials: BTreeMap::new(),
        }
    }
}

impl Tables {
    /// Reads the disk. A table that the files lack, as those of waygate 0.1 do, has its default.
    /// So has one that is damaged, with a warning.
    pub fn load(files: &DatSet) -> Self {
        let spells = find::<SpellTable>(files, SpellTable::ID).unwrap_or_default().spells;
        let contracts = find::<Contracts>(files, Contracts::ID).unwrap_or_default().contracts;
        let materials =
            find::<EnumIDMap>(files, EnumIDMap::MATERIALS).unwrap_or_default().client_enum_to_name;
        let components = find::<Components>(files, Components::ID).unwrap_or_default().components;
        let classes =
            find::<EnumIDMap>(files, Components::CLASSES).unwrap_or_default().client_enum_to_id;
        Self {
            components: components.into_iter().map(|it| (it.key, it)).collect(),
            component_classes: classes.entries.into_iter().map(|it| (it.key, it.value)).collect(),
            manoeuvres: find::<CombatTable>(files, CombatTable::HUMAN)
                .unwrap_or_default()
                .manoeuvres,
            vitals: find(files, Vitals::ID).unwrap_or_else(stock::vitals),
            skills: find(files, Skills::ID).unwrap_or_else(stock::skills),
            experience: find(files, Experience::ID).unwrap_or_else(stock::experience),
            char_gen: find(files, CharGen::ID),
            taboo: find(files, Taboo::ID),
            spells: spells.into_iter().map(|spell| (spell.key, spell)).collect(),
            contracts: contracts.into_iter().map(|contract| (contract.key, contract)).collect(),
            titles: files.titles().inspect_err(warn).unwrap_or_default(),
            materials: (materials.entries.into_iter())
                .map(|name| (name.key, name.value.replace('_', " ")))
                .collect(),
        }
    }

    pub fn skill(&self, id: SkillId) -> Option<&Skill> {
        self.skills.get(id.0)
    }

    /// By its whole name, in any letter case and either spelling.
    pub fn skill_named(&self, name: &str) -> Option<SkillId> {
        let name = plain_name(name);
        let skill = self.skills.skills.iter().find(|skill| plain_name(&skill.name) == name);
        skill.map(|skill| SkillId(skill.key))
    }

    pub fn vital_formula(&self, vital: Vital) -> Formula {
        [self.vitals.health, self.vitals.stamina, self.vitals.mana][vital.index()]
    }

    pub fn stat_name(&self, id: StatId) -> String {
        match id {
            StatId::Attribute(attribute) => attribute.name().to_owned(),
            StatId::Vital(vital) => vital.name().to_owned(),
            StatId::Skill(id) => {
                self.skill(id).map_or_else(|| format!("Skill {}", id.0), |it| it.name.clone())
            }
        }
    }

    pub fn title_name(&self, id: u32) -> String {
        self.titles.get(&id).cloned().unwrap_or_else(|| format!("Title {id}"))
    }

    pub fn spell_name(&self, id: u32) -> String {
        self.spells.get(&id).map_or_else(|| format!("Spell {id}"), |spell| spell.name.clone())
    }
}

/// A name reduced so that `melee_defence` and `Melee Defense` are the same.
pub fn plain_name(name: &str) -> String {
    let letters: String = name.chars().filter(|letter| letter.is_alphanumeric()).collect();
    letters.to_lowercase().replace("defence", "defense").replace("armour", "armor")
}

fn find<T: Record>(files: &DatSet, id: DataId) -> Option<T> {
    files.find(id).inspect_err(warn).ok().flatten()
}

fn warn(error: &dat::Error) {
    tracing::warn!("a game table is left out: {error}");
}

#[cfg(test)]
mod tests {
    use dat::{CELL_FILE, DatFile, DatWriter, PORTAL_FILE};

    use super::*;

    fn load(folder: &str) -> Tables {
        Tables::load(&DatSet::open(fixtures::path(folder)).unwrap())
    }

    #[test]
    fn tables_come_from_the_files() {
        let (tables, theirs) = (load("gameplay/dat"), fixtures::json("gameplay/tables.json"));
        assert_eq!(serde_json::json!(tables.experience.level), theirs["xp"]["level"]);
        assert_eq!(tables.contracts[&11].name, theirs["contracts"]["11"]);
        assert_eq!(tables.spell_name(7001), theirs["spells"]["7001"]["name"]);
        assert_eq!(tables.title_name(13), "Bringer of Pelts");
        assert_eq!(tables.char_gen.unwrap().heritages.len(), 3);
    }

    #[test]
    fn files_with_no_tables_or_damaged_ones_get_the_stock_ones() {
        assert_eq!(load("dat"), Tables::default());
        let mut portal = DatWriter::portal();
        portal.insert_bytes(Skills::ID, vec![0xFF; 12]).unwrap();
        let open = |name, file: DatWriter| DatFile::from_bytes(name, file.to_bytes().unwrap());
        let [portal, cell] = [open(PORTAL_FILE, portal), open(CELL_FILE, DatWriter::cell())];
        let files = DatSet::new(portal.unwrap(), cell.unwrap(), None);
        assert_eq!(Tables::load(&files), Tables::default());
    }

    #[test]
    fn the_stock_tables_have_the_shape_of_retails() {
        let Experience { attribute, vital, trained, specialised, level, skill_credits, .. } =
            Tables::default().experience;
        let lengths = [attribute.len(), vital.len(), trained.len(), specialised.len(), level.len()];
        assert_eq!(lengths.map(|length| length - 1), [190, 196, 208, 226, 275]);
        assert_eq!((attribute[1], trained[5], &level[..3]), (110, 526, &[0, 0, 1000][..]));
        assert_eq!(skill_credits.iter().sum::<u32>(), 46);
    }

    #[test]
    fn a_skill_is_found_in_either_spelling() {
        let tables = Tables::default();
        for name in ["Melee Defense", "melee_defence", "MELEE DEFENCE"] {
            assert_eq!(tables.skill_named(name), Some(SkillId::MELEE_DEFENCE));
        }
        assert_eq!(tables.skill_named("melee"), None);
    }
}
