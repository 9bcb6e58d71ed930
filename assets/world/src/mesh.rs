//! Stored polygons turned into indexed triangles, grouped by surface.
//!
//! Fronts are counter-clockwise, and a two-sided polygon appears once for each side, so back
//! faces can always be culled.

use std::{collections::BTreeMap, fmt, ops::Range, sync::Arc};

use bytemuck::{Pod, Zeroable};
use dat::{Polygon, Sphere, VertexArray};
use glam::{Vec2, Vec3};

use crate::{
    Material,
    geometry::{enclosing, is_sane, point_sphere},
    records::Damage,
};

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    /// As stored, which is zero for a few of retail's.
    pub normal: Vec3,
    pub uv: Vec2,
}

/// A run of triangles that share a surface.
#[derive(Clone, Debug)]
pub struct Batch {
    /// Indexes [`Visual::materials`].
    pub surface: usize,
    pub indices: Range<u32>,
    /// Whether the texture repeats, rather than being clamped.
    pub repeats: bool,
}

#[derive(Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub batches: Vec<Batch>,
    pub bounds: Sphere,
}

/// A mesh and what to paint it with. Many visuals may share one mesh.
#[derive(Clone, Debug)]
pub struct Visual {
    pub mesh: Arc<Mesh>,
    /// `None` where the surface could not be loaded.
    pub materials: Vec<Option<Arc<Material>>>,
}

impl Visual {
    pub fn batches(&self) -> impl Iterator<Item = (&Batch, &Arc<Material>)> {
        let material = |batch: &Batch| self.materials.get(batch.surface)?.as_ref();
        self.mesh.batches.iter().filter_map(move |batch| Some((batch, material(batch)?)))
    }

    /// What is drawn of a cell or a building's shell: their untextured polygons are openings.
    pub fn textured_batches(&self) -> impl Iterator<Item = (&Batch, &Arc<Material>)> {
        self.batches().filter(|(_, material)| material.image.is_some())
    }
}

/// A record's vertices, by id.
pub(crate) struct Vertices<'a>(BTreeMap<u16, &'a dat::Vertex>);

impl<'a> Vertices<'a> {
    pub(crate) fn new(stored: &'a VertexArray) -> Result<Self, Damage> {
        if !stored.vertices.iter().all(|vertex| is_sane(vertex.origin)) {
            return Err(Damage::BadNumber);
        }
        Ok(Self(stored.vertices.iter().map(|vertex| (vertex.id, vertex)).collect()))
    }

    pub(crate) fn corners(&self, polygon: &Polygon) -> Result<Vec<Vec3>, Damage> {
        polygon.vertex_ids.iter().map(|&id| Ok(self.get(id)?.origin)).collect()
    }

    pub(crate) fn bounds(&self) -> Sphere {
        enclosing(self.0.values().map(|vertex| point_sphere(vertex.origin)))
    }

    fn get(&self, id: u16) -> Result<&'a dat::Vertex, Damage> {
        self.0.get(&id).copied().ok_or(Damage::NoSuchVertex(id))
    }
}

/// One side of a polygon.
struct Side<'a> {
    surface: i16,
    uv_indices: &'a [u8],
    repeats: bool,
    is_back: bool,
}

fn sides(polygon: &Polygon) -> impl Iterator<Item = Side<'_>> {
    let front = Side {
        surface: polygon.pos_surface,
        uv_indices: &polygon.pos_uv_indices,
        repeats: polygon.stippling & Polygon::POS_REPEATS != 0,
        is_back: false,
    };
    let back = match polygon.sides_type {
        Polygon::BOTH_SIDES => Some(Side { is_back: true, ..front }),
        Polygon::TWO_SURFACES => Some(Side {
            surface: polygon.neg_surface,
            uv_indices: &polygon.neg_uv_indices,
            repeats: polygon.stippling & Polygon::NEG_REPEATS != 0,
            is_back: true,
        }),
        _ => None,
    };
    [front].into_iter().chain(back)
}

#[derive(Default)]
struct Builder {
    vertices: Vec<Vertex>,
    /// Where each vertex id, UV index and side has gone in `vertices`.
    made: BTreeMap<(u16, Option<u8>, bool), u32>,
    /// Indices, by surface and whether it repeats.
    triangles: BTreeMap<(usize, bool), Vec<u32>>,
}

impl Builder {
    fn add(&mut self, polygon: &Polygon, side: &Side, stored: &Vertices) -> Result<(), Damage> {
        let Ok(surface) = usize::try_from(side.surface) else { return Ok(()) };
        let mut fan = Vec::with_capacity(polygon.vertex_ids.len());
        for (corner, &id) in polygon.vertex_ids.iter().enumerate() {
            let uv_index = side.uv_indices.get(corner).copied();
            fan.push(self.vertex(stored.get(id)?, uv_index, side.is_back));
        }
        for next in 2..fan.len() {
            let (second, third) = if side.is_back { (next, next - 1) } else { (next - 1, next) };
            let triangles = self.triangles.entry((surface, side.repeats)).or_default();
            triangles.extend([fan[0], fan[second], fan[third]]);
        }
        Ok(())
    }

    fn vertex(&mut self, stored: &dat::Vertex, uv_index: Option<u8>, is_back: bool) -> u32 {
        *self.made.entry((stored.id, uv_index, is_back)).or_insert_with(|| {
            let uv = uv_index.and_then(|index| stored.uvs.get(usize::from(index)));
            self.vertices.push(Vertex {
                position: stored.origin,
                normal: if is_back { -stored.normal } else { stored.normal },
                uv: uv.map_or(Vec2::ZERO, |uv| Vec2::new(uv.u, uv.v)),
            });
            self.vertices.len() as u32 - 1
        })
    }
}

impl Mesh {
    pub(crate) fn new(polygons: &[Polygon], stored: &Vertices) -> Result<Self, Damage> {
        let mut builder = Builder::default();
        for polygon in polygons {
            sides(polygon).try_for_each(|side| builder.add(polygon, &side, stored))?;
        }
        let mut mesh =
            Self { vertices: builder.vertices, bounds: stored.bounds(), ..Self::default() };
        for ((surface, repeats), triangles) in builder.triangles {
            let start = mesh.indices.len() as u32;
            mesh.indices.extend(triangles);
            let indices = start..mesh.indices.len() as u32;
            mesh.batches.push(Batch { surface, indices, repeats });
        }
        mesh.vertices.shrink_to_fit();
        mesh.indices.shrink_to_fit();
        Ok(mesh)
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mesh({} triangles)", self.indices.len() / 3)
    }
}
