use super::*;
use crate::{
    MotionCommand, Password,
    codec::{Reader, Speaker, Writer},
    packet::{KeyWindow, Keystream, hash},
};

fn keys(seed: &Value) -> Vec<u32> {
    let mut stream = Keystream::new(number(seed));
    (0..1024).map(|_| stream.next_key()).collect()
}

#[test]
fn the_keystream_is_aces() {
    for vector in items(&fixture("net/primitives.json")["isaac"]) {
        let keys = keys(&vector["seed"]);
        assert_eq!(Value::from(&keys[..8]), vector["first_8"]);
        assert_eq!(Value::from(&keys[254..260]), vector["keys_254_to_259"]);
        assert_eq!(keys[1023], vector["key_1023"]);
        let sum = keys.into_iter().fold(0, u32::wrapping_add);
        assert_eq!(sum, vector["wrapping_sum_of_first_1024"]);
    }
}

#[test]
fn keys_are_accepted_as_ace_accepts_them() {
    for vector in items(&fixture("net/primitives.json")["key_window"]) {
        let (keys, mut window) = (keys(&vector["seed"]), KeyWindow::new(number(&vector["seed"])));
        let key = |index: &Value| index.as_u64().map_or(0x1234_5678, |index| keys[index as usize]);
        let accepted = items(&vector["key_indexes"]).iter().map(|index| window.accept(key(index)));
        assert_eq!(Value::from_iter(accepted), vector["accepted"], "{vector}");
    }
}

#[test]
fn keys_that_are_lost_for_good_never_close_the_window() {
    let (mut stream, mut window) = (Keystream::new(7), KeyWindow::new(7));
    for _ in 0..5000 {
        stream.next_key();
        assert!(window.accept(stream.next_key()));
    }
}

#[test]
fn hashes_and_packed_integers_are_aces() {
    let primitives = fixture("net/primitives.json");
    for vector in items(&primitives["hash32"]) {
        assert_eq!(hash(&bytes(vector)), vector["hash"]);
    }
    for vector in items(&primitives["packed_u32"]) {
        let (value, mut to) = (number(&vector["value"]), Writer::new(Speaker::Server));
        assert_eq!(to.packed(value).written(), bytes(vector));
        assert_eq!(Reader::new(&bytes(vector), Speaker::Server).packed(), Ok(value));
    }
}

#[test]
fn short_commands_widen_to_their_full_ids() {
    use MotionCommand as C;
    let commands =
        [C::NONE, C::NON_COMBAT, C::READY, C::RUN_FORWARD, C::TURN_LEFT, C::DEAD, C::SITTING];
    for command in commands.into_iter().chain([C::WAVE, C::LOG_OUT, C::LIFESTONE_RECALL]) {
        assert_eq!(C::widen(command.index()), command);
    }
}

#[test]
fn a_password_does_not_print() {
    let request = crate::LoginRequest::new("ada".into(), Password::new("hunter2"));
    assert!(!format!("{request:?}").contains("hunter2"));
}
