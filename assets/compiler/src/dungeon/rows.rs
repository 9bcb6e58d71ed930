//! A map's rows as its author sees them, whatever blanks an editor has left around them.

use toml::Spanned;

use crate::source::Written;

/// Each row with its line. Blanks that `has_meaning` are letters like any other.
pub(super) fn rows<'s>(
    map: Written<'s, Spanned<String>>,
    has_meaning: impl Fn(char) -> bool,
) -> Vec<(usize, &'s str)> {
    let is_blank = |letter: char| letter.is_whitespace() && !has_meaning(letter);
    // TOML drops the line break after the opening quotes only if it follows them at once.
    let skipped = usize::from(map.file.opens_with_blanks(map.item));
    let lines = map.item.get_ref().lines().skip(skipped);
    let mut rows: Vec<_> = lines.map(|row| row.trim_end_matches(is_blank)).collect();
    while rows.last() == Some(&"") {
        rows.pop();
    }
    let tabs = |row: &&str| row.chars().take_while(|&it| it == '\t' && is_blank(it)).count();
    let indent = rows.iter().filter(|row| !row.is_empty()).map(tabs).min().unwrap_or(0);
    let lines = map.file.lines_of_rows(map.item).skip(skipped);
    lines.zip(rows.into_iter().map(|row| row.get(indent..).unwrap_or_default())).collect()
}
