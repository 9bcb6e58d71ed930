//! `waygate doctor`: what waygate finds on this machine, and what to do about each thing.

use std::path::Path;

use anyhow::Result;
use config::{Loaded, Settings};
use serde_json::json;
use world::Assets;

use super::print;
use crate::{cli::Options, game_files, paths::Paths, worlds};

enum Finding {
    Good(String),
    /// Something is absent that waygate can do without.
    Note(String),
    Problem(String),
}

/// Returns whether there were no problems. It changes nothing.
pub(super) fn doctor(options: &Options) -> Result<bool> {
    let paths = Paths::find(options)?;
    let note_if_absent =
        |found: Result<String, String>| found.map_or_else(Finding::Note, Finding::Good);
    let findings = [
        ("game files", data_files(options, &paths)),
        ("sample world", sample_world(&paths)),
        ("graphics", note_if_absent(renderer::probe_graphics())),
        ("display", note_if_absent(display())),
        ("sound", note_if_absent(audio::probe())),
        ("config", config(&paths.config)),
        ("saves", Finding::Good(paths.saves().display().to_string())),
        ("log", Finding::Good(paths.log().display().to_string())),
        ("screenshots", Finding::Good(paths.screenshots().display().to_string())),
    ];

    let ok = !findings.iter().any(|(_, finding)| matches!(finding, Finding::Problem(_)));
    let rows = findings.map(|(topic, finding)| match finding {
        Finding::Good(detail) => (topic, "ok", detail),
        Finding::Note(detail) => (topic, "note", detail),
        Finding::Problem(detail) => (topic, "problem", detail),
    });
    if options.json {
        let checks = rows.map(
            |(topic, status, detail)| json!({ "topic": topic, "status": status, "detail": detail }),
        );
        print(json!({ "ok": ok, "checks": checks }));
    } else {
        for (topic, status, detail) in rows {
            print(format_args!(
                "{status:8}{topic:14}{}",
                detail.replace('\n', &format!("\n{:22}", ""))
            ));
        }
    }
    Ok(ok)
}

fn data_files(options: &Options, paths: &Paths) -> Finding {
    let named = options.dat_dir.clone().or(paths.settings().game.dat_dir);
    let Some(dir) = named.or_else(game_files::find) else {
        let places =
            game_files::usual_places().into_iter().map(|dir| format!("\n  {}", dir.display()));
        return Finding::Note(format!(
            "none found; they are needed only for ACE servers.\n\
             Name their folder with --dat-dir, or as game.dat_dir in the config. Looked in:{}",
            places.collect::<String>()
        ));
    };
    let assets = match Assets::open(&dir) {
        Ok(assets) => assets,
        Err(error) => return Finding::Problem(error.to_string()),
    };
    let files = assets.files();
    let patch = |file: &dat::DatFile| {
        file.iteration().map_or("unknown".to_owned(), |it| it.total.to_string())
    };
    let highres =
        files.highres().map_or("no high-resolution file, which is optional".to_owned(), |file| {
            format!("high-resolution {}", patch(file))
        });
    let (portal, cell) = (patch(files.portal()), patch(files.cell()));
    Finding::Good(format!("{}\npatches: portal {portal}, cell {cell}, {highres}", dir.display()))
}

fn sample_world(paths: &Paths) -> Finding {
    let dir = worlds::cached_sample(paths);
    if worlds::is_whole_sample(&dir) {
        Finding::Good(dir.display().to_string())
    } else if dir.exists() {
        Finding::Note(format!(
            "{} is damaged, and will be built again on the next run",
            dir.display()
        ))
    } else {
        Finding::Note(format!("will be built on the first run, into {}", dir.display()))
    }
}

fn display() -> Result<String, String> {
    renderer::Desktop::open()
        .map(|_| "a window can be opened".to_owned())
        .map_err(|error| error.to_string())
}

fn config(path: &Path) -> Finding {
    let file = path.display();
    if !path.exists() {
        return Finding::Note(format!("{file} does not exist, so the defaults apply"));
    }
    let Loaded { mistakes, unknown, host_problem, .. } =
        match config::load(path, &Settings::default()) {
            Ok(loaded) => loaded,
            Err(problem) => return Finding::Problem(format!("{file}\n{problem}")),
        };
    let listed = mistakes.iter().chain(&unknown).map(|problem| format!("\n{problem}"));
    let detail = format!("{file}{}", listed.collect::<String>());
    match (mistakes.is_empty() && host_problem.is_none(), unknown.is_empty()) {
        (true, true) => Finding::Good(detail),
        (true, false) => Finding::Note(detail),
        (false, _) => Finding::Problem(detail),
    }
}
