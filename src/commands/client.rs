//! From the command line to a plan for a client: whom it logs in to, and as whom.

use std::env;

use anyhow::{Context, Result};
use host::OWN_ACCOUNT;
use session::Entry;

use crate::{
    cli::Options,
    live,
    paths::Paths,
    wiring::{ClientOptions, HostOptions, LaunchOptions},
    worlds,
};

const OWN_CHARACTER: &str = "Wayfarer";

pub(super) struct Remote {
    pub(super) address: String,
    pub(super) account: String,
    pub(super) password: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Driver {
    Person,
    Script,
}

/// The server that the options name, if any. This may prompt for the password.
pub(super) fn remote(options: &Options) -> Result<Option<Remote>> {
    let Some(address) = options.server.clone() else { return Ok(None) };
    let account = options.account.clone().context("--server needs --account NAME")?;
    let password = match options.password.clone().or_else(|| env::var("WAYGATE_PASSWORD").ok()) {
        Some(password) => password,
        None => rpassword::prompt_password(format!("Password for {account}: "))
            .context("cannot ask for the password; put it in WAYGATE_PASSWORD")?,
    };
    Ok(Some(Remote { address, account, password }))
}

pub(super) fn plan(
    options: &Options,
    paths: &Paths,
    remote: Option<Remote>,
    driver: Driver,
) -> Result<LaunchOptions> {
    let entry = match (&options.character, &remote, driver) {
        (Some(name), ..) => Entry::Named(name.clone()),
        (None, Some(_), Driver::Person) => Entry::Choose,
        (None, Some(remote), Driver::Script) => Entry::LastOrCreate(character_for(&remote.account)),
        (None, None, Driver::Person) => Entry::LastOrChoose,
        (None, None, Driver::Script) => Entry::LastOrCreate(
            options.account.as_deref().map_or(OWN_CHARACTER.to_owned(), character_for),
        ),
    };
    let dir = if remote.is_some() {
        worlds::for_server(options, paths)
    } else {
        worlds::own(options, paths)
    }?;
    let assets = match driver {
        Driver::Person => worlds::open_for_window(&dir),
        Driver::Script => worlds::open_windowless(&dir),
    }?;
    let (server, account, password, host) = match remote {
        Some(Remote { address, account, password }) => {
            // A recording needs the very address that the server's datagrams come from.
            let resolved = options.record.as_ref().and_then(|_| session::resolve(&address).ok());
            (Some(resolved.map_or(address, |it| it.to_string())), account, password, None)
        }
        None => {
            let account = options.account.as_deref().unwrap_or(OWN_ACCOUNT).to_owned();
            // Other users of this machine can reach the loopback port, so it must be unguessable.
            let password = format!("{:016x}{:016x}", live::entropy()?, live::entropy()?);
            let owner = Some((account.clone(), password.clone()));
            (
                None,
                account,
                password,
                Some(HostOptions { owner, ..worlds::host_options(&dir, paths)? }),
            )
        }
    };
    let sound =
        if driver == Driver::Person { audio::Output::Device } else { audio::Output::Silent };
    let (screenshots, record) = (paths.screenshots(), options.record.clone());
    let client = ClientOptions { server, account, password, entry, sound, screenshots, record };
    Ok(LaunchOptions {
        assets,
        settings: paths.settings(),
        config_file: Some(paths.config.clone()),
        clients: vec![client],
        host,
    })
}

/// Character names have no digits, so `bot12` plays `Botbc`. No digit stands for the padding.
fn character_for(account: &str) -> String {
    let letters = account.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| match byte {
        b'0'..=b'9' => char::from(byte - b'0' + b'a'),
        letter => char::from(letter.to_ascii_lowercase()),
    });
    let mut name = format!("{:o<3.30}", letters.collect::<String>());
    name[..1].make_ascii_uppercase();
    name
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_account_gives_a_name_that_a_server_accepts() {
        let names = ["ada", "BOT12", "é_x", "u1", "u10"].map(super::character_for);
        assert_eq!(names, ["Ada", "Botbc", "Xoo", "Ubo", "Uba"]);
    }
}
