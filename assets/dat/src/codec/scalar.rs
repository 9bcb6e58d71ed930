//! Numbers and vectors. Everything is little-endian.

use glam::{Quat, Vec3};
use serde_json::Value;
use types::DataId;

use super::{Codec, Input, Output, Plain};
use crate::{
    Argb,
    error::{Fault, Problem, at_most},
};

macro_rules! numbers {
    ($($number:ty => $json:expr),*) => {$(
        impl Codec<$number> for Plain {
            #[inline]
            fn read(&self, input: &mut Input<'_>) -> Result<$number, Fault> {
                let mut bytes = [0; size_of::<$number>()];
                bytes.copy_from_slice(input.take(size_of::<$number>())?);
                Ok(<$number>::from_le_bytes(bytes))
            }

            #[inline]
            fn write(&self, value: &$number, output: &mut Output) -> Result<(), Fault> {
                output.bytes.extend_from_slice(&value.to_le_bytes());
                Ok(())
            }

            fn json(&self, value: &$number) -> Value {
                $json(*value)
            }
        }
    )*};
}

numbers!(
    u8 => Value::from, u16 => Value::from, u32 => Value::from, u64 => Value::from,
    i16 => Value::from, i32 => Value::from, f32 => decimal, f64 => decimal
);

/// The shortest decimal that reads back the same; text for the values that JSON has no number for.
fn decimal(number: impl ToString) -> Value {
    let text = number.to_string();
    let finite = text.parse().ok().and_then(serde_json::Number::from_f64);
    finite.map_or(Value::String(text), Value::Number)
}

/// Types that are stored as another type is.
macro_rules! stored_as {
    ($($type:ty as $stored:ty: $from_stored:expr, $to_stored:expr;)*) => {$(
        impl Codec<$type> for Plain {
            #[inline]
            fn read(&self, input: &mut Input<'_>) -> Result<$type, Fault> {
                input.read::<$stored>().map($from_stored)
            }

            #[inline]
            fn write(&self, value: &$type, output: &mut Output) -> Result<(), Fault> {
                output.write::<$stored>(&$to_stored(*value))
            }

            fn json(&self, value: &$type) -> Value {
                Codec::<$stored>::json(self, &$to_stored(*value))
            }
        }
    )*};
}

stored_as! {
    DataId as u32: DataId, |id: DataId| id.0;
    Argb as u32: Argb, |color: Argb| color.0;
    Vec3 as [f32; 3]: Vec3::from_array, <[f32; 3]>::from;
    Quat as [f32; 4]: |[w, x, y, z]| Quat::from_xyzw(x, y, z, w), |q: Quat| [q.w, q.x, q.y, q.z];
}

/// A number in one, two or four bytes, or text behind such a length.
pub(crate) struct Packed;

impl Codec<u32> for Packed {
    fn read(&self, input: &mut Input<'_>) -> Result<u32, Fault> {
        let first = u32::from(input.read::<u8>()?);
        if first < 0x80 {
            return Ok(first);
        }
        let high = (first & 0x3F) << 8 | u32::from(input.read::<u8>()?);
        if first < 0xC0 { Ok(high) } else { Ok(high << 16 | u32::from(input.read::<u16>()?)) }
    }

    fn write(&self, &value: &u32, output: &mut Output) -> Result<(), Fault> {
        at_most("a packed number", value.into(), 0x3FFF_FFFF)?;
        let [b0, b1, b2, b3] = value.to_le_bytes();
        match value {
            ..0x80 => output.bytes.push(b0),
            0x80..0x4000 => output.bytes.extend([b1 | 0x80, b0]),
            _ => output.bytes.extend([b3 | 0xC0, b2, b0, b1]),
        }
        Ok(())
    }

    fn json(&self, value: &u32) -> Value {
        Value::from(*value)
    }
}

/// An id as its distance from the first of its kind, in two bytes or four.
pub(crate) struct ShortId(pub u32);

impl Codec<DataId> for ShortId {
    fn read(&self, input: &mut Input<'_>) -> Result<DataId, Fault> {
        let mut index = u32::from(input.read::<u16>()?);
        if index & 0x8000 != 0 {
            index = (index & 0x3FFF) << 16 | u32::from(input.read::<u16>()?);
        }
        Ok(DataId(self.0 + index))
    }

    fn write(&self, id: &DataId, output: &mut Output) -> Result<(), Fault> {
        match id.0.wrapping_sub(self.0) {
            index @ ..0x4000 => output.write(&(index as u16)),
            index @ ..0x4000_0000 => output.write(&[(index >> 16) as u16 | 0x8000, index as u16]),
            _ => Err(Problem::Invalid("the id is of another kind").into()),
        }
    }

    fn json(&self, id: &DataId) -> Value {
        Value::from(id.0)
    }
}
