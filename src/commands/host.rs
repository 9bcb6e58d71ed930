//! `waygate host`: the host alone, for other players.

use std::{collections::BTreeMap, sync::mpsc, thread, time::Duration};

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

const BACKUP_CHECK: Duration = Duration::from_secs(600);

pub(super) fn host(
    options: &Options,
    listen: &str,
    admins: Vec<String>,
    needs_invitation: bool,
) -> Result<()> {
    ensure!(options.record.is_none(), "--record saves a client's run, and a host has no client");
    let listen = net::resolve(listen).map_err(Error::msg)?;
    let is_loopback = listen.ip().is_loopback();
    let paths = Paths::open(options)?;
    let settings = paths.host_settings()?;
    let (dir, draft) = worlds::own_to_host(options, &paths)?;
    let assets = worlds::open_windowless(&dir)?;
    let host = worlds::host_options(&dir, draft, &paths)?;
    let (database, world) = (host.database.clone(), host.content.identity());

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
        host: Some(HostOptions { listen, needs_invitation, admins, one_time_passwords, ..host }),
    };
    let mut live = Live::start(&plan, &paths)?;
    if !is_loopback && !needs_invitation {
        tracing::warn!(
            "clients other than waygate send their passwords in the clear; --invited keeps them out"
        );
    }
    let address = live.process.host.as_ref().map_or(listen, |host| host.address);
    print(format_args!("listening on {address}"));
    for (admin, password) in passwords {
        print(format_args!("one-time password for {admin}: {}", password.reveal()));
        print(format_args!("  For one that lasts: waygate console host password {admin} PASSWORD"));
    }
    if let Some(link) = &live.process.runner.host_link {
        print(format_args!("players join with: waygate --server {}", link.public_address()?));
    }
    let (is_running, stopped) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let (paths, first) = (&paths, plan.settings.host.backups);
        scope.spawn(move || {
            loop {
                let keep = paths.host_settings().map_or(first, |it| it.host.backups);
                let made = store::back_up_daily(
                    &database,
                    world.as_str(),
                    &paths.saves().join("backups"),
                    keep,
                );
                made.unwrap_or_else(|error| tracing::warn!("today's backup was not made: {error}"));
                if stopped.recv_timeout(BACKUP_CHECK) != Err(mpsc::RecvTimeoutError::Timeout) {
                    break;
                }
            }
        });
        live.run_windowless();
        drop(is_running);
    });
    live.stop()
}
