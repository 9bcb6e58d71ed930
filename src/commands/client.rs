//! From the command line to a plan for a client: whom it logs in to, and as whom.

use std::{env, path::Path};

use anyhow::{Context, Result};
use client::party::{Groups, Login};
use host::OWN_ACCOUNT;
use session::Entry;
use shared::Saved;

use crate::{
    cli::Options,
    joining, live,
    paths::{PLAYERS, Paths},
    wiring::{ClientOptions, HostOptions, LaunchOptions},
    worlds::{self, OwnWorlds},
};

const OWN_CHARACTER: &str = "Wayfarer";

pub(super) struct Remote {
    pub(super) address: String,
    /// Empty for a guest, as is the password.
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
    let Some(account) = options.account.clone() else {
        return Ok(Some(Remote { address, account: String::new(), password: String::new() }));
    };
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
    let (dir, draft) = if remote.is_some() {
        (worlds::for_server(options, paths)?, None)
    } else {
        worlds::own_to_host(options, paths)?
    };
    let remote = match remote {
        Some(guest) if guest.account.is_empty() => Some(Remote {
            account: paths.profile()?.guest_account(),
            password: String::new(),
            ..guest
        }),
        other => other,
    };
    let folder = paths.data.join(PLAYERS).join(match &remote {
        Some(remote) => {
            let place = remote.address.parse::<wire::ServerAddress>().map(|it| it.place());
            joining::folder_name("server", place.as_deref().unwrap_or(&remote.address))
        }
        None => joining::folder_name("world", content::Content::load(&dir)?.identity().as_str()),
    });
    let options = &with_groups_leader(options, &folder)?;
    if let (Some(_), Some(remote), Some(leader)) = (&options.group, &remote, &options.account) {
        anyhow::ensure!(
            leader.eq_ignore_ascii_case(&remote.account),
            "that group begins with the account {leader}; name it with --account"
        );
    }
    let entry = match (&options.character, &remote, driver) {
        (Some(name), ..) => Entry::Named(name.clone()),
        (None, Some(_), Driver::Person) => Entry::Choose,
        (None, Some(remote), Driver::Script) => Entry::LastOrCreate(character_for(&remote.account)),
        (None, None, Driver::Person) => Entry::LastOrChoose,
        (None, None, Driver::Script) => Entry::LastOrCreate(
            options.account.as_deref().map_or(OWN_CHARACTER.to_owned(), character_for),
        ),
    };
    let assets = match driver {
        Driver::Person => worlds::open_for_window(&dir),
        Driver::Script => worlds::open_windowless(&dir),
    }?;
    let (server, account, password, host) = match remote {
        Some(Remote { address, account, password }) => (Some(address), account, password, None),
        None => {
            let account = options.account.as_deref().unwrap_or(OWN_ACCOUNT).to_owned();
            // Other users of this machine can reach the loopback port, so it must be unguessable.
            let password = format!("{:016x}{:016x}", live::entropy()?, live::entropy()?);
            let owner = Some((account.clone(), password.clone()));
            let host = worlds::host_options(&dir, draft, paths)?;
            options
                .world
                .iter()
                .filter(|_| driver == Driver::Person)
                .for_each(|it| OwnWorlds::note(paths, &host.content.name, it));
            (None, account, password, Some(HostOptions { owner, ..host }))
        }
    };
    let sound =
        if driver == Driver::Person { audio::Output::Device } else { audio::Output::Silent };
    let (screenshots, record) = (paths.screenshots(), options.record.clone());
    let rewinds = Some(paths.rewinds());
    let client =
        ClientOptions { server, account, password, entry, sound, screenshots, record, rewinds };
    Ok(LaunchOptions {
        assets,
        settings: paths.settings(),
        config_file: Some(paths.config.clone()),
        folder: Some(folder),
        clients: vec![client],
        host,
    })
}

/// A group's first character is the one to start with, unless another is named.
fn with_groups_leader(options: &Options, folder: &Path) -> Result<Options> {
    let Some(name) = &options.group else { return Ok(options.clone()) };
    let groups = Saved::<Groups>::open(Some(folder.join("groups.json")));
    let logins = groups.look(|it| it.groups.get(&name.to_lowercase()).cloned());
    let logins = logins.with_context(|| {
        format!("no group called {name:?} has been saved for this world or server")
    })?;
    let is_meant = |login: &Login| {
        options.account.as_ref().is_none_or(|it| it.eq_ignore_ascii_case(&login.account))
    };
    Ok(match logins.into_iter().find(is_meant).filter(|_| options.character.is_none()) {
        Some(Login { account, character }) => {
            Options { account: Some(account), character: Some(character), ..options.clone() }
        }
        None => options.clone(),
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
