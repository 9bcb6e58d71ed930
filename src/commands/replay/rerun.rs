//! A simulated client that is fed a recording, as far as it is asked to go.

use std::{iter::Peekable, ops::RangeInclusive, path::Path, sync::Arc, time::Duration};

use anyhow::{Context, Result, ensure};
use client::Peers;
use runtime::{Entry, Replay, Step};
use types::Moment;
use world::Assets;

use crate::{
    paths::Paths,
    process::{Client, Process},
    recording::{self, Header, Input, Recording},
    simulated::Simulated,
    wiring::{ClientOptions, LaunchOptions, Parts},
};

/// Actors tick many times a minute, so only a damaged file has a longer silence than this.
const MAX_GAP: Duration = Duration::from_secs(3600);

/// Each with the number of its line.
type Entries = Box<dyn Iterator<Item = Result<(usize, Entry<Input>)>>>;

pub(super) struct Source<'a> {
    pub(super) file: &'a Path,
    pub(super) assets: Arc<Assets>,
    pub(super) paths: &'a Paths,
}

impl Source<'_> {
    /// The part that is worth watching.
    pub(super) fn span(&self) -> Result<RangeInclusive<Moment>> {
        let (header, mut entries) = self.read()?;
        let start = start_of(&header);
        Ok(start..=entries.try_fold(start, |end, entry| entry.map(|(_, it)| it.at.max(end)))?)
    }

    fn read(&self) -> Result<(Header, Entries)> {
        let Recording { header, entries } = recording::read(self.file)?;
        let mut reached = Moment::START;
        let checked = (2..).zip(entries).map(move |(line, entry)| {
            let entry = entry.with_context(|| format!("line {line}"))?;
            ensure!(
                entry.at < reached + MAX_GAP,
                "line {line} leaps ahead by more than {MAX_GAP:?}"
            );
            reached = entry.at;
            Ok((line, entry))
        });
        let until_stopped =
            checked.take_while(|it| !matches!(it, Ok((_, Entry { step: Step::Stopped, .. }))));
        Ok((header, Box::new(until_stopped)))
    }
}

fn start_of(header: &Header) -> Moment {
    Moment::START + Duration::from_secs(header.lead_in.unwrap_or(0).into())
}

pub(super) struct Rerun {
    pub(super) process: Process<Simulated>,
    pub(super) client: Client,
    pub(super) is_exact: bool,
    /// Where a rewind's lead-in ends. People count its seconds from here.
    pub(super) start: Moment,
    assets: Arc<Assets>,
    replay: Replay,
    entries: Peekable<Entries>,
}

impl Rerun {
    pub(super) fn start(
        source: &Source,
        try_exact: bool,
        start_renderer: impl FnOnce(&mut Simulated, &Parts<Peers>, &ClientOptions),
    ) -> Result<Self> {
        let (header, entries) = source.read()?;
        let (is_exact, start) = (try_exact && header.has_every_step(), start_of(&header));
        let options = ClientOptions {
            // Only ever a number, so that a replay looks up no name.
            server: Some(header.server.map(|server| server.to_string()).unwrap_or_default()),
            account: header.account,
            password: "not recorded".to_owned(),
            entry: header.entry.into(),
            sound: audio::Output::Silent,
            screenshots: source.paths.screenshots(),
            record: None,
            rewinds: None,
        };
        let plan = LaunchOptions {
            assets: Arc::clone(&source.assets),
            settings: config::parse(&header.settings)?.settings,
            config_file: None,
            folder: None,
            clients: Vec::new(),
            host: None,
        };
        let mut process =
            Process::start(Simulated::for_replay(header.seed, header.asks_link), &plan)?;
        let client = process
            .add_client_with(&options, |runner, parts| start_renderer(runner, parts, &options))?;
        let mut replay = if is_exact { Replay::exact() } else { Replay::loose() };
        recording::follow(&mut replay, &client.peers);
        Ok(Self {
            process,
            client,
            is_exact,
            start,
            assets: plan.assets,
            replay,
            entries: entries.peekable(),
        })
    }

    pub(super) fn now(&self) -> Moment {
        self.process.runner.simulation.now()
    }

    /// With `None` it goes to the recording's end.
    pub(super) fn run_to(&mut self, limit: Option<Moment>) -> Result<()> {
        let simulation = &mut self.process.runner.simulation;
        let is_due = |at: Moment| limit.is_none_or(|limit| at <= limit);
        while let Some(next) =
            self.entries.next_if(|it| it.as_ref().map_or(true, |it| is_due(it.1.at)))
        {
            let (line, entry) = next?;
            let mut sent = Ok(());
            let played = self.replay.play(simulation, entry, |input| {
                sent = recording::send(input, &self.client.peers, &self.assets);
            });
            sent.and(played.map_err(Into::into)).with_context(|| format!("line {line}"))?;
        }
        if let Some(limit) = limit.filter(|_| !self.is_exact && self.entries.peek().is_some()) {
            simulation.run_for(limit - simulation.now());
        }
        Ok(())
    }

    /// The client then runs on by itself.
    pub(super) fn finish(mut self) -> (Process<Simulated>, Client) {
        self.replay.finish(&mut self.process.runner.simulation);
        (self.process, self.client)
    }
}
