//! The protocol's primitive encodings, and the trait that every layout implements.
//!
//! Reading never trusts a count: memory grows only with bytes that are really there. Numbers that
//! are not finite are refused here, so nothing past this crate meets a NaN from the network.

mod layout;
mod text;

use glam::{Quat, Vec3};
use types::{CellId, DataId, ObjectId, Position};

pub(crate) use layout::{codes, flagged, layout, tagged};
pub(crate) use text::Speaker;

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

macro_rules! numbers {
    ($($number:ty $(: $check:ident)?),*) => {$(
        impl Wire for $number {
            fn read(from: &mut Reader<'_>) -> Result<Self> {
                let mut bytes = [0; size_of::<Self>()];
                bytes.copy_from_slice(from.take(size_of::<Self>())?);
                let number = Self::from_le_bytes(bytes);
                $(if !number.$check() {
                    return Err(from.invalid("number"));
                })?
                Ok(number)
            }

            fn write(&self, to: &mut Writer) {
                to.raw(&self.to_le_bytes());
            }
        }
    )*};
}

numbers!(u8, u16, u32, u64, i32, i64, f32: is_finite, f64: is_finite);

macro_rules! ids {
    ($($id:ident),*) => {$(
        impl Wire for $id {
            fn read(from: &mut Reader<'_>) -> Result<Self> {
                from.get().map($id)
            }

            fn write(&self, to: &mut Writer) {
                to.put(&self.0);
            }
        }
    )*};
}

ids!(ObjectId, DataId, CellId);

impl Wire for () {
    fn read(_: &mut Reader<'_>) -> Result<Self> {
        Ok(())
    }

    fn write(&self, _: &mut Writer) {}
}

/// Four bytes.
impl Wire for bool {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        Ok(from.get::<u32>()? != 0)
    }

    fn write(&self, to: &mut Writer) {
        to.put(&u32::from(*self));
    }
}

impl Wire for Vec3 {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        from.get().map(Self::from_array)
    }

    fn write(&self, to: &mut Writer) {
        to.put(&self.to_array());
    }
}

impl Wire for Position {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let (cell, point) = from.get()?;
        let [w, x, y, z] = from.get()?;
        Ok(Self { cell, point, rotation: Quat::from_xyzw(x, y, z, w) })
    }

    fn write(&self, to: &mut Writer) {
        let [x, y, z, w] = self.rotation.to_array();
        to.put(&self.cell).put(&self.point).put(&[w, x, y, z]);
    }
}

impl<T: Wire + Default, const N: usize> Wire for [T; N] {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let mut items = std::array::from_fn(|_| T::default());
        for item in &mut items {
            *item = from.get()?;
        }
        Ok(items)
    }

    fn write(&self, to: &mut Writer) {
        to.each(self);
    }
}

/// A u32 count, then the items.
impl<T: Wire> Wire for Vec<T> {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let count: u32 = from.get()?;
        from.repeat(count)
    }

    fn write(&self, to: &mut Writer) {
        to.put(&(self.len() as u32)).each(self);
    }
}

/// A last field that may be left off.
impl<T: Wire> Wire for Option<T> {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        from.get_if_any()
    }

    fn write(&self, to: &mut Writer) {
        to.each(self);
    }
}

impl<T: Wire> Wire for Box<T> {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        from.get().map(Self::new)
    }

    fn write(&self, to: &mut Writer) {
        T::write(self, to);
    }
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        Ok((from.get()?, from.get()?))
    }

    fn write(&self, to: &mut Writer) {
        to.put(&self.0).put(&self.1);
    }
}

/// Values by key, in the order sent. The retail client loads these into a hash table.
#[derive(Clone, Debug, PartialEq)]
pub struct Table<V> {
    pub buckets: u16,
    pub entries: Vec<(u32, V)>,
}

impl<V> Table<V> {
    const USUAL_BUCKETS: u16 = 32;

    pub fn get(&self, key: u32) -> Option<&V> {
        self.entries.iter().find(|entry| entry.0 == key).map(|entry| &entry.1)
    }

    pub fn set(&mut self, key: u32, value: V) {
        match self.entries.iter_mut().find(|entry| entry.0 == key) {
            Some(entry) => entry.1 = value,
            None => self.entries.push((key, value)),
        }
    }

    pub(crate) fn unless_empty(&self) -> Option<&Self> {
        (!self.entries.is_empty()).then_some(self)
    }
}

impl<V> Default for Table<V> {
    fn default() -> Self {
        Self::from_iter([])
    }
}

impl<V> FromIterator<(u32, V)> for Table<V> {
    fn from_iter<I: IntoIterator<Item = (u32, V)>>(entries: I) -> Self {
        Self { buckets: Self::USUAL_BUCKETS, entries: entries.into_iter().collect() }
    }
}

impl<V: Wire> Wire for Table<V> {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let (count, buckets) = from.get::<(u16, u16)>()?;
        Ok(Self { buckets, entries: from.repeat(count)? })
    }

    fn write(&self, to: &mut Writer) {
        let count = self.entries.len().min(u16::MAX.into());
        to.put(&(count as u16)).put(&self.buckets).each(&self.entries[..count]);
    }
}
