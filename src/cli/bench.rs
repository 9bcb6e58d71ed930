//! The options of `waygate bench`.

use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub(crate) enum Bench {
    /// What drawing costs
    Scene(SceneArgs),
    /// What a host costs while bots fight on it, over loopback
    Host(HostArgs),
    /// The memory and processor time of an idle client with its host and no window
    Idle,
    /// What each further character costs standing, and what fifty cost hunting
    Party,
    /// The time to find a path across the sample world's dungeon, and across its island
    Paths,
    /// The time that simulated hours of hunting take, and the memory after each
    Hunt {
        #[arg(long, default_value_t = 10)]
        hours: u16,
    },
    /// The time from saving an edit of the sample world to a picture that shows it
    Edit,
    /// The time from starting to the first frame in a window, on a first run and on later ones
    Start,
}

#[derive(clap::Args)]
pub(crate) struct SceneArgs {
    /// What to measure
    #[arg(value_enum, default_value_t = Work::Frames)]
    pub(crate) work: Work,
    /// The graphics preset
    #[arg(long, default_value = "auto")]
    pub(crate) preset: String,
    /// Change a setting, such as graphics.grass=false, to see what an effect costs. May be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub(crate) set: Vec<String>,
    #[arg(long, default_value_t = 960)]
    pub(crate) width: u32,
    #[arg(long, default_value_t = 540)]
    pub(crate) height: u32,
    /// How many frames to time
    #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u16).range(1..))]
    pub(crate) frames: u16,
    /// Console commands to run first, such as "tele inn; wait ready"
    #[arg(long, default_value = "")]
    pub(crate) first: String,
    /// Where `arrival` teleports to
    #[arg(long, default_value = "forest")]
    pub(crate) destination: String,
    /// Save the last frame here
    #[arg(long)]
    pub(crate) picture: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum Work {
    /// Standing still
    Frames,
    /// Standing still, with 25 x 25 landblocks loaded and no fog to hide them
    Wide,
    /// Running south, so that landblocks stream in
    Running,
    /// Through the tunnel, to somewhere that has not been loaded
    Arrival,
}

#[derive(clap::Args)]
pub(crate) struct HostArgs {
    /// How many players
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u16).range(1..=2000))]
    pub(crate) players: u16,
    /// How many monsters they fight. With 0 they run in circles
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u16).range(..=20_000))]
    pub(crate) monsters: u16,
    /// How many are in sight of each other [default: 10, or with no monsters all of them]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..))]
    pub(crate) crowd: Option<u16>,
    /// How long to measure for
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=600))]
    pub(crate) seconds: u16,
}
