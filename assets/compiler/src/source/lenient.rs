//! Values as people write them: one item where a list is wanted.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer,
    de::{self, IntoDeserializer, value::SeqAccessDeserializer},
};
use toml::Spanned;

pub(crate) type Name = Spanned<String>;

/// A list of strings or numbers, or one without brackets.
#[derive(Debug)]
pub(crate) struct List<T>(pub Vec<Spanned<T>>);

/// For `#[serde(deserialize_with)]`.
pub(super) fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    written: D,
) -> Result<Vec<Spanned<T>>, D::Error> {
    List::deserialize(written).map(|list| list.0)
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(written: D) -> Result<Self, D::Error> {
        let written = Spanned::<OneOrMany<T>>::deserialize(written)?;
        let span = written.span();
        Ok(Self(match written.into_inner() {
            OneOrMany::One(item) => vec![Spanned::new(span, item)],
            OneOrMany::Many(items) => items,
        }))
    }
}

// With `#[serde(untagged)]`, the items would lose their lines and their mistakes their causes.
enum OneOrMany<T> {
    One(T),
    Many(Vec<Spanned<T>>),
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OneOrMany<T> {
    fn deserialize<D: Deserializer<'de>>(written: D) -> Result<Self, D::Error> {
        written.deserialize_any(Visitor(PhantomData))
    }
}

struct Visitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Visitor<T> {
    type Value = OneOrMany<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_str<E: de::Error>(self, item: &str) -> Result<Self::Value, E> {
        T::deserialize(item.into_deserializer()).map(OneOrMany::One)
    }

    fn visit_i64<E: de::Error>(self, item: i64) -> Result<Self::Value, E> {
        T::deserialize(item.into_deserializer()).map(OneOrMany::One)
    }

    fn visit_f64<E: de::Error>(self, item: f64) -> Result<Self::Value, E> {
        T::deserialize(item.into_deserializer()).map(OneOrMany::One)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(OneOrMany::Many)
    }
}
