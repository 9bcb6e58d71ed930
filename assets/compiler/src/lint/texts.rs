//! Text that will not reach players as it is written.

use content::PLAYER;
use toml::Spanned;

use crate::{
    error::Warnings,
    population::Placed,
    source::{Kind, Written, schema::World},
};

pub(crate) fn texts(world: Written<World>, placed: &[Placed], warnings: &mut Warnings) {
    for text in world.each(|world| [&world.name].into_iter().chain(&world.welcome)) {
        check(text, text.get_ref(), false, warnings);
    }
    for &Placed { thing, .. } in placed {
        let (name, said): (_, &[String]) = match &thing.item.get_ref().kind {
            Kind::Model { .. }
            | Kind::Building { .. }
            | Kind::Item { .. }
            | Kind::Sound { .. }
            | Kind::Monster { .. } => continue,
            Kind::Sign { name, text, .. } => (name, std::slice::from_ref(text)),
            Kind::Person { name, says, .. } => (name, says),
            Kind::Animal { name, .. }
            | Kind::Portal { name, .. }
            | Kind::Chest { name, .. }
            | Kind::Lifestone { name }
            | Kind::Gate { name, .. }
            | Kind::Barrier { name, .. }
            | Kind::Lever { name }
            | Kind::Rings { name, .. }
            | Kind::Place { name } => (name, &[]),
        };
        check(thing, name, false, warnings);
        let greets = matches!(thing.get_ref().kind, Kind::Person { .. });
        said.iter().for_each(|line| check(thing, line, greets, warnings));
    }
}

pub(crate) fn check<T>(
    at: Written<Spanned<T>>,
    text: &str,
    is_greeting: bool,
    warnings: &mut Warnings,
) {
    if let Some(letter) = text.chars().find(|&letter| !is_carried(letter)) {
        warnings.insert(at.warning(format!(
            "players will not see {letter:?}: the game's protocol carries only the printable \
             characters of Windows-1252"
        )));
    }
    for word in text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)) {
        let word = format!("{{{word}}}");
        let cause = match (is_greeting, word.eq_ignore_ascii_case(PLAYER)) {
            (true, true) if word == PLAYER => continue,
            (true, true) => format!("`{word}` is taken to mean `{PLAYER}`"),
            (true, false) => {
                format!("`{word}` is said as it is written; only `{PLAYER}` is replaced")
            }
            (false, true) => format!("`{word}` is shown as it is written; only `says` replaces it"),
            (false, false) => continue,
        };
        warnings.insert(at.warning(cause));
    }
}

fn is_carried(letter: char) -> bool {
    let is_lost = encoding_rs::WINDOWS_1252.encode(letter.encode_utf8(&mut [0; 4])).2;
    !is_lost && (!letter.is_control() || letter.is_ascii_whitespace())
}
