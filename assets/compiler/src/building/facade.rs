//! What is fixed to a building's walls: timber framing, shutters, sills and porches.

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use sample::{
    geometry::{Hull, Outline},
    mesh::Mesh,
};

use super::{
    STOREY, Style,
    openings::{Kind, Opening},
    roof,
    wing::{FOOTING, PLINTH_HEIGHT, Skin, Wing},
};
use crate::source::Compass;

const TIMBER: f32 = 0.2;
const WIDEST_BAY: f32 = 2.2;
/// How far each layer stands out from the wall, so that no two are in one plane.
const BRACES: f32 = 0.02;
const POSTS: f32 = 0.035;
const RAILS: f32 = 0.05;
const JOINERY: f32 = 0.07;

/// A flat board on a wall, between two points given as (along, up).
fn board(from: Vec2, to: Vec2, width: f32, out: f32) -> Outline {
    let aside = (to - from).normalize().perp() * width / 2.0;
    let corners = [from + aside, to + aside, to - aside, from - aside];
    Outline(corners.map(|corner| vec3(corner.x, out, corner.y)).to_vec())
}

pub(super) fn add_timbers(skin: &mut Skin, wing: &Wing, openings: &[Opening], style: &Style) {
    for corner in wing.area.corners() {
        let centre = corner - (corner - wing.area.centre()).signum() * 0.1;
        let post =
            Hull::cuboid((centre - 0.19).extend(-FOOTING), (centre + 0.19).extend(wing.eaves()));
        let sides = post.faces().into_iter().filter(|face| face.normal().z.abs() < 0.5);
        skin.draw(if style.is_framed { style.trim } else { style.masonry }, sides);
    }
    for side in Compass::ALL {
        let axes = side.axes_at(wing.area.side(side).extend(0.0));
        let half = wing.area.length(side.turned(1)) / 2.0;
        let rail = |z: f32| board(vec2(-half, z), vec2(half, z), TIMBER, RAILS);
        let mut boards: Vec<_> =
            (1..=wing.storeys).map(|floor| rail(floor as f32 * STOREY - TIMBER / 2.0)).collect();
        if style.is_framed {
            for storey in 0..wing.storeys {
                boards.extend(framing(half, storey, &gaps(axes, storey, openings)));
            }
            if !wing.is_hipped && side.turned(2).min(side) == wing.ridge.turned(2).min(wing.ridge) {
                boards.extend(gable(half, wing.eaves(), roof::ridge_height(wing)));
            }
        }
        skin.draw(style.trim, boards.iter().map(|board| board.transformed(axes)));
    }
}

/// The stretch of a wall that one opening takes up.
struct Gap {
    from: f32,
    to: f32,
    is_window: bool,
}

fn gaps(wall: Affine3A, storey: i32, openings: &[Opening]) -> Vec<Gap> {
    let gap = |opening: &Opening| {
        let sill = wall.inverse().transform_point3(opening.sill);
        let half = (opening.width + TIMBER) / 2.0;
        let is_here = sill.y.abs() < 0.01 && (sill.z / STOREY + 0.01) as i32 == storey;
        is_here.then_some(Gap {
            from: sill.x - half,
            to: sill.x + half,
            is_window: opening.kind == Kind::Window,
        })
    };
    let mut gaps: Vec<_> = openings.iter().filter_map(gap).collect();
    gaps.sort_by(|a, b| a.from.total_cmp(&b.from));
    gaps
}

/// Posts beside each opening, a rail at the sills, and braces in the bays between.
fn framing(half: f32, storey: i32, gaps: &[Gap]) -> Vec<Outline> {
    let floor = storey as f32 * STOREY;
    let (sill, top) = (floor + PLINTH_HEIGHT + TIMBER / 2.0, floor + STOREY - TIMBER);
    let foot = if storey == 0 { sill } else { floor };
    let post = |x: f32| board(vec2(x, foot), vec2(x, top), TIMBER, POSTS);
    let rail = |from: f32, to: f32| board(vec2(from, sill), vec2(to, sill), TIMBER, RAILS);
    let gaps: Vec<_> = gaps.iter().filter(|gap| -half < gap.from && gap.to < half).collect();

    let mut boards: Vec<_> = gaps.iter().flat_map(|gap| [post(gap.from), post(gap.to)]).collect();
    boards.extend(gaps.iter().filter(|gap| gap.is_window).map(|gap| rail(gap.from, gap.to)));
    let starts = [-half].into_iter().chain(gaps.iter().map(|gap| gap.to));
    let ends = gaps.iter().map(|gap| gap.from).chain([half]);
    for (from, to) in starts.zip(ends).filter(|(from, to)| to - from > TIMBER) {
        boards.push(rail(from, to));
        let bays = ((to - from) / WIDEST_BAY).ceil();
        let edge = |bay: u32| from + (to - from) * bay as f32 / bays;
        boards.extend((1..bays as u32).map(|bay| post(edge(bay))));
        for bay in (0..bays as u32).filter(|_| to - from > 1.0) {
            let (left, right) = (edge(bay), edge(bay + 1));
            let (low, high) = if left + right < 0.0 { (left, right) } else { (right, left) };
            boards.push(board(vec2(low, sill), vec2(high, top), 0.8 * TIMBER, BRACES));
        }
    }
    boards
}

/// A king post, a collar and two struts.
fn gable(half: f32, eaves: f32, ridge: f32) -> [Outline; 4] {
    let (foot, collar) = (vec2(0.0, eaves), vec2(half / 2.0, eaves.midpoint(ridge)));
    let mirrored = collar * vec2(-1.0, 1.0);
    [
        board(foot, vec2(0.0, ridge), TIMBER, POSTS),
        board(mirrored, collar, TIMBER, RAILS),
        board(foot, collar, 0.8 * TIMBER, BRACES),
        board(foot, mirrored, 0.8 * TIMBER, BRACES),
    ]
}

/// The joinery around an opening, in its own axes.
pub(super) fn surround(opening: &Opening, style: &Style) -> Mesh {
    let (half, height) = (opening.width / 2.0, opening.height);
    let (jamb, lintel) = (half + TIMBER / 2.0, height + TIMBER / 2.0);
    let upright = |x: f32, width: f32, out: f32| board(vec2(x, 0.0), vec2(x, height), width, out);
    let mut mesh = Mesh::default();
    mesh.faces(style.trim, [-jamb, jamb].map(|x| upright(x, TIMBER, JOINERY)));
    let head = jamb + TIMBER;
    mesh.faces(style.trim, [board(vec2(-head, lintel), vec2(head, lintel), TIMBER, JOINERY)]);

    if opening.kind == Kind::Window {
        let transom = board(vec2(-half, 0.6 * height), vec2(half, 0.6 * height), 0.05, 0.01);
        for bar in [upright(0.0, 0.06, 0.015), transom] {
            mesh.faces(style.trim, [bar.reversed(), bar]);
        }
        mesh.cuboid(style.trim, vec3(-head, 0.002, -0.1), vec3(head, 0.2, 0.0));
        if let Some(paint) = style.shutters {
            let leaf = half + TIMBER + 0.25;
            mesh.faces(paint, [-leaf, leaf].map(|x| upright(x, 0.55, JOINERY + 0.02)));
        }
    } else {
        mesh.cuboid(style.masonry, vec3(-head, 0.002, -FOOTING), vec3(head, 0.7, -0.01));
        add_porch(&mut mesh, head + 0.2, height + 0.3, style);
    }
    mesh
}

fn add_porch(mesh: &mut Mesh, half: f32, height: f32, style: &Style) {
    let (edge, up) = (vec3(0.0, 0.9, height), vec3(0.0, 0.5, 1.0));
    let block = Hull::cuboid(vec3(-half, 0.002, height), vec3(half, edge.y, height + 1.0));
    for face in block.cut(edge + Vec3::Z * 0.08, up).faces() {
        mesh.face(if face.normal().z > 0.1 { style.roof } else { style.trim }, &face.0);
    }
}
