//! The manual against the program's own tables.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use api::table::{self, Scope};
use config::Settings;

use crate::harness::{Waygate, fixture_world};

fn pages() -> BTreeMap<PathBuf, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files =
        [root.to_owned(), root.join("docs")].into_iter().flat_map(|it| fs::read_dir(it).unwrap());
    let pages =
        files.map(|it| it.unwrap().path()).filter(|it| it.extension().is_some_and(|it| it == "md"));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// What stands between backticks, and each line of each block, but for the generated page's.
fn quotations() -> Vec<String> {
    let pages = pages()
        .into_iter()
        .filter(|(path, _)| !path.ends_with("plugin-api.md") && !path.ends_with("CHANGELOG.md"));
    let quoted = |(_, text): (_, String)| -> Vec<String> {
        text.replace("```", "`")
            .split('`')
            .skip(1)
            .step_by(2)
            .flat_map(str::lines)
            .map(String::from)
            .collect()
    };
    pages.flat_map(quoted).collect()
}

fn is_quoted(words: &[&str], quotations: &[String]) -> bool {
    quotations.iter().any(|quotation| {
        let mut own = quotation.split([' ', '|', '\\', '/']);
        words.iter().all(|word| own.any(|it| it == *word))
    })
}

#[test]
fn every_command_is_in_the_manual() {
    let quotations = quotations();
    let names = table::within(&[Scope::Console, Scope::Player, Scope::Everywhere, Scope::Scripts])
        .map(|it| it.name().collect::<Vec<_>>());
    let missing: Vec<_> =
        names.filter(|it| !is_quoted(it, &quotations)).map(|it| it.join(" ")).collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn every_subcommand_and_option_is_in_the_manual() {
    let help = Waygate::on(&fixture_world()).command("--help").output().unwrap().stdout;
    let (help, quotations) = (String::from_utf8(help).unwrap(), quotations());
    let listed = help.lines().filter(|it| it.starts_with("  ") && !it.starts_with("        "));
    let names: Vec<_> = listed
        .filter_map(|it| it.split_whitespace().next())
        .filter(|it| !it.ends_with(',') && *it != "help")
        .collect();
    assert!(names.contains(&"replay") && names.contains(&"--data-dir"), "{help}");
    let missing: Vec<_> = names.into_iter().filter(|it| !is_quoted(&[it], &quotations)).collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn every_setting_that_the_manual_names_exists() {
    let keys = Settings::keys();
    let is_setting = |word: &&str| {
        word.split_once('.').is_some_and(|(section, name)| {
            keys.iter().any(|it| it.section == section)
                && name.len() > 4
                && name.chars().all(|it| it == '_' || it.is_ascii_lowercase())
        })
    };
    let quotations = quotations();
    let named: Vec<_> = quotations
        .iter()
        .filter_map(|it| it.trim_start_matches("config set ").split(' ').next())
        .filter(is_setting)
        .collect();
    assert!(named.len() > 20);
    let is_unknown =
        |it: &&str| *it != "input.bindings" && keys.iter().all(|key| key.dotted() != *it);
    assert_eq!(named.into_iter().filter(is_unknown).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_link_leads_somewhere() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase();
        words.replace(|it: char| !it.is_alphanumeric() && !" -_".contains(it), "").replace(' ', "-")
    };
    let mut broken = Vec::new();
    for (page, text) in pages() {
        let links = text.split("](").skip(1).filter_map(|it| it.split(')').next());
        for link in links.filter(|it| !it.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading =
                |text: String| text.lines().any(|it| it.starts_with('#') && anchor(it) == heading);
            if !file.exists()
                || !heading.is_empty() && !fs::read_to_string(file).is_ok_and(has_heading)
            {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}
