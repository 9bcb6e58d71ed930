//! Adds lines to the file that `/log` names.

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
};

use chrono::Timelike;
use types::private;

pub(crate) fn local_time() -> [u8; 3] {
    let now = chrono::Local::now();
    [now.hour(), now.minute(), now.second()].map(|it| it as u8)
}

pub(crate) fn append(folder: &Path, name: &str, lines: &str) -> io::Result<()> {
    private::create_dir(folder)?;
    private::open(&folder.join(name), File::options().append(true))?.write_all(lines.as_bytes())
}
