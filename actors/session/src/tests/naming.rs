use super::*;

/// At a list of these characters, whose ids count from 1.
fn listing(entry: Entry, names: &[&str]) -> Rig {
    let mut rig = Rig::new(entry);
    rig.wait(0.2);
    let summary = |(name, id): (&&str, u32)| CharacterSummary {
        guid: ObjectId(id),
        name: (*name).into(),
        deleting: 0,
    };
    let characters = names.iter().zip(1..).map(summary).collect();
    rig.hear(ServerMessage::CharacterList(CharacterList::new("Fixture".into(), characters, 11)));
    rig.hear(ServerMessage::DddEnd);
    rig
}

fn name_asked_for(rig: &mut Rig) -> Option<String> {
    std::mem::take(&mut rig.sent).into_iter().find_map(|message| match message {
        ClientMessage::CharacterCreate(wish) => Some(wish.name),
        _ => None,
    })
}

#[test]
fn a_character_is_found_by_the_name_it_was_made_with() {
    for (typed, id) in [("Two  Words", 1), ("Łucja", 2), ("?ucja", 2), ("ÉLISE", 3)] {
        let mut rig = listing(Entry::Named(typed.into()), &["Two Words", "Łucja", "Élise"]);
        rig.hear(ServerMessage::EnterWorldServerReady);
        let entry = ClientMessage::EnterWorld { guid: ObjectId(id), account: "Fixture".into() };
        assert_eq!(rig.sent.pop(), Some(entry), "{typed}");
    }
}

#[test]
fn a_name_that_cannot_come_back_is_refused_before_it_is_sent() {
    let mut rig = listing(Entry::Named("Łucja".into()), &["Ada"]);
    assert_eq!((name_asked_for(&mut rig), rig.phase()), (None, Phase::Lobby));
    let problem = rig.state().lobby.problem.clone().unwrap();
    assert!(problem.starts_with("Łucja was not created: a name cannot have \"Ł\""), "{problem}");

    rig.create(" Zoë \t Œil ");
    assert_eq!(name_asked_for(&mut rig).unwrap(), "Zoë Œil");
}

#[test]
fn the_server_is_asked_which_of_two_characters_shown_alike_is_meant() {
    let mut rig = listing(Entry::Named("Петр".into()), &["Иван", "Петр"]);
    assert_eq!(name_asked_for(&mut rig).unwrap(), "Петр");
}

#[test]
fn a_default_name_that_is_taken_gives_way_to_others_but_not_for_ever() {
    let mut rig = listing(Entry::LastOrCreate("Uba".into()), &[]);
    let mut names = std::collections::BTreeSet::new();
    while let Some(name) = name_asked_for(&mut rig) {
        assert!(name.starts_with("Uba") && name.bytes().all(|it| it.is_ascii_alphabetic()));
        assert!(names.insert(name));
        let refusal = CreateResponse::Refused(CreateResult::NAME_IN_USE);
        rig.hear(ServerMessage::CharacterCreateResponse(refusal));
    }
    assert_eq!((names.len(), rig.chat()), (6, vec!["That name is taken.".into()]));
}
