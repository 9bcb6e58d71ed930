//! The character's switches, quick bar and spell bars. A server keeps them, and echoes no change.

use std::sync::Arc;

use api::options::Options;
use types::options::{SHORTCUT_SLOTS, Switches};
use wire::{Action, Event, ServerMessage};

pub(crate) fn on_message(options: &mut Arc<Options>, message: &ServerMessage) {
    if let ServerMessage::Event { event: Event::PlayerDescription(player), .. } = message {
        let sent = &player.options;
        *options = Arc::new(Options {
            switches: Switches(sent.switches),
            shortcuts: sent.shortcuts.iter().map(|it| (it.slot, it.object)).collect(),
            spell_bars: sent.spell_bars.clone(),
            components: sent.components.entries.iter().copied().collect(),
        });
    }
}

pub(crate) fn on_action(options: &mut Arc<Options>, action: &Action) {
    match *action {
        Action::SetOption { index, on } => Arc::make_mut(options).switches.set(index, on),
        Action::SetOptions(ref all) => Arc::make_mut(options).switches = Switches(all.switches),
        Action::AddShortcut(it) if it.slot < SHORTCUT_SLOTS => {
            Arc::make_mut(options).shortcuts.insert(it.slot, it.object);
        }
        Action::RemoveShortcut { slot } => _ = Arc::make_mut(options).shortcuts.remove(&slot),
        Action::SetComponentLevel { class, level: 0 } => {
            _ = Arc::make_mut(options).components.remove(&class)
        }
        Action::SetComponentLevel { class, level } => {
            _ = Arc::make_mut(options).components.insert(class, level)
        }
        Action::AddToSpellBar { spell, position, bar } => {
            let bar = Arc::make_mut(options).spell_bars.get_mut(bar as usize);
            if let Some(bar) = bar.filter(|bar| !bar.contains(&spell)) {
                bar.insert(bar.len().min(position as usize), spell);
            }
        }
        Action::RemoveFromSpellBar { spell, bar } => {
            if let Some(bar) = Arc::make_mut(options).spell_bars.get_mut(bar as usize) {
                bar.retain(|&it| it != spell);
            }
        }
        _ => {}
    }
}
