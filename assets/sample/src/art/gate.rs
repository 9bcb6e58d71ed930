//! Gates: their loose blocks, the assembled ring and what lights up on it, and the dial device.

use std::f32::consts::TAU;

use content::{GateArt, Look};
use dat::{Frame, HookAction};
use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use types::gate::{GLYPHS, glyph_stars};

use super::{
    Named,
    builder::{AssetBuilder, Blend},
    effects,
    model::Model,
    paint::{billows, ramp, rgb, strip},
    rig::{Joint, Motions, Pose, animate, command},
    sound,
};
use crate::{
    mesh::{Corner, Material, Mesh, Point, Sides, mesh},
    random::vary,
};

/// Of the opening, whose centre is this far above the base.
const RADIUS: f32 = 2.5;
const CENTRE: Point = [0.0, 0.0, RADIUS];
const SEGMENTS: u32 = 36;
const CHEVRONS: u32 = 9;
const GLYPHS_A_ROW: u32 = 7;

const METAL: u32 = 0x7C8694;
const DARK_METAL: u32 = 0x4C5462;
const UNLIT: u32 = 0x7A3A24;
const LIT: u32 = 0xFFA030;
const BLUE: u32 = 0x64BCFF;

const CAMOUFLAGE: [&str; 7] =
    ["stone", "brick", "cobbles", "planks", "marble", "obsidian", "moss_stone"];

pub(super) fn art(builder: &mut AssetBuilder<'_>, materials: &Named<Material>) -> GateArt {
    let sounds = sound::gate(builder);
    let [metal, dark, unlit] = [METAL, DARK_METAL, UNLIT].map(|colour| builder.flat(colour));
    let picture = builder.picture(512, &|uv| glyph_sheet(uv, DARK_METAL, 0xD8E4F0));
    let (glyphs, blue) = (builder.textured(picture, 1.0), builder.glowing(BLUE));
    let lit_glyphs =
        builder.luminous(Blend::Over, 256, &|uv| glyph_sheet(uv, LIT, 0xFFFFF0).extend(1.0));
    let diamond = |size: f32| {
        [
            [0.0, 0.505, 0.5 - size],
            [-size, 0.505, 0.5],
            [0.0, 0.505, 0.5 + size],
            [size, 0.505, 0.5],
        ]
    };
    let vee = [[0.0, 0.505, 0.15], [-0.35, 0.505, 0.8], [0.35, 0.505, 0.8]];

    let mut finish = |make: &dyn Fn(&mut AssetBuilder<'_>) -> Model| {
        let mut model = make(builder);
        model.setup.default_sound_table = sounds;
        Look::of(model.store(builder))
    };
    let camouflage =
        |name: &str| (name.to_owned(), finish(&|builder| block(builder, materials[name], &mesh())));
    GateArt {
        materials: CAMOUFLAGE.map(camouflage).into(),
        base: finish(&|builder| {
            block(builder, dark, mesh().face(blue, &diamond(0.3).map(Vec3::from)))
        }),
        ring: finish(&|builder| {
            block(builder, metal, mesh().put(&band(glyphs, [0.2, 0.45], 0.505, 8), [0.0, 0.0, 0.5]))
        }),
        chevron: finish(&|builder| block(builder, metal, mesh().face(unlit, &vee.map(Vec3::from)))),
        dhd: finish(&|builder| dial_device(builder, glyphs)),
        frame: finish(&|builder| frame(builder, materials["flagstones"], glyphs)),
        lit_chevron: finish(&lit_chevron),
        lit_glyphs: (0..GLYPHS.len() as u32)
            .map(|glyph| {
                finish(&|builder| Model::of(builder, &dial_keys(lit_glyphs, [glyph], 0.12)))
            })
            .collect(),
        surface: finish(&surface),
        iris: finish(&iris),
        sounds: sound::GATE,
    }
}

/// A solid metre cube with a mark on each of its four sides.
fn block(builder: &mut AssetBuilder<'_>, material: Material, mark: &Mesh) -> Model {
    let (foot, size) = ([0.0; 3], [1.0; 3]);
    Model::of(builder, mesh().block(material, foot, size).bar(foot, size).around(mark, Vec3::Z, 4))
}

/// Every glyph, in rows of [`GLYPHS_A_ROW`].
fn glyph_sheet(uv: Vec2, ground: u32, stroke: u32) -> Vec3 {
    let ((column, across), (row, down)) =
        (strip(uv.x, GLYPHS_A_ROW as i32), strip(uv.y, GLYPHS_A_ROW as i32));
    let stars = glyph_stars((row * GLYPHS_A_ROW as i32 + column) as usize % GLYPHS.len())
        .map(|it| it * 0.56 + 0.22);
    let here = vec2(across, down);
    let from_stroke =
        |(from, to): (Vec2, Vec2)| {
            here.distance(from.lerp(
                to,
                ((here - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0),
            ))
        };
    let from_line = stars.clone().zip(stars.clone().skip(1)).map(from_stroke).fold(1.0, f32::min);
    let nearest = stars.map(|it| it.distance(here) - 0.03).fold(from_line, f32::min);
    let divider = 0.6 + 0.4 * ramp(0.0, 0.06, across.min(1.0 - across));
    (rgb(ground) * divider).lerp(rgb(stroke), ramp(0.045, 0.025, nearest))
}

/// A flat ring of so many glyphs that faces +Y from `y`, with their tops outwards.
fn band(material: Material, radii: [f32; 2], y: f32, count: u32) -> Mesh {
    let mut band = mesh();
    for glyph in 0..count {
        band.mapped(material, &sector(glyph, count, radii, y), Sides::Front);
    }
    band
}

/// One glyph's corners, in a ring of `count`.
fn sector(glyph: u32, count: u32, [inner, outer]: [f32; 2], y: f32) -> [Corner; 4] {
    let cell = vec2((glyph % GLYPHS_A_ROW) as f32, (glyph / GLYPHS_A_ROW) as f32);
    [(0.0, 1.0), (1.0, 1.0), (1.0, 0.0), (0.0, 0.0)].map(|(u, v)| {
        let at = Vec2::from_angle(TAU * (glyph as f32 + u) / count as f32)
            * (outer + (inner - outer) * v);
        let uv = (cell + vec2(u, v)) / GLYPHS_A_ROW as f32;
        Corner { position: vec3(at.x, y, at.y), normal: Vec3::Y, uv }
    })
}

/// A mesh, and the same turned to face the other way.
fn both_faces(front: &Mesh) -> Mesh {
    let mut both = mesh();
    both.around(front, Vec3::Z, 2);
    both
}

/// A wedge at the top of the ring, pointing at its centre.
fn wedge(material: Material, [tip, top]: [f32; 2], [narrow, wide]: [f32; 2], depth: f32) -> Mesh {
    let slice =
        |z, half: f32| [z, half * std::f32::consts::SQRT_2, depth * std::f32::consts::SQRT_2, 0.0];
    let mut wedge = mesh();
    wedge.loft(material, 4, &[slice(tip, narrow), slice(top, wide)]);
    wedge
}

fn frame(builder: &mut AssetBuilder<'_>, stone: Material, glyphs: Material) -> Model {
    const JOINTS: [Joint; 2] = [(None, [0.0; 3]), (None, CENTRE)];
    let [metal, dark, unlit] = [METAL, DARK_METAL, UNLIT].map(|colour| builder.flat(colour));
    let section = [
        (2.5, -0.24),
        (2.6, -0.33),
        (2.66, -0.26),
        (3.02, -0.26),
        (3.08, -0.35),
        (3.3, -0.3),
        (3.38, 0.0),
        (3.3, 0.3),
        (3.08, 0.35),
        (3.02, 0.26),
        (2.66, 0.26),
        (2.6, 0.33),
        (2.5, 0.24),
        (2.5, -0.24),
    ];
    let mut chevron = wedge(dark, [2.92, 3.5], [0.1, 0.4], 0.4);
    chevron.put(&wedge(unlit, [3.05, 3.52], [0.03, 0.22], 0.42), [0.0; 3]);
    let mut fixed = mesh();
    fixed
        .lying(mesh().lathe(metal, &section, SEGMENTS), CENTRE)
        .put(mesh().around(&chevron, Vec3::Y, CHEVRONS), CENTRE)
        // The plinth and steps are where clients' physics puts them, a hair inside the blocks.
        .block(stone, [0.0, 0.0, -2.0], [6.98, 0.98, 1.99])
        .block(stone, [0.0, 0.0, -2.0], [5.0, 3.0, 1.5])
        .block(stone, [0.0, 0.0, -2.0], [4.98, 5.0, 1.0]);
    let wheel = both_faces(&band(glyphs, [2.66, 3.02], 0.28, GLYPHS.len() as u32));

    let mut model = Model::of(builder, &fixed).part(
        wheel.store(builder.records),
        &wheel,
        Frame::at(CENTRE.into()),
    );
    let turned = |phase: f32| Pose::rest(&JOINTS).turn(1, [0.0, TAU * phase, 0.0]);
    let (still, turning) = (
        animate(builder, &JOINTS, 0.0, &[], &turned),
        animate(builder, &JOINTS, 7.0, &[], &turned),
    );
    model.setup.default_motion_table =
        Motions::resting_in(command::OFF, still).cycle(command::ON, turning).store(builder);
    model
}

fn lit_chevron(builder: &mut AssetBuilder<'_>) -> Model {
    let mut lamp = wedge(builder.glowing(LIT), [3.03, 3.54], [0.04, 0.24], 0.435);
    for y in [-0.46, 0.46] {
        lamp.card(effects::halo(builder, LIT), vec3(0.0, y, 3.3), Vec3::X * 0.7, Vec3::Z * 0.7);
    }
    Model::of(builder, &lamp)
}

fn surface(builder: &mut AssetBuilder<'_>) -> Model {
    let water = builder.luminous(Blend::Over, 128, &|uv| {
        let radius = effects::from_middle(uv);
        let ripple = vary(0.16, (radius * 34.0 + 14.0 * billows(uv, 5, 1)).sin() * 0.5 + 0.5);
        (rgb(0xDCF4FF).lerp(rgb(0x2868D8), ramp(0.0, 0.85, radius)) * ripple)
            .extend(0.92 * ramp(1.0, 0.98, radius))
    });
    let reach = RADIUS * 1.03;
    let burst = effects::burst(builder, BLUE, 4.0);
    Model::of(builder, mesh().card(water, Vec3::ZERO, Vec3::X * reach, Vec3::Z * reach))
        .light([0.0, 1.0, 0.0], (BLUE, 40.0, 10.0))
        .emitting(burst, [0.0; 3])
        .starting(HookAction::Transparent { start: 1.0, end: 0.0, time: 0.3 })
}

/// Overlapping blades that spiral in to the centre.
fn iris(builder: &mut AssetBuilder<'_>) -> Model {
    const PAIRS: u32 = 9;
    let rim = |step: f32, y: f32| {
        let at = Vec2::from_angle(TAU * step / (2 * PAIRS) as f32) * (RADIUS + 0.08);
        vec3(at.x, y, at.y)
    };
    let mut pair = mesh();
    for (step, colour) in [(0.0, 0xA4ACB8), (1.0, 0x848C9A)] {
        let (steel, hub) = (builder.flat(colour), Vec3::Y * 0.22);
        let bend = |step: f32| rim(step + 2.0, 0.32) * 0.5;
        pair.face(steel, &[hub, bend(step + 1.0), bend(step)])
            .face(steel, &[bend(step), bend(step + 1.0), rim(step + 1.0, 0.08)])
            .face(steel, &[bend(step), rim(step + 1.0, 0.08), rim(step, 0.08)]);
    }
    Model::of(builder, &both_faces(mesh().around(&pair, Vec3::Y, PAIRS)))
}

/// A pedestal whose keys slope towards whoever stands in front of it.
fn dial_device(builder: &mut AssetBuilder<'_>, glyphs: Material) -> Model {
    let [metal, dark] = [METAL, DARK_METAL].map(|colour| builder.flat(colour));

    let mut head = mesh();
    head.turned(dark, [0.0; 3], 19, &[(0.2, -0.22), (0.6, 0.02), (0.57, 0.1), (0.0, 0.11)]).turned(
        builder.glowing(0xFF6428),
        [0.0; 3],
        8,
        &[(0.16, 0.1), (0.12, 0.19), (0.0, 0.23)],
    );
    let mut device = dial_keys(glyphs, 0..GLYPHS.len() as u32, 0.115);
    device
        .turned(
            metal,
            [0.0; 3],
            8,
            &[(0.55, -0.5), (0.5, 0.1), (0.28, 0.25), (0.22, 0.6), (0.3, 0.9)],
        )
        .append(&head, dial_head());
    Model::of(builder, &device).cylinder(0.5, 1.2)
}

fn dial_head() -> Affine3A {
    Affine3A::from_translation(Vec3::Z * 0.98) * Affine3A::from_rotation_x(-0.45)
}

/// Keys of the dial device, so far above its head. The first half of the glyphs are its outer ring.
fn dial_keys(material: Material, glyphs: impl IntoIterator<Item = u32>, height: f32) -> Mesh {
    let (mut flat, mut keys, half) = (mesh(), mesh(), GLYPHS.len() as u32 / 2);
    for glyph in glyphs {
        let radii = if glyph < half { [0.38, 0.55] } else { [0.2, 0.36] };
        flat.mapped(material, &sector(glyph, half, radii, height), Sides::Front);
    }
    keys.append(&flat, dial_head() * Affine3A::from_rotation_x(TAU / 4.0));
    keys
}
