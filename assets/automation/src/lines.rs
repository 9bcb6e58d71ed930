//! Both formats hold one value a line.

use std::{iter::Peekable, str::FromStr};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Mistake {
    pub line: usize,
    pub cause: String,
}

pub(crate) struct Lines<'a> {
    lines: Peekable<std::str::Lines<'a>>,
    number: usize,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { lines: text.lines().peekable(), number: 0 }
    }

    /// Whether only blank lines are left.
    pub(crate) fn is_finished(&self) -> bool {
        self.lines.clone().all(|line| line.trim().is_empty())
    }

    pub(crate) fn peek(&mut self) -> Option<&'a str> {
        self.lines.peek().copied()
    }

    pub(crate) fn text(&mut self, what: &str) -> Result<&'a str, Mistake> {
        self.number += 1;
        self.lines.next().ok_or_else(|| self.mistake(format!("the file ends before {what}")))
    }

    pub(crate) fn whole<T: FromStr>(&mut self, what: &str) -> Result<T, Mistake> {
        self.value(what, |text| text.parse().ok())
    }

    pub(crate) fn real(&mut self, what: &str) -> Result<f64, Mistake> {
        self.value(what, real)
    }

    pub(crate) fn flag(&mut self, what: &str) -> Result<bool, Mistake> {
        self.value(what, |text| text.to_ascii_lowercase().parse().ok())
    }

    pub(crate) fn value<T>(
        &mut self,
        what: &str,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, Mistake> {
        let text = self.text(what)?;
        read(text.trim()).ok_or_else(|| {
            self.mistake(format!("{:?} is not {what}", text.chars().take(40).collect::<String>()))
        })
    }

    /// In the line that was read last.
    pub(crate) fn mistake(&self, cause: impl Into<String>) -> Mistake {
        Mistake { line: self.number, cause: cause.into() }
    }
}

pub(crate) fn real(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}
