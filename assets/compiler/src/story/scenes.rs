//! Turns one stage or scene into what the host plays.

use content::{
    Lot,
    story::{Choice, Condition, Outcome, Scene, Trigger},
};
use toml::Spanned;
use types::Position;

use super::subjects::Subjects;
use crate::{
    context::CompileContext,
    error::{Result, Warnings},
    goods, lint,
    source::{Name, Written, goods as lots, key_of, story as written, with_player},
    tables::{spell_named, text, title_named},
};

const USUAL_ARRIVAL_DISTANCE: f32 = 8.0;
const MAX_LINES: usize = 20;

pub(super) struct SceneCompiler<'a> {
    pub context: &'a CompileContext,
    pub subjects: Subjects,
    pub warnings: Warnings,
}

impl SceneCompiler<'_> {
    /// With where its trigger is to be found.
    pub(super) fn scene(
        &mut self,
        written: Written<written::Scene>,
        flag: String,
    ) -> Result<(Scene, Option<Position>)> {
        let (name, (trigger, place)) = (written.part(|it| &it.name), self.trigger(written)?);
        if written.repeats
            && matches!(trigger, Trigger::Arrive { .. } | Trigger::Carry(_) | Trigger::Wield(_))
        {
            return Err(name.mistake("a scene that `repeats` needs a deed: `arrive`, `carry` and `wield` would never stop"));
        }
        let person = written.item.talk.as_ref().or(written.item.to.as_ref());
        let outcome = self.outcome(written.part(|it| &it.then), person, name)?;
        let choice = self.choice(written, person)?;
        let only_words = Outcome {
            narrates: outcome.narrates.clone(),
            says: outcome.says.clone(),
            speaker: outcome.speaker.clone(),
            ..Outcome::default()
        };
        if choice.is_some()
            && (outcome != only_words || !matches!(trigger, Trigger::Talk(_) | Trigger::Use(_)))
        {
            return Err(name.mistake("a scene that `asks` begins with `talk` or `use`, and has all but its words under `yes` and `no`"));
        }
        let condition = self.condition(written.part(|it| &it.condition))?;
        Ok((Scene { flag, repeats: written.repeats, condition, trigger, outcome, choice }, place))
    }

    fn trigger(&self, written: Written<written::Scene>) -> Result<(Trigger, Option<Position>)> {
        let (Subjects { people, usables, monsters, places, .. }, items) =
            (&self.subjects, &self.context.items);
        let key = |pick: fn(&written::Scene) -> &Option<Name>| written.each(pick).next();
        let mut triggers = Vec::new();
        for person in key(|it| &it.talk).into_iter().map(|it| people.find(it)) {
            triggers.push(person.map(|(person, at)| (Trigger::Talk(person), at))?);
        }
        for lot in written.each(|it| &it.give) {
            let (to, at) = people.find(
                key(|it| &it.to)
                    .ok_or_else(|| lot.mistake("`give` needs `to`, which names a person"))?,
            )?;
            triggers.push((Trigger::Give { lot: self.lot(lot)?, to }, at));
        }
        for monster in written.each(|it| &it.kill) {
            let (monster, at) = monsters.find(monster)?;
            triggers.push((
                Trigger::Kill { monster, count: written.count.map_or(1, |it| it.0 as u32) },
                at,
            ));
        }
        for thing in written.each(|it| &it.uses) {
            triggers.push(usables.find(thing).map(|(thing, at)| (Trigger::Use(thing), at))?);
        }
        for place in written.each(|it| &it.arrive) {
            let (at, within) =
                (places.find(place)?.1, written.within.map_or(USUAL_ARRIVAL_DISTANCE, |it| it.0));
            triggers.push((Trigger::Arrive { at: at.unwrap_or_default(), within }, at));
        }
        for lot in written.each(|it| &it.carry) {
            triggers.push((Trigger::Carry(self.lot(lot)?), None));
        }
        for item in written.each(|it| &it.wield) {
            triggers.push((Trigger::Wield(goods::named(items, item)?.0), None));
        }
        for spell in written.each(|it| &it.cast) {
            triggers.push((Trigger::Cast(spell_named(&self.context.tables, spell)?), None));
        }
        triggers.extend(written.build.then_some((Trigger::Build, None)));

        let name = written.part(|it| &it.name);
        let companions = [
            ("to", written.to.is_some(), written.give.is_some()),
            ("count", written.count.is_some(), written.kill.is_some()),
            ("within", written.within.is_some(), written.arrive.is_some()),
        ];
        if let Some((key, ..)) =
            companions.into_iter().find(|&(_, is_set, is_wanted)| is_set && !is_wanted)
        {
            return Err(name.mistake(format!("`{key}` does not go with this scene's other keys")));
        }
        let cause = "a scene needs just one of `talk`, `give`, `kill`, `use`, `arrive`, `carry`, `wield`, `cast` and `build`";
        triggers.pop().filter(|_| triggers.is_empty()).ok_or_else(|| name.mistake(cause))
    }

    fn condition(&self, written: Written<written::Condition>) -> Result<Condition> {
        let CompileContext { flags, items, .. } = self.context;
        let kinds = |names: Written<Vec<Name>>| {
            names.each(|it| it).map(|it| Ok(goods::named(items, it)?.0)).collect::<Result<_>>()
        };
        Ok(Condition {
            after: flags.find(written.part(|it| &it.after))?,
            before: flags.find(written.part(|it| &it.before))?,
            carries: kinds(written.part(|it| &it.carries))?,
            lacks: kinds(written.part(|it| &it.lacks))?,
        })
    }

    fn choice(
        &mut self,
        written: Written<written::Scene>,
        person: Option<&Name>,
    ) -> Result<Option<Choice>> {
        let name = written.part(|it| &it.name);
        let mut answer = |pick: fn(&written::Scene) -> &Option<written::Outcome>| {
            written.each(pick).next().map(|it| self.outcome(it, person, name)).transpose()
        };
        match (written.each(|it| &it.asks).next(), answer(|it| &it.yes)?, answer(|it| &it.no)?) {
            (Some(question), yes, no) => Ok(Some(Choice {
                question: self.line(question)?,
                yes: yes.unwrap_or_default(),
                no,
            })),
            (None, None, None) => Ok(None),
            (None, ..) => Err(name.mistake("`yes` and `no` need a question, in `asks`")),
        }
    }

    fn outcome(
        &mut self,
        written: Written<written::Outcome>,
        person: Option<&Name>,
        scene: Written<Name>,
    ) -> Result<Outcome> {
        let CompileContext { flags, items, tables, .. } = self.context;
        let speaker = written
            .item
            .speaker
            .as_ref()
            .or(person)
            .map(|it| text(written.file.quote(it)))
            .transpose()?;
        if speaker.is_none() && !written.says.is_empty() {
            return Err(
                scene.mistake("nobody is there to say this: add a `speaker`, or use `narrates`")
            );
        }
        if written.reveals.is_none() && !written.glyphs.is_empty() {
            return Err(scene.mistake("`glyphs` needs the gate that it `reveals`"));
        }
        let glyphs = written
            .glyphs
            .iter()
            .map(|it| 1 << (it.get_ref().0 - 1))
            .reduce(|a, b| a | b)
            .unwrap_or(types::gate::Address::ALL_GLYPHS);
        let reveals = written
            .each(|it| &it.reveals)
            .map(|gate| Ok((self.subjects.hidden_gates.find(gate)?.0, glyphs)));
        Ok(Outcome {
            reveals: reveals.collect::<Result<_>>()?,
            narrates: self.lines(written.part(|it| &it.narrates))?,
            says: self.lines(written.part(|it| &it.says))?,
            speaker: speaker.filter(|_| !written.says.is_empty()).unwrap_or_default(),
            gives: goods::lots(items, written.part(|it| &it.gives))?,
            takes: goods::lots(items, written.part(|it| &it.takes))?,
            experience: written.experience.0 as u32,
            title: written
                .each(|it| &it.title)
                .next()
                .map(|it| title_named(tables, it))
                .transpose()?,
            teaches: written
                .each(|it| &it.teaches)
                .map(|it| spell_named(tables, it))
                .collect::<Result<_>>()?,
            sets: written.sets.iter().map(|it| key_of(it.get_ref())).collect(),
            clears: flags.find_free(written.part(|it| &it.clears))?,
            opens: self.subjects.locks.keys(written.part(|it| &it.opens))?,
            summons: self.subjects.ambushes.keys(written.part(|it| &it.summons))?,
            exposes: self.subjects.shielded.keys(written.part(|it| &it.exposes))?,
            heals: written.heals,
        })
    }

    fn lot(&self, written: Written<Spanned<lots::Lot>>) -> Result<Lot> {
        goods::lot(&self.context.items, written.get_ref(), written)
    }

    fn lines(&mut self, written: Written<Vec<Name>>) -> Result<Vec<String>> {
        written
            .each(|it| it)
            .enumerate()
            .map(|(index, line)| {
                line.limit("lines at once", index + 1, MAX_LINES).and_then(|()| self.line(line))
            })
            .collect()
    }

    fn line(&mut self, written: Written<Name>) -> Result<String> {
        lint::text(written, written.get_ref(), true, &mut self.warnings);
        Ok(with_player(&text(written)?))
    }
}
