//! Counts the steps that Lua's own pattern matcher would take, since no hook can interrupt that.
//!
//! It only has to backtrack as Lua does. The matching itself is then left to Lua.

enum Item {
    One(Box<[bool; 256]>, Repeat),
    Balanced(u8, u8),
    Frontier(Box<[bool; 256]>),
    End,
}

#[derive(Clone, Copy)]
enum Repeat {
    Once,
    /// As many as it can, down to this least, and up to this most.
    Greedy(usize, usize),
    Lazy,
}

/// Lua's own limit on nesting is 200.
const MAX_ITEMS: usize = 200;

/// `None` if it is more than `most`. With `all`, it is for every match, and not only the first.
pub(crate) fn steps(
    text: &[u8],
    pattern: &[u8],
    all: bool,
    most: u64,
) -> Result<Option<u64>, &'static str> {
    // `gmatch` takes an anchor for a plain character, so its caller escapes that.
    let anchored = pattern.strip_prefix(b"^");
    let mut search = Search { text, left: most };
    let (items, mut at) = (items(anchored.unwrap_or(pattern))?, 0);
    while at <= text.len() {
        let Ok(end) = search.end_of(&items, at) else { return Ok(None) };
        if anchored.is_some() || end.is_some() && !all {
            break;
        }
        at = end.unwrap_or(0).max(at + 1);
    }
    Ok(Some(most - search.left))
}

struct Search<'a> {
    text: &'a [u8],
    left: u64,
}

struct Exhausted;

impl Search<'_> {
    fn spend(&mut self, steps: usize) -> Result<(), Exhausted> {
        self.left = self.left.checked_sub(steps as u64).ok_or(Exhausted)?;
        Ok(())
    }

    fn end_of(&mut self, items: &[Item], at: usize) -> Result<Option<usize>, Exhausted> {
        self.spend(1)?;
        let (Some((item, rest)), ahead) = (items.split_first(), &self.text[at..]) else {
            return Ok(Some(at));
        };
        let is_in = |set: &[bool; 256], byte: Option<&u8>| set[usize::from(*byte.unwrap_or(&0))];
        let length = match item {
            Item::End => ahead.is_empty().then_some(0),
            Item::Frontier(set) => {
                (!is_in(set, self.text[..at].last()) && is_in(set, ahead.first())).then_some(0)
            }
            Item::One(set, Repeat::Once) => {
                (!ahead.is_empty() && is_in(set, ahead.first())).then_some(1)
            }
            &Item::Balanced(open, close) if ahead.first() == Some(&open) => {
                let mut depth = 1;
                let closing = ahead[1..].iter().position(|&byte| {
                    depth += if byte == close { -1 } else { i32::from(byte == open) };
                    depth == 0
                });
                self.spend(closing.unwrap_or(ahead.len()))?;
                closing.map(|it| it + 2)
            }
            Item::Balanced(..) => None,
            Item::One(set, Repeat::Lazy) => {
                let lengths =
                    ahead.iter().take_while(|it| is_in(set, Some(it))).zip(1..).map(|it| it.1);
                return self.first_of([0].into_iter().chain(lengths), rest, at);
            }
            &Item::One(ref set, Repeat::Greedy(least, most)) => {
                let longest = ahead.iter().take(most).take_while(|it| is_in(set, Some(it))).count();
                self.spend(longest)?;
                return self.first_of((least..=longest).rev(), rest, at);
            }
        };
        self.first_of(length.into_iter(), rest, at)
    }

    fn first_of(
        &mut self,
        lengths: impl Iterator<Item = usize>,
        rest: &[Item],
        at: usize,
    ) -> Result<Option<usize>, Exhausted> {
        lengths
            .map(|length| self.end_of(rest, at + length))
            .find(|it| !matches!(it, Ok(None)))
            .unwrap_or(Ok(None))
    }
}

fn items(mut pattern: &[u8]) -> Result<Vec<Item>, &'static str> {
    let mut items = Vec::new();
    while items.len() < MAX_ITEMS {
        let item;
        (item, pattern) = match pattern {
            [] => return Ok(items),
            [b'(' | b')', rest @ ..] => (None, rest),
            [b'$'] => (Some(Item::End), &[][..]),
            [b'%', b'0'..=b'9', ..] => return Err("a pattern cannot refer back to a capture"),
            [b'%', b'b', open, close, rest @ ..] => (Some(Item::Balanced(*open, *close)), rest),
            [b'%', b'f', rest @ ..] => {
                set_of(rest).map(|(set, rest)| (Some(Item::Frontier(set)), rest))?
            }
            _ => {
                let (set, rest) = set_of(pattern)?;
                let (repeat, rest) = match rest {
                    [b'*', rest @ ..] => (Repeat::Greedy(0, usize::MAX), rest),
                    [b'+', rest @ ..] => (Repeat::Greedy(1, usize::MAX), rest),
                    [b'?', rest @ ..] => (Repeat::Greedy(0, 1), rest),
                    [b'-', rest @ ..] => (Repeat::Lazy, rest),
                    _ => (Repeat::Once, rest),
                };
                (Some(Item::One(set, repeat)), rest)
            }
        };
        items.extend(item);
    }
    Err("the pattern is too long")
}

/// The bytes that the pattern's first class stands for, and what follows that class.
fn set_of(pattern: &[u8]) -> Result<(Box<[bool; 256]>, &[u8]), &'static str> {
    let all_that =
        |fits: &dyn Fn(u8) -> bool| Box::new(std::array::from_fn(|byte| fits(byte as u8)));
    match pattern {
        [b'.', rest @ ..] => Ok((all_that(&|_| true), rest)),
        [b'%', class, rest @ ..] => Ok((all_that(&|byte| is_of_class(byte, *class)), rest)),
        [b'[', inside @ ..] => {
            let members = inside.strip_prefix(b"^").unwrap_or(inside);
            // The first member may be `]` itself.
            let mut end = 0;
            while end == 0 || members.get(end) != Some(&b']') {
                end += 1 + usize::from(*members.get(end).ok_or("a pattern lacks a ']'")? == b'%');
            }
            if end > MAX_ITEMS {
                return Err("the pattern is too long");
            }
            let is_negated = members.len() != inside.len();
            Ok((
                all_that(&|byte| is_member(byte, &members[..end]) != is_negated),
                &members[end + 1..],
            ))
        }
        [] | [b'%'] => Err("a pattern ends too soon"),
        [plain, rest @ ..] => Ok((all_that(&|byte| byte == *plain), rest)),
    }
}

fn is_member(byte: u8, members: &[u8]) -> bool {
    match members {
        [] => false,
        [b'%', class, rest @ ..] => is_of_class(byte, *class) || is_member(byte, rest),
        [low, b'-', high, rest @ ..] => (*low..=*high).contains(&byte) || is_member(byte, rest),
        [plain, rest @ ..] => *plain == byte || is_member(byte, rest),
    }
}

fn is_of_class(byte: u8, class: u8) -> bool {
    let fits = match class.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => byte.is_ascii_whitespace() || byte == 0x0B,
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return byte == class,
    };
    fits != class.is_ascii_uppercase()
}
