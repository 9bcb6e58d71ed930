//! A character's `sheet`.

use std::collections::{BTreeMap, BTreeSet};

use rules::{
    Stats, Tables,
    creation::Offer,
    stats::{Skill, Stat},
};
use serde::{Deserialize, Serialize};
use types::{
    ObjectId,
    creation::{self, Design},
    options::Switches,
    stats::{SkillId, Training},
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Sheet {
    /// As chosen at creation: strength, endurance, quickness, coordination, focus, self.
    attributes: [u32; 6],
    /// By skill id: 0 absent, 1 untrained, 2 trained, 3 specialised.
    training: Vec<u32>,
    /// A character from store 1 has none, and stands as it was created.
    progress: Option<Progress>,
    looks: Option<Looks>,
    has_kit: bool,
    switches: Option<[u32; 2]>,
    shortcuts: BTreeMap<u32, u32>,
    title: Option<u32>,
    titles: BTreeSet<u32>,
    contracts: BTreeMap<u32, u32>,
    spells: BTreeSet<u32>,
    spell_bars: [Vec<u32>; 8],
    components_wanted: BTreeMap<u32, u32>,
    /// Each is a spell, its caster, and when it was cast.
    castings: Vec<(u32, u32, f64)>,
    /// The percent, the pool and the level of the death.
    vitae: Option<(u32, u64, u32)>,
    patron: Option<u32>,
    passed_up: u64,
    friends: Vec<u32>,
    squelched: Vec<u32>,
    flags: BTreeSet<String>,
    tallies: BTreeMap<String, u32>,
    found: BTreeSet<String>,
    /// A bit for each known glyph of a hidden gate.
    glyphs: BTreeMap<String, u8>,
    dialled: BTreeSet<types::gate::Address>,
}

/// Each figure is its start, its ranks and the experience spent on it.
#[derive(Serialize, Deserialize)]
struct Progress {
    attributes: [[u32; 3]; 6],
    vitals: [[u32; 3]; 3],
    skills: BTreeMap<u32, [u32; 3]>,
    level: u32,
    total_xp: u64,
    unassigned_xp: u64,
    skill_credits: u32,
}

/// Keys and indices of the CharGen table.
#[derive(Serialize, Deserialize)]
struct Looks {
    heritage: u32,
    sex: u32,
    /// Hair style, hair colour, eyes, eye colour, nose, mouth.
    features: [u32; 6],
    /// Skin, hair.
    shades: [f64; 2],
}

impl From<&records::Sheet> for Sheet {
    fn from(sheet: &records::Sheet) -> Self {
        let (stats, figure) = (&sheet.stats, |it: Stat| [it.start, it.ranks, it.xp]);
        let skills = stats.skills.last_key_value().map_or(0, |(id, _)| id.0 + 1);
        Self {
            attributes: stats.attributes.map(|it| it.start),
            training: (0..skills).map(|id| stats.training(SkillId(id)).0).collect(),
            progress: Some(Progress {
                attributes: stats.attributes.map(figure),
                vitals: stats.vitals.map(figure),
                skills: stats.skills.iter().map(|(id, it)| (id.0, figure(it.stat))).collect(),
                level: stats.level,
                total_xp: stats.total_xp,
                unassigned_xp: stats.unassigned_xp,
                skill_credits: stats.skill_credits,
            }),
            looks: sheet.looks.map(|it| Looks {
                heritage: it.heritage,
                sex: it.sex,
                features: [
                    it.hair_style,
                    it.hair_colour,
                    it.eyes,
                    it.eye_colour,
                    it.nose,
                    it.mouth,
                ],
                shades: [it.skin_shade, it.hair_shade],
            }),
            has_kit: sheet.has_kit,
            switches: Some(sheet.switches.0),
            shortcuts: sheet.shortcuts.iter().map(|(&slot, id)| (slot, id.0)).collect(),
            title: Some(sheet.title),
            titles: sheet.titles.clone(),
            contracts: sheet.contracts.clone(),
            spells: sheet.spells.clone(),
            spell_bars: sheet.spell_bars.clone(),
            components_wanted: sheet.components_wanted.clone(),
            castings: sheet
                .castings
                .iter()
                .map(|(&(spell, caster), &at)| (spell, caster.0, at))
                .collect(),
            vitae: sheet.vitae.map(|it| (it.percent, it.pool, it.death_level)),
            patron: sheet.patron.map(|it| it.0),
            passed_up: sheet.passed_up,
            friends: sheet.friends.iter().map(|it| it.0).collect(),
            squelched: sheet.squelched.iter().map(|it| it.0).collect(),
            flags: sheet.flags.clone(),
            tallies: sheet.tallies.clone(),
            found: sheet.found.clone(),
            glyphs: sheet.address_book.glyphs.clone(),
            dialled: sheet.address_book.dialled.clone(),
        }
    }
}

impl From<Sheet> for records::Sheet {
    fn from(stored: Sheet) -> Self {
        let stats = match stored.progress {
            Some(progress) => progress.into_stats(&stored.training),
            None => as_created(stored.attributes, &stored.training),
        };
        let new = Self::new(stats);
        Self {
            looks: stored.looks.map(
                |Looks { heritage, sex, features, shades: [skin_shade, hair_shade] }| {
                    let [hair_style, hair_colour, eyes, eye_colour, nose, mouth] = features;
                    creation::Looks {
                        heritage,
                        sex,
                        skin_shade,
                        hair_style,
                        hair_colour,
                        hair_shade,
                        eyes,
                        eye_colour,
                        nose,
                        mouth,
                    }
                },
            ),
            has_kit: stored.has_kit,
            switches: stored.switches.map_or(new.switches, Switches),
            shortcuts: stored
                .shortcuts
                .into_iter()
                .map(|(slot, id)| (slot, ObjectId(id)))
                .collect(),
            title: stored.title.unwrap_or(new.title),
            titles: if stored.title.is_some() { stored.titles } else { new.titles },
            contracts: stored.contracts,
            spells: stored.spells,
            spell_bars: stored.spell_bars,
            components_wanted: stored.components_wanted,
            castings: stored
                .castings
                .into_iter()
                .map(|(spell, caster, at)| ((spell, ObjectId(caster)), at))
                .collect(),
            vitae: stored.vitae.map(|(percent, pool, death_level)| records::Vitae {
                percent,
                pool,
                death_level,
            }),
            patron: stored.patron.map(ObjectId),
            passed_up: stored.passed_up,
            friends: stored.friends.into_iter().map(ObjectId).collect(),
            squelched: stored.squelched.into_iter().map(ObjectId).collect(),
            flags: stored.flags,
            tallies: stored.tallies,
            found: stored.found,
            address_book: records::gates::AddressBook {
                glyphs: stored.glyphs,
                dialled: stored.dialled,
            },
            stats: new.stats,
        }
    }
}

impl Progress {
    fn into_stats(self, training: &[u32]) -> Stats {
        let stat = |[start, ranks, xp]: [u32; 3]| Stat { start, ranks, xp };
        let skill = |(id, figure): (u32, _)| {
            let training = Training(training.get(id as usize).copied().unwrap_or_default());
            (SkillId(id), Skill { training, stat: stat(figure) })
        };
        Stats {
            attributes: self.attributes.map(stat),
            vitals: self.vitals.map(stat),
            skills: self.skills.into_iter().map(skill).collect(),
            level: self.level,
            total_xp: self.total_xp,
            unassigned_xp: self.unassigned_xp,
            skill_credits: self.skill_credits,
        }
    }
}

/// Store 1 knew only the stock figures. The credits that the training left are the character's.
fn as_created(attributes: [u32; 6], training: &[u32]) -> Stats {
    let tables = Tables::default();
    let skills = (0..).map(SkillId).zip(training.iter().copied().map(Training)).collect();
    let design = Design { skills, ..Design::plain("") };
    let credits = Offer::nearest(&tables, &design.looks).skill_credits_left(&design);
    Stats::new(&tables, attributes, training, credits.try_into().unwrap_or(0))
}
