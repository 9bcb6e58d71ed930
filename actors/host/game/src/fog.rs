//! The fog over a landblock or a realm, and the sounds that an admin sends the same way.

use content::Realm;
use types::{LandblockId, ObjectId};
use wire::ServerMessage;

use crate::{player::Player, shard::Shard};

pub(crate) const NO_FOG: u32 = 0;
/// AdminEnvirons changes, by ACE's names for them.
#[rustfmt::skip]
pub(crate) const ENVIRONS: [(&str, u32); 28] = [
    ("Clear", 0), ("RedFog", 1), ("BlueFog", 2), ("WhiteFog", 3), ("GreenFog", 4), ("BlackFog", 5),
    ("BlackFog2", 6), ("RoarSound", 0x65), ("BellSound", 0x66), ("Chant1Sound", 0x67),
    ("Chant2Sound", 0x68), ("DarkWhispers1Sound", 0x69), ("DarkWhispers2Sound", 0x6A),
    ("DarkLaughSound", 0x6B), ("DarkWindSound", 0x6C), ("DarkSpeechSound", 0x6D),
    ("DrumsSound", 0x6E), ("GhostSpeakSound", 0x6F), ("BreathingSound", 0x70), ("HowlSound", 0x71),
    ("LostSoulsSound", 0x72), ("SquealSound", 0x75), ("Thunder1Sound", 0x76), ("Thunder2Sound", 0x77),
    ("Thunder3Sound", 0x78), ("Thunder4Sound", 0x79), ("Thunder5Sound", 0x7A), ("Thunder6Sound", 0x7B),
];
const FIRST_ENVIRON_SOUND: u32 = 0x65;

pub(crate) fn change_environs(shard: &mut Shard, landblock: LandblockId, change: u32) {
    match change {
        NO_FOG => drop(shard.fog.remove(&landblock)),
        FIRST_ENVIRON_SOUND.. => {}
        fog => drop(shard.fog.insert(landblock, fog)),
    }
    for player in players_in(shard, landblock) {
        match change {
            FIRST_ENVIRON_SOUND.. => {
                shard.objects.send(player, &ServerMessage::AdminEnvirons { change })
            }
            _ => update(shard, player),
        }
    }
}

pub(crate) fn update(shard: &mut Shard, id: ObjectId) {
    let landblock = shard.objects[id].position.landblock();
    // A waygate client shows a realm by its own sky, which this fog would hide.
    let needs_fog = |realm: &&Realm| realm.day_group.is_none() || !shard.objects.is_waygate(id);
    let of_realm = || shard.content.realm_of(landblock).filter(needs_fog).map(|realm| realm.fog);
    let fog = shard.fog.get(&landblock).copied().or_else(of_realm);
    set(shard, id, fog.unwrap_or(NO_FOG));
}

fn players_in(shard: &Shard, landblock: LandblockId) -> Vec<ObjectId> {
    shard.objects.in_landblock(landblock).filter(|id| shard.players.contains_key(id)).collect()
}

pub(crate) fn set(shard: &mut Shard, id: ObjectId, change: u32) {
    let Player { fog, .. } = shard.player_mut(id);
    if std::mem::replace(fog, change) != change {
        shard.objects.send(id, &ServerMessage::AdminEnvirons { change });
    }
}
