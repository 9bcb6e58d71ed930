//! `waygate host`: the host alone, for other players.

use std::collections::BTreeMap;

use anyhow::{Error, Result, ensure};
use host::OneTimePasswords;
use wire::Password;

use super::print;
use crate::{
    cli::Options,
    live::{self, Live},
    paths::Paths,
    wiring::{HostOptions, LaunchOptions},
    worlds,
};

pub(super) fn host(options: &Options, listen: &str, admins: Vec<String>) -> Result<()> {
    ensure!(options.record.is_none(), "--record saves a client's run, and a host has no client");
    let listen = session::resolve(listen).map_err(Error::msg)?;
    let is_loopback = listen.ip().is_loopback();
    let paths = Paths::open(options)?;
    let settings = paths.host_settings()?;
    let dir = worlds::own(options, &paths)?;
    let assets = worlds::open_windowless(&dir)?;
    let host = worlds::host_options(&dir, &paths)?;

    let accounts = host.database.accounts().map_err(Error::msg)?;
    let passwords = OneTimePasswords::needed_by(&admins, &accounts, is_loopback)
        .into_iter()
        .map(|admin| Ok((admin, Password::new(format!("{:016x}", live::entropy()?)))))
        .collect::<Result<BTreeMap<_, _>>>()?;
    let one_time_passwords = OneTimePasswords::new(passwords.clone());
    let plan = LaunchOptions {
        folder: None,
        assets,
        settings,
        config_file: Some(paths.config.clone()),
        clients: Vec::new(),
        host: Some(HostOptions { listen, admins, one_time_passwords, ..host }),
    };
    let mut live = Live::start(&plan, &paths.data)?;
    if !is_loopback {
        tracing::warn!("this protocol sends passwords in the clear; tell players to use a new one");
    }
    let address = live.process.host.as_ref().map_or(listen, |host| host.address);
    print(format_args!("listening on {address}"));
    for (admin, password) in passwords {
        print(format_args!("one-time password for {admin}: {}", password.reveal()));
        print(format_args!("  For one that lasts: waygate console host password {admin} PASSWORD"));
    }
    live.run_windowless();
    live.stop()
}
