//! Building a world and playing it.

use std::{collections::BTreeSet, fs, path::Path, process::Command};

use content::Content;

use crate::harness::{Game, Waygate, sample_world};

/// Runs `waygate world ...`, and gives what it complained of, if it failed.
fn world_command(arguments: &[&Path]) -> Result<(), String> {
    let waygate = Waygate::on(Path::new("unused"));
    let output = waygate.command("world").args(arguments).output().unwrap();
    let complaint = || String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    output.status.success().then_some(()).ok_or_else(complaint)
}

#[test]
fn a_new_world_is_built_and_its_portal_leads_down_to_its_crypt() {
    let dir = tempfile::tempdir().unwrap();
    let (source, built) = (dir.path().join("my world"), dir.path().join("built"));
    let build = || world_command(&["build".as_ref(), &source, "--out".as_ref(), &built]);
    world_command(&["new".as_ref(), &source]).unwrap();
    build().unwrap();

    let main_file = source.join("world.toml");
    let text = fs::read_to_string(&main_file).unwrap();
    let line = 1 + text.lines().position(|line| line.contains("building = \"hut\"")).unwrap();
    fs::write(&main_file, text.replace("building = \"hut\"", "building = \"hutt\"")).unwrap();
    let complaint = build().unwrap_err();
    assert!(
        complaint.contains(&format!("world.toml:{line}: there is no plan named")),
        "{complaint}"
    );

    // The failed build has left the good one as it was.
    let mut game = Game::new(&built);
    let portal = game.sees(Game::OWNER, "Portal to crypt").unwrap();
    let heading = types::Heading::towards(game.position(Game::OWNER).offset_to(&portal));
    game.run(&format!("walk {} 4 5; wait ready", heading.degrees()));
    assert_eq!(game.position(Game::OWNER).cell.to_string(), "0x01010100");
}

#[test]
fn each_new_world_has_its_own_store_whatever_it_is_called() {
    let dir = tempfile::tempdir().unwrap();
    let (source, built) = (dir.path().join("source"), dir.path().join("built"));
    let start = |folder: &Path| {
        world_command(&["new".as_ref(), folder]).unwrap();
        let text = fs::read_to_string(folder.join("world.toml")).unwrap();
        text.parse::<toml::Table>().unwrap()["world"]["id"].as_str().unwrap().to_owned()
    };
    let id = start(&source);
    assert_ne!(id, start(&dir.path().join("another")));
    world_command(&["build".as_ref(), &source, "--out".as_ref(), &built]).unwrap();

    let waygate = Waygate::on(&built);
    let stores_after = |edit: fn(&mut Content)| {
        let mut content = Content::load(&built).unwrap();
        edit(&mut content);
        content.save(&built).unwrap();
        assert!(waygate.results("run -", "").1);
        let saves = waygate.data_dir().join("saves").read_dir().unwrap();
        let names = saves.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        names.filter(|name| name.ends_with(".sqlite")).collect::<BTreeSet<_>>()
    };
    let own = format!("{id}.sqlite");
    assert_eq!(stores_after(|_| ()), [own.clone()].into());
    assert_eq!(stores_after(|content| content.name = "My Isle".into()), [own.clone()].into());
    assert_eq!(stores_after(|content| content.id = None), [own, "my-isle.sqlite".into()].into());
}

#[test]
fn a_damaged_copy_of_the_sample_in_the_cache_is_built_again() {
    let data = tempfile::tempdir().unwrap();
    let cached = data.path().join(format!("cache/sample-{:016x}", compiler::fingerprint()));
    fs::create_dir_all(&cached).unwrap();
    fs::write(cached.join(dat::PORTAL_FILE), "cut short").unwrap();
    let built_at = || {
        let mut dump = Command::new(env!("CARGO_BIN_EXE_waygate"));
        dump.args(["dat", "dump", "0x02000001", "--data-dir"]).arg(data.path());
        assert!(dump.output().unwrap().status.success());
        cached.join(dat::PORTAL_FILE).metadata().unwrap().modified().unwrap()
    };
    assert_eq!(built_at(), built_at(), "a whole copy is kept");
}

#[test]
fn the_sample_source_builds_to_the_bytes_of_the_world_in_the_program() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/sample/world");
    let built = tempfile::tempdir().unwrap();
    world_command(&["build".as_ref(), &source, "--out".as_ref(), built.path()]).unwrap();
    for name in compiler::FILES {
        let read = |dir: &Path| fs::read(dir.join(name)).unwrap();
        assert!(read(built.path()) == read(&sample_world()), "{name} differs");
    }
}

#[test]
fn every_portal_of_the_sample_world_sets_a_traveller_down_on_firm_ground() {
    let content = Content::load(&sample_world()).unwrap();
    let mut destinations = Vec::new();
    for object in &content.objects {
        if let content::Role::Portal { destination } = object.role
            && !destinations.contains(&destination)
        {
            destinations.push(destination);
        }
    }
    assert!(destinations.len() >= 6);
    let mut game = Game::new(&sample_world());
    for destination in destinations {
        let arrived = game.run(&format!("tele {destination}; wait ready; wait 1; loc"));
        assert_eq!(arrived["on_ground"], true, "{arrived}");
        assert!(game.position(Game::OWNER).distance_to(&destination) < 0.1, "{arrived}");
    }
}
