//! Text that arrives line by line, perhaps from a program that waits for each answer.

use std::io::{self, BufReader, Bytes, Read};

use super::{NOT_UTF_8, decoder};

/// How far past the limit a line's end is looked for. Input with none may well be endless.
const MAX_SKIPPED_BYTES: usize = 1 << 20;

/// Lines that end in LF, CR LF or CR. Each is given as soon as it ends, or passes the limit.
pub struct Lines {
    bytes: Bytes<BufReader<Box<dyn Read + Send>>>,
    max_bytes: usize,
    number: usize,
    follows_cr: bool,
    is_in_long_line: bool,
    has_failed: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum LineError {
    /// One line cannot be used, and the next follows. `start` is its first few characters.
    #[error("line {number} {cause}")]
    Refused { number: usize, start: String, cause: String },
    /// No more can be read.
    #[error(transparent)]
    Unreadable(#[from] io::Error),
}

impl Lines {
    pub fn new(source: impl Read + Send + 'static, max_bytes: usize) -> Self {
        let text: Box<dyn Read + Send> = Box::new(decoder(source, None));
        Self {
            bytes: BufReader::new(text).bytes(),
            max_bytes,
            number: 0,
            follows_cr: false,
            is_in_long_line: false,
            has_failed: false,
        }
    }

    fn next_line(&mut self) -> Result<Option<String>, LineError> {
        if self.is_in_long_line
            && self.read(MAX_SKIPPED_BYTES)?.is_some_and(|rest| rest.len() > MAX_SKIPPED_BYTES)
        {
            let cause =
                format!("line {} runs on for over 1 MiB; the rest was not read", self.number);
            return Err(io::Error::other(cause).into());
        }
        let Some(line) = self.read(self.max_bytes)? else { return Ok(None) };
        self.number += 1;
        self.is_in_long_line = line.len() > self.max_bytes;
        let cause = match str::from_utf8(&line) {
            _ if self.is_in_long_line => format!("is over the limit of {} bytes", self.max_bytes),
            Ok(text) if !text.contains('\0') => return Ok(Some(text.to_owned())),
            _ => NOT_UTF_8.to_owned(),
        };
        let start = String::from_utf8_lossy(&line).chars().take(40).collect();
        Err(LineError::Refused { number: self.number, start, cause })
    }

    /// Up to a line's end, or to one byte more than `max_bytes`. `None` at the end of the input.
    fn read(&mut self, max_bytes: usize) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        while line.len() <= max_bytes {
            let Some(byte) = self.bytes.next().transpose()? else {
                return Ok((!line.is_empty()).then_some(line));
            };
            match (std::mem::replace(&mut self.follows_cr, byte == b'\r'), byte) {
                (true, b'\n') => {}
                (_, b'\r' | b'\n') => break,
                _ => line.push(byte),
            }
        }
        Ok(Some(line))
    }
}

impl Iterator for Lines {
    type Item = Result<String, LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = (!self.has_failed).then(|| self.next_line().transpose())?;
        self.has_failed = matches!(line, Some(Err(LineError::Unreadable(_))));
        line
    }
}
