//! How numbers, ids, positions and collections are laid out.

use glam::{Quat, Vec3};
use types::{
    CellId, DataId, ObjectId, Position,
    item::{Coverage, DamageType, ItemType, Locations},
    stats::{Attribute, SkillId, Training, Vital},
};

use super::{Reader, Result, Wire, Writer};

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

ids!(ObjectId, DataId, CellId, SkillId, Training);

macro_rules! figures {
    ($($figure:ident: $what:literal),*) => {$(
        impl Wire for $figure {
            fn read(from: &mut Reader<'_>) -> Result<Self> {
                Self::from_id(from.get()?).ok_or_else(|| from.invalid($what))
            }

            fn write(&self, to: &mut Writer) {
                to.put(&(*self as u32));
            }
        }
    )*};
}

figures!(Attribute: "attribute", Vital: "vital");

/// Bits that have no name pass through untouched.
macro_rules! bit_sets {
    ($($set:ident),*) => {$(
        impl Wire for $set {
            fn read(from: &mut Reader<'_>) -> Result<Self> {
                from.get().map($set::from_bits_retain)
            }

            fn write(&self, to: &mut Writer) {
                to.put(&self.bits());
            }
        }
    )*};
}

bit_sets!(Coverage, DamageType, ItemType, Locations);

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
