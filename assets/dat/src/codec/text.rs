//! Text, which is Windows-1252 unless it is [`Wide`].

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;
use serde_json::Value;

use super::{Codec, Input, Output, PACKED_LIST, Packed, Plain, narrow};
use crate::error::{Fault, Problem};

impl Codec<String> for Packed {
    fn read(&self, input: &mut Input<'_>) -> Result<String, Fault> {
        let length: u32 = self.read(input)?;
        input.take(length as usize).map(decode_text)
    }

    fn write(&self, text: &String, output: &mut Output) -> Result<(), Fault> {
        let bytes = encode_text(text)?;
        self.write(&narrow::<u32>(bytes.len())?, output)?;
        output.bytes.extend_from_slice(&bytes);
        Ok(())
    }

    fn json(&self, text: &String) -> Value {
        Value::from(text.as_str())
    }
}

impl Codec<String> for Plain {
    fn read(&self, input: &mut Input<'_>) -> Result<String, Fault> {
        read_padded(input).map(decode_text)
    }

    fn write(&self, text: &String, output: &mut Output) -> Result<(), Fault> {
        write_padded(&encode_text(text)?, output)
    }

    fn json(&self, text: &String) -> Value {
        Value::from(text.as_str())
    }
}

/// As [`Plain`], with the two halves of each byte exchanged.
pub(crate) struct Swapped;

impl Codec<String> for Swapped {
    fn read(&self, input: &mut Input<'_>) -> Result<String, Fault> {
        Ok(decode_text(&swap_nibbles(read_padded(input)?)))
    }

    fn write(&self, text: &String, output: &mut Output) -> Result<(), Fault> {
        write_padded(&swap_nibbles(&encode_text(text)?), output)
    }

    fn json(&self, text: &String) -> Value {
        Value::from(text.as_str())
    }
}

/// UTF-16 behind a packed count.
pub(crate) struct Wide;

impl Codec<String> for Wide {
    fn read(&self, input: &mut Input<'_>) -> Result<String, Fault> {
        let units: Vec<u16> = PACKED_LIST.read(input)?;
        Ok(String::from_utf16_lossy(&units))
    }

    fn write(&self, text: &String, output: &mut Output) -> Result<(), Fault> {
        PACKED_LIST.write(&text.encode_utf16().collect::<Vec<u16>>(), output)
    }

    fn json(&self, text: &String) -> Value {
        Value::from(text.as_str())
    }
}

/// In place of a 16-bit length, this says that a 32-bit one follows.
const LONG_TEXT: u16 = 0xFFFF;

fn read_padded<'a>(input: &mut Input<'a>) -> Result<&'a [u8], Fault> {
    let length = match input.read::<u16>()? {
        LONG_TEXT => input.read::<u32>()?,
        short => short.into(),
    };
    let bytes = input.take(length as usize)?;
    input.align()?;
    Ok(bytes.strip_suffix(b"\0").unwrap_or(bytes))
}

fn write_padded(bytes: &[u8], output: &mut Output) -> Result<(), Fault> {
    let short = u16::try_from(bytes.len()).unwrap_or(LONG_TEXT);
    output.write(&short)?;
    if short == LONG_TEXT {
        output.write(&narrow::<u32>(bytes.len())?)?;
    }
    output.bytes.extend_from_slice(bytes);
    output.align();
    Ok(())
}

fn swap_nibbles(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().map(|byte| byte.rotate_left(4)).collect()
}

fn decode_text(bytes: &[u8]) -> String {
    WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned()
}

fn encode_text(text: &str) -> Result<Cow<'_, [u8]>, Fault> {
    match WINDOWS_1252.encode(text) {
        (bytes, _, false) => Ok(bytes),
        _ => Err(Problem::Invalid("it has a character that Windows-1252 lacks").into()),
    }
}
