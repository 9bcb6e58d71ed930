//! A world's quests and scenes, and the contracts by which clients know the quests' stages.

mod scenes;
mod subjects;

use content::{
    Content,
    story::{Quest, Stage, Story, Trigger},
};
use dat::{Contract, Frame};

use rules::tables::{CONTRACT_STAGE_FLAG, STAGE_PREFIX};
use scenes::SceneCompiler;
use subjects::Subjects;
use types::Position;

use crate::{
    context::CompileContext,
    error::{Result, Warnings},
    flags,
    source::{Source, Written, key_of, story as written},
    tables::text,
};

/// Beyond the ids that a source may give its own contracts.
const FIRST_CONTRACT: u32 = 40_000;

pub(crate) fn compile(
    source: &Source,
    content: &Content,
    context: &mut CompileContext,
) -> Result<Story> {
    let mut compiler =
        SceneCompiler { context, subjects: Subjects::of(content), warnings: Warnings::new() };
    let (mut story, mut contracts) = (Story::default(), Vec::new());
    for quest in source.all(|it| &it.quest) {
        let stages = (0..quest.stage.len())
            .map(|index| stage(&mut compiler, quest, index, &mut contracts))
            .collect::<Result<_>>()?;
        story.quests.push(Quest {
            after: compiler.context.flags.find(quest.part(|it| &it.after))?,
            stages,
        });
    }
    for scene in source.all(|it| &it.scene) {
        if let Some(key) = scene.each(|it| it.goal.iter().chain(&it.mark)).next() {
            return Err(key.mistake("only a quest's stage has a `goal` and a `mark`"));
        }
        story.scenes.push(compiler.scene(scene, key_of(scene.name.get_ref()))?.0);
    }
    let warnings = compiler.warnings;
    context.warnings.extend(warnings);
    context.tables.contracts.extend(contracts.into_iter().map(|it| (it.key, it)));
    Ok(story)
}

fn stage(
    compiler: &mut SceneCompiler,
    quest: Written<written::Quest>,
    index: usize,
    contracts: &mut Vec<Contract>,
) -> Result<Stage> {
    let written = quest.part(|it| &it.stage[index]);
    let (name, (scene, place)) = (
        written.part(|it| &it.name),
        compiler.scene(written, flags::of_stage(&quest.name, &written))?,
    );
    let is_last = index + 1 == quest.stage.len();
    if is_last && (scene.repeats || scene.condition != Default::default()) {
        return Err(
            name.mistake("a quest's last stage ends it, so it has neither `if` nor `repeats`")
        );
    }
    let Some(goal) = written.each(|it| &it.goal).next() else {
        let is_offer = index == 0 && !is_last;
        return is_offer.then_some(Stage { contract: None, scene }).ok_or_else(|| {
            name.mistake("a stage needs a `goal`, unless it is a first one that offers its quest")
        });
    };
    let mark = written
        .each(|it| &it.mark)
        .next()
        .map(|it| compiler.subjects.places.find(it))
        .transpose()?;
    let key = FIRST_CONTRACT + contracts.len() as u32;
    let mut contract = Contract {
        key,
        version: 1,
        key_again: key,
        name: text(quest.part(|it| &it.name))?,
        description: text(goal)?,
        progress: if let Trigger::Kill { count: count @ 2.., .. } = scene.trigger {
            format!("%d of {count}")
        } else {
            String::new()
        },
        area: mark.map_or(place, |it| it.1).map(area).unwrap_or_default(),
        ..Contract::default()
    };
    contract.quest_flags[CONTRACT_STAGE_FLAG] = format!("{STAGE_PREFIX}{}", text(name)?);
    contracts.push(contract);
    Ok(Stage { contract: Some(key), scene })
}

fn area(at: Position) -> dat::Place {
    dat::Place { cell: at.cell.0, frame: Frame { origin: at.point, orientation: at.rotation } }
}
