//! What the tests of motion and of effects share.

use std::sync::LazyLock;

use world::Assets;

pub(crate) fn assets() -> &'static Assets {
    static ASSETS: LazyLock<Assets> =
        LazyLock::new(|| Assets::open(&fixtures::path("dat")).unwrap());
    &ASSETS
}
