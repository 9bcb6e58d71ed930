//! Buying and selling.

use rules::vendors::Terms;
use serde::{Deserialize, Serialize};
use types::{ObjectId, item::ItemType};

use crate::{Target, args::Row, inventory::Item};

/// With no shop open, buying and selling open the nearest vendor's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// With no target, the nearest vendor.
    Shop(Option<Target>),
    Buy(Vec<Lot>),
    /// A pack that has something in it stands for those of its contents that the vendor wants.
    Sell(Vec<Lot>),
    Close,
}

/// With no `count`, one is bought and a whole stack is sold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lot {
    pub item: Target,
    pub count: Option<u32>,
}

pub(crate) const ROWS: &[Row<Command>] = &[
    Row::new("shop [NAME]", "See a vendor's stock; with no name, the nearest's", |args| {
        Ok(Command::Shop(args.target().ok()))
    }),
    Row::new("buy ITEM [COUNT]", "Buy from the vendor; commas separate several things", |args| {
        lots(args).map(Command::Buy)
    }),
    Row::new(
        "sell ITEM [COUNT]",
        "Sell it, or a pack's contents; commas separate several",
        |args| lots(args).map(Command::Sell),
    ),
    Row::new("close shop", "Leave the vendor", |_| Ok(Command::Close)),
];

fn lots(args: &mut crate::args::Args) -> Result<Vec<Lot>, crate::Refusal> {
    let parts = args.list().into_iter();
    parts.map(|mut part| part.counted_target().map(|(item, count)| Lot { item, count })).collect()
}

/// The shop that is open.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vendor {
    pub id: ObjectId,
    pub name: String,
    pub buys: ItemType,
    /// What multiplies an item's value when the vendor buys it, and when the vendor sells it.
    pub pays: f32,
    pub charges: f32,
    /// What its wares are paid for in, unless that is coins.
    pub currency: Option<Currency>,
    pub wares: Vec<Ware>,
}

impl Vendor {
    /// What so many of a ware cost.
    pub fn price(&self, Ware { item, .. }: &Ware, count: u32) -> u32 {
        let (each, max_stack) =
            (item.value / item.count().max(1), item.stack.map_or(1, |it| it.maximum));
        self.terms().price_of_many(item.item_type, each, max_stack, count)
    }

    /// What it pays for a whole stack. `None` if it will not buy it.
    pub fn payment(&self, item: &Item) -> Option<u32> {
        self.terms().payment(item.item_type, item.value).ok()
    }

    fn terms(&self) -> Terms {
        Terms { buys: self.buys, pays: self.pays, charges: self.charges }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Currency {
    pub class: u32,
    pub name: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ware {
    pub id: ObjectId,
    pub item: Item,
    /// `None` if it is endless.
    pub supply: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Listing {
    pub guid: ObjectId,
    pub name: String,
    /// Of one.
    pub price: u32,
}
