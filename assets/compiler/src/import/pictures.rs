//! PNG and JPEG files, as textures.

use std::{
    collections::BTreeMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    io::Cursor,
};

use image::{ImageReader, Limits, RgbaImage};
use sample::{
    art::imported::{self, Alpha},
    records::Records,
};
use types::DataId;

const MAX_SIDE: u32 = 4096;
/// A larger picture is scaled down to this.
const MAX_STORED_SIDE: u32 = 1024;

pub(super) fn decode(bytes: &[u8]) -> Result<RgbaImage, String> {
    let read = || {
        let mut limits = Limits::default();
        (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
        let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
        reader.limits(limits);
        reader.decode()
    };
    let picture = read().map_err(|cause| {
        format!("{cause} (a picture is a PNG or JPEG of at most {MAX_SIDE} pixels each way)")
    })?;
    let is_large = picture.width().max(picture.height()) > MAX_STORED_SIDE;
    Ok(if is_large { picture.thumbnail(MAX_STORED_SIDE, MAX_STORED_SIDE) } else { picture }
        .into_rgba8())
}

/// The models of one pack each carry the same picture, which is stored once.
#[derive(Default)]
pub(super) struct Textures(BTreeMap<(u64, Alpha), DataId>);

impl Textures {
    pub(super) fn store(
        &mut self,
        picture: &RgbaImage,
        alpha: Alpha,
        records: &mut Records,
    ) -> DataId {
        let hash = BuildHasherDefault::<DefaultHasher>::new()
            .hash_one((picture.width(), picture.as_raw()));
        *self.0.entry((hash, alpha)).or_insert_with(|| {
            imported::texture(records, picture.dimensions().into(), picture, alpha)
        })
    }
}
