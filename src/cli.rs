//! The commands and options. Their names are a promise: add to them, but never take away.

pub(crate) mod bench;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use tracing_subscriber::filter::Targets;
use types::DataId;

use self::bench::Bench;

#[derive(Parser)]
#[command(version, about)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) options: Options,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Common options")]
pub(crate) struct Options {
    /// The folder with the DAT files: the game's, or a world built by `world build`
    #[arg(long, global = true, value_name = "DIR")]
    pub(crate) dat_dir: Option<PathBuf>,
    /// Build this world's source, a TOML file or its folder, and again whenever it is saved
    #[arg(long, global = true, value_name = "SOURCE", conflicts_with_all = ["dat_dir", "sample", "server"])]
    pub(crate) world: Option<PathBuf>,
    /// Use the sample world's files with --server, even if the game's are installed
    #[arg(long, global = true, conflicts_with = "dat_dir")]
    pub(crate) sample: bool,
    /// Log in to an ACE server or a waygate host: HOST[:PORT], or the address that a host gives
    #[arg(long, global = true, value_name = "ADDRESS")]
    pub(crate) server: Option<String>,
    /// Its password comes from WAYGATE_PASSWORD, or else from a prompt. A waygate host needs none
    #[arg(long, global = true, value_name = "NAME")]
    pub(crate) account: Option<String>,
    /// Play this character, creating it if need be
    #[arg(long, global = true, value_name = "NAME")]
    pub(crate) character: Option<String>,
    /// Play all the characters of a group that `group save` has kept
    #[arg(long, global = true, value_name = "NAME")]
    pub(crate) group: Option<String>,

    /// The settings file, which is watched for changes
    #[arg(long, global = true, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
    /// Keep config, saves, cache, logs and the control socket here
    #[arg(long, global = true, value_name = "DIR")]
    pub(crate) data_dir: Option<PathBuf>,
    /// Save the client's run, in its first world, for `replay`. The password is left out
    #[arg(long, global = true, value_name = "FILE")]
    pub(crate) record: Option<PathBuf>,
    /// Print each result as one line of JSON
    #[arg(long, global = true)]
    pub(crate) json: bool,
    /// What to log to the terminal, such as `info` or `warn,waygate_physics=debug`
    #[arg(long, global = true, env = "WAYGATE_LOG", value_name = "FILTER")]
    pub(crate) log: Option<Targets>,
    /// Only a launcher puts this on the command line, where other users can read it.
    #[arg(skip)]
    pub(crate) password: Option<String>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Open the window. This is the default
    Play {
        /// Begin at the start screen, to choose a world or a server
        #[arg(long)]
        choose: bool,
    },
    /// Run the client with no window, on console commands from a file or on a plugin
    Run(RunArgs),
    /// Watch a rewind, or a run that was saved with --record, on the same data files
    Replay(ReplayArgs),
    /// Serve a world to other players
    Host {
        /// The next port up is used too, for clients other than waygate
        #[arg(long, default_value = "127.0.0.1:9000", value_name = "ADDR")]
        listen: String,
        /// Let this account use admin commands. May be repeated
        #[arg(long = "admin", value_name = "ACCOUNT")]
        admins: Vec<String>,
        /// Let in only waygate clients that have the address which this prints
        #[arg(long)]
        invited: bool,
    },
    /// Copy a world's store, even while its host is running
    Backup { file: PathBuf },
    /// Attach to the running client or host that uses the same data folder
    Console {
        /// One command, or `top` for the live mailbox table. Without it, a prompt
        #[arg(allow_negative_numbers = true)]
        command: Vec<String>,
        /// With `events` or `tap`: print each one as it happens, until the program ends
        #[arg(long)]
        follow: bool,
    },
    /// Inspect DAT files
    #[command(subcommand)]
    Dat(DatCommand),
    /// Inspect network messages
    #[command(subcommand)]
    Net(NetCommand),
    /// Inspect routes and loot profiles
    #[command(subcommand)]
    Automation(AutomationCommand),
    /// Get what you need to write plugins
    #[command(subcommand)]
    Plugin(PluginCommand),
    /// Make a world of your own
    #[command(subcommand)]
    World(WorldCommand),
    /// Report on data files, graphics, sound, config and paths
    Doctor,
    /// Measure what whole scenes and programs cost
    #[command(subcommand)]
    Bench(Bench),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub(crate) struct RunArgs {
    /// One command a line, or `-` for standard input. Or a plugin: a .lua file, or the name of one that
    /// ships. In the simulation a plugin plays on a copy of the world, and changes nothing
    pub(crate) script: PathBuf,
    /// Decides every tie and random choice of a simulated run
    #[arg(long, default_value_t = 0, value_name = "N")]
    pub(crate) seed: u64,
    /// Use real threads, sockets and time, not the simulation
    #[arg(long)]
    pub(crate) realtime: bool,
    /// Stop a plugin after this long [default: 60 in the simulation]
    #[arg(long, value_name = "N")]
    pub(crate) minutes: Option<u32>,
    /// Load this .nav route before the plugin
    #[arg(long, value_name = "FILE")]
    pub(crate) route: Option<PathBuf>,
    /// Load this .utl profile before the plugin
    #[arg(long, value_name = "FILE")]
    pub(crate) loot_profile: Option<PathBuf>,
    /// Let the plugin drop, give, sell, trade or destroy things, as `plugin allow` does
    #[arg(long, value_name = "PERMISSION", value_delimiter = ',')]
    pub(crate) allow: Vec<api::plugins::Permission>,
}

impl RunArgs {
    pub(crate) fn refuse_plugins_options(&self) -> anyhow::Result<()> {
        let has_none = self.minutes.is_none()
            && self.route.is_none()
            && self.loot_profile.is_none()
            && self.allow.is_empty();
        anyhow::ensure!(
            has_none,
            "--minutes, --route, --loot-profile and --allow are for a plugin, not a script"
        );
        Ok(())
    }
}

#[derive(Subcommand)]
pub(crate) enum AutomationCommand {
    /// Read a .nav or .utl file and print what is in it, or the line that is wrong
    Check { file: PathBuf },
}

#[derive(Subcommand)]
pub(crate) enum PluginCommand {
    /// Print type definitions for the Lua language server
    Types,
    /// Print the list of functions and events
    Reference,
    /// Print the code of a plugin that ships
    Show { name: String },
}

#[derive(Subcommand)]
pub(crate) enum DatCommand {
    /// Decode every record, and exit with 1 if any fails
    Verify,
    /// Print one record as JSON
    Dump {
        /// In hex, such as 0x02000001
        id: DataId,
    },
}

#[derive(Subcommand)]
pub(crate) enum NetCommand {
    /// Decode server messages from standard input, one a line in hex
    Decode,
    /// Follow a packet log from standard input: lines of `s2c HEX`, `c2s HEX`, or `state` to print
    /// what the client then knows
    Follow,
}

#[derive(Subcommand)]
pub(crate) enum WorldCommand {
    /// Compile a world's source to DAT files and the host's content
    Build {
        /// A TOML file or its folder. Without it, the sample world
        source: Option<PathBuf>,
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
    /// Start a world's source in a new folder
    New {
        dir: PathBuf,
        /// Start from a copy of the sample world
        #[arg(long)]
        like_sample: bool,
    },
    /// Draw a labelled plan of a realm or a site, with the coordinates that its source uses
    Map {
        /// A TOML file or its folder. Without it, the world that the common options name
        source: Option<PathBuf>,
        /// A PNG file
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// A realm or a site [default: the realm of the start]
        #[arg(long, value_name = "NAME")]
        of: Option<String>,
    },
    /// Print the JSON Schema of a source, with which editors complete its keys
    Schema,
}

#[derive(clap::Args)]
pub(crate) struct ReplayArgs {
    pub(crate) file: PathBuf,
    /// Stop this many seconds in
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) until: Option<std::time::Duration>,
    /// Only say where it ends. --json, --then and --tap imply this, as does having no display
    #[arg(long)]
    pub(crate) no_window: bool,
    /// Print each message that this actor handles. May be repeated
    #[arg(long, value_name = "ACTOR")]
    pub(crate) tap: Vec<String>,
    /// Then run these commands, from a file or `-`, on the game as the recording left it
    #[arg(long, value_name = "SCRIPT")]
    pub(crate) then: Option<PathBuf>,
}

fn seconds(text: &str) -> anyhow::Result<std::time::Duration> {
    Ok(std::time::Duration::try_from_secs_f64(text.parse::<f64>()?.min(1e9))?)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn common_options_go_before_or_after_the_command() {
        Cli::command().debug_assert();
        for line in ["waygate --json console walk -90 4 1", "waygate console walk -90 4 1 --json"] {
            let cli = Cli::parse_from(line.split(' '));
            let Some(Command::Console { command, .. }) = cli.command else { panic!("{line}") };
            assert_eq!((command.join(" ").as_str(), cli.options.json), ("walk -90 4 1", true));
        }
    }
}
