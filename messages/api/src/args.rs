//! Rows of the table of commands, and how each takes its arguments.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use crate::{Refusal, Target};

const QUOTES: [char; 3] = ['"', '“', '”'];

/// One way of typing a command.
pub(crate) struct Row<C> {
    /// Its leading lower-case words are its name. A `/` marks one of the game's chat commands.
    pub(crate) usage: &'static str,
    pub(crate) help: &'static str,
    pub(crate) aliases: &'static [&'static str],
    pub(crate) parse: fn(&mut Args) -> Result<C, Refusal>,
}

impl<C> Row<C> {
    pub(crate) const fn new(
        usage: &'static str,
        help: &'static str,
        parse: fn(&mut Args) -> Result<C, Refusal>,
    ) -> Self {
        Self { usage, help, aliases: &[], parse }
    }

    pub(crate) const fn also(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }
}

/// What follows a command's name. Every error ends with the command's usage.
pub(crate) struct Args<'a> {
    usage: &'static str,
    rest: &'a str,
}

/// The first word, and what follows it.
pub fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

impl<'a> Args<'a> {
    pub(crate) fn new(usage: &'static str, rest: &'a str) -> Self {
        Self { usage, rest: rest.trim() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub(crate) fn optional(&mut self) -> Option<String> {
        let word;
        (word, self.rest) = split_word(self.rest);
        (!word.is_empty()).then(|| word.to_owned())
    }

    pub(crate) fn word(&mut self) -> Result<String, Refusal> {
        self.optional().ok_or_else(|| self.missing())
    }

    /// A word, or several in double quotes.
    pub(crate) fn quoted_word(&mut self) -> Result<String, Refusal> {
        let quoted = self.rest.strip_prefix('"').and_then(|rest| rest.split_once('"'));
        let Some((words, rest)) = quoted else { return self.word() };
        self.rest = rest.trim();
        Ok(words.to_owned())
    }

    pub(crate) fn parse<T: FromStr<Err: Display>>(&mut self) -> Result<T, Refusal> {
        self.word()?.parse().map_err(|error| self.error(error))
    }

    /// Any finite number.
    pub(crate) fn number(&mut self) -> Result<f64, Refusal> {
        let word = self.word()?;
        let number = word.parse().ok().filter(|&number: &f64| (number as f32).is_finite());
        number.ok_or_else(|| self.error(format!("{word:?} is not a number")))
    }

    pub(crate) fn number_in(&mut self, range: RangeInclusive<f64>) -> Result<f64, Refusal> {
        let (number, (least, most)) = (self.number()?, range.clone().into_inner());
        let outside = || self.error(format!("{number} is not from {least} to {most}"));
        range.contains(&number).then_some(number).ok_or_else(outside)
    }

    /// Whether the next word is the first of these two. It must be one of them.
    pub(crate) fn either(&mut self, yes: &str, no: &str) -> Result<bool, Refusal> {
        match self.word()?.to_lowercase() {
            word if word == yes || word == no => Ok(word == yes),
            word => Err(self.error(format!("{word:?} is neither {yes} nor {no}"))),
        }
    }

    /// The rest of the line, as typed.
    pub(crate) fn text(&mut self) -> Result<String, Refusal> {
        match std::mem::take(&mut self.rest) {
            "" => Err(self.missing()),
            text => Ok(text.to_owned()),
        }
    }

    /// The rest of the line, without the quotes that people put around names with spaces.
    pub(crate) fn name(&mut self) -> Result<String, Refusal> {
        self.text().map(|text| text.trim_matches(QUOTES).to_owned())
    }

    pub(crate) fn target(&mut self) -> Result<Target, Refusal> {
        self.name().map(Target::Name)
    }

    /// A name that may be followed by a count. A name that ends in a number must be quoted.
    pub(crate) fn counted(&mut self) -> Result<(String, Option<u32>), Refusal> {
        let is_number =
            |word: &str| word.parse::<f64>().is_ok() && word.ends_with(char::is_numeric);
        let last = self.rest.rsplit_once(char::is_whitespace).filter(|(_, word)| is_number(word));
        let Some((name, word)) = last else { return Ok((self.name()?, None)) };
        let count = word.parse().ok().filter(|&count| count > 0);
        let count = count.ok_or_else(|| self.error(format!("{word:?} is not a count")))?;
        self.rest = name.trim();
        Ok((self.name()?, Some(count)))
    }

    pub(crate) fn counted_target(&mut self) -> Result<(Target, Option<u32>), Refusal> {
        self.counted().map(|(name, count)| (Target::Name(name), count))
    }

    /// Splits off what comes before the last `keyword` that is not in quotes.
    pub(crate) fn before(&mut self, keyword: &str) -> Option<Self> {
        let (rest, spaced) = (self.rest, format!(" {keyword} "));
        let is_unquoted = |&at: &usize| rest[..at].matches(QUOTES).count().is_multiple_of(2);
        let at =
            rest.to_ascii_lowercase().rmatch_indices(&spaced).map(|it| it.0).find(is_unquoted)?;
        self.rest = rest[at + spaced.len()..].trim();
        Some(Self::new(self.usage, &rest[..at]))
    }

    /// As [`Self::before`], where the keyword must be there.
    pub(crate) fn until(&mut self, keyword: &str) -> Result<Self, Refusal> {
        self.before(keyword).ok_or_else(|| self.missing())
    }

    /// Takes all the rest, as parts between commas that are not in quotes.
    pub(crate) fn list(&mut self) -> Vec<Self> {
        let mut is_quoted = false;
        let parts = std::mem::take(&mut self.rest).split(|letter| {
            is_quoted ^= QUOTES.contains(&letter);
            letter == ',' && !is_quoted
        });
        parts.map(|part| Self::new(self.usage, part)).collect()
    }

    pub(crate) fn end(&self) -> Result<(), Refusal> {
        match self.rest {
            "" => Ok(()),
            extra => Err(self.error(format!("{extra:?} was not expected"))),
        }
    }

    pub(crate) fn missing(&self) -> Refusal {
        self.error("an argument is missing")
    }

    pub(crate) fn error(&self, cause: impl Display) -> Refusal {
        Refusal::Usage { cause: cause.to_string(), usage: self.usage.to_owned() }
    }
}
