//! A server's address as people pass it on: `HOST[:PORT]`, then for a waygate host `/KEY`, and then
//! perhaps `/INVITATION`.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerAddress {
    /// A name or a number. An IPv6 address is in brackets.
    pub host: String,
    pub port: u16,
    pub key: Option<HostKey>,
    pub invitation: Option<Invitation>,
}

/// The first half of the SHA-256 of a host's public key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HostKey(#[serde(with = "hex")] pub [u8; 16]);

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invitation(#[serde(with = "hex")] pub [u8; 12]);

impl ServerAddress {
    pub const USUAL_PORT: u16 = 9000;

    /// `HOST:PORT`.
    pub fn place(&self) -> String {
        format!("{}:{}", self.host, self.port)
    }
}

impl FromStr for ServerAddress {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut parts = text.trim().trim_end_matches('/').splitn(3, '/');
        let place = parts.next().unwrap_or_default();
        let split = place.rsplit_once(':').filter(|_| !place.ends_with(']'));
        let (host, port) = split.unwrap_or((place, ""));
        let has_two_ports = host.contains(':') && host.contains('.') && !host.starts_with('[');
        if host.is_empty() || host.contains(' ') || has_two_ports || text.contains("//") {
            return Err("an address looks like ac.example.org:9000".to_owned());
        }
        let number = if port.is_empty() { Some(Self::USUAL_PORT) } else { port.parse().ok() };
        let port =
            number.filter(|&port| port > 0).ok_or_else(|| format!("{port:?} is not a port"))?;
        let damaged = |what| format!("the {what} in the address is damaged; copy all of it again");
        let key = parts.next().map(|it| hex::FromHex::from_hex(it).map_err(|_| damaged("key")));
        let invitation =
            parts.next().map(|it| hex::FromHex::from_hex(it).map_err(|_| damaged("invitation")));
        let (key, invitation) =
            (key.transpose()?.map(HostKey), invitation.transpose()?.map(Invitation));
        Ok(Self { host: host.to_owned(), port, key, invitation })
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.place())?;
        self.key.iter().try_for_each(|key| write!(f, "/{key}"))?;
        self.invitation.iter().try_for_each(|it| write!(f, "/{}", hex::encode(it.0)))
    }
}

impl fmt::Display for HostKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl fmt::Debug for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Invitation(..)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_reads_back_and_one_that_was_cut_short_is_refused() {
        let whole = format!("[::1]:9050/{}/{}", "ab".repeat(16), "0c".repeat(12));
        let read: ServerAddress = format!(" {}\n", whole.to_uppercase()).parse().unwrap();
        assert_eq!((read.to_string(), read.place().as_str()), (whole.clone(), "[::1]:9050"));
        assert_eq!(
            "isle.example".parse::<ServerAddress>().unwrap().to_string(),
            "isle.example:9000"
        );
        for (length, part) in [(20, "key"), (whole.len() - 1, "invitation")] {
            assert!(whole[..length].parse::<ServerAddress>().unwrap_err().contains(part));
        }
    }
}
