//! Who may have an account that has no password, and what a stopping host saves.

use runtime::{Answer, Control};
use server::{
    host::Message,
    store::{Account, Change, Saved},
};
use wire::{ClientMessage, Password};

use super::rig::{Disk, OWNERS_SECRET, PASSWORD, Rig, content};
use crate::OneTimePasswords;

fn gets_in(rig: &mut Rig, account: &str, password: &str) -> bool {
    let bot = rig.log_in(account, password);
    let is_in = rig.kinds(bot).contains(&"CharacterList");
    rig.bots[bot].is_mute = true;
    rig.wait(61.0);
    is_in
}

fn set_password(rig: &mut Rig, account: &str, password: &str) -> Result<(), String> {
    let ((reply, answer), account) = (Answer::awaited(), account.to_owned());
    rig.host.send(Message::SetPassword { account, password: Password::new(password), reply });
    rig.wait(0.1);
    answer.take().unwrap()
}

fn without_password(name: &str) -> Account {
    Account { name: name.to_owned(), password_hash: None }
}

#[test]
fn an_embedded_players_account_cannot_be_claimed_whether_or_not_it_exists() {
    let saved = Saved { accounts: vec![without_password("bram")], ..Saved::default() };
    let mut rig = Rig::restored(content([]), saved, None);
    for account in ["player", "PLAYER", "Bram"] {
        assert!(!gets_in(&mut rig, account, "mine now"), "{account}");
    }
    assert_eq!(rig.committed, []);
}

#[test]
fn no_account_is_made_with_a_name_that_the_protocol_cannot_carry() {
    let mut rig = Rig::new(content([]));
    assert!(!gets_in(&mut rig, "Łucja", PASSWORD));
    assert_eq!(rig.committed, []);
}

#[test]
fn an_admin_needs_a_one_time_password_unless_new_on_loopback() {
    let accounts = [
        without_password("bram"),
        Account { password_hash: Some("$".into()), ..without_password("cleo") },
    ];
    let admins = ["Ada", "bram", "cleo", "player"].map(String::from);
    assert_eq!(OneTimePasswords::needed_by(&admins, &accounts, true), ["bram", "player"]);
    assert_eq!(OneTimePasswords::needed_by(&admins, &accounts, false), ["ada", "bram", "player"]);
}

#[test]
fn a_one_time_password_is_the_only_way_in_and_works_once() {
    let once = OneTimePasswords::new([("bram".to_owned(), Password::new("once"))].into());
    let mut rig = Rig::with_one_time_passwords(once);
    let attempts = ["guess", "once", "once", "guess"].map(|it| gets_in(&mut rig, "Bram", it));
    assert_eq!(attempts, [false, true, false, false]);
}

#[test]
fn the_owner_sets_any_password_and_the_old_one_stops_working() {
    let mut rig = Rig::new(content([]));
    assert!(gets_in(&mut rig, "bram", PASSWORD));
    for account in ["Bram", "player"] {
        assert_eq!(set_password(&mut rig, account, "new"), Ok(()));
        assert_eq!([PASSWORD, "new"].map(|it| gets_in(&mut rig, account, it)), [false, true]);
    }
    assert!(set_password(&mut rig, "bram", &"x".repeat(128)).unwrap_err().contains("127"));
    rig.disk = Disk::Failing;
    assert!(set_password(&mut rig, "bram", "newer").unwrap_err().contains("the disk is full"));
}

#[test]
fn a_save_that_failed_is_made_at_the_stop_or_else_reported_as_lost() {
    for disk in [Disk::Working, Disk::Failing] {
        let mut rig = Rig::new(content([]));
        let ada = rig.join("Ada");
        rig.disk = Disk::Failing;
        rig.send(ada, ClientMessage::CharacterLogOff);
        rig.wait(15.0);
        rig.committed.clear();

        rig.disk = disk;
        rig.host.order(Control::Stop);
        rig.bots[ada].is_mute = true;
        rig.wait(0.0);

        let outcome = rig.host.directory().outcome();
        if disk == Disk::Working {
            assert!(
                matches!(&rig.committed[..], [Change::Character(saved)] if saved.name == "Ada")
            );
            assert_eq!(outcome, Ok(()));
        } else {
            assert_eq!(
                outcome.unwrap_err(),
                "the latest changes to Ada are lost: the disk is full"
            );
        }
    }
}

#[test]
fn more_changes_than_the_stores_mailbox_holds_go_to_it_as_one() {
    let mut rig = Rig::new(content([]));
    let ada = rig.join("Ada");
    rig.disk = Disk::Stalled;
    for _ in 0..300 {
        rig.say(ada, "@teleloc 0xA9B4001D 85 98 50.05");
        rig.act(ada, wire::Action::LoginComplete);
        rig.wait(0.05);
    }
    rig.host.order(Control::Stop);
    rig.bots[ada].is_mute = true;
    rig.wait(0.0);

    let batches: Vec<_> = rig.unanswered.iter().map(|(changes, _)| changes.len()).collect();
    assert!(matches!(batches[..], [1, all] if all >= 300), "{batches:?}");
}

#[test]
fn the_owners_secret_opens_any_account_and_gives_it_no_password() {
    let mut rig = Rig::new(content([]));
    assert!(gets_in(&mut rig, "bram", PASSWORD));
    assert!(gets_in(&mut rig, "bram", OWNERS_SECRET) && gets_in(&mut rig, "cleo", OWNERS_SECRET));
    assert!(gets_in(&mut rig, "bram", PASSWORD) && !gets_in(&mut rig, "cleo", PASSWORD));
}
