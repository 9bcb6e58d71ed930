//! An object's properties: values of eight types, each under a key of its own type.

use types::{DataId, ObjectId, Position};

use crate::codec::{Reader, Result, Table, Wire, Writer, codes};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties {
    pub ints: Table<IntKey, i32>,
    pub longs: Table<LongKey, i64>,
    pub bools: Table<BoolKey, bool>,
    pub floats: Table<FloatKey, f64>,
    pub strings: Table<StringKey, String>,
    pub data_ids: Table<DataIdKey, DataId>,
    /// An appraisal has neither these nor `positions`.
    pub guids: Table<GuidKey, ObjectId>,
    pub positions: Table<PositionKey, Position>,
}

impl Properties {
    /// The tables that a description and an appraisal both have, leaving out the empty ones.
    pub(super) fn write_values(&self, to: &mut Writer) {
        to.each(self.ints.unless_empty()).each(self.longs.unless_empty());
        to.each(self.bools.unless_empty()).each(self.floats.unless_empty());
        to.each(self.strings.unless_empty()).each(self.data_ids.unless_empty());
    }
}

/// The value in an update of a string, which is padded in front as well as behind.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AlignedString(pub String);

impl Wire for AlignedString {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        from.align();
        from.get().map(Self)
    }

    fn write(&self, to: &mut Writer) {
        to.align();
        to.put(&self.0);
    }
}

codes! {
    /// The key of a whole-number property.
    pub struct IntKey {
        ITEM_TYPE = 1,
        CREATURE_TYPE = 2,
        COVERAGE = 4,
        /// The burden of an item, or of all that the player has.
        ENCUMBRANCE = 5,
        ITEM_SLOTS = 6,
        PACK_SLOTS = 7,
        VALID_LOCATIONS = 9,
        WIELDED_LOCATION = 10,
        MAX_STACK_SIZE = 11,
        STACK_SIZE = 12,
        USABILITY = 16,
        ICON_EFFECTS = 18,
        VALUE = 19,
        COINS = 20,
        SKILL_CREDITS = 24,
        LEVEL = 25,
        ARMOUR_LEVEL = 28,
        ALLEGIANCE_RANK = 30,
        BONDED = 33,
        FOLLOWERS = 35,
        LOCK_DIFFICULTY = 38,
        COMBAT_MODE = 40,
        DEATHS = 43,
        DAMAGE_TYPE = 45,
        ATTACK_TYPE = 47,
        MIN_LEVEL = 86,
        MAX_LEVEL = 87,
        BOOSTED_VITAL = 89,
        BOOST = 90,
        MAX_USES = 91,
        USES = 92,
        /// In Unix time.
        BIRTH = 98,
        WORKMANSHIP = 105,
        SPELLCRAFT = 106,
        MANA = 107,
        MAX_MANA = 108,
        ARCANE_LORE_NEEDED = 109,
        RANK_NEEDED = 110,
        GENDER = 113,
        ATTUNED = 114,
        ACTIVATION_SKILL_LEVEL = 115,
        MANA_COST = 117,
        /// In seconds.
        AGE = 125,
        /// The experience earned towards the next point of vitae.
        VITAE_POOL = 129,
        MATERIAL = 131,
        PK_STATUS = 134,
        DEATH_LEVEL = 139,
        WIELD_KIND = 158,
        WIELD_SUBJECT = 159,
        WIELD_LEVEL = 160,
        SLAYER = 166,
        /// How many items went into a bag of salvage.
        ITEMS_SALVAGED = 170,
        TIMES_TINKERED = 171,
        CHANCE_TO_PICK = 173,
        PAGES = 174,
        MAX_PAGES = 175,
        ACTIVATION_SKILL = 176,
        GEM_COUNT = 177,
        GEM_MATERIAL = 178,
        IMBUE = 179,
        HERITAGE = 188,
        ELEMENTAL_BONUS = 204,
        CARRYING_AUGMENTATIONS = 230,
        TITLE = 261,
        EQUIPMENT_SET = 265,
        SECONDS_TO_LIVE = 268,
        WIELD_KIND_2 = 270,
        WIELD_SUBJECT_2 = 271,
        WIELD_LEVEL_2 = 272,
        WIELD_KIND_3 = 273,
        WIELD_SUBJECT_3 = 274,
        WIELD_LEVEL_3 = 275,
        WIELD_KIND_4 = 276,
        WIELD_SUBJECT_4 = 277,
        WIELD_LEVEL_4 = 278,
        MELEE_AUGMENTATION = 300,
        MISSILE_AUGMENTATION = 301,
        MAGIC_AUGMENTATION = 302,
        DAMAGE_RATING = 307,
        DAMAGE_RESISTANCE_RATING = 308,
        CRITICAL_RATING = 313,
        CRITICAL_DAMAGE_RATING = 314,
        CRITICAL_RESISTANCE_RATING = 315,
        CRITICAL_DAMAGE_RESISTANCE_RATING = 316,
        SIGIL_SLOTS = 322,
        JACK_OF_ALL_TRADES = 326,
        SPECIALISED_SKILL_BONUS = 344,
        WEAPON_TYPE = 353,
        ALL_SKILLS_BONUS = 365,
        GEAR_HEALTH = 379,
        ENLIGHTENMENT = 390,
    }
}

impl IntKey {
    /// The kind, subject and level of each thing that an item can ask of its wielder.
    pub const WIELD_REQUIREMENTS: [[Self; 3]; 4] = [
        [Self::WIELD_KIND, Self::WIELD_SUBJECT, Self::WIELD_LEVEL],
        [Self::WIELD_KIND_2, Self::WIELD_SUBJECT_2, Self::WIELD_LEVEL_2],
        [Self::WIELD_KIND_3, Self::WIELD_SUBJECT_3, Self::WIELD_LEVEL_3],
        [Self::WIELD_KIND_4, Self::WIELD_SUBJECT_4, Self::WIELD_LEVEL_4],
    ];
}

codes! {
    /// The key of a 64-bit property.
    pub struct LongKey {
        TOTAL_XP = 1,
        UNSPENT_XP = 2,
        LUMINANCE = 6,
        MAX_LUMINANCE = 7,
    }
}

codes! {
    /// The key of a yes-or-no property.
    pub struct BoolKey {
        OPEN = 2,
        LOCKED = 3,
        INSCRIBABLE = 22,
        COMPONENTS_REQUIRED = 68,
        SELLABLE = 69,
        RETAINED = 91,
    }
}

codes! {
    /// The key of a fractional property.
    pub struct FloatKey {
        HEALTH_RATE = 3,
        STAMINA_RATE = 4,
        /// A second, and negative for an item that uses mana.
        MANA_RATE = 5,
        MELEE_DEFENCE = 29,
        EFFICIENCY = 87,
        KIT_FACTOR = 100,
        MANA_CONVERSION = 144,
        MISSILE_DEFENCE = 149,
        MAGIC_DEFENCE = 150,
        ELEMENTAL_FACTOR = 152,
        COOLDOWN = 167,
    }
}

codes! {
    /// The key of a text property.
    pub struct StringKey {
        NAME = 1,
        TEMPLATE = 5,
        INSCRIPTION = 7,
        SCRIBE = 8,
        FELLOWSHIP = 10,
        USE = 14,
        SHORT_DESCRIPTION = 15,
        DESCRIPTION = 16,
        MONARCH = 21,
        PATRON = 35,
        DESTINATION = 38,
        ALLEGIANCE = 47,
    }
}

codes! {
    /// The key of a property that names a record of the data files.
    pub struct DataIdKey {
        ICON = 8,
        SPELL = 28,
        OVERLAY = 50,
        UNDERLAY = 52,
    }
}

codes! {
    /// The key of a property that names an object.
    pub struct GuidKey {
        CONTAINER = 2,
        WIELDER = 3,
        LAST_ATTACKER = 11,
        PATRON = 25,
        MONARCH = 26,
    }
}

codes! {
    /// The key of a property that is a place.
    pub struct PositionKey {
        /// Where the character last died outdoors.
        LAST_CORPSE = 14,
    }
}
