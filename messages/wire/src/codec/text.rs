//! Strings. The two directions differ because ACE writes Windows-1252 but reads UTF-8, taking the
//! length as a count of UTF-16 units.

use encoding_rs::WINDOWS_1252;

use super::{Reader, Result, Wire, Writer, padding_after};

/// Who wrote the bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Speaker {
    Server,
    Client,
}

const LENGTH_BYTES: usize = size_of::<u16>();

/// The most characters written; even if all take two units, their count fits the length field.
const MAX_CHARACTERS: usize = u16::MAX as usize / 2;

impl Wire for String {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let length = usize::from(from.get::<u16>()?);
        let text = match from.speaker {
            Speaker::Server => WINDOWS_1252.decode_without_bom_handling(from.take(length)?).0,
            Speaker::Client => {
                let bytes = utf8_bytes_in(from.unread(), length);
                Self::from_utf8_lossy(from.take(bytes)?)
            }
        };
        from.skip_padding(padding_after(LENGTH_BYTES + length));
        Ok(text.into_owned())
    }

    fn write(&self, to: &mut Writer) {
        let text = &self[..self.char_indices().nth(MAX_CHARACTERS).map_or(self.len(), |c| c.0)];
        let length = match to.speaker {
            Speaker::Server => {
                let bytes: Vec<u8> = text.chars().map(windows_1252).collect();
                to.put(&(bytes.len() as u16)).raw(&bytes);
                bytes.len()
            }
            Speaker::Client => {
                let units = text.encode_utf16().count();
                to.put(&(units as u16)).raw(text.as_bytes());
                units
            }
        };
        to.pad(padding_after(LENGTH_BYTES + length));
    }
}

/// Text as a client gets it from a server: `?` for each character that Windows-1252 lacks.
pub fn as_received(text: &str) -> String {
    text.chars().map(|c| if windows_1252(c) == b'?' { '?' } else { c }).collect()
}

fn windows_1252(character: char) -> u8 {
    match WINDOWS_1252.encode(character.encode_utf8(&mut [0; 4])) {
        (bytes, _, false) => bytes[0],
        (_, _, true) => b'?',
    }
}

/// How many bytes the first `units` UTF-16 units take; more than there are, if they run out.
fn utf8_bytes_in(bytes: &[u8], units: usize) -> usize {
    let sizes = bytes.utf8_chunks().flat_map(|chunk| {
        let valid = chunk.valid().chars().map(|c| (c.len_utf8(), c.len_utf16()));
        valid.chain((!chunk.invalid().is_empty()).then_some((chunk.invalid().len(), 1)))
    });
    let (mut taken, mut wanted) = (0, units);
    for (size, counts_as) in sizes {
        if wanted == 0 {
            break;
        }
        taken += size;
        wanted = wanted.saturating_sub(counts_as);
    }
    taken + wanted
}
