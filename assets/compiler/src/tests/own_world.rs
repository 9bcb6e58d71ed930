//! Someone starts a world of their own and changes it.

use std::{fs, path::Path};

use dat::Region;
use image::{GrayImage, Luma};

use super::{Built, explorer::stand};
use crate::{Source, build, scaffold};

fn files_built_from(source: &Path) -> Vec<Vec<u8>> {
    let out = tempfile::tempdir().unwrap();
    build(&Source::load(source).unwrap(), out.path(), &mut |_, _| ()).unwrap();
    crate::FILES.map(|name| fs::read(out.path().join(name)).unwrap()).to_vec()
}

#[test]
fn a_new_world_builds_to_the_same_bytes_even_after_notepad_has_saved_it() {
    let dir = tempfile::tempdir().unwrap();
    let path = scaffold(dir.path(), 7, false).unwrap();
    let first = files_built_from(dir.path());
    let saved = format!("\u{FEFF}{}", fs::read_to_string(&path).unwrap().replace('\n', "\r\n"));
    fs::write(&path, saved).unwrap();
    assert!(files_built_from(&path) == first);
}

#[test]
fn starting_a_world_never_overwrites_one() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("world.toml"), "mine").unwrap();
    assert!(scaffold(dir.path(), 7, false).unwrap_err().to_string().contains("world.toml"));
    assert_eq!(fs::read_to_string(dir.path().join("world.toml")).unwrap(), "mine");
}

#[test]
fn building_into_the_games_own_folder_leaves_its_files_alone() {
    let dir = tempfile::tempdir().unwrap();
    let retail = dir.path().join(dat::PORTAL_FILE);
    fs::write(&retail, "precious").unwrap();
    let refusal = build(&Source::sample(), dir.path(), &mut |_, _| ()).unwrap_err();
    assert!(refusal.to_string().contains("did not build"), "{refusal}");
    assert_eq!(fs::read_to_string(retail).unwrap(), "precious");
}

#[test]
fn a_mountain_is_as_high_as_it_is_written_and_moves_no_lowland() {
    let source = r#"
        version = 1
        world = { name = "Alp", start = "foot" }
        site = [
            { name = "foot", at = [192, 480], radius = 0, things = [{ place = "foot" }] },
            { name = "top", at = [480, 480], radius = 0, things = [{ place = "top" }] },
        ]

        [[realm]]
        name = "overworld"
        corner = [0, 0]
        size = [5, 5]
        coast = 50
        height = 100
        hills = [{ at = [480, 480], radius = 200, height = 400 }, { at = [480, 480], radius = 200, height = 250 }]
    "#;
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("world.toml"), source).unwrap();
    let built = Built::from_dir(dir.path()).unwrap();
    let [foot, top] = ["foot", "top"].map(|place| {
        let at = built.place(place);
        let terrain = built.assets.load_landblock(at.landblock(), world::Detail::Terrain);
        (at.point.z, terrain.unwrap().unwrap().terrain.extremes[1])
    });
    assert_eq!(top, (750.0, 750.0));
    assert!(crate::land::height_table(0.0).contains(&foot.0) && (foot.0 - 100.0).abs() < 1.0);
}

#[test]
fn a_height_map_has_north_at_the_top_and_a_sky_can_be_recoloured() {
    let dir = tempfile::tempdir().unwrap();
    let white_in_the_north = |_, row| Luma([255 - 51 * row as u8]);
    GrayImage::from_fn(3, 6, white_in_the_north).save(dir.path().join("heights.png")).unwrap();
    let source = r#"
        version = 1
        world = { name = "Склон", start = "south" }
        sky = [{ name = "Rust", like = "clear", chance = 7, tint = [1, 0, 0], visibility = 300 }]

        [[realm]]
        name = "overworld"
        corner = [0, 0]
        size = [5, 5]
        coast = 50
        height_map = { file = "heights.png", height = 100 }

        [[site]]
        name = "middle"
        at = [480, 480]
        radius = 0
        things = [{ place = "south", at = [5, -240] }, { place = "north", at = [7, 240] }]
    "#;
    fs::write(dir.path().join("world.toml"), source).unwrap();
    let built = Built::from_dir(dir.path()).unwrap();

    assert_eq!(built.content.name, "Склон");
    for (place, height) in [("south", 25.0), ("north", 75.0)] {
        let at = built.place(place);
        let body = stand(&built.around(at.landblock()), at);
        assert!((body.position.point.z - height).abs() < 1.0, "{place} is at {}", body.position);
    }
    let region: Region = built.assets.files().get(Region::ID).unwrap();
    let rust = region.sky_info.unwrap().day_groups.pop().unwrap();
    assert_eq!((rust.day_name.as_str(), rust.chance_of_occur), ("Rust", 7.0));
    assert!(rust.sky_time.iter().all(|keyframe| keyframe.amb_color.rgb().y == 0.0));
    assert_eq!(
        rust.sky_time.iter().map(|keyframe| keyframe.max_world_fog.round() as u32).max(),
        Some(300)
    );
}
