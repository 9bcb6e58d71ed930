//! Reads the community's `Servers.xml`, and the addresses that people type.

use std::{io, path::Path, thread};

use config::Server;
use roxmltree::Node;
use types::text::{self, Encoding};

use crate::widgets::plain;

/// Twenty times the size of the community's list.
const MAX_FILE_BYTES: u64 = 512 << 10;
/// The parser recurses into nested elements, so this also bounds its stack.
const MAX_NODES: u32 = 20_000;
/// Enough for an unoptimised parser. Only what is used takes memory.
const PARSER_STACK_BYTES: usize = (16 << 10) * MAX_NODES as usize;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ImportError {
    #[error("{0}")]
    Read(#[from] io::Error),
    #[error("it is not well-formed XML: {0}")]
    Xml(#[from] roxmltree::Error),
    #[error("it has no ServerItem in it")]
    Empty,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Import {
    pub(crate) servers: Vec<Server>,
    /// Why each entry that was left out was.
    pub(crate) skipped: Vec<String>,
}

pub(crate) fn read(path: &Path) -> Result<Import, ImportError> {
    let bytes = text::read_bytes(path, MAX_FILE_BYTES)?;
    parse(&text::decode(&bytes, declared_encoding(&bytes))?)
}

/// From `<?xml encoding="…"?>`. One that can be read as ASCII is not UTF-16, whatever it says.
fn declared_encoding(xml: &[u8]) -> Option<&'static Encoding> {
    let declaration =
        xml.trim_ascii_start().strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let label =
        str::from_utf8(declaration).ok()?.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    let encoding = Encoding::for_label(label.as_bytes())?.output_encoding();
    // Left undeclared, UTF-8 is checked rather than repaired.
    (encoding.name() != "UTF-8").then_some(encoding)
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
    for item in document.descendants().filter(|node| tag(*node) == "serveritem") {
        let (name, description) = (field(item, &["name"]), field(item, &["description"]));
        match address_in(item) {
            Ok(address) => {
                import.servers.push(Server { name, address, description, ..Server::default() });
            }
            Err(cause) => import.skipped.push(format!("{name}: {cause}")),
        }
    }
    if import == Import::default() { Err(ImportError::Empty) } else { Ok(import) }
}

/// In lower case and without separators, since lists are edited by hand.
fn tag(node: Node<'_, '_>) -> String {
    node.tag_name().name().to_lowercase().replace(['_', '-'], "")
}

/// The text of the first of these children that has any.
fn field(item: Node<'_, '_>, tags: &[&str]) -> String {
    let children = item.children().filter(|&child| tags.contains(&tag(child).as_str()));
    let mut texts = children.filter_map(|child| child.text()).map(str::trim);
    plain(texts.find(|text| !text.is_empty()).unwrap_or_default())
}

/// The community's list has a host and a port, and ThwargLauncher's own has them as one.
fn address_in(item: Node<'_, '_>) -> Result<String, String> {
    let host = field(item, &["serverhost", "host", "connectstring"]);
    let port = field(item, &["serverport", "port"]);
    if !port.is_empty() {
        return address(&format!("{host}:{port}"));
    }
    let is_number = |child: &Node| child.text().is_some_and(|it| it.trim().parse::<u16>().is_ok());
    match item.children().filter(|&child| tag(child).starts_with("server")).find(is_number) {
        Some(odd) => Err(format!("is <{}> its <server_port>?", odd.tag_name().name())),
        None => address(&host),
    }
}

/// With its port, whether or not that was typed.
pub(crate) fn address(text: &str) -> Result<String, String> {
    text.parse::<wire::ServerAddress>().map(|it| it.to_string())
}

/// Adds `server`, or updates the one with its address. An account already saved is not lost.
pub(crate) fn remember(saved: &mut Vec<Server>, server: Server) {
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
    fn a_list_is_read_in_the_encoding_that_it_declares() {
        let name_in = |declared: &str, name: &[u8]| {
            let head = format!("<?xml version='1.0' encoding='{declared}'?><ServerItem><name>");
            let tail = b"</name><server_host>a</server_host></ServerItem>";
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, [head.as_bytes(), name, tail].concat()).unwrap();
            read(file.path())
                .map_or_else(|error| error.to_string(), |it| it.servers[0].name.clone())
        };
        assert_eq!(name_in("Windows-1252", b"Caf\xE9"), "Café");
        assert_eq!(name_in("iso-8859-2", b"\xA3ucja"), "Łucja");
        assert_eq!(name_in("utf-16", "Café".as_bytes()), "Café");
        assert!(name_in("utf-8", b"Caf\xE9").contains("is not UTF-8"));
    }

    #[test]
    fn a_port_is_never_silently_the_usual_one() {
        for (fields, expected) in [
            ("<connect_string>a:9500</connect_string>", Some("a:9500")),
            ("<Server_Host>a</Server_Host><Server_Port>9500</Server_Port>", Some("a:9500")),
            ("<ServerHost>a</ServerHost><port>9500</port>", Some("a:9500")),
            ("<server_host>a.org:9500</server_host><server_port/>", Some("a.org:9500")),
            ("<server_host>a.org:9500</server_host><server_port>1</server_port>", None),
            ("<server_host>a</server_host><server_prot>9500</server_prot>", None),
        ] {
            let Import { servers, skipped } =
                parse(&format!("<ServerItem>{fields}</ServerItem>")).unwrap();
            assert_eq!(servers.first().map(|it| &*it.address), expected, "{fields}");
            assert_eq!(servers.len() + skipped.len(), 1);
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
