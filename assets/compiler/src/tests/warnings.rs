//! Whatever does not come out as it is written is named, with its file and line.

use std::fs;

use super::{SAMPLE, compile_text, mistakes::SOUND};
use crate::{Error, Warning, scaffold};

fn warnings_of(text: &str) -> Result<Vec<Warning>, Error> {
    Ok(compile_text(text, tempfile::tempdir().unwrap().path())?.1.warnings)
}

#[test]
fn the_sample_and_a_new_world_have_none() {
    assert_eq!(SAMPLE.summary.warnings, []);
    let dir = tempfile::tempdir().unwrap();
    let starter = fs::read_to_string(scaffold(dir.path(), 7, false).unwrap()).unwrap();
    assert_eq!(warnings_of(&starter).unwrap(), []);
}

#[test]
fn each_is_given_once_at_its_own_line() {
    const OAKS: &str = "{ model = \"oak\", count = 2, step = [5, 0] }";
    const HILLS: &str = "hills = [{ at = [200, 400], radius = 90, height = 30 }]";
    const STREETS: &str = "streets = [[[0, 0], [0, 48]]]";
    const ROOM: &str = "area = [-4, -3, 4, 3]\ndoors = { north = [0] }";
    // What is written, what it is changed to, and part of the warning.
    let cases = [
        ("name = \"Test\"", "name = \"Łódź\"", "will not see 'Ł'"),
        ("name = \"Test\"", "welcome = \"Hi {player}\"\nname = \"T\"", "only `says`"),
        (HILLS, "hills = [{ at = [-900, 0], radius = 90, height = 30 }]", "hill is left out"),
        (HILLS, "lakes = [{ at = [300, 300], radius = 5 }]", "lake is left out"),
        (HILLS, "zones = [{ above = 5 }]", "neither `ground` nor `cover`"),
        (HILLS, "zones = [{ ground = \"ice\", above = 9, below = 5 }]", "higher than"),
        (
            HILLS,
            "zones = [{ ground = \"ice\", within = { at = [-99, 0], radius = 9 } }]",
            "none of",
        ),
        (STREETS, "streets = [[[0, 0]]]", "needs two points"),
        (STREETS, "streets = [[[0, 0], [0, 900]]]", "cut short"),
        (STREETS, "yards = [{ area = [2, 2, 9, 9], ground = \"mud\" }]", "yard is left out"),
        ("[[plan]]", "[[road]]\nthrough = \"home\"\n[[plan]]", "needs two sites"),
        (OAKS, "{ model = \"oak\", at = [12, 12], count = 2, step = [1, 0] }", "inside a building"),
        (OAKS, "{ gate = \"B\", at = [5, 8] }", "dial is inside a building"),
        (OAKS, "{ gate = \"B\", at = [-11, 12] }", "overlaps gate \"Gate\""),
        (OAKS, "{ gate = \"B\", at = [-13, 9] }", "overlaps gate \"Gate\""),
        (OAKS, "{ place = \"grave\", up = -2 }", "under the ground"),
        (OAKS, "{ person = \"smith\", says = \"Hi {Player}\" }", "taken to mean"),
        (OAKS, "{ person = \"smith\", says = \"Hi {name}\" }", "said as it is written"),
        (OAKS, "{ model = \"well\", text = \"\\u001b[2J\" }", "will not see '\\u{1b}'"),
        (ROOM, "area = [-4, -3, 4, 3]", "nobody can get into"),
        ("[-2.2, -3, 2.2, -1]", "[-2.2, -4, 2.2, -1]", "cut short by a wall"),
        (".t\n", ".t####.\n", "cut off"),
        (
            "legend = { ",
            "legend = { u = { things = [{ model = \"bed\" }] }, ",
            "no \"u\" in any map",
        ),
    ];
    assert_eq!(warnings_of(SOUND).unwrap(), []);
    for (written, changed, cause) in cases {
        let line = 1 + SOUND[..SOUND.find(written).unwrap()].matches('\n').count();
        let warnings = warnings_of(&SOUND.replacen(written, changed, 1)).unwrap();
        assert!(
            matches!(&warnings[..], [it] if it.line == line && it.cause.contains(cause)),
            "{changed} gave {warnings:?}"
        );
    }
    let side_by_side = SOUND.replace(OAKS, "{ gate = \"B\", at = [-19, 12] }");
    assert_eq!(warnings_of(&side_by_side).unwrap(), []);
}

#[test]
fn a_start_in_open_sea_stops_the_build_and_the_rest_are_still_named() {
    let source = r#"version = 1
        world = { name = "Adrift", start = "Start" }
        sky = [{ name = "Clear", chance = 0 }, { name = "Overcast", chance = 0 }, { name = "Rain", chance = 0 }, { name = "Snow", chance = 0 }, { name = "Storm", chance = 0 }]
        realm = [{ name = "overworld", corner = [20, 20], size = [4, 4], height = 400, hills = [{ at = [384, 384], radius = 99, height = 400 }] }]
        site = [
            { name = "a", at = [384, 384], radius = 30, things = [
                { place = "start", at = [-384, -384] },
                { lifestone = "Stone", at = [-380, -380] },
            ] },
            { name = "b", at = [384, 384], radius = 30, height = 9 },
            { name = "c", at = [396, 396], radius = 1, ground = "mud" },
        ]
        [[dungeon]]
        name = "crypt"
        landblock = [1, 1]
        levels = ["...\n.t.\n...",
                  "..."]
        legend.t.on_wall = [{ model = "torch" }]
    "#;
    let (content, summary) = compile_text(source, tempfile::tempdir().unwrap().path()).unwrap();
    let warnings = summary.warnings;
    assert_eq!(content.start, None, "the host looks for dry land");
    let expected = [
        (3, "no sky has"),
        (4, "above 400 m"),
        (7, "start is in open sea"),
        (8, "open sea"),
        (10, "an earlier site"),
        (11, "paints nothing"),
        (13, "no way into"),
        (17, "cut off"),
        (18, "beside a wall"),
    ];
    let is_as =
        |(it, (line, cause)): (&Warning, _)| it.line == line && it.cause.contains::<&str>(cause);
    assert!(
        warnings.len() == expected.len() && warnings.iter().zip(expected).all(is_as),
        "{warnings:#?}"
    );

    let hills = "{ at = [384, 384], radius = 99, height = 400 },".repeat(6);
    let too_high = source.replace("hills = [", &format!("hills = [{hills}"));
    let refusal = warnings_of(&too_high).unwrap_err().to_string();
    assert!(refusal.contains("world.toml:4: ") && refusal.contains("limit is 2000 m"), "{refusal}");
}
