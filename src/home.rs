//! Where waygate keeps its files, and the settings and log that start from them.

use std::{
    fs::{self, File},
    io::{self, IsTerminal},
    path::PathBuf,
};

use anyhow::{Context, Result};
use config::Settings;
use tracing::Level;
use tracing_subscriber::{filter::Targets, fmt, prelude::*};

use crate::cli::Options;

/// A log longer than this is set aside at the next start, in place of the last such.
const LONGEST_LOG_BYTES: u64 = 4 << 20;

pub(crate) struct Home {
    pub(crate) data: PathBuf,
    pub(crate) cache: PathBuf,
    pub(crate) config: PathBuf,
    config_was_named: bool,
}

impl Home {
    /// Touches nothing on disk.
    pub(crate) fn find(options: &Options) -> Result<Self> {
        let (data, cache, config_dir) = match &options.data_dir {
            Some(dir) => (dir.clone(), dir.join("cache"), dir.clone()),
            None => {
                let usual = directories::ProjectDirs::from("", "", "waygate")
                    .context("this user has no home folder; name one with --data-dir")?;
                (usual.data_local_dir().into(), usual.cache_dir().into(), usual.config_dir().into())
            }
        };
        let config = options.config.clone().unwrap_or_else(|| config_dir.join("config.toml"));
        Ok(Self { data, cache, config, config_was_named: options.config.is_some() })
    }

    /// Finds the folders, makes them and starts the log: what a client or a host needs.
    pub(crate) fn open(options: &Options) -> Result<Self> {
        let home = Self::find(options)?;
        home.start_log(options.log.clone()).with_context(|| home.log().display().to_string())?;
        if home.config_was_named {
            File::open(&home.config).map(drop)
        } else {
            config::create_if_missing(&home.config)
        }
        .with_context(|| home.config.display().to_string())?;
        Ok(home)
    }

    /// The defaults if the file has a mistake. The settings actor reads it again and reports that.
    pub(crate) fn settings(&self) -> Settings {
        Settings::load(&self.config).map(|loaded| loaded.settings).unwrap_or_default()
    }

    pub(crate) fn log(&self) -> PathBuf {
        self.data.join("logs").join("waygate.log")
    }

    pub(crate) fn saves(&self) -> PathBuf {
        self.data.join("saves")
    }

    /// A world's store goes by the world's name, so it survives rebuilding and moving the world.
    pub(crate) fn store_of(&self, world_name: &str) -> PathBuf {
        let safe = |c: char| if c.is_alphanumeric() { c } else { '-' };
        let name: String = world_name.to_lowercase().chars().map(safe).take(48).collect();
        self.saves().join(format!("{name}.sqlite"))
    }

    pub(crate) fn screenshots(&self) -> PathBuf {
        self.data.join("screenshots")
    }

    fn start_log(&self, on_terminal: Option<Targets>) -> io::Result<()> {
        let path = self.log();
        fs::create_dir_all(path.with_file_name(""))?;
        if path.metadata().is_ok_and(|log| log.len() > LONGEST_LOG_BYTES) {
            fs::rename(&path, path.with_extension("old.log"))?;
        }
        let file = File::options().create(true).append(true).open(path)?;

        let ours = |level| Targets::new().with_target("waygate", level);
        let terminal = fmt::layer().with_writer(io::stderr).with_ansi(io::stderr().is_terminal());
        let terminal = terminal.without_time().with_target(false);
        let file = fmt::layer().with_writer(file).with_ansi(false);
        tracing_subscriber::registry()
            .with(terminal.with_filter(on_terminal.unwrap_or_else(|| ours(Level::WARN))))
            .with(file.with_filter(ours(Level::INFO).with_default(Level::WARN)))
            .init();
        Ok(())
    }
}
