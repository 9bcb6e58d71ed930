//! Founding, joining and leaving fellowships, and what their members are told.

use rules::company::{self, MAX_FELLOWS, Sharing};
use types::{ObjectId, options::Switch};
use wire::{ChatType, Event, FellowChange, WeenieError};

use crate::{
    chat, failure::Failure, fellows::Fellowship, proposal::Proposal, questions, shard::Shard,
};

const MAX_NAME_CHARACTERS: usize = 50;

pub(crate) fn create(shard: &mut Shard, id: ObjectId, name: &str, shares_xp: bool) {
    match chat::plain_line(name).filter(|it| it.chars().count() <= MAX_NAME_CHARACTERS) {
        _ if shard.fellowships.of(id).is_some() => {
            Failure::words("You are in a fellowship already.").tell(&mut shard.objects, id)
        }
        None => Failure::words(format!(
            "A fellowship's name has 1 to {MAX_NAME_CHARACTERS} characters."
        ))
        .tell(&mut shard.objects, id),
        Some(name) => {
            shard.fellowships.found(id, name, shares_xp);
            describe(shard, id);
            shard.objects.event(id, Event::FellowshipDone);
        }
    }
}

pub(crate) fn recruit(shard: &mut Shard, id: ObjectId, recruit: ObjectId) {
    match check_recruit(shard, id, recruit) {
        Err(failure) => failure.tell(&mut shard.objects, id),
        Ok(()) if shard.players[&recruit].sheet.switches.is_on(Switch::JOIN_FELLOWSHIPS) => {
            admit(shard, id, recruit)
        }
        Ok(()) => questions::ask(
            shard,
            recruit,
            Proposal::Fellowship { recruiter: id },
            shard.name_of(id).to_owned(),
        ),
    }
}

/// Much may have changed while the recruit made up its mind.
pub(crate) fn admit(shard: &mut Shard, recruiter: ObjectId, recruit: ObjectId) {
    if let Err(failure) = check_recruit(shard, recruiter, recruit) {
        return [recruiter, recruit]
            .into_iter()
            .for_each(|id| failure.clone().tell(&mut shard.objects, id));
    }
    let fellow = shard.players[&recruit].as_fellow();
    tell_all(
        shard,
        recruiter,
        &Event::FellowUpdate { guid: recruit, fellow, change: FellowChange::ALL },
    );
    shard.fellowships.join(recruit, recruiter);
    describe_to_all(shard, recruit);
}

pub(crate) fn quit(shard: &mut Shard, id: ObjectId, disbands: bool) {
    let Some(Fellowship { leader, members, .. }) = shard.fellowships.of(id) else { return };
    let (was_leader, members) = (*leader == id, members.clone());
    if disbands && !was_leader {
        shard.objects.event(id, Event::WeenieError(WeenieError::NOT_THE_LEADER));
    } else if disbands {
        tell_all(shard, id, &Event::Disbanded);
        members.into_iter().for_each(|member| shard.fellowships.leave(member));
    } else {
        tell_all(shard, id, &Event::FellowQuit(id));
        shard.fellowships.leave(id);
        if let Some(&heir) = members.iter().find(|&&it| it != id && was_leader) {
            announce(shard, heir, WeenieError::NEW_LEADER, shard.name_of(heir).to_owned());
        }
    }
}

pub(crate) fn dismiss(shard: &mut Shard, id: ObjectId, fellow: ObjectId) {
    if leads(shard, id, fellow) && fellow != id {
        tell_all(shard, id, &Event::FellowDismissed(fellow));
        shard.fellowships.leave(fellow);
        shard.objects.text(
            fellow,
            ChatType::FELLOWSHIP,
            "You have been dismissed from the fellowship.",
        );
        describe_to_all(shard, id);
    }
}

pub(crate) fn make_leader(shard: &mut Shard, id: ObjectId, fellow: ObjectId) {
    if leads(shard, id, fellow)
        && let Some(fellowship) = shard.fellowships.of_mut(id)
    {
        fellowship.leader = fellow;
        announce(shard, id, WeenieError::NEW_LEADER, shard.name_of(fellow).to_owned());
    }
}

pub(crate) fn set_open(shard: &mut Shard, id: ObjectId, is_open: bool) {
    if leads(shard, id, id)
        && let Some(fellowship) = shard.fellowships.of_mut(id)
    {
        fellowship.is_open = is_open;
        let (name, notice) = (
            fellowship.name.clone(),
            if is_open { WeenieError::FELLOWSHIP_OPENED } else { WeenieError::FELLOWSHIP_CLOSED },
        );
        announce(shard, id, notice, name);
    }
}

pub(crate) fn watch(shard: &mut Shard, id: ObjectId, is_on: bool) {
    shard.player_mut(id).watches_fellows = is_on;
    if is_on {
        describe(shard, id);
    }
}

pub(crate) fn sharing(shard: &Shard, fellowship: &Fellowship) -> Sharing {
    let level = |id: &ObjectId| shard.players[id].sheet.stats.level;
    let levels: Vec<_> = fellowship.members.iter().map(level).collect();
    if fellowship.shares_xp {
        company::sharing(level(&fellowship.leader), &levels)
    } else {
        Sharing::None
    }
}

fn check_recruit(shard: &Shard, id: ObjectId, recruit: ObjectId) -> Result<(), Failure> {
    let fellowship =
        shard.fellowships.of(id).ok_or(Failure::words("There is no such fellowship."))?;
    let player = shard.players.get(&recruit).ok_or(Failure::error(WeenieError::NO_SUCH_PLAYER))?;
    Err(match &player.sheet {
        _ if fellowship.leader != id && !fellowship.is_open => {
            Failure::error(WeenieError::NOT_THE_LEADER)
        }
        _ if fellowship.members.len() >= MAX_FELLOWS => {
            Failure::error(WeenieError::FELLOWSHIP_FULL)
        }
        _ if shard.fellowships.of(recruit).is_some() => {
            Failure::words(format!("{} is in a fellowship already.", player.character.name))
        }
        sheet
            if sheet.switches.is_on(Switch::IGNORE_FELLOWSHIPS)
                || sheet.squelched.contains(&id) =>
        {
            Failure::error(WeenieError::NOT_TAKING_INVITATIONS)
        }
        _ => return Ok(()),
    })
}

/// Whether a player leads a fellowship that has this fellow. If not, it is told so.
fn leads(shard: &mut Shard, id: ObjectId, fellow: ObjectId) -> bool {
    let does =
        shard.fellowships.of(id).is_some_and(|it| it.leader == id && it.members.contains(&fellow));
    if !does {
        shard.objects.event(id, Event::WeenieError(WeenieError::NOT_THE_LEADER));
    }
    does
}

fn announce(shard: &mut Shard, member: ObjectId, error: WeenieError, text: String) {
    tell_all(shard, member, &Event::WeenieErrorWithString { error, text });
    describe_to_all(shard, member);
}

fn tell_all(shard: &mut Shard, member: ObjectId, event: &Event) {
    for id in shard.fellowships.members_with(member) {
        shard.objects.event(id, event.clone());
    }
}

fn describe_to_all(shard: &mut Shard, member: ObjectId) {
    shard.fellowships.members_with(member).into_iter().for_each(|id| describe(shard, id));
}

fn describe(shard: &mut Shard, id: ObjectId) {
    let Some(fellowship) = shard.fellowships.of(id) else { return };
    let sharing = sharing(shard, fellowship);
    let described = wire::Fellowship {
        fellows: fellowship
            .members
            .iter()
            .map(|&it| (it, shard.players[&it].as_fellow()))
            .collect(),
        name: fellowship.name.clone(),
        leader: fellowship.leader,
        shares_xp: sharing != Sharing::None,
        shares_evenly: sharing == Sharing::Even,
        open: fellowship.is_open,
        ..wire::Fellowship::default()
    };
    shard.objects.event(id, Event::Fellowship(described.into()));
}
