//! Three players and their host under seeded faults. Once the faults stop, all must be well.
//!
//! `WAYGATE_SEEDS=0..10000` runs more seeds, and `WAYGATE_SEEDS=17..18` repeats one that failed.

use std::{
    collections::BTreeMap,
    panic::{AssertUnwindSafe, catch_unwind},
    time::Duration,
};

use argon2::{Argon2, Params, password_hash::PasswordHasher};
use runtime::{Answer, Control, Reply};
use server::store::{self, Account, Change};

use types::Position;
use waygate::simulated::Faults;
use world::{Assets, Detail};

use crate::harness::{Game, Player, fixture_world, market};

const NAMES: [&str; 3] = ["Ada", "Bram", "Cleo"];
const PLACES: [&str; 5] = [
    "0xA9B4001C 84 89 50.1",
    "0xA9B4001C 84 90.5 50.1",
    "0xA9B40100 81.7 106.7 50.2",
    "0x01230100 30 -40 -5.9",
    "0xAAB4003B 183 59 60",
];
const GATES: [&str; 2] = ["0xA9B4001C 84 92 50.047 south", "0xAAB40035 152 109.5 50.758 west"];
const STEPS: usize = 40;

#[test]
fn all_agree_once_the_faults_stop() {
    let seeds = std::env::var("WAYGATE_SEEDS").unwrap_or_else(|_| "0..12".to_owned());
    let (first, end) = seeds.split_once("..").expect("a range such as 0..100");
    let seeds = first.parse::<u64>().unwrap()..end.parse().unwrap();
    let storm = |seed| {
        catch_unwind(AssertUnwindSafe(|| Storm::new(seed).run()))
            .inspect_err(|_| eprintln!("that was seed {seed}"))
            .ok()
    };
    let ends: Vec<_> = seeds.map(|seed| (seed, storm(seed))).collect();
    let failed: Vec<_> = ends.iter().filter(|it| it.1.is_none()).map(|it| it.0).collect();
    assert_eq!(failed, [0; 0], "these seeds failed");
    assert!(ends.len() < 12 || ends.iter().any(|it| it.1 > Some(0)), "nobody looted anything");
}

struct Storm {
    game: Game,
    players: [Player; 3],
    gates: [String; 2],
    rng: fastrand::Rng,
}

impl Storm {
    fn new(seed: u64) -> Self {
        let mut game = Game::starting(&market::world(), seed, Game::quick_settings());
        open_cheap_accounts(&game);
        game.run("wait ready");
        let players = [Game::OWNER, game.join(NAMES[1]), game.join(NAMES[2])];
        // At this level a death costs coins.
        players.into_iter().for_each(|player| _ = game.run_as(player, "say @grantxp 30000"));
        let gates = GATES.map(|site| {
            game.run(&format!("gate build {site}"))["address"].as_str().unwrap().to_owned()
        });
        Self { game, players, gates, rng: fastrand::Rng::with_seed(seed) }
    }

    /// Returns how many items the players have looted.
    fn run(mut self) -> usize {
        for step in 0..2 * STEPS {
            match self.rng.u8(..3) {
                0 => self.do_harm(),
                _ if step < STEPS => self.deal(),
                _ => self.play(),
            }
            self.game.wait(self.rng.f64() * 1.5);
        }
        self.game.simulated().set_faults(Faults::default());
        self.game.simulated().simulation.set_job_time(Duration::ZERO..=Duration::ZERO);
        self.game.database.fail_writes(false);
        // Long enough for every reconnection, flow and wormhole to have ended.
        self.game.wait(70.0);
        self.check();
        self.check_items()
    }

    /// Everyone is still at the market.
    fn deal(&mut self) {
        let (one, errand) = (self.rng.usize(..3), self.rng.choice(market::ERRANDS).unwrap());
        let other = (one + self.rng.usize(1..3)) % 3;
        let item = self.rng.choice(["Apple", "Helm", "Pyreal", "Sack"]).unwrap();
        match self.rng.u8(..7) {
            5 | 6 => {
                let foe = self.rng.choice(["Rat", "Rat", "Rat", "Ogre"]).unwrap();
                for (who, line) in [
                    (one, "wield Sword"),
                    (one, &format!("attack {foe}")),
                    (other, "attack Rat"),
                    (one, "loot"),
                    (other, "loot"),
                ] {
                    self.begin(who, line);
                    self.game.wait(2.0 * self.rng.f64());
                }
            }
            0 => self.begin(one, &format!("give {item} to {}", NAMES[other])),
            1 => {
                let (barter, offer) = (format!("barter {}", NAMES[other]), format!("offer {item}"));
                for (who, line) in [
                    (one, &*barter),
                    (one, &offer),
                    (other, "offer Apple"),
                    (one, "accept"),
                    (other, errand),
                    (other, "accept"),
                    (one, "close trade"),
                ] {
                    self.begin(who, line);
                    self.game.wait(self.rng.f64());
                }
            }
            _ => self.begin(one, errand),
        }
    }

    /// Starts a command and does not wait for it, so that commands and faults overlap.
    fn begin(&mut self, player: usize, line: &str) {
        tracing::info!("{}: {line}", NAMES[player]);
        self.game.begin(self.players[player], line);
    }

    /// The store has every item and coin, and each client has just what the store says is its own.
    fn check_items(&mut self) -> usize {
        let (reply, saved) = Answer::awaited();
        self.game
            .process
            .host
            .as_ref()
            .unwrap()
            .peers
            .store
            .send_or_drop(store::Message::LoadPlayers(reply));
        self.game.wait(0.1);
        let entities = saved.take().unwrap().unwrap().game.entities;
        market::assert_accounted_for(3, entities.iter().map(|it| (it.kind.clone(), it.count)));

        let holder = |id| entities.iter().find(|it| it.id == id).and_then(|it| it.place.holder());
        for player in self.players {
            let state = self.game.run_as(player, "state");
            let is_own =
                |id| holder(id).is_some_and(|it| state["guid"] == holder(it).unwrap_or(it).0);
            let stored: BTreeMap<_, _> = entities
                .iter()
                .filter(|it| is_own(it.id))
                .map(|it| (u64::from(it.id.0), u64::from(it.count)))
                .collect();
            let packs = state["packs"].as_array().unwrap();
            let lists = packs.iter().map(|pack| &pack["items"]).chain([&state["wielded"]]);
            let items = lists.flat_map(|list| list.as_array().unwrap()).chain(&packs[1..]);
            let believed: BTreeMap<_, _> = items
                .map(|it| (it["guid"].as_u64().unwrap(), it["stack"].as_u64().unwrap_or(1)))
                .collect();
            assert_eq!(believed, stored, "{player:?}");
        }
        entities
            .iter()
            .filter(|it| it.kind == "tooth" && holder(it.id).is_some_and(|it| it.0 >> 28 == 5))
            .count()
    }

    fn play(&mut self) {
        let Self { rng, gates, .. } = self;
        let from = rng.usize(..2);
        let line = match rng.u8(..16) {
            0..4 => format!("tele {}", PLACES[rng.usize(..PLACES.len())]),
            4..6 => "walk 0 4 2".to_owned(),
            6..9 => format!("walk {} {} {}", rng.u16(..360), rng.u8(1..20), rng.f32() * 2.0),
            9 => format!("jump {}", rng.f32()),
            10 => "die".to_owned(),
            11 | 12 => format!("gate dial {} {}", gates[from], gates[1 - from]),
            13 => format!("gate close {}", gates[from]),
            14 => {
                format!("config set teleport.style {}", ["fade", "warp", "swift"][rng.usize(..3)])
            }
            _ => format!("config set streaming.far_radius {}", rng.u8(..3)),
        };
        let player = rng.usize(..3);
        self.begin(player, &line);
    }

    fn do_harm(&mut self) {
        let Self { game, rng, .. } = self;
        let up_to = |milliseconds| Duration::ZERO..=Duration::from_millis(milliseconds);
        match rng.u8(..6) {
            0 | 1 => {
                let (loss, duplication) = (rng.f64() * 0.3, rng.f64() * 0.2);
                game.simulated().set_faults(Faults {
                    loss,
                    duplication,
                    delay: up_to(rng.u64(1..400)),
                });
            }
            2 => game.simulated().simulation.set_job_time(up_to(rng.u64(..1500))),
            3 => game.database.fail_writes(rng.bool()),
            _ => {
                let directory = &game.client(self.players[rng.usize(..3)]).directory;
                let actor = rng.choice(directory.names()).unwrap();
                tracing::info!("crashing {actor}");
                directory.order(actor, Control::Crash).unwrap();
                game.crashes_ordered += 1;
            }
        }
    }

    fn check(&mut self) {
        let Self { game, players, .. } = self;
        let places = players.map(|player| {
            let session = game.run_as(player, "session");
            assert_eq!(session["phase"], "in the world", "{player:?}: {session}");
            assert_eq!(
                game.run_as(player, "teleport")["state"],
                "Off",
                "{player:?} is in portal space"
            );
            game.position(player)
        });
        places.iter().for_each(assert_above_ground);

        for (watcher, (other, name)) in
            [0, 1, 2].into_iter().flat_map(|a| NAMES.into_iter().enumerate().map(move |b| (a, b)))
        {
            let (here, there) = (places[watcher], places[other]);
            if watcher != other && here.landblock() == there.landblock() {
                let seen = game.sees(players[watcher], name);
                let agrees = seen.is_some_and(|seen| seen.distance_to(&there) < 0.5);
                assert!(agrees, "{} sees {name} at {seen:?}, not at {there}", NAMES[watcher]);
            }
        }
        let listing = game.run("gates");
        assert_eq!(
            (listing["gates"].as_array().unwrap().len(), &listing["tickets"]),
            (2, &0.into()),
            "{listing}"
        );
    }
}

/// A hash carries its own cost. At the host's, checking passwords would be most of this test.
fn open_cheap_accounts(game: &Game) {
    let argon2 = Argon2::from(Params::new(Params::MIN_M_COST, 1, 1, None).unwrap());
    let store = &game.process.host.as_ref().unwrap().peers.store;
    for name in &NAMES[1..] {
        let password_hash = argon2.hash_password(Game::PASSWORD.as_bytes()).unwrap().to_string();
        let change = Change::Account(Account {
            name: name.to_lowercase(),
            password_hash: Some(password_hash),
        });
        store.send_or_drop(store::Message::ChangePlayers {
            changes: vec![change],
            reply: Reply::ignored(),
        });
    }
}

fn assert_above_ground(position: &Position) {
    const DEEPEST_WATER: f32 = 0.9;
    let assets = Assets::open(&fixture_world()).unwrap();
    let landblock = assets.load_landblock(position.landblock(), Detail::Full).unwrap().unwrap();
    let is_usable = match landblock.cell(position.cell) {
        Some(cell) => cell.contains(position.point + glam::Vec3::Z * 0.475),
        None => {
            position.point.z
                > landblock.terrain.height_at(position.point.x, position.point.y)
                    - DEEPEST_WATER
                    - 0.05
        }
    };
    assert!(is_usable, "{position} is inside the world");
}
