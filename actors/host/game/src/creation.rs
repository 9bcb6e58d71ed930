//! Making and deleting characters, each with all that it has, in one transaction.

use records::{Character, Colour, Properties, Sheet, Sighting};
use rules::{Figures, Stats, creation::Offer};
use types::{
    CellId, ObjectId, Position,
    creation::{Design, Flaw, Garb, SKILL_COUNT},
    stats::{SkillId, Training, Vital},
};
use wire::CreateResult;

use crate::{
    effect::Effect,
    inventory,
    placement::To,
    purpose::Purpose,
    shard::Shard,
    transaction::{Refusal, Transaction},
};

/// A design that has been found legal, and the sheet that it gives.
pub struct Applicant {
    design: Design,
    sheet: Sheet,
}

impl Applicant {
    pub fn name(&self) -> &str {
        &self.design.name
    }
}

pub(crate) fn examine(shard: &Shard, mut design: Design) -> Result<Applicant, CreateResult> {
    let tables = &shard.info.tables;
    // ACE takes a design that leaves these out, so other clients may send one.
    let offer = Offer::nearest(tables, &design.looks);
    for skill in offer.skills().filter(|skill| offer.is_free(skill)) {
        let training = design.skills.entry(SkillId(skill.key)).or_default();
        *training = Training::TRAINED.max(*training);
    }
    let endowment = rules::creation::check(tables, &design).map_err(|flaw| match flaw {
        Flaw::NameLength { .. }
        | Flaw::NameLetter { .. }
        | Flaw::ForeignLetter { .. }
        | Flaw::TabooName => CreateResult::NAME_BANNED,
        _ => CreateResult::INVALID,
    })?;
    let training: Vec<_> = (0..SKILL_COUNT).map(|id| design.training(SkillId(id)).0).collect();
    let mut sheet =
        Sheet::new(Stats::new(tables, design.attributes, &training, endowment.skill_credits));
    sheet.looks = tables.char_gen.as_ref().map(|_| design.looks);
    sheet.title = endowment.title.unwrap_or(sheet.title);
    sheet.titles.insert(sheet.title);
    Ok(Applicant { design, sheet })
}

pub(crate) fn create(
    shard: &mut Shard,
    requester: u64,
    id: ObjectId,
    account: String,
    applicant: Applicant,
) {
    let Applicant { design, sheet } = applicant;
    let figures = Figures::plain(&shard.info.tables, &sheet.stats);
    let character = Box::new(Character {
        id,
        account,
        name: design.name.clone(),
        seen: Sighting {
            position: town(shard, &design),
            fall_from: None,
            clock: shard.clock.read(shard.now),
        },
        vitals: Vital::ALL.map(|vital| figures.vital(vital).current),
        ..Character::default()
    });
    let result = shard.transactions.run(|tx| {
        tx.create_character(Character::clone(&character), sheet);
        dress(tx, id, &design)?;
        inventory::give_kit(tx, character.id)?;
        Ok::<_, Refusal>(Purpose::CreateCharacter { requester, character: character.clone() })
    });
    if result.is_err() {
        shard.effects.push(Effect::Created { requester, character, is_saved: false });
    }
}

pub(crate) fn delete(shard: &mut Shard, requester: u64, character: Character) {
    let character = Box::new(character);
    let result = shard.transactions.run(|tx| {
        tx.delete_character(Character::clone(&character));
        Ok::<_, Refusal>(Purpose::DeleteCharacter { requester, character: character.clone() })
    });
    if result.is_err() {
        shard.effects.push(Effect::Deleted { requester, character, is_saved: false });
    }
}

/// The game's own files start everyone in an academy that only their own servers can furnish, so
/// the table counts only in a world that has content.
fn town(shard: &Shard, design: &Design) -> Position {
    let table = shard.info.tables.char_gen.as_ref().filter(|_| shard.content.start.is_some());
    let place = table.and_then(|it| it.areas.get(design.town as usize)?.locations.first());
    let position = place.map(|it| Position {
        cell: CellId(it.cell),
        point: it.frame.origin,
        rotation: it.frame.orientation,
    });
    position.and_then(Position::usable).unwrap_or(shard.start)
}

/// Puts on the chosen clothes, as far as the world has items of their classes.
fn dress(tx: &mut Transaction<'_>, by: ObjectId, design: &Design) -> Result<(), Refusal> {
    let (tables, content) = (tx.tables(), tx.entities().content().clone());
    let gender = Offer::nearest(&tables, &design.looks).gender;
    for (garb, attire) in Garb::ALL.into_iter().zip(design.clothes) {
        let gear = attire.style.and_then(|style| gender.gear(garb).get(style as usize));
        let known = gear.and_then(|gear| content.items.of_class(gear.class_id));
        if let Some((name, kind)) = known.filter(|(_, kind)| !kind.locations.is_empty()) {
            let colour = Some(Colour { dye: attire.dye, shade: attire.shade as f32 });
            let to = To::Wielded { by, location: kind.locations };
            tx.create_with(name, 1, Properties { colour, ..Properties::default() }, to)?;
        }
    }
    Ok(())
}
