//! The crates depend on one another only as `docs/architecture.md` says.

use std::{collections::BTreeMap, fs, path::Path};

/// A crate may depend only on crates of an earlier layer. Every other crate is an actor.
const LAYERS: [&[&str]; 4] =
    [&["types"], &["dat", "wire", "config", "runtime"], &["world"], &["mail", "sample"]];

fn manifest(dir: &Path) -> toml::Table {
    fs::read_to_string(dir.join("Cargo.toml")).unwrap().parse().unwrap()
}

#[test]
fn no_actor_depends_on_another_and_no_layer_on_a_later_one() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let workspace = manifest(root);
    let folders: BTreeMap<&str, &Path> = (workspace["workspace"]["dependencies"]
        .as_table()
        .unwrap()
        .iter())
    .filter_map(|(name, source)| Some((name.as_str(), Path::new(source.get("path")?.as_str()?))))
    .collect();
    assert!(folders.len() > 20, "{folders:?}");
    let layer =
        |name: &str| LAYERS.iter().position(|layer| layer.contains(&name)).unwrap_or(LAYERS.len());

    for (name, folder) in &folders {
        let manifest = manifest(&root.join(folder));
        for used in manifest["dependencies"].as_table().unwrap().keys() {
            let Some(used_folder) = folders.get(used.as_str()) else { continue };
            let is_its_own_part = used_folder.starts_with(folder);
            assert!(
                layer(used) < layer(name) || is_its_own_part,
                "{name} must not depend on {used}"
            );
        }
    }
}
