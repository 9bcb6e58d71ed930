//! The crate against vectors that ACE produced, and against worlds altered to be awkward.

mod allocation;
mod cells;
mod fixture;
mod ground;
mod loading;
mod moving;
mod roaming;
mod scenery;
mod walks;

// `roaming` is compiled into the whole-program tests too, which know the crate by this name.
use crate as world;

#[test]
fn a_body_roaming_the_fixture_world_never_ends_anywhere_impossible() {
    let tally = roaming::roam(&fixture::resident(), 100_000, 1);
    assert!(tally.hits > 10_000 && tally.thresholds > 300 && tally.borders > 20, "{tally:?}");
}
