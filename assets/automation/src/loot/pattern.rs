//! Regular expressions with look-ahead, which can take for ever unless they are bounded.

use std::{collections::BTreeMap, sync::Arc};

use fancy_regex::{Regex, RegexBuilder};

use crate::lines::{Lines, Mistake};

const MAX_BACKTRACKS: usize = 20_000;
const MAX_COMPILED_BYTES: usize = 256 << 10;
const MAX_PATTERN_BYTES: usize = 4096;
const MAX_PATTERNS: usize = 5000;
/// Only so much of a text is searched.
const MAX_TEXT_BYTES: usize = 2000;

#[derive(Clone)]
pub(super) struct Pattern(Arc<Regex>);

impl Pattern {
    /// `None` if it ran past its limit.
    pub(super) fn finds(&self, text: &str) -> Option<bool> {
        self.0.is_match(&text[..text.floor_char_boundary(MAX_TEXT_BYTES)]).ok()
    }

    pub(super) fn is_blank(&self) -> bool {
        self.0.as_str().trim().is_empty()
    }
}

/// Profiles repeat their patterns, and each is compiled once.
#[derive(Default)]
pub(super) struct Patterns(BTreeMap<String, Pattern>);

impl Patterns {
    pub(super) fn read(&mut self, lines: &mut Lines) -> Result<Pattern, Mistake> {
        let text = lines.text("a pattern")?;
        if let Some(known) = self.0.get(text) {
            return Ok(known.clone());
        }
        if self.0.len() == MAX_PATTERNS || text.len() > MAX_PATTERN_BYTES {
            let limits = format!("{MAX_PATTERNS} patterns of {MAX_PATTERN_BYTES} bytes");
            return Err(lines.mistake(format!("a profile may have {limits}")));
        }
        let mut builder = RegexBuilder::new(text);
        builder.backtrack_limit(MAX_BACKTRACKS).delegate_size_limit(MAX_COMPILED_BYTES);
        let regex = builder.build().map_err(|why| lines.mistake(format!("bad pattern: {why}")))?;
        Ok(self.0.entry(text.to_owned()).or_insert(Pattern(regex.into())).clone())
    }
}
