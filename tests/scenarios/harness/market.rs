//! The fixture world with a few items in it, and the sums that must hold there.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use super::fixture_world;

/// What can be done at the start with no walking. None of it eats or gives away anything.
pub(crate) const ERRANDS: [&str; 12] = [
    "buy Apple",
    "buy Helm",
    "sell Helm",
    "split Apple 1",
    "split Pyreal 7",
    "merge Apple into Apple",
    "wield Sword",
    "wield Axe",
    "put Apple in Sack",
    "drop Apple 1",
    "drop Sack",
    "get Apple",
];

pub(crate) fn world() -> PathBuf {
    static COPIED: LazyLock<PathBuf> = LazyLock::new(|| {
        let dir = Path::new(env!("CARGO_TARGET_TMPDIR")).join("market");
        fs::create_dir_all(&dir).unwrap();
        let content = fixture_world().with_file_name("market").join("content.json");
        for file in
            [fixture_world().join(dat::PORTAL_FILE), fixture_world().join(dat::CELL_FILE), content]
        {
            let draft = tempfile::NamedTempFile::new_in(&dir).unwrap();
            fs::write(&draft, fs::read(&file).unwrap()).unwrap();
            draft.persist(dir.join(file.file_name().unwrap())).unwrap();
        }
        dir
    });
    COPIED.clone()
}

/// Checks all the stacks in a store against the players' kits and the grocer's prices.
/// Returns how many apples have been bought.
#[track_caller]
pub(crate) fn assert_accounted_for(
    players: i64,
    stacks: impl IntoIterator<Item = (String, u32)>,
) -> i64 {
    const APPLE: i64 = 10;
    const HELM_BOUGHT: i64 = 135;
    const HELM_SOLD: i64 = 75;
    let mut totals = BTreeMap::<_, i64>::new();
    stacks
        .into_iter()
        .for_each(|(kind, count)| *totals.entry(kind).or_default() += i64::from(count));
    let total = |kind: &str| totals.get(kind).copied().unwrap_or(0);
    assert_eq!(["sack", "sword", "axe", "key", "letter"].map(total), [players; 5], "{totals:?}");

    assert_eq!(total("tooth"), total("tail"), "each rat has one of each: {totals:?}");
    let (apples, helms) = (total("apple") - 8 * players, total("helm") - players);
    let on_helms = if helms > 0 { HELM_BOUGHT } else { HELM_SOLD } * helms;
    // The rest went on helms that were both bought and sold.
    let rest = 900 * players - total("pyreal") - APPLE * apples - on_helms;
    assert!(apples >= 0 && rest >= 0 && rest % (HELM_BOUGHT - HELM_SOLD) == 0, "{totals:?}");
    apples
}
