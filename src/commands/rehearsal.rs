//! `waygate run PLUGIN.lua`: runs a plugin to its end, and reports how the character fared.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use anyhow::{Context, Result, bail};
use api::{Event, chat::Channel, navigation::Spot};
use serde::Serialize;
use serde_json::{Value, json};

use super::{complain, print, script::Console};
use crate::cli::RunArgs;

/// Soon enough that no event is lost, since the latest 500 are kept.
const SECONDS_BETWEEN_LOOKS: f64 = 2.0;
const REHEARSAL_MINUTES: f64 = 60.0;
/// Places that are nearer than this many metres count as one.
const SAME_PLACE: f64 = 5.0;

/// A `.lua` file, or the name of a plugin that ships.
pub(super) fn is_plugin(path: &Path) -> bool {
    let ships = || !path.exists() && scripting::SHIPPED.iter().any(|it| path == it.0);
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("lua")) || ships()
}

pub(super) struct Rehearsal {
    args: RunArgs,
    seconds: f64,
    as_json: bool,
}

#[derive(Default, Serialize)]
struct Report {
    ok: bool,
    error: Option<String>,
    seconds: f64,
    experience: u64,
    levels: u32,
    kills: u32,
    deaths: u32,
    stuck: Vec<Stuck>,
    kept: BTreeMap<String, u32>,
    salvaged: BTreeMap<String, u32>,
    sold: BTreeMap<String, u32>,
    left: BTreeMap<String, u32>,
    unfired_rules: Vec<String>,
    #[serde(skip)]
    fired: BTreeSet<String>,
}

#[derive(Serialize)]
struct Stuck {
    #[serde(flatten)]
    spot: Spot,
    times: u32,
}

impl Rehearsal {
    pub(super) fn new(args: RunArgs, is_real: bool, as_json: bool) -> Self {
        let minutes =
            args.minutes.map_or(if is_real { f64::INFINITY } else { REHEARSAL_MINUTES }, f64::from);
        Self { args, seconds: 60.0 * minutes, as_json }
    }

    /// Returns false if the plugin raised an error.
    pub(super) fn run(self, console: &mut Console) -> Result<bool> {
        let mut run = |line: &str| console(line).map(|outcome| Value::from(outcome.json));
        let RunArgs { script, route, loot_profile, allow, .. } = &self.args;
        let name = script.file_stem().unwrap_or_default().to_string_lossy();
        let files = [("route load", route), ("loot-profile", loot_profile)].into_iter();
        let files = files
            .filter_map(|(command, file)| Some(format!("{command} {}", file.as_ref()?.display())));
        let grants = allow.iter().map(|it| format!("plugin allow \"{}\" {it}", script.display()));
        for line in ["wait ready".to_owned()].into_iter().chain(files).chain(grants) {
            let result = run(&line).context("the client stopped")?;
            if let Some(error) = result["error"].as_str() {
                bail!("{error}");
            }
        }

        let experience = |state: Option<Value>| state.and_then(|it| it["total_xp"].as_u64());
        let (mut report, before) = (Report::default(), experience(run("state")));
        let loaded =
            run(&format!("plugin load {}", script.display())).context("the client stopped")?;
        report.error = loaded["error"].as_str().map(String::from);
        while let Some((plugins, mut events)) = run("plugins").zip(run("events")) {
            let events: Vec<Event> =
                serde_json::from_value(events["events"].take()).unwrap_or_default();
            events.into_iter().for_each(|event| self.note(event, &name, &mut report));
            let plugin = plugins["plugins"]
                .as_array()
                .and_then(|all| all.iter().find(|it| it["name"] == *name))
                .cloned();
            report.error = report
                .error
                .or(plugin.as_ref().and_then(|it| Some(it["error"].as_str()?.to_owned())));
            let gained = experience(run("state"))
                .zip(before)
                .map(|(now, before)| now.saturating_sub(before));
            report.experience = gained.unwrap_or(report.experience);
            if plugin.is_none_or(|it| it["state"] != "running") || report.seconds >= self.seconds {
                break;
            }
            run(&format!("wait {SECONDS_BETWEEN_LOOKS}"));
            report.seconds += SECONDS_BETWEEN_LOOKS;
        }

        if let Some(file) = loot_profile {
            let profile: api::loot::Profile =
                types::text::read(file, automation::MAX_FILE_BYTES)?.parse()?;
            let unfired = profile
                .rules()
                .iter()
                .filter(|it| it.is_enabled() && !report.fired.contains(&it.name));
            report.unfired_rules = unfired.map(|it| it.name.clone()).collect();
        }
        report.ok = report.error.is_none();
        if self.as_json {
            print(json!(report))
        } else {
            report.print()
        }
        Ok(report.ok)
    }

    fn note(&self, event: Event, plugin: &str, report: &mut Report) {
        let add = |tally: &mut BTreeMap<String, u32>, name, count| {
            *tally.entry(name).or_default() += count
        };
        match event {
            Event::Chat { channel: Channel::System, text } => {
                match text.strip_prefix(&format!("[{plugin}] ")) {
                    Some(text) if self.as_json => print(json!({ "print": text })),
                    Some(text) => print(text),
                    None => {}
                }
            }
            Event::Killed { .. } => report.kills += 1,
            Event::Died => report.deaths += 1,
            Event::LevelGained { .. } => report.levels += 1,
            Event::Sold { name, count } => add(&mut report.sold, name, count),
            Event::Looted { name, count, rule, action } => {
                report.fired.extend(rule);
                match action.as_str() {
                    "leave" => add(&mut report.left, name, count),
                    "salvage" => add(&mut report.salvaged, name, count),
                    _ => add(&mut report.kept, name, count),
                }
            }
            Event::Stuck(spot) => {
                let is_near = |it: &Spot| {
                    glam::DVec3::from(it.position).distance(spot.position.into()) < SAME_PLACE
                };
                match report.stuck.iter_mut().find(|it| {
                    it.spot.cell.landblock() == spot.cell.landblock() && is_near(&it.spot)
                }) {
                    Some(known) => known.times += 1,
                    None => report.stuck.push(Stuck { spot, times: 1 }),
                }
            }
            _ => {}
        }
    }
}

impl Report {
    fn print(&self) {
        let Self { seconds, experience, levels, kills, deaths, .. } = self;
        print(format_args!(
            "Played for {:.1} minutes.\nExperience: {experience}\nLevels: {levels}\nKills: {kills}\nDeaths: {deaths}",
            seconds / 60.0
        ));
        let counted = |tally: &BTreeMap<String, u32>| {
            tally.iter().map(|(name, count)| format!("{count} {name}")).collect()
        };
        let stuck =
            self.stuck.iter().map(|Stuck { spot: Spot { cell, position: [x, y, z] }, times }| {
                format!("{cell} {x:.1} {y:.1} {z:.1} ({times} ×)")
            });
        let lists: [(_, Vec<_>); 6] = [
            ("Stuck at", stuck.collect()),
            ("Kept", counted(&self.kept)),
            ("Salvaged", counted(&self.salvaged)),
            ("Sold", counted(&self.sold)),
            ("Left", counted(&self.left)),
            ("Rules that never fired", self.unfired_rules.clone()),
        ];
        for (title, list) in lists.iter().filter(|it| !it.1.is_empty()) {
            print(format_args!("{title}: {}", list.join(", ")));
        }
        self.error.iter().for_each(complain);
    }
}
