//! Declares each setting once: its type, default, range and help text.

use std::ops::RangeInclusive;

use crate::Problem;

/// What a settings panel or a console needs to know about one key of a section.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    pub section: &'static str,
    pub name: &'static str,
    pub help: &'static str,
    pub range: Option<RangeInclusive<f64>>,
}

impl Key {
    /// The name used by `config get` and `config set`, such as `teleport.style`.
    pub fn dotted(&self) -> String {
        format!("{}.{}", self.section, self.name)
    }
}

/// A value that may hold a number to check.
pub(crate) trait Ranged {
    type Number: PartialOrd + std::fmt::Display;

    fn number(&self) -> Option<&Self::Number>;

    fn check(&self, key: &str, range: RangeInclusive<Self::Number>) -> Result<(), Problem> {
        match self.number() {
            Some(number) if !range.contains(number) => {
                let (low, high) = range.into_inner();
                Err(Problem::with(key, format!("{number} is not between {low} and {high}")))
            }
            _ => Ok(()),
        }
    }
}

macro_rules! ranged {
    ($($number:ty),*) => {$(
        impl Ranged for $number {
            type Number = Self;

            fn number(&self) -> Option<&Self> {
                Some(self)
            }
        }
    )*};
}

ranged!(u8, u16, u32, usize, f32, f64);

impl<T: Ranged> Ranged for Option<T> {
    type Number = T::Number;

    fn number(&self) -> Option<&T::Number> {
        self.as_ref()?.number()
    }
}

/// Declares `Settings` and its sections. A key is `name: Type = default` and, for a number,
/// `, low..=high`.
macro_rules! settings {
    ($(#[doc = $summary:literal])+ pub struct Settings; $(
        $(#[doc = $about:literal])+
        $section:ident: $Section:ident {$(
            $(#[doc = $help:literal])+
            $name:ident: $type:ty = $default:expr $(, $low:literal ..= $high:literal)?;
        )*}
    )*) => {
        $(#[doc = $summary])+
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        pub struct Settings {
            /// The version of the file's format.
            pub version: u32,
            $(pub $section: $Section,)*
            /// The servers offered on the start screen.
            pub servers: Vec<Server>,
        }

        impl Default for Settings {
            fn default() -> Self {
                Self {
                    version: crate::VERSION,
                    $($section: $Section::default(),)*
                    servers: Vec::new(),
                }
            }
        }

        impl Settings {
            /// Every key of every section, in the order of the file.
            pub fn keys() -> Vec<Key> {
                vec![$($(Key {
                    section: stringify!($section),
                    name: stringify!($name),
                    help: concat!($($help),+).trim_ascii(),
                    range: None$(.or(Some($low as f64..=$high as f64)))?,
                },)*)*]
            }

            pub(crate) fn check_ranges(&self) -> Result<(), Problem> {
                $($($(
                    let key = concat!(stringify!($section), ".", stringify!($name));
                    self.$section.$name.check(key, $low..=$high)?;
                )?)*)*
                Ok(())
            }
        }

        $(
            $(#[doc = $about])+
            #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
            #[serde(default)]
            pub struct $Section {$(
                $(#[doc = $help])+
                pub $name: $type,
            )*}

            impl Default for $Section {
                fn default() -> Self {
                    Self { $($name: $default,)* }
                }
            }
        )*
    };
}

pub(crate) use settings;
