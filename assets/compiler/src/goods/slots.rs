//! From the parts of the body that a source names to the protocol's locations and coverage.

use types::item::{Coverage, Locations};

use crate::source::goods::Slot;

/// Armour goes over clothes on the trunk and the limbs.
pub(super) fn of(slot: Slot, is_armour: bool) -> (Locations, Coverage) {
    use {Coverage as C, Locations as L};
    let layered = |under, over| if is_armour { over } else { under };
    let held = |locations| (locations, C::empty());
    match slot {
        Slot::Head => (L::HEAD, C::HEAD),
        Slot::Hands => (L::HANDS, C::HANDS),
        Slot::Feet => (L::FEET, C::FEET),
        Slot::Chest => layered((L::CHEST, C::UNDER_CHEST), (L::CHEST_ARMOUR, C::OUTER_CHEST)),
        Slot::Abdomen => {
            layered((L::ABDOMEN, C::UNDER_ABDOMEN), (L::ABDOMEN_ARMOUR, C::OUTER_ABDOMEN))
        }
        Slot::UpperArms => layered(
            (L::UPPER_ARMS, C::UNDER_UPPER_ARMS),
            (L::UPPER_ARM_ARMOUR, C::OUTER_UPPER_ARMS),
        ),
        Slot::Forearms => {
            layered((L::FOREARMS, C::UNDER_FOREARMS), (L::FOREARM_ARMOUR, C::OUTER_FOREARMS))
        }
        Slot::Thighs => layered((L::THIGHS, C::UNDER_THIGHS), (L::THIGH_ARMOUR, C::OUTER_THIGHS)),
        Slot::Shins => layered((L::SHINS, C::UNDER_SHINS), (L::SHIN_ARMOUR, C::OUTER_SHINS)),
        Slot::Neck => held(L::NECK),
        Slot::Wrist => held(L::LEFT_WRIST | L::RIGHT_WRIST),
        Slot::Finger => held(L::LEFT_RING | L::RIGHT_RING),
        Slot::Melee => held(L::MELEE_WEAPON),
        Slot::TwoHanded => held(L::TWO_HANDED),
        Slot::Shield => held(L::SHIELD),
        Slot::Missile => held(L::MISSILE_WEAPON),
        Slot::Ammunition => held(L::AMMUNITION),
        Slot::Caster => held(L::CASTER),
    }
}
