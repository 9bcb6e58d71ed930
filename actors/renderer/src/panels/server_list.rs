//! Reads the community's `Servers.xml`, and the addresses that people type.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
    thread,
};

use config::Server;

use super::widgets::plain;

const DEFAULT_PORT: u16 = 9000;
/// Twenty times the size of the community's list.
const MAX_FILE_BYTES: u64 = 512 << 10;
/// The parser recurses into nested elements, so this also bounds its stack.
const MAX_NODES: u32 = 20_000;
const PARSER_STACK_BYTES: usize = 4096 * MAX_NODES as usize;

#[derive(Debug, thiserror::Error)]
pub(super) enum ImportError {
    #[error("{0}")]
    Read(#[from] io::Error),
    #[error("the file is over the limit of 512 KiB")]
    TooLarge,
    #[error("it is not well-formed XML: {0}")]
    Xml(#[from] roxmltree::Error),
    #[error("it has no ServerItem in it")]
    Empty,
}

#[derive(Debug, Default, PartialEq)]
pub(super) struct Import {
    pub(super) servers: Vec<Server>,
    /// Why each entry that was left out was.
    pub(super) skipped: Vec<String>,
}

pub(super) fn read(path: &Path) -> Result<Import, ImportError> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_FILE_BYTES {
        return Err(ImportError::TooLarge);
    }
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    parse(&encoding_rs::UTF_8.decode(&bytes).0)
}

fn parse(xml: &str) -> Result<Import, ImportError> {
    let document = thread::scope(|scope| {
        let parser = thread::Builder::new().stack_size(PARSER_STACK_BYTES);
        let parse = || {
            let options =
                roxmltree::ParsingOptions { nodes_limit: MAX_NODES, ..Default::default() };
            roxmltree::Document::parse_with_options(xml.trim_start(), options)
        };
        parser.spawn_scoped(scope, parse).map(|parser| parser.join().expect("the parser panicked"))
    })??;
    let mut import = Import::default();
    for item in document.descendants().filter(|node| node.has_tag_name("ServerItem")) {
        let text = |tag| {
            let child = item.children().find(|child| child.has_tag_name(tag));
            plain(child.and_then(|child| child.text()).unwrap_or_default().trim())
        };
        let (name, description) = (text("name"), text("description"));
        match address(&format!("{}:{}", text("server_host"), text("server_port"))) {
            Ok(address) => {
                import.servers.push(Server { name, address, description, ..Server::default() });
            }
            Err(cause) => import.skipped.push(format!("{name}: {cause}")),
        }
    }
    if import == Import::default() { Err(ImportError::Empty) } else { Ok(import) }
}

/// `HOST:PORT` from a host with or without its port.
pub(super) fn address(text: &str) -> Result<String, String> {
    let text = text.trim();
    let split = text.rsplit_once(':').filter(|_| !text.ends_with(']'));
    let (host, port) = split.unwrap_or((text, ""));
    if host.is_empty() || host.contains([' ', '/']) {
        return Err("an address looks like ac.example.org:9000".to_owned());
    }
    let number = if port.is_empty() { Some(DEFAULT_PORT) } else { port.parse().ok() };
    let port = number.filter(|&port| port > 0).ok_or_else(|| format!("{port:?} is not a port"))?;
    Ok(format!("{host}:{port}"))
}

/// Adds `server`, or updates the one with its address. An account already saved is not lost.
pub(super) fn remember(saved: &mut Vec<Server>, server: Server) {
    match saved.iter_mut().find(|old| old.address.eq_ignore_ascii_case(&server.address)) {
        Some(old) if server.account.is_empty() => {
            *old = Server { account: std::mem::take(&mut old.account), ..server };
        }
        Some(old) => *old = server,
        None => saved.push(server),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIST: &str = "<?xml version=\"1.0\" encoding=\"utf-8\"?>
        <ArrayOfServerItem>
          <ServerItem><name>Salt &amp; Stone</name><description>Slow\nand kind</description>
            <server_host> ac.example.org </server_host><server_port>9050</server_port></ServerItem>
          <ServerItem><name>Bare</name><server_host>b.example.org</server_host><server_port/></ServerItem>
          <ServerItem><name>Odd</name><server_host>c.example.org</server_host>
            <server_port>99999</server_port></ServerItem>
        </ArrayOfServerItem>";

    #[test]
    fn a_list_gives_its_servers_and_names_the_entries_left_out() {
        let Import { servers, skipped } = parse(LIST).unwrap();
        let found: Vec<_> = servers.iter().map(|s| (&*s.name, &*s.address)).collect();
        assert_eq!(
            found,
            [("Salt & Stone", "ac.example.org:9050"), ("Bare", "b.example.org:9000")]
        );
        assert_eq!(servers[0].description, "Slow and kind");
        assert_eq!(skipped, ["Odd: \"99999\" is not a port"]);
    }

    #[test]
    fn a_list_saved_on_windows_reads_the_same() {
        let windows = format!("\u{FEFF}{}", LIST.replace('\n', "\r\n"));
        let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [windows.into_bytes(), utf16] {
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, bytes).unwrap();
            assert_eq!(read(file.path()).unwrap(), parse(LIST).unwrap());
        }
    }

    #[test]
    fn other_files_are_refused() {
        assert!(matches!(parse("<html/>"), Err(ImportError::Empty)));
        assert!(matches!(parse("name,host"), Err(ImportError::Xml(_))));
        assert!(parse(&"<a>".repeat(100_000)).is_err());
    }

    #[test]
    fn importing_again_keeps_the_account_and_adds_no_twin() {
        let listed = parse(LIST).unwrap().servers.remove(0);
        let mut saved =
            vec![Server { account: "ada".into(), name: "Old".into(), ..listed.clone() }];
        remember(&mut saved, listed.clone());
        assert_eq!(saved, [Server { account: "ada".into(), ..listed }]);
    }
}
