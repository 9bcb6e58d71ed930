//! Turns a mesh into the records that hold one: a `GfxObj` or a `CellStruct`.

use std::collections::HashMap;

use dat::{CellStruct, GfxObj, Plane, Polygon, Uv, Vertex, VertexArray};
use glam::Vec2;
use types::DataId;

use super::{Corner, Face, Mesh, Sides};
use crate::{
    geometry::{Outline, TOLERANCE, trees},
    records::{Error, Records},
};

/// Some readers take vertex and polygon ids to be signed.
const MAX_IDS: usize = i16::MAX as usize;

pub(super) fn gfx_obj(mesh: &Mesh, records: &mut Records) -> (DataId, u32) {
    let tables = Tables::of(mesh, records);
    let (drawing_bsp, leaves) = trees::drawing_tree(&outlines(mesh), &mesh.portals);
    let is_solid = !mesh.barriers.is_empty();
    let flag_if = |condition: bool, flag: u32| if condition { flag } else { 0 };
    let id = records.add(|id| GfxObj {
        id,
        flags: GfxObj::HAS_DRAWING
            | flag_if(is_solid, GfxObj::HAS_PHYSICS)
            | flag_if(mesh.degrade != DataId::NONE, GfxObj::HAS_DEGRADES),
        surfaces: tables.surfaces,
        vertex_array: tables.vertex_array,
        physics_polygons: tables.physics_polygons,
        physics_bsp: is_solid.then(|| match mesh.is_hollow {
            true => trees::hollow_tree(&mesh.barriers),
            false => trees::physics_tree(&mesh.barriers, &mesh.solids),
        }),
        sort_center: drawing_bsp.sphere.origin,
        polygons: tables.polygons,
        drawing_bsp: Some(drawing_bsp),
        degrade_id: mesh.degrade,
    });
    (id, leaves)
}

pub(super) fn cell_struct(
    mesh: &Mesh,
    planes: &[Plane],
    records: &mut Records,
) -> (CellStruct, Vec<DataId>) {
    let tables = Tables::of(mesh, records);
    let outlines = outlines(mesh);
    let has_portal =
        |plane: &Plane| mesh.portals.iter().any(|&id| outlines[usize::from(id)].lies_on(plane));
    let walls: Vec<_> = planes.iter().map(|plane| (*plane, has_portal(plane))).collect();
    let structure = CellStruct {
        id: 0,
        vertex_array: tables.vertex_array,
        polygons: tables.polygons,
        portals: mesh.portals.clone(),
        cell_bsp: trees::cell_tree(planes),
        physics_polygons: tables.physics_polygons,
        physics_bsp: trees::room_physics_tree(&mesh.barriers, &walls),
        has_drawing_bsp: 1,
        drawing_bsp: Some(trees::drawing_tree(&outlines, &mesh.portals).0),
    };
    (structure, tables.surfaces)
}

fn outlines(mesh: &Mesh) -> Vec<Outline> {
    mesh.faces.iter().map(Face::outline).collect()
}

/// The lists that both kinds of record have.
#[derive(Default)]
struct Tables {
    surfaces: Vec<DataId>,
    vertex_array: VertexArray,
    polygons: Vec<Polygon>,
    physics_polygons: Vec<Polygon>,
    vertex_ids: HashMap<[u32; 8], u16>,
}

impl Tables {
    fn of(mesh: &Mesh, records: &mut Records) -> Self {
        let mut tables = Self::default();
        for face in &mesh.faces {
            let is_portal = mesh.portals.contains(&(tables.polygons.len() as u16));
            tables.add_face(face, is_portal);
        }
        mesh.barriers.iter().for_each(|barrier| tables.add_barrier(barrier));
        if tables.vertex_array.vertices.len().max(tables.polygons.len()) > MAX_IDS {
            records.fail(Error::TooLarge(format!("a mesh has over {MAX_IDS} vertices or faces")));
        }
        tables
    }

    fn add_face(&mut self, face: &Face, is_portal: bool) {
        let known = self.surfaces.iter().position(|&surface| surface == face.surface);
        let surface = known.unwrap_or_else(|| {
            self.surfaces.push(face.surface);
            self.surfaces.len() - 1
        });
        let overhangs = |corner: &Corner| (corner.uv - 0.5).abs().max_element() > 0.5 + TOLERANCE;
        let polygon = Polygon {
            id: self.polygons.len() as u16,
            stippling: match (is_portal, face.corners.iter().any(overhangs)) {
                (true, _) => Polygon::NO_POS_UVS,
                (false, true) => Polygon::POS_REPEATS,
                (false, false) => 0,
            },
            sides_type: match face.sides {
                Sides::Front => Polygon::FRONT_ONLY,
                Sides::Both => Polygon::BOTH_SIDES,
            },
            pos_surface: surface as i16,
            neg_surface: -1,
            vertex_ids: face.corners.iter().map(|corner| self.vertex(corner)).collect(),
            pos_uv_indices: vec![0; if is_portal { 0 } else { face.corners.len() }],
            neg_uv_indices: Vec::new(),
        };
        self.polygons.push(polygon);
    }

    fn add_barrier(&mut self, barrier: &Outline) {
        let normal = barrier.normal();
        let vertex = |&position| self.vertex(&Corner { position, normal, uv: Vec2::ZERO });
        let vertex_ids = barrier.0.iter().map(vertex).collect();
        self.physics_polygons.push(Polygon {
            id: self.physics_polygons.len() as u16,
            stippling: Polygon::NO_POS_UVS,
            neg_surface: -1,
            vertex_ids,
            ..Polygon::default()
        });
    }

    fn vertex(&mut self, &Corner { position: origin, normal, uv }: &Corner) -> u16 {
        let key = [origin.x, origin.y, origin.z, normal.x, normal.y, normal.z, uv.x, uv.y];
        let vertices = &mut self.vertex_array.vertices;
        *self.vertex_ids.entry(key.map(f32::to_bits)).or_insert_with(|| {
            let id = vertices.len() as u16;
            vertices.push(Vertex { id, origin, normal, uvs: vec![Uv { u: uv.x, v: uv.y }] });
            id
        })
    }
}
