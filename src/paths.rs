//! Where waygate keeps its files, and the settings and log that start from them.

use std::{
    fs::File,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use config::{Loaded, Settings};

use crate::{cli::Options, log};

/// In the data folder: what clients keep for each world, server and account.
pub(crate) const PLAYERS: &str = "players";

pub(crate) struct Paths {
    pub(crate) data: PathBuf,
    pub(crate) cache: PathBuf,
    pub(crate) config: PathBuf,
    config_was_named: bool,
}

impl Paths {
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
        let paths = Self::find(options)?;
        log::start(&paths.log(), options.log.clone())
            .with_context(|| paths.log().display().to_string())?;
        if paths.config_was_named {
            File::open(&paths.config).map(drop)
        } else {
            config::create_if_missing(&paths.config)
        }
        .with_context(|| paths.config.display().to_string())?;
        Ok(paths)
    }

    /// What can be read of the file. The settings actor reads it again, and reports any mistakes.
    /// If they may concern the host, an embedded one makes no accounts for others.
    pub(crate) fn settings(&self) -> Settings {
        let loaded = config::load(&self.config, &Settings::default());
        let is_sure = loaded.as_ref().is_ok_and(|loaded| loaded.host_problem.is_none());
        let mut settings = loaded.unwrap_or_default().settings;
        settings.host.create_accounts &= is_sure;
        settings
    }

    /// Fails unless the host's own settings are certain.
    pub(crate) fn host_settings(&self) -> Result<Settings> {
        let certain =
            |Loaded { settings, host_problem, .. }| host_problem.map_or(Ok(settings), Err);
        config::load(&self.config, &Settings::default()).and_then(certain).with_context(|| {
            format!("the host cannot be sure of its settings in {}", self.config.display())
        })
    }

    pub(crate) fn profile(&self) -> Result<net::Profile> {
        Ok(net::Profile::open(&self.data, &self.cache)?)
    }

    pub(crate) fn with_data(&self, data: &Path) -> Self {
        Self { data: data.into(), cache: self.cache.clone(), config: self.config.clone(), ..*self }
    }

    pub(crate) fn log(&self) -> PathBuf {
        self.data.join("logs").join("waygate.log")
    }

    pub(crate) fn saves(&self) -> PathBuf {
        self.data.join("saves")
    }

    pub(crate) fn rewinds(&self) -> PathBuf {
        self.data.join("rewinds")
    }

    pub(crate) fn screenshots(&self) -> PathBuf {
        self.data.join("screenshots")
    }
}
