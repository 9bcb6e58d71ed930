//! Whom the console's `join` logs in as, and where an account's files are kept.

use std::env;

use anyhow::{Result, bail, ensure};
use client::party::{Login, Party};

use crate::wiring::ClientOptions;

const MAX_CLIENTS: usize = 100;

/// `first` is the client that the process began with, whose server the others share.
pub(crate) fn options(first: &ClientOptions, party: &Party, login: Login) -> Result<ClientOptions> {
    let (Login { account, character }, members) = (login, party.members());
    let typed = party.take_password(&account).map(|it| it.reveal().to_owned());
    ensure!(members.len() < MAX_CLIENTS, "{MAX_CLIENTS} characters are being played already");
    ensure!(party.named(&character).is_none(), "that character is being played already");
    // A server would throw both of them out.
    if let Some(rival) =
        members.iter().find(|it| it.account.to_lowercase() == account.to_lowercase())
    {
        bail!("{} is on that account, and an account plays one character at a time", rival.name);
    }
    let variable = format!(
        "WAYGATE_PASSWORD_{}",
        account.to_uppercase().replace(|it: char| !it.is_ascii_alphanumeric(), "_")
    );
    let own = typed.or_else(|| env::var(variable).ok()).filter(|_| first.server.is_some());
    let password = own.unwrap_or_else(|| first.password.clone());
    Ok(ClientOptions {
        account,
        password,
        entry: session::Entry::Named(character),
        record: None,
        rewinds: None,
        ..first.clone()
    })
}

/// A name that any file system takes, and that no other name has. Windows reserves some bare words.
pub(crate) fn folder_name(kind: &str, name: &str) -> String {
    let spelled = name.to_lowercase().into_bytes().into_iter().map(|byte| match byte {
        b'a'..=b'z' | b'0'..=b'9' | b'-' => char::from(byte).to_string(),
        _ => format!("_{byte:02x}"),
    });
    format!("{kind}-{}", spelled.collect::<String>())
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_name_leads_out_of_its_folder() {
        assert_eq!(super::folder_name("account", "../Con"), "account-_2e_2e_2fcon");
    }
}
