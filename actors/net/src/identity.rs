//! The one secret of a data folder, and all that is derived from it.

use std::{
    io::{self, Write},
    path::Path,
    sync::Arc,
};

use hex::FromHex;
use ring::{digest, hmac};
use rustls::{crypto::ring::sign, sign::CertifiedKey};
use wire::{HostKey, Password};

/// What makes 32 bytes an Ed25519 private key, from RFC 8410.
const PKCS8_PREFIX: &[u8] = b"\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20";

pub(crate) struct Identity(hmac::Key);

impl Identity {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        Ok(Self(hmac::Key::new(hmac::HMAC_SHA256, &lasting_secret::<32>(path)?)))
    }

    /// The private key, with the public one in place of a certificate.
    pub(crate) fn signer(&self) -> Arc<CertifiedKey> {
        let document = [PKCS8_PREFIX, self.derive(b"host key").as_ref()].concat();
        let key = sign::any_eddsa_type(&document.into()).expect("any 32 bytes are such a key");
        let public = key.public_key().expect("an Ed25519 key has one").to_vec();
        Arc::new(CertifiedKey::new(vec![public.into()], key))
    }

    pub(crate) fn host_key(&self) -> HostKey {
        key_of(&self.signer().cert[0])
    }

    /// It lasts, so that a host that has restarted can tell its former clients so.
    pub(crate) fn reset_key(&self) -> hmac::Key {
        hmac::Key::new(hmac::HMAC_SHA256, self.derive(b"reset key").as_ref())
    }

    pub(crate) fn guest_account(&self) -> String {
        let letters = self.derive(b"guest account");
        "guest"
            .chars()
            .chain(letters.as_ref()[..7].iter().map(|it| char::from(b'a' + it % 26)))
            .collect()
    }

    /// No two hosts are given the same, so none can log in to another as the guest.
    pub(crate) fn guest_password(&self, host: HostKey) -> Password {
        Password::new(hex::encode(
            &self.derive(&[b"guest password", &host.0[..]].concat()).as_ref()[..16],
        ))
    }

    fn derive(&self, purpose: &[u8]) -> hmac::Tag {
        hmac::sign(&self.0, purpose)
    }
}

pub(crate) fn key_of(public_key: &[u8]) -> HostKey {
    let hash = digest::digest(&digest::SHA256, public_key);
    HostKey(std::array::from_fn(|index| hash.as_ref()[index]))
}

/// Reads a file of hex digits, which is first made of random ones if it is not there.
pub(crate) fn lasting_secret<const N: usize>(path: &Path) -> io::Result<[u8; N]>
where
    [u8; N]: FromHex,
{
    let read = || {
        if !path.exists() {
            let mut secret = [0; N];
            getrandom::fill(&mut secret)?;
            let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
            writeln!(draft, "{}", hex::encode(secret))?;
            draft.as_file().sync_all()?;
            // If another waygate has made one meanwhile, that is the one.
            draft
                .persist_noclobber(path)
                .map(drop)
                .or_else(|it| if path.exists() { Ok(()) } else { Err(it) })?;
        }
        let damaged = |_| {
            io::Error::other(format!(
                "it should hold {} hex digits; restore it, or delete it for a new one",
                2 * N
            ))
        };
        <[u8; N]>::from_hex(types::text::read(path, 1024)?.trim()).map_err(damaged)
    };
    read().map_err(|error: io::Error| io::Error::other(format!("{}: {error}", path.display())))
}
