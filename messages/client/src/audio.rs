//! To audio, which owns the voices.

use std::{fmt, num::NonZero, sync::Arc, time::Duration};

use dat::SoundTable;
use shared::Setting;
use types::{DataId, Position};
use world::{Resident, snapshot::Skies};

#[derive(Debug)]
pub enum Message {
    /// With no position it is an interface sound, played centred.
    Play {
        sound: Sound,
        at: Option<Position>,
    },
    /// From physics: the camera, or `None` outside the world. Ten times a second is enough.
    Listener(Option<Position>),
    Resident(Arc<Resident>),
    /// From session.
    Files(Arc<world::Assets>),
    /// From environment, when the rain changes anywhere.
    Skies(Arc<Skies>),
    /// From environment: the skies at the instant of a flash.
    Lightning(Arc<Skies>),
    /// From the renderer: whether this is the client that has the window.
    Shown(bool),
    /// From the renderer.
    Fighting(bool),
    Configure(Setting<config::Audio>),

    // From its own jobs and timers.
    Loaded(Item, Loaded),
    Composed(Mood, Clip),
    Thunder,
    Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Town,
    Wilds,
    Fight,
}

impl runtime::Message for Message {
    fn is_snapshot(&self) -> bool {
        matches!(
            self,
            Self::Files(_)
                | Self::Listener(_)
                | Self::Resident(_)
                | Self::Skies(_)
                | Self::Shown(_)
                | Self::Fighting(_)
        )
    }

    fn may_be_lost(&self) -> bool {
        matches!(self, Self::Play { .. } | Self::Lightning(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sound {
    Wave {
        id: DataId,
        volume: f32,
    },
    /// A sound type in a sound table. `volume` takes the place of the entry's.
    Table {
        table: DataId,
        sound_type: u32,
        volume: Option<f32>,
    },
    /// A sound type in the interface table, which the master id map names.
    Interface(u32),
    /// Made by the mixer itself, since the game's files have no such sound.
    Blip {
        hertz: f32,
    },
}

/// Something that a job is to load.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    Wave(DataId),
    Table(DataId),
    InterfaceTable,
}

#[derive(Clone, Debug)]
pub enum Loaded {
    Clip(Clip),
    Table(Arc<SoundTable>),
    /// It is missing, or makes no sense.
    Nothing,
    /// Its read failed, and another may not.
    Unreadable,
}

#[derive(Clone)]
pub struct Clip {
    pub is_stereo: bool,
    pub sample_rate: NonZero<u32>,
    /// Left and right in turn, if it is stereo.
    pub samples: Arc<[f32]>,
}

impl Clip {
    pub fn frames(&self) -> usize {
        self.samples.len() / (1 + usize::from(self.is_stereo))
    }

    pub fn duration(&self) -> Duration {
        Duration::from_secs(self.frames() as u64) / self.sample_rate.get()
    }
}

impl fmt::Debug for Clip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Clip({:?})", self.duration())
    }
}
