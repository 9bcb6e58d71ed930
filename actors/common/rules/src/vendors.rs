//! What a vendor charges, what it pays, and what it will not buy.
//!
//! A price is rounded once for each stack that changes hands, so it is not a unit price times a
//! count. Every result saturates.

use types::item::ItemType;

/// Trade notes cost the same at every vendor, and are always worth their face value.
const NOTE_CHARGED: f32 = 1.15;
const NOTE_PAID: f32 = 1.0;
/// Keeps a product that is a whole number but for float error from being rounded past it.
const SLACK: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terms {
    pub buys: ItemType,
    /// What multiplies an item's value when the vendor buys it, and when the vendor sells it.
    pub pays: f32,
    pub charges: f32,
}

/// Why a vendor will not buy something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unwanted {
    WrongType,
    Worthless,
}

impl Terms {
    /// What one stack costs, given the value of all of it.
    pub fn price(self, item_type: ItemType, value: u32) -> u32 {
        let rate = if item_type == ItemType::TRADE_NOTE { NOTE_CHARGED } else { self.charges };
        ((f64::from(rate * value as f32) - SLACK).ceil() as u32).max(1)
    }

    /// What `count` new items cost. They come in as few stacks as hold them.
    pub fn price_of_many(self, item_type: ItemType, each: u32, max_stack: u32, count: u32) -> u32 {
        let full = max_stack.max(1);
        let stack = |size: u32| self.price(item_type, each.saturating_mul(size));
        let rest = Some(count % full).filter(|&rest| rest > 0).map_or(0, stack);
        stack(full).saturating_mul(count / full).saturating_add(rest)
    }

    /// What the vendor pays for one stack, given the value of all of it. Coins are never bought.
    pub fn payment(self, item_type: ItemType, value: u32) -> Result<u32, Unwanted> {
        if !self.buys.difference(ItemType::MONEY).intersects(item_type) {
            return Err(Unwanted::WrongType);
        }
        if value == 0 {
            return Err(Unwanted::Worthless);
        }
        let rate = if item_type == ItemType::TRADE_NOTE { NOTE_PAID } else { self.pays };
        Ok(((f64::from(rate * value as f32) + SLACK).floor() as u32).max(1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FOOD: ItemType = ItemType::FOOD;

    fn terms(pays: f32, charges: f32) -> Terms {
        Terms { buys: FOOD | ItemType::TRADE_NOTE | ItemType::MONEY, pays, charges }
    }

    #[test]
    fn prices_are_those_that_ace_gave() {
        let quill = terms(0.75, 1.35);
        let prices = [55, 1, 10, 301, 5, 65, 9, 156].map(|value| quill.price(FOOD, value));
        assert_eq!(prices, [75, 2, 14, 407, 7, 88, 13, 211]);
        // 24 arrows, 21 cakes that stack by 20, and a satchel.
        let lots = [(1, 250, 24), (9, 20, 21), (65, 1, 1)];
        let costs = lots.map(|(each, full, count)| quill.price_of_many(FOOD, each, full, count));
        assert_eq!(costs.iter().sum::<u32>(), 1363 - 986);
    }

    #[test]
    fn a_price_is_rounded_once_for_each_stack() {
        assert_eq!(terms(1.0, 1.15).price(FOOD, 100), 115);
        assert_eq!(terms(1.0, 1.35).price_of_many(FOOD, 7, 100, 10), 95);
        assert_eq!(terms(1.0, 1.35).price_of_many(FOOD, 7, 1, 10), 100);
        assert_eq!(terms(1.0, 1.35).price_of_many(FOOD, 7, 1, 0), 0);
        assert_eq!(terms(1.0, 1.35).price_of_many(FOOD, 7, 1, u32::MAX), u32::MAX);
    }

    #[test]
    fn a_vendor_pays_at_least_one_for_what_it_deals_in() {
        assert_eq!(terms(0.9, 1.0).payment(FOOD, 100), Ok(90));
        let paid = [7, 1, 0].map(|value| terms(0.75, 1.0).payment(FOOD, value));
        assert_eq!(paid, [Ok(5), Ok(1), Err(Unwanted::Worthless)]);
        for unwanted in [ItemType::GEM, ItemType::MONEY] {
            assert_eq!(terms(0.75, 1.0).payment(unwanted, 9), Err(Unwanted::WrongType));
        }
    }

    #[test]
    fn trade_notes_ignore_the_vendors_rates() {
        assert_eq!(terms(0.5, 2.0).price(ItemType::TRADE_NOTE, 1000), 1150);
        assert_eq!(terms(0.5, 2.0).payment(ItemType::TRADE_NOTE, 1000), Ok(1000));
    }

    #[test]
    fn buying_a_stack_and_selling_it_in_any_pieces_makes_no_profit() {
        for terms in [terms(1.0, 1.0), terms(0.95, 1.0), terms(0.0, 1.0), terms(0.75, 1.35)] {
            for (each, count) in (1..60).flat_map(|each| (1..30).map(move |count| (each, count))) {
                let cost = terms.price_of_many(FOOD, each, 20, count);
                for piece in (1..=count).filter(|piece| count % piece == 0) {
                    let paid = terms.payment(FOOD, each * piece).unwrap() * (count / piece);
                    assert!(paid <= cost, "{terms:?}: {count} at {each}, sold by the {piece}");
                }
            }
        }
    }
}
