//! Models, materials and sounds that a source brings with it.

use std::{fs, path::PathBuf};

use serde_json::{Value, json};

use super::{Built, compile_text};

const HOMEMADE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/homemade");

fn homemade(name: &str) -> String {
    fs::read_to_string(PathBuf::from(HOMEMADE).join(name)).unwrap()
}

fn mistake_with(source: &str, model: &Value) -> Option<String> {
    let dir = tempfile::tempdir().unwrap();
    let inner = dir.path().join("source");
    fs::create_dir(&inner).unwrap();
    [dir.path(), &inner]
        .iter()
        .for_each(|it| fs::write(it.join("nodder.gltf"), model.to_string()).unwrap());
    #[cfg(unix)]
    std::os::unix::fs::symlink(dir.path().join("nodder.gltf"), inner.join("link.gltf")).unwrap();
    fs::File::create(inner.join("vast.glb")).unwrap().set_len(65 << 20).unwrap();
    compile_text(source, &inner).err().map(|it| it.to_string())
}

#[test]
fn a_source_reads_nothing_outside_its_folder_and_nothing_past_its_limits() {
    let (source, model): (_, Value) =
        (homemade("world.toml"), serde_json::from_str(&homemade("nodder.gltf")).unwrap());
    let links = cfg!(unix).then_some(("link.gltf", "outside its own folder"));
    for (file, cause) in [("../nodder.gltf", "outside its own folder"), ("vast.glb", "64 MiB")]
        .into_iter()
        .chain(links)
    {
        let mistake = mistake_with(&source.replace("nodder.gltf", file), &model).unwrap();
        assert!(mistake.contains("world.toml:11: ") && mistake.contains(cause), "{mistake}");
    }
    let mut reaching = model.clone();
    reaching["buffers"][0]["uri"] = json!("..%2Fnodder.gltf");
    assert!(mistake_with(&source, &reaching).unwrap().contains("outside its own folder"));
}

#[test]
fn no_damage_to_a_model_causes_a_panic() {
    fn numbers(value: &Value, at: String, found: &mut Vec<String>) {
        match value {
            Value::Number(_) => found.push(at),
            Value::Array(all) => all
                .iter()
                .enumerate()
                .for_each(|(index, it)| numbers(it, format!("{at}/{index}"), found)),
            Value::Object(all) => {
                all.iter().for_each(|(key, it)| numbers(it, format!("{at}/{key}"), found))
            }
            _ => {}
        }
    }
    let model: Value = serde_json::from_str(&homemade("nodder.gltf")).unwrap();
    let (dir, mut places) = (tempfile::tempdir().unwrap(), Vec::new());
    numbers(&model, String::new(), &mut places);
    // With no realm the build stops soon after the art.
    let source = "version = 1\n[world]\nname = \"T\"\nstart = \"s\"\n[[model]]\nname = \"m\"\nfile = \"m.gltf\"\n";
    let (mut random, mut refused) = (fastrand::Rng::with_seed(17), 0);
    for place in &places {
        let mut damaged = model.clone();
        *damaged.pointer_mut(place).unwrap() = random
            .choice([json!(0), json!(1), json!(4_000_000_000_u32), json!(1e38), json!(5121)])
            .unwrap();
        fs::write(dir.path().join("m.gltf"), damaged.to_string()).unwrap();
        refused += usize::from(
            compile_text(source, dir.path()).unwrap_err().to_string().contains("m.gltf"),
        );
    }
    assert!(refused > places.len() / 3, "{refused} of {}", places.len());
}

#[test]
#[ignore = "needs other people's models: name their folder in WAYGATE_MODELS"]
fn every_model_of_the_asset_packs_keeps_its_triangles_and_its_texture() {
    let models = [
        ("kaykit/chest.glb", 728),
        ("kaykit/stairs.gltf.glb", 358),
        ("kaykit/wall_doorway.glb", 1068),
        ("kaykit/Skeleton_Axe.gltf", 534),
        ("kenney-platformer/flag.glb", 132),
        ("kenney-platformer/character.glb", 550),
        // Three of its 513 have no area.
        ("kenney-arena/GLB format/character-soldier.glb", 510),
    ];
    let (dir, theirs) =
        (tempfile::tempdir().unwrap(), PathBuf::from(std::env::var_os("WAYGATE_MODELS").unwrap()));
    let mut folders = vec![PathBuf::new()];
    while let Some(folder) = folders.pop() {
        fs::create_dir_all(dir.path().join(&folder)).unwrap();
        for entry in theirs.join(&folder).read_dir().unwrap().flatten() {
            let name = folder.join(entry.file_name());
            if entry.path().is_dir() {
                folders.push(name)
            } else {
                _ = fs::copy(entry.path(), dir.path().join(name)).unwrap()
            }
        }
    }
    let things = (0..models.len()).map(|index| {
        format!(
            "{{ model = \"m{index}\", name = \"m{index}\", text = \"-\", at = [{index}, 40] }},"
        )
    });
    let entries = models
        .iter()
        .enumerate()
        .map(|(index, (file, _))| format!("[[model]]\nname = \"m{index}\"\nfile = \"{file}\"\n"));
    let source = homemade("world.toml").replace("# More.", &things.collect::<String>())
        + &entries.collect::<String>();
    fs::write(
        dir.path().join("world.toml"),
        source + "[[sound]]\nname = \"coin\"\nfile = \"kenney-platformer/coin.ogg\"\n",
    )
    .unwrap();
    fs::write(dir.path().join("nodder.gltf"), homemade("nodder.gltf")).unwrap();

    let Built { assets, content, .. } = Built::from_dir(dir.path()).unwrap();
    for (index, (file, triangles)) in models.into_iter().enumerate() {
        let look = &content.objects.iter().find(|it| it.name == format!("m{index}")).unwrap().look;
        let parts = assets.record::<dat::Setup>(look.setup).unwrap().parts.clone();
        let parts: Vec<_> =
            parts.into_iter().map(|id| assets.record::<dat::GfxObj>(id).unwrap()).collect();
        assert_eq!(parts.iter().map(|it| it.polygons.len()).sum::<usize>(), triangles, "{file}");
        assert!(
            parts.iter().flat_map(|it| &it.surfaces).all(|&it| assets.material(it).is_some()),
            "{file}"
        );
    }
}

#[test]
fn a_model_that_fills_a_passage_is_found_to_bar_the_way() {
    let dir = tempfile::tempdir().unwrap();
    let block = "[[model]]\nname = \"block\"\nfile = \"nodder.gltf\"\nscale = 5\nsolid = \"box\"\n";
    let source = homemade("world.toml")
        .replace("S..\n..H", "S..B..H")
        .replace("place = \"hall\"", "model = \"stool\"");
    fs::write(
        dir.path().join("world.toml"),
        source + "B = { things = [{ model = \"block\" }] }\n" + block,
    )
    .unwrap();
    fs::write(dir.path().join("nodder.gltf"), homemade("nodder.gltf")).unwrap();
    let warnings = Built::from_dir(dir.path()).unwrap().summary.warnings;
    assert!(matches!(&warnings[..], [it] if it.cause.contains("bars the way")), "{warnings:?}");
}
