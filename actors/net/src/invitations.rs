//! A world's invitation. It is kept in a file, so that a friend's address still works tomorrow.

use std::{
    fs, io,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    path::PathBuf,
};

use parking_lot::Mutex;
use ring::hmac;
use wire::Invitation;

use crate::identity::lasting_secret;

pub(crate) struct Invitations {
    file: Option<PathBuf>,
    /// `None` admits nobody.
    current: Mutex<Option<Invitation>>,
}

impl Invitations {
    pub(crate) fn new(file: Option<PathBuf>) -> Self {
        Self { file, current: Mutex::default() }
    }

    pub(crate) fn begin(&self) -> io::Result<Invitation> {
        let invitation = Invitation(lasting_secret(
            self.file.as_ref().ok_or_else(|| io::Error::other("it is not saved anywhere"))?,
        )?);
        Ok(*self.current.lock().insert(invitation))
    }

    /// The next will be another.
    pub(crate) fn end(&self) -> io::Result<()> {
        self.current.lock().take();
        self.file.iter().filter(|it| it.exists()).try_for_each(fs::remove_file)
    }

    /// It takes as long whichever bytes are wrong.
    pub(crate) fn admits(&self, shown: Option<Invitation>) -> bool {
        let key = |invitation: Invitation| hmac::Key::new(hmac::HMAC_SHA256, &invitation.0);
        let both = self.current.lock().zip(shown);
        both.is_some_and(|(own, shown)| {
            hmac::verify(&key(own), b"", hmac::sign(&key(shown), b"").as_ref()).is_ok()
        })
    }
}

/// What others should call a socket: for one that listens on all networks, this machine's address on
/// its own.
pub(crate) fn name_for_others(listening: SocketAddr) -> String {
    let own = || {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
        let usable = interfaces.filter(|it| {
            it.is_oper_up() && !it.is_loopback() && !it.is_link_local() && it.ip().is_ipv4()
        });
        // Containers' bridges are mostly in 172.16/12, and homes in 192.168/16.
        let rank =
            |ip: &IpAddr| ["172.", "192.168."].map(|start| ip.to_string().starts_with(start));
        usable
            .map(|it| it.ip())
            .min_by_key(|ip| (rank(ip)[0], !rank(ip)[1]))
            .unwrap_or(Ipv4Addr::LOCALHOST.into())
    };
    match if listening.ip().is_unspecified() { own() } else { listening.ip() } {
        IpAddr::V4(ip) => ip.to_string(),
        IpAddr::V6(ip) => format!("[{ip}]"),
    }
}
