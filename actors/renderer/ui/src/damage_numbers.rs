//! Damage, floating up from whoever took it.

use api::{Event, combat::Blow};
use egui::{Align2, Color32, vec2};
use glam::Vec3;
use types::{Moment, ObjectId, Position};

use crate::{
    pass::{Pass, project},
    theme::{AMBER, BLUE, DIM, GOLD, RED},
    widgets::outlined,
};

const SECONDS_SHOWN: f32 = 1.3;

#[derive(Default)]
pub(crate) struct DamageNumbers {
    last_event: u64,
    last_shown: Moment,
    shown: Vec<Number>,
}

struct Number {
    text: String,
    colour: Color32,
    size: f32,
    from: Position,
    since: Moment,
    /// Points sideways, so that two at once can both be read.
    drift: f32,
}

impl DamageNumbers {
    pub(crate) fn show(&mut self, pass: &Pass) {
        // Blows that fell while this character was out of the window are not shown late.
        let gap = pass.now - std::mem::replace(&mut self.last_shown, pass.now);
        if gap.as_secs_f32() > SECONDS_SHOWN {
            self.last_event = pass.state.events.last_number();
        }
        for (number, event) in pass.state.events.since(self.last_event) {
            self.last_event = number;
            self.shown.extend(
                of_event(pass, event).filter(|_| pass.known.settings.interface.damage_numbers),
            );
        }
        let age = |it: &Number| (pass.now - it.since).as_secs_f32() / SECONDS_SHOWN;
        self.shown.retain(|it| age(it) < 1.0);
        for it in &self.shown {
            let Some(start) = pass.viewpoint.and_then(|viewpoint| project(&viewpoint, &it.from))
            else {
                continue;
            };
            let at = start + vec2(it.drift * (1.0 + age(it)), -50.0 * age(it).sqrt());
            outlined(
                &pass.world_painter(),
                at,
                Align2::CENTER_BOTTOM,
                &it.text,
                it.size,
                it.colour.gamma_multiply((3.0 - 3.0 * age(it)).min(1.0)),
            );
        }
    }
}

fn of_event(pass: &Pass, event: &Event) -> Option<Number> {
    let damage = |blow: &Blow, otherwise: &str| {
        blow.damage.map_or(otherwise.to_owned(), |it| {
            format!("{it}{}", if blow.critical { "!" } else { "" })
        })
    };
    let size = |blow: &Blow| blow.damage.map_or(17.0, |_| if blow.critical { 34.0 } else { 24.0 });
    let (over, text, colour, size, drift): (Option<ObjectId>, _, _, _, _) = match event {
        Event::Struck(blow) => {
            let colour =
                blow.damage.map_or(DIM, |_| if blow.critical { AMBER } else { Color32::WHITE });
            (blow.guid, damage(blow, "Miss"), colour, size(blow), 34.0)
        }
        Event::WasStruck(blow) => (
            pass.state.player,
            damage(blow, "Evaded"),
            blow.damage.map_or(BLUE, |_| RED),
            size(blow),
            -34.0,
        ),
        Event::Killed { .. } => (pass.state.selection, "Slain".to_owned(), GOLD, 24.0, 34.0),
        Event::LevelGained { level } => {
            (pass.state.player, format!("Level {level}"), GOLD, 34.0, 0.0)
        }
        _ => return None,
    };
    let figure = pass.known.bodies.figures.iter().find(|it| over.is_some() && it.object == over)?;
    Some(Number {
        text,
        colour,
        size,
        from: figure.position.moved_by(Vec3::Z * figure.height * 0.8),
        since: pass.now,
        drift,
    })
}
