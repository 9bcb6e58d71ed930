//! How values are laid out in bytes.
//!
//! A [`Codec`] is one way to store a type: the same `Vec` may sit behind a 32-bit count, behind a
//! packed count, or behind none. [`layout!`] strings codecs together, so that one declaration
//! gives a struct, its reader, its writer and its JSON form.

mod layout;
mod scalar;
mod sequence;
mod text;

pub(crate) use layout::layout;
pub(crate) use scalar::{Packed, ShortId};
pub(crate) use sequence::{Bytes, List, PACKED_LIST, Run};
use serde_json::Value;
pub(crate) use text::{Swapped, Wide};

use crate::error::{Fault, Problem};

/// How deep a tree in a record may go. Code that walks one may recurse.
pub(crate) const MAX_DEPTH: usize = 1024;

pub(crate) trait Codec<T> {
    fn read(&self, input: &mut Input<'_>) -> Result<T, Fault>;
    fn write(&self, value: &T, output: &mut Output) -> Result<(), Fault>;
    /// The value as stored, or null if nothing is.
    fn json(&self, value: &T) -> Value;
}

/// The unread part of one record.
pub(crate) struct Input<'a> {
    rest: &'a [u8],
    length: usize,
    depth: usize,
}

impl<'a> Input<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, length: bytes.len(), depth: 0 }
    }

    pub(crate) fn left(&self) -> usize {
        self.rest.len()
    }

    fn at(&self) -> usize {
        self.length - self.rest.len()
    }

    #[inline]
    pub(crate) fn take(&mut self, wanted: usize) -> Result<&'a [u8], Fault> {
        match self.rest.split_off(..wanted) {
            Some(taken) => Ok(taken),
            None => Err(Problem::Truncated { at: self.at(), wanted, left: self.left() }.into()),
        }
    }

    #[inline]
    pub(crate) fn read<T>(&mut self) -> Result<T, Fault>
    where
        Plain: Codec<T>,
    {
        Plain.read(self)
    }

    pub(crate) fn align(&mut self) -> Result<(), Fault> {
        self.take(self.at().next_multiple_of(4) - self.at()).map(drop)
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Fault>) -> Result<T, Fault> {
        self.depth = deeper(self.depth)?;
        let value = read(self);
        self.depth -= 1;
        value
    }
}

/// One record, being written.
#[derive(Default)]
pub(crate) struct Output {
    pub(crate) bytes: Vec<u8>,
    depth: usize,
}

impl Output {
    #[inline]
    pub(crate) fn write<T>(&mut self, value: &T) -> Result<(), Fault>
    where
        Plain: Codec<T>,
    {
        Plain.write(value, self)
    }

    pub(crate) fn align(&mut self) {
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
    }

    fn nested(&mut self, write: impl FnOnce(&mut Self) -> Result<(), Fault>) -> Result<(), Fault> {
        self.depth = deeper(self.depth)?;
        let outcome = write(self);
        self.depth -= 1;
        outcome
    }
}

fn deeper(depth: usize) -> Result<usize, Fault> {
    if depth < MAX_DEPTH { Ok(depth + 1) } else { Err(Problem::TooDeep(MAX_DEPTH).into()) }
}

/// A length as the narrower number that the file has room for.
pub(crate) fn narrow<N: TryFrom<usize>>(length: usize) -> Result<N, Fault> {
    let limit = u64::MAX >> (64 - 8 * size_of::<N>());
    N::try_from(length)
        .map_err(|_| Problem::Limit { what: "its length", value: length as u64, limit }.into())
}

/// The usual way to store a type.
pub(crate) struct Plain;

/// Stored only when the condition holds. Otherwise the field has its default value.
pub(crate) struct If<C>(pub bool, pub C);

impl<T: Default + PartialEq, C: Codec<T>> Codec<T> for If<C> {
    fn read(&self, input: &mut Input<'_>) -> Result<T, Fault> {
        if self.0 { self.1.read(input) } else { Ok(T::default()) }
    }

    fn write(&self, value: &T, output: &mut Output) -> Result<(), Fault> {
        if self.0 {
            self.1.write(value, output)
        } else if *value == T::default() {
            Ok(())
        } else {
            Err(Problem::Invalid("it is filled in, but the flags leave it out").into())
        }
    }

    fn json(&self, value: &T) -> Value {
        if self.0 { self.1.json(value) } else { Value::Null }
    }
}

/// Followed by padding up to a multiple of four bytes from the start of the record.
pub(crate) struct Padded<C>(pub C);

impl<T, C: Codec<T>> Codec<T> for Padded<C> {
    fn read(&self, input: &mut Input<'_>) -> Result<T, Fault> {
        let value = self.0.read(input)?;
        input.align().map(|()| value)
    }

    fn write(&self, value: &T, output: &mut Output) -> Result<(), Fault> {
        self.0.write(value, output).map(|()| output.align())
    }

    fn json(&self, value: &T) -> Value {
        self.0.json(value)
    }
}

/// An `Option` is stored as its contents; an [`If`] around it decides whether there are any.
impl<T> Codec<Option<T>> for Plain
where
    Plain: Codec<T>,
{
    fn read(&self, input: &mut Input<'_>) -> Result<Option<T>, Fault> {
        input.read::<T>().map(Some)
    }

    fn write(&self, value: &Option<T>, output: &mut Output) -> Result<(), Fault> {
        match value {
            Some(value) => output.write::<T>(value),
            None => Err(Problem::Invalid("it is missing, but the flags call for it").into()),
        }
    }

    fn json(&self, value: &Option<T>) -> Value {
        value.as_ref().map_or(Value::Null, |value| Codec::<T>::json(self, value))
    }
}

impl<T> Codec<Box<T>> for Plain
where
    Plain: Codec<T>,
{
    fn read(&self, input: &mut Input<'_>) -> Result<Box<T>, Fault> {
        input.nested(|input| input.read::<T>()).map(Box::new)
    }

    fn write(&self, value: &Box<T>, output: &mut Output) -> Result<(), Fault> {
        output.nested(|output| output.write::<T>(value))
    }

    fn json(&self, value: &Box<T>) -> Value {
        Codec::<T>::json(self, value)
    }
}

/// A JSON object of the fields that are stored.
pub(crate) fn object(fields: Vec<(&'static str, Value)>) -> Value {
    let stored = fields.into_iter().filter(|(_, value)| !value.is_null());
    stored.map(|(name, value)| (name.trim_start_matches("r#"), value)).collect()
}
