//! Enums whose variants people type in files: in snake case, and read in any letter case.

/// Declares such enums. They can be copied, compared and serialised.
#[macro_export]
macro_rules! keywords {
    ($(
        $(#[$meta:meta])*
        $vis:vis enum $Name:ident {
            $($(#[$word_meta:meta])* $Word:ident $(= $number:literal)?),+ $(,)?
        }
    )+) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
        #[serde(rename_all = "snake_case")]
        $(#[$meta])*
        $vis enum $Name {
            $($(#[$word_meta])* $Word $(= $number)?,)+
        }

        impl<'de> serde::Deserialize<'de> for $Name {
            fn deserialize<D: serde::Deserializer<'de>>(written: D) -> Result<Self, D::Error> {
                let typed = <String as serde::Deserialize>::deserialize(written)?;
                $crate::keyword::find(&typed, &[$((stringify!($Word), Self::$Word)),+])
                    .map_err(serde::de::Error::custom)
            }
        }
    )+};
}

/// The variant that was typed, or else a message that lists the choices.
pub fn find<T: Copy>(typed: &str, variants: &[(&str, T)]) -> Result<T, String> {
    let words = variants.iter().map(|&(name, variant)| (snake_case(name), variant));
    let found = words.clone().find(|(word, _)| word.eq_ignore_ascii_case(typed.trim()));
    found.map(|(_, variant)| variant).ok_or_else(|| {
        let choices: Vec<_> = words.map(|(word, _)| word).collect();
        format!("{typed:?} is not one of {}", choices.join(", "))
    })
}

fn snake_case(name: &str) -> String {
    let mut word = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !word.is_empty() {
            word.push('_');
        }
        word.push(letter.to_ascii_lowercase());
    }
    word
}
