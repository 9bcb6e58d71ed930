//! Lists. A count is never trusted further than the bytes that follow it.

use serde_json::Value;

use super::{Codec, Input, Output, Packed, Plain, narrow};
use crate::error::{Fault, Problem};

/// Room is made in advance for at most this many items; a longer list grows as it proves real.
const ITEMS_RESERVED: usize = 256;

fn read_items<T>(count: u32, item: &impl Codec<T>, input: &mut Input<'_>) -> Result<Vec<T>, Fault> {
    let count = count as usize;
    if count > input.left() {
        return Err(Problem::Count { at: input.at(), count, left: input.left() }.into());
    }
    let mut items = Vec::with_capacity(count.min(ITEMS_RESERVED));
    for _ in 0..count {
        items.push(input.nested(|input| item.read(input))?);
    }
    Ok(items)
}

fn write_items<T>(items: &[T], item: &impl Codec<T>, output: &mut Output) -> Result<(), Fault> {
    items.iter().try_for_each(|value| output.nested(|output| item.write(value, output)))
}

fn json_items<T>(items: &[T], item: &impl Codec<T>) -> Value {
    items.iter().map(|value| item.json(value)).collect()
}

fn expect_length(actual: usize, expected: u32) -> Result<(), Fault> {
    let expected = expected as usize;
    if actual == expected { Ok(()) } else { Err(Problem::Length { actual, expected }.into()) }
}

/// So many items, the count being known already.
pub(crate) struct Run<N, C>(pub N, pub C);

impl<T, N: Copy + Into<u32>, C: Codec<T>> Codec<Vec<T>> for Run<&N, C> {
    fn read(&self, input: &mut Input<'_>) -> Result<Vec<T>, Fault> {
        read_items((*self.0).into(), &self.1, input)
    }

    fn write(&self, items: &Vec<T>, output: &mut Output) -> Result<(), Fault> {
        expect_length(items.len(), (*self.0).into())?;
        write_items(items, &self.1, output)
    }

    fn json(&self, items: &Vec<T>) -> Value {
        json_items(items, &self.1)
    }
}

/// A count, stored by the first codec, and then the items, stored by the second.
pub(crate) struct List<N, C>(pub N, pub C);

/// Plain items behind a packed count.
pub(crate) const PACKED_LIST: List<Packed, Plain> = List(Packed, Plain);

impl<T, N: Codec<u32>, C: Codec<T>> Codec<Vec<T>> for List<N, C> {
    fn read(&self, input: &mut Input<'_>) -> Result<Vec<T>, Fault> {
        read_items(self.0.read(input)?, &self.1, input)
    }

    fn write(&self, items: &Vec<T>, output: &mut Output) -> Result<(), Fault> {
        self.0.write(&narrow(items.len())?, output)?;
        write_items(items, &self.1, output)
    }

    fn json(&self, items: &Vec<T>) -> Value {
        json_items(items, &self.1)
    }
}

impl<T> Codec<Vec<T>> for Plain
where
    Plain: Codec<T>,
{
    fn read(&self, input: &mut Input<'_>) -> Result<Vec<T>, Fault> {
        read_items::<T>(input.read::<u32>()?, self, input)
    }

    fn write(&self, items: &Vec<T>, output: &mut Output) -> Result<(), Fault> {
        output.write::<u32>(&narrow(items.len())?)?;
        write_items::<T>(items, self, output)
    }

    fn json(&self, items: &Vec<T>) -> Value {
        json_items::<T>(items, self)
    }
}

impl<T: Copy + Default, const N: usize> Codec<[T; N]> for Plain
where
    Plain: Codec<T>,
{
    #[inline]
    fn read(&self, input: &mut Input<'_>) -> Result<[T; N], Fault> {
        let mut items = [T::default(); N];
        for item in &mut items {
            *item = input.read::<T>()?;
        }
        Ok(items)
    }

    fn write(&self, items: &[T; N], output: &mut Output) -> Result<(), Fault> {
        items.iter().try_for_each(|item| output.write::<T>(item))
    }

    fn json(&self, items: &[T; N]) -> Value {
        json_items::<T>(items, self)
    }
}

/// So many opaque bytes, shown as hex.
pub(crate) struct Bytes<'a>(pub &'a u32);

impl Codec<Vec<u8>> for Bytes<'_> {
    fn read(&self, input: &mut Input<'_>) -> Result<Vec<u8>, Fault> {
        input.take(*self.0 as usize).map(<[u8]>::to_vec)
    }

    fn write(&self, bytes: &Vec<u8>, output: &mut Output) -> Result<(), Fault> {
        expect_length(bytes.len(), *self.0)?;
        output.bytes.extend_from_slice(bytes);
        Ok(())
    }

    fn json(&self, bytes: &Vec<u8>) -> Value {
        Value::from(hex::encode(bytes))
    }
}
