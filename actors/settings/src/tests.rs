use std::{fs, path::PathBuf, sync::mpsc, time::Duration};

use client::{Mocks, audio, session};
use config::{Edit, Settings, Value};
use runtime::{Actor, Answer, Context, Control, TestActor};
use server::{HostMocks, gates};
use shared::{Setting, settings::Message};

use crate::{SettingsActor, actor::SETTLING_TIME};

struct Rig {
    actor: TestActor<SettingsActor>,
    client: Mocks,
    host: HostMocks,
    path: PathBuf,
    _folder: tempfile::TempDir,
}

impl Rig {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("config.toml");
        let (client, host) = (Mocks::default(), HostMocks::default());
        let actor = SettingsActor::new(Some(path.clone()), Settings::default(), Some(host.peers()));
        actor.add_client(client.peers());
        Self { actor: TestActor::start(actor), client, host, path, _folder: folder }
    }

    fn write(&mut self, text: &str) {
        fs::write(&self.path, text).unwrap();
        self.actor.send(Message::FileTouched);
        self.actor.advance(SETTLING_TIME);
    }

    fn set(&mut self, key: &str, value: &str) -> Answer<Result<Value, String>> {
        let (reply, answer) = Answer::awaited();
        self.actor.send(Message::Set { key: key.into(), value: value.into(), reply });
        answer
    }

    /// The master volumes that audio has been sent.
    fn volumes(&self) -> Vec<f32> {
        let volume = |message| match message {
            audio::Message::Configure(Setting::Change(audio)) => Some(audio.master),
            _ => None,
        };
        self.client.audio.take().into_iter().filter_map(volume).collect()
    }

    fn notices(&self) -> String {
        let text = |message| match message {
            session::Message::Notice(text) => Some(text + "\n"),
            _ => None,
        };
        self.client.session.take().into_iter().filter_map(text).collect()
    }
}

#[test]
fn a_save_reaches_only_the_actors_whose_sections_changed() {
    let mut rig = Rig::new();
    rig.write("[audio]\nmaster = 0.25\n[gates]\ntimeout_seconds = 5");
    assert_eq!(rig.volumes(), [0.25]);
    let sent = rig.host.gates.take();
    assert!(
        matches!(&sent[..], [gates::Message::Configure(Setting::Change(g))] if g.timeout_seconds == 5.0)
    );
    assert!(rig.client.teleport.take().is_empty() && rig.host.host.take().is_empty());
}

#[test]
fn a_file_caught_empty_in_mid_save_is_not_read() {
    let mut rig = Rig::new();
    rig.write("[audio]\nmaster = 0.25");
    fs::write(&rig.path, "").unwrap();
    rig.actor.send(Message::FileTouched);
    rig.write("[audio]\nmaster = 0.5");
    assert_eq!(rig.volumes(), [0.25, 0.5]);
}

#[test]
fn a_bad_key_keeps_its_last_good_value_and_is_reported_once() {
    let mut rig = Rig::new();
    rig.write("[audio]\nmaster = 0.25");
    rig.write("[audio]\nmaster = 11");
    assert!(rig.notices().contains("line 2: audio.master: 11 is not between 0 and 1"));
    rig.write("[audio]\nmaster = 11");
    assert_eq!((rig.volumes(), rig.notices()), (vec![0.25], String::new()));
}

#[test]
fn a_closed_host_stays_closed_until_the_file_says_otherwise() {
    let mut rig = Rig::new();
    for text in ["[host]\ncreate_accounts = false", "", "[host", "[host]\nmax_characters = 3", "\0"]
    {
        rig.write(text);
    }
    rig.write("[host]\ncreate_accounts = true");

    let told = rig.host.host.take().into_iter().filter_map(|message| match message {
        server::host::Message::Configure(Setting::Change(host)) => Some(host.create_accounts),
        _ => None,
    });
    assert_eq!(told.collect::<Vec<_>>(), [false, false, true]);
}

#[test]
fn unknown_keys_and_keys_that_need_a_restart_are_named() {
    let mut rig = Rig::new();
    rig.write("[graphics]\nwindow_width = 800\nbloom = true");
    let notices = rig.notices();
    assert!(notices.contains("graphics.window_width needs a restart"), "{notices}");
    assert!(notices.contains("line 3: graphics.bloom: unknown key"), "{notices}");
    let refusal = rig.set("graphics.window_width", "900").take().unwrap().unwrap_err();
    assert!(refusal.contains("needs a restart"));
}

#[test]
fn the_console_is_answered_by_the_owner() {
    let mut rig = Rig::new();
    let answer = rig.set("audio.master", "0.25");
    assert_eq!(answer.take(), None);
    let mut held = config::Audio::default();
    for message in rig.client.audio.take() {
        let audio::Message::Configure(setting) = message else { panic!("{message:?}") };
        setting.apply(&mut held);
        held.master /= 2.0;
    }
    assert_eq!(answer.take(), Some(Ok(0.125.into())));
    assert!(!rig.path.exists());
    assert_eq!(rig.set("audio.loud", "1").take(), Some(Err("audio.loud: unknown key".into())));
}

#[test]
fn a_key_set_for_this_run_lasts_until_the_file_changes_that_key() {
    let mut rig = Rig::new();
    rig.set("audio.master", "0.25");
    rig.write("[audio]\nmuted = true");
    rig.write("[audio]\nmaster = 0.5");
    assert_eq!(rig.volumes(), [0.25, 0.25, 0.5]);
}

#[test]
fn quick_changes_in_the_panel_on_a_slow_disk_never_go_backwards() {
    let mut rig = Rig::new();
    rig.actor.hold_jobs(true);
    rig.write("# mine\n");
    for volume in [0.25, 0.5] {
        rig.actor.send(Message::Save(vec![Edit::set("audio.master", &volume)]));
        rig.actor.finish_job();
    }
    rig.actor.hold_jobs(false);
    assert_eq!(rig.volumes(), [0.25, 0.5]);
    let saved = fs::read_to_string(&rig.path).unwrap();
    assert!(saved.contains("master = 0.5") && saved.contains("# mine"), "{saved}");
}

#[test]
fn a_rebuilt_actor_is_sent_its_section_again() {
    let mut rig = Rig::new();
    rig.set("audio.master", "0.25");
    rig.actor.order(Control::Restarted(rig.client.audio.port().id()));
    assert_eq!(rig.volumes(), [0.25, 0.25]);
}

#[test]
fn the_watcher_follows_the_path_through_renames_and_changed_links() {
    struct Listener(mpsc::Sender<()>);
    impl Actor for Listener {
        type Message = Message;
        fn handle(&mut self, _: Message, _: &mut Context<Message>) {
            self.0.send(()).ok();
        }
    }

    let folder = tempfile::tempdir().unwrap();
    let (path, draft) = (folder.path().join("config.toml"), folder.path().join("draft"));
    fs::write(&path, "").unwrap();
    let directory = runtime::Directory::new(runtime::Clock::real(), 0);
    let port = directory.port("settings", 4);
    let thread = runtime::Threads::new().unwrap().thread("test").unwrap();
    let (sender, touches) = mpsc::channel();
    thread.start(&directory, &port, move || Listener(sender.clone()));
    let _watcher = crate::watch(&path, port).unwrap();
    let is_seen = || touches.recv_timeout(Duration::from_secs(60)).is_ok();

    for text in ["[audio]", "[camera]"] {
        fs::write(&draft, text).unwrap();
        fs::rename(&draft, &path).unwrap();
        assert!(is_seen());
    }
    #[cfg(unix)]
    {
        let elsewhere = tempfile::NamedTempFile::new().unwrap();
        std::os::unix::fs::symlink(&elsewhere, &draft).unwrap();
        fs::rename(&draft, &path).unwrap();
        assert!(is_seen());
        fs::write(&elsewhere, "[audio]").unwrap();
        assert!(is_seen());
    }
}

#[test]
fn stopping_saves_an_edit_whose_job_has_not_begun() {
    let mut rig = Rig::new();
    rig.actor.hold_jobs(true);
    rig.actor.send(Message::Save(vec![Edit::typed("audio.master", "0.25").unwrap()]));

    rig.actor.order(Control::Stop);

    assert_eq!(config::load(&rig.path, &Settings::default()).unwrap().settings.audio.master, 0.25);
}
