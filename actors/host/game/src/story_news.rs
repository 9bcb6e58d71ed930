//! Tells a player of a scene that has been played, and stages what it does to the world.

use content::cue;
use content::story::Outcome;
use types::{ObjectId, stats::Vital};
use wire::{ChatType, Event};

use crate::{
    bosses, doors, item_desc, item_news, proposal::Proposal, purpose::Played, questions,
    shard::Shard, spawning, step::Step, usables::Usables,
};

pub(crate) fn tell(shard: &mut Shard, usables: &mut Usables, played: Played, steps: &[Step]) {
    let Played { player: id, speaker, outcome, asks } = played;
    item_news::tell(shard, steps);
    if !shard.players.contains_key(&id) {
        return;
    }
    let name = shard.name_of(id).to_owned();
    let to_player = |line: &String| line.replace(content::PLAYER, &name);
    for line in &outcome.narrates {
        shard.objects.text(id, ChatType::EMOTE, to_player(line));
    }
    for text in outcome.says.iter().map(to_player) {
        let (sender, guid) = (outcome.speaker.clone(), speaker.unwrap_or_default());
        shard.objects.event(
            id,
            Event::Tell { text, sender, guid, target: id, chat_type: ChatType::TELL, secret: 0 },
        );
    }
    for step in steps {
        let Step::Created(arrival) = step else { continue };
        let what = item_desc::in_words(shard.entities().kind(&arrival.item), arrival.item.count);
        let news = match arrival.keeper {
            Some(_) => format!("You receive {what}."),
            None => format!("You have no room for {what}, which falls at your feet."),
        };
        shard.objects.text(id, ChatType::BROADCAST, news);
        shard.objects.sound(id, cue::RECEIVE_SOUND);
    }
    stage(shard, usables, id, &outcome);
    if let Some((scene, question)) = asks {
        questions::ask(shard, id, Proposal::Choice { scene, speaker }, to_player(&question));
    }
}

fn stage(shard: &mut Shard, usables: &mut Usables, id: ObjectId, outcome: &Outcome) {
    outcome.opens.iter().for_each(|lock| doors::open_all(shard, usables, lock));
    outcome.summons.iter().for_each(|ambush| spawning::summon(shard, ambush, id));
    outcome.exposes.iter().for_each(|monster| bosses::expose(shard, monster, id));
    if outcome.heals && !shard.players[&id].is_dead {
        Vital::ALL
            .into_iter()
            .for_each(|vital| shard.set_vital(id, vital, shard.players[&id].full(vital)));
    }
}
