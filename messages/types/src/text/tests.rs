use std::io::{self, Cursor, Read};

use super::*;

/// One text as editors on each system save it.
fn saved_every_way(text: &str) -> Vec<Vec<u8>> {
    let marked = |text: &str| format!("\u{FEFF}{text}");
    let each = |text: String| {
        let wide = |to_bytes: fn(u16) -> [u8; 2]| {
            marked(&text).encode_utf16().flat_map(to_bytes).collect::<Vec<_>>()
        };
        [wide(u16::to_le_bytes), wide(u16::to_be_bytes), marked(&text).into(), text.clone().into()]
    };
    ["\n", "\r\n", "\r"].into_iter().flat_map(|end| each(text.replace('\n', end))).collect()
}

fn lines(source: impl Read + Send + 'static) -> Vec<String> {
    Lines::new(source, 8).map(|line| line.unwrap_or_else(|error| error.to_string())).collect()
}

#[test]
fn a_text_has_the_same_lines_however_it_was_saved() {
    for bytes in saved_every_way("café\n\nŁódź\nend") {
        let expected = ["café", "", "Łódź", "end"];
        assert_eq!(decode(&bytes, None).unwrap().lines().collect::<Vec<_>>(), expected);
        assert_eq!(lines(Cursor::new(bytes)), expected);
    }
}

#[test]
fn an_encoding_that_is_not_declared_is_never_guessed() {
    let refusal = "line 2 is not UTF-8 text; save the file as UTF-8";
    for bytes in [&b"a\ncaf\xE9\nb"[..], b"\xEF\xBB\xBFa\r\xE9\rb", b"a\nc\0a\0\nb"] {
        assert_eq!(decode(bytes, None).unwrap_err().to_string(), refusal);
        assert_eq!(lines(bytes), ["a", refusal, "b"]);
    }
    assert_eq!(decode(b"caf\xE9", Some(encoding_rs::WINDOWS_1252)).unwrap(), "café");
}

#[test]
fn a_long_line_is_refused_before_its_end_and_an_endless_one_ends_the_input() {
    let refusal = "line 2 is over the limit of 8 bytes";
    assert_eq!(lines(&b"12345678\n123456789\r\nnext"[..]), ["12345678", refusal, "next"]);
    assert_eq!(
        lines(b"a\n".chain(io::repeat(b'x'))),
        ["a", refusal, "line 2 runs on for over 1 MiB; the rest was not read"]
    );
}

#[test]
fn escaping_disarms_a_terminal_and_keeps_json_as_it_was() {
    let text = "\u{1b}[2J\u{9b}\u{202E}\r\n\té";
    assert_eq!(escaped(text), "\\u001b[2J\\u009b\\u202e\\u000d\n\té");
    let json = escaped(&serde_json::to_string(text).unwrap());
    assert_eq!(serde_json::from_str::<String>(&json).unwrap(), text);
}

#[test]
fn common_slips_in_toml_are_named_and_nothing_else_is() {
    for (line, words) in [
        (r#"dir = "C:\Users\me""#, Some("backslash")),
        (r#"dir = "D:\turbine\new""#, Some("backslash")),
        ("preset = “low”", Some("curly")),
        ("preset = \"low”", Some("curly")),
        ("master = 0,25", Some("decimal point")),
        ("{ scale = 1,5 }", Some("decimal point")),
        ("master\u{A0}= 1", Some("no-break")),
        ("pitch = –5", Some("minus")),
        (r#"dir = 'C:\Users' # “0,25”"#, None),
        (r#"says = "It’s 0,25 \\ \" ""#, None),
        ("at = [0,25]", None),
    ] {
        let named = toml_mistake(line);
        assert_eq!(named.is_some(), words.is_some(), "{line}: {named:?}");
        assert!(named.unwrap_or_default().contains(words.unwrap_or_default()), "{line}: {named:?}");
    }
}
