//! Land, scenery, sky and particles.

use std::{sync::Arc, time::Duration};

use config::GraphicsPreset;
use glam::{Quat, Vec2, Vec3};
use types::DataId;
use world::{
    Blend, Image, Layer, Merge, Model, Prop, TerrainTextures, Tile,
    snapshot::{Ghost, Particle, ParticleCloud, Phase, SkyObject},
};

use super::{
    markers::{Marker, mark},
    test_scene::{FIXTURES, MEADOW, TREE, TestScene, brightness, by_house, difference, in_meadow},
};

const CRATE: DataId = DataId(0x0100_0005);
const SPARK: DataId = DataId(0x0100_0007);
const DOME: DataId = DataId(0x0100_0009);

fn bare() -> TestScene {
    TestScene::fixture(|landblock| mark(landblock, |_| Marker::Room)).under_marker_sky()
}

fn overlooking_the_house() -> TestScene {
    let mut test_scene = TestScene::fixture(|_| ());
    test_scene.aim(by_house(-12.0, -14.0, 7.0), by_house(0.0, 0.0, 1.0));
    test_scene
}

#[test]
fn a_quarter_turn_moves_an_overlay_to_the_next_corner() {
    let plain = |rgba: [u8; 4]| Tile {
        image: Arc::new(Image::new(1, 1, rgba.into())),
        tiling: 1.0,
        kind: world::GroundKind::Earth,
        terrain_type: 0,
    };
    // North is at the top, and black shows the layer: this mask covers the south-west corner.
    let south_west = [[0xFF; 4], [0xFF; 4], [0; 4], [0xFF; 4]].concat();
    let textures = Arc::new(TerrainTextures {
        tiles: vec![plain([0, 255, 0, 255]), plain([255, 0, 0, 255])],
        masks: vec![Arc::new(Image::new(2, 2, south_west))],
    });
    let corners = [(27.0, 27.0), (45.0, 27.0), (45.0, 45.0), (27.0, 45.0)];
    for rotation in 0..4 {
        let mut test_scene = TestScene::empty().under_marker_sky();
        test_scene.load(&FIXTURES, [MEADOW], |landblock| {
            let layers = [Layer { tile: 1, mask: 0, rotation }].into_iter().collect();
            let terrain = &mut landblock.terrain;
            terrain.merges.fill(Merge { base: 0, layers });
            (terrain.heights, terrain.extremes) = ([0.0; 81], [0.0; 2]);
            terrain.textures = textures.clone();
            landblock.outdoor.clear();
        });
        test_scene.aim(in_meadow(36.0, 30.0, 30.0), in_meadow(36.0, 36.0, 0.0));
        let covered = corners.map(|(x, y)| test_scene.color_at(in_meadow(x, y, 0.0))[0] > 200);
        assert_eq!(covered, [0, 1, 2, 3].map(|corner| corner == rotation));
    }
}

#[test]
fn fog_is_linear_in_distance_from_the_eye() {
    let mut test_scene = bare();
    test_scene.skies.overworld.fog = Some((2.0, 12.0));
    let ground = by_house(-2.7, -9.0, -0.125);
    let [_, green, blue, _] =
        test_scene.aim(ground.moved_by(Vec3::new(0.0, -3.6, 2.7)), ground).color_at(ground);
    assert!(green.abs_diff(191) < 4 && blue.abs_diff(64) < 4, "a quarter fog: {green}, {blue}");
}

#[test]
fn a_wood_takes_no_more_draw_calls_than_a_tree() {
    let wood = |trees: u16| {
        let mut test_scene = TestScene::fixture(|landblock| {
            let plant = |n: u16| {
                let origin =
                    Vec3::new(15.0 + f32::from(n % 20), 40.0 + f32::from(n / 20) / 2.0, 60.0);
                Prop::new(FIXTURES.model(TREE).unwrap(), dat::Frame::at(origin), 1.0)
            };
            landblock.outdoor = (0..trees).filter(|_| landblock.id == MEADOW).map(plant).collect();
        });
        test_scene.aim(in_meadow(25.0, 20.0, 65.0), in_meadow(25.0, 45.0, 62.0)).stats()
    };
    let (one, many) = (wood(1), wood(400));
    assert_eq!(one.draw_calls, many.draw_calls);
    assert!(many.triangles > one.triangles + 400);
}

#[test]
fn a_crate_has_another_mesh_from_afar_and_none_from_behind_the_eye() {
    let mut model = Model::clone(&Marker::Shell.model(&FIXTURES.model(CRATE).unwrap()));
    let distant = Marker::Cellar.model(&model).parts[0].form.levels[1].clone();
    let form = Arc::make_mut(&mut model.parts[0].form);
    let (change, centre) = (form.levels[0].0, form.bounds.origin);
    form.levels[1] = distant;
    let mut test_scene = TestScene::empty();
    (test_scene.graphics.preset, test_scene.graphics.field_of_view) = (GraphicsPreset::High, 5.0);
    test_scene.skies.overworld.sun = Vec3::ZERO;
    let origin = in_meadow(0.0, 0.0, 0.0);
    test_scene.add_figure(Arc::new(model), origin);
    let (centre, south) = (origin.moved_by(centre), |metres: f32| in_meadow(0.0, -metres, 0.5));
    assert_eq!(test_scene.aim(south(change - 1.0), centre).marker_at(centre), Marker::Shell);
    assert_eq!(test_scene.aim(south(change + 1.0), centre).marker_at(centre), Marker::Cellar);
    assert_eq!(test_scene.aim(south(5.0), south(6.0)).stats().triangles, 0);
}

/// The fixture's spark, as a plain red billboard that blends in the given way.
fn red_spark(blend: Blend, alpha: u8, cutout: Option<f32>) -> Arc<Model> {
    let mut model = Model::clone(&FIXTURES.model(SPARK).unwrap());
    for (_, level) in &mut Arc::make_mut(&mut model.parts[0].form).levels {
        let level = level.as_mut().unwrap();
        level.facing = world::Facing::Viewer;
        for material in level.visual.materials.iter_mut().flatten().map(Arc::make_mut) {
            material.image = Some(Arc::new(Image::new(1, 1, vec![255, 0, 0, alpha])));
            (material.blend, material.cutout, material.image_alpha) = (blend, cutout, true);
            (material.color, material.opacity, material.luminosity) = (Vec3::ONE, 1.0, 1.0);
        }
    }
    Arc::new(model)
}

#[test]
fn particles_are_cut_out_blended_or_added_to_the_sky() {
    let against_blue = |model, opacity| {
        let mut test_scene = TestScene::empty().under_marker_sky();
        let at = in_meadow(10.0, 10.0, 0.0);
        let particle = Particle { point: at.point, rotation: Quat::IDENTITY, scale: 10.0, opacity };
        test_scene.snapshot.particles =
            vec![ParticleCloud { cell: at.cell, model, particles: vec![particle] }];
        let [red, _, blue, _] = test_scene.aim(in_meadow(13.0, 10.0, 0.0), at).color_at(at);
        [red, blue].map(|channel| (f32::from(channel) / 25.5).round() as u8)
    };
    assert_eq!(against_blue(red_spark(Blend::Opaque, 100, Some(0.5)), 1.0), [0, 10]);
    assert_eq!(against_blue(red_spark(Blend::Opaque, 200, Some(0.5)), 1.0), [10, 0]);
    assert_eq!(against_blue(red_spark(Blend::Opaque, 255, None), 0.3), [3, 7]);
    assert_eq!(against_blue(red_spark(Blend::Alpha, 102, None), 1.0), [4, 6]);
    assert_eq!(against_blue(red_spark(Blend::InverseAlpha, 102, None), 1.0), [6, 4]);
    assert_eq!(against_blue(red_spark(Blend::Additive, 255, None), 0.4), [4, 10]);
}

fn dome(model: Arc<Model>) -> SkyObject {
    SkyObject {
        model,
        rotation: Quat::IDENTITY,
        texture_velocity: Vec2::splat(0.013),
        opacity: 1.0,
        luminosity: Some(1.0),
        diffuse: None,
        after_landscape: false,
        fixed_height: None,
    }
}

#[test]
fn sky_objects_show_through_a_window_and_stay_behind_the_land() {
    let mut test_scene = bare();
    let plain = test_scene.aim(by_house(2.8, 2.0, 1.4), by_house(2.8, 9.0, 2.5)).shoot();
    test_scene.skies.overworld.objects =
        vec![dome(Marker::ModelInstance.model(&FIXTURES.model(DOME).unwrap()))];
    let domed = test_scene.shoot();
    assert!(Marker::ModelInstance.count(&domed) > 200);
    for marker in [Marker::Room, Marker::Ground] {
        assert_eq!(marker.count(&domed), marker.count(&plain), "{marker:?}");
    }
}

#[test]
fn a_pinned_sky_gives_the_same_picture_later() {
    let mut test_scene = overlooking_the_house();
    test_scene.skies.overworld.objects = vec![dome(FIXTURES.model(DOME).unwrap())];
    test_scene.skies.overworld.raindrops = 1.0;
    let before = test_scene.shoot();
    test_scene.now += Duration::from_secs(45);
    assert!(test_scene.shoot() == before);
    test_scene.skies.phase = Phase::Running;
    assert!(difference(&test_scene.shoot(), &before, 8) > 0.01);
}

#[test]
fn lightning_brightens_the_night() {
    let mut test_scene = overlooking_the_house();
    test_scene.skies.overworld = Default::default();
    let dark = brightness(&test_scene.shoot());
    test_scene.skies.overworld.flash = 1.0;
    assert!(brightness(&test_scene.shoot()) > dark + 40.0);
}

#[test]
fn the_house_casts_a_shadow_on_the_higher_presets() {
    let mut test_scene = overlooking_the_house();
    let sun = by_house(0.0, 0.0, 0.0).offset_to(&by_house(0.0, 0.6, 0.5));
    test_scene.skies.overworld.sun = sun;
    let (shaded, sunlit) = (by_house(1.0, -5.0, -0.125), by_house(-9.0, -5.0, -0.125));
    let mut greens = |preset| {
        test_scene.graphics.preset = preset;
        [shaded, sunlit].map(|spot| f32::from(test_scene.color_at(spot)[1]))
    };
    let plain = greens(GraphicsPreset::Low);
    for preset in [GraphicsPreset::Medium, GraphicsPreset::High] {
        let [shaded, sunlit] = greens(preset);
        assert!(
            shaded < 0.7 * plain[0] && sunlit > 0.85 * plain[1],
            "{plain:?}, {shaded}, {sunlit}"
        );
    }
}

#[test]
fn the_high_preset_smooths_edges() {
    let mut test_scene = bare();
    test_scene.aim(by_house(-12.0, -14.0, 2.0), by_house(0.0, 0.0, 1.0));
    test_scene.graphics.grading = false;
    let mut in_between = |preset| {
        test_scene.graphics.preset = preset;
        test_scene.shoot().pixels().filter(|pixel| (40..215).contains(&pixel[0])).count()
    };
    assert_eq!(in_between(GraphicsPreset::Medium), 0);
    assert!(in_between(GraphicsPreset::High) > 50);
}

#[test]
fn the_ghost_block_is_red_where_it_may_not_go() {
    let mut test_scene = TestScene::empty();
    let position = in_meadow(10.5, 10.5, 0.5);
    let [sky, ..] = test_scene.aim(in_meadow(12.0, 7.0, 2.0), position).color_at(position);
    let mut red = |allowed| {
        test_scene.ghost = Some(Ghost { position, allowed });
        test_scene.color_at(position)[0]
    };
    assert!(red(true) < sky - 10 && red(false) > sky + 10);
}
