//! The tunnel's one stream. Each side in turn sends a length and that much JSON.
//!
//! The client says [`Hello`]. The host then makes an [`Offer`], and another after each edit. To an
//! offer of a world the client replies with [`Request`]s, which are answered with bare bytes.

use std::{io, time::Duration};

use quinn::{RecvStream, SendStream};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wire::Invitation;

use crate::manifest::{Blob, Hash};

/// As many as fit in a message.
pub(crate) const MAX_BLOBS_ASKED: usize = 2048;
const MAX_MESSAGE: usize = 256 << 10;

#[derive(Serialize, Deserialize)]
pub(crate) struct Hello {
    pub(crate) invitation: Option<Invitation>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Offer {
    NotInvited,
    World {
        id: String,
        root: Blob,
    },
    /// Files that are not the host's to give, with what to compare one's own to.
    GameFiles(Hash),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Request {
    Blobs(Vec<Hash>),
    Done,
}

pub(crate) struct Control {
    pub(crate) out: SendStream,
    input: RecvStream,
}

impl Control {
    pub(crate) fn new((out, input): (SendStream, RecvStream)) -> Self {
        Self { out, input }
    }

    pub(crate) async fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        let json = serde_json::to_vec(message)?;
        Ok(self.out.write_all(&[&(json.len() as u32).to_le_bytes(), &json[..]].concat()).await?)
    }

    pub(crate) async fn receive<T: DeserializeOwned>(&mut self) -> io::Result<T> {
        let mut length = [0; 4];
        self.input.read_exact(&mut length).await.map_err(|_| io::ErrorKind::ConnectionAborted)?;
        let length = u32::from_le_bytes(length) as usize;
        if length > MAX_MESSAGE {
            return Err(io::Error::other("a message is too long"));
        }
        Ok(serde_json::from_slice(&self.bytes(length, Duration::MAX, &mut |_| ()).await?)?)
    }

    /// Memory is taken as the bytes come. Each piece has `patience`, and `progress` is told its size.
    pub(crate) async fn bytes(
        &mut self,
        length: usize,
        patience: Duration,
        progress: &mut (dyn FnMut(usize) + Send),
    ) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        while bytes.len() < length {
            let piece =
                tokio::time::timeout(patience, self.input.read_chunk(length - bytes.len(), true))
                    .await?;
            let piece = piece.ok().flatten().ok_or(io::ErrorKind::ConnectionAborted)?.bytes;
            progress(piece.len());
            bytes.extend_from_slice(&piece);
        }
        Ok(bytes)
    }
}
