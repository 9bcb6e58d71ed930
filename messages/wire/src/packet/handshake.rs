//! The first two steps of a connection: the client's login request and the server's offer.

use crate::{
    Password,
    codec::{Reader, Result, Wire, Writer},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoginRequest {
    pub version: String,
    pub account: String,
    /// `None` for a login by ticket, or by name alone.
    pub password: Option<Password>,
}

impl LoginRequest {
    const VERSION: &str = "1802";
    const BY_NAME: u32 = 1;
    const BY_PASSWORD: u32 = 2;

    pub fn new(account: String, password: Password) -> Self {
        Self { version: Self::VERSION.to_owned(), account, password: Some(password) }
    }

    pub fn is_current_version(&self) -> bool {
        self.version == Self::VERSION
    }
}

impl Wire for LoginRequest {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let (version, [_length, method, _flags, _timestamp]) = from.get::<(_, [u32; 4])>()?;
        let (account, _act_as) = from.get::<(_, String)>()?;
        let password = (method == Self::BY_PASSWORD).then(|| read_password(from)).transpose()?;
        from.take_rest();
        Ok(Self { version, account, password })
    }

    fn write(&self, to: &mut Writer) {
        let Some(password) = self.password.as_ref().map(|it| it.reveal().as_bytes()) else {
            to.put(&self.version).section(|to| {
                to.put(&[Self::BY_NAME, 0, 0]).put(&self.account).put(&String::new()).put(&0_u32);
            });
            return;
        };
        let length = password.len().min(Password::MAX_BYTES);
        to.put(&self.version).section(|to| {
            to.put(&[Self::BY_PASSWORD, 0, 0]).put(&self.account).put(&String::new());
            to.put(&(length as u32 + 1)).put(&(length as u8)).raw(&password[..length]);
        });
    }
}

fn read_password(from: &mut Reader<'_>) -> Result<Password> {
    let length = from.get::<u32>()? as usize;
    let counted = from.take(length)?;
    // The count inside takes a second byte if its top bit is set.
    let count_bytes = counted.first().map_or(0, |first| 1 + usize::from(first >> 7));
    let text = counted.get(count_bytes..).and_then(|bytes| str::from_utf8(bytes).ok());
    text.map(Password::new).ok_or_else(|| from.invalid("password"))
}

/// What a server gives a client to connect with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    pub client_id: u16,
    /// The client proves that it got the offer by sending this to the second port.
    pub cookie: u64,
    /// Keys what the server sends.
    pub server_seed: u32,
    pub client_seed: u32,
}

impl Wire for Offer {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let (cookie, [id, server_seed, client_seed, _]) = from.get::<(_, [u32; 4])>()?;
        Ok(Self { client_id: id as u16, cookie, server_seed, client_seed })
    }

    fn write(&self, to: &mut Writer) {
        to.put(&self.cookie).put(&[self.client_id.into(), self.server_seed, self.client_seed, 0]);
    }
}
