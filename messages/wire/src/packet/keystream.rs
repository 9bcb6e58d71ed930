//! The keys mixed into checksums: Bob Jenkins's ISAAC, seeded and read in the game's own way.

use std::{collections::VecDeque, num::Wrapping};

type Word = Wrapping<u32>;

const WORDS: usize = 256;

pub(crate) struct Keystream {
    memory: Box<[Word; WORDS]>,
    /// Handed out from the end.
    batch: Vec<u32>,
    a: Word,
    b: Word,
    c: Word,
}

impl Keystream {
    /// Unlike stock ISAAC, the seed goes into the three registers and not into the memory.
    pub(crate) fn new(seed: u32) -> Self {
        let mut memory = Box::new([Wrapping(0); WORDS]);
        let mut state = [Wrapping(0x9E37_79B9); 8];
        (0..4).for_each(|_| mix(&mut state));
        for _pass in 0..2 {
            for row in memory.as_chunks_mut::<8>().0 {
                state.iter_mut().zip(*row).for_each(|(word, added)| *word += added);
                mix(&mut state);
                *row = state;
            }
        }
        let seed = Wrapping(seed);
        Self { memory, batch: Vec::with_capacity(WORDS), a: seed, b: seed, c: seed }
    }

    pub(crate) fn next_key(&mut self) -> u32 {
        loop {
            match self.batch.pop() {
                Some(key) => return key,
                None => self.refill(),
            }
        }
    }

    fn refill(&mut self) {
        let Self { memory, batch, a, b, c } = self;
        let slot = |word: Word| (word.0 >> 2) as usize % WORDS;
        *c += 1;
        *b += *c;
        for i in 0..WORDS {
            let old = memory[i];
            *a ^= [*a << 13, *a >> 6, *a << 2, *a >> 16][i % 4];
            *a += memory[(i + WORDS / 2) % WORDS];
            memory[i] = memory[slot(old)] + *a + *b;
            *b = memory[slot(memory[i] >> 8)] + old;
            batch.push(b.0);
        }
    }
}

fn mix(state: &mut [Word; 8]) {
    for (i, shift) in [11, 2, 8, 16, 10, 4, 8, 9].into_iter().enumerate() {
        let [next, second, third] = [1, 2, 3].map(|step| (i + step) % 8);
        let shifted = if i % 2 == 0 { state[next] << shift } else { state[next] >> shift };
        state[i] ^= shifted;
        state[third] += state[i];
        state[next] += state[second];
    }
}

/// Accepts each of a peer's keys once, although packets are lost and overtake each other.
pub(crate) struct KeyWindow {
    stream: Keystream,
    ahead: VecDeque<u32>,
    passed_over: VecDeque<u32>,
}

impl KeyWindow {
    /// As far as ACE looks.
    const AHEAD: usize = 257;
    /// Some clients key packets that they never resend, so the oldest must be forgotten.
    const REMEMBERED: usize = 2048;

    pub(crate) fn new(seed: u32) -> Self {
        Self { stream: Keystream::new(seed), ahead: VecDeque::new(), passed_over: VecDeque::new() }
    }

    /// A key that is refused changes nothing.
    pub(crate) fn accept(&mut self, key: u32) -> bool {
        self.ahead.resize_with(Self::AHEAD, || self.stream.next_key());
        if let Some(skipped) = self.ahead.iter().position(|&ahead| ahead == key) {
            self.passed_over.extend(self.ahead.drain(..skipped));
            self.passed_over.drain(..self.passed_over.len().saturating_sub(Self::REMEMBERED));
            return self.ahead.pop_front().is_some();
        }
        let late = self.passed_over.iter().position(|&passed| passed == key);
        late.and_then(|index| self.passed_over.remove(index)).is_some()
    }
}
