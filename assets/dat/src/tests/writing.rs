//! The files that we write.

use types::DataId;

use super::fixtures;
use crate::*;

fn word(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize
}

/// Follows a chain to its zero link, as ACE does, rather than counting bytes, as we do.
fn whole_chain(file: &[u8], mut at: usize) -> Vec<u8> {
    let (block_size, mut payload) = (word(file, 0x144), Vec::new());
    while at != 0 {
        assert!(at >= 1024 && at.is_multiple_of(block_size));
        payload.extend(&file[at + 4..at + block_size]);
        at = word(file, at);
    }
    payload
}

/// Checks the tree beneath a node and gives its depth.
fn check_node(file: &[u8], at: usize, fewest: usize) -> usize {
    let (node, room) = (whole_chain(file, at), word(file, 0x144) - 4);
    assert_eq!(node.len(), 1716_usize.next_multiple_of(room));
    let entries = word(&node, 248);
    assert!((fewest..=61).contains(&entries), "{entries} entries");
    for entry in node[252..].chunks(24).take(entries) {
        assert_eq!(word(entry, 0) & 0xFFFF, 0, "nothing is compressed");
        assert_eq!(
            whole_chain(file, word(entry, 8)).len(),
            word(entry, 12).max(1).next_multiple_of(room)
        );
    }
    if word(&node, 0) == 0 {
        return 1;
    }
    let mut depths: Vec<_> =
        (0..=entries).map(|i| check_node(file, word(&node, 4 * i), 30)).collect();
    depths.dedup();
    assert_eq!(depths.len(), 1);
    depths[0] + 1
}

#[test]
fn directories_of_every_shape_are_balanced_and_find_every_record() {
    // The iteration record makes one more.
    for (count, depth) in [(0, 1), (60, 1), (61, 2), (123, 2), (3842, 2), (3843, 3)] {
        let mut writer = DatWriter::cell();
        let record =
            |index: u32| (DataId(index << 20 | 0x100), vec![index as u8; index as usize % 600]);
        (0..count).map(record).for_each(|(id, bytes)| writer.insert_bytes(id, bytes).unwrap());
        let bytes = writer.to_bytes().unwrap();
        assert_eq!(word(&bytes, 0x148), bytes.len());
        assert_eq!(check_node(&bytes, word(&bytes, 0x160), 1), depth, "{count} records");

        let file = writer.into_file().unwrap();
        assert_eq!(file.entries().map(Result::unwrap).count(), count as usize + 1);
        assert_eq!(file.iteration().unwrap(), Iteration::complete(1));
        for (id, bytes) in (0..count).map(record) {
            assert_eq!(file.bytes(&file.entry(id).unwrap().unwrap()).unwrap(), bytes);
            assert_eq!(file.entry(DataId(id.0 + 1)).unwrap(), None);
        }
    }
}

#[test]
fn the_same_records_in_any_order_make_the_same_file() {
    let fixtures = fixtures();
    let entries: Vec<_> = fixtures.portal().entries().map(Result::unwrap).collect();
    let copy = |entries: &mut dyn Iterator<Item = &Entry>| {
        let mut writer = DatWriter::portal();
        for entry in entries {
            writer.insert_bytes(entry.id, fixtures.portal().bytes(entry).unwrap()).unwrap();
        }
        writer
    };
    let (forwards, backwards) = (copy(&mut entries.iter()), copy(&mut entries.iter().rev()));
    assert!(forwards.to_bytes().unwrap() == backwards.to_bytes().unwrap());

    let dir = tempfile::tempdir().unwrap();
    forwards.save(dir.path().join(PORTAL_FILE)).unwrap();
    DatWriter::cell().save(dir.path().join(CELL_FILE)).unwrap();
    let copied = DatSet::open(&dir).unwrap();
    assert_eq!(copied.portal().header().master_map_id, EnumIDMap::MASTER);
    for entry in &entries {
        assert_eq!(copied.dump(entry.id).unwrap(), fixtures.dump(entry.id).unwrap());
    }
}

#[test]
fn a_record_that_could_not_be_read_back_is_refused_by_field() {
    let refusal = |fault: Result<Vec<u8>, Fault>| fault.unwrap_err().to_string();
    let unflagged = EnvCell { static_objects: vec![Stab::default()], ..EnvCell::default() };
    assert_eq!(
        refusal(unflagged.to_bytes()),
        "static_objects: it is filled in, but the flags leave it out"
    );
    let miscounted = Setup { num_parts: 2, ..Setup::default() };
    assert_eq!(refusal(miscounted.to_bytes()), "parts: it has 0 items where 2 are called for");
    let crowded = EnvCell { surfaces: vec![0; 256], ..EnvCell::default() };
    assert_eq!(refusal(crowded.to_bytes()), "surfaces: its length is 256, and the limit is 255");
    let misplaced = DatWriter::cell().insert(DataId(0x0200_0001), &Setup::default());
    assert!(matches!(misplaced, Err(Error::WrongKind { .. })));
}
