//! Many meshes in a few large buffers, so that one draw call can follow another with nothing bound
//! in between. Binding a buffer costs more than the call does.

use std::{marker::PhantomData, ops::Range};

use bytemuck::Pod;
use range_alloc::RangeAllocator;
use wgpu::BufferUsages;

use crate::Gpu;

const PAGE_BYTES: usize = 4 << 20;
const INDEX_BYTES: usize = size_of::<u32>();

/// A mesh's place in a page: its vertices, then indices that count from the page's start.
#[derive(Clone)]
pub(crate) struct Geometry {
    pub(crate) page: wgpu::Buffer,
    /// Counted in vertices.
    room: Range<usize>,
    first_index: u32,
}

impl Geometry {
    /// Where some of the mesh's own indices are in the page.
    pub(crate) fn indices(&self, own: &Range<u32>) -> Range<u32> {
        self.first_index + own.start..self.first_index + own.end
    }
}

struct Page {
    buffer: wgpu::Buffer,
    vacancies: RangeAllocator<usize>,
}

pub(crate) struct Pool<Vertex> {
    gpu: Gpu,
    pages: Vec<Page>,
    vertex: PhantomData<Vertex>,
}

impl<Vertex: Pod> Pool<Vertex> {
    const STRIDE: usize = size_of::<Vertex>();

    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), pages: Vec::new(), vertex: PhantomData }
    }

    pub(crate) fn add(&mut self, vertices: &[Vertex], indices: &[u32]) -> Geometry {
        let (page, room) =
            self.reserve((vertices.len() + size_of_val(indices).div_ceil(Self::STRIDE)).max(1));
        let indices = indices.iter().flat_map(|index| (room.start as u32 + index).to_ne_bytes());
        let bytes: Vec<u8> =
            bytemuck::cast_slice(vertices).iter().copied().chain(indices).collect();
        self.gpu.queue.write_buffer(&page, (room.start * Self::STRIDE) as u64, &bytes);
        let first_index = ((room.start + vertices.len()) * Self::STRIDE / INDEX_BYTES) as u32;
        Geometry { page, room, first_index }
    }

    pub(crate) fn remove(&mut self, geometry: &Geometry) {
        self.pages.retain_mut(|page| {
            if page.buffer == geometry.page {
                page.vacancies.free_range(geometry.room.clone());
            }
            !page.vacancies.is_empty()
        });
    }

    fn reserve(&mut self, length: usize) -> (wgpu::Buffer, Range<usize>) {
        let take = |page: &mut Page| {
            Some((page.buffer.clone(), page.vacancies.allocate_range(length).ok()?))
        };
        self.pages.iter_mut().find_map(take).unwrap_or_else(|| {
            let capacity = length.max(PAGE_BYTES / Self::STRIDE);
            let buffer = self
                .gpu
                .buffer(capacity * Self::STRIDE, BufferUsages::VERTEX | BufferUsages::INDEX);
            let page = Page { buffer, vacancies: RangeAllocator::new(0..capacity) };
            take(self.pages.push_mut(page)).expect("the page was made to fit")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::GPU;

    #[test]
    fn room_is_reused_and_a_page_goes_with_its_last_mesh() {
        let mut pool = Pool::<[f32; 3]>::new(&GPU);
        let mut triangle = || pool.add(&[[0.0; 3]; 3], &[0, 1, 2]);
        let (first, second) = (triangle(), triangle());
        assert_eq!([&first, &second].map(|mesh| mesh.indices(&(0..3))), [9..12, 21..24]);

        let huge = pool.add(&vec![[0.0; 3]; PAGE_BYTES / 8], &[]);
        assert!(first.page == second.page && first.page != huge.page);

        pool.remove(&first);
        let empty = pool.add(&[], &[]);
        assert_eq!(empty.room, 0..1);
        pool.remove(&huge);
        assert_eq!(pool.pages.len(), 1);
        [second, empty].iter().for_each(|mesh| pool.remove(mesh));
        assert!(pool.pages.is_empty());
    }
}
