//! A source means the same however its author or their editor spells it.

use std::{fs, path::Path};

use content::Content;

use super::{compile_text, mistakes::SOUND};

fn content_of(text: &str, dir: &Path) -> Content {
    let (content, _) = compile_text(text, dir).unwrap_or_else(|error| panic!("{error}\n{text}"));
    // These builds share their records, so each one's icons have new ids.
    Content { items: content::Items::default(), ..content }
}

#[test]
fn blanks_that_nobody_can_see_do_not_move_a_dungeon() {
    let dir = tempfile::tempdir().unwrap();
    let pit = |text: &str| content_of(text, dir.path()).places["pit"].point;
    let plain = pit(SOUND);
    let padded = format!(".t{}\n", " ".repeat(300));
    for (written, saved) in [
        ("['''\n", "[''' \n"),
        ("'''\n", "'''\t \n"),
        ("\n", " \r\n"),
        ("\n", "\t\n"),
        ("'''\n", "'''\u{A0}\n"),
        ("'''", "\"\"\" "),
        (".t\n", &padded),
        ("#.>>", "\u{A0}.>>"),
        (".t\n#.>>\n", "\t\t.t\n\t\t#.>>\n\t"),
    ] {
        assert_eq!(pit(&SOUND.replace(written, saved)), plain, "{saved:?}");
    }
    // A row of spaces on a line of its own is rock.
    let lowered = SOUND.replace("'''\n", "'''\n  \n");
    assert_eq!(pit(&lowered), plain - glam::Vec3::Y * 5.0);
}

#[test]
fn names_and_words_match_in_any_case_and_one_item_needs_no_brackets() {
    let source = r#"
        version = 1
        world = { name = "Test", start = "<home>", include = «"more.toml"» }
        sky = [{ name = "<rain>", chance = 50 }]
        road = [{ through = ["<home>", "<home>"] }]

        [[realm]]
        name = "<overworld>"
        corner = [20, 20]
        size = [3, 3]
        height = 10
        coast = 60
        ground = "<forest_floor>"
        cover = "<snowy_pines>"

        [[site]]
        name = "home"
        at = [288, 288]
        radius = 50
        things = [
            { place = "home" },
            { model = "<well>", text = "Deep." },
            { animal = "<deer>" },
            { person = "<smith>", says = «"Hail, {<player>}."» },
            { building = "<hut>", at = [12, 12] },
        ]

        [[plan]]
        name = "hut"
        roof = "<thatch>"
        wings = [{ area = [-4, -3, 4, 3], ridge = "<north>" }]
        room = [{ area = [-4, -3, 4, 3], doors = { <north> = «0.5» } }]

        [[dungeon]]
        name = "pit"
        landblock = [1, 1]
        levels = «"S."»
        floor = "<marble>"
        legend.S.things = [{ place = "pit" }]
    "#;
    let content = |shout: bool| {
        let words = source.split(['<', '>']).enumerate();
        let spell = |(index, text): (usize, &str)| match index % 2 == 1 && shout {
            true => text.to_uppercase(),
            false => text.to_owned(),
        };
        let [open, close] = if shout { [""; 2] } else { ["[", "]"] };
        let text = words.map(spell).collect::<String>().replace('«', open).replace('»', close);
        let dir = tempfile::tempdir().unwrap();
        fs::write(dir.path().join("more.toml"), "").unwrap();
        content_of(&text, dir.path())
    };
    assert_eq!(content(true), content(false));
}

#[test]
fn a_wall_named_in_two_cases_has_both_doors() {
    let text = SOUND.replace("north = [0]", "north = [-2], North = 2");
    let content = content_of(&text, tempfile::tempdir().unwrap().path());
    assert_eq!(content.objects.iter().filter(|object| object.name == "Door").count(), 2);
}

#[test]
fn an_included_file_may_be_saved_and_named_as_on_windows() {
    let dir = tempfile::tempdir().unwrap();
    let (main, dungeon) = SOUND.split_at(SOUND.find("[[dungeon]]").unwrap());
    let main = main.replace("[world]", "[world]\ninclude = 'parts\\town.toml'");
    fs::create_dir(dir.path().join("parts")).unwrap();
    for line_end in ["\r\n", "\r"] {
        let saved = format!("\u{FEFF}{}", dungeon.replace('\n', line_end));
        let wide: Vec<_> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
        fs::write(dir.path().join("parts/town.toml"), wide).unwrap();
        assert_eq!(content_of(&main, dir.path()), content_of(SOUND, dir.path()));
    }
}
