//! Takes a command's arguments one by one. Every error ends with the command's usage.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

pub(super) struct Args {
    usage: &'static str,
    rest: String,
}

pub(super) fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

impl Args {
    pub(super) fn new(usage: &'static str, rest: &str) -> Self {
        Self { usage, rest: rest.trim().to_owned() }
    }

    pub(super) fn optional(&mut self) -> Option<String> {
        let line = std::mem::take(&mut self.rest);
        let (word, rest) = split_word(&line);
        rest.clone_into(&mut self.rest);
        (!word.is_empty()).then(|| word.to_owned())
    }

    pub(super) fn word(&mut self) -> Result<String, String> {
        self.optional().ok_or_else(|| self.error("an argument is missing"))
    }

    /// A word, or several in double quotes.
    pub(super) fn quoted_word(&mut self) -> Result<String, String> {
        let quoted = self.rest.strip_prefix('"').and_then(|rest| rest.split_once('"'));
        let Some((words, rest)) = quoted else { return self.word() };
        let words = words.to_owned();
        self.rest = rest.trim().to_owned();
        Ok(words)
    }

    pub(super) fn parse<T: FromStr<Err: Display>>(&mut self) -> Result<T, String> {
        self.word()?.parse().map_err(|error| self.error(error))
    }

    /// Any finite number.
    pub(super) fn number(&mut self) -> Result<f64, String> {
        let word = self.word()?;
        let number = word.parse().ok().filter(|&number: &f64| (number as f32).is_finite());
        number.ok_or_else(|| self.error(format!("{word:?} is not a number")))
    }

    pub(super) fn number_in(&mut self, range: RangeInclusive<f64>) -> Result<f64, String> {
        match self.number()? {
            number if range.contains(&number) => Ok(number),
            number => Err(self.error(format!(
                "{number} is not from {} to {}",
                range.start(),
                range.end()
            ))),
        }
    }

    /// Whether the next word is the first of these two. It must be one of them.
    pub(super) fn either(&mut self, yes: &str, no: &str) -> Result<bool, String> {
        match self.word()?.to_lowercase() {
            word if word == yes || word == no => Ok(word == yes),
            word => Err(self.error(format!("{word:?} is neither {yes} nor {no}"))),
        }
    }

    /// The rest of the line, as typed.
    pub(super) fn text(self) -> Result<String, String> {
        if self.rest.is_empty() { Err(self.error("an argument is missing")) } else { Ok(self.rest) }
    }

    /// The rest of the line, without the quotes that people put around names with spaces.
    pub(super) fn name(self) -> Result<String, String> {
        self.text().map(|text| text.trim_matches(['"', '“', '”']).to_owned())
    }

    pub(super) fn end(&self) -> Result<(), String> {
        match self.rest.as_str() {
            "" => Ok(()),
            extra => Err(self.error(format!("{extra:?} was not expected"))),
        }
    }

    pub(super) fn error(&self, cause: impl Display) -> String {
        format!("{cause} (usage: {})", self.usage)
    }
}
