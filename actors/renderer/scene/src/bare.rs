//! Gates as plain cubes, in a world whose files have no models for them.

use glam::Vec3;
use types::gate::{Block, BlockKind, GateView, OPENING_RADIUS};

use crate::{
    pipelines::Style,
    plan::Painter,
    sketch::{self, Corner},
    view::View,
};

const LOCKED: Vec3 = Vec3::new(1.0, 0.75, 0.2);
const IRIS: Vec3 = Vec3::new(0.5, 0.52, 0.56);
/// In the order of [`sketch::cube`]'s faces, so that edges show without any light.
const SHADES: [f32; 6] = [0.8, 0.65, 1.0, 0.8, 0.65, 0.5];
/// A little undersize, so that neighbours can be told apart.
const HALF_SIDE: f32 = 0.49;

pub(crate) fn paint(painter: &mut Painter, view: &View) {
    let gates = view.context.frame.gates;
    let Some(loose) = &gates.bare_blocks else { return };
    let eye = view.camera.eye();
    let views = || gates.known.iter().map(|(gate, _)| gate);

    let blocks =
        loose.iter().map(|block| (*block, colour(block.kind))).chain(views().flat_map(frame));
    let cubes = blocks.filter(|(block, _)| view.sight.sees(block.at.cell));
    let mut corners = Vec::<Corner>::new();
    for (block, colour) in cubes {
        for (face, shade) in sketch::cube(eye.offset_to(&block.at), HALF_SIDE).iter().zip(SHADES) {
            corners.extend(sketch::filled(face, (colour * shade).extend(1.0)));
        }
    }
    for GateView { site, .. } in views().filter(|gate| gate.iris_shut) {
        let [right, up] = [site.facing.right(), Vec3::Z].map(|axis| axis * OPENING_RADIUS);
        let disc = sketch::circle::<24>(eye.offset_to(&site.opening_centre()), right, up);
        corners.extend(sketch::filled(&disc, IRIS.extend(1.0)));
    }
    painter.sketch(Style::Solid, view.level, corners);
}

/// Its blocks, with the locked chevrons lit from the top down.
fn frame(gate: &GateView) -> Vec<(Block, Vec3)> {
    let mut blocks: Vec<_> = gate.site.blocks().map(|block| (block, colour(block.kind))).collect();
    let chevrons = blocks.iter_mut().rev().filter(|(block, _)| block.kind == BlockKind::Chevron);
    chevrons.take(gate.chevrons_locked.into()).for_each(|(_, colour)| *colour = LOCKED);
    blocks
}

fn colour(kind: BlockKind) -> Vec3 {
    match kind {
        BlockKind::Base => Vec3::new(0.3, 0.32, 0.38),
        BlockKind::Ring => Vec3::new(0.48, 0.54, 0.66),
        BlockKind::Chevron => Vec3::new(0.55, 0.24, 0.14),
        BlockKind::Dhd => Vec3::new(0.85, 0.45, 0.15),
    }
}
