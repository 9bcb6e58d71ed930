//! The fixtures that the tests of each module share.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};

use world::Assets;

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../tests/fixtures")
}

pub(crate) fn physics_fixture(name: &str) -> serde_json::Value {
    serde_json::from_slice(&std::fs::read(fixtures().join("physics").join(name)).unwrap()).unwrap()
}

pub(crate) fn fixture_assets() -> Arc<Assets> {
    static ASSETS: LazyLock<Arc<Assets>> =
        LazyLock::new(|| Arc::new(Assets::open(&fixtures().join("dat")).unwrap()));
    Arc::clone(&ASSETS)
}
