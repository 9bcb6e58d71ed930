//! Names and chat as they survive the trip back from a server, which writes Windows-1252.

use crate::as_received;

/// With one space between words and none around them.
pub fn tidy(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The same for every way of typing one name. ACE marks an admin's characters with a plus.
pub fn key(name: &str) -> String {
    tidy(name.trim().trim_start_matches('+')).to_lowercase()
}

/// Whatever has the name typed or, failing that, has a name that a client would show the same.
pub fn find_all<'a, T>(named: impl IntoIterator<Item = (&'a str, T)>, typed: &str) -> Vec<T> {
    let shown = |name: &str| key(&as_received(&tidy(name)));
    let (whole, as_shown) = (key(typed), shown(typed));
    let (mut exact, mut alike) = (Vec::new(), Vec::new());
    for (name, it) in named {
        // Two names that are both known in full are alike only if they are equal.
        if key(name) == whole {
            exact.push(it);
        } else if (name.contains('?') || typed.contains('?')) && shown(name) == as_shown {
            alike.push(it);
        }
    }
    if exact.is_empty() { alike } else { exact }
}

/// The first of [`find_all`].
pub fn find<'a, T>(named: impl IntoIterator<Item = (&'a str, T)>, typed: &str) -> Option<T> {
    find_all(named, typed).into_iter().next()
}

/// Refuses a new name that would come back changed. The error is a clause, with no full stop.
pub fn check_name(name: &str) -> Result<(), String> {
    first_lost(name).map_or(Ok(()), |lost| Err(format!("a name cannot have {}", explain(lost))))
}

/// Refuses chat that its hearers could not read.
pub fn check_text(text: &str) -> Result<(), String> {
    let refusal = |lost| format!("That was not sent: chat cannot have {}.", explain(lost));
    first_lost(text).map(refusal).map_or(Ok(()), Err)
}

/// The first letter that Windows-1252 lacks.
pub fn first_lost(text: &str) -> Option<char> {
    text.chars().zip(as_received(text).chars()).find(|(sent, got)| sent != got).map(|pair| pair.0)
}

fn explain(lost: char) -> String {
    format!(
        "\"{}\" in it, since the game carries only Western European letters (Windows-1252)",
        lost.escape_debug()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_however_it_was_typed_or_shown() {
        let names = ["Two Words", "+Élise", "Łucja", "Żucja", "?ukasz"];
        for (typed, found) in [
            (" two \u{A0}WORDS", vec![0]),
            ("éLISE", vec![1]),
            ("żucja", vec![3]),
            ("?ucja", vec![2, 3]),
            ("Łukasz", vec![4]),
            ("Śucja", vec![]),
            ("Lukasz", vec![]),
        ] {
            assert_eq!(find_all(names.into_iter().zip(0..), typed), found, "{typed}");
        }
    }

    #[test]
    fn only_what_would_arrive_changed_is_refused() {
        assert_eq!(check_text("Œufs “à la coque” – 5 €?"), Ok(()));
        assert!(check_text("hello 🙂").unwrap_err().contains("\"🙂\""));
        assert!(check_name("Łucja").unwrap_err().starts_with("a name cannot have \"Ł\""));
    }
}
