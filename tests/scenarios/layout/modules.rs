//! Inside each crate: where methods live, which way imports run, and what things are called.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::source::{Crate, Module, Names};

/// Metaphors that once named types. "Names" in `CONTRIBUTING.md` says what to use instead.
const RETIRED_TYPES: [&str; 21] = [
    "Agenda",
    "Doorkeeper",
    "Figure",
    "Gauges",
    "Home",
    "Ledger",
    "Lens",
    "Letter",
    "Library",
    "Pilot",
    "Puppet",
    "Repertoire",
    "Seat",
    "Solo",
    "Studio",
    "Survey",
    "Tape",
    "Veil",
    "Visit",
    "Vista",
    "Workshop",
];
/// First words of functions and constants, in whose place go `handle`, `on`, `poll` and `MAX`.
const RETIRED_PREFIXES: [&str; 6] = ["footing", "hear", "obey", "tend", "LONGEST", "MOST"];

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

fn modules() -> Vec<Module> {
    Crate::all().into_iter().flat_map(|it| it.modules.into_values()).collect()
}

#[test]
fn a_types_methods_are_in_the_file_that_defines_it() {
    let mut faults = Vec::new();
    for module in modules() {
        let foreign = module.extended_types().filter(|name| !module.defines(name));
        faults.extend(foreign.map(|name| format!("{} extends {name}", module.file.display())));
    }
    assert_none(&faults);
}

#[test]
fn no_modules_import_each_other() {
    let mut faults = Vec::new();
    for it in Crate::all() {
        let uses = uses_among_siblings(&it);
        let mut reported = BTreeSet::new();
        for circle in uses.keys().filter_map(|start| shortest_circle(&uses, start)) {
            if reported.insert(circle.iter().copied().collect::<BTreeSet<_>>()) {
                let files = circle.iter().map(|&name| it.modules[name].file.display().to_string());
                faults.push(files.collect::<Vec<_>>().join(" -> "));
            }
        }
    }
    assert_none(&faults);
}

/// A module and its submodules are one to their siblings, and free to use one another.
fn uses_among_siblings(within: &Crate) -> BTreeMap<Names, BTreeSet<Names>> {
    let mut uses = BTreeMap::<_, BTreeSet<_>>::new();
    for user in within.modules.keys() {
        for used in within.used_by(user) {
            if let Some(fork) = user.iter().zip(&used).position(|(a, b)| a != b) {
                uses.entry(user[..=fork].to_vec()).or_default().insert(used[..=fork].to_vec());
            }
        }
    }
    uses
}

fn shortest_circle<'a>(
    uses: &'a BTreeMap<Names, BTreeSet<Names>>,
    start: &'a Names,
) -> Option<Vec<&'a Names>> {
    let mut seen = BTreeSet::new();
    let mut routes = VecDeque::from([vec![start]]);
    while let Some(route) = routes.pop_front() {
        for next in uses.get(route[route.len() - 1]).into_iter().flatten() {
            let longer = [route.as_slice(), &[next]].concat();
            if next == start {
                return Some(longer);
            } else if seen.insert(next) {
                routes.push_back(longer);
            }
        }
    }
    None
}

#[test]
fn retired_names_stay_retired() {
    let is_retired = |name: &str| {
        RETIRED_TYPES.contains(&name) || RETIRED_PREFIXES.contains(&name.split('_').next().unwrap())
    };
    let mut faults = Vec::new();
    for module in modules() {
        let retired = module.definitions().filter(|(_, name)| is_retired(name));
        let file = module.file.display();
        faults.extend(retired.map(|(keyword, name)| format!("{file} has {keyword} {name}")));
    }
    assert_none(&faults);
}
