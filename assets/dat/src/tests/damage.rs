//! Damaged and hostile files get an error that names the cause, quickly.

use std::{fs, io::Write};

use flate2::{Compression, write::ZlibEncoder};
use proptest::{collection::vec, prelude::*, sample::Index, test_runner::RngSeed};
use types::DataId;

use super::{fixture_dir, fixtures, words};
use crate::{codec::MAX_DEPTH, *};

const PALETTE: DataId = DataId(0x0400_0001);
const ROOT_FIELD: usize = 0x160;

fn patch(bytes: &mut [u8], at: usize, word: u32) {
    bytes[at..at + 4].copy_from_slice(&word.to_le_bytes());
}

fn with_cell_file(portal: Vec<u8>) -> Result<DatSet, Error> {
    Ok(DatSet::new(DatFile::from_bytes(PORTAL_FILE, portal)?, DatWriter::cell().into_file()?, None))
}

fn file_with(id: DataId, record: Vec<u8>) -> Vec<u8> {
    let mut writer = DatWriter::portal();
    writer.insert_bytes(id, record).unwrap();
    writer.to_bytes().unwrap()
}

/// Where the first entry lies in a portal file of ours whose root is its only node.
fn first_entry(file: &[u8]) -> usize {
    file.len() - 2048 + 4 + 252
}

#[track_caller]
fn assert_says(error: impl ToString, words: &str) {
    let text = error.to_string();
    assert!(text.contains(words), "{text}");
}

fn palette_error(file: Vec<u8>) -> Error {
    with_cell_file(file).unwrap().get::<Palette>(PALETTE).unwrap_err()
}

#[test]
fn something_else_entirely_is_refused_by_name() {
    let open = |bytes| DatFile::from_bytes("notes.dat", bytes).unwrap_err();
    assert_says(open(Vec::new()), "notes.dat is not a usable DAT file: it is too short");
    assert_says(open(vec![7; 5000]), "lacks the mark");
    let mut file = file_with(PALETTE, Vec::new());
    patch(&mut file, 0x144, 4);
    assert_says(open(file), "block size 0x4");
}

#[test]
fn a_count_is_checked_against_the_bytes_that_remain() {
    let error = palette_error(file_with(PALETTE, words(&[PALETTE.0, u32::MAX, 0])));
    assert_says(
        error,
        "client_portal.dat: record 0x04000001 cannot be read: colors: 4294967295 items are \
         claimed at byte 8, but only 4 bytes remain",
    );
}

#[test]
fn a_chain_may_not_loop_stop_short_or_stray() {
    let sound = file_with(PALETTE, words(&[[PALETTE.0, 700].as_slice(), &[0; 700]].concat()));
    for (link, complaint) in [
        (1024, "loops"),
        (0, "ends early"),
        (0x7000_0000, "leads outside the file"),
        (0x8000_0800, "runs into free space"),
    ] {
        let mut file = sound.clone();
        patch(&mut file, 2048, link);
        assert_says(palette_error(file), complaint);
    }
    let (mut file, size_field) = (sound.clone(), first_entry(&sound) + 12);
    patch(&mut file, size_field, u32::MAX);
    assert_says(palette_error(file), "its size is 4294967295");
}

#[test]
fn a_directory_that_leads_back_to_its_root_is_walked_once() {
    let mut file = fs::read(fixture_dir().join(PORTAL_FILE)).unwrap();
    let root = u32::from_le_bytes(file[ROOT_FIELD..][..4].try_into().unwrap());
    (0..62).for_each(|branch| patch(&mut file, root as usize + 4 + 4 * branch, root));
    let files = with_cell_file(file).unwrap();
    assert_says(files.get::<Setup>(DataId(0x0200_9999)).unwrap_err(), "its depth is 17");
    let verification = files.verify();
    assert_eq!((verification.records, verification.failed), (3 + 1, 4));
}

#[test]
fn a_compressed_record_inflates_no_further_than_it_claims() {
    let mut zeros = ZlibEncoder::new(Vec::new(), Compression::fast());
    zeros.write_all(&vec![0; 1 << 20]).unwrap();
    let stream = zeros.finish().unwrap();
    for (claim, complaint) in
        [(8, "does not inflate to the size"), (u32::MAX, "the limit is 67108864")]
    {
        let mut file = file_with(PALETTE, [words(&[claim]), stream.clone()].concat());
        let flags = first_entry(&file);
        file[flags] = Entry::COMPRESSED as u8;
        assert_says(palette_error(file), complaint);
    }
}

/// A mesh with nothing in it but a drawing tree that is one long branch.
fn deep_mesh(depth: usize) -> Vec<u8> {
    let down = words(&[u32::from_be_bytes(*b"BPnn"), 0, 0, 0, 0]).repeat(depth);
    let (leaf, up) = (words(&[u32::from_be_bytes(*b"LEAF"), 0]), vec![0; 20 * depth]);
    [words(&[0x0100_0001, 2]), vec![0], words(&[1, 0, 0, 0, 0]), vec![0], down, leaf, up].concat()
}

#[test]
fn a_tree_at_the_depth_limit_is_usable_and_a_deeper_one_is_refused() {
    let mesh = GfxObj::from_bytes(&deep_mesh(MAX_DEPTH)).unwrap();
    assert!(mesh.clone().to_bytes().unwrap() == deep_mesh(MAX_DEPTH));
    assert_eq!(mesh.to_json().to_string().matches("BPnn").count(), MAX_DEPTH);
    assert_says(GfxObj::from_bytes(&deep_mesh(100_000)).unwrap_err(), "nested more than 1024 deep");

    let nested_sounds = words(&[[0x2000_0001].as_slice(), &[0, 0, 1].repeat(100_000)].concat());
    assert_says(SoundTable::from_bytes(&nested_sounds).unwrap_err(), "nested more than");
}

#[test]
fn an_image_may_not_claim_more_pixels_than_it_has_or_than_the_limit() {
    let claim = |width, height, format| {
        let image =
            RenderSurface { width, height, format, data: vec![0; 64], ..Default::default() };
        image.decode(&[], false).unwrap_err()
    };
    assert_says(claim(u32::MAX, u32::MAX, RenderSurface::A8), "its width is 4294967295");
    assert_says(claim(4096, 4096, RenderSurface::DXT1), "only 64 remain");
    assert_says(claim(4, 4, 77), "pixel format 0x4D");

    let mut jpeg: RenderSurface = fixtures().get(DataId(0x0600_000D)).unwrap();
    let frame = jpeg.data.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
    jpeg.data[frame + 5..][..4].copy_from_slice(&[0x30, 0, 0x30, 0]);
    assert_says(jpeg.decode(&[], false).unwrap_err(), "its width is 12288");
}

#[test]
fn verify_skips_unknown_kinds_and_carries_on_past_damage() {
    let mut writer = DatWriter::portal();
    writer.insert_bytes(DataId(0x3900_0001), vec![1, 2, 3]).unwrap();
    writer.insert_bytes(PALETTE, words(&[PALETTE.0, 0, 0])).unwrap();
    let verification = with_cell_file(writer.to_bytes().unwrap()).unwrap().verify();
    assert_eq!((verification.records, verification.failed, verification.skipped), (4, 1, 1));
    assert_says(&verification.failures[0], "4 bytes are left over");
}

/// Twenty sound palettes under one directory node, whose entries `edit` then changes.
fn twenty_palettes(edit: impl Fn(&mut [u8], usize, u32)) -> Verification {
    let mut writer = DatWriter::portal();
    for id in PALETTE.0..PALETTE.0 + 20 {
        let palette = words(&[[id, 700].as_slice(), &[0; 700]].concat());
        writer.insert_bytes(DataId(id), palette).unwrap();
    }
    let mut file = writer.to_bytes().unwrap();
    let first = first_entry(&file);
    (0..20).for_each(|index| edit(&mut file, first + 24 * index as usize, index));
    with_cell_file(file).unwrap().verify()
}

#[test]
fn verify_reads_no_block_twice_however_chains_are_shared() {
    assert_eq!(twenty_palettes(|_, _, _| ()).failed, 0);
    let same_start = |file: &mut [u8], entry, _| patch(file, entry + 8, 1024);
    let askew = |file: &mut [u8], entry, index| patch(file, entry + 8, 1024 + 4 * index);
    let same_tail = |file: &mut [u8], _, index| patch(file, 1024 + 3072 * index as usize, 2048);
    for verification in
        [twenty_palettes(same_start), twenty_palettes(askew), twenty_palettes(same_tail)]
    {
        assert_eq!(verification.failed, 19);
        verification.failures.iter().for_each(|failure| assert_says(failure, "shares a block"));
    }
}

#[test]
fn a_walk_reads_no_directory_node_twice() {
    let mut file = file_with(PALETTE, words(&[PALETTE.0, 0]));
    let (root, empty_leaf) = (file.len() - 2048, file.len());
    file.resize(empty_leaf + 2048, 0);
    patch(&mut file, empty_leaf, empty_leaf as u32 + 1024);
    (0..3).for_each(|branch| patch(&mut file, root + 4 + 4 * branch, empty_leaf as u32));
    let verification = with_cell_file(file).unwrap().verify();
    assert_eq!(verification.failed, 2);
    assert_says(&verification.failures[0], "shares a block");
}

#[test]
fn verify_inflates_and_decodes_only_so_much_for_a_files_length() {
    let (id, files) = (DataId(0x0600_000D), fixtures());
    let mut jpeg: RenderSurface = files.get(id).unwrap();
    let frame = jpeg.data.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
    jpeg.data[frame + 5..][..4].copy_from_slice(&[0x10, 0, 0x10, 0]);
    assert_eq!(jpeg.decoded_bytes(), Ok(64 << 20));

    let mut zeros = ZlibEncoder::new(words(&[1 << 20]), Compression::fast());
    zeros.write_all(&vec![0; 1 << 20]).unwrap();
    let mut bytes = file_with(PALETTE, zeros.finish().unwrap());
    let (flags, length) = (first_entry(&bytes), bytes.len() as u64);
    bytes[flags] = Entry::COMPRESSED as u8;
    let file = DatFile::from_bytes(PORTAL_FILE, bytes).unwrap();
    let entry = file.entry(PALETTE).unwrap().unwrap();

    let mut budget = file.budget();
    budget.spend_bytes((127 << 20) + 64 * length).unwrap();
    assert_eq!(file.read(&entry, Some(&mut budget)).unwrap().len(), 1 << 20);
    let refusal = Kind::RenderSurface.check(&jpeg.to_bytes().unwrap(), &mut budget).unwrap_err();
    assert_says(refusal, "64 times its length");

    let mut budget = file.budget();
    budget.spend_bytes((127 << 20) + 64 * length + 1).unwrap();
    assert_says(file.read(&entry, Some(&mut budget)).unwrap_err(), "64 times its length");
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Words to write over others: small counts, huge counts, and anything.
fn scribbles() -> impl Strategy<Value = Vec<(Index, u32)>> {
    vec((any::<Index>(), prop_oneof![0..70_u32, Just(u32::MAX), any::<u32>()]), 1..5)
}

#[test]
fn a_scribbled_record_is_refused_or_can_be_written_again() {
    let files = fixtures();
    let mut records = Vec::new();
    for file in files.files() {
        let entries = file.entries().map(Result::unwrap).filter(|entry| entry.size > 16);
        records.extend(
            entries.map(|entry| (file.kind_of(entry.id).unwrap(), file.bytes(&entry).unwrap())),
        );
    }
    proptest!(seeded(6000), |(record: Index, scribbles in scribbles())| {
        let (kind, mut bytes) = record.get(&records).clone();
        for (at, word) in scribbles {
            // Counts and sizes crowd near the start, so that is where most scribbles go.
            let at = at.index(bytes.len() - 3) >> (word % 3 * 3);
            patch(&mut bytes, at, word);
        }
        if kind.check(&bytes, &mut files.portal().budget()).is_ok() {
            let written = kind.recode(&bytes).unwrap();
            prop_assert!(kind.check(&written, &mut files.portal().budget()).is_ok());
        }
    });
}

#[test]
fn a_scribbled_or_truncated_file_never_yields_a_record_twice() {
    let sound = fs::read(fixture_dir().join(PORTAL_FILE)).unwrap();
    let root = fixtures().portal().header().root as usize;
    proptest!(seeded(200), |(scribbles in scribbles(), lost in 0..40_000_usize)| {
        let mut file = sound.clone();
        for (at, word) in scribbles {
            let block = at.index(sound.len() / 1024) * 1024;
            match word % 4 {
                0 => patch(&mut file, 0x144 + at.index(19) * 4, word),
                1 => patch(&mut file, root + at.index(6) * 4, block as u32),
                2 => patch(&mut file, root + 252 + at.index(20) * 4, word),
                _ => patch(&mut file, block, word % 320 * 1024),
            }
        }
        file.truncate(sound.len() - lost);
        if let Ok(files) = with_cell_file(file) {
            let ids: Vec<_> = files.portal().entries().flatten().map(|entry| entry.id).collect();
            prop_assert!(ids.is_sorted_by(|a, b| a < b));
            prop_assert_eq!(files.verify().records, ids.len() as u64 + 1);
        }
    });
}
