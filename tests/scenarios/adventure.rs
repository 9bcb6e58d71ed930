//! The sample world's story, won by its plugin from a new character.

use std::fs;

use crate::harness::{Waygate, sample_world};

const PLUGIN: &str = include_str!("../../assets/plugins/adventure.lua");

/// Throws away each thing that a quest needs, the first time that it is all there.
const CARELESS: &str = r#"
local needed = { ["Ash Hood"] = 1, Ember = 3, ["Charred Wand"] = 1, ["Furnace Key"] = 1, Glowcap = 3, ["Root Key"] = 1,
  ["Ring Crystal"] = 1, ["Oriel's Key"] = 1, ["Ninth Chevron"] = 1, ["Star Shard"] = 3, ["Oriel's Note"] = 1,
  ["Gate Seed"] = 1, ["Slag Iron"] = 3, ["Walks in the Hills"] = 1, ["Ferrywoman's Letter"] = 1, ["Small Star"] = 1 }
wg.every(0.1, function()
  for _, item in ipairs(wg.items()) do
    if item.count >= (needed[item.name] or math.huge) then
      needed[item.name] = nil
      if wg.drop(item) then print("dropped " .. item.name) end
    end
  end
end)
"#;

/// Returns what the plugin printed.
fn win(template: &str, prelude: &str) -> Vec<String> {
    let waygate = Waygate::on(&sample_world());
    let creation = format!("wait ready\nlogout\nwait 8\ncreate Hero with template {template}");
    assert!(waygate.results("run -", creation).1);
    let file = waygate.data_dir().join("playthrough.lua");
    fs::write(&file, [prelude, PLUGIN].concat()).unwrap();

    let (lines, ok) =
        waygate.results(&format!("--character Hero run {} --allow drop", file.display()), "");
    let printed: Vec<_> =
        lines.iter().filter_map(|it| it["print"].as_str().map(str::to_owned)).collect();
    let report = lines.last().unwrap();
    assert!(ok && report["deaths"].as_u64() <= Some(2), "{report} after {printed:#?}");
    assert_eq!(printed.iter().filter(|it| it.contains(": done")).count(), 12, "{printed:#?}");
    printed
}

#[test]
fn the_story_can_be_won_with_a_bow() {
    win("bow hunter", "");
}

#[test]
fn the_story_can_be_won_with_a_wand() {
    win("war mage", "");
}

#[test]
fn the_story_can_be_won_with_a_sword_by_someone_who_drops_everything() {
    let printed = win("soldier", CARELESS);
    assert_eq!(printed.iter().filter(|it| it.starts_with("dropped")).count(), 7, "{printed:#?}");
}
