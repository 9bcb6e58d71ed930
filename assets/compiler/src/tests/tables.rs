//! The game's tables are written for every world, and a source can change them.

use std::fs;

use dat::{ChatPoses, CombatTable};
use rules::Tables;
use types::stats::SkillId;

use super::{Built, SAMPLE, compile_text, mistakes::SOUND};
use crate::Error;

const CHANGES: &str = r#"
[vitals]
health = { attributes = ["endurance", "Self"], divisor = 3 }
[experience]
attribute = { first = 10, step = 5, percent = 0, count = 3 }
level = { first = 100, percent = 0, step = 0, count = 4 }
credit_levels = [2, 4, 4]
[[skill]]
name = "melee defence"
train = 3
formula = { attributes = "focus", divisor = 2 }
[[title]]
id = 40
name = "Warden’s Protégé"
[[contract]]
id = 7
name = "Bread"
description = "Bring bread."
from = "Baker"
item = "bread"
[[component]]
id = 9
name = "Moss"
kind = "herb"

[[item]]
name = "Moss"
like = "Hedge Sage"
[[spell]]
id = 1
name = "Glow"
description = "You glow."
school = "life"
does.enchant = { changes = "melee defence", by = 5 }
duration = 60
components = ["clay scarab", "Moss"]
[[pose]]
motion = "Wave"
typed = "ahoy"
own = "hail."
others = "hails."
[[manoeuvre]]
stance = "bare_hands"
attack = "punch"
motions = [1, 2, 3]
"#;

#[test]
fn a_world_that_changes_nothing_has_the_stock_tables() {
    let (files, stock) = (SAMPLE.assets.files(), Tables::default());
    assert_eq!(files.get::<dat::Skills>(dat::Skills::ID).unwrap(), stock.skills);
    assert_eq!(files.get::<dat::Vitals>(dat::Vitals::ID).unwrap(), stock.vitals);
    assert_eq!(files.get::<dat::Experience>(dat::Experience::ID).unwrap(), stock.experience);
    let tables = Tables::load(files);
    assert_eq!([tables.title_name(6), tables.spell_name(666)], ["Soldier", "Vitae"]);
}

#[test]
fn a_source_changes_the_tables_that_clients_load() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("world.toml"), format!("{SOUND}{CHANGES}")).unwrap();
    let built = Built::from_dir(dir.path()).unwrap();
    let files = built.assets.files();
    let tables = Tables::load(files);

    let skill = tables.skill(SkillId::MELEE_DEFENCE).unwrap();
    assert_eq!((skill.trained_cost, skill.specialised_total), (3, 20));
    assert_eq!(skill.formula.apply(|id| 10 * id), 25);
    assert_eq!(tables.vitals.health.apply(|id| 10 * id), 27);
    assert_eq!(tables.experience.attribute, [0, 10, 25, 45]);
    assert_eq!(tables.experience.level, [0, 0, 100, 200, 300, 400]);
    assert_eq!(tables.experience.skill_credits, [0, 0, 1, 0, 2, 0]);
    assert_eq!([1, 40].map(|id| tables.title_name(id)), ["Adventurer", "Warden’s Protégé"]);
    assert_eq!(tables.contracts[&7].end_npc, "Baker");
    assert!(tables.spells[&1].components().eq([1, 9]));
    assert_eq!(tables.component_classes[&9], built.content.items.get("moss").unwrap().class);

    let poses: ChatPoses = files.get(ChatPoses::ID).unwrap();
    assert!(poses.poses.iter().any(|it| it.typed == "ahoy" && it.command_name == "Wave"));
    let combat: CombatTable = files.get(CombatTable::HUMAN).unwrap();
    let punches = combat.manoeuvres.iter().filter(|it| it.attack_type == 1);
    assert!(punches.map(|it| (it.height, it.motion)).eq([(1, 1), (2, 2), (3, 3)]));
}

#[test]
fn a_mistake_in_a_table_is_refused_at_its_line() {
    let dir = tempfile::tempdir().unwrap();
    for (right, wrong, cause) in [
        ("melee defence", "juggling", "there is no skill named \"juggling\""),
        ("\"focus\"", "\"luck\"", "there is no attribute named \"luck\""),
        ("divisor = 3", "divisor = 0", "out of range"),
        ("percent = 0, count = 3", "percent = 900, count = 30", "can cost 4294967295 at most"),
        ("\"Glow\"", "\"heal\"", "the stock spell \"Heal\" has the id 5020"),
        ("\"melee defence\", by", "\"luck\", by", "there is no figure named \"luck\""),
        ("Protégé", "弟子", "cannot hold '弟'"),
        ("\"clay scarab\"", "\"eye of newt\"", "there is no component named"),
    ] {
        let text = format!("{SOUND}{}", CHANGES.replace(right, wrong));
        let expected = 1 + text.lines().position(|line| line.contains(wrong)).unwrap();
        match compile_text(&text, dir.path()) {
            Err(Error::Mistake { line, cause: said, .. }) => {
                assert!(line == expected && said.contains(cause), "{wrong}: {line}: {said}");
            }
            other => panic!("{wrong}: {:?}", other.map(drop)),
        }
    }
}
