//! The sample world's copy in the cache, which is built whenever it is not there whole.

use std::{
    fs::{self, File},
    io::{self, BufReader},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use flate2::CrcWriter;

use crate::paths::Paths;

const PREFIX: &str = "sample-";
/// Written last, so an interrupted build has none.
const CHECKSUMS_FILE: &str = "checksums";
const READ_BYTES: usize = 64 << 10;

pub(crate) fn cached_sample(paths: &Paths) -> PathBuf {
    paths.cache.join(format!("{PREFIX}{:016x}", compiler::fingerprint()))
}

/// Whether every file in `dir` is still as it was built.
pub(crate) fn is_whole_sample(dir: &Path) -> bool {
    let recorded = fs::read_to_string(dir.join(CHECKSUMS_FILE));
    recorded.is_ok_and(|recorded| checksums(dir).is_ok_and(|found| found == recorded))
}

pub(super) fn sample(paths: &Paths) -> Result<PathBuf> {
    let dir = cached_sample(paths);
    if !is_whole_sample(&dir) {
        rebuild(&paths.cache, &dir)
            .with_context(|| format!("building the sample world in {}", dir.display()))?;
    }
    Ok(dir)
}

fn rebuild(cache: &Path, dir: &Path) -> Result<()> {
    fs::create_dir_all(cache)?;
    let lock = File::create(cache.join(".lock"))?;
    // A file system with no locks risks only that two first starts collide.
    lock.lock().ok();
    // Another waygate may have built it while this one waited.
    if is_whole_sample(dir) {
        return Ok(());
    }
    for old in cache.read_dir()?.flatten() {
        if old.file_name().to_string_lossy().starts_with(PREFIX) {
            fs::remove_dir_all(old.path()).or_else(|_| fs::remove_file(old.path())).ok();
        }
    }
    super::with_progress(|progress| {
        compiler::Compiler::default().compile(&compiler::Source::sample(), progress)?.save(dir)
    })?;
    Ok(fs::write(dir.join(CHECKSUMS_FILE), checksums(dir)?)?)
}

fn checksums(dir: &Path) -> io::Result<String> {
    let line = |name| {
        let mut file = BufReader::with_capacity(READ_BYTES, File::open(dir.join(name))?);
        let mut sum = CrcWriter::new(io::sink());
        let length = io::copy(&mut file, &mut sum)?;
        Ok(format!("{:08x} {length} {name}\n", sum.crc().sum()))
    };
    compiler::FILES.into_iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_file_that_is_cut_short_altered_or_missing_is_noticed() {
        let dir = tempfile::tempdir().unwrap();
        let names = [CHECKSUMS_FILE].into_iter().chain(compiler::FILES);
        let paths: Vec<_> = names.map(|name| dir.path().join(name)).collect();
        paths.iter().for_each(|path| fs::write(path, vec![0; 2 * READ_BYTES]).unwrap());
        fs::write(&paths[0], checksums(dir.path()).unwrap()).unwrap();
        for path in &paths {
            assert!(is_whole_sample(dir.path()));
            let sound = fs::read(path).unwrap();
            let cut = &sound[..sound.len() - 1];
            for damaged in [cut, &[cut, b"x"].concat(), &[&sound, &b"x"[..]].concat()] {
                fs::write(path, damaged).unwrap();
                assert!(!is_whole_sample(dir.path()), "{path:?}");
            }
            fs::remove_file(path).unwrap();
            assert!(!is_whole_sample(dir.path()), "{path:?}");
            fs::write(path, sound).unwrap();
        }
    }
}
