//! Casting, the spell bars, and buying components.

use api::{
    Answer, Outcome, Refusal, Target,
    magic::{Command, Ending, Spell},
    objects::Kind,
    vendors::Lot,
};
use rules::magic::{self, flag};
use types::{ObjectId, item::Locations};
use wire::{Action, ChatType, CombatMode, Event, PhysicsState, ServerMessage, WeenieError};

use super::{equipment, stances, vendors};
use crate::{
    combat::spell_damage,
    inventory::items,
    names::{self, Among},
    objects::kind_of,
    output::plain,
    state::State,
    task::Task,
};

/// A missile that appears within this many metres of the caster is the caster's.
const AT_HAND: f32 = 3.0;

pub(super) async fn run(command: Command, task: &Task) -> Outcome {
    let known = |name: &str| task.with(|state| known_spell(state, name));
    match command {
        Command::Cast { spell, on } => return cast(task, known(&spell)?, on.as_ref()).await,
        Command::List => return Ok(Answer::Spells { spells: task.with(|state| list(state)) }),
        Command::FillComponents => return fill_components(task).await,
        Command::Forget(spell) => {
            let spell = known(&spell)?;
            task.act(Action::ForgetSpell { spell });
            task.wait_for(stances::SETTLING, |state| {
                (!state.character.spells.contains(&spell)).then_some(())
            })
            .await?;
        }
        Command::Pin { spell, bar, position } => {
            let spell = known(&spell)?;
            let pinned = task
                .with(|state| state.options.spell_bars.get(bar as usize).cloned())
                .unwrap_or_default();
            if pinned.contains(&spell) {
                task.act(Action::RemoveFromSpellBar { spell, bar });
            }
            let last = pinned.iter().filter(|&&it| it != spell).count() as u32;
            task.act(Action::AddToSpellBar {
                spell,
                position: position.map_or(last, |it| it.min(last)),
                bar,
            });
        }
        Command::Unpin { spell, bar } => {
            task.act(Action::RemoveFromSpellBar { spell: known(&spell)?, bar })
        }
        Command::Keep { component, count } => {
            let class = task.with(|state| {
                let tables = &state.data.tables;
                let index =
                    names::pick(tables.components.values().map(|it| it.name.as_str()), &component)?;
                tables.component_classes.get(tables.components.keys().nth(index)?).copied()
            });
            task.act(Action::SetComponentLevel {
                class: class.ok_or(Refusal::NotFound { name: component })?,
                level: count,
            });
        }
    }
    Ok(Answer::Done)
}

fn known_spell(state: &State, name: &str) -> Result<u32, Refusal> {
    let (known, all) = (&state.character.spells, list(state));
    let by_name =
        || names::pick(all.iter().map(|it| it.name.as_str()), name).map(|index| all[index].id);
    name.parse()
        .ok()
        .filter(|id| known.contains(id))
        .or_else(by_name)
        .ok_or_else(|| Refusal::UnknownSpell { name: name.to_owned() })
}

fn list(state: &State) -> Vec<Spell> {
    let (tables, unknown) = (&state.data.tables, dat::Spell::default());
    let spell = |&id| {
        let it = tables.spells.get(&id).unwrap_or(&unknown);
        Spell {
            id,
            name: plain(&tables.spell_name(id)),
            school: magic::school_name(it).to_owned(),
            level: magic::level(it),
            mana: it.mana,
            beneficial: it.flags & magic::flag::BENEFICIAL != 0,
            self_only: it.flags & magic::flag::SELF_ONLY != 0,
            category: it.category,
            duration: it.duration,
        }
    };
    state.character.spells.iter().map(spell).collect()
}

async fn cast(task: &Task, key: u32, on: Option<&Target>) -> Outcome {
    task.with(|state| state.combat.next_cast = Some(task.id));
    // The turn comes after any change of weapon that was asked for first, and after the last spell.
    task.take_turn().await;
    if task.with(|state| state.combat.next_cast) != Some(task.id) {
        return Err(Refusal::Superseded);
    }
    let data = task.with(|state| state.data.clone());
    let spell = data.tables.spells.get(&key);
    let target = aim(task, spell, on)?;
    take_up_caster(task).await?;
    stances::take(task, CombatMode::MAGIC).await?;

    task.with(|state| state.uses.begin(task.id));
    task.act(
        target.map_or(Action::Cast { spell: key }, |target| Action::CastOn { target, spell: key }),
    );
    let mut progress = Progress::default();
    let done = task.until(|message, state| {
        progress.follow(message, state);
        state.uses.result(task.id)
    });
    match done.await? {
        WeenieError::FIZZLED => progress.ending = Some(Ending::Fizzled),
        WeenieError::LACKS_COMPONENTS => {
            let names = task
                .with(|state| spell.map(|it| state.caster().lacking(it)))
                .filter(|it| !it.is_empty());
            return Err(names.map_or_else(
                || task.refusal(WeenieError::LACKS_COMPONENTS),
                |names| Refusal::LacksComponents { names },
            ));
        }
        error if error.is_refusal() || !progress.has_spoken => return Err(task.refusal(error)),
        _ => {}
    }
    if let Some(complaint) = task.complaint().filter(|_| progress.ending.is_none()) {
        return Err(complaint);
    }
    task.give_up_turn();
    if progress.ending.is_none() && progress.bolt.is_some() {
        let landed = task.until_within(stances::SETTLING, |message, state| {
            progress.follow(message, state);
            progress.ending
        });
        landed.await.ok();
    }
    Ok(Answer::Cast {
        outcome: progress.ending.unwrap_or(Ending::Cast),
        name: plain(&data.tables.spell_name(key)),
    })
}

/// What the server has said of one cast.
#[derive(Default)]
struct Progress {
    has_spoken: bool,
    bolt: Option<ObjectId>,
    ending: Option<Ending>,
}

impl Progress {
    fn follow(&mut self, message: &ServerMessage, state: &State) {
        let ending = match *message {
            ServerMessage::HearSpeech { guid, chat_type: ChatType::SPELL_WORDS, .. } => {
                return self.has_spoken |= Some(guid) == state.objects.player();
            }
            ServerMessage::CreateObject(ref desc)
                if self.has_spoken && desc.physics.state.contains(PhysicsState::MISSILE) =>
            {
                let is_ours = state.objects.distance_to(desc.guid).is_some_and(|it| it <= AT_HAND);
                return self.bolt = self.bolt.or(is_ours.then_some(desc.guid));
            }
            ServerMessage::Event { event: Event::WeenieError(WeenieError::FIZZLED), .. } => {
                Some(Ending::Fizzled)
            }
            ServerMessage::Event { event: Event::Killed(_), .. } if self.bolt.is_some() => {
                Some(Ending::Cast)
            }
            ServerMessage::DeleteObject { guid, .. } if self.bolt == Some(guid) => {
                Some(Ending::Cast)
            }
            ServerMessage::Text { ref text, chat_type: ChatType::MAGIC } if self.has_spoken => {
                match spell_damage(text) {
                    Some((true, _, None)) => Some(Ending::Resisted),
                    Some((true, _, Some(_))) if self.bolt.is_some() => Some(Ending::Cast),
                    _ => None,
                }
            }
            _ => None,
        };
        self.ending = self.ending.or(ending);
    }
}

/// `None` for a spell that takes no target.
fn aim(
    task: &Task,
    spell: Option<&dat::Spell>,
    on: Option<&Target>,
) -> Result<Option<ObjectId>, Refusal> {
    let (player, has) = (task.player()?, |bit| spell.is_some_and(|it| it.flags & bit != 0));
    let is_self = matches!(on, Some(Target::Name(name)) if ["me", "self"].contains(&name.to_lowercase().as_str()));
    let selected = task.with(|state| {
        state.objects.selection.and_then(|id| Some((id, kind_of(state.objects.get(id)?))))
    });
    let target = match (on, selected) {
        _ if has(flag::SELF_ONLY) || is_self => player,
        (None, _) if spell.is_some_and(|it| it.target_types == 0) => return Ok(None),
        _ if spell.is_some() && !has(flag::BENEFICIAL) => {
            let enemy = task.with(|state| stances::enemy(state, on))?;
            task.with(|state| state.objects.selection = Some(enemy));
            enemy
        }
        (Some(on), _) => task.find(on, Among::Anything)?,
        (None, Some((id, Kind::Player))) => id,
        (None, Some((id, Kind::Item)))
            if spell
                .is_some_and(|it| it.target_types != types::item::ItemType::CREATURE.bits()) =>
        {
            id
        }
        (None, _) => player,
    };
    Ok(Some(target))
}

async fn take_up_caster(task: &Task) -> Result<(), Refusal> {
    let spare = task.with(|state| {
        let is_caster = |id: &ObjectId| {
            state.objects.get(*id).is_some_and(|it| {
                items::equipment(&it.weenie).valid_locations.contains(Locations::CASTER)
            })
        };
        (stances::suitable_mode(state) != CombatMode::MAGIC)
            .then(|| state.inventory.owned().find(is_caster))
    });
    match spare {
        Some(wand) => equipment::wield(task, wand.ok_or(Refusal::NoCaster)?, None).await,
        None => Ok(()),
    }
}

/// Buys what this vendor has of the shortfall.
async fn fill_components(task: &Task) -> Outcome {
    task.take_turn().await;
    let vendor = vendors::open(task, None).await?;
    let (wanted, carried) = task.with(|state| (state.components(), state.caster().carried));
    let short = wanted.iter().filter_map(|it| {
        Some((
            it,
            it.wanted.checked_sub(*carried.get(&it.class).unwrap_or(&0)).filter(|&it| it > 0)?,
        ))
    });
    let lot = |(component, count): (&api::magic::Component, u32)| {
        let ware = vendor.wares.iter().find(|it| it.item.class == component.class)?;
        Some(Lot {
            item: ware.id.into(),
            count: Some(ware.supply.map_or(count, |it| it.min(count))),
        })
    };
    let lots: Vec<_> = short.clone().filter_map(lot).collect();
    match short.into_iter().next() {
        None => Ok(Answer::Deal { price: 0, coins: task.with(|state| vendors::coins(state)) }),
        Some((component, _)) if lots.is_empty() => {
            Err(Refusal::NotForSale { name: component.name.clone() })
        }
        Some(_) => vendors::buy(task, &vendor, &lots).await,
    }
}
