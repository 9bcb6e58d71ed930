//! Positions as players write them: the `/loc` line and map coordinates.

use std::{fmt, str::FromStr};

use glam::{Quat, Vec3};

use crate::{CELL_SIZE, Heading, LandblockId, ParseIdError, Position};

/// Prints the game's `/loc` form, `0xA9B40019 [x y z] w x y z`.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cell, point: p, rotation: q } = self;
        write!(f, "{cell} [{:.6} {:.6} {:.6}] ", p.x, p.y, p.z)?;
        write!(f, "{:.6} {:.6} {:.6} {:.6}", q.w, q.x, q.y, q.z)
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParsePositionError {
    #[error(transparent)]
    Cell(#[from] ParseIdError),
    #[error("{0:?} is not a finite number")]
    Number(String),
    #[error("a position is a cell, then X Y Z, then an optional rotation W X Y Z")]
    Shape,
}

/// Reads a pasted `/loc` line. Its preamble, `0x`, brackets and rotation are all optional.
impl FromStr for Position {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Self, ParsePositionError> {
        let text = text.rsplit_once(':').map_or(text, |(_preamble, rest)| rest);
        let mut words = text
            .split(|c: char| c.is_whitespace() || matches!(c, '[' | ']' | ','))
            .filter(|word| !word.is_empty());
        let cell = words.next().ok_or(ParsePositionError::Shape)?.parse()?;
        let numbers = words.map(finite_number).collect::<Result<Vec<_>, _>>()?;
        let rotation = match numbers[..] {
            [_, _, _] => Quat::IDENTITY,
            [_, _, _, w, x, y, z] => Quat::from_xyzw(x, y, z, w).normalize(),
            _ => return Err(ParsePositionError::Shape),
        };
        let position = Self { cell, point: Vec3::from_slice(&numbers), rotation };
        position.is_finite().then_some(position).ok_or(ParsePositionError::Shape)
    }
}

fn finite_number(word: &str) -> Result<f32, ParsePositionError> {
    let number = word.parse::<f32>().ok().filter(|number| number.is_finite());
    number.ok_or_else(|| ParsePositionError::Number(word.to_owned()))
}

/// The land cell, counted across the whole map, that is 0.0 on either axis.
const ZERO_CELL: f32 = 1019.0;
const CELLS_A_UNIT: f32 = 10.0;

/// Names a 24 m land cell, in units of ten cells, and is printed like `42.1N, 33.6E`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapCoordinates {
    pub east: f32,
    pub north: f32,
}

impl MapCoordinates {
    /// `None` indoors, where the map does not apply.
    pub fn of(position: &Position) -> Option<Self> {
        let units = |landblock: u8, metres: f32| {
            (8.0 * f32::from(landblock) + (metres / CELL_SIZE).floor() - ZERO_CELL) / CELLS_A_UNIT
        };
        let (LandblockId { x, y }, point) = (position.landblock(), position.point);
        (!position.cell.is_indoors())
            .then(|| Self { east: units(x, point.x), north: units(y, point.y) })
    }

    /// The middle of the cell, at height 0, unless that is off the map.
    pub fn position(self) -> Option<Position> {
        let metres = |units: f32| (units * CELLS_A_UNIT + ZERO_CELL + 0.5) * CELL_SIZE;
        let point = Vec3::new(metres(self.east), metres(self.north), 0.0);
        Position::outdoors(LandblockId::new(0, 0), point, Heading::NORTH)
    }

    /// The one pair in pasted text, in either order, whatever words and punctuation surround it.
    pub fn find_in(text: &str) -> Option<Self> {
        use Token::{East, North, Number};
        let tokens = tokens(text);
        let pair = |window: [Token; 4]| match window {
            [Number(north), North(up), Number(east), East(right)]
            | [Number(east), East(right), Number(north), North(up)] => {
                Some(Self { east: east * right, north: north * up })
            }
            _ => None,
        };
        let mut pairs: Vec<_> = tokens.array_windows().filter_map(|&four| pair(four)).collect();
        if pairs.is_empty() {
            // As in `N42.1 E33.6`.
            pairs.extend(tokens.array_windows().filter_map(|&[a, b, c, d]| pair([b, a, d, c])));
        }
        pairs.pop().filter(|_| pairs.is_empty())
    }
}

impl fmt::Display for MapCoordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let north = if self.north >= 0.0 { 'N' } else { 'S' };
        let east = if self.east >= 0.0 { 'E' } else { 'W' };
        write!(f, "{:.1}{north}, {:.1}{east}", self.north.abs(), self.east.abs())
    }
}

/// A direction holds its sign, so south is `North(-1.0)`.
#[derive(Clone, Copy)]
enum Token {
    Number(f32),
    North(f32),
    East(f32),
    Other,
}

/// The words and numbers of a text. A decimal mark may be a comma.
fn tokens(text: &str) -> Vec<Token> {
    let chars: Vec<char> = text.to_lowercase().replace('\u{2212}', "-").chars().collect();
    let is_digit = |at: usize| chars.get(at).is_some_and(char::is_ascii_digit);
    let in_word = |at: usize| chars.get(at).is_some_and(|c| c.is_alphabetic() && *c != 'º');
    let in_number = |at: usize| {
        let before = at.checked_sub(1).map_or(' ', |before| chars[before]);
        match chars.get(at) {
            Some('.' | '-') => is_digit(at + 1) && !before.is_alphabetic(),
            Some(',') => is_digit(at + 1) && before.is_ascii_digit(),
            _ => is_digit(at),
        }
    };
    let (mut tokens, mut at) = (Vec::new(), 0);
    while at < chars.len() {
        let length = if in_word(at) {
            (at..).take_while(|&at| in_word(at)).count()
        } else {
            (at..).take_while(|&at| in_number(at)).count()
        };
        let word: String = chars[at..at + length].iter().collect();
        at += length.max(1);
        tokens.push(match word.as_str() {
            "" => continue,
            "n" | "north" => Token::North(1.0),
            "s" | "south" => Token::North(-1.0),
            "e" | "east" => Token::East(1.0),
            "w" | "west" => Token::East(-1.0),
            word if word.starts_with(char::is_alphabetic) => Token::Other,
            word => word.replace(',', ".").parse().map_or(Token::Other, Token::Number),
        });
    }
    tokens
}
