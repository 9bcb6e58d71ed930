//! What can be wielded with what, which pack a thing goes in, and which stacks merge.

use types::item::{Coverage, Locations};

/// What decides where an item can be wielded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Equipment {
    pub valid_locations: Locations,
    pub coverage: Coverage,
    /// Which ammunition it is or takes, as the protocol's bits. A thrown weapon has none.
    pub ammunition: u16,
}

/// A piece of equipment at the location that it has, or would have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wielded {
    pub equipment: Equipment,
    pub location: Locations,
}

impl Equipment {
    /// Where it goes when asked to go to `asked`. `None` if it cannot go there.
    pub fn at(self, asked: Locations) -> Option<Wielded> {
        let is_off_hand_weapon =
            self.valid_locations == Locations::MELEE_WEAPON && asked == Locations::SHIELD;
        let off_hand = is_off_hand_weapon.then_some(Wielded { equipment: self, location: asked });
        self.usual_places().find(|place| place.location.intersects(asked)).or(off_hand)
    }

    /// The first of its locations that nothing in `wielded` is in the way of, or else the first.
    /// A weapon never goes to the off hand unasked.
    pub fn best_place(self, wielded: impl Iterator<Item = Wielded> + Clone) -> Option<Wielded> {
        let is_blocked = |place: &Wielded| wielded.clone().any(|it| place.conflicts_with(it));
        self.usual_places().min_by_key(is_blocked)
    }

    /// A garment takes all its valid locations at once, and anything else takes one of them.
    fn usual_places(self) -> impl Iterator<Item = Wielded> {
        let whole = self.is_garment().then_some(self.valid_locations);
        let singly = if self.is_garment() { Locations::empty() } else { self.valid_locations };
        whole.into_iter().chain(singly).map(move |location| Wielded { equipment: self, location })
    }

    fn is_garment(self) -> bool {
        self.valid_locations.intersects(Locations::GARMENTS)
    }
}

impl Wielded {
    /// Whether one of the two must come off for the other to go on.
    pub fn conflicts_with(self, other: Self) -> bool {
        let has_coverage =
            |it: Self| it.equipment.is_garment() && !it.equipment.coverage.is_empty();
        if has_coverage(self) && has_coverage(other) {
            return self.equipment.coverage.intersects(other.equipment.coverage);
        }
        self.location.intersects(other.location) || self.excludes(other) || other.excludes(self)
    }

    /// What a weapon in the main hand rules out at other locations.
    fn excludes(self, other: Self) -> bool {
        if !self.location.intersects(Locations::WEAPONS) {
            return false;
        }
        let (takes, is) = (self.equipment.ammunition, other.equipment.ammunition);
        let is_thrown = self.location == Locations::MISSILE_WEAPON && takes == 0;
        match other.location {
            Locations::SHIELD if is_thrown => other.equipment.valid_locations != Locations::SHIELD,
            Locations::SHIELD => self.location != Locations::MELEE_WEAPON,
            Locations::AMMUNITION => takes != 0 && is != 0 && takes != is,
            location => location.intersects(Locations::WEAPONS),
        }
    }
}

/// The slot of a pack that takes whatever is found, bought, given or taken off.
pub const FIRST_SLOT: u32 = 0;

/// The pack that takes whatever is found, bought, given or taken off: the first with room.
///
/// `packs` are the main pack and then the side packs in order, each with its free slots in the row
/// that the item needs.
pub fn pack_with_room<P>(packs: impl IntoIterator<Item = (P, u32)>) -> Option<P> {
    packs.into_iter().find(|&(_, free)| free > 0).map(|(pack, _)| pack)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stack {
    pub class: u32,
    pub count: u32,
    pub maximum: u32,
}

impl Stack {
    /// How many of this stack fit on `target`. `None` if the two never merge.
    pub fn fits_on(self, target: Self) -> Option<u32> {
        let room = target.maximum.saturating_sub(target.count);
        (self.class == target.class && target.maximum > 1).then_some(self.count.min(room))
    }
}

#[cfg(test)]
mod tests {
    use Locations as L;

    use super::*;

    const ARROWS: u16 = 0x1;
    const BOLTS: u16 = 0x2;

    fn item(valid_locations: Locations, ammunition: u16) -> Equipment {
        Equipment { valid_locations, coverage: Coverage::empty(), ammunition }
    }

    fn held(location: Locations, ammunition: u16) -> Wielded {
        item(location, ammunition).at(location).unwrap()
    }

    #[test]
    fn hands_hold_what_ace_lets_them() {
        let (sword, shield) = (held(L::MELEE_WEAPON, 0), held(L::SHIELD, 0));
        let dagger = sword.equipment.at(L::SHIELD).unwrap();
        let (bow, darts) = (held(L::MISSILE_WEAPON, ARROWS), held(L::MISSILE_WEAPON, 0));
        let (arrows, bolts) = (held(L::AMMUNITION, ARROWS), held(L::AMMUNITION, BOLTS));
        let (pike, wand) = (held(L::TWO_HANDED, 0), held(L::CASTER, 0));
        let together = [(sword, shield), (sword, dagger), (darts, shield), (bow, arrows)];
        let spare_ammunition = [(sword, bolts), (darts, bolts), (wand, arrows)];
        for (a, b) in together.into_iter().chain(spare_ammunition) {
            assert!(!a.conflicts_with(b) && !b.conflicts_with(a), "{a:?} {b:?}");
        }
        let one_hand = [(sword, sword), (sword, bow), (sword, wand), (shield, dagger)];
        let both_hands = [(pike, shield), (wand, shield), (bow, shield), (darts, dagger)];
        for (a, b) in one_hand.into_iter().chain(both_hands).chain([(bow, bolts)]) {
            assert!(a.conflicts_with(b) && b.conflicts_with(a), "{a:?} {b:?}");
        }
    }

    #[test]
    fn garments_take_all_their_locations_and_conflict_by_coverage() {
        let garment = |locations, coverage| Equipment { coverage, ..item(locations, 0) };
        let shirt = garment(L::CHEST | L::ABDOMEN, Coverage::UNDER_CHEST).at(L::CHEST).unwrap();
        let breeches = garment(L::ABDOMEN | L::THIGHS, Coverage::UNDER_THIGHS);
        let smock = garment(L::CHEST_ARMOUR, Coverage::UNDER_CHEST | Coverage::OUTER_CHEST);
        assert_eq!(shirt.location, L::CHEST | L::ABDOMEN);
        assert!(!shirt.conflicts_with(breeches.at(L::THIGHS).unwrap()));
        assert!(shirt.conflicts_with(smock.at(L::CHEST_ARMOUR).unwrap()));
        assert_eq!(breeches.at(L::HEAD), None);
    }

    #[test]
    fn a_ring_takes_a_free_finger_and_a_sword_the_main_hand() {
        let ring = item(L::LEFT_RING | L::RIGHT_RING, 0);
        let best = |new: Equipment, worn: &[Locations]| {
            new.best_place(worn.iter().map(|&at| held(at, 0))).map(|place| place.location)
        };
        assert_eq!(best(ring, &[]), Some(L::LEFT_RING));
        assert_eq!(best(ring, &[L::LEFT_RING]), Some(L::RIGHT_RING));
        assert_eq!(best(ring, &[L::LEFT_RING, L::RIGHT_RING]), Some(L::LEFT_RING));
        assert_eq!(best(item(L::MELEE_WEAPON, 0), &[L::MELEE_WEAPON]), Some(L::MELEE_WEAPON));
        assert_eq!(best(Equipment::default(), &[]), None);
    }

    #[test]
    fn the_first_pack_with_room_takes_a_thing() {
        assert_eq!(
            pack_with_room([("main", 0), ("sack", 0), ("pouch", 1), ("bag", 9)]),
            Some("pouch")
        );
        assert_eq!(pack_with_room([("main", 0)]), None);
    }

    #[test]
    fn as_many_merge_as_fit() {
        let pelts = |count| Stack { class: 7, count, maximum: 10 };
        assert_eq!([2, 7, 10, 11].map(|it| pelts(6).fits_on(pelts(it))), [6, 3, 0, 0].map(Some));
        assert_eq!(pelts(1).fits_on(Stack { class: 8, ..pelts(1) }), None);
    }
}
