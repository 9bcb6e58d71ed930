//! Who is in which fellowship. None outlasts the host's run.

use std::collections::BTreeMap;

use types::ObjectId;

pub(crate) struct Fellowship {
    pub(crate) name: String,
    pub(crate) leader: ObjectId,
    /// In the order in which they joined.
    pub(crate) members: Vec<ObjectId>,
    pub(crate) shares_xp: bool,
    /// Whether any member may recruit.
    pub(crate) is_open: bool,
}

#[derive(Default)]
pub(crate) struct Fellowships {
    all: BTreeMap<u64, Fellowship>,
    by_member: BTreeMap<ObjectId, u64>,
    founded: u64,
}

impl Fellowships {
    pub(crate) fn of(&self, member: ObjectId) -> Option<&Fellowship> {
        self.all.get(self.by_member.get(&member)?)
    }

    pub(crate) fn of_mut(&mut self, member: ObjectId) -> Option<&mut Fellowship> {
        self.all.get_mut(self.by_member.get(&member)?)
    }

    /// The player included. Empty for one who is in none.
    pub(crate) fn members_with(&self, member: ObjectId) -> Vec<ObjectId> {
        self.of(member).map(|it| it.members.clone()).unwrap_or_default()
    }

    pub(crate) fn found(&mut self, leader: ObjectId, name: String, shares_xp: bool) {
        self.founded += 1;
        self.all.insert(
            self.founded,
            Fellowship { name, leader, members: vec![leader], shares_xp, is_open: false },
        );
        self.by_member.insert(leader, self.founded);
    }

    pub(crate) fn join(&mut self, recruit: ObjectId, recruiter: ObjectId) {
        if let Some(&key) = self.by_member.get(&recruiter) {
            self.by_member.insert(recruit, key);
            self.all.entry(key).and_modify(|it| it.members.push(recruit));
        }
    }

    /// The longest-standing member follows a leader.
    pub(crate) fn leave(&mut self, member: ObjectId) {
        let Some((key, mut fellowship)) =
            self.by_member.remove(&member).and_then(|key| self.all.remove_entry(&key))
        else {
            return;
        };
        fellowship.members.retain(|&it| it != member);
        if let Some(&first) = fellowship.members.first() {
            fellowship.leader = if fellowship.leader == member { first } else { fellowship.leader };
            self.all.insert(key, fellowship);
        }
    }
}
