//! Text that other people wrote: reading it however it was saved, and showing it safely.

mod lines;
#[cfg(test)]
mod tests;
mod toml;

use std::{
    fmt::Write,
    fs::File,
    io::{self, Read},
    path::Path,
};

pub use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

pub use self::{
    lines::{LineError, Lines},
    toml::{BACKSLASH, toml_mistake},
};

const NOT_UTF_8: &str = "is not UTF-8 text; save the file as UTF-8";

/// Every text that waygate reads comes through here. It is in the encoding that its byte order
/// mark names, or else in the one that its format has `declared`, or else in UTF-8.
fn decoder(bytes: impl Read, declared: Option<&'static Encoding>) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .encoding(declared)
        .bom_override(true)
        .strip_bom(true)
        .utf8_passthru(true)
        .build(bytes)
}

/// A whole text file, whose lines then end in LF or CR LF.
pub fn read(path: &Path, max_bytes: u64) -> io::Result<String> {
    decode(&read_bytes(path, max_bytes)?, None)
}

/// For a format that declares its encoding in its first bytes. [`decode`] does the rest.
pub fn read_bytes(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(max_bytes + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > max_bytes {
        let cause = format!("the file is over the limit of {} KiB", max_bytes >> 10);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    Ok(bytes)
}

pub fn decode(bytes: &[u8], declared: Option<&'static Encoding>) -> io::Result<String> {
    let mut utf8 = Vec::new();
    decoder(bytes, declared).read_to_end(&mut utf8)?;
    for at in 0..utf8.len() {
        if utf8[at] == b'\r' && utf8.get(at + 1) != Some(&b'\n') {
            utf8[at] = b'\n';
        }
    }
    // A NUL is valid UTF-8, but in a text file it is half of a UTF-16 character.
    let text = utf8.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let text = text.split('\0').next().unwrap_or_default();
    if text.len() < utf8.len() {
        let cause = format!("line {} {NOT_UTF_8}", 1 + text.matches('\n').count());
        return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
    }
    Ok(text.to_owned())
}

/// As one line, less whatever could steer a terminal, forge another line or reverse this one.
pub fn plain_text(text: &str) -> String {
    text.replace(steers, " ")
}

/// Keeps line ends and tabs, and spells out what else could steer a terminal. JSON keeps its value.
pub fn escaped(text: &str) -> String {
    text.chars().fold(String::new(), |mut shown, c| {
        if steers(c) && !matches!(c, '\n' | '\t') {
            write!(shown, "\\u{:04x}", u32::from(c)).ok();
        } else {
            shown.push(c);
        }
        shown
    })
}

fn steers(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}
