//! Oaths. Each character's sheet names its patron, and the tree follows from those.

use std::collections::BTreeMap;

use rules::company::{self, MAX_VASSALS};
use types::{ObjectId, options::Switch, stats::SkillId};
use wire::{AllegianceMember, AllegianceProfile, ChatType, Event, WeenieError};

use crate::{
    approach, errand::Errand, failure::Failure, game_state::GameState, proposal::Proposal,
    purpose::Purpose, questions, shard::Shard, transaction::Refusal,
};

const REACH: f32 = 2.0;

/// Each patron's vassals.
pub(crate) struct Tree(BTreeMap<ObjectId, Vec<ObjectId>>);

impl Tree {
    pub(crate) fn of(state: &GameState) -> Self {
        let mut vassals = BTreeMap::<_, Vec<_>>::new();
        for (&id, patron) in state.sheets.keys().filter_map(|id| Some((id, state.patron_of(*id)?)))
        {
            vassals.entry(patron).or_default().push(id);
        }
        Self(vassals)
    }

    pub(crate) fn vassals(&self, patron: ObjectId) -> &[ObjectId] {
        self.0.get(&patron).map_or(&[], Vec::as_slice)
    }

    /// A member and all its followers, each after its patron.
    pub(crate) fn branch(&self, top: ObjectId) -> Vec<ObjectId> {
        let (mut members, mut next) = (vec![top], 0);
        while let Some(&member) = members.get(next) {
            members.extend(self.vassals(member).iter().filter(|&&it| it != top));
            next += 1;
        }
        members
    }

    fn ranks(&self, monarch: ObjectId) -> BTreeMap<ObjectId, u32> {
        let mut ranks = BTreeMap::new();
        for member in self.branch(monarch).into_iter().rev() {
            let rank =
                company::rank(self.vassals(member).iter().filter_map(|it| ranks.get(it).copied()));
            ranks.insert(member, rank);
        }
        ranks
    }
}

pub(crate) fn begin_swearing(shard: &mut Shard, id: ObjectId, patron: ObjectId) {
    let checked = match shard.players.get(&patron).filter(|_| shard.objects.knows(id, patron)) {
        None => Err(Failure::error(WeenieError::NO_SUCH_PLAYER)),
        Some(_) if shard.players[&id].is_busy() => Err(Failure::error(WeenieError::BUSY)),
        Some(it)
            if it.sheet.switches.is_on(Switch::IGNORE_ALLEGIANCE)
                || it.sheet.squelched.contains(&id) =>
        {
            Err(Failure::words(format!("{} is not taking vassals.", it.character.name)))
        }
        Some(_) => check_oath(shard.transactions.committed(), id, patron),
    };
    match checked {
        Ok(()) => approach::begin(shard, id, Errand::Swear(patron), REACH),
        Err(failure) => failure.tell(&mut shard.objects, id),
    }
}

pub(crate) fn ask_patron(shard: &mut Shard, id: ObjectId, patron: ObjectId) {
    match shard.players.contains_key(&patron) {
        true => questions::ask(
            shard,
            patron,
            Proposal::Oath { vassal: id },
            shard.name_of(id).to_owned(),
        ),
        false => Failure::error(WeenieError::NO_SUCH_PLAYER).tell(&mut shard.objects, id),
    }
}

pub(crate) fn swear(shard: &mut Shard, vassal: ObjectId, patron: ObjectId) {
    let result = shard.transactions.run(|tx| {
        check_oath(tx.state(), vassal, patron)?;
        let sheet = tx.sheet_mut(vassal);
        (sheet.patron, sheet.passed_up) = (Some(patron), 0);
        Ok(Purpose::Oath { vassal, patron })
    });
    if let Err::<(), Failure>(failure) = result {
        [vassal, patron].into_iter().for_each(|id| failure.clone().tell(&mut shard.objects, id));
    }
}

/// `other` is the player's patron or its vassal.
pub(crate) fn break_oath(shard: &mut Shard, id: ObjectId, other: ObjectId) {
    let result = shard.transactions.run(|tx| {
        let sworn = [(id, other), (other, id)]
            .into_iter()
            .find(|&(vassal, patron)| tx.state().patron_of(vassal) == Some(patron));
        let (vassal, patron) =
            sworn.ok_or(Failure::words("That is neither your patron nor your vassal."))?;
        tx.sheet_mut(vassal).patron = None;
        Ok(Purpose::Oath { vassal, patron })
    });
    if let Err::<(), Failure>(failure) = result {
        failure.tell(&mut shard.objects, id);
    }
}

pub(crate) fn settle(shard: &mut Shard, vassal: ObjectId, patron: ObjectId, is_saved: bool) {
    let state = shard.transactions.committed();
    let (tree, is_sworn) = (Tree::of(state), state.patron_of(vassal) == Some(patron));
    let concerned: std::collections::BTreeSet<_> =
        [vassal, patron].into_iter().flat_map(|it| tree.branch(state.monarch_of(it))).collect();
    let (vassals_name, patrons_name) = (shard.name_of(vassal), shard.name_of(patron));
    let news = format!(
        "{vassals_name} is {} sworn to {patrons_name}.",
        if is_sworn { "now" } else { "no longer" }
    );
    for id in [vassal, patron] {
        match is_saved {
            true => shard.objects.text(id, ChatType::ALLEGIANCE, &news),
            false => Failure::from(Refusal::NotSaved).tell(&mut shard.objects, id),
        }
    }
    for id in concerned
        .into_iter()
        .filter(|it| is_saved && shard.players.contains_key(it))
        .collect::<Vec<_>>()
    {
        describe_within(shard, &tree, id);
    }
}

pub(crate) fn describe(shard: &mut Shard, id: ObjectId) {
    describe_within(shard, &Tree::of(shard.transactions.committed()), id);
}

/// As ACE does: the monarch, the patron as if sworn to the monarch, the player and its vassals.
fn describe_within(shard: &mut Shard, tree: &Tree, id: ObjectId) {
    let state = shard.transactions.committed();
    let (monarch, patron) = (state.monarch_of(id), state.patron_of(id));
    let ranks = tree.ranks(monarch);
    let member = |guid: ObjectId| {
        let sheet = &state.sheets[&guid];
        let skill = |skill| {
            rules::Figures::plain(&state.tables, &sheet.stats)
                .skill(skill)
                .base
                .try_into()
                .unwrap_or(u16::MAX)
        };
        AllegianceMember {
            guid,
            xp_passed_up: sheet.passed_up.try_into().unwrap_or(u32::MAX),
            online: shard.players.contains_key(&guid),
            passes_up: state
                .patron_of(guid)
                .is_some_and(|it| state.sheets[&it].stats.level >= sheet.stats.level),
            gender: sheet.looks.map_or(1, |it| it.sex as u8),
            heritage: sheet.looks.map_or(1, |it| it.heritage as u8),
            rank: ranks.get(&guid).map_or(1, |&it| it as u16),
            level: Some(sheet.stats.level),
            loyalty: skill(SkillId::LOYALTY),
            leadership: skill(SkillId::LEADERSHIP),
            name: shard.name_of(guid).to_owned(),
            ..AllegianceMember::default()
        }
    };
    let (mut profile, mut rank) = (AllegianceProfile::default(), 0);
    if ranks.len() > 1 {
        let above = patron.filter(|&it| it != monarch).map(|it| (monarch, it));
        let below = tree.vassals(id).iter().map(|&it| (id, it));
        let members = above.into_iter().chain(patron.map(|it| (it, id))).chain(below);
        profile.members = members.map(|(parent, it)| (parent, member(it))).collect();
        (profile.total_members, profile.followers) =
            (ranks.len() as u32, tree.branch(id).len() as u32 - 1);
        (profile.monarch, rank) = (Some(member(monarch)), ranks.get(&id).copied().unwrap_or(1));
    }
    shard.objects.event(id, Event::Allegiance { rank, profile: profile.into() });
    shard.objects.event(id, Event::AllegianceDone(WeenieError::NONE));
}

fn check_oath(state: &GameState, vassal: ObjectId, patron: ObjectId) -> Result<(), Failure> {
    if state.patron_of(vassal).is_some() {
        Err(Failure::error(WeenieError::ALREADY_SWORN))
    } else if state.monarch_of(patron) == vassal {
        Err(Failure::words("You cannot swear to yourself, or to one of your own followers."))
    } else if Tree::of(state).vassals(patron).len() >= MAX_VASSALS {
        Err(Failure::words(format!("A patron has {MAX_VASSALS} vassals at most.")))
    } else {
        Ok(())
    }
}
