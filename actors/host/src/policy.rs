//! What the host's owner has decided: its name, its limits and its admins.

use std::collections::BTreeSet;

use wire::Password;

use crate::Setup;

pub(crate) struct Policy {
    pub(crate) name: String,
    pub(crate) settings: config::Host,
    /// Accounts, in lower case.
    pub(crate) owner: Option<(String, Password)>,
    pub(crate) admins: BTreeSet<String>,
}

impl Policy {
    pub(crate) fn new(setup: &Setup) -> Self {
        let owner =
            setup.owner.clone().map(|(account, password)| (account.to_lowercase(), password));
        let admins = setup.admins.iter().chain(owner.iter().map(|(account, _)| account));
        Self {
            name: setup.content.get().name.clone(),
            settings: setup.settings.clone(),
            admins: admins.map(|account| account.to_lowercase()).collect(),
            owner,
        }
    }
}
