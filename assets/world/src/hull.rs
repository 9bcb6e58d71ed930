//! The physics polygons of a room or a model, and the BSP tree that finds those near a sphere.
//!
//! Everything here is in the hull's own frame.

use std::{collections::BTreeMap, fmt, ops::ControlFlow};

use dat::{PhysicsNode, Plane, Polygon, Sphere};
use glam::{Vec3, Vec4};
use types::EPSILON;

use crate::{
    geometry::{Planes, enclosing, plane_of, point_sphere, spheres_meet},
    mesh::Vertices,
    records::Damage,
};

/// With no more faces than this, looking at every plane is quicker than going down the tree.
const FEW_FACES: usize = 48;

struct Edge {
    start: Vec3,
    run: Vec3,
    /// In the face's plane, of unit length.
    inward: Vec3,
}

impl Edge {
    fn distance_squared(&self, point: Vec3) -> f32 {
        let from_start = point - self.start;
        let along = (from_start.dot(self.run) / self.run.length_squared()).clamp(0.0, 1.0);
        from_start.distance_squared(self.run * along)
    }
}

/// A convex polygon that faces open space.
pub struct Face {
    pub plane: Plane,
    edges: Box<[Edge]>,
}

impl Face {
    /// `None` if the corners enclose nothing.
    fn new(corners: &[Vec3]) -> Option<Self> {
        let plane = plane_of(corners)?;
        let starts = corners.iter().cycle().skip(corners.len() - 1);
        let edges = starts.zip(corners).filter_map(|(&start, &end)| {
            let run = end - start;
            Some(Edge { start, run, inward: plane.normal.cross(run).try_normalize()? })
        });
        Some(Self { plane, edges: edges.collect() })
    }

    pub fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.edges.iter().map(|edge| edge.start)
    }

    /// A sphere at rest against a face is tangent to it, and does not count as touching.
    pub fn touches(&self, sphere: &Sphere) -> bool {
        let reach = sphere.radius - EPSILON;
        self.plane.distance(sphere.origin).abs() <= reach
            && self.distance_squared(sphere.origin) <= reach * reach
    }

    /// Over-reports near corners. The point must be near the face's plane.
    fn is_within(&self, point: Vec3, reach: f32) -> bool {
        self.edges.iter().all(|edge| edge.inward.dot(point - edge.start) >= -reach)
    }

    pub fn distance_squared(&self, point: Vec3) -> f32 {
        let to_edges = self.edges_facing(point).map(|edge| edge.distance_squared(point));
        to_edges.reduce(f32::min).unwrap_or_else(|| self.plane.distance(point).powi(2))
    }

    /// Where a line through the point meets the face's plane.
    pub fn beneath(&self, point: Vec3, up: Vec3) -> Vec3 {
        point - up * (self.plane.distance(point) / self.plane.normal.dot(up))
    }

    /// The way back in over the first edge that a point has gone beyond.
    pub fn crossed_edge(&self, point: Vec3) -> Option<Vec3> {
        self.edges_facing(point).next().map(|edge| edge.inward)
    }

    fn edges_facing(&self, point: Vec3) -> impl Iterator<Item = &Edge> {
        self.edges.iter().filter(move |edge| edge.inward.dot(point - edge.start) < 0.0)
    }
}

enum Node {
    Open,
    Leaf { bounds: Sphere, faces: Box<[usize]>, is_solid: bool },
    Split { bounds: Sphere, plane: Plane, front: Box<Node>, back: Box<Node> },
}

impl Node {
    /// `numbers` gives each polygon id its face, or `None` if it has no area. The reader has
    /// bounded the depth.
    fn new(stored: &PhysicsNode, numbers: &BTreeMap<u16, Option<usize>>) -> Result<Self, Damage> {
        let bounds = stored.sphere;
        if !stored.tag.is_leaf() {
            let child = |child: Option<&PhysicsNode>| {
                child.map_or(Ok(Self::Open), |child| Self::new(child, numbers)).map(Box::new)
            };
            let (front, back) = (child(stored.pos.as_deref())?, child(stored.neg.as_deref())?);
            return Ok(Self::Split { bounds, plane: stored.plane, front, back });
        }
        if stored.polygons.is_empty() {
            return Ok(Self::Open);
        }
        let face =
            |id: &u16| numbers.get(id).copied().ok_or(Damage::NoSuchPolygon(*id)).transpose();
        let faces = stored.polygons.iter().filter_map(face).collect::<Result<_, _>>()?;
        Ok(Self::Leaf { bounds, faces, is_solid: stored.solid == 1 })
    }
}

pub struct Hull {
    faces: Vec<Face>,
    /// Those of the faces, if they are few.
    planes: Option<Planes>,
    root: Node,
    bounds: Sphere,
}

impl Hull {
    pub(crate) fn new(
        tree: &PhysicsNode,
        polygons: &[Polygon],
        vertices: &Vertices,
    ) -> Result<Self, Damage> {
        let (mut faces, mut numbers) = (Vec::new(), BTreeMap::new());
        for polygon in polygons {
            let face = Face::new(&vertices.corners(polygon)?);
            numbers.insert(polygon.id, face.is_some().then_some(faces.len()));
            faces.extend(face);
        }
        let corners: Vec<_> = faces.iter().flat_map(Face::corners).map(point_sphere).collect();
        Ok(Self::of(faces, Node::new(tree, &numbers)?, enclosing(corners.into_iter())))
    }

    fn of(faces: Vec<Face>, root: Node, bounds: Sphere) -> Self {
        let planes = (faces.len() <= FEW_FACES)
            .then(|| Planes::new(&faces.iter().map(|it| it.plane).collect::<Vec<_>>()));
        Self { faces, planes, root, bounds }
    }

    /// A solid box about the origin.
    pub fn cuboid(half_extents: Vec3) -> Self {
        let side = |out: Vec3| {
            let across = Vec3::new(out.z, out.x, out.y);
            let up = out.cross(across);
            let corners = [across + up, up - across, -across - up, across - up];
            Face::new(&corners.map(|corner| (out + corner) * half_extents))
        };
        let faces: Vec<_> =
            Vec3::AXES.iter().flat_map(|&axis| [axis, -axis]).filter_map(side).collect();
        let bounds = Sphere { origin: Vec3::ZERO, radius: half_extents.length() };
        let inside = Node::Leaf { bounds, faces: (0..faces.len()).collect(), is_solid: true };
        let root = faces.iter().fold(inside, |back, face| Node::Split {
            bounds,
            plane: face.plane,
            front: Box::new(Node::Open),
            back: Box::new(back),
        });
        Self::of(faces, root, bounds)
    }
    pub fn faces(&self) -> &[Face] {
        &self.faces
    }

    pub(crate) fn bounds(&self) -> Sphere {
        self.bounds
    }

    /// The bounds that the file gives, which decide where scenery fits.
    pub(crate) fn root_sphere(&self) -> Sphere {
        match self.root {
            Node::Open => Sphere::default(),
            Node::Leaf { bounds, .. } | Node::Split { bounds, .. } => bounds,
        }
    }

    /// False only if the sphere touches no face, as is usual.
    #[inline]
    pub fn may_touch(&self, sphere: &Sphere) -> bool {
        let Some(planes) = &self.planes else { return true };
        let reach = Vec4::splat(sphere.radius - EPSILON / 2.0);
        let mut near =
            planes.distances(sphere.origin).enumerate().fold(0_u64, |near, (index, four)| {
                near | u64::from(four.abs().cmple(reach).bitmask()) << (4 * index)
            });
        while near != 0 {
            if self
                .faces
                .get(near.trailing_zeros() as usize)
                .is_some_and(|it| it.is_within(sphere.origin, reach.x))
            {
                return true;
            }
            near &= near - 1;
        }
        false
    }

    /// Offers each face that the sphere may touch, front sides first. A face may come twice.
    pub fn search<'a, T>(
        &'a self,
        sphere: &Sphere,
        mut visit: impl FnMut(&'a Face) -> ControlFlow<T>,
    ) -> Option<T> {
        self.search_below(&self.root, sphere, &mut visit).break_value()
    }

    fn search_below<'a, T>(
        &'a self,
        mut node: &Node,
        sphere: &Sphere,
        visit: &mut impl FnMut(&'a Face) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let reach = sphere.radius - EPSILON;
        loop {
            match node {
                Node::Split { bounds, plane, front, back } if spheres_meet(bounds, sphere) => {
                    let distance = plane.distance(sphere.origin);
                    if distance.abs() < reach {
                        self.search_below(front, sphere, visit)?;
                    }
                    node = if distance >= reach { front } else { back };
                }
                Node::Leaf { bounds, faces, .. } if spheres_meet(bounds, sphere) => {
                    return faces.iter().try_for_each(|&face| visit(&self.faces[face]));
                }
                _ => return ControlFlow::Continue(()),
            }
        }
    }

    pub fn touches(&self, sphere: &Sphere) -> bool {
        let stop_at_touch = |face: &Face| {
            if face.touches(sphere) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        self.search(sphere, stop_at_touch).is_some()
    }

    /// Whether the sphere's centre is in solid matter.
    pub fn buries(&self, sphere: &Sphere) -> bool {
        let mut node = &self.root;
        loop {
            match node {
                Node::Split { bounds, plane, front, back } if spheres_meet(bounds, sphere) => {
                    node = if plane.distance(sphere.origin) >= 0.0 { front } else { back };
                }
                Node::Leaf { is_solid, .. } => return *is_solid,
                _ => return false,
            }
        }
    }
}

impl fmt::Debug for Hull {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Hull({} faces)", self.faces.len())
    }
}
