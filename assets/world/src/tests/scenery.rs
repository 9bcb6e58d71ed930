//! Trees and rocks grow where ACE's do.

use dat::{Building, Frame, LandBlockInfo, Scene, SceneObject, SceneType, TerrainType};
use glam::Vec3;
use serde_json::Value;
use types::{CellId, DataId};

use super::fixture::{self, Draft, Vector, is_same_rotation};
use crate::{Prop, scenery::Seed};

fn scene_object(described: &Value) -> SceneObject {
    let pair = |name: &str| described[name].to::<(f32, f32)>();
    let (displace, scale, slope) = (pair("displace"), pair("scale"), pair("slope"));
    SceneObject {
        object_id: described["model"].id(),
        base_loc: Frame {
            origin: described["origin"].to(),
            orientation: described["quaternion_wxyz"].wxyz(),
        },
        frequency: described["frequency"].to(),
        displace_x: displace.0,
        displace_y: displace.1,
        min_scale: scale.0,
        max_scale: scale.1,
        max_rotation: described["max_rotation"].to(),
        min_slope: slope.0,
        max_slope: slope.1,
        align_to_slope: described["align"].to(),
        orient: 0,
        weenie_obj: described["weenie"].to(),
    }
}

fn assert_planted(planted: &[Prop], expected: &Value) {
    assert_eq!(planted.len(), expected.items().len());
    for (prop, expected) in planted.iter().zip(expected.items()) {
        assert_eq!(prop.model.id, expected["model"].id());
        assert!(prop.frame.origin.abs_diff_eq(expected["position"].to(), 0.001), "{expected}");
        assert!(
            is_same_rotation(prop.frame.orientation, expected["quaternion_wxyz"].wxyz()),
            "{expected}"
        );
        assert!((prop.scale - expected["scale"].to::<f32>()).abs() < 0.001, "{expected}");
    }
}

#[test]
fn each_object_strays_scales_and_turns_as_in_ace() {
    let vectors = fixture::vectors("scenery.json");
    for case in vectors["objects"].items() {
        let scene = vectors["scenes"].items().find(|scene| scene["id"] == case["scene"]).unwrap();
        let (index, (x, y)): (u32, _) = (case["index"].to(), case["vertex"].to());
        let (seed, object) = (Seed::new(x, y), scene_object(&scene["objects"][index as usize]));
        assert!(
            seed.offset(index, &object)
                .abs_diff_eq(case["displacement"].to::<Vec3>().truncate(), 0.001)
        );
        assert!((seed.scale(index, &object) - case["scale"].to::<f32>()).abs() < 0.001, "{case}");
        let turned = seed.unaligned_orientation(index, &object);
        assert!(is_same_rotation(turned, case["unaligned_quaternion_wxyz"].wxyz()), "{case}");
    }
}

#[test]
fn whole_landblocks_are_planted_as_in_ace() {
    const SHELL: DataId = DataId(0x0100_000E);
    let vectors = fixture::vectors("scenery.json");
    for case in vectors["landblocks"].items() {
        let mut draft = Draft::bare();
        for model in vectors["models"].items() {
            draft.obstacle(model["id"].id(), model.get("cylinder"), model.get("sphere"));
        }
        for scene in vectors["scenes"].items() {
            let objects = scene["objects"].items().map(scene_object).collect();
            draft
                .portal
                .insert(scene["id"].id(), &Scene { id: scene["id"].id(), objects })
                .unwrap();
        }
        let group =
            |ids: &Value| SceneType { stb_index: 0, scenes: ids.items().map(Value::id).collect() };
        let kind = |groups: &Value| TerrainType { scene_types: groups.to(), ..Default::default() };
        draft.region.scene_info.as_mut().unwrap().scene_types =
            vectors["scene_types"].items().map(group).collect();
        draft.region.terrain_info.terrain_types =
            vectors["terrain_scene_types"].items().map(kind).collect();
        let building = |at: &Value| Building {
            model_id: SHELL,
            frame: Frame::at(at.to()),
            ..Default::default()
        };
        let buildings = case["building_origins"].items().map(building).collect();
        let id = draft.land(&case["landblock"], LandBlockInfo { buildings, ..Default::default() });

        let resident = fixture::load(&draft.finish(), [id]);

        assert_planted(&resident.get(id).unwrap().outdoor, &case["placed"]);
    }
}

#[test]
fn the_fixture_world_is_planted_as_in_ace() {
    let (assets, resident) = (fixture::assets(), fixture::resident());
    for case in fixture::vectors("walks.json")["scenery"].items() {
        let id = case["landblock"].to::<CellId>().landblock();
        let info = assets.files().find::<LandBlockInfo>(id.info_record()).unwrap();
        let statics = info.map_or(0, |info| info.objects.len());
        assert_planted(&resident.get(id).unwrap().outdoor[statics..], &case["placed"]);
    }
}
