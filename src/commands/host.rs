//! `waygate host`: the host alone, for other players.

use anyhow::{Error, Result, ensure};

use super::print;
use crate::{
    cli::Options,
    home::Home,
    live::Live,
    wiring::{HostPlan, Plan},
    worlds,
};

pub(super) fn host(options: &Options, listen: &str, admins: Vec<String>) -> Result<()> {
    ensure!(options.record.is_none(), "--record saves a client's run, and a host has no client");
    let listen = session::resolve(listen).map_err(Error::msg)?;
    let home = Home::open(options)?;
    let dir = worlds::own(options, &home)?;
    let plan = Plan {
        assets: worlds::open_windowless(&dir)?,
        settings: home.settings(),
        config_file: Some(home.config.clone()),
        client: None,
        host: Some(HostPlan { admins, ..worlds::host_plan(&dir, &home)? }),
    };
    let mut live = Live::start(&plan, listen, &home.data)?;
    if !listen.ip().is_loopback() {
        tracing::warn!("this protocol sends passwords in the clear; tell players to use a new one");
    }
    print(format_args!("listening on {}", live.host_address.unwrap_or(listen)));
    live.run_windowless();
    live.stop()
}
