//! The files of one game folder, read as one.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
};

use types::DataId;

use crate::{
    CELL_FILE, DatFile, EnumIDMap, EnumNames, HIGHRES_FILE, Header, Kind, LANGUAGE_FILE,
    PORTAL_FILE, Record, RenderSurface, StringTable, SurfaceTexture, Verification,
    error::{Error, Problem},
    name_hash,
};

#[derive(Debug)]
pub struct DatSet {
    portal: DatFile,
    cell: DatFile,
    highres: Option<DatFile>,
    language: Option<DatFile>,
}

impl DatSet {
    /// Opens a folder's files, whatever the letter case of their names. The high-resolution and
    /// language files are optional.
    pub fn open(dir: impl AsRef<Path>) -> Result<Self, Error> {
        let dir = dir.as_ref();
        let paths = list(dir).map_err(|cause| Error::Io { path: dir.into(), cause })?;
        let optional = |name: &str, data_set| {
            let is_named = |path: &&PathBuf| {
                path.file_name().is_some_and(|found| found.eq_ignore_ascii_case(name))
            };
            paths.iter().find(is_named).map(|path| open_as(path, data_set)).transpose()
        };
        let required = |name, data_set| {
            optional(name, data_set)?.ok_or_else(|| Error::MissingFile { dir: dir.into(), name })
        };
        Ok(Self {
            portal: required(PORTAL_FILE, Header::PORTAL)?,
            cell: required(CELL_FILE, Header::CELL)?,
            highres: optional(HIGHRES_FILE, Header::PORTAL)?,
            language: optional(LANGUAGE_FILE, Header::LANGUAGE)?,
        })
    }

    pub fn new(portal: DatFile, cell: DatFile, highres: Option<DatFile>) -> Self {
        Self { portal, cell, highres, language: None }
    }

    pub fn with_language(self, language: DatFile) -> Self {
        Self { language: Some(language), ..self }
    }

    pub fn portal(&self) -> &DatFile {
        &self.portal
    }

    pub fn cell(&self) -> &DatFile {
        &self.cell
    }

    pub fn highres(&self) -> Option<&DatFile> {
        self.highres.as_ref()
    }

    pub fn language(&self) -> Option<&DatFile> {
        self.language.as_ref()
    }

    pub fn files(&self) -> impl Iterator<Item = &DatFile> {
        [&self.portal, &self.cell].into_iter().chain(&self.highres).chain(&self.language)
    }

    /// Whether the files have had patches, as the game's own have and a compiled world's have not.
    pub fn is_patched(&self) -> bool {
        self.files().any(|file| file.iteration().is_ok_and(|it| it.total > 1))
    }

    /// Decodes a record that ought to be there.
    pub fn get<T: Record>(&self, id: DataId) -> Result<T, Error> {
        self.find(id)?.ok_or_else(|| match self.home(T::KIND) {
            Some(file) => file.absent(id),
            None => Error::Nowhere { id },
        })
    }

    /// Decodes a record; `None` if the files do not have it.
    pub fn find<T: Record>(&self, id: DataId) -> Result<Option<T>, Error> {
        self.holders(T::KIND).find_map(|file| file.find(id).transpose()).transpose()
    }

    /// Whether such a record can be found, without decoding it.
    pub fn contains<T: Record>(&self, id: DataId) -> bool {
        self.holders(T::KIND)
            .any(|file| file.kind_of(id) == Some(T::KIND) && matches!(file.entry(id), Ok(Some(_))))
    }

    /// The best image that these files have for a [`SurfaceTexture`].
    pub fn image(&self, texture_id: DataId) -> Result<RenderSurface, Error> {
        let texture: SurfaceTexture = self.get(texture_id)?;
        texture.textures.iter().find_map(|&id| self.find(id).transpose()).unwrap_or_else(|| {
            let fault = Problem::Invalid("none of its images is in the files").into();
            Err(Error::Content { id: texture_id, fault })
        })
    }

    /// Follows the master id map to a group's map, and that to a record.
    pub fn mapped_id(&self, group: u32, key: u32) -> Result<DataId, Error> {
        let unmapped = || Error::Unmapped { group, key };
        let master = self.portal.header().master_map_id.some().ok_or_else(unmapped)?;
        let map = self.get::<EnumIDMap>(master)?.get(group).ok_or_else(unmapped)?;
        self.get::<EnumIDMap>(map)?.get(key).ok_or_else(unmapped)
    }

    /// Decodes every record to its last byte, and every image to its pixels. The time that this
    /// takes grows no faster than the files.
    pub fn verify(&self) -> Verification {
        let mut verification = Verification::default();
        self.files().for_each(|file| verification.check_file(file));
        verification
    }

    /// A record as JSON, from the first of [`Self::files`] to have it.
    pub fn dump(&self, id: DataId) -> Result<serde_json::Value, Error> {
        self.files()
            .find_map(|file| file.dump(id).transpose())
            .unwrap_or(Err(Error::Nowhere { id }))
    }

    /// Each title's text, by number. One that the language file lacks goes by its identifier.
    pub fn titles(&self) -> Result<BTreeMap<u32, String>, Error> {
        let names = self.find::<EnumNames>(EnumNames::TITLES)?.unwrap_or_default().names;
        let entries = self.find::<StringTable>(StringTable::TITLES)?.unwrap_or_default().entries;
        let texts: BTreeMap<u32, &String> =
            entries.iter().filter_map(|entry| Some((entry.key, entry.pieces.first()?))).collect();
        let text = |name: String| texts.get(&name_hash(&name)).map_or(name, |&text| text.clone());
        Ok(names.into_iter().map(|name| (name.key, text(name.value))).collect())
    }

    fn home(&self, kind: Kind) -> Option<&DatFile> {
        match kind {
            Kind::LandBlock | Kind::LandBlockInfo | Kind::EnvCell => Some(&self.cell),
            Kind::StringTable => self.language(),
            _ => Some(&self.portal),
        }
    }

    /// The files to look in, best first.
    fn holders(&self, kind: Kind) -> impl Iterator<Item = &DatFile> {
        let highres = self.highres().filter(|_| kind == Kind::RenderSurface);
        highres.into_iter().chain(self.home(kind))
    }
}

/// Sorted, so that the choice between names that differ only in case is always the same.
fn list(dir: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(dir)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn open_as(path: &Path, data_set: u32) -> Result<DatFile, Error> {
    let file = DatFile::open(path)?;
    if file.header().data_set != data_set {
        let fault = Problem::Invalid("it holds other data than its name says").into();
        return Err(Error::Header { file: file.name().into(), fault });
    }
    Ok(file)
}
