//! Threads, at most one host, and any number of clients.
//!
//! The clients share the threads, the decoded assets, the settings and the host. All else is each
//! one's own, in a directory of its own, so that what befalls one touches no other.

use std::{net::SocketAddr, path::PathBuf, sync::Arc, time::Duration};

use anyhow::{Context, Error, Result, bail};
use client::{
    Peers,
    party::{Login, Member, Party, Request},
};
use parking_lot::Mutex;
use runtime::{ActorId, Answer, Directory, Port, Shutdown};
use server::HostPeers;
use settings::SettingsActor;
use shared::{
    Latest, Saved,
    console::{self, Outcome},
};
use world::Assets;

use crate::{
    joining,
    recording::{Header, Recorder, Rewind},
    simulated::Simulated,
    wiring::{self, ClientOptions, LaunchOptions, Parts, Runner, ThreadGroup},
};

/// Longer than any command takes.
const MAX_COMMAND: Duration = Duration::from_secs(8 * 24 * 3600);

pub struct Process<R> {
    pub runner: R,
    /// Lists settings and the host's actors. Shutting it down is for the whole process.
    pub directory: Directory,
    pub host: Option<Host>,
    pub party: Party,
    /// Those that join are like the first.
    first: Option<ClientOptions>,
    folder: Option<PathBuf>,
    /// The editor replaces them, or else a link that has fetched a host's.
    assets: Latest<Assets>,
    objects: Arc<Mutex<state::ObjectPool>>,
    settings: SettingsActor,
    settings_port: Port<shared::settings::Message>,
    clients: Vec<(Client, Option<Recorder>)>,
    _watcher: Option<settings::Watcher>,
}

pub struct Host {
    pub peers: HostPeers,
    pub address: SocketAddr,
    editor: Option<ActorId>,
}

#[derive(Clone)]
pub struct Client {
    /// Lists its own actors, and those that it shares.
    pub directory: Directory,
    pub peers: Peers,
}

impl<R: Runner> Process<R> {
    pub fn start(mut runner: R, options: &LaunchOptions) -> Result<Self> {
        let LaunchOptions { assets, settings, config_file, folder, clients, host } = options;
        let party = Party::new(Saved::open(folder.as_ref().map(|it| it.join("groups.json"))));
        let (assets, members) = (Latest::new(Arc::clone(assets)), party.clone());
        assets.watch(move |files| {
            members.members().iter().for_each(|it| give_files(&it.peers, files))
        });
        let directory = runner.directory();
        let settings_port = directory.port("settings", shared::settings::CAPACITY);
        let host = host.as_ref().map(|host| {
            let parts = Parts {
                directory: directory.clone(),
                peers: HostPeers::new(&directory),
                assets: assets.clone(),
                settings: Arc::new(settings.clone()),
                party: party.clone(),
                objects: Arc::default(),
            };
            let (address, editor) = wiring::start_host(&mut runner, &parts, host)?;
            anyhow::Ok(Host { peers: parts.peers, address, editor })
        });
        let host = host.transpose()?;

        // A file that cannot be watched costs a warning, and the game goes on.
        let _watcher = config_file.as_ref().and_then(|file| {
            let watcher = settings::watch(file, settings_port.clone());
            watcher.inspect_err(|error| tracing::warn!("the config is not watched: {error}")).ok()
        });
        let host_peers = host.as_ref().map(|host| host.peers.clone());
        let mut process = Self {
            runner,
            directory,
            host,
            party,
            first: clients.first().cloned(),
            folder: folder.clone(),
            objects: Arc::default(),
            assets,
            settings: SettingsActor::new(config_file.clone(), settings.clone(), host_peers),
            settings_port,
            clients: Vec::new(),
            _watcher,
        };
        let added = clients.iter().try_for_each(|client| process.add_client(client).map(drop));

        // Settings starts last, so that the first clients hear what is wrong with the file.
        let Self { runner, directory, settings, settings_port, .. } = &mut process;
        let settings = settings.clone();
        runner.start(ThreadGroup::Client, directory, settings_port, move || settings.clone());
        added.inspect_err(|_| _ = process.stop())?;
        Ok(process)
    }

    /// In the order in which they were added.
    pub fn clients(&self) -> impl Iterator<Item = &Client> {
        self.clients.iter().map(|(client, _)| client)
    }

    pub(crate) fn first_client(&self) -> Result<Client> {
        self.clients().next().cloned().context("there is no client")
    }

    pub fn add_client(&mut self, options: &ClientOptions) -> Result<Client> {
        self.add_client_with(options, |runner, parts| {
            wiring::start_renderer(runner, parts, options);
        })
    }

    /// `start_renderer` may put another actor in the renderer's place.
    pub(crate) fn add_client_with(
        &mut self,
        options: &ClientOptions,
        start_renderer: impl FnOnce(&mut R, &Parts<Peers>),
    ) -> Result<Client> {
        let host = self.host.as_ref().map(|host| &host.peers);
        let server = match (&options.server, &self.host) {
            (Some(server), _) => server.clone(),
            (None, Some(host)) => host.address.to_string(),
            (None, None) => bail!("there is no server to log in to"),
        };
        let mut shared = vec![self.settings_port.id()];
        shared.extend(
            host.iter().flat_map(|host| {
                [host.host.id(), host.gates.id(), host.store.id(), host.link.id()]
            }),
        );
        shared.extend(self.host.as_ref().and_then(|host| host.editor));
        let first_files = self.assets.get();
        let directory = self.directory.child(&shared);
        let client = Client { peers: Peers::new(&directory), directory };
        let parts = Parts {
            directory: client.directory.clone(),
            peers: client.peers.clone(),
            assets: self.assets.clone(),
            settings: Arc::new(self.settings.add_client(client.peers.clone())),
            party: self.party.clone(),
            objects: Arc::clone(&self.objects),
        };
        let folder = self
            .folder
            .as_ref()
            .map(|it| it.join(joining::folder_name("account", &options.account)));

        let rewind = options.rewinds.clone().map(|folder| {
            Rewind::start(&parts.peers, Arc::clone(&parts.settings), folder)
                as Arc<dyn client::rewind::Rewind>
        });
        let start = || {
            let recorder = options.record.as_ref().map(|path| {
                let asks_link = options.server.is_some() && self.runner.asks_link();
                let header = Header::new(
                    options,
                    &server,
                    asks_link,
                    parts.directory.seed(),
                    &parts.settings,
                );
                Recorder::start(path, header?, &parts.directory, &parts.peers)
            });
            let recorder = recorder.transpose()?;
            wiring::start_client(
                &mut self.runner,
                &parts,
                options,
                server,
                host,
                folder,
                rewind.clone(),
            )?;
            anyhow::Ok(recorder)
        };
        let recorder = start().inspect_err(|_| self.settings.remove_client(&client.peers))?;
        let name =
            if let session::Entry::Named(name) = &options.entry { name } else { &options.account };
        let (Client { directory, peers }, account) = (client.clone(), options.account.clone());
        self.party.add(Member {
            account,
            name: name.clone(),
            directory,
            peers,
            state: Arc::default(),
            doing: None,
            rewind,
        });
        start_renderer(&mut self.runner, &parts);
        // Files that came while its actors were starting found it in no party.
        self.assets.hold(|files| {
            if !Arc::ptr_eq(files, &first_files) {
                give_files(&client.peers, files);
            }
        });
        self.clients.push((client.clone(), recorder));
        Ok(client)
    }

    /// Logs it off and stops its actors. Fails if the client had failed, or lost anything.
    pub fn remove_client(&mut self, Client { directory, peers }: &Client) -> Result<()> {
        let index = self.clients().position(|it| it.directory == *directory);
        let (_, recorder) = self.clients.remove(index.context("that client has left already")?);
        self.settings.remove_client(peers);
        self.party.remove(directory);
        wiring::CLIENT_STOP_ORDER.into_iter().for_each(|actor| self.runner.stop(directory, actor));
        drop(recorder);
        directory.outcome().map_err(Error::msg)
    }

    /// Adds and removes the clients that the console has asked for. Its owner calls this whenever
    /// the party wakes it.
    pub fn serve(&mut self) {
        for request in self.party.take_requests() {
            match request {
                Request::Join(login, reply) => {
                    reply.send(self.join(login).map_err(|error| format!("{error:#}")))
                }
                Request::Leave(directory, reply) => {
                    let client = self
                        .clients()
                        .find(|it| it.directory == directory && self.clients.len() > 1)
                        .cloned();
                    let left = client
                        .context("that character has left already, or is the last")
                        .and_then(|it| self.remove_client(&it));
                    reply.send(left.map_err(|error| format!("{error:#}")));
                }
            }
        }
        self.remove_failed_clients();
    }

    fn join(&mut self, login: Login) -> Result<Member> {
        let first = self.first.as_ref().context("there is no client to join")?;
        self.add_client(&joining::options(first, &self.party, login)?)?;
        self.party.members().pop().context("it has left already")
    }

    /// A client that has failed for good leaves the others playing. The last one ends the process.
    fn remove_failed_clients(&mut self) {
        let has_failed =
            |client: &&Client| matches!(client.directory.shutdown(), Some(Shutdown::Failed(_)));
        let failed: Vec<_> = self.clients().filter(has_failed).cloned().collect();
        for client in failed {
            if self.clients.len() == 1 {
                self.directory.shut_down(Shutdown::Asked);
            } else if let Err(error) = self.remove_client(&client) {
                tracing::error!("a client has stopped: {error}");
            }
        }
    }

    /// Logs off and saves. Fails if the process is ending because something did, or lost anything.
    pub fn stop(&mut self) -> Result<()> {
        self.runner.stop(&self.directory, "settings");
        let clients: Vec<_> = self.clients().cloned().collect();
        let removals = clients.iter().map(|client| self.remove_client(client));
        let mut faults: Vec<_> =
            removals.filter_map(Result::err).map(|error| error.to_string()).collect();
        if self.host.take().is_some() {
            let actors =
                wiring::HOST_STOP_ORDER.into_iter().filter(|actor| self.directory.owns(actor));
            actors.for_each(|actor| self.runner.stop(&self.directory, actor));
        }
        faults.splice(..0, self.directory.outcome().err());
        if faults.is_empty() { Ok(()) } else { Err(Error::msg(faults.join("\n"))) }
    }
}

fn give_files(to: &Peers, files: &Arc<Assets>) {
    to.session.send_or_drop(client::session::Message::Files(Arc::clone(files)));
}

impl Process<Simulated> {
    /// Lets time pass until the command has answered. `None` if the client ended instead.
    pub fn run(&mut self, client: &Client, line: &str) -> Option<Outcome> {
        let (reply, answer) = Answer::awaited();
        client.peers.console.send_or_drop(console::Message::Run(line.into(), reply));
        let mut outcome = None;
        loop {
            let has_ended = || client.directory.shutdown().is_some();
            let is_in_time = self.runner.simulation.run_until(MAX_COMMAND, || {
                outcome = answer.take();
                outcome.is_some() || has_ended() || self.party.has_requests()
            });
            self.serve();
            if outcome.is_some()
                || has_ended()
                || !is_in_time
                || self.clients().all(|it| it.directory != client.directory)
            {
                return outcome;
            }
        }
    }
}
