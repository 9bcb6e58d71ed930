//! Terrain and positions against ACE's vectors.

use dat::{AlphaMap, LandBlockInfo, TerrainEntry, TexMerge};
use glam::Vec3;
use serde_json::Value;
use types::{CellId, DataId, Heading, LandblockId, Position};

use super::fixture::{self, Draft, TOWN, Vector, is_same_rotation};
use crate::{
    Detail, Layer, TerrainWord, WALKABLE_NORMAL_Z, cuts_sw_to_ne,
    merge::{self, Palette},
};

fn cuts(id: LandblockId) -> impl Iterator<Item = bool> {
    (1..=64).map(move |index| id.cell(index).global().unwrap()).map(|(x, y)| cuts_sw_to_ne(x, y))
}

#[test]
fn every_square_of_the_map_is_cut_as_ace_cuts_it() {
    let vectors = fixture::vectors("split.json");
    for case in vectors["landblocks"].items() {
        let cuts = cuts(case["id"].to::<CellId>().landblock());
        assert_eq!(
            case["sw_to_ne"],
            cuts.map(|cut| if cut { '1' } else { '0' }).collect::<String>()
        );
    }
    let map = (0..=254).flat_map(|x| (0..=254).map(move |y| LandblockId::new(x, y)));
    let fnv1a = |hash: u32, cut| (hash ^ u32::from(cut)).wrapping_mul(0x0100_0193);
    assert_eq!(
        DataId(map.flat_map(cuts).fold(0x811C_9DC5, fnv1a)),
        vectors["sweep"]["fnv1a32"].id()
    );
}

#[test]
fn heights_slopes_water_and_roads_are_aces() {
    let vectors = fixture::vectors("terrain_surface.json");
    for case in vectors["cases"].items() {
        let mut draft = Draft::bare();
        draft.region.land_defs.land_height_table =
            vectors["height_table"].to::<Vec<f32>>().try_into().unwrap();
        let id = draft.land(&case["landblock"], LandBlockInfo::default());
        let terrain = &draft.finish().load_landblock(id, Detail::Terrain).unwrap().unwrap().terrain;
        assert_eq!(terrain.is_open_sea(), case["block_water"] == 2);
        for point in case["points"].items() {
            let (x, y) = (point["x"].to(), point["y"].to());
            let normal = terrain.ground_at(x, y).normal;
            assert!((terrain.height_at(x, y) - point["z"].to::<f32>()).abs() < 0.001, "{point}");
            assert_eq!(terrain.water_depth_at(x, y), point["water_depth"].to::<f32>(), "{point}");
            assert_eq!(point["on_road"], terrain.is_road_at(x, y), "{point}");
            if point["on_edge"] != true {
                assert!(normal.abs_diff_eq(point["normal"].to(), 0.001), "{point}");
                assert_eq!(point["walkable"], normal.z >= WALKABLE_NORMAL_Z, "{point}");
            }
        }
    }
}

#[test]
fn textures_merge_as_in_ace() {
    const ROAD: u8 = 32;
    for set in fixture::vectors("texture_merge.json")["sets"].items() {
        let maps = |list: &str| -> Vec<_> {
            set[list]
                .items()
                .map(|code| AlphaMap { code: code.to(), texture_id: DataId::NONE })
                .collect()
        };
        let rules = TexMerge {
            corner_terrain_maps: maps("corner_map_codes"),
            side_terrain_maps: maps("side_map_codes"),
            road_maps: maps("road_map_codes"),
            terrain_desc: (0..=32)
                .map(|terrain_type| TerrainEntry { terrain_type, ..Default::default() })
                .collect(),
            ..Default::default()
        };
        let first_side = rules.corner_terrain_maps.len() as u8;
        let first_road = first_side + rules.side_terrain_maps.len() as u8;
        for case in set["cases"].items() {
            let word = |corner: usize| {
                case["types"][corner].to::<u16>() << 2 | case["roads"][corner].to::<u16>()
            };
            let corners = [0, 1, 2, 3].map(word).map(TerrainWord);
            let layer = |it: &Value, tile, first: u8| Layer {
                tile,
                mask: first + it["map"].to::<u8>(),
                rotation: it["rotation"].to(),
            };
            let overlay = |it: &Value| {
                layer(it, it["type"].to(), if it["list"] == "side" { first_side } else { 0 })
            };
            let roads = case["road_layers"].items().map(|it| layer(it, ROAD, first_road));
            let layers: Vec<_> = case["overlays"].items().map(overlay).chain(roads).collect();

            let merged = Palette::new(&rules).merge(corners);

            assert_eq!(DataId(merge::code(corners)), case["code"].id());
            assert_eq!(
                (merged.base, &merged.layers[..]),
                (case["base"].to(), &layers[..]),
                "{case}"
            );
        }
    }
}

#[test]
fn lighting_has_no_seam_between_landblocks() {
    let resident = fixture::resident();
    let normals =
        |east, north| resident.get(TOWN.offset(east, north).unwrap()).unwrap().terrain.normals;
    for step in 0..9 {
        assert!(normals(0, 0)[72 + step].abs_diff_eq(normals(1, 0)[step], 1e-6));
        assert!(normals(0, 0)[9 * step + 8].abs_diff_eq(normals(0, 1)[9 * step], 1e-6));
    }
    assert!(normals(0, 0).iter().any(|normal| normal.z < 0.999));
}

#[test]
fn positions_normalise_and_subtract_as_in_ace() {
    let vectors = fixture::vectors("positions.json");
    for case in vectors["normalise"].items() {
        let expected =
            Some(&case["result"]).filter(|result| !result.is_null()).map(Value::position);
        let actual = case.position().on_land_cell();
        assert_eq!(actual.map(|it| it.cell), expected.map(|it| it.cell), "{case}");
        assert!(
            actual.zip(expected).is_none_or(|(a, b)| a.point.abs_diff_eq(b.point, 0.001)),
            "{case}"
        );
    }
    for case in vectors["offsets"].items() {
        let offset = case["from"].position().offset_to(&case["to"].position());
        assert!(offset.abs_diff_eq(case["offset"].to(), 0.001), "{case}");
        assert!(Heading::towards(offset).turn_to(case["bearing"].to()).abs() < 0.001, "{case}");
    }
    for case in vectors["headings"].items() {
        let heading: Heading = case["heading"].to();
        assert!(is_same_rotation(heading.rotation(), case["quaternion_wxyz"].wxyz()), "{case}");
        assert!(heading.forward().abs_diff_eq(case["forward"].to::<Vec3>(), 0.001), "{case}");
    }
}

#[test]
fn positions_are_written_as_in_ace() {
    let unsigned_zeros = |text: &str| text.replace("-0.000000", "0.000000");
    for case in fixture::vectors("positions.json")["text"].items() {
        let position = Position { rotation: case["quaternion_wxyz"].wxyz(), ..case.position() };
        assert_eq!(
            unsigned_zeros(&position.to_string()),
            unsigned_zeros(case["loc"].as_str().unwrap())
        );
    }
}
