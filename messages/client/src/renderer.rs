//! To the renderer. The world reaches it only as snapshots, so its stalling holds nobody up.

use std::{any::Any, path::PathBuf, sync::Arc};

use api::{ClientState, Command, navigation::Journey, plugins::Plugin};
use config::Settings;
use runtime::Reply;
use serde_json::{Map, Value};
use shared::console::Outcome;
use types::gate::{DhdScreen, Nearby};
use world::{
    Resident,
    snapshot::{Overlays, RenderSnapshot, ScreenTransition, Skies},
};

#[derive(Debug)]
pub enum Message {
    Resident(Arc<Resident>),
    RenderSnapshot(Arc<RenderSnapshot>),
    Skies(Arc<Skies>),
    ScreenTransition(ScreenTransition),
    State(Arc<ClientState>),
    Gates(Arc<Nearby>),
    Files(Arc<world::Assets>),
    /// The player has used a DHD.
    OpenDhd(DhdScreen),
    /// From the console: the latest messages of the tapped actors, oldest first.
    Taps(Arc<Vec<String>>),
    Overlays(Overlays),
    Journey(Arc<Journey>),
    Plugins(Arc<Vec<Plugin>>),
    /// Every section, since the settings panel shows other actors' too.
    Settings(Arc<Settings>),
    AskSettings(Reply<Arc<Settings>>),

    // From the console.
    Screenshot(PathBuf, Reply<Result<(), String>>),
    /// What the window shows, as the fields of the `interface` command.
    Inspect(Reply<Result<Map<String, Value>, String>>),
    /// Destroys the graphics device, to show what recovery does.
    LoseDevice,
    /// From audio: an important sound, in words.
    Caption(String),
    /// From its own job, which has added to the chat's log or says why not.
    Logged(Result<(), String>),

    // From its own questions, jobs and timer.
    Posed {
        snapshot: Arc<RenderSnapshot>,
        path: PathBuf,
        reply: Reply<Result<(), String>>,
    },
    Written(Result<(), String>, Reply<Result<(), String>>),
    /// A line for the player's chat: news, or a refusal.
    Notice(Result<String, String>),
    Ran(Outcome),
    Completed(Vec<String>),
    /// With why not, if it has not.
    PartyChanged(Option<String>),
    /// The address to give a friend, or why there is none. Empty once the invitation has ended.
    Invited(Result<String, String>),
    Answered(Box<(Command, api::Outcome)>),
    /// What the panels asked for from the data files, whose type only they know.
    Loaded(Box<dyn Any + Send>),
    Tick,
}

impl runtime::Message for Message {
    fn is_snapshot(&self) -> bool {
        matches!(
            self,
            Self::Resident(_)
                | Self::RenderSnapshot(_)
                | Self::Skies(_)
                | Self::ScreenTransition(_)
                | Self::State(_)
                | Self::Gates(_)
                | Self::Files(_)
                | Self::OpenDhd(_)
                | Self::Taps(_)
                | Self::Overlays(_)
                | Self::Journey(_)
                | Self::Plugins(_)
                | Self::Settings(_)
                | Self::Tick
        )
    }

    fn may_be_lost(&self) -> bool {
        matches!(self, Self::Caption(_))
    }
}
