//! Loot profiles: reading them, and which rule takes an item.

mod class;
mod colour;
mod find;
mod pattern;
mod requirement;

use std::{fmt, str::FromStr, sync::Arc};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use self::find::{Find, Looter};
use self::{
    pattern::Patterns,
    requirement::{Doubt, Requirement},
};
use crate::lines::{Lines, Mistake};

/// Copies share their rules. In JSON it is the text of its file.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Profile {
    text: Arc<str>,
    version: u32,
    rules: Arc<[Rule]>,
}

pub struct Rule {
    pub name: String,
    pub action: Action,
    requirements: Vec<Requirement>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Leave,
    Keep,
    Salvage,
    Sell,
    /// Until so many are held.
    KeepUpTo(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// By its place in the profile.
    Rule(usize),
    NoRule,
    /// Only an appraisal can tell.
    Appraise,
    /// A pattern of this rule ran past its limit.
    TooSlow(usize),
}

impl Profile {
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    pub fn looks_at_colours(&self) -> bool {
        self.rules
            .iter()
            .flat_map(|it| &it.requirements)
            .any(|it| matches!(it, Requirement::Colour(_)))
    }

    /// The first rule whose requirements all hold.
    pub fn decide(&self, find: &Find, looter: &Looter) -> Decision {
        for (index, rule) in self.rules.iter().enumerate().filter(|(_, it)| it.is_enabled()) {
            let mut results = rule.requirements.iter().map(|it| it.holds(find, looter));
            // One that fails settles it, whatever is in doubt before it.
            let outcome = results.try_fold(None, |doubt, result| match result {
                Ok(holds) => holds.then_some(doubt),
                Err(new) => Some(doubt.max(Some(new))),
            });
            match outcome {
                None => {}
                Some(None) => return Decision::Rule(index),
                Some(Some(Doubt::Unappraised)) => return Decision::Appraise,
                Some(Some(Doubt::TooSlow)) => return Decision::TooSlow(index),
            }
        }
        Decision::NoRule
    }

    /// What `waygate automation check` prints.
    pub fn summary(&self) -> Value {
        json!({
            "version": self.version,
            "rules": self.rules.len(),
            "requirements": self.rules.iter().map(|it| it.requirements.len()).sum::<usize>(),
            "first_rule": self.rules.first().map(|it| &it.name),
            "last_rule": self.rules.last().map(|it| &it.name),
        })
    }
}

impl Rule {
    pub fn is_enabled(&self) -> bool {
        !self.requirements.iter().any(|it| matches!(it, Requirement::Always(false)))
    }

    fn read(lines: &mut Lines, version: u32, patterns: &mut Patterns) -> Result<Self, Mistake> {
        let name = types::plain_text(lines.text("a rule's name")?);
        if version == 1 {
            lines.text("a rule's expression")?;
        }
        let (action, kinds) = lines.value("a rule's priority;action;type;…", |text| {
            let numbers = text.split(';').map(|it| it.trim().parse::<i32>().ok());
            match &numbers.collect::<Option<Vec<_>>>()?[..] {
                [_priority, action @ 0..=10, kinds @ ..] => Some((*action, kinds.to_vec())),
                _ => None,
            }
        })?;
        let action = match action {
            1 => Action::Keep,
            2 => Action::Salvage,
            3 => Action::Sell,
            10 => Action::KeepUpTo(lines.whole("a count to keep")?),
            _ => Action::Leave,
        };
        let requirements = kinds.into_iter().map(|kind| {
            let length = (version == 1).then(|| lines.whole("a length")).transpose()?;
            match (Requirement::read(kind, lines, patterns)?, length) {
                (Some(known), _) => Ok(known),
                (None, Some(length)) => skip(lines, length).map(|()| Requirement::Always(false)),
                (None, None) => Err(lines.mistake(format!("no requirement is of type {kind}"))),
            }
        });
        Ok(Self { name, action, requirements: requirements.collect::<Result<_, _>>()? })
    }
}

/// A length counts two characters for each line end, whatever the file has.
fn skip(lines: &mut Lines, mut length: usize) -> Result<(), Mistake> {
    while length > 0 {
        length = length.saturating_sub(lines.text("the end of a block")?.chars().count() + 2);
    }
    Ok(())
}

/// Blocks are checked, and not used. The known one is read by lines, since its length may be wrong.
fn skip_block(lines: &mut Lines) -> Result<(), Mistake> {
    let (name, length) = (lines.text("a block's name")?, lines.whole("a block's length")?);
    if name != "SalvageCombine" {
        return skip(lines, length);
    }
    lines.whole::<u32>("a version")?;
    lines.text("the ranges of workmanship")?;
    for _table in 0..2 {
        if lines.peek().is_some_and(|line| line.trim().parse::<u32>().is_ok()) {
            for _ in 0..lines.whole::<u32>("a count")? {
                lines.whole::<i32>("a material")?;
                lines.text("a material's setting")?;
            }
        }
    }
    Ok(())
}

impl FromStr for Profile {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        let (lines, patterns) = (&mut Lines::new(text), &mut Patterns::default());
        let mut version = 0;
        if lines.peek().is_some_and(|line| line.trim() == "UTL") {
            lines.text("")?;
            version = lines.value("version 1", |it| (it == "1").then_some(1))?;
        }
        let count: u32 = lines.whole("a count of rules")?;
        let rules = (0..count).map(|_| Rule::read(lines, version, patterns));
        let rules = rules.collect::<Result<_, _>>()?;
        while !lines.is_finished() {
            skip_block(lines)?;
        }
        Ok(Self { text: text.into(), version, rules })
    }
}

impl TryFrom<String> for Profile {
    type Error = Mistake;

    fn try_from(text: String) -> Result<Self, Mistake> {
        text.parse()
    }
}

impl From<Profile> for String {
    fn from(profile: Profile) -> Self {
        profile.text.to_string()
    }
}

impl PartialEq for Profile {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl fmt::Debug for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Profile({} rules)", self.rules.len())
    }
}
