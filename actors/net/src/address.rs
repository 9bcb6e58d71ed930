//! From a server's name, as a person writes it, to its address.

use std::net::{SocketAddr, ToSocketAddrs};

/// Takes `HOST` or `HOST:PORT`, and may wait for the network. It prefers IPv4, the only kind that
/// ACE listens on.
pub fn resolve(server: &str) -> Result<SocketAddr, String> {
    let found = if server.contains(':') {
        server.to_socket_addrs()
    } else {
        (server, wire::ServerAddress::USUAL_PORT).to_socket_addrs()
    };
    let addresses = found.map_err(|error| format!("Cannot find {server}: {error}."))?;
    addresses.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| format!("{server} has no address."))
}

#[cfg(test)]
mod tests {
    use super::resolve;

    #[test]
    fn the_port_may_be_left_out() {
        assert_eq!(resolve("127.0.0.1"), resolve("127.0.0.1:9000"));
        assert_eq!(resolve("127.0.0.1:9050").unwrap().port(), 9050);
        assert!(resolve("127.0.0.1:x").unwrap_err().contains("port"));
    }
}
