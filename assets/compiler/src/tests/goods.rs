use content::{Content, Effect, Lot, Requirement, Role};
use types::item::{ItemType, Locations};

use super::compile_text;
use crate::{Error, Summary};

const LAND: &str = r#"version = 1
[world]
name = "Test"
start = "home"
[[realm]]
name = "overworld"
corner = [20, 20]
size = [3, 3]
height = 10
[[site]]
name = "home"
at = [288, 288]
radius = 40
things = [{ place = "home" }, THING]
"#;

/// `tables` begins on line 15, and `thing` is on line 14.
fn compile(thing: &str, tables: &str) -> Result<(Content, Summary), Error> {
    compile_text(&(LAND.replace("THING", thing) + tables), tempfile::tempdir().unwrap().path())
}

#[test]
fn an_item_takes_what_it_leaves_out_from_the_one_that_it_is_like() {
    let tables = r#"
        [[item]]
        name = "Gilded Helm"
        like = "IRON HELM"
        dye = "gold"
        requires = { level = 3 }
        [[kit]]
        items = ["gilded helm", { item = "Pyreal", count = 9 }]
    "#;
    let (content, _) =
        compile(r#"{ person = "smith", shop.sells = "Gilded Helm" }"#, tables).unwrap();
    let [iron, gilded] = ["iron helm", "gilded helm"].map(|name| content.items.get(name).unwrap());
    assert_eq!((gilded.armour, gilded.locations), (iron.armour, Locations::HEAD));
    assert_eq!(gilded.requirements, [Requirement::Level { least: 3 }]);
    assert!(gilded.icon.image != iron.icon.image && gilded.class != iron.class);
    assert_eq!(
        content.kits.for_skills(|_| true).collect::<Vec<_>>(),
        [&Lot::new("gilded helm", 1), &Lot::new("pyreal", 9)]
    );
    let Role::Townsperson { shop: Some(shop), .. } = &content.objects[0].role else { panic!() };
    assert_eq!(shop.buys, ItemType::ARMOUR);
    assert_eq!(content.items.get("salvage tongs").unwrap().effect, Some(Effect::Salvage));
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let oak = r#"{ model = "oak" }"#;
    let cases = [
        (r#"{ item = "Pear" }"#, "", 14, "there is no item named \"Pear\""),
        (r#"{ item = "Sword", amount = 2 }"#, "", 14, "one stack, of 1 to 1"),
        (
            r#"{ chest = "Box", holds = [{ item = "Sword", count = 101 }] }"#,
            "",
            14,
            "a count is from 1 to 100",
        ),
        (r#"{ person = "smith", shop = { sells = "Pyreal" } }"#, "", 14, "neither coins"),
        (r#"{ person = "smith", shop = { pays = 1.5 } }"#, "", 14, "1.5 is out of range"),
        (r#"{ model = "oak", lock = "x" }"#, "", 14, "`lock` does not go"),
        (oak, "[[item]]\nname = 'Pear'", 16, "needs a `model`"),
        (oak, "[[item]]\nname = 'Bag'\nlike = 'Pack'\nstack = 5", 16, "cannot stack"),
        (oak, "[[item]]\nname = 'Rock'\nlike = 'Mana Stone'\nstack = 5", 16, "cannot stack"),
        (oak, "[[monster]]\nname = 'Thug'\nmodel = 'guard'\ndye = 'red'", 16, "takes no `dye`"),
        (
            r#"{ gate = "A", at = [-20, 0] }, { gate = "a", at = [20, 0], hidden = true }"#,
            "",
            14,
            "already a gate",
        ),
        (oak, "[creation]\nhats = 'Sword'", 16, "is not a garment"),
        (
            oak,
            "[[template]]\nid = 9\nname = 'Giant'\nattributes = [100, 100, 100, 100, 10, 10]",
            17,
            "90 too many",
        ),
    ];
    for (thing, tables, line, cause) in cases {
        let said = compile(thing, tables).unwrap_err().to_string();
        assert!(said.contains(&format!("world.toml:{line}: ")) && said.contains(cause), "{said}");
    }
}

#[test]
fn a_lock_with_no_key_and_a_contract_with_no_giver_are_warned_of() {
    let contract =
        "[[contract]]\nid = 1\nname = 'A'\ndescription = 'B'\nfrom = 'Nobody'\nitem = 'Apple'";
    let (_, summary) = compile(r#"{ chest = "Box", lock = "vault" }"#, contract).unwrap();
    let causes: Vec<_> = summary.warnings.iter().map(|it| it.cause.as_str()).collect();
    assert_eq!(
        causes,
        ["no key opens the lock \"vault\"", "nobody offers this: no person is named \"Nobody\""]
    );
}
