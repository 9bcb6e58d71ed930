//! A world's source: `world.toml`, the files it includes, and its height maps.
//!
//! Reading checks each value on its own. Whether the values fit together is the compiler's job.

pub(crate) mod art;
pub(crate) mod creation;
mod file;
mod folder;
pub(crate) mod goods;
mod index;
mod json_schema;
mod lenient;
pub(crate) mod magic;
pub(crate) mod monsters;
mod numbers;
pub(crate) mod schema;
pub(crate) mod story;
pub(crate) mod tables;
mod thing;

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

pub(crate) use file::{File, Written};
pub use folder::Folder;
use folder::MAIN_FILE;
pub use folder::Stamps;
pub(crate) use index::{Index, key_of};
pub use json_schema::json_schema;
pub(crate) use lenient::{List, Name};
pub(crate) use numbers::{Area, Compass, Point, Whole};
use schema::{Document, World};
pub(crate) use thing::{Kind, Thing, with_player};
use toml::Spanned;

use crate::error::{Error, Result};

const SCHEMA_FILE: &str = "world.schema.json";
const MAX_FILE: u64 = 1 << 20;
const MAX_FILES: usize = 64;
pub(crate) const MAX_NAME: usize = 100;
pub(crate) const MAX_TEXT: usize = 500;

const STARTER: &str = include_str!("starter.toml");

/// A world's source, read and ready to build.
#[derive(Debug)]
pub struct Source {
    /// The main file comes first.
    files: Vec<File>,
}

impl Source {
    /// The sample world, whose source is part of the program.
    pub fn sample() -> Self {
        let read = |path: &Path| {
            let file = sample::WORLD.iter().find(|(name, _)| path == Path::new(name));
            file.map(|(_, text)| (*text).to_owned()).ok_or(io::ErrorKind::NotFound.into())
        };
        Self::read(&Folder::new(MAIN_FILE.as_ref()), read)
            .expect("the sample world's tests read this source")
    }

    /// Entries that are part of the program. It has no `[world]` table.
    pub(crate) fn stock(name: &str, text: &str) -> Self {
        Self {
            files: vec![
                File::parse(name.into(), &Folder::default(), text)
                    .expect("every build reads this text"),
            ],
        }
    }

    /// Reads a source from its main file, or from the folder that holds its `world.toml`.
    pub fn load(path: &Path) -> Result<Self> {
        Self::load_from(&Folder::new(path))
    }

    /// Whether or not this succeeds, `folder` then knows which files to watch.
    pub fn load_from(folder: &Folder) -> Result<Self> {
        Self::read(folder, |path| folder.admit(path).and_then(|()| read_text(path)))
    }

    pub(crate) fn folder(&self) -> &Folder {
        &self.files[0].folder
    }

    fn read(folder: &Folder, read: impl Fn(&Path) -> io::Result<String>) -> Result<Self> {
        let path = folder.main_file().to_owned();
        let text = read(&path).map_err(Error::io(&path))?;
        let main = File::parse(path, folder, &text)?;
        let (Some(_), Some(world)) = (&main.document.version, &main.document.world) else {
            let cause = "a world's main file begins with `version = 1` and a [world] table";
            return Err(main.mistake_on(1, cause));
        };
        let (table, World { name, welcome, include, .. }) = (main.quote(world), world.get_ref());
        table.limit("included files", include.len(), MAX_FILES)?;
        table.limit("characters in a name", name.get_ref().chars().count(), MAX_NAME)?;
        table.limit(
            "characters of welcome",
            welcome.iter().flat_map(|it| it.get_ref().chars()).count(),
            MAX_TEXT,
        )?;
        let mut files = Vec::new();
        for name in include {
            let path = main.beside(name)?;
            let unreadable = |cause| main.mistake(name, format!("{}: {cause}", path.display()));
            let text = read(&path).map_err(unreadable)?;
            let file = File::parse(path, folder, &text)?;
            if let Some(world) = &file.document.world {
                return Err(file.mistake(world, "only the main file has a [world] table"));
            }
            files.push(file);
        }
        files.insert(0, main);
        Ok(Self { files })
    }

    pub(crate) fn world(&self) -> Written<'_, World> {
        let main = &self.files[0];
        main.quote(main.document.world.as_ref().expect("checked when read").get_ref())
    }

    /// The entries of one kind, from every file in turn.
    pub(crate) fn all<'s, T: 's>(
        &'s self,
        list: fn(&'s Document) -> &'s Vec<T>,
    ) -> impl Iterator<Item = Written<'s, T>> {
        self.files.iter().flat_map(move |file| file.quote(&file.document).each(list))
    }

    /// A table that at most one of the files may have.
    pub(crate) fn only<'s, T: 's>(
        &'s self,
        heading: &str,
        table: fn(&'s Document) -> &'s Option<Spanned<T>>,
    ) -> Result<Option<Written<'s, T>>> {
        let mut found = self.files.iter().flat_map(|file| file.quote(&file.document).each(table));
        let first = found.next().map(|first| first.part(Spanned::get_ref));
        match found.next() {
            Some(second) => Err(second.mistake(format!("another file has {heading} already"))),
            None => Ok(first),
        }
    }
}

/// Starts a world in `dir`, small or a copy of the sample, and returns its main file. No source file that is
/// there is replaced.
///
/// `id` is a random number, which tells this world from all others.
pub fn scaffold(dir: &Path, id: u64, like_sample: bool) -> Result<PathBuf> {
    let starter = [(MAIN_FILE, STARTER)];
    let files = if like_sample { sample::WORLD } else { &starter };
    if let Some(taken) = files.iter().map(|(name, _)| dir.join(name)).find(|it| it.exists()) {
        return Err(Error::Begun(taken));
    }
    let id = format!("{id:016x}");
    for (name, text) in files {
        let text = match *name {
            MAIN_FILE if like_sample => format!(
                "#:schema {SCHEMA_FILE}\n{}",
                text.replacen("[world]\n", &format!("[world]\nid = \"{id}\"\n"), 1)
            ),
            _ => text.replace("{id}", &id),
        };
        let path = dir.join(name);
        fs::create_dir_all(path.parent().unwrap_or(dir))
            .and_then(|()| fs::File::create_new(&path))
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .map_err(Error::io(path))?;
    }
    fs::write(dir.join(SCHEMA_FILE), json_schema()).map_err(Error::io(dir))?;
    Ok(dir.join(MAIN_FILE))
}

fn read_text(path: &Path) -> io::Result<String> {
    types::text::read(path, MAX_FILE).map_err(|cause| match cause.kind() {
        io::ErrorKind::FileTooLarge => {
            io::Error::other("a source file can be 1 MiB at most; split it with `include`")
        }
        _ => cause,
    })
}
