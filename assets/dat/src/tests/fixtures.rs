//! Our reader and writer against bytes that they had no part in making.

use std::fs;

use serde_json::Value;
use types::DataId;

use super::{fixture_dir, fixtures, game_table_dir};
use crate::{
    codec::{Codec, Plain},
    *,
};

/// Its trees nest deeper than `serde_json` will parse, so each object is parsed alone, with `false`
/// standing in for those inside it. The file has no booleans of its own, and no braces in its text.
fn expected() -> Value {
    fn fill(value: &mut Value, inner: &mut impl Iterator<Item = Value>) {
        match value {
            Value::Bool(_) => *value = inner.next().unwrap(),
            Value::Array(items) => items.iter_mut().for_each(|item| fill(item, inner)),
            Value::Object(fields) => fields.values_mut().for_each(|field| fill(field, inner)),
            _ => {}
        }
    }

    let text = fs::read_to_string(fixture_dir().join("expected.json")).unwrap();
    let mut open = vec![(String::new(), Vec::new())];
    for piece in text.split_inclusive(['{', '}']) {
        open.last_mut().unwrap().0.push_str(piece.trim_end_matches('{'));
        if piece.ends_with('{') {
            open.push(("{".to_owned(), Vec::new()));
        } else if piece.ends_with('}') {
            let (text, inner) = open.pop().unwrap();
            let mut object = serde_json::from_str(&text).unwrap();
            fill(&mut object, &mut inner.into_iter());
            let (text, inner) = open.last_mut().unwrap();
            text.push_str("false");
            inner.push(object);
        }
    }
    open.remove(0).1.remove(0)
}

fn records<'v>(expected: &'v Value, file: &str) -> impl Iterator<Item = (DataId, &'v Value)> {
    let records = expected["files"][file]["records"].as_object().unwrap();
    records.iter().map(|(id, record)| (id.parse().unwrap(), record))
}

/// One `f32` can be spelt in several ways.
fn assert_same(id: DataId, ours: &Value, theirs: &Value) {
    match (ours, theirs) {
        (Value::Object(ours), Value::Object(theirs)) => {
            assert_eq!(ours.keys().collect::<Vec<_>>(), theirs.keys().collect::<Vec<_>>(), "{id}");
            ours.values().zip(theirs.values()).for_each(|(a, b)| assert_same(id, a, b));
        }
        (Value::Array(ours), Value::Array(theirs)) => {
            assert_eq!(ours.len(), theirs.len(), "{id}");
            ours.iter().zip(theirs).for_each(|(a, b)| assert_same(id, a, b));
        }
        _ if ours.is_f64() => {
            let narrow = |value: &Value| value.as_f64().map(|number| number as f32);
            assert_eq!(narrow(ours), narrow(theirs), "{id}");
        }
        _ => assert_eq!(ours, theirs, "{id}"),
    }
}

#[test]
fn every_header_entry_and_value_is_as_expected() {
    let (files, expected) = (fixtures(), expected());
    for (file, name) in files.files().zip([PORTAL_FILE, CELL_FILE, HIGHRES_FILE]) {
        assert_eq!(Plain.json(file.header()), expected["files"][name]["header"]);
        let listed: Vec<_> = file.entries().map(|entry| entry.unwrap().id).collect();
        assert_eq!(listed, records(&expected, name).map(|(id, _)| id).collect::<Vec<_>>());

        for (id, record) in records(&expected, name) {
            let mut entry = Plain.json(&file.entry(id).unwrap().unwrap());
            entry.as_object_mut().unwrap().remove("id");
            assert_eq!(entry, record["entry"], "{id}");
            assert_eq!(format!("{:?}", file.kind_of(id).unwrap()), record["type"], "{id}");
            assert_same(id, &file.dump(id).unwrap().unwrap(), &record["value"]);
        }
    }
}

#[test]
fn every_game_table_is_as_expected() {
    let files = DatSet::open(game_table_dir()).unwrap();
    let expected = fs::read(game_table_dir().join("expected.json")).unwrap();
    let expected: Value = serde_json::from_slice(&expected).unwrap();
    for file in [files.portal(), files.language().unwrap()] {
        let name =
            if file.header().data_set == Header::PORTAL { PORTAL_FILE } else { LANGUAGE_FILE };
        assert_eq!(Plain.json(file.header()), expected["files"][name]["header"]);
        for (id, record) in records(&expected, name) {
            assert_eq!(format!("{:?}", file.kind_of(id).unwrap()), record["type"], "{id}");
            assert_same(id, &file.dump(id).unwrap().unwrap(), &record["value"]);
        }
    }
    let Verification { records, failed, skipped, .. } = files.verify();
    assert_eq!((records, failed, skipped), (178 + 2121 + 2, 0, 0));
}

#[test]
fn every_record_is_written_back_byte_for_byte() {
    let with_tables = DatSet::open(game_table_dir()).unwrap();
    for file in fixtures().files().chain([with_tables.portal()]).chain(with_tables.language()) {
        for entry in file.entries().map(Result::unwrap) {
            let stored = file.bytes(&entry).unwrap();
            let written = file.kind_of(entry.id).unwrap().recode(&stored).unwrap();
            assert!(written == stored, "{}", entry.id);
        }
    }
}

#[test]
fn all_thirteen_pixel_formats_give_the_expected_colours() {
    let (files, expected) = (fixtures(), expected());
    let mut formats = Vec::new();
    for (id, record) in records(&expected, PORTAL_FILE) {
        let Some(rgba) = record["rgba"].as_str() else { continue };
        let image: RenderSurface = files.get(id).unwrap();
        let palette = files.find::<Palette>(image.default_palette_id).unwrap().unwrap_or_default();
        let (ours, theirs) =
            (image.decode(&palette.colors, false).unwrap(), hex::decode(rgba).unwrap());
        let allowed = match image.format {
            RenderSurface::R5G6B5 => 1,
            RenderSurface::RAW_JPEG.. => 4,
            _ => 0,
        };
        assert_eq!(
            (ours.width * ours.height * 4, ours.rgba.len()),
            (theirs.len() as u32, theirs.len())
        );
        let worst = ours.rgba.iter().zip(theirs).map(|(a, b)| a.abs_diff(b)).max().unwrap();
        assert!(worst <= allowed, "format {} is out by {worst}", image.format);
        formats.push(image.format);
    }
    formats.sort();
    formats.dedup();
    assert_eq!(formats.len(), 13);
}

#[test]
fn waves_state_their_format() {
    let (files, expected) = (fixtures(), expected());
    let waves: Vec<_> =
        records(&expected, PORTAL_FILE).filter(|(_, record)| record["type"] == "Wave").collect();
    assert_eq!(waves.len(), 4);
    for (id, record) in waves {
        assert_eq!(
            Plain.json(&files.get::<Wave>(id).unwrap().format().unwrap()),
            record["wave_format"]
        );
    }
}

#[test]
fn verify_counts_every_record_of_every_file() {
    let Verification { records, failed, skipped, .. } = fixtures().verify();
    assert_eq!((records, failed, skipped), (153 + 2121 + 2, 0, 0));
}

#[test]
fn a_folder_opens_in_any_letter_case_and_without_the_high_resolution_file() {
    const TWO_LEVELS: DataId = DataId(0x0500_000E);
    let dir = tempfile::tempdir().unwrap();
    let copy =
        |name: &str| fs::copy(fixture_dir().join(name), dir.path().join(name.to_uppercase()));
    copy(PORTAL_FILE).unwrap();
    let error = DatSet::open(&dir).unwrap_err().to_string();
    assert!(error.ends_with("has no client_cell_1.dat"), "{error}");

    copy(CELL_FILE).unwrap();
    assert_eq!(DatSet::open(&dir).unwrap().image(TWO_LEVELS).unwrap().id, DataId(0x0600_000F));
    copy(HIGHRES_FILE).unwrap();
    assert_eq!(DatSet::open(&dir).unwrap().image(TWO_LEVELS).unwrap().id, DataId(0x0600_000E));
}

#[test]
fn an_absent_record_is_told_apart_from_one_of_another_kind() {
    let (files, walker) = (fixtures(), DataId(0x0200_0001));
    assert!(files.contains::<Setup>(walker) && !files.contains::<GfxObj>(walker));
    assert!(matches!(files.get::<GfxObj>(walker), Err(Error::WrongKind { .. })));
    assert!(matches!(files.get::<Setup>(DataId(0x0200_0999)), Err(Error::Absent { .. })));
    assert!(files.find::<LandBlock>(DataId(0x7777_FFFF)).unwrap().is_none());
}

#[test]
fn the_master_map_leads_through_a_group_to_a_record() {
    let files = fixtures();
    let table = files.mapped_id(ui_assets::GROUP, ui_assets::SOUND_TABLE).unwrap();
    assert!(files.contains::<SoundTable>(table));
    assert!(matches!(files.mapped_id(ui_assets::GROUP, 99), Err(Error::Unmapped { .. })));
}
