//! The worlds, and two ways to play in them: simulated in this process, or the real binary.

mod game;
pub(crate) mod market;
mod process;
mod source;

use std::{
    fs,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    path::{Path, PathBuf},
    sync::LazyLock,
};

use glam::Vec3;
use serde_json::Value;
use types::{Heading, Position};

pub(crate) use self::{
    game::{Game, Player},
    process::{Running, Waygate},
    source::Homemade,
};

/// DAT files that another implementation wrote.
pub(crate) fn fixture_world() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/dat")
}

pub(crate) fn sample_world() -> PathBuf {
    static BUILT: LazyLock<PathBuf> = LazyLock::new(|| built("sample", compiler::Source::sample));
    BUILT.clone()
}

pub(crate) fn arena() -> PathBuf {
    static BUILT: LazyLock<PathBuf> = LazyLock::new(|| built_fixture("arena"));
    BUILT.clone()
}

pub(crate) fn story_world() -> PathBuf {
    static BUILT: LazyLock<PathBuf> = LazyLock::new(|| built_fixture("story"));
    BUILT.clone()
}

fn built_fixture(name: &str) -> PathBuf {
    let file = fixture_world().with_file_name(name).join("world.toml");
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(fs::read(&file).unwrap());
    built(&format!("{name}-{hash:016x}"), || compiler::Source::load(&file).unwrap())
}

/// Once for each version of the compiler.
fn built(name: &str, source: impl FnOnce() -> compiler::Source) -> PathBuf {
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let dir = cache.join(format!("{name}-{:016x}", compiler::fingerprint()));
    if !dir.is_dir() {
        let scratch = tempfile::tempdir_in(cache).unwrap();
        compiler::build(&source(), scratch.path(), &mut |_, _| {}).unwrap();
        fs::rename(scratch.path(), &dir).ok();
    }
    dir
}

/// Reads a result or row that has `cell` and `position`.
pub(crate) fn position_in(fields: &Value) -> Position {
    let point: Vec3 = serde_json::from_value(fields["position"].clone()).unwrap();
    let heading = Heading::from_degrees(fields["heading"].as_f64().unwrap_or(0.0) as f32);
    Position::new(fields["cell"].as_str().unwrap().parse().unwrap(), point, heading)
}
