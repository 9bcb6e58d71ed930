//! The settings that a server keeps for a character: options, shortcuts and spell bars.

use types::ObjectId;

use super::SpellLayer;
use crate::codec::{Reader, Result, Table, Wire, Writer, flag, layout, unless_empty};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlayerOptions {
    pub switches: [u32; 2],
    pub shortcuts: Vec<Shortcut>,
    pub spell_bars: [Vec<u32>; 8],
    /// How many to keep of each component, by class.
    pub components: Table<u32, u32>,
    pub spellbook_filters: u32,
    /// The retail client's window layout, which is opaque. Sending none keeps what was saved.
    pub layout: Vec<u8>,
}

layout! {
    #[derive(Copy, Default, Eq)]
    pub struct Shortcut {
        /// From 0.
        pub slot: u32,
        pub object: ObjectId,
        /// ACE does not keep it.
        pub spell: SpellLayer,
    }
}

impl PlayerOptions {
    pub const EVERY_SPELL: u32 = 0x3FFF;

    const SHORTCUTS: u32 = 0x1;
    const COMPONENTS: u32 = 0x8;
    const FILTERS: u32 = 0x20;
    const MORE_SWITCHES: u32 = 0x40;
    const TIMESTAMP_FORMAT: u32 = 0x80;
    const TABLES: u32 = 0x100;
    const LAYOUT: u32 = 0x200;
    const EIGHT_BARS: u32 = 0x400;
    /// The first of these flags that is set says how many spell bars there are.
    const BARS: [(u32, usize); 3] = [(0x4, 5), (0x10, 7), (Self::EIGHT_BARS, 8)];

    /// The window layout has no length, so the enclosing message must say where it ends.
    pub(super) fn read_with(
        from: &mut Reader<'_>,
        read_layout: fn(&mut Reader<'_>) -> Result<Vec<u8>>,
    ) -> Result<Self> {
        let [flags, switches] = from.get::<[u32; 2]>()?;
        let shortcuts = from.get_flagged(flags, Self::SHORTCUTS)?;
        let bars = Self::BARS.iter().find(|(bit, _)| flags & bit != 0).map_or(1, |bars| bars.1);
        let mut spell_bars: [Vec<u32>; 8] = Default::default();
        for bar in &mut spell_bars[..bars] {
            *bar = from.get()?;
        }
        let components = from.get_flagged(flags, Self::COMPONENTS)?;
        let filters = from.get_if(flags & Self::FILTERS != 0)?;
        let switches = [switches, from.get_flagged(flags, Self::MORE_SWITCHES)?];

        // Only the retail client sends these, and no server keeps them.
        from.get_flagged::<String>(flags, Self::TIMESTAMP_FORMAT)?;
        let tables = from.get_flagged(flags, Self::TABLES)?;
        from.get_flagged::<Table<u32, i32>>(tables, 0x1)?;
        from.get_flagged::<Table<u32, bool>>(tables, 0x2)?;
        from.get_flagged::<Table<u32, f64>>(tables, 0x4)?;
        from.get_flagged::<Table<u32, String>>(tables, 0x8)?;

        let layout = if flags & Self::LAYOUT != 0 { read_layout(from)? } else { Vec::new() };
        let spellbook_filters = filters.unwrap_or(Self::EVERY_SPELL);
        Ok(Self { switches, shortcuts, spell_bars, components, spellbook_filters, layout })
    }
}

/// As the last field of a message.
impl Wire for PlayerOptions {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        Self::read_with(from, |from| Ok(from.take_rest().to_vec()))
    }

    fn write(&self, to: &mut Writer) {
        let flags = (Self::FILTERS | Self::MORE_SWITCHES | Self::EIGHT_BARS)
            | flag(!self.shortcuts.is_empty(), Self::SHORTCUTS)
            | self.components.flag(Self::COMPONENTS)
            | flag(!self.layout.is_empty(), Self::LAYOUT);
        to.put(&[flags, self.switches[0]]).each(unless_empty(&self.shortcuts));
        to.put(&self.spell_bars).each(self.components.unless_empty());
        to.put(&[self.spellbook_filters, self.switches[1]]).raw(&self.layout);
    }
}
