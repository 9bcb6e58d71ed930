//! An item as a profile sees it: the wire's properties, and the keys that Decal made up.

use types::stats::{Rating, SkillId};
use wire::{Appraisal, FloatKey, IntKey, ObjectDesc, StringKey};

pub(super) const MAX_DAMAGE: u32 = INTS + 0x22;
pub(super) const VARIANCE: u32 = FLOATS + 0x0B;
pub(super) const ATTACK_FACTOR: u32 = FLOATS + 0x0C;
pub(super) const DAMAGE_FACTOR: u32 = FLOATS + 0x0E;
pub(super) const MELEE_DEFENCE: u32 = 29;
const INTS: u32 = 0x0D00_0000;
const FLOATS: u32 = 0x0A00_0000;
const PLURAL: u32 = 0x0B00_0000;
const MANA_CONVERSION: u32 = 144;
const MAGICAL: u32 = 0x1;

/// What the item's own spells add to a property.
type Cantrips = [(u32, &'static [(u32, f64)])];
const INT_CANTRIPS: &Cantrips = &[
    (MAX_DAMAGE, &[(2598, 2.0), (2586, 4.0), (4661, 7.0), (6089, 10.0)]),
    (28, &[(2604, 20.0), (2592, 40.0), (4667, 60.0), (6095, 80.0)]),
];
const FLOAT_CANTRIPS: &Cantrips = &[
    (ATTACK_FACTOR, &[(2603, 0.03), (2591, 0.05), (4666, 0.07), (6094, 0.09)]),
    (MELEE_DEFENCE, &[(2600, 0.03), (3985, 0.04), (2588, 0.05), (4663, 0.07), (6091, 0.09)]),
    (152, &[(3251, 0.01), (3250, 0.03), (4670, 0.05), (6098, 0.07)]),
    // These multiply.
    (
        MANA_CONVERSION,
        &[(3201, 1.05), (3199, 1.1), (3202, 1.15), (3200, 1.2), (6086, 1.25), (6087, 1.3)],
    ),
];

#[derive(Clone, Copy)]
pub struct Find<'a> {
    pub desc: &'a ObjectDesc,
    pub appraisal: Option<&'a Appraisal>,
    /// One sample from each of its palette slots, if the profile looks at colours.
    pub colours: &'a [Option<[u8; 3]>],
}

pub struct Looter<'a> {
    pub level: u32,
    /// In the main pack.
    pub free_slots: u32,
    pub skill: &'a dyn Fn(SkillId) -> Rating,
    pub spell_name: &'a dyn Fn(u32) -> Option<&'a str>,
}

/// Each getter gives `None` if only an appraisal can tell. A property that is absent is 0 or empty.
impl<'a> Find<'a> {
    pub(super) fn int(&self, key: u32) -> Option<f64> {
        let ObjectDesc { weenie, physics, .. } = self.desc;
        let details = &weenie.details;
        let icon = |icon: wire::Icon| icon.0.0 & 0x00FF_FFFF;
        let weapon = || self.appraisal.map(|it| it.weapon.unwrap_or_default());
        let bits = match (key, key.wrapping_sub(INTS)) {
            (5, _) => details.burden.map(u32::from),
            (10, _) => details.wielded_location.map(|it| it.bits()),
            (19, _) => details.value,
            (91, _) => details.max_structure.map(u32::from),
            (92, _) => details.structure.map(u32::from),
            (131, _) => details.material,
            (..INTS, _) => {
                self.appraisal?.properties.ints.get(IntKey(key)).map(|it| it.cast_unsigned())
            }
            (_, 0x00) => Some(weenie.class_id),
            (_, 0x01) => Some(icon(weenie.icon)),
            (_, 0x02) => details.container.map(|it| it.0),
            (_, 0x03) => physics.position.map(|it| it.cell.0),
            (_, 0x04) => details.item_capacity.map(u32::from),
            (_, 0x05) => details.container_capacity.map(u32::from),
            (_, 0x06) => details.stack_size.map(u32::from),
            (_, 0x07) => details.max_stack_size.map(u32::from),
            (_, 0x08) => details.spell.map(u32::from),
            (_, 0x0A) => details.wielder.map(|it| it.0),
            (_, 0x0C) => details.monarch.map(|it| it.0),
            (_, 0x0D) => details.coverage.map(|it| it.bits()),
            (_, 0x0E) => details.valid_locations.map(|it| it.bits()),
            (_, 0x0F) => details.combat_use.map(u32::from),
            (_, 0x10) => details.icon_effects,
            (_, 0x11) => details.ammo_type.map(u32::from),
            (_, 0x12) => details.target_type.map(|it| it.bits()),
            (_, 0x13) => details.house_owner.map(|it| it.0),
            (_, 0x14) => details.hook_type.map(u32::from),
            (_, 0x16) => physics.setup.map(|it| it.0),
            (_, 0x1A) => Some(weenie.item_type.bits()),
            (_, 0x1B) => Some(weenie.flags.bits()),
            (_, 0x1E) => Some(self.spells()?.count() as u32),
            (_, 0x1F) => Some(weapon()?.speed),
            (_, 0x20) => Some(weapon()?.skill.0),
            (_, 0x21) => Some(weapon()?.damage_type.bits()),
            (_, 0x22) => Some(weapon()?.max_damage),
            (_, 0x28) => Some((self.appraisal?.spells.len() - self.spells()?.count()) as u32),
            (_, 0x29) => details.overlay.map(icon),
            (_, 0x2A) => details.underlay.map(icon),
            _ => None,
        };
        Some(bits.unwrap_or(0).cast_signed().into())
    }

    pub(super) fn float(&self, key: u32) -> Option<f64> {
        let ObjectDesc { weenie, physics, .. } = self.desc;
        let armour = || self.appraisal.map(|it| it.armour.unwrap_or_default());
        let weapon = || self.appraisal.map(|it| it.weapon.unwrap_or_default());
        let narrow = match key.checked_sub(FLOATS) {
            None => {
                return Some(*self.appraisal?.properties.floats.get(FloatKey(key)).unwrap_or(&0.0));
            }
            Some(index @ 0..=6) => {
                let it = armour()?;
                Some(
                    [it.slash, it.pierce, it.bludgeon, it.acid, it.lightning, it.fire, it.cold]
                        [index as usize],
                )
            }
            Some(0x07) => physics.position.map(|it| it.heading().degrees()),
            Some(0x08) => weenie.details.use_radius,
            Some(0x09) => weenie.details.workmanship,
            Some(0x0A) => physics.scale,
            Some(0x0B) => return Some(weapon()?.variance),
            Some(0x0C) => return Some(weapon()?.attack_factor),
            Some(0x0D) => return Some(weapon()?.launch_speed),
            Some(0x0E) => return Some(weapon()?.damage_factor),
            Some(_) => None,
        };
        Some(narrow.unwrap_or(0.0).into())
    }

    pub(super) fn string(&self, key: u32) -> Option<&'a str> {
        let text = match key {
            1 => Some(&self.desc.weenie.name),
            PLURAL => self.desc.weenie.details.plural.as_ref(),
            _ => self.appraisal?.properties.strings.get(StringKey(key)),
        };
        Some(text.map_or("", String::as_str))
    }

    /// Its own spells. What does not glow is known to have none.
    pub(super) fn spells(&self) -> Option<impl Iterator<Item = u32> + use<'a>> {
        let glows = self.desc.weenie.details.icon_effects.unwrap_or(0) & MAGICAL != 0;
        let spells = self.appraisal.map(|it| &it.spells[..]).or((!glows).then_some(&[]))?;
        Some(spells.iter().copied().filter(|spell| spell & Appraisal::ENCHANTMENT == 0))
    }

    pub(super) fn buffed_int(&self, key: u32) -> Option<f64> {
        self.buffed(self.int(key)?, key, INT_CANTRIPS)
    }

    pub(super) fn buffed_float(&self, key: u32) -> Option<f64> {
        self.buffed(self.float(key)?, key, FLOAT_CANTRIPS)
    }

    fn buffed(&self, value: f64, key: u32, table: &Cantrips) -> Option<f64> {
        let Some((_, cantrips)) = table.iter().find(|it| it.0 == key && value != 0.0) else {
            return Some(value);
        };
        let changes =
            self.spells()?.filter_map(|spell| Some(cantrips.iter().find(|it| it.0 == spell)?.1));
        Some(
            changes.fold(
                value,
                |value, by| if key == MANA_CONVERSION { value * by } else { value + by },
            ),
        )
    }
}
