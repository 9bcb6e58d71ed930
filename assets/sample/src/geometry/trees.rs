//! The three kinds of BSP tree: for physics, for drawing, and for a cell's volume.
//!
//! A tree names polygons by their index in the list it was built from.

use dat::{CellNode, DrawingNode, PhysicsNode, Plane, PortalRef, Sphere, Tag};
use glam::Vec3;

use super::{Hull, Outline, TOLERANCE, outline::Side, sphere_around};

/// How many polygons are tried as the next dividing plane.
const CANDIDATES: usize = 8;
/// Below this depth a drawing tree lists what is left in one node.
const DRAWING_DEPTH: usize = 12;
const HOLLOW_DEPTH: usize = 12;
/// So few polygons are not worth dividing.
const HOLLOW_LEAF: usize = 12;

/// The chain of inward planes that bounds a cell with these inward faces.
pub fn cell_tree(planes: &[Plane]) -> CellNode {
    let leaf = CellNode { tag: Tag::LEAF, ..CellNode::default() };
    planes.iter().rev().fold(leaf, |inner, &plane| CellNode {
        tag: Tag::branch(true, false),
        plane,
        pos: Some(Box::new(inner)),
        ..CellNode::default()
    })
}

/// The physics tree of a convex cell, given each inward plane and whether a portal lies on it.
///
/// Nothing beyond a portal's plane is solid, since a body in a doorway is tested against the
/// cells on both sides.
pub fn room_physics_tree(polygons: &[Outline], planes: &[(Plane, bool)]) -> PhysicsNode {
    let mut builder = PhysicsBuilder { polygons, solids: &[], leaves: 0 };
    let mut planes = planes.to_vec();
    planes.sort_by_key(|&(_, has_portal)| has_portal);
    let everything = sphere_of(polygons.iter());
    let inside = builder.leaf(Vec::new(), false);
    planes.iter().fold(inside, |inner, &(plane, has_portal)| {
        let on_plane = |&id: &u16| polygons[usize::from(id)].lies_on(&plane);
        let walls = (0..polygons.len() as u16).filter(on_plane).collect();
        physics_branch(plane, inner, builder.leaf(walls, !has_portal), everything)
    })
}

/// The physics tree of an object that is bounded by `polygons` and solid within `solids`.
pub fn physics_tree(polygons: &[Outline], solids: &[Hull]) -> PhysicsNode {
    let whole = |(id, outline): (u16, &Outline)| Piece {
        id,
        plane: outline.plane(),
        outline: outline.clone(),
        has_divided: false,
    };
    let pieces = (0..).zip(polygons).map(whole).collect();
    PhysicsBuilder { polygons, solids, leaves: 0 }.node(pieces, Vec3::ZERO)
}

/// The physics tree of any polygons at all, which need enclose nothing. It has no solid leaves.
///
/// It halves space along its axes, so that its depth does not grow with a rounded shape's faces.
pub fn hollow_tree(polygons: &[Outline]) -> PhysicsNode {
    PhysicsBuilder { polygons, solids: &[], leaves: 0 }
        .halves((0..polygons.len() as u16).collect(), HOLLOW_DEPTH)
}

/// The part of a polygon that lies in one node's space.
struct Piece {
    id: u16,
    plane: Plane,
    outline: Outline,
    has_divided: bool,
}

struct PhysicsBuilder<'a> {
    polygons: &'a [Outline],
    solids: &'a [Hull],
    leaves: u32,
}

impl PhysicsBuilder<'_> {
    /// `probe` is a point within the node's space.
    fn node(&mut self, pieces: Vec<Piece>, probe: Vec3) -> PhysicsNode {
        let ids: Vec<u16> = pieces.iter().map(|piece| piece.id).collect();
        let Some(divider) = best_divider(&pieces) else {
            return self.leaf(ids, self.solids.iter().any(|solid| solid.contains(probe)));
        };
        let (plane, centre) = (divider.plane, divider.outline.centre());
        let (front, back) = divide(pieces, &plane);
        let aside = plane.normal * 4.0 * TOLERANCE;
        let (pos, neg) = (self.node(front, centre + aside), self.node(back, centre - aside));
        physics_branch(plane, pos, neg, self.sphere(&ids))
    }

    /// A polygon that reaches the dividing plane is listed on both sides of it.
    fn halves(&mut self, ids: Vec<u16>, depth: usize) -> PhysicsNode {
        let polygons = self.polygons;
        let corners = |id: &u16| polygons[usize::from(*id)].0.iter().copied();
        let (min, max) = super::bounds(ids.iter().flat_map(corners));
        let split = |axis| {
            let plane = super::plane_through(min.midpoint(max), axis);
            let side = |sign: f32| -> Vec<u16> {
                let reaches =
                    |id: &&u16| corners(id).any(|it| sign * plane.distance(it) > -TOLERANCE);
                ids.iter().filter(reaches).copied().collect()
            };
            (plane, side(1.0), side(-1.0))
        };
        let splits =
            Vec3::AXES.into_iter().filter(|_| depth > 0 && ids.len() > HOLLOW_LEAF).map(split);
        let best = splits.min_by_key(|(_, front, back)| front.len().max(back.len()));
        match best.filter(|(_, front, back)| 2 * (front.len() + back.len()) < 3 * ids.len()) {
            Some((plane, front, back)) => {
                let (pos, neg) = (self.halves(front, depth - 1), self.halves(back, depth - 1));
                physics_branch(plane, pos, neg, self.sphere(&ids))
            }
            None => self.leaf(ids, false),
        }
    }

    fn leaf(&mut self, polygons: Vec<u16>, solid: bool) -> PhysicsNode {
        self.leaves += 1;
        PhysicsNode {
            tag: Tag::LEAF,
            leaf_index: self.leaves - 1,
            solid: solid.into(),
            sphere: self.sphere(&polygons),
            polygons,
            ..PhysicsNode::default()
        }
    }

    fn sphere(&self, ids: &[u16]) -> Sphere {
        sphere_of(ids.iter().map(|&id| &self.polygons[usize::from(id)]))
    }
}

/// Prefers planes that cut few pieces and leave as many on each side.
fn best_divider(pieces: &[Piece]) -> Option<&Piece> {
    let unused = || pieces.iter().filter(|piece| !piece.has_divided);
    let cost = |divider: &&Piece| {
        let count = |side| unused().filter(|p| p.outline.side_of(&divider.plane) == side).count();
        4 * count(Side::Both) + count(Side::Front).abs_diff(count(Side::Back))
    };
    unused().step_by(unused().count() / CANDIDATES + 1).min_by_key(cost)
}

/// A piece on the plane goes to the side behind it, so that it ends in the leaves it bounds.
fn divide(pieces: Vec<Piece>, plane: &Plane) -> (Vec<Piece>, Vec<Piece>) {
    let (mut front, mut back) = (Vec::new(), Vec::new());
    for piece in pieces {
        if piece.plane == *plane || piece.outline.lies_on(plane) {
            let same_way = piece.plane.normal.dot(plane.normal) >= 0.0;
            if same_way { &mut back } else { &mut front }
                .push(Piece { has_divided: true, ..piece });
        } else {
            let (before, behind) = piece.outline.split(plane);
            front.extend(before.map(|outline| Piece { outline, ..piece }));
            back.extend(behind.map(|outline| Piece { outline, ..piece }));
        }
    }
    (front, back)
}

fn physics_branch(plane: Plane, pos: PhysicsNode, neg: PhysicsNode, sphere: Sphere) -> PhysicsNode {
    PhysicsNode {
        tag: Tag::branch(true, true),
        plane,
        pos: Some(Box::new(pos)),
        neg: Some(Box::new(neg)),
        sphere,
        ..PhysicsNode::default()
    }
}

/// A drawing tree, and how many leaves it has. `portals` lists the polygons that are openings.
///
/// Polygons are not cut: one that straddles a plane goes to the side its centre is on.
pub fn drawing_tree(polygons: &[Outline], portals: &[u16]) -> (DrawingNode, u32) {
    let mut builder = DrawingBuilder { polygons, portals, leaves: 0 };
    let root = builder.node((0..polygons.len() as u16).collect(), 0);
    (root, builder.leaves)
}

struct DrawingBuilder<'a> {
    polygons: &'a [Outline],
    portals: &'a [u16],
    leaves: u32,
}

impl DrawingBuilder<'_> {
    fn node(&mut self, ids: Vec<u16>, depth: usize) -> DrawingNode {
        let polygons = self.polygons;
        let outline = |id: &u16| &polygons[usize::from(*id)];
        let portal = ids.iter().find(|id| self.portals.contains(id));
        let Some(&divider) = portal.or(ids.get(ids.len() / 2)) else {
            self.leaves += 1;
            return DrawingNode {
                tag: Tag::LEAF,
                leaf_index: self.leaves - 1,
                ..Default::default()
            };
        };
        let plane = outline(&divider).plane();
        let sphere = sphere_of(ids.iter().map(outline));
        let is_last = portal.is_none() && depth >= DRAWING_DEPTH;
        let (here, rest): (Vec<u16>, Vec<u16>) =
            ids.iter().partition(|&id| is_last || *id == divider || outline(id).lies_on(&plane));
        let (back, front): (Vec<u16>, Vec<u16>) =
            rest.iter().partition(|id| plane.distance(outline(id).centre()) < 0.0);

        let portals: Vec<_> = (0..)
            .zip(self.portals)
            .filter(|(_, id)| here.contains(id))
            .map(|(portal_index, &poly_id)| PortalRef { poly_id, portal_index })
            .collect();
        let mut child = |ids: Vec<u16>| {
            (!ids.is_empty() || !portals.is_empty()).then(|| Box::new(self.node(ids, depth + 1)))
        };
        let (pos, neg) = (child(front), child(back));
        let tag =
            if portals.is_empty() { Tag::branch(pos.is_some(), neg.is_some()) } else { Tag::PORT };
        let polygons = here.into_iter().filter(|id| !self.portals.contains(id)).collect();
        DrawingNode { tag, leaf_index: 0, plane, pos, neg, sphere, polygons, portals }
    }
}

fn sphere_of<'a>(outlines: impl Iterator<Item = &'a Outline> + Clone) -> Sphere {
    sphere_around(outlines.flat_map(|outline| outline.0.iter().copied()))
}
