//! Text that other people wrote.

/// As one line, less whatever could steer a terminal, forge another line or reverse this one.
pub fn plain_text(text: &str) -> String {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    text.replace(steers, " ")
}
