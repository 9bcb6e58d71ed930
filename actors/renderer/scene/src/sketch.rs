//! Shapes that are made afresh each frame, as bare lists of corners.

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Corner {
    point: Vec3,
    paint: [f32; 4],
}

impl Corner {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x4],
    };

    pub(crate) fn new(point: Vec3, paint: Vec4) -> Self {
        Self { point, paint: paint.into() }
    }
}

/// The triangles of a convex polygon.
pub(crate) fn filled(polygon: &[Vec3], paint: Vec4) -> impl Iterator<Item = Corner> {
    let fan = polygon.windows(2).skip(1).flat_map(|side| [polygon[0], side[0], side[1]]);
    fan.map(move |point| Corner::new(point, paint))
}

/// The lines around a polygon.
pub(crate) fn outlined(polygon: &[Vec3], paint: Vec4) -> impl Iterator<Item = Corner> {
    let sides = polygon.iter().zip(polygon.iter().cycle().skip(1));
    sides.flat_map(move |(&from, &to)| [Corner::new(from, paint), Corner::new(to, paint)])
}

/// A regular polygon around `centre`, with `u` and `v` as two radii at right angles.
pub(crate) fn circle<const N: usize>(centre: Vec3, u: Vec3, v: Vec3) -> [Vec3; N] {
    std::array::from_fn(|corner| {
        let (sin, cos) = (corner as f32 / N as f32 * std::f32::consts::TAU).sin_cos();
        centre + u * cos + v * sin
    })
}

/// The faces of a cube: +X, +Y, +Z, then their opposites.
pub(crate) fn cube(centre: Vec3, half_side: f32) -> [[Vec3; 4]; 6] {
    std::array::from_fn(|face| {
        let [out, u, v] = [0, 1, 2].map(|turn| Vec3::AXES[(face + turn) % 3] * half_side);
        let middle = centre + if face < 3 { out } else { -out };
        circle(middle, u + v, v - u)
    })
}
