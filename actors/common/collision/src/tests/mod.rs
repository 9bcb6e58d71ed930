//! Bodies against walks that ACE traced, and against worlds altered to be awkward.

mod allocation;
#[path = "../../../../../assets/world/src/tests/fixture.rs"]
#[expect(dead_code, reason = "the world crate's tests use the rest")]
mod fixture;
mod moving;
mod roaming;
mod walker;
mod walks;

use types::CellId;
#[expect(
    clippy::single_component_path_imports,
    reason = "`fixture` finds it as `super::world`"
)]
use world;

use self::fixture::Vector;
// `roaming` is compiled into the whole-program tests too, which know the crate by this name.
use crate::{self as collision, Body, Shape};

#[test]
fn a_body_touches_the_cells_that_ace_lists() {
    let resident = fixture::resident();
    for case in fixture::vectors("walks.json")["cell_lists"].items() {
        let list = Body::new(Shape::HUMAN, case.position()).cells(&resident);
        assert_eq!(list.containing, case["containing"].to(), "{case}");
        let ace_has_pruned_it =
            case.position().cell.is_indoors() && !list.containing.is_some_and(CellId::is_indoors);
        if !ace_has_pruned_it {
            assert_eq!(list.cells[..], case["cells"].to::<Vec<CellId>>(), "{case}");
        }
    }
}

#[test]
fn a_body_roaming_the_fixture_world_never_ends_anywhere_impossible() {
    let tally = roaming::roam(&fixture::resident(), 100_000, 1);
    assert!(tally.hits > 10_000 && tally.thresholds > 300 && tally.borders > 20, "{tally:?}");
}
