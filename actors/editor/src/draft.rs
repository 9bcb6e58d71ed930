//! A source that is being edited, with what is kept from one build of it to the next.

use std::{collections::BTreeSet, path::Path, sync::Arc};

use compiler::{Built, Compiler, Folder, Source, Stamps, Warning};
use content::Content;
use parking_lot::Mutex;
use shared::Latest;
use world::Assets;

/// Kept at the edge, so that an editor that crashes loses nothing. Clones share it, and every method
/// may wait for the disk.
#[derive(Clone)]
pub struct Draft(Arc<Mutex<State>>);

struct State {
    compiler: Compiler,
    /// As the last attempt read it, whether or not that built.
    folder: Folder,
    last_good: Built,
    /// Those that have been reported, and still held at the last look.
    warnings: BTreeSet<Warning>,
}

impl Draft {
    /// Builds a source for the first time, and saves that in `out`.
    pub fn open(
        source: &Path,
        out: &Path,
        progress: &mut dyn FnMut(f32, &str),
    ) -> Result<Self, compiler::Error> {
        let (folder, mut compiler) = (Folder::new(source), Compiler::default());
        let last_good = compiler.compile(&Source::load_from(&folder)?, progress)?;
        last_good.save(out)?;
        Ok(Self(Arc::new(State { compiler, folder, last_good, warnings: BTreeSet::new() }.into())))
    }

    pub(crate) fn changes(&self) -> Option<Stamps> {
        self.0.lock().folder.changes()
    }

    /// Puts the new world in force. On a mistake nothing changes.
    pub(crate) fn rebuild(
        &self,
        files: &Latest<Assets>,
        content: &Latest<Content>,
    ) -> Result<(), String> {
        let state = &mut *self.0.lock();
        state.folder = Folder::new(state.folder.main_file());
        let built = Source::load_from(&state.folder)
            .and_then(|source| state.compiler.compile(&source, &mut |_, _| ()));
        let built = built.map_err(|mistake| mistake.to_string())?;
        if built.content.identity() != state.last_good.content.identity() {
            let file = state.folder.main_file().display();
            return Err(format!(
                "{file}: another `id`, or `name` where there is no `id`, is another world; start waygate again to play it"
            ));
        }
        if !built.has_the_files_of(&state.last_good) {
            let open = || Ok::<_, compiler::Error>(files.get().succeeded_by(built.files()?)?);
            files.set(open().map_err(|error| error.to_string())?.into());
        }
        content.set(built.content.clone().into());
        state.last_good = built;
        Ok(())
    }

    /// Those of the last good build that have not been reported. This walks through its rooms.
    pub(crate) fn new_warnings(&self, files: &Assets) -> Vec<Warning> {
        let State { last_good, warnings, .. } = &mut *self.0.lock();
        let mut all = last_good.barred_ways(files);
        all.extend(last_good.summary.warnings.iter().cloned());
        // Lines move as the file is edited, and that makes no warning new.
        let known: BTreeSet<_> = warnings.iter().map(|it| (&it.file, &it.cause)).collect();
        let new =
            all.iter().filter(|it| !known.contains(&(&it.file, &it.cause))).cloned().collect();
        *warnings = all;
        new
    }
}
