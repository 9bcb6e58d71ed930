//! One datagram: a header, optional sections, then fragments of messages, under a checksum.

mod handshake;
mod keystream;

pub use handshake::{LoginRequest, Offer};
pub(crate) use keystream::{KeyWindow, Keystream};

use crate::codec::{Reader, Result, Speaker, Writer, flag, flagged, layout};

const HEADER_BYTES: usize = 20;
/// The most that we put after a header, which is what the retail client can take.
pub(crate) const MAX_BODY_BYTES: usize = 464;
pub(crate) const FRAGMENT_HEADER_BYTES: usize = 16;
pub(crate) const MAX_FRAGMENT_BYTES: usize = MAX_BODY_BYTES - FRAGMENT_HEADER_BYTES;

const RESENT: u32 = 0x1;
const KEYED: u32 = 0x2;
const FRAGMENTS: u32 = 0x4;
/// Stands in for the checksum while the header is hashed.
const CHECKSUM_PLACEHOLDER: u32 = 0xBADD_70DD;

layout! {
    #[derive(Copy, Default)]
    pub(crate) struct Header {
        pub(crate) sequence: u32,
        flags: u32,
        checksum: u32,
        pub(crate) id: u16,
        time: u16,
        size: u16,
        iteration: u16,
    }
}

impl Header {
    pub(crate) fn new(sequence: u32, id: u16, time: u16) -> Self {
        Self { sequence, id, time, iteration: 1, ..Self::default() }
    }

    pub(crate) fn is_keyed(&self) -> bool {
        self.flags & KEYED != 0
    }

    fn bytes(&self) -> [u8; HEADER_BYTES] {
        let pair = |low: u16, high: u16| u32::from(low) | u32::from(high) << 16;
        let words = [
            self.sequence,
            self.flags,
            self.checksum,
            pair(self.id, self.time),
            pair(self.size, self.iteration),
        ];
        std::array::from_fn(|index| words[index / 4].to_le_bytes()[index % 4])
    }

    fn hash(&self) -> u32 {
        hash(&Self { checksum: CHECKSUM_PLACEHOLDER, ..*self }.bytes())
    }
}

flagged! {
    pub(crate) struct Sections {
        0x100 => server_switch: u64,
        0x1000 => request_resend: Vec<u32>,
        0x2000 => refuse_resend: Vec<u32>,
        0x4000 => ack: u32,
        0x8000 => disconnect: (),
        0x1_0000 => login: LoginRequest,
        0x2_0000 => world_login: u64,
        /// With the server's game time.
        0x4_0000 => offer: (f64, Offer),
        0x8_0000 => cookie: u64,
        /// The retail client gives a reason; others give none.
        0x20_0000 => error_disconnect: Option<u64>,
        0x40_0000 => keep_alive: [u32; 2],
        0x100_0000 => time_sync: f64,
        0x200_0000 => echo_request: f32,
        /// The request's time, and the server's less that.
        0x400_0000 => echo_response: [f32; 2],
        0x800_0000 => flow: (u32, u16),
    }
}

impl Sections {
    pub(crate) fn is_empty(&self) -> bool {
        self.flags() == 0
    }

    pub(crate) fn is_goodbye(&self) -> bool {
        self.disconnect.is_some() || self.error_disconnect.is_some()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fragment<'a> {
    /// The message's place in its direction's one order.
    pub(crate) message: u32,
    pub(crate) count: u16,
    pub(crate) index: u16,
    pub(crate) queue: u16,
    pub(crate) data: &'a [u8],
}

impl<'a> Fragment<'a> {
    /// What ACE sends. No peer reads it.
    const ID: u32 = 0x8000_0000;

    fn read(from: &mut Reader<'a>) -> Result<Self> {
        let ([message, _id], [count, size, index, queue]) = from.get::<([u32; 2], [u16; 4])>()?;
        let length = usize::from(size).checked_sub(FRAGMENT_HEADER_BYTES);
        let length = length.filter(|_| index < count).ok_or_else(|| from.invalid("fragment"))?;
        Ok(Self { message, count, index, queue, data: from.take(length)? })
    }

    fn write(&self, to: &mut Writer) {
        let size = (FRAGMENT_HEADER_BYTES + self.data.len()) as u16;
        to.put(&[self.message, Self::ID]).put(&[self.count, size, self.index, self.queue]);
        to.raw(self.data);
    }
}

/// A datagram that has been read, but whose checksum is still to be judged.
#[derive(Debug)]
pub(crate) struct Packet<'a> {
    pub(crate) header: Header,
    pub(crate) sections: Sections,
    pub(crate) fragments: Vec<Fragment<'a>>,
    /// The key that makes the checksum right. For a plain checksum it must be 0.
    pub(crate) key: u32,
}

impl<'a> Packet<'a> {
    pub(crate) fn read(bytes: &'a [u8]) -> Result<Self> {
        let mut datagram = Reader::new(bytes, Speaker::Client);
        let header: Header = datagram.get()?;
        let mut from = datagram.section(header.size.into())?;
        let since =
            |start: &'a [u8], from: &Reader<'_>| &start[..start.len() - from.unread().len()];

        let start = from.unread();
        let sections = Sections::read_flagged(&mut from, header.flags.into())?;
        let mut body_hash = hash(since(start, &from));
        let mut fragments = Vec::new();
        // Without this flag, anything further is left out of the checksum, and ignored.
        while header.flags & FRAGMENTS != 0 && !from.unread().is_empty() {
            let start = from.unread();
            fragments.push(Fragment::read(&mut from)?);
            body_hash = body_hash.wrapping_add(hash(since(start, &from)));
        }
        let key = header.checksum.wrapping_sub(header.hash()) ^ body_hash;
        Ok(Self { header, sections, fragments, key })
    }

    pub(crate) fn is_sound_and_plain(&self) -> bool {
        !self.header.is_keyed() && self.key == 0
    }

    /// Whether it holds only what a connected peer is known to send with no key. Anyone who can
    /// forge the peer's address can make such a packet.
    pub(crate) fn needs_no_key(&self) -> bool {
        let keyless = Sections {
            request_resend: Some(Vec::new()),
            refuse_resend: Some(Vec::new()),
            ack: Some(0),
            disconnect: Some(()),
            error_disconnect: Some(None),
            ..Sections::default()
        };
        self.fragments.is_empty() && self.sections.flags() & !keyless.flags() == 0
    }

    /// An idle peer may send nothing but plain acks.
    pub(crate) fn is_sign_of_life(&self) -> bool {
        self.header.is_keyed() || self.sections.ack.is_some()
    }

    /// Plain acks and requests to resend repeat the last number used; 0 is outside the order.
    pub(crate) fn takes_a_number(&self) -> bool {
        self.header.sequence != 0
            && (self.header.is_keyed() || self.sections.refuse_resend.is_some())
    }
}

/// A datagram being filled.
pub(crate) struct Draft {
    flags: u32,
    /// It begins with room for the header.
    datagram: Writer,
    body_hash: u32,
}

impl Draft {
    pub(crate) fn new(sections: &Sections) -> Self {
        let mut datagram = Writer::with_capacity(Speaker::Client, HEADER_BYTES + MAX_BODY_BYTES);
        sections.write_flagged(datagram.raw(&[0; HEADER_BYTES]));
        Self {
            flags: sections.flags() as u32,
            body_hash: hash(&datagram.written()[HEADER_BYTES..]),
            datagram,
        }
    }

    /// Adds the fragment if there is room, and says whether there was.
    pub(crate) fn push(&mut self, fragment: Fragment<'_>) -> bool {
        let start = self.datagram.written().len();
        let fits =
            start + FRAGMENT_HEADER_BYTES + fragment.data.len() <= HEADER_BYTES + MAX_BODY_BYTES;
        if fits {
            self.flags |= FRAGMENTS;
            fragment.write(&mut self.datagram);
            self.body_hash = self.body_hash.wrapping_add(hash(&self.datagram.written()[start..]));
        }
        fits
    }

    pub(crate) fn seal(self, header: Header, key: Option<u32>) -> Vec<u8> {
        let mut datagram = self.datagram.finish();
        let flags = self.flags | flag(key.is_some(), KEYED);
        let mut header = Header { flags, size: (datagram.len() - HEADER_BYTES) as u16, ..header };
        header.checksum = header.hash().wrapping_add(self.body_hash ^ key.unwrap_or(0));
        datagram[..HEADER_BYTES].copy_from_slice(&header.bytes());
        datagram
    }
}

/// A datagram of sections alone, under a plain checksum.
pub(crate) fn plain(header: Header, sections: &Sections) -> Vec<u8> {
    Draft::new(sections).seal(header, None)
}

/// One of our own datagrams, marked as sent before. It keeps its number and its key.
pub(crate) fn resent(datagram: &[u8]) -> Vec<u8> {
    let first: Header =
        Reader::new(datagram, Speaker::Client).get().expect("our datagrams have headers");
    let mut header = Header { flags: first.flags | RESENT, ..first };
    header.checksum = first.checksum.wrapping_sub(first.hash()).wrapping_add(header.hash());
    [&header.bytes(), &datagram[HEADER_BYTES..]].concat()
}

/// The hash of a fragment is that of its header plus that of its data. As the header is whole
/// words, hashing the two together gives the same.
pub(crate) fn hash(bytes: &[u8]) -> u32 {
    let (words, leftover) = bytes.as_chunks();
    let mut last = [0; 4];
    last[..leftover.len()].copy_from_slice(leftover);
    let start = ((bytes.len() as u32) << 16).wrapping_add(u32::from_be_bytes(last));
    words.iter().fold(start, |sum, word| sum.wrapping_add(u32::from_le_bytes(*word)))
}
