//! The switches that a server keeps for each character, in two words of bits.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Switches(pub [u32; 2]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switch {
    /// What the SetOption action calls it.
    pub index: u32,
    pub key: &'static str,
    pub label: &'static str,
}

/// The word and the bit of each index.
#[rustfmt::skip]
const BITS: [(usize, u32); 0x35] = [
    (0, 1), (0, 2), (0, 3), (0, 17), (0, 16), (1, 0), (0, 6), (0, 7),
    (0, 8), (0, 9), (0, 10), (0, 11), (0, 12), (0, 13), (0, 15), (0, 18),
    (0, 19), (0, 20), (0, 29), (0, 21), (0, 22), (0, 23), (0, 25), (0, 26),
    (0, 27), (0, 28), (0, 31), (0, 30), (1, 1), (1, 5), (1, 2), (1, 3),
    (1, 4), (1, 6), (1, 7), (1, 8), (1, 9), (1, 10), (1, 11), (1, 12),
    (1, 13), (1, 14), (1, 15), (1, 16), (1, 17), (1, 18), (1, 19), (1, 20),
    (1, 21), (1, 22), (1, 23), (1, 24), (1, 25),
];

impl Switch {
    pub const IGNORE_TRADES: Self = Self::new(0x03, "ignore_trades", "Ignore requests to trade");
    pub const ACCEPT_GIFTS: Self = Self::new(0x06, "accept_gifts", "Accept gifts");
    pub const REPEAT_ATTACKS: Self = Self::new(0x00, "repeat_attacks", "Repeat attacks");
    pub const IGNORE_ALLEGIANCE: Self =
        Self::new(0x01, "ignore_allegiance", "Ignore oaths of allegiance");
    pub const IGNORE_FELLOWSHIPS: Self =
        Self::new(0x02, "ignore_fellowships", "Ignore requests to join a fellowship");
    pub const SHARE_LOOT: Self = Self::new(0x11, "share_loot", "Share loot with your fellowship");
    pub const JOIN_FELLOWSHIPS: Self =
        Self::new(0x12, "join_fellowships", "Join fellowships without being asked");
    pub const APPEAR_OFFLINE: Self = Self::new(0x27, "appear_offline", "Appear offline");
    pub const SHOW_HELM: Self = Self::new(0x2F, "show_helm", "Show your helm");
    pub const SHOW_CLOAK: Self = Self::new(0x32, "show_cloak", "Show your cloak");

    /// Those that ACE acts on. The rest are settings of the retail client.
    pub const ALL: [Self; 29] = [
        Self::SHOW_HELM,
        Self::SHOW_CLOAK,
        Self::ACCEPT_GIFTS,
        Self::IGNORE_TRADES,
        Self::IGNORE_FELLOWSHIPS,
        Self::JOIN_FELLOWSHIPS,
        Self::SHARE_LOOT,
        Self::IGNORE_ALLEGIANCE,
        Self::new(0x18, "allegiance_logons", "Hear when your allegiance logs on"),
        Self::new(0x10, "accept_permits", "Accept permits to loot a corpse"),
        Self::APPEAR_OFFLINE,
        Self::REPEAT_ATTACKS,
        Self::new(0x19, "charge", "Charge at a target"),
        Self::new(0x2A, "lead_targets", "Aim ahead of moving targets"),
        Self::new(0x2B, "fast_missiles", "Shoot faster missiles"),
        Self::new(0x09, "deceive", "Deceive those who examine you"),
        Self::new(0x1A, "confirm_crafting", "Ask before crafting"),
        Self::new(0x2D, "confirm_rare_gems", "Ask before using a rare gem"),
        Self::new(0x1B, "allegiance_chat", "Listen to allegiance chat"),
        Self::new(0x23, "general_chat", "Listen to general chat"),
        Self::new(0x24, "trade_chat", "Listen to trade chat"),
        Self::new(0x25, "lfg_chat", "Listen to those looking for a group"),
        Self::new(0x26, "roleplay_chat", "Listen to roleplay chat"),
        Self::new(0x2E, "society_chat", "Listen to society chat"),
        Self::new(0x1C, "show_birth", "Show others your date of birth"),
        Self::new(0x1D, "show_age", "Show others your age"),
        Self::new(0x20, "show_deaths", "Show others your deaths"),
        Self::new(0x28, "show_titles", "Show others how many titles you have"),
        Self::new(0x1E, "show_chess", "Show others your chess rank"),
    ];

    const fn new(index: u32, key: &'static str, label: &'static str) -> Self {
        Self { index, key, label }
    }
}

impl Switches {
    pub fn is_on(self, switch: Switch) -> bool {
        BITS.get(switch.index as usize).is_some_and(|&(word, bit)| self.0[word] & 1 << bit != 0)
    }

    /// An unknown index changes nothing.
    pub fn set(&mut self, index: u32, on: bool) {
        if let Some(&(word, bit)) = BITS.get(index as usize) {
            self.0[word] = self.0[word] & !(1 << bit) | u32::from(on) << bit;
        }
    }
}

/// What ACE gives a new character.
impl Default for Switches {
    fn default() -> Self {
        Self([0x50C4_A54A, 0x0294_8700])
    }
}

/// How many slots the quick bar has.
pub const SHORTCUT_SLOTS: u32 = 18;
