//! The motions of poses and of attacks. An entry of the source's replaces its stock namesake.

use std::collections::BTreeMap;

use dat::{ChatEmote, ChatPose, ChatPoses, CombatTable, Manoeuvre};
use sample::records::Records;

use super::{BUCKETS, MAX_ENTRIES, STOCK, text};
use crate::{error::Result, source::Source};

const STANCE: u32 = 0x8000_0000;

pub(super) fn poses(source: &Source, records: &mut Records) -> Result<()> {
    let (mut poses, mut emotes) = (BTreeMap::new(), BTreeMap::new());
    for pose in STOCK.all(|it| &it.pose).chain(source.all(|it| &it.pose)) {
        let motion = pose.part(|it| &it.motion);
        let command_name = text(motion)?;
        for typed in pose.each(|it| &it.typed) {
            let (typed, command_name) = (text(typed)?, command_name.clone());
            poses.insert(typed.to_lowercase(), ChatPose { typed, command_name });
        }
        let (own_text, others_text) =
            (text(pose.part(|it| &it.own))?, text(pose.part(|it| &it.others))?);
        emotes.insert(command_name.clone(), ChatEmote { command_name, own_text, others_text });
        motion.limit("poses", poses.len().max(emotes.len()), MAX_ENTRIES)?;
    }
    let table = ChatPoses {
        id: ChatPoses::ID,
        buckets: BUCKETS,
        poses: poses.into_values().collect(),
        emote_buckets: BUCKETS,
        emotes: emotes.into_values().collect(),
    };
    records.put(table.id, &table);
    Ok(())
}

pub(super) fn manoeuvres(source: &Source, records: &mut Records) -> Vec<Manoeuvre> {
    let written = STOCK.all(|it| &it.manoeuvre).chain(source.all(|it| &it.manoeuvre));
    let motions: BTreeMap<_, _> =
        written.map(|it| ((it.stance, it.attack), it.motions.0)).collect();
    let rows = motions.into_iter().flat_map(|((stance, attack), motions)| {
        (1..).zip(motions).map(move |(height, motion)| Manoeuvre {
            stance: STANCE | stance as u32,
            height,
            attack_type: attack as u32,
            min_skill: 0,
            motion,
        })
    });
    let table = CombatTable { id: CombatTable::HUMAN, manoeuvres: rows.collect() };
    records.put(table.id, &table);
    table.manoeuvres
}
