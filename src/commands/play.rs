//! `waygate play`: the window, and the way back and forth between the start screen and a world.

use ::client::renderer::Message;
use anyhow::Result;
use renderer::{Choice, Desktop, Exit, Listing};
use runtime::Reply;
use shared::console::{self, Outcome};

use super::client::{self, Driver, Remote};
use crate::{cli::Options, live::Live, paths::Paths, worlds::OwnWorlds};

pub(super) fn play(options: &Options, choose: bool) -> Result<()> {
    let options = &mut options.clone();
    let paths = Paths::open(options)?;
    let mut desktop = Desktop::open()?;
    let was_told_where =
        options.server.is_some() || options.dat_dir.is_some() || options.world.is_some();
    let choose_first = choose || (paths.settings().interface.start_screen && !was_told_where);
    if !choose_first {
        let remote = client::remote(options)?;
        if visit(options, &paths, &mut desktop, remote)? == Exit::Quit {
            return Ok(());
        }
    }

    let (mut trouble, dat_dir) = (None, options.dat_dir.clone());
    let listing = || Listing { own_worlds: OwnWorlds::list(&paths), is_up: net::is_up };
    while let Some(choice) =
        desktop.start_screen(&paths.config, &paths.settings(), listing(), trouble.as_deref())?
    {
        options.world = None;
        options.dat_dir = dat_dir.clone().filter(|_| matches!(choice, Choice::Server { .. }));
        let remote = match choice {
            Choice::SampleWorld => None,
            Choice::OwnWorld(source) => {
                options.world = Some(source);
                None
            }
            Choice::Server { address, account, password } => {
                Some(Remote { address, account, password })
            }
        };
        match visit(options, &paths, &mut desktop, remote) {
            Ok(Exit::Quit) => break,
            Ok(Exit::StartScreen) => trouble = None,
            Err(error) => trouble = Some(format!("{error:#}")),
        }
    }
    Ok(())
}

/// Plays in one world until the player leaves it, then logs off and saves.
fn visit(
    options: &mut Options,
    paths: &Paths,
    desktop: &mut Desktop,
    remote: Option<Remote>,
) -> Result<Exit> {
    let plan = client::plan(options, paths, remote, Driver::Person)?;
    let mut live = Live::start(&plan, paths)?;
    // These are for the first visit. Another would write over its recording, or make its character anew.
    (options.record, options.account, options.character) = (None, None, None);
    if let Some(start) = options.group.take().map(|name| format!("group start {name}")) {
        let client = live.process.first_client()?;
        let tell = move |outcome: Outcome| {
            client
                .peers
                .renderer
                .send_or_drop(Message::PartyChanged((!outcome.ok).then_some(outcome.text)));
        };
        client.peers.console.send_or_drop(console::Message::Run(start.into(), Reply::new(tell)));
    }
    let exit = desktop.run(&mut live, &plan.settings.graphics);
    live.stop()?;
    Ok(exit?)
}
