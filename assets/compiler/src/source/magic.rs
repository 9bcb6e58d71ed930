//! The shape of what a source says about spells and their components.

use serde::Deserialize;
use toml::Spanned;

use super::{
    goods::{Damage, Vital},
    lenient::List,
    numbers::{Fraction, Span, Whole, Within},
};

use super::lenient::Name;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Spell {
    pub id: Spanned<Whole<1, 32_767>>,
    pub name: Name,
    pub description: Option<Name>,
    pub school: School,
    /// Left out, the spell is only a name for a server's use.
    pub does: Option<Does>,
    pub category: Option<Whole<1, 65_535>>,
    #[serde(default)]
    pub power: Whole<0, 10_000>,
    #[serde(default)]
    pub mana: Whole<0, 10_000>,
    pub range: Option<Within<1, 75>>,
    /// In seconds. Left out, an enchantment lasts until it is taken away.
    pub duration: Option<Within<1, 1_000_000>>,
    #[serde(default)]
    pub harmful: bool,
    #[serde(default)]
    pub self_only: bool,
    pub components: Option<List<String>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub(crate) enum Does {
    Enchant {
        changes: Name,
        by: Within<-1000, 1000>,
    },
    Boost {
        vital: Vital,
        amount: Span<0, 10_000>,
    },
    Transfer {
        from: Vital,
        to: Vital,
        share: Fraction,
        loss: Fraction,
    },
    Bolt {
        deals: Damage,
        damage: Span<0, 10_000>,
        missile: Name,
        speed: Option<Within<1, 50>>,
        #[serde(default)]
        arcs: bool,
    },
    Recall,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Component {
    pub id: Spanned<Whole<1, { dat::Components::MAX_KEY as i32 }>>,
    pub name: Name,
    pub kind: ComponentKind,
    pub word: Option<Name>,
    pub gesture: Option<super::tables::Motion>,
}

// The numbers are those that the tables store.
types::keywords! {
    pub(crate) enum School {
        War = 1,
        Life = 2,
        Item = 3,
        Creature = 4,
        Void = 5,
    }

    pub(crate) enum ComponentKind {
        Scarab = 1,
        Herb = 2,
        Powder = 3,
        Potion = 4,
        Talisman = 5,
        Taper = 6,
    }
}
