//! Recorded sounds, and the tables that choose among them.

use types::DataId;

use crate::{
    Error,
    codec::{Bytes, Input, Output, layout},
};

layout! {
    pub struct Wave {
        pub id: DataId,
        let n_header: u32 = header.len();
        let n_data: u32 = data.len();
        /// Begins with a [`WaveFormat`].
        pub header: Vec<u8> => Bytes(n_header),
        /// Interleaved samples (8-bit unsigned or 16-bit signed), or bare MP3 frames.
        pub data: Vec<u8> => Bytes(n_data),
    }

    /// Windows' `WAVEFORMATEX`.
    #[derive(Copy, Eq)]
    pub struct WaveFormat {
        pub format_tag: u16,
        pub channels: u16,
        pub sample_rate: u32,
        pub bytes_per_second: u32,
        pub block_align: u16,
        pub bits_per_sample: u16,
        pub extra_size: u16,
    }

    pub struct SoundTable {
        pub id: DataId,
        /// Its children are keyed by sound type.
        pub root: SoundNode,
    }

    pub struct SoundNode {
        pub key: u32,
        pub entries: Vec<SoundEntry>,
        pub children: Vec<SoundNode>,
    }

    #[derive(Copy)]
    pub struct SoundEntry {
        pub wave_id: DataId,
        pub priority: f32,
        pub probability: f32,
        pub volume: f32,
    }
}

impl WaveFormat {
    pub const PCM: u16 = 1;
    pub const MP3: u16 = 0x55;
}

impl Wave {
    /// Sixteen-bit mono samples.
    pub fn mono(id: DataId, sample_rate: u32, samples: impl IntoIterator<Item = i16>) -> Self {
        let format = WaveFormat {
            format_tag: WaveFormat::PCM,
            channels: 1,
            sample_rate,
            bytes_per_second: sample_rate.saturating_mul(2),
            block_align: 2,
            bits_per_sample: 16,
            extra_size: 0,
        };
        let mut header = Output::default();
        header.write(&format).expect("plain numbers can always be written");
        let data = samples.into_iter().flat_map(i16::to_le_bytes).collect();
        Self { id, header: header.bytes, data }
    }

    pub fn format(&self) -> Result<WaveFormat, Error> {
        let format = Input::new(&self.header).read::<WaveFormat>();
        format.map_err(|fault| Error::Content { id: self.id, fault: fault.within("header") })
    }
}

impl SoundTable {
    /// The sounds to choose from for this type; none if the table lacks it.
    pub fn entries(&self, sound_type: u32) -> &[SoundEntry] {
        let node = self.root.children.iter().find(|node| node.key == sound_type);
        node.map_or(&[], |node| &node.entries)
    }
}
