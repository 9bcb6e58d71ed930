//! ACE's recorded attacks and spells, asked for again by `attack` and `cast`.

use api::{Command, combat, fellowship, magic};
use wire::AttackHeight;

use super::*;

fn commands_for(action: &Action) -> Vec<Command> {
    use fellowship::Command as F;
    let attack = |target: types::ObjectId, height: AttackHeight, power| {
        let height = [combat::Height::High, combat::Height::Middle, combat::Height::Low]
            [height.0 as usize - 1];
        [
            combat::Command::SetHeight(height),
            combat::Command::SetPower(power),
            combat::Command::Strike(Some(target.into())),
        ]
        .map(Into::into)
        .into()
    };
    vec![match *action {
        Action::MeleeAttack { target, height, power }
        | Action::MissileAttack { target, height, accuracy: power } => {
            return attack(target, height, power);
        }
        Action::CastOn { target, spell } => {
            magic::Command::Cast { spell: spell.to_string(), on: Some(target.into()) }.into()
        }
        Action::Cast { spell } => {
            magic::Command::Cast { spell: spell.to_string(), on: None }.into()
        }
        Action::CreateFellowship { ref name, share_xp } => {
            F::Create { name: name.clone(), share_xp }.into()
        }
        Action::Recruit(it) => F::Recruit(it.into()).into(),
        Action::MakeLeader(it) => F::MakeLeader(it.into()).into(),
        Action::SetFellowshipOpen(open) => F::SetOpen(open).into(),
        Action::QuitFellowship { disband } => F::Quit { disband }.into(),
        _ => return Vec::new(),
    }]
}

/// One line for each request: its note, whether the command sent the same, and how it ended.
fn replay(name: &str) -> Vec<String> {
    let (mut player, mut lines) = (Player::in_world(name), Vec::new());
    while let Some(step) = player.steps.pop_front() {
        let request = match &step {
            Step::Client(message) => ClientMessage::decode(&message.bytes)
                .ok()
                .map(|it| (it, message.note.as_ref().unwrap_or(&message.name))),
            _ => None,
        };
        if let Some((ClientMessage::Action { action, .. }, note)) = request && !commands_for(&action).is_empty()
            // Casts take turns, so these two cannot overlap as they do in the recording.
            && !["two casts at once", "CastTargetedSpell"].contains(&note.as_str())
        {
            (0..3).for_each(|_| player.wait(40.0));
            player.sent.clear();
            let id =
                commands_for(&action).into_iter().map(|it| player.client.start(it)).last().unwrap();
            player.collect();
            player.wait(1.0);
            lines.push((
                id,
                format!(
                    "{name}: {note}: {}",
                    if player.sent.contains(&action) { "same" } else { "unsent" }
                ),
            ));
        } else {
            player.follow(&step);
        }
    }
    (0..3).for_each(|_| player.wait(40.0));
    let ending = |id| match &player.outcomes.iter().find(|it| it.0 == id).expect("it has ended").1 {
        Ok(answer) => serde_json::json!(answer)["outcome"].as_str().unwrap_or("ok").to_owned(),
        Err(_) => player.code(id).unwrap(),
    };
    lines.into_iter().map(|(id, line)| format!("{line}, {}", ending(id))).collect()
}

#[test]
fn attacks_and_spells_are_sent_as_ace_took_them_and_end_as_it_ended_them() {
    let conversations =
        ["combat_melee", "combat_missile", "kill_and_loot", "magic_cast", "fellowship A"];
    let lines: Vec<_> = conversations.into_iter().flat_map(replay).collect();
    assert_eq!(
        lines,
        include_str!("fighting.txt").lines().collect::<Vec<_>>(),
        "\n{}\n",
        lines.join("\n")
    );
}

#[test]
fn damage_is_read_from_the_words_of_a_spell() {
    use crate::combat::spell_damage;
    assert_eq!(
        spell_damage("Critical hit! You sear Drudge Slave for 12 points with Flame Bolt I."),
        Some((true, "Drudge Slave", Some(12)))
    );
    assert_eq!(
        spell_damage("Pale Wisp blasts you for 3 points with Spark."),
        Some((false, "Pale Wisp", Some(3)))
    );
    assert_eq!(spell_damage("Drudge resists your spell"), Some((true, "Drudge", None)));
    assert_eq!(spell_damage("You cast Heal on yourself."), None);
}
