//! The small shapes that many records share.

use glam::{Quat, Vec3};
use types::DataId;

use crate::codec::layout;

/// A colour as `0xAARRGGBB`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Argb(pub u32);

impl Argb {
    /// Red, green and blue from 0 to 1, with no gamma conversion.
    pub fn rgb(self) -> Vec3 {
        let [red, green, blue, _] = self.rgba();
        Vec3::new(red.into(), green.into(), blue.into()) / 255.0
    }

    pub fn rgba(self) -> [u8; 4] {
        self.0.rotate_left(8).to_be_bytes()
    }
}

layout! {
    /// Where something stands within its parent.
    #[derive(Copy)]
    pub struct Frame {
        pub origin: Vec3,
        pub orientation: Quat,
    }

    #[derive(Copy)]
    pub struct Sphere {
        pub origin: Vec3,
        pub radius: f32,
    }

    #[derive(Copy)]
    pub struct Plane {
        pub normal: Vec3,
        pub d: f32,
    }

    /// A static object: a `GfxObj` or a `Setup`, by the top byte of its id.
    #[derive(Copy)]
    pub struct Stab {
        pub id: DataId,
        pub frame: Frame,
    }

    #[derive(Copy, Eq)]
    pub struct Pair {
        pub key: u32,
        pub value: u32,
    }
}

impl Frame {
    pub const IDENTITY: Self = Self::at(Vec3::ZERO);

    pub const fn at(origin: Vec3) -> Self {
        Self { origin, orientation: Quat::IDENTITY }
    }

    /// A local point, in the parent's space.
    #[inline]
    pub fn apply(&self, point: Vec3) -> Vec3 {
        self.origin + self.orientation * point
    }

    /// A point of the parent's space, in local terms.
    #[inline]
    pub fn to_local(&self, point: Vec3) -> Vec3 {
        self.orientation.conjugate() * (point - self.origin)
    }

    /// A frame within this one, in the parent's space.
    #[inline]
    pub fn then(&self, child: Self) -> Self {
        Self { origin: self.apply(child.origin), orientation: self.orientation * child.orientation }
    }
}

impl Plane {
    /// Positive in front of the plane.
    #[inline]
    pub fn distance(&self, point: Vec3) -> f32 {
        self.normal.dot(point) + self.d
    }
}
