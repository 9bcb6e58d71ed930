use dat::DatSet;
use fixtures::{Conversation, Step};
use types::{creation::Looks, stats::SkillId};
use wire::{CharacterCreate, ClientMessage};

use super::*;

fn ace_tables() -> Tables {
    Tables::load(&DatSet::open(fixtures::path("gameplay/dat")).unwrap())
}

/// Each request that ACE was sent: its note, its account, its design and its bytes.
fn requests() -> Vec<(String, String, Design, Vec<u8>)> {
    let request = |step| {
        let Step::Client(sent) = step else { return None };
        let ClientMessage::CharacterCreate(wish) = ClientMessage::decode(&sent.bytes).ok()? else {
            return None;
        };
        Some((sent.note?, wish.account.clone(), wish.design(), sent.bytes))
    };
    Conversation::named("creation").steps.into_iter().filter_map(request).collect()
}

fn accepted() -> Design {
    requests().into_iter().find(|request| request.0 == "accepted").unwrap().2
}

#[test]
fn what_ace_refused_is_refused_in_words_and_what_it_took_has_the_same_credits_and_title() {
    let mut tables = ace_tables();
    let patterns = vec!["*forbidden*".to_owned()];
    tables.taboo.get_or_insert_default().audiences =
        vec![dat::Audience { patterns, ..Default::default() }];
    let verdict = |(_, _, design, _): &(_, _, Design, _)| match check(&tables, design) {
        Ok(Endowment { skill_credits, title }) => format!("{skill_credits} left, title {title:?}"),
        Err(flaw) => flaw.to_string(),
    };
    assert_eq!(
        Vec::from_iter(requests().iter().map(verdict)),
        [
            "the attributes add up to 270 too many",
            "Strength must be from 10 to 100",
            "the skills cost 32 more than the credits allow",
            "that name is not allowed",
            "that hair style is not on offer",
            "6 left, title Some(6)",
            "52 left, title Some(1)",
        ]
    );
}

#[test]
fn a_design_encodes_to_the_bytes_that_ace_read() {
    for (note, account, design, bytes) in requests() {
        // ACE ignores the slot.
        let Ok(ClientMessage::CharacterCreate(sent)) = ClientMessage::decode(&bytes) else {
            panic!("{note}")
        };
        let ours = CharacterCreate { slot: sent.slot, ..CharacterCreate::new(account, &design) };
        let message = ClientMessage::CharacterCreate(ours.into());
        assert_eq!(message.encode(), bytes, "{note}");
    }
}

#[test]
fn what_ace_overlooks_or_meets_with_silence_is_refused() {
    let tables = ace_tables();
    let flaw = |change: &dyn Fn(&mut Design)| {
        let mut design = accepted();
        change(&mut design);
        check(&tables, &design).unwrap_err().to_string()
    };
    let set =
        |skill, training| move |design: &mut Design| _ = design.skills.insert(skill, training);
    assert_eq!(flaw(&|it| it.looks.heritage = 2), "that heritage is not on offer");
    assert_eq!(flaw(&|it| it.looks.sex = 3), "that sex is not on offer");
    assert_eq!(flaw(&|it| it.looks.skin_shade = f64::NAN), "that shade is not on offer");
    assert_eq!(flaw(&|it| it.clothes[1].style = None), "that style of shirt is not on offer");
    assert_eq!(flaw(&|it| it.template = u32::MAX), "that template is not on offer");
    assert_eq!(flaw(&|it| it.town = 2), "that town is not on offer");
    assert_eq!(flaw(&|it| it.attributes = [u32::MAX; 6]), "Strength must be from 10 to 100");
    assert_eq!(flaw(&|it| it.name = " ".into()), "a name has 1 to 32 characters");
    assert_eq!(flaw(&|it| it.name = "+Ada".into()), "a name cannot have \"+\" in it");
    assert!(flaw(&|it| it.name = "Łucja".into()).contains("Western European"));
    assert_eq!(flaw(&set(SkillId::RUN, Training::UNTRAINED)), "everyone is trained in Run");
    assert_eq!(flaw(&set(SkillId(1), Training::TRAINED)), "there is no skill 1");
    for (skill, training) in
        [(SkillId::SALVAGING, Training::SPECIALISED), (SkillId::JUMP, Training(4))]
    {
        assert!(flaw(&set(skill, training)).starts_with("a new character cannot take"));
    }
}

#[test]
fn every_way_of_filling_in_a_design_gives_a_legal_one() {
    for tables in [ace_tables(), Tables::default()] {
        let mut design = even_design(&tables, "Ada");
        assert_eq!(check(&tables, &design).map(|it| it.skill_credits), Ok(52));
        for seed in 0..200 {
            design.looks = Looks { heritage: seed % 10, sex: seed % 3, ..design.looks };
            (design.template, design.town) = (seed % 7, seed % 4);
            let offer = fit(&tables, &mut design);
            follow_template(offer, &mut design);
            shuffle_looks(offer, &mut design, seed.into());
            assert_eq!(check(&tables, &design).err(), None, "{design:?}");
            assert_eq!(offer.attribute_credits_left(&design), 0);
        }
    }
}

#[test]
fn with_no_table_any_looks_will_do_but_the_credits_still_hold() {
    let (tables, mut design) = (Tables::default(), accepted());
    assert_eq!(check(&tables, &design), Ok(Endowment { skill_credits: 6, title: None }));
    design.attributes[1] += 1;
    assert_eq!(check(&tables, &design), Err(Flaw::AttributeCredits { over: 1 }));
}
