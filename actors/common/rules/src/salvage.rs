//! How much material an item yields, and how it is put in bags.

/// At this skill an item yields one more unit than its workmanship.
const PAR_SKILL: f32 = 194.0;

/// Units of one material, and the items that they came from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Salvage {
    pub units: u32,
    /// The mean over `items`.
    pub workmanship: f32,
    pub items: u32,
}

impl Salvage {
    /// What `count` items of one workmanship yield.
    pub fn of_items(skill: u32, workmanship: f32, count: u32) -> Self {
        let each = ((skill as f32 / PAR_SKILL * workmanship) as u32).saturating_add(1);
        Self { units: each.saturating_mul(count), workmanship, items: count }
    }

    /// Mixes in more of the same material.
    pub fn mix(&mut self, more: Self) {
        let total = |it: Self| it.workmanship * it.items as f32;
        let items = self.items.saturating_add(more.items);
        let workmanship = (total(*self) + total(more)) / items.max(1) as f32;
        *self = Self { units: self.units.saturating_add(more.units), workmanship, items };
    }

    /// Fills as few bags as hold it. Each counts its share of the items.
    pub fn bags(self, capacity: u32) -> impl Iterator<Item = Self> {
        let capacity = capacity.max(1);
        (0..self.units).step_by(capacity as usize).map(move |bagged| {
            let units = (self.units - bagged).min(capacity);
            let items = (u64::from(self.items) * u64::from(units)).div_ceil(self.units.into());
            Self { units, items: items as u32, ..self }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn yields_are_those_that_ace_gave() {
        let mut steel = Salvage::of_items(266, 8.0, 1);
        steel.mix(Salvage::of_items(266, 7.0, 1));
        assert_eq!(steel, Salvage { units: 21, workmanship: 7.5, items: 2 });
        assert_eq!(Salvage::of_items(266, 5.0, 1).units, 7);
    }

    #[test]
    fn even_the_unskilled_get_one_unit_from_each_item() {
        assert_eq!(Salvage::of_items(100, 6.0, 1).units, 4);
        assert_eq!(Salvage::of_items(0, 10.0, 3).units, 3);
    }

    #[test]
    fn what_overflows_a_bag_goes_in_another() {
        let bags = Salvage { units: 230, workmanship: 6.0, items: 23 }.bags(100);
        let bags: Vec<_> = bags.map(|bag| (bag.units, bag.items)).collect();
        assert_eq!(bags, [(100, 10), (100, 10), (30, 3)]);
    }
}
