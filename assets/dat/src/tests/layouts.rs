//! The forms that the fixtures lack, against bytes spelt out from the format's description.

use std::fmt::Debug;

use types::DataId;

use super::words;
use crate::{
    codec::{Codec, Input, Output, Packed, Plain},
    *,
};

#[track_caller]
fn assert_stored_as<T: Debug + PartialEq>(codec: impl Codec<T>, value: T, bytes: &[u8]) {
    let (mut input, mut output) = (Input::new(bytes), Output::default());
    assert_eq!(codec.read(&mut input).unwrap(), value);
    assert_eq!(input.left(), 0);
    codec.write(&value, &mut output).unwrap();
    assert_eq!(output.bytes, bytes);
}

#[test]
fn packed_numbers_take_one_two_or_four_bytes() {
    assert_stored_as(Packed, 0x7F, &[0x7F]);
    assert_stored_as(Packed, 0x80, &[0x80, 0x80]);
    assert_stored_as(Packed, 0x3FFF, &[0xBF, 0xFF]);
    assert_stored_as(Packed, 0x1_2345, &[0xC0, 0x01, 0x45, 0x23]);
}

#[test]
fn text_is_windows_1252_padded_and_may_be_long() {
    assert_stored_as(Plain, "Caf\u{E9}\u{2019}".to_owned(), b"\x05\0Caf\xE9\x92\0");
    let long = [b"\xFF\xFF\0\0\x01\0".as_slice(), &[b'a'; 0x1_0000], &[0, 0]].concat();
    assert_stored_as(Plain, "a".repeat(0x1_0000), &long);
    assert_eq!(Input::new(b"\x02\0a\0").read::<String>().unwrap(), "a");
    assert!(Output::default().write(&"\u{9580}".to_owned()).is_err());
}

#[test]
fn hooks_may_be_empty_or_name_a_part_by_its_long_id() {
    assert_stored_as(Plain, Hook::from(HookAction::NoOp), &[0; 8]);
    let swap = HookAction::ReplaceObject { part_index: 9, part_id: DataId(0x0100_4567) };
    let bytes = [words(&[5, 0]), vec![9, 0x00, 0x80, 0x67, 0x45, 0, 0, 0]].concat();
    assert_stored_as(Plain, Hook::from(swap), &bytes);
}

#[test]
fn a_partly_patched_file_lists_runs_and_lone_numbers() {
    let iteration = Iteration::from_bytes(&words(&[6, -4_i32 as u32, 1, 7, 9])).unwrap();
    let runs: Vec<_> = iteration.runs.iter().map(|run| (run.first, run.count)).collect();
    assert_eq!(runs, [(1, 4), (7, 1), (9, 1)]);
    assert_eq!(Iteration::from_bytes(&iteration.to_bytes().unwrap()).unwrap(), iteration);
    assert!(Iteration::from_bytes(&words(&[3, -4_i32 as u32, 1])).is_err());
}

#[test]
fn a_cut_out_has_holes_where_the_palette_index_is_below_eight() {
    let data = vec![7, 8, 200];
    let image = RenderSurface {
        width: 3,
        height: 1,
        format: RenderSurface::P8,
        data,
        ..Default::default()
    };
    let palette = [Argb(0xFF10_2030); 9];
    let (colour, hole) = ([0x10, 0x20, 0x30, 0xFF], [0; 4]);
    assert_eq!(image.decode(&palette, true).unwrap().rgba, [hole, colour, hole].concat());
    assert_eq!(image.decode(&palette, false).unwrap().rgba, [colour, colour, hole].concat());
}

#[test]
fn health_is_half_of_endurance_rounded_up() {
    let formulas = [[0, 1, 0, 2, 2, 0], [0, 1, 0, 1, 2, 0], [0, 1, 0, 0, 6, 0]];
    let vitals =
        Vitals::from_bytes(&words(&[&[Vitals::ID.0], formulas.as_flattened()].concat())).unwrap();
    let attribute = |which| if which == 2 { 55 } else { 10 };
    assert_eq!(
        [vitals.health, vitals.stamina, vitals.mana].map(|f| f.apply(attribute)),
        [28, 55, 0]
    );
}

#[test]
fn a_skill_is_found_by_its_key() {
    let bytes = [
        words(&[Skills::ID.0, 64 << 16 | 1, 24]),
        b"\x02\0Go\x03\0Run\0\0\0".to_vec(),
        words(&[0x0600_0001, 0, 4, 2, 1, 1, 0, 1, 0, 1, 3, 0, 0, 0, 0, 0, 0, 0]),
    ];
    let skills = Skills::from_bytes(&bytes.concat()).unwrap();
    let run = skills.get(24).unwrap();
    assert_eq!((run.name.as_str(), run.specialised_total, run.formula.attr1), ("Run", 4, 3));
}

#[test]
fn character_generation_pads_each_look_on_both_sides() {
    let mut bytes = words(&[CharGen::ID.0, 0]);
    bytes.extend(b"\x01\x04Holt\x00\x00\x01");
    bytes.extend([words(&[1]), b"\x03Alu".to_vec(), words(&[0, 0, 0, 330, 52])].concat());
    bytes.extend([0, 0, 0, 0, 0, 1]);
    bytes.extend([words(&[1]), b"\x01M".to_vec(), words(&[100]), vec![0; 32]].concat());
    assert_eq!(bytes.len(), 93);
    bytes.extend([0, 0, 0, 0x11, 1, 0, 1, 0x7E, 0, 0x20, 0, 3, 5, 16, 0x34, 0x12, 0, 0, 0]);
    bytes.extend([0; 11]);

    let table = CharGen::from_bytes(&bytes).unwrap();
    let look = &table.heritages[0].genders[0].base;
    assert_eq!((table.areas[0].name.as_str(), table.heritages[0].attribute_credits), ("Holt", 330));
    assert_eq!((look.base_palette, look.palettes[0].length), (DataId(0x0400_007E), 5));
    assert_eq!(look.parts, [LookPart { part: 16, model: DataId(0x0100_1234) }]);
    assert_eq!(table.to_bytes().unwrap(), bytes);
}
