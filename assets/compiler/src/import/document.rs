//! A glTF file with its buffers. Every index and range in it is checked as it is used.

use std::path::{Path, PathBuf};

use base64ct::{Base64, Encoding};
use glam::Vec4;
use gltf::json::{
    self, Index, Root,
    accessor::{ComponentType, GenericComponentType},
    root::Get,
    validation::Checked::Valid,
};

use super::{Flaw, MAX_FILE_BYTES};
use crate::source::Folder;

/// Extensions that a file may require, by how their names begin. Ignoring the others would garble it.
const HARMLESS: [&str; 4] =
    ["KHR_texture_transform", "KHR_mesh_quantization", "KHR_materials_", "KHR_lights_"];

pub(super) struct Document {
    pub root: Root,
    buffers: Vec<Vec<u8>>,
    path: PathBuf,
    folder: Folder,
}

impl Document {
    pub(super) fn open(path: &Path, bytes: &[u8], folder: &Folder) -> Result<Self, Flaw> {
        let unreadable =
            |cause: &dyn std::fmt::Display| format!("it is not a glTF 2 file: {cause}");
        let glb = bytes
            .starts_with(b"glTF")
            .then(|| gltf::Glb::from_slice(bytes))
            .transpose()
            .map_err(|it| unreadable(&it))?;
        let text = types::text::decode(glb.as_ref().map_or(bytes, |glb| &glb.json), None)
            .map_err(|it| unreadable(&it))?;
        let root: Root = serde_json::from_str(&text).map_err(|it| unreadable(&it))?;
        if let Some(name) = root
            .extensions_required
            .iter()
            .find(|name| !HARMLESS.iter().any(|it| name.starts_with(it)))
        {
            return Err(format!("it needs {name}; export it without that"));
        }
        let mut document =
            Self { root, buffers: Vec::new(), path: path.to_owned(), folder: folder.clone() };
        let (mut embedded, mut total) = (glb.and_then(|glb| glb.bin), 0);
        for buffer in &document.root.buffers {
            let bytes = match &buffer.uri {
                Some(uri) => document.fetch(uri)?,
                None => embedded.take().ok_or("a buffer of it is missing")?.into_owned(),
            };
            total += bytes.len() as u64;
            if total > MAX_FILE_BYTES {
                return Err(format!(
                    "its buffers are over the limit of {} MiB",
                    MAX_FILE_BYTES >> 20
                ));
            }
            document.buffers.push(bytes);
        }
        Ok(document)
    }

    pub(super) fn get<T>(&self, index: Index<T>) -> Result<&T, Flaw>
    where
        Root: Get<T>,
    {
        self.root
            .get(index)
            .ok_or_else(|| "it refers to something that it does not have".to_owned())
    }

    pub(super) fn image(&self, index: Index<json::Image>) -> Result<Vec<u8>, Flaw> {
        match self.get(index)? {
            json::Image { buffer_view: Some(view), .. } => self.view(*view).map(Vec::from),
            json::Image { uri, .. } => {
                self.fetch(uri.as_deref().ok_or("a picture of it is missing")?)
            }
        }
    }

    pub(super) fn accessor(&self, index: Index<json::Accessor>) -> Result<Accessor<'_>, Flaw> {
        let json::Accessor {
            buffer_view: Some(view),
            sparse: None,
            component_type: Valid(GenericComponentType(number)),
            type_: Valid(shape),
            byte_offset,
            count,
            normalized,
            ..
        } = *self.get(index)?
        else {
            return Err("it has a sparse or empty accessor; export it without those".to_owned());
        };
        let size = number.size() * shape.multiplicity();
        let stride = self.get(view)?.byte_stride.map_or(size, |it| it.0.max(size));
        let bytes =
            self.view(view)?.get(byte_offset.map_or(0, |it| it.0 as usize)..).unwrap_or_default();
        let room = bytes.len().checked_sub(size).map_or(0, |after_first| 1 + after_first / stride);
        if count.0 > room as u64 {
            return Err("an accessor runs past the end of its buffer".to_owned());
        }
        Ok(Accessor {
            bytes,
            stride,
            size,
            number,
            is_normalised: normalized,
            count: count.0 as usize,
        })
    }

    fn view(&self, index: Index<json::buffer::View>) -> Result<&[u8], Flaw> {
        let view = self.get(index)?;
        let rest = self
            .buffers
            .get(view.buffer.value())
            .and_then(|it| it.get(view.byte_offset.map_or(0, |it| it.0 as usize)..));
        rest.and_then(|it| it.get(..view.byte_length.0 as usize))
            .ok_or_else(|| "a view runs past the end of its buffer".to_owned())
    }

    fn fetch(&self, uri: &str) -> Result<Vec<u8>, Flaw> {
        if let Some((_, text)) = uri.strip_prefix("data:").and_then(|it| it.split_once(',')) {
            return Base64::decode_vec(text).map_err(|cause| format!("data within it: {cause}"));
        }
        let path = self.path.with_file_name(
            percent_encoding::percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/"),
        );
        self.folder
            .read(&path, MAX_FILE_BYTES)
            .map_err(|cause| format!("it needs {}: {cause}", path.display()))
    }
}

/// A list of vectors, each read when it is asked for.
#[derive(Clone, Copy)]
pub(super) struct Accessor<'a> {
    bytes: &'a [u8],
    stride: usize,
    size: usize,
    number: ComponentType,
    is_normalised: bool,
    pub count: usize,
}

impl Accessor<'_> {
    /// The first `N` numbers of an element. Those that it lacks are 1.
    pub(super) fn numbers<const N: usize>(&self, index: usize) -> Result<[f32; N], Flaw> {
        if index >= self.count {
            return Err("it refers to a vertex or a key that it does not have".to_owned());
        }
        let mut numbers = [1.0; N];
        let stored = self.bytes[index * self.stride..][..self.size].chunks(self.number.size());
        for (number, bytes) in numbers.iter_mut().zip(stored) {
            let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u32::from(byte));
            let (value, full) = match self.number {
                ComponentType::F32 => (f32::from_bits(bits), 1.0),
                ComponentType::I8 => (f32::from(bits as i8), 127.0),
                ComponentType::I16 => (f32::from(bits as i16), 32_767.0),
                ComponentType::U8 => (bits as f32, 255.0),
                ComponentType::U16 | ComponentType::U32 => (bits as f32, 65_535.0),
            };
            *number = if self.is_normalised { value / full } else { value };
        }
        numbers
            .iter()
            .all(|it| it.is_finite())
            .then_some(numbers)
            .ok_or_else(|| "it holds something that is not a number".to_owned())
    }

    pub(super) fn vector(&self, index: usize) -> Result<Vec4, Flaw> {
        self.numbers(index).map(Vec4::from)
    }
}
