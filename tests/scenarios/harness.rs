//! The two worlds, and two ways to play in them: simulated in this process, or the real binary.

mod game;
pub(crate) mod market;
mod process;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use glam::Vec3;
use serde_json::Value;
use types::{Heading, Position};

pub(crate) use self::{
    game::{Game, Player},
    process::{Running, Waygate},
};

/// DAT files that another implementation wrote.
pub(crate) fn fixture_world() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/dat")
}

/// Built once for each version of the compiler and the source.
pub(crate) fn sample_world() -> PathBuf {
    static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let dir = cache.join(format!("sample-{:016x}", compiler::fingerprint()));
        if !dir.is_dir() {
            let scratch = tempfile::tempdir_in(cache).unwrap();
            compiler::build(&compiler::Source::sample(), scratch.path(), &mut |_, _| {}).unwrap();
            fs::rename(scratch.path(), &dir).ok();
        }
        dir
    });
    BUILT.clone()
}

/// Reads a result or row that has `cell` and `position`.
pub(crate) fn position_in(fields: &Value) -> Position {
    let point: Vec3 = serde_json::from_value(fields["position"].clone()).unwrap();
    let heading = Heading::from_degrees(fields["heading"].as_f64().unwrap_or(0.0) as f32);
    Position::new(fields["cell"].as_str().unwrap().parse().unwrap(), point, heading)
}
