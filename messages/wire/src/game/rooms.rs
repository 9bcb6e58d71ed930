//! Global chat. It was once a service of its own, and keeps that service's envelope and UTF-16.

use types::ObjectId;

use crate::codec::{Reader, Result, Wire, Writer, codes};

codes! {
    pub struct Room {
        ALLEGIANCE = 1,
        GENERAL = 2,
        TRADE = 3,
        LFG = 4,
        ROLEPLAY = 5,
        SOCIETY = 6,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum RoomChat {
    Say {
        room: Room,
        text: String,
        guid: ObjectId,
    },
    Heard {
        room: Room,
        sender: String,
        text: String,
        guid: ObjectId,
    },
    /// The server has taken a `Say`.
    Accepted,
}

const EVENT: u32 = 1;
const REQUEST: u32 = 3;
const RESPONSE: u32 = 5;
/// The server finds the room from its kind, so that we need not know an allegiance's own.
const BY_NAME: u32 = 1;
const METHOD: [u32; 2] = [2, 2];
/// The length of the speaker's id, a result, and the kind of room.
const TRAILER_BYTES: u32 = 12;

impl Wire for RoomChat {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let [_length, kind, ..] = from.get::<[u32; 9]>()?;
        Ok(match kind {
            EVENT => {
                from.get::<u32>()?;
                let (sender, text) = (read_wide(from)?, read_wide(from)?);
                let [_, guid, _, room] = from.get()?;
                Self::Heard { room: Room(room), sender, text, guid: ObjectId(guid) }
            }
            REQUEST => {
                from.get::<[u32; 4]>()?;
                let (text, [_, guid, _, room]) = (read_wide(from)?, from.get()?);
                Self::Say { room: Room(room), text, guid: ObjectId(guid) }
            }
            _ => from.get::<[u32; 4]>().map(|_| Self::Accepted)?,
        })
    }

    fn write(&self, to: &mut Writer) {
        let kind = match self {
            Self::Heard { .. } => EVENT,
            Self::Say { .. } => REQUEST,
            Self::Accepted => RESPONSE,
        };
        to.section(|to| {
            to.put(&[kind, BY_NAME, 1, 0, 0, 0, 0]).section(|to| self.write_body(to));
        });
    }
}

impl RoomChat {
    fn write_body(&self, to: &mut Writer) {
        let context = 1u32;
        match self {
            Self::Heard { room, sender, text, guid } => {
                write_wide(write_wide(to.put(room), sender), text).put(&[
                    TRAILER_BYTES,
                    guid.0,
                    0,
                    room.0,
                ])
            }
            Self::Say { room, text, guid } => {
                write_wide(to.put(&context).put(&METHOD).put(room), text).put(&[
                    TRAILER_BYTES,
                    guid.0,
                    0,
                    room.0,
                ])
            }
            Self::Accepted => to.put(&context).put(&METHOD).put(&0u32),
        };
    }
}

/// A count of one byte or, with the top bit set, of two, high byte first.
fn read_wide(from: &mut Reader<'_>) -> Result<String> {
    let count = match from.get::<u8>()? {
        short @ ..0x80 => u16::from(short),
        high => u16::from_be_bytes([high & 0x7F, from.get()?]),
    };
    Ok(String::from_utf16_lossy(&from.repeat(count)?))
}

fn write_wide<'w>(to: &'w mut Writer, text: &str) -> &'w mut Writer {
    let units: Vec<u16> = text.encode_utf16().take(0x7FFF).collect();
    match units.len() as u16 {
        short @ ..0x80 => to.put(&(short as u8)),
        long => to.put(&(long | 0x8000).to_be_bytes()),
    }
    .each(&units)
}
