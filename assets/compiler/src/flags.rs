//! The flags that a source's conditions may name.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    error::Result,
    source::{Name, Source, Written, key_of, story::Scene},
};

/// A host looks through the scenes at each step that a player takes.
const MAX_FLAGS: usize = 2000;

#[derive(Default)]
pub(crate) struct Flags {
    /// By the name that is written. A quest's name stands for the flag of its last stage.
    all: BTreeMap<String, String>,
    /// Those that scenes set and clear, as opposed to scenes' own.
    free: BTreeSet<String>,
}

pub(crate) fn of_stage(quest: &Name, stage: &Scene) -> String {
    format!("{}/{}", key_of(quest.get_ref()), key_of(stage.name.get_ref()))
}

impl Flags {
    pub(crate) fn of(source: &Source) -> Result<Self> {
        let mut flags = Self::default();
        for quest in source.all(|it| &it.quest) {
            let name = quest.part(|it| &it.name);
            let last = quest
                .stage
                .last()
                .ok_or_else(|| name.mistake("a quest needs a [[quest.stage]]"))?;
            flags.add(name, key_of(name.get_ref()), of_stage(&name, last))?;
            for stage in quest.each(|it| &it.stage) {
                flags.add(
                    stage.part(|it| &it.name),
                    of_stage(&name, &stage),
                    of_stage(&name, &stage),
                )?;
            }
        }
        for name in source.all(|it| &it.scene).map(|it| it.part(|it| &it.name)) {
            flags.add(name, key_of(name.get_ref()), key_of(name.get_ref()))?;
        }
        let scenes = source
            .all(|it| &it.quest)
            .flat_map(|it| it.each(|it| &it.stage))
            .chain(source.all(|it| &it.scene));
        let outcomes =
            scenes.flat_map(|it| it.each(|it| [&it.then].into_iter().chain(&it.yes).chain(&it.no)));
        for name in outcomes.flat_map(|it| it.each(|it| &it.sets)) {
            if flags.free.insert(key_of(name.get_ref())) {
                flags.add(name, key_of(name.get_ref()), key_of(name.get_ref()))?;
            }
        }
        Ok(flags)
    }

    pub(crate) fn find(&self, names: Written<Vec<Name>>) -> Result<Vec<String>> {
        let find = |name: Written<Name>| {
            let flag = self.all.get(&key_of(name.get_ref())).cloned();
            flag.ok_or_else(|| {
                name.unknown("quest, stage, scene or flag", name.get_ref(), self.all.keys())
            })
        };
        names.each(|it| it).map(find).collect()
    }

    /// A scene's own flag cannot be cleared, so no two scenes can set each other off for ever.
    pub(super) fn find_free(&self, names: Written<Vec<Name>>) -> Result<Vec<String>> {
        let find = |name: Written<Name>| {
            let flag = self.free.get(&key_of(name.get_ref())).cloned();
            flag.ok_or_else(|| name.unknown("flag that a scene `sets`", name.get_ref(), &self.free))
        };
        names.each(|it| it).map(find).collect()
    }

    fn add(&mut self, at: Written<Name>, name: String, flag: String) -> Result<()> {
        at.limit("characters in a name", at.get_ref().chars().count(), crate::source::MAX_NAME)?;
        at.limit("quests, stages, scenes and flags", self.all.len() + 1, MAX_FLAGS)?;
        if at.get_ref().trim().is_empty() || at.get_ref().contains(['/', ':']) {
            return Err(at.mistake("this needs a name, with no `/` or `:` in it"));
        }
        match self.all.insert(name, flag) {
            Some(_) => Err(at.mistake(format!(
                "a quest, stage, scene or flag is already named {:?}",
                at.get_ref()
            ))),
            None => Ok(()),
        }
    }
}
