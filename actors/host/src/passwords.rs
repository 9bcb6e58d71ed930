//! Password hashes, and who may have an account that has no password yet.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use argon2::{
    Argon2, Params,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use server::store::Account;
use wire::Password;

/// The account of an embedded host's own player. No login to any host can create it.
pub const OWN_ACCOUNT: &str = "player";
/// One of OWASP's settings for argon2id. A block this large goes back to the system once it is
/// freed, where the usual 19 MiB would stay with each thread that had used one.
const HASH_KIBIBYTES: u32 = 46 * 1024;

/// Each admits one admin, once. Clones share them, so that a rebuilt host revives none.
#[derive(Clone, Default)]
pub struct OneTimePasswords(Arc<Mutex<BTreeMap<String, Password>>>);

impl OneTimePasswords {
    /// The admins that need one: all that have no password, but for those that do not exist yet
    /// on a host that only its own machine can reach.
    pub fn needed_by(admins: &[String], accounts: &[Account], is_loopback: bool) -> Vec<String> {
        let needs_one = |name: &String| match accounts.iter().find(|it| it.name == *name) {
            Some(account) => account.password_hash.is_none(),
            None => !is_loopback || name == OWN_ACCOUNT,
        };
        admins.iter().map(|admin| admin.to_lowercase()).filter(needs_one).collect()
    }

    pub fn new(by_account: BTreeMap<String, Password>) -> Self {
        Self(Arc::new(by_account.into()))
    }

    pub(crate) fn of(&self, account: &str) -> Option<Password> {
        self.lock().get(account).cloned()
    }

    pub(crate) fn use_up(&self, account: &str) {
        self.lock().remove(account);
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<String, Password>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The hash to keep: the given one if the password matches it, or a new one if there is none.
pub(crate) fn check(password: &Password, hash: Option<String>) -> Option<String> {
    let cost = Params::new(HASH_KIBIBYTES, 1, 1, None).expect("these are within argon2's limits");
    let (argon2, password) = (Argon2::from(cost), password.reveal().as_bytes());
    match hash {
        Some(hash) => argon2
            .verify_password(password, &PasswordHash::new(&hash).ok()?)
            .is_ok()
            .then_some(hash),
        None => argon2.hash_password(password).ok().map(|hash| hash.to_string()),
    }
}
