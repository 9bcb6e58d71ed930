//! A source's own models, materials and sounds.

mod document;
mod figure;
mod pictures;
mod scene;
mod sounds;
mod surfaces;

use std::path::PathBuf;

use sample::{
    art::imported::{self, Alpha},
    mesh::Material,
};

use self::pictures::Textures;
use crate::{
    context::CompileContext,
    error::Result,
    source::{Name, Source, Stamps, Written, art, schema::Document},
};

const MAX_FILE_BYTES: u64 = 64 << 20;
const MAX_ENTRIES: usize = 500;
/// Of the portal file, which friends download.
const MAX_ART_BYTES: usize = 160 << 20;
const USUAL_REPEAT: f32 = 2.0;

/// What is wrong with a file, in words for its owner.
type Flaw = String;

/// The last import, which stands for as long as its tables and its files do not change.
#[derive(Default)]
pub(crate) struct Imports(Option<(Tables, Stamps, CompileContext)>);

/// Each with the file that it is written in.
type Tables =
    (Vec<(PathBuf, art::Model)>, Vec<(PathBuf, art::Material)>, Vec<(PathBuf, art::Sound)>);

impl Imports {
    /// A context with the stock's art and the source's.
    pub(crate) fn context_for(
        &mut self,
        source: &Source,
        stock: &CompileContext,
    ) -> Result<CompileContext> {
        fn copied<T: Clone>(source: &Source, list: fn(&Document) -> &Vec<T>) -> Vec<(PathBuf, T)> {
            source.all(list).map(|it| (it.file.path.clone(), it.item.clone())).collect()
        }
        let tables = (
            copied(source, |it| &it.model),
            copied(source, |it| &it.material),
            copied(source, |it| &it.sound),
        );
        if tables == Tables::default() {
            return Ok(stock.fork());
        }
        if let Some((known, files, context)) = &self.0
            && *known == tables
            && source.folder().reuse(files)
        {
            return Ok(context.fork());
        }
        let mut context = stock.fork();
        let (imported, files) = source.folder().noting(|| import(source, &mut context));
        imported?;
        context.records.check()?;
        Ok(self.0.insert((tables, files, context)).2.fork())
    }
}

fn import(source: &Source, context: &mut CompileContext) -> Result<()> {
    let textures = &mut Textures::default();
    for (index, sound) in source.all(|it| &it.sound).enumerate() {
        let (name, file) = (sound.part(|it| &it.name), sound.part(|it| &it.file));
        check_room(name, index, context)?;
        let stored =
            with_file(file, |_, bytes| sounds::store(bytes, sound.pause.0, &mut context.records))?;
        context.own.sounds.add(name.get_ref(), name, stored)?;
    }
    for (index, material) in source.all(|it| &it.material).enumerate() {
        let (name, file) = (material.part(|it| &it.name), material.part(|it| &it.file));
        check_room(name, index, context)?;
        let picture = with_file(file, |_, bytes| pictures::decode(&bytes))?;
        let texture = textures.store(&picture, Alpha::Opaque, &mut context.records);
        let surface = imported::textured(&mut context.records, texture, Alpha::Opaque, 0.0);
        let tile = material.size.map_or(USUAL_REPEAT, |it| it.0.max(0.05));
        context.own.materials.add(name.get_ref(), name, Material { surface, tile })?;
    }
    for (index, model) in source.all(|it| &it.model).enumerate() {
        let name = model.part(|it| &it.name);
        check_room(name, index, context)?;
        let stored =
            figure::read(model, textures, context)?.store(&context.art, &mut context.records);
        context.own.models.add(name.get_ref().trim(), name, stored)?;
        check_room(name, index, context)?;
    }
    Ok(())
}

fn check_room(name: Written<Name>, index: usize, context: &CompileContext) -> Result<()> {
    name.limit("entries of this kind", index + 1, MAX_ENTRIES)?;
    name.limit("MiB of art", context.records.portal_bytes() >> 20, MAX_ART_BYTES >> 20)
}

/// Blames the line that names a file for whatever is wrong with it.
fn with_file<T>(
    name: Written<Name>,
    read: impl FnOnce(&std::path::Path, Vec<u8>) -> Result<T, Flaw>,
) -> Result<T> {
    let (path, bytes) = name.file.read_beside(name.item, MAX_FILE_BYTES)?;
    read(&path, bytes).map_err(|flaw| name.mistake(format!("{}: {flaw}", path.display())))
}
