//! Reading and writing bytes, and the trait that every layout implements.
//!
//! Reading never trusts a count: memory grows only with bytes that are really there. Numbers that
//! are not finite are refused here, so nothing past this crate meets a NaN from the network.

mod layout;
mod primitives;
mod table;
mod text;

use types::DataId;

pub(crate) use layout::{codes, flagged, layout, tagged};
pub use table::Table;
pub(crate) use text::Speaker;
pub use text::as_received;

/// Why some bytes are not a message or a packet.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("needs {wanted} bytes at byte {at}, but only {left} remain")]
    Short { at: usize, wanted: usize, left: usize },
    #[error("has a bad {what} before byte {at}")]
    Invalid { at: usize, what: &'static str },
}

pub(crate) type Result<T> = std::result::Result<T, DecodeError>;

pub(crate) trait Wire: Sized {
    fn read(from: &mut Reader<'_>) -> Result<Self>;
    fn write(&self, to: &mut Writer);
}

#[derive(Clone)]
pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
    speaker: Speaker,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(bytes: &'a [u8], speaker: Speaker) -> Self {
        Self { bytes, at: 0, speaker }
    }

    pub(crate) fn get<T: Wire>(&mut self) -> Result<T> {
        T::read(self)
    }

    pub(crate) fn get_if<T: Wire>(&mut self, present: bool) -> Result<Option<T>> {
        present.then(|| self.get()).transpose()
    }

    /// A field that is there only if `bit` is set. An absent table or list reads as an empty one.
    pub(crate) fn get_flagged<T: Wire + Default>(&mut self, flags: u32, bit: u32) -> Result<T> {
        Ok(self.get_if(flags & bit != 0)?.unwrap_or_default())
    }

    /// A field that the sender may leave off the end.
    pub(crate) fn get_if_any<T: Wire>(&mut self) -> Result<Option<T>> {
        self.get_if(!self.unread().is_empty())
    }

    pub(crate) fn repeat<T: Wire>(&mut self, count: impl Into<u32>) -> Result<Vec<T>> {
        (0..count.into()).map(|_| self.get()).collect()
    }

    pub(crate) fn take(&mut self, wanted: usize) -> Result<&'a [u8]> {
        let unread = self.unread();
        let short = DecodeError::Short { at: self.at, wanted, left: unread.len() };
        let taken = unread.get(..wanted).ok_or(short)?;
        self.at += wanted;
        Ok(taken)
    }

    pub(crate) fn take_rest(&mut self) -> &'a [u8] {
        let rest = self.unread();
        self.at = self.bytes.len();
        rest
    }

    /// A reader of just the next `length` bytes, which aligns from its own start.
    pub(crate) fn section(&mut self, length: usize) -> Result<Self> {
        Ok(Self::new(self.take(length)?, self.speaker))
    }

    pub(crate) fn unread(&self) -> &'a [u8] {
        &self.bytes[self.at..]
    }

    /// Padding may be missing from the very end of a message.
    fn skip_padding(&mut self, length: usize) {
        self.at = self.bytes.len().min(self.at + length);
    }

    pub(crate) fn align(&mut self) {
        self.skip_padding(padding_after(self.at));
    }

    pub(crate) fn invalid(&self, what: &'static str) -> DecodeError {
        DecodeError::Invalid { at: self.at, what }
    }

    pub(crate) fn packed(&mut self) -> Result<u32> {
        let first = u32::from(self.get::<u16>()?);
        if first < PACKED_LONG {
            return Ok(first);
        }
        Ok((first - PACKED_LONG) << 16 | u32::from(self.get::<u16>()?))
    }

    pub(crate) fn packed_id(&mut self, base: u32) -> Result<DataId> {
        Ok(match self.packed()? {
            0 => DataId::NONE,
            offset => DataId(base.wrapping_add(offset)),
        })
    }
}

pub(crate) struct Writer {
    bytes: Vec<u8>,
    speaker: Speaker,
}

impl Writer {
    pub(crate) fn new(speaker: Speaker) -> Self {
        Self { bytes: Vec::with_capacity(64), speaker }
    }

    pub(crate) fn with_capacity(speaker: Speaker, bytes: usize) -> Self {
        Self { bytes: Vec::with_capacity(bytes), speaker }
    }

    pub(crate) fn put<T: Wire>(&mut self, value: &T) -> &mut Self {
        value.write(self);
        self
    }

    /// Items with no count in front. An `Option` is none or one.
    pub(crate) fn each<'v, T: Wire + 'v>(
        &mut self,
        values: impl IntoIterator<Item = &'v T>,
    ) -> &mut Self {
        values.into_iter().fold(self, Self::put)
    }

    pub(crate) fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        self.bytes.extend_from_slice(bytes);
        self
    }

    /// Writes a u32 length and then what `fill` wrote, aligned from its own start.
    pub(crate) fn section(&mut self, fill: impl FnOnce(&mut Self)) -> &mut Self {
        let mut section = Self::new(self.speaker);
        fill(&mut section);
        self.put(&(section.bytes.len() as u32)).raw(&section.bytes)
    }

    fn pad(&mut self, length: usize) {
        self.bytes.resize(self.bytes.len() + length, 0);
    }

    pub(crate) fn align(&mut self) {
        self.pad(padding_after(self.bytes.len()));
    }

    pub(crate) fn packed(&mut self, value: u32) -> &mut Self {
        if value >= PACKED_LONG {
            self.put(&((value >> 16 | PACKED_LONG) as u16));
        }
        self.put(&(value as u16))
    }

    pub(crate) fn packed_id(&mut self, id: DataId, base: u32) -> &mut Self {
        self.packed(id.0.checked_sub(base).unwrap_or(id.0))
    }

    pub(crate) fn written(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn finish(self) -> Vec<u8> {
        self.bytes
    }
}

/// Set in the first half of a packed integer that has a second.
const PACKED_LONG: u32 = 0x8000;

fn padding_after(length: usize) -> usize {
    length.next_multiple_of(4) - length
}

/// `bit` if the field is present, for building a flags word.
pub(crate) fn flag(present: bool, bit: u32) -> u32 {
    if present { bit } else { 0 }
}

pub(crate) fn unless_empty<T>(list: &Vec<T>) -> Option<&Vec<T>> {
    (!list.is_empty()).then_some(list)
}
