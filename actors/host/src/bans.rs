//! Accounts that are shut out for good.

use std::{collections::BTreeMap, net::IpAddr};

use server::store::{Ban, Change};

use crate::{connections::Connections, policy::Policy, roster::Roster};

/// As the store has them.
pub(crate) struct Bans(BTreeMap<String, Ban>);

impl Bans {
    pub(crate) fn new(saved: Vec<Ban>) -> Self {
        Self(saved.into_iter().map(|ban| (ban.account.clone(), ban)).collect())
    }

    /// Why a login is turned away. An address shuts out only new accounts, since neighbours may share it.
    pub(crate) fn refusal(&self, account: &str, is_new: bool, from: IpAddr) -> Option<String> {
        let by_address = is_new && self.0.values().any(|ban| ban.address == Some(from));
        let by_address = by_address.then(|| "an account from your address is banned".to_owned());
        self.0.get(account).map(words_for).or(by_address)
    }

    pub(crate) fn list(&self) -> String {
        let line = |Ban { account, reason, address }: &Ban| {
            let address = address.map(|it| format!(" from {it}")).unwrap_or_default();
            format!(
                "\n{account}{address}: {}",
                if reason.is_empty() { "no reason given" } else { reason }
            )
        };
        format!("Bans: {}{}", self.0.len(), self.0.values().map(line).collect::<String>())
    }

    pub(crate) fn plan_unban(&self, name: &str, roster: &Roster) -> Result<Change, String> {
        let mut accounts = [name.to_lowercase()].into_iter().chain(roster.account_of(name));
        accounts
            .find(|it| self.0.contains_key(it))
            .map(Change::Unban)
            .ok_or_else(|| format!("{name} is not banned."))
    }

    /// The store has the change. Returns what to tell the admin.
    pub(crate) fn apply(&mut self, change: Change, connections: &mut Connections) -> String {
        match change {
            Change::Ban(ban) => {
                let theirs: Vec<_> = connections
                    .iter()
                    .filter(|(_, it)| it.account == ban.account)
                    .map(|(id, _)| id)
                    .collect();
                theirs.into_iter().for_each(|id| connections.boot(id, &words_for(&ban)));
                let done = format!("The account {} is banned.", ban.account);
                self.0.insert(ban.account.clone(), ban);
                done
            }
            Change::Unban(account) => {
                self.0.remove(&account);
                format!("The account {account} may come in again.")
            }
            _ => String::new(),
        }
    }
}

pub(crate) fn plan_ban(
    name: &str,
    reason: String,
    roster: &Roster,
    connections: &Connections,
    policy: &Policy,
) -> Result<Change, String> {
    let account = roster
        .account_of(name)
        .or_else(|| Some(roster.account(&name.to_lowercase())?.name.clone()));
    let account =
        account.ok_or_else(|| format!("There is no character or account called {name}."))?;
    if policy.admins.contains(&account) {
        return Err(format!("The account {account} is an admin's."));
    }
    let mut addresses = connections
        .iter()
        .filter(|(_, it)| it.account == account && it.is_logged_in())
        .map(|(_, it)| it.peer.ip());
    let address = addresses.find(|it| !it.to_canonical().is_loopback());
    Ok(Change::Ban(Ban { account, reason, address }))
}

fn words_for(ban: &Ban) -> String {
    format!("this account is banned{}{}", if ban.reason.is_empty() { "" } else { ": " }, ban.reason)
}
