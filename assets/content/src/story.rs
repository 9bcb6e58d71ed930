//! Quests, and the scenes that they are made of.
//!
//! All that a character has done is a set of flags. Playing a scene sets the scene's own.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use types::Position;

use crate::goods::Lot;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Story {
    pub quests: Vec<Quest>,
    /// Those that belong to no quest.
    pub scenes: Vec<Scene>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quest {
    /// It begins once these flags are set.
    pub after: Vec<String>,
    pub stages: Vec<Stage>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    /// Its entry in the files' table of contracts. A stage with none is not in the journal.
    pub contract: Option<u32>,
    pub scene: Scene,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub flag: String,
    /// It does not set its flag, so it plays whenever its condition holds.
    pub repeats: bool,
    pub condition: Condition,
    pub trigger: Trigger,
    pub outcome: Outcome,
    /// With one, the scene has been played only once the player has answered.
    pub choice: Option<Choice>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Condition {
    /// Flags that must all be set, and flags of which none may be.
    pub after: Vec<String>,
    pub before: Vec<String>,
    /// The same for kinds of item.
    pub carries: Vec<String>,
    pub lacks: Vec<String>,
}

/// People and things are named in lower case, and items and monsters by their keys.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    Talk(String),
    Give {
        lot: Lot,
        to: String,
    },
    Kill {
        monster: String,
        count: u32,
    },
    /// A thing in the world, or an item.
    Use(String),
    Arrive {
        at: Position,
        within: f32,
    },
    Carry(Lot),
    Wield(String),
    Cast(u32),
    /// A gate.
    Build,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub question: String,
    pub yes: Outcome,
    /// With none, the question can be asked again.
    pub no: Option<Outcome>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Outcome {
    pub narrates: Vec<String>,
    /// Told by `speaker`. In both, `{player}` stands for the player's name.
    pub says: Vec<String>,
    pub speaker: String,
    pub gives: Vec<Lot>,
    pub takes: Vec<Lot>,
    pub experience: u32,
    pub title: Option<u32>,
    pub teaches: Vec<u32>,
    pub sets: Vec<String>,
    pub clears: Vec<String>,
    /// Each is a hidden gate's name, with a bit for each of its glyphs.
    pub reveals: Vec<(String, u8)>,
    /// Locks, whose doors open now, and from now on for this character.
    pub opens: Vec<String>,
    /// Ambushes.
    pub summons: Vec<String>,
    /// Monsters, whose shields drop for a time.
    pub exposes: Vec<String>,
    pub heals: bool,
}

/// What a townsperson says in place of its greetings, once the story has come so far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LaterGreetings {
    pub after: Vec<String>,
    pub says: Vec<String>,
}

/// A character, as the story sees it.
#[derive(Clone, Copy)]
pub struct Progress<'a> {
    pub flags: &'a BTreeSet<String>,
    pub has_item: &'a dyn Fn(&str) -> bool,
}

impl Progress<'_> {
    pub fn is_after(self, flags: &[String]) -> bool {
        flags.iter().all(|it| self.flags.contains(it))
    }

    fn allows(self, scene: &Scene) -> bool {
        let Condition { after, before, carries, lacks } = &scene.condition;
        !self.flags.contains(&scene.flag)
            && self.is_after(after)
            && !before.iter().any(|it| self.flags.contains(it))
            && carries.iter().all(|it| (self.has_item)(it))
            && !lacks.iter().any(|it| (self.has_item)(it))
    }
}

impl Quest {
    /// The first stage whose condition holds, beyond the last that has been played.
    pub fn current(&self, progress: Progress<'_>) -> Option<&Stage> {
        let played = self.stages.iter().rposition(|it| progress.flags.contains(&it.scene.flag));
        let has_begun = played.is_some() || progress.is_after(&self.after);
        let ahead = &self.stages[played.map_or(0, |last| last + 1)..];
        ahead.iter().find(|it| has_begun && progress.allows(&it.scene))
    }
}

impl Story {
    /// Those that their triggers would play now, the quests' first.
    pub fn open_scenes<'s>(&'s self, progress: Progress<'_>) -> impl Iterator<Item = &'s Scene> {
        let stages =
            self.quests.iter().filter_map(move |quest| Some(&quest.current(progress)?.scene));
        stages.chain(self.scenes.iter().filter(move |it| progress.allows(it)))
    }

    pub fn all_scenes(&self) -> impl Iterator<Item = &Scene> {
        self.quests.iter().flat_map(|it| &it.stages).map(|it| &it.scene).chain(&self.scenes)
    }
}

impl Scene {
    pub fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        let answers = self.choice.iter().flat_map(|it| [&it.yes].into_iter().chain(&it.no));
        [&self.outcome].into_iter().chain(answers)
    }
}
