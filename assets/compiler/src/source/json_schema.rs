//! A JSON Schema of the source, for editors. It is found by asking the reader itself, so it cannot
//! fall behind.
//!
//! Each question is a path of keys. A [`Probe`] walks the reader down it, and at its end fails with
//! what the reader wanted there.

use std::fmt;

use serde::{
    Deserialize,
    de::{self, DeserializeSeed, IntoDeserializer, Visitor},
};
use serde_json::{Map, Value, json};

use super::schema::Document;

/// No table has this key.
const NO_KEY: &str = "?";
/// How `toml` asks for a value with its place in the file.
const SPANNED: &str = "$__serde_spanned_private_Spanned";

pub fn json_schema() -> String {
    let mut definitions = Map::new();
    let mut schema = describe(&[], &mut definitions);
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("A waygate world's source");
    schema["definitions"] = definitions.into();
    format!("{schema:#}\n")
}

#[derive(Clone, Copy)]
enum Step {
    Key(&'static str),
    Item,
    Text,
}

fn ask(path: &[Step]) -> Wanted {
    Document::deserialize(Probe(path)).err().unwrap_or(Wanted::Other(String::new()))
}

fn describe(path: &[Step], definitions: &mut Map<String, Value>) -> Value {
    let then = |step| [path, &[step]].concat();
    match ask(path) {
        Wanted::Type("string") => match ask(&then(Step::Text)) {
            // Keywords may be in any letter case, so the choices are only suggestions.
            Wanted::Other(ref cause)
                if let Some((_, words)) = cause.split_once(" is not one of ") =>
            {
                json!({ "type": "string", "examples": Vec::from_iter(words.split(", ")) })
            }
            _ => json!({ "type": "string" }),
        },
        Wanted::Type("array") => {
            json!({ "type": "array", "items": describe(&then(Step::Item), definitions) })
        }
        Wanted::Type("object") => table(path, definitions),
        Wanted::Type("any") => match ask(&then(Step::Item)) {
            Wanted::Other(_) => {
                json!({ "anyOf": [{ "type": "string" }, table(path, definitions)] })
            }
            _ => {
                let item = describe(&then(Step::Item), definitions);
                json!({ "anyOf": [item, { "type": "array", "items": item }] })
            }
        },
        Wanted::Type(name) => json!({ "type": name }),
        Wanted::Variants(names) => {
            let tables: Map<_, _> = names
                .iter()
                .map(|&name| (name.to_owned(), describe(&then(Step::Key(name)), definitions)))
                .collect();
            json!({ "anyOf": [{ "enum": names }, { "type": "object", "properties": tables, "additionalProperties": false }] })
        }
        Wanted::Keys(_) | Wanted::Other(_) => json!({}),
    }
}

/// A table is defined once, under the key by which it is first reached, since a thing can hold things.
fn table(path: &[Step], definitions: &mut Map<String, Value>) -> Value {
    let then = |key| [path, &[Step::Key(key)]].concat();
    let Wanted::Keys(keys) = ask(&then(NO_KEY)) else {
        return json!({ "type": "object", "additionalProperties": describe(&then(NO_KEY), definitions) });
    };
    let has_them =
        |known: &Value| known["properties"].as_object().is_some_and(|it| it.keys().eq(keys.iter()));
    if let Some((name, _)) = definitions.iter().find(|(_, known)| has_them(known)) {
        return json!({ "$ref": format!("#/definitions/{name}") });
    }
    let words =
        path.iter().filter_map(|step| if let Step::Key(key) = step { Some(*key) } else { None });
    let name = words.filter(|&word| word != NO_KEY).collect::<Vec<_>>().join(".");
    let with = |properties: Map<_, _>| json!({ "type": "object", "properties": properties, "additionalProperties": false });
    if !name.is_empty() {
        definitions.insert(
            name.clone(),
            with(keys.iter().map(|&key| (key.to_owned(), Value::Null)).collect()),
        );
    }
    let table =
        with(keys.iter().map(|&key| (key.to_owned(), describe(&then(key), definitions))).collect());
    if name.is_empty() {
        return table;
    }
    definitions[&name] = table;
    json!({ "$ref": format!("#/definitions/{name}") })
}

#[derive(Debug, thiserror::Error)]
#[error("the probe has ended")]
enum Wanted {
    Type(&'static str),
    Keys(&'static [&'static str]),
    Variants(&'static [&'static str]),
    Other(String),
}

impl de::Error for Wanted {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::Other(cause.to_string())
    }

    fn unknown_field(_: &str, expected: &'static [&'static str]) -> Self {
        Self::Keys(expected)
    }
}

/// The rest of a path.
#[derive(Clone, Copy)]
struct Probe<'a>(&'a [Step]);

impl Probe<'_> {
    fn follow<'de, V: Visitor<'de>>(
        self,
        wanted: &'static str,
        visitor: V,
    ) -> Result<V::Value, Wanted> {
        match *self.0 {
            [] => Err(Wanted::Type(wanted)),
            [Step::Text, ..] => visitor.visit_str(NO_KEY).and(Err(Wanted::Other(String::new()))),
            [Step::Item, ref rest @ ..] => {
                visitor.visit_seq(de::value::SeqDeserializer::new([Probe(rest)].into_iter()))
            }
            [Step::Key(key), ref rest @ ..] => {
                visitor.visit_map(Entry { keys: &[key], value: Probe(rest) })
            }
        }
    }
}

macro_rules! wanting {
    ($($wanted:literal: $($method:ident)*;)*) => {$($(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Wanted> {
            self.follow($wanted, visitor)
        }
    )*)*};
}

impl<'de> de::Deserializer<'de> for Probe<'_> {
    type Error = Wanted;

    wanting! {
        "any": deserialize_any;
        "boolean": deserialize_bool;
        "integer": deserialize_i64 deserialize_u32;
        "number": deserialize_f64;
        "string": deserialize_str deserialize_string;
        "array": deserialize_seq;
        "object": deserialize_map;
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 u8 u16 u64 f32 char bytes byte_buf unit unit_struct tuple tuple_struct identifier ignored_any
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Wanted> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Wanted> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Wanted> {
        if name == SPANNED {
            visitor.visit_map(Entry { keys, value: self })
        } else {
            self.follow("object", visitor)
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Wanted> {
        match *self.0 {
            [Step::Key(key), ref rest @ ..] => {
                visitor.visit_enum(de::value::MapAccessDeserializer::new(Entry {
                    keys: &[key],
                    value: Probe(rest),
                }))
            }
            _ => Err(Wanted::Variants(names)),
        }
    }
}

impl IntoDeserializer<'_, Wanted> for Probe<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// A table whose last key has the value. Any before it are the ends of a span.
struct Entry<'a> {
    keys: &'a [&'static str],
    value: Probe<'a>,
}

impl<'de> de::MapAccess<'de> for Entry<'_> {
    type Error = Wanted;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Wanted> {
        self.keys
            .split_off_first()
            .map(|&key| seed.deserialize(de::value::BorrowedStrDeserializer::new(key)))
            .transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Wanted> {
        if self.keys.is_empty() {
            seed.deserialize(self.value)
        } else {
            seed.deserialize(0_usize.into_deserializer())
        }
    }
}
