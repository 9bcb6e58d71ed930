use types::{DataId, PaletteRange, item::ItemType, stats::Rating};
use wire::{Appraisal, FloatKey, IntKey, ObjectDesc, WeaponProfile};

use crate::loot::{Action, Decision, Find, Looter, Profile};

fn read(lines: &str) -> Result<Profile, crate::Mistake> {
    format!("{lines}|").replace('|', "\n").parse()
}

/// An iron sword of 20 damage, with a cantrip that adds 4.
fn sword() -> (ObjectDesc, Appraisal) {
    let mut desc = ObjectDesc::default();
    (desc.weenie.name, desc.weenie.item_type) = ("Iron Sword".into(), ItemType::MELEE_WEAPON);
    let details = &mut desc.weenie.details;
    (details.value, details.material, details.icon_effects) = (Some(500), Some(61), Some(1));
    details.workmanship = Some(6.1);
    desc.model.palette_ranges =
        vec![PaletteRange { palette: DataId(0x0400_0BEF), offset: 0, length: 1 }];
    let weapon = WeaponProfile {
        max_damage: 20,
        variance: 0.5,
        damage_factor: 1.3,
        attack_factor: 1.05,
        ..Default::default()
    };
    let mut appraisal = Appraisal {
        weapon: Some(weapon),
        spells: vec![2586, 9, 0x8000_0009],
        ..Default::default()
    };
    appraisal.properties.ints =
        [(IntKey(171), 7), (IntKey(370), 2), (IntKey(379), 3)].into_iter().collect();
    appraisal.properties.floats.set(FloatKey(29), 1.1);
    (desc, appraisal)
}

fn decide(profile: &Profile, desc: &ObjectDesc, appraisal: Option<&Appraisal>) -> Decision {
    let looter = Looter {
        level: 12,
        free_slots: 30,
        skill: &|_| Rating { base: 100, current: 140 },
        spell_name: &|id| Some(if id == 9 { "Minor Strength" } else { "Major Blood Thirst" }),
    };
    profile.decide(
        &Find { desc, appraisal, colours: &[Some([200, 10, 10]), Some([0, 0, 250])] },
        &looter,
    )
}

#[test]
fn every_requirement_holds_up_to_its_edge_and_no_further() {
    let (desc, appraisal) = sword();
    for (kind, holds, fails) in [
        (0, "Blood", "blood"),
        (1, "^((?!Gold).)*$|1", "^((?!Iron).)*$|1"),
        (2, "500|19", "499|19"),
        (3, "20|218103842", "21|218103842"),
        (4, "6,1|167772169", "6.09|167772169"),
        (5, "6.1|167772169", "6.11|167772169"),
        (7, "1", "2"),
        (8, "2", "3"),
        (9, "M||2", "M|Minor|2"),
        (10, "10", "10.1"),
        (11, "5|131", "2|131"),
        (12, "0|9999", "1|9999"),
        (13, "1|131", "61|131"),
        (14, "0|0|255|5|0.1", "0|255|0|5|0.1"),
        (15, "0|0|255|5|0.1|Haebrean Helm (Mask)", "0|0|255|5|0.1|Haebrean BP (Chest) *"),
        (16, "205|10|10|5|0.1|0", "100|5|5|5|0.1|0"),
        (17, "0|3055", "1|3055"),
        (1000, "140|6", "141|6"),
        (1001, "30", "31"),
        (1002, "12", "13"),
        (1003, "12", "11"),
        (1004, "6|100|100", "6|101|140"),
        (2000, "18", "18.1"),
        (2001, "33.9", "34.1"),
        (2003, "24|218103842", "24.5|218103842"),
        (2005, "1.1|29", "1.11|29"),
        // Two steps of granite: 48 × (1.1 − 0.45 × 0.32).
        (2006, "45.88", "45.89"),
        (2007, "5", "6"),
        (2008, "42|1.11|1.06", "42|1.12|1.06"),
        (9999, "false", "true"),
    ] {
        for (lines, expected) in [(holds, Decision::Rule(0)), (fails, Decision::NoRule)] {
            let profile = read(&format!("1|rule|0;1;{kind}|{lines}")).unwrap();
            assert_eq!(decide(&profile, &desc, Some(&appraisal)), expected, "{kind}: {lines}");
        }
    }
}

#[test]
fn the_first_rule_decides_and_an_appraisal_is_asked_for_only_if_it_matters() {
    let profile = read(
        "UTL|1|4|unknown||0;1;555|8|ab|cd|sharp armour||0;1;10;7|3|1|3|2|\
         dear||0;10;3|5|9|400|19|sharp||0;3;10|3|1|Other|3|x|SalvageCombine|999|1|1-10|1|61|1-5",
    )
    .unwrap();
    let (mut desc, appraisal) = sword();
    assert_eq!(decide(&profile, &desc, None), Decision::Rule(2));
    assert_eq!(profile.rules()[2].action, Action::KeepUpTo(5));
    desc.weenie.details.value = Some(1);
    assert_eq!(decide(&profile, &desc, None), Decision::Appraise);
    assert_eq!(decide(&profile, &desc, Some(&appraisal)), Decision::Rule(3));
}

#[test]
fn a_pattern_that_would_run_for_ever_is_cut_short() {
    let (mut desc, _) = sword();
    desc.weenie.name = "a".repeat(60);
    let profile = read("1|slow|0;1;1|^((?=a)a*a*)*b|1").unwrap();
    assert_eq!(decide(&profile, &desc, None), Decision::TooSlow(0));
}

#[test]
fn a_damaged_profile_names_its_line() {
    for (lines, error) in [
        ("UTL|2", "line 2: \"2\" is not version 1"),
        ("UTL|1|2|one||0;1", "line 7: the file ends before a rule's name"),
        ("UTL|1|1|one||0;1;3|9|many|19", "line 8: \"many\" is not a number"),
        ("1|one|0;1;555|1", "line 3: no requirement is of type 555"),
        ("1|one|0;1;0|(open", "line 4: bad pattern"),
    ] {
        let said = read(lines).unwrap_err().to_string();
        assert!(said.starts_with(error), "{said}");
    }
}
