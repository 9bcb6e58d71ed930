//! A vendor's terms and wares.

use types::{ObjectId, item::ItemType};

use super::WeenieDesc;
use crate::codec::{Reader, Result, Wire, Writer, layout};

layout! {
    #[derive(Default)]
    pub struct VendorInfo {
        pub vendor: ObjectId,
        pub buys: ItemType,
        /// The values between which it buys.
        pub min_value: u32,
        pub max_value: u32,
        pub buys_magic: bool,
        pub rate_paid: f32,
        pub rate_charged: f32,
        /// The class of what it is paid in, or 0 for coins.
        pub currency: u32,
        /// How much of another currency the player has. ACE still counts what was just spent.
        pub currency_held: u32,
        pub currency_name: String,
        pub wares: Vec<Ware>,
    }
}

/// A ware gets no CreateObject, so this is all that a client knows of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ware {
    /// `None` if it is endless.
    pub supply: Option<u32>,
    pub guid: ObjectId,
    pub weenie: WeenieDesc,
}

impl Ware {
    /// The supply is a signed 24-bit number, under a top byte of all ones.
    const MAX_SUPPLY: u32 = 0x7F_FFFF;
    const TOP_BYTE: u32 = 0xFF00_0000;
}

impl Wire for Ware {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let supply = from.get::<u32>()? & !Self::TOP_BYTE;
        let supply = (supply <= Self::MAX_SUPPLY).then_some(supply);
        Ok(Self { supply, guid: from.get()?, weenie: from.get()? })
    }

    fn write(&self, to: &mut Writer) {
        let supply = self.supply.map_or(u32::MAX, |supply| supply.min(Self::MAX_SUPPLY));
        to.put(&(supply | Self::TOP_BYTE)).put(&self.guid).put(&self.weenie);
    }
}

layout! {
    /// So many of one thing, to buy or sell. ACE buys a whole stack whatever the amount.
    #[derive(Copy, Eq)]
    pub struct Lot {
        pub amount: i32,
        pub guid: ObjectId,
    }
}
