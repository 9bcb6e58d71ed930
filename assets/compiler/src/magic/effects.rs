//! What a spell does, and the words, picture and sparks that follow from that.

use content::{Aspect, Magic, Missile};
use rules::{Tables, tables::plain_name};
use sample::art::{SpellEffect, icon::Sign};
use types::{
    item::DamageType,
    stats::{Attribute, SkillId, StatId, Vital},
};

use crate::{
    context::CompileContext,
    error::Result,
    source::{Name, Written, magic::Does},
};

const USUAL_SPEED: f32 = 18.0;

pub(super) fn compile(written: Written<Does>, context: &CompileContext) -> Result<Magic> {
    Ok(match *written.item {
        Does::Enchant { ref changes, by } => {
            let changes = written.file.quote(changes);
            let aspect = aspect_named(changes, &context.tables)?;
            if multiplies(aspect) && by.0 < 0.0 {
                return Err(changes.mistake("`by` multiplies this, so it cannot be negative"));
            }
            Magic::Enchant { aspect, amount: by.0 }
        }
        Does::Boost { vital, amount } => Magic::Boost { vital: vital.into(), amount: amount.0 },
        Does::Transfer { from, to, share, loss } => {
            Magic::Transfer { from: from.into(), to: to.into(), share: share.0, loss: loss.0 }
        }
        Does::Bolt { deals, damage, ref missile, speed, arcs } => {
            let missile = Missile {
                look: context.missile(written.file.quote(missile))?,
                speed: speed.map_or(USUAL_SPEED, |it| it.0),
                arcs,
            };
            Magic::Bolt { damage_type: deals.into(), damage: damage.0, missile: missile.into() }
        }
        Does::Recall => Magic::Recall,
    })
}

fn multiplies(aspect: Aspect) -> bool {
    matches!(aspect, Aspect::Recovery(_) | Aspect::DamageTaken(_))
}

fn aspect_named(name: Written<Name>, tables: &Tables) -> Result<Aspect> {
    let all = (Attribute::ALL.map(Aspect::Attribute).into_iter())
        .chain(Vital::ALL.map(Aspect::Recovery))
        .chain(DamageType::all().iter().take(7).map(Aspect::DamageTaken))
        .chain([Aspect::Armour, Aspect::WeaponDamage, Aspect::WeaponAttack, Aspect::WeaponDefence])
        .chain(tables.skills.skills.iter().map(|skill| Aspect::Skill(SkillId(skill.key))));
    let all: Vec<_> = all.collect();
    let found = all
        .iter()
        .copied()
        .find(|&it| plain_name(&aspect_name(it, tables)) == plain_name(name.get_ref()));
    found.ok_or_else(|| {
        name.unknown("figure", name.get_ref(), all.iter().map(|&it| aspect_name(it, tables)))
    })
}

fn aspect_name(aspect: Aspect, tables: &Tables) -> String {
    match aspect {
        Aspect::Attribute(attribute) => attribute.name().to_owned(),
        Aspect::Skill(skill) => tables.stat_name(StatId::Skill(skill)),
        Aspect::Recovery(vital) => format!("{} recovery", vital.name().to_lowercase()),
        Aspect::DamageTaken(kind) => format!("{} damage", kind.name()),
        Aspect::Armour => "armour".to_owned(),
        Aspect::WeaponDamage => "weapon damage".to_owned(),
        Aspect::WeaponAttack => "weapon attack".to_owned(),
        Aspect::WeaponDefence => "weapon defence".to_owned(),
    }
}

pub(super) struct Appearance {
    /// The spell table's number for its kind of effect.
    pub kind: u32,
    pub description: String,
    pub sign: Sign,
    pub colour: u32,
    pub effect: SpellEffect,
}

impl Appearance {
    pub(super) fn of(magic: Option<&Magic>, is_harmful: bool, tables: &Tables) -> Self {
        use SpellEffect as E;
        let lower = |vital: Vital| vital.name().to_lowercase();
        let (kind, sign, colour, effect, description) = match magic {
            None => (1, Sign::Down, 0x707078, E::Weaken, String::new()),
            Some(&Magic::Enchant { aspect, amount }) => {
                let (sign, effect) = match aspect {
                    _ if is_harmful => (Sign::Down, E::Weaken),
                    Aspect::Armour | Aspect::DamageTaken(_) => (Sign::Shield, E::Protect),
                    _ => (Sign::Up, E::Strengthen),
                };
                (1, sign, aspect_colour(aspect), effect, change(aspect, amount, tables))
            }
            Some(&Magic::Bolt { damage_type, damage: [least, most], ref missile }) => {
                let (sign, verb) =
                    if missile.arcs { (Sign::Arc, "Lobs") } else { (Sign::Bolt, "Throws") };
                (
                    2,
                    sign,
                    damage_colour(damage_type),
                    E::Drain,
                    format!(
                        "{verb} a bolt that deals {least} to {most} {} damage.",
                        damage_type.name()
                    ),
                )
            }
            Some(&Magic::Boost { vital, amount: [least, most] }) => {
                let (sign, effect, verb) = if is_harmful {
                    (Sign::Down, E::Drain, "Drains")
                } else {
                    (Sign::Cross, E::Heal, "Restores")
                };
                (
                    3,
                    sign,
                    vital_colour(vital),
                    effect,
                    format!("{verb} {least} to {most} {}.", lower(vital)),
                )
            }
            Some(&Magic::Transfer { from, to, share, .. }) => (
                4,
                Sign::Exchange,
                vital_colour(to),
                E::Heal,
                format!("Turns {:.0}% of your {} into {}.", 100.0 * share, lower(from), lower(to)),
            ),
            Some(Magic::Recall) => {
                (6, Sign::Ring, 0x8C60E8, E::Protect, "Takes you to your lifestone.".to_owned())
            }
        };
        Self { kind, description, sign, colour, effect }
    }
}

fn change(aspect: Aspect, amount: f32, tables: &Tables) -> String {
    let is_share =
        multiplies(aspect) || matches!(aspect, Aspect::WeaponAttack | Aspect::WeaponDefence);
    let change = amount - if multiplies(aspect) { 1.0 } else { 0.0 };
    let size =
        if is_share { format!("{:.0}%", 100.0 * change.abs()) } else { change.abs().to_string() };
    let taken = if let Aspect::DamageTaken(_) = aspect { " taken" } else { "" };
    format!(
        "{} {}{taken} by {size}.",
        if change < 0.0 { "Lowers" } else { "Raises" },
        aspect_name(aspect, tables)
    )
}

fn aspect_colour(aspect: Aspect) -> u32 {
    match aspect {
        Aspect::Attribute(attribute) => {
            [0xD05038, 0xD08838, 0xC8B838, 0x50B858, 0x4090D8, 0x9860D0][attribute.index()]
        }
        Aspect::Skill(_) => 0x38A8A0,
        Aspect::Recovery(vital) => vital_colour(vital),
        Aspect::DamageTaken(kind) => damage_colour(kind),
        Aspect::Armour => 0x8898B0,
        Aspect::WeaponDamage => 0xB86078,
        Aspect::WeaponAttack => 0xA87850,
        Aspect::WeaponDefence => 0x6878A8,
    }
}

fn vital_colour(vital: Vital) -> u32 {
    [0xE04040, 0xE0B840, 0x4870F0][vital.index()]
}

fn damage_colour(kind: DamageType) -> u32 {
    match kind {
        DamageType::FIRE => 0xFF7020,
        DamageType::COLD => 0x58B8F0,
        DamageType::ACID => 0x58C830,
        DamageType::LIGHTNING => 0xB068F8,
        _ => 0xB0A488,
    }
}
