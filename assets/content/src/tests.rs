use types::{item::ItemType, stats::SkillId};

use super::*;

const FIRST_VERSION: &str = r#"{"version": 1, "name": "Isle", "objects": [{
    "name": "Stone", "look": {"setup": 33554434}, "role": {"kind": "lifestone"},
    "position": {"cell": "0xA9B40019", "point": [84, 12, 20], "rotation": [0, 0, 0, 1]}}]}"#;

#[test]
fn a_first_version_file_opens_even_as_notepad_saves_it() {
    let saved = format!("\u{FEFF}{}", FIRST_VERSION.replace('\n', "\r\n"));
    let dir = tempfile::tempdir().unwrap();
    let load = |bytes: Vec<u8>| {
        fs::write(dir.path().join(Content::FILE_NAME), bytes).unwrap();
        Content::load(dir.path()).unwrap()
    };
    let content = load(saved.encode_utf16().flat_map(u16::to_le_bytes).collect());
    assert_eq!(content, load(saved.into()));
    assert_eq!(content.name, "Isle");
    assert_eq!(content.objects[0].role, Role::Lifestone);
    assert_eq!(content.objects[0].look, Look::of(DataId(0x0200_0002)));
    assert_eq!(content.player_looks, [Look::of(Content::PLAYER_SETUP)]);
}

#[test]
fn a_world_goes_by_its_id_or_else_by_its_name() {
    let identity = |keys: &str| {
        Content::parse(&format!(r#"{{"version": 1, {keys}}}"#))
            .map(|it| it.identity().as_str().to_owned())
    };
    assert_eq!(identity(r#""name": "My World!""#).unwrap(), "my-world-");
    assert_eq!(identity(r#""name": "A\u001bB""#).unwrap(), "a-b");
    assert_eq!(identity(r#""name": "My World", "id": "0F-x""#).unwrap(), "0f-x");
    for unfit in ["", "../up", "two words", &"x".repeat(49)] {
        let problem = identity(&format!(r#""id": "{unfit}""#)).unwrap_err();
        assert!(problem.to_string().contains("letters, digits and hyphens"), "{problem}");
    }
}

#[test]
fn a_newer_file_is_refused_whatever_its_shape() {
    let problem = Content::parse(r#"{"version": 2, "objects": 7}"#).unwrap_err();
    assert!(problem.to_string().contains("upgrade waygate"), "{problem}");
}

#[test]
fn a_number_too_large_is_refused_with_its_line() {
    let problem = Content::parse(&FIRST_VERSION.replace("84", "1e99")).unwrap_err();
    assert!(problem.to_string().contains("line 3"), "{problem}");
}

const WITH_ITEMS: &str = r#"{"version": 1,
    "items": {
        "coin": {"class": 273, "name": "Pyreal", "item_type": 64, "value": 1, "max_stack": 100},
        "key": {"class": 5, "uses": 1, "effect": {"kind": "key", "lock": "cellar"}},
        "iron": {"class": 6, "item_type": 1073741824, "material": 61, "uses": 100}},
    "kits": {
        "everyone": [{"item": "coin", "count": 250}],
        "trained": {"23": [{"item": "key"}]}},
    "objects": [{"name": "Smith", "look": {},
        "position": {"cell": "0xA9B40019", "point": [84, 12, 20], "rotation": [0, 0, 0, 1]},
        "role": {"kind": "townsperson", "greetings": [], "roam": 0,
            "shop": {"stock": ["key"], "buys": 2, "pays": 0.75, "charges": 1.25}}}]}"#;

#[test]
fn items_are_found_by_name_class_and_material() {
    let content = Content::parse(WITH_ITEMS).unwrap();
    let (name, coin) = content.items.coins().unwrap();
    assert_eq!((name, coin.item_type, coin.max_stack), ("coin", ItemType::MONEY, 100));
    assert_eq!(content.items.get("key").unwrap().max_stack, 1);
    assert_eq!(content.items.salvage_bag(61).map(|(name, _)| name), Some("iron"));
    assert_eq!(content.items.salvage_bag(62), None);
    assert_eq!(Content::parse(&serde_json::to_string(&content).unwrap()).unwrap(), content);
}

#[test]
fn a_kit_follows_the_trained_skills_and_comes_in_whole_stacks() {
    let content = Content::parse(WITH_ITEMS).unwrap();
    let kit = |skills: &[SkillId]| -> Vec<_> {
        let lots = content.kits.for_skills(|skill| skills.contains(&skill));
        content.items.stacks(lots).map(|stack| (stack.name, stack.count)).collect()
    };
    assert_eq!(kit(&[SkillId::RUN]), [("coin", 100), ("coin", 100), ("coin", 50)]);
    assert_eq!(kit(&[SkillId::LOCKPICK]).last(), Some(&("key", 1)));
}

#[test]
fn items_that_would_break_the_rules_are_refused_by_name() {
    for (right, wrong, says) in [
        (r#"["key"]"#, r#"["kye"]"#, r#"Smith names the item "kye""#),
        (r#""class": 5"#, r#""class": 6"#, "the class 6"),
        (r#""max_stack": 100"#, r#""max_stack": 0"#, "coin: a stack holds at least 1"),
        (r#""value": 1"#, r#""value": 2"#, "coins are worth 1"),
        (r#""uses": 1,"#, "", "key: a key or a healing kit needs"),
        ("250", "4000000000", "from 1 to 10000"),
        ("0.75", "1.5", "Smith: a vendor pays"),
    ] {
        let problem = Content::parse(&WITH_ITEMS.replace(right, wrong)).unwrap_err();
        assert!(problem.to_string().contains(says), "{problem}");
    }
}
