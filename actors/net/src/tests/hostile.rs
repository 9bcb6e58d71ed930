//! A host that lies about its world, or stops in the middle of it.

use std::collections::HashMap;

use super::*;
use crate::{
    control::{Control, Hello, Offer, Request},
    manifest::{Blob, Hash, Line, Manifest},
    socket::Socket,
};

/// Offers this root, and answers with `serve` until that gives nothing.
fn fake_host(
    data: &TempDir,
    root: Blob,
    mut serve: impl FnMut(&Hash) -> Option<Vec<u8>> + Send + 'static,
) -> (Thread, SocketAddr) {
    let (thread, socket, profile) = (
        Threads::new().unwrap().network_thread("host").unwrap(),
        Socket::bind(ANY_PORT).unwrap(),
        profile(data),
    );
    let address = socket.address;
    thread.spawn(async move {
        let endpoint = quic::listen(Arc::clone(&socket), &profile.identity).unwrap();
        tokio::spawn(Arc::clone(&socket).read(move |peer, bytes| {
            (bytes == wire::probe::question())
                .then(|| socket.send(wire::probe::WAYGATE_ANSWER, peer))
                .is_some()
        }));
        'clients: while let Some(incoming) = endpoint.accept().await {
            let connection = incoming.await.unwrap();
            let mut control = Control::new(connection.accept_bi().await.unwrap());
            control.receive::<Hello>().await.unwrap();
            control.send(&Offer::World { id: "../../test".to_owned(), root }).await.unwrap();
            while let Ok(Request::Blobs(hashes)) = control.receive().await {
                for hash in hashes {
                    let Some(bytes) = serve(&hash) else {
                        control.out.finish().unwrap();
                        connection.closed().await;
                        continue 'clients;
                    };
                    control.out.write_all(&bytes).await.ok();
                }
            }
        }
    });
    (thread, address)
}

/// Serves one page of these lines, and these bytes for any record.
fn assert_refused(file: u32, lines: &[Line], record: &'static [u8], cause: &str) {
    let page: Vec<u8> = lines.iter().flat_map(|it| it.to_bytes()).collect();
    let root = Line { id: file, blob: Blob::of(&page) }.to_bytes();
    let ([hosts, clients], offered) = (folders(), Blob::of(&root));
    let lists: HashMap<_, _> = [page, root].into_iter().map(|it| (Hash::of(&it), it)).collect();
    let (_host, address) = fake_host(&hosts, offered, move |hash| {
        Some(lists.get(hash).cloned().unwrap_or(record.to_vec()))
    });
    let mut client = Client::new(&clients);
    let before = client.end.files.get();
    client.is_refused(address, cause);
    assert!(Arc::ptr_eq(&before, &client.end.files.get()));
    assert_eq!(clients.path().join("worlds").read_dir().unwrap().count(), 1);
}

#[test]
fn what_is_too_large_or_is_not_what_it_was_said_to_be_is_refused() {
    let honest = Line { id: 1, blob: Blob::of(b"record") };
    let sized = |size| Line { blob: Blob { size, ..honest.blob }, ..honest };
    assert_refused(0, &[honest], b"forged", "does not match its hash");
    assert_refused(0, &[sized(u32::MAX)], b"", "over the limit of 256 MiB");
    assert_refused(0, &[sized(60 << 20); 5], b"", "over the limit of 256 MiB");
    assert_refused(0, &[honest, sized(1)], b"record", "wrong size");
    assert_refused(3, &[honest], b"record", "makes no sense");
    assert_refused(0, &[honest], b"record", "0x13000000");
}

#[test]
fn a_fetch_that_is_cut_off_goes_on_from_where_it_got_to() {
    let seeds: Vec<_> = (0..30).collect();
    let ([hosts, clients], manifest, mut served) =
        (folders(), Manifest::of(world(&seeds)).unwrap(), 0);
    let root = manifest.root;
    let (_host, address) = fake_host(&hosts, root, move |hash| {
        served += 1;
        manifest.read(hash).filter(|_| served != 27)
    });
    let mut client = Client::new(&clients);
    assert!(client.open(address).unwrap_err().may_pass);
    assert_eq!(client.fetched, 3_000_000);
    client.open(address).unwrap();
    // Two batches of 11 records had been kept.
    assert_eq!((client.fetched, root_of(client.end.files.get())), (800_000, root));
}

/// Gives the root of a world after some damage to its lists or records, and all that it names.
fn damaged_world(sound: &Manifest, rng: &mut fastrand::Rng) -> (Blob, HashMap<Hash, Vec<u8>>) {
    let mut blobs = HashMap::new();
    let mut keep = |mut bytes: Vec<u8>, odds: u32| {
        if bytes.len() >= 4 && rng.u32(..odds) == 0 {
            // A line's id and size are its first two words.
            let at = rng.usize(..bytes.len().div_ceil(40)) * 40 + 4 * rng.usize(..2);
            let words = [0, rng.u32(..5), rng.u32(..), u32::MAX, 0xFFFF_0001, 0x1300_0000];
            let word = rng.choice(words).unwrap().to_le_bytes();
            bytes.iter_mut().skip(at).zip(word).for_each(|(old, new)| *old = new);
            match rng.u8(..6) {
                0 => bytes.truncate(rng.usize(..bytes.len())),
                1 => bytes.extend_from_within(..),
                _ => {}
            }
        }
        let blob = Blob::of(&bytes);
        blobs.insert(blob.hash, bytes);
        blob
    };
    let read = |blob: Blob| sound.read(&blob.hash).unwrap();
    let mut root = Vec::new();
    for page in Line::all_in(&read(sound.root)) {
        let lines: Vec<_> = Line::all_in(&read(page.blob))
            .flat_map(|line| Line { blob: keep(read(line.blob), 20), ..line }.to_bytes())
            .collect();
        root.extend(Line { blob: keep(lines, 20), ..page }.to_bytes());
    }
    (keep(root, 6), blobs)
}

/// `WAYGATE_FUZZ_ROUNDS` makes the run longer.
#[test]
fn a_damaged_world_is_taken_or_else_refused_with_nothing_changed() {
    let rounds = std::env::var("WAYGATE_FUZZ_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let (sound, mut taken) = (Manifest::of(world(&[])).unwrap(), 0);
    for seed in 0..12 * rounds {
        let (root, blobs) = damaged_world(&sound, &mut fastrand::Rng::with_seed(seed));
        let [hosts, clients] = folders();
        let (_host, address) = fake_host(&hosts, root, move |hash| blobs.get(hash).cloned());
        let mut client = Client::new(&clients);
        let before = client.end.files.get();
        match client.open(address) {
            Ok(_) => taken += 1,
            Err(_) => assert!(Arc::ptr_eq(&before, &client.end.files.get()), "seed {seed}"),
        }
    }
    assert!((1..12 * rounds).contains(&taken), "{taken} were taken");
}
