//! A building's outside: boxes called wings, each with a roof, merged into one shell.

use glam::Vec3;
use sample::{
    geometry::{TOLERANCE, plane_through},
    mesh::Mesh,
};

use super::{
    Style, facade,
    openings::{Kind, Opening},
    roof,
    wing::{PLINTH_HEIGHT, Skin, Wing},
};

pub(super) fn mesh(wings: &[Wing], openings: &[Opening], style: &Style) -> Mesh {
    let mut mesh = Mesh::default();
    for (index, wing) in wings.iter().enumerate() {
        // Where two wings' walls lie in one plane, the earlier wing's is kept.
        let margin = |other: usize| if other < index { 3.0 * TOLERANCE } else { -3.0 * TOLERANCE };
        let others = wings.iter().enumerate().filter(|&(other, _)| other != index);
        let hidden = others.map(|(other, wing)| wing.hull().grown(margin(other))).collect();
        let mut skin = Skin { mesh: &mut mesh, hidden };
        add_walls(&mut skin, wing, openings, style);
        roof::add(&mut skin, wing, style);
        facade::add_timbers(&mut skin, wing, openings, style);
    }
    for opening in openings {
        mesh.append(&facade::surround(opening, style), opening.axes());
    }
    mesh
}

fn add_walls(skin: &mut Skin, wing: &Wing, openings: &[Opening], style: &Style) {
    let holes: Vec<_> = openings.iter().map(Opening::hull).collect();
    let ways_in: Vec<_> =
        openings.iter().filter(|it| it.kind != Kind::Window).map(Opening::hull).collect();
    let plinth = plane_through(Vec3::Z * PLINTH_HEIGHT, Vec3::Z);
    for wall in wing.hull().faces().into_iter().filter(|face| face.normal().z.abs() < 0.5) {
        let (above, below) = wall.split(&plinth);
        for (material, part) in [(style.walls, above), (style.masonry, below)] {
            let pieces: Vec<_> = part.into_iter().flat_map(|part| part.outside(&holes)).collect();
            let seams: Vec<Vec3> =
                pieces.iter().flat_map(|piece| piece.0.iter().copied()).collect();
            skin.draw(material, pieces.iter().map(|piece| piece.welded(&seams)));
        }
        skin.block(wall.outside(&ways_in));
    }
    skin.mesh.fill(wing.hull());
}
