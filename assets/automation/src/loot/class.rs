//! Decal's object classes, which are not on the wire.

use wire::WeenieDesc;

/// By the lowest of these bits in the item type.
#[rustfmt::skip]
const BY_TYPE: [(u32, u32); 28] = [
    (0x1, 1), (0x2, 2), (0x4, 3), (0x8, 4), (0x10, MONSTER), (0x20, 6), (0x40, 7), (0x80, 8),
    (0x100, 9), (0x200, 10), (0x400, 32), (0x800, 11), (0x1000, 12), (0x4000, 13), (0x8000, 31),
    (0x1_0000, 14), (0x4_0000, 15), (0x8_0000, 16), (0x10_0000, 41), (0x20_0000, 17),
    (0x40_0000, 18), (0x80_0000, 19), (0x100_0000, 20), (0x200_0000, 21), (0x400_0000, 22),
    (0x800_0000, 23), (0x2000_0000, 40), (0x4000_0000, 39),
];
/// By the first of these object flags, which overrides the type.
#[rustfmt::skip]
const BY_FLAG: [(u32, u32); 11] = [
    (0x8, 24), (0x200, 25), (0x1000, 26), (0x2000, 27), (0x4000, 28), (0x8000, 6), (0x1_0000, 29),
    (0x2_0000, 30), (0x4_0000, 14), (0x80_0000, 38), (0x1, 10),
];
const MONSTER: u32 = 5;
const WRITABLE: u32 = 0x2000;

pub(super) fn of(weenie: &WeenieDesc) -> u32 {
    let (item_type, flags) = (weenie.item_type.bits(), weenie.flags.bits());
    let by_flag = BY_FLAG.iter().find(|(bit, _)| flags & bit != 0);
    let by_type = || BY_TYPE.iter().find(|(bit, _)| item_type & bit != 0);
    let is_writable = item_type & WRITABLE != 0;
    match by_flag.or_else(by_type).map_or(0, |&(_, class)| class) {
        _ if is_writable && weenie.details.spell.is_some_and(|it| it != 0) => 42,
        0 if is_writable && flags & 0x100 != 0 => match flags {
            _ if flags & 0x2 != 0 => 34,
            _ if flags & 0x4 != 0 => 35,
            _ => 33,
        },
        MONSTER if flags & 0x10 == 0 => 37,
        class => class,
    }
}
