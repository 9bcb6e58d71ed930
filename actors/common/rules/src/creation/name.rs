//! What a new character may be called.

use types::creation::Flaw;
use wire::names;

use crate::Tables;

pub const MAX_NAME_CHARACTERS: usize = 32;

/// Only a server knows whether the name is free.
pub fn check_name(tables: &Tables, name: &str) -> Result<(), Flaw> {
    let name = names::tidy(name);
    if !(1..=MAX_NAME_CHARACTERS).contains(&name.chars().count()) {
        return Err(Flaw::NameLength { most: MAX_NAME_CHARACTERS });
    }
    if let Some(letter) = name.chars().find(|&it| !it.is_alphanumeric() && !" '-_.".contains(it)) {
        return Err(Flaw::NameLetter { letter });
    }
    if let Some(letter) = names::first_lost(&name) {
        return Err(Flaw::ForeignLetter { letter });
    }
    // ACE heeds only the first audience.
    let audience = tables.taboo.as_ref().and_then(|taboo| taboo.audiences.first());
    let patterns = audience.map_or(&[][..], |audience| &audience.patterns);
    let is_taboo = |word: &str| patterns.iter().any(|pattern| matches(pattern, word));
    if name.to_lowercase().split(' ').any(is_taboo) { Err(Flaw::TabooName) } else { Ok(()) }
}

/// `*` stands for any run of characters.
fn matches(pattern: &str, word: &str) -> bool {
    let mut pieces = pattern.split('*');
    let Some(rest) = pieces.next().and_then(|first| word.strip_prefix(first)) else { return false };
    let Some(last) = pieces.next_back() else { return rest.is_empty() };
    let rest = pieces.try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1));
    rest.is_some_and(|rest| rest.ends_with(last))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_pattern_matches_a_whole_word() {
        let words = ["rat", "rats", "pirate", "carat", "rot"];
        let matched = |pattern| words.map(|word| u8::from(super::matches(pattern, word)));
        assert_eq!(matched("rat"), [1, 0, 0, 0, 0]);
        assert_eq!(matched("rat*"), [1, 1, 0, 0, 0]);
        assert_eq!(matched("*rat"), [1, 0, 0, 1, 0]);
        assert_eq!(matched("*rat*"), [1, 1, 1, 1, 0]);
        assert_eq!(matched("r*t"), [1, 0, 0, 0, 1]);
        assert_eq!(matched("rat*at"), [0; 5]);
    }
}
