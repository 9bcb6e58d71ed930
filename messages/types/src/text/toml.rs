//! The habits from other programs that TOML's own messages do not name.

/// What is really wrong with a line of TOML that was refused, if it is a common slip.
pub fn toml_mistake(line: &str) -> Option<&'static str> {
    let mut quote = None;
    let mut depth = 0;
    let mut has_escape = false;
    let mut before = ' ';
    let mut chars = line.chars().peekable();
    while let Some(c) = chars.next() {
        let after = chars.peek().copied().unwrap_or(' ');
        match (quote, c) {
            (Some('"'), '\\') if matches!(after, '\\' | '"') => _ = chars.next(),
            (Some('"'), '\\') => has_escape = true,
            (Some(open), _) if c == open => quote = None,
            (Some(_), _) => {}
            (None, '"' | '\'') => quote = Some(c),
            (None, '#') => break,
            (None, '“' | '”' | '„' | '‘' | '’' | '«' | '»') => {
                return Some(CURLY_QUOTES);
            }
            (None, '\u{A0}' | '\u{202F}' | '\u{200B}') => return Some(ODD_SPACE),
            (None, '–' | '—' | '−') => return Some(DASH),
            (None, '[') => depth += 1,
            (None, ']') => depth -= 1,
            (None, ',') if depth == 0 && before.is_ascii_digit() && after.is_ascii_digit() => {
                return Some(DECIMAL_COMMA);
            }
            (None, _) => {}
        }
        before = c;
    }
    if has_escape {
        return Some(BACKSLASH);
    }
    // An editor that curls quotes as they are typed may have caught only the closing one.
    (quote.is_some() && line.contains(['”', '“', '’'])).then_some(CURLY_QUOTES)
}

/// Also the cause of a path that has a tab or a line end in it.
pub const BACKSLASH: &str = "between double quotes a backslash starts an escape, such as \\t for a tab; \
    put a Windows path in single quotes, or write it with forward slashes";
const CURLY_QUOTES: &str = "these are curly quotes; use straight ones, \"like these\"";
const DECIMAL_COMMA: &str = "this number has a comma; use a decimal point, as in 0.25, \
    and nothing between thousands";
const ODD_SPACE: &str = "this line has a no-break or invisible space; type it again";
const DASH: &str = "this is a dash; use the keyboard's minus sign";
