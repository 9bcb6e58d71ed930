//! An allegiance, as one member sees it.

use types::{ObjectId, Position};

use crate::codec::{Reader, Result, Table, Wire, Writer, codes, flag, layout};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct AllegianceProfile {
    pub total_members: u32,
    pub followers: u32,
    pub settings: AllegianceSettings,
    /// `None` for a character who is in no allegiance.
    pub monarch: Option<AllegianceMember>,
    /// The patron, the character and the vassals, each after its parent. ACE gives the monarch as
    /// the patron's.
    pub members: Vec<(ObjectId, AllegianceMember)>,
}

layout! {
    /// ACE leaves everything before `chat_room` empty.
    #[derive(Default)]
    pub struct AllegianceSettings {
        /// With the level of each.
        pub officers: Table<ObjectId, u32>,
        pub officer_titles: Vec<String>,
        pub broadcast_counters: [u32; 4],
        pub message_of_the_day: String,
        pub message_author: String,
        pub chat_room: u32,
        pub home: Position,
        pub name: String,
        pub named_at: u32,
        pub locked: bool,
        pub approved_vassal: ObjectId,
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct AllegianceMember {
    pub guid: ObjectId,
    pub xp_held: u32,
    pub xp_passed_up: u32,
    pub online: bool,
    pub passes_up: bool,
    pub gender: u8,
    pub heritage: u8,
    pub rank: u16,
    pub level: Option<u32>,
    pub loyalty: u16,
    pub leadership: u16,
    /// Time online and time sworn. ACE sends 0.
    pub times: [u32; 2],
    pub name: String,
}

codes! {
    pub struct AllegianceLock {
        OFF = 1,
        ON = 2,
        TOGGLE = 3,
        ASK = 4,
    }
}

impl AllegianceProfile {
    /// Older versions leave fields out, and ACE sends none of them.
    const VERSION: u16 = 11;
}

impl Wire for AllegianceProfile {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let ([total_members, followers], [records, version]) = from.get::<(_, [u16; 2])>()?;
        if version < Self::VERSION {
            return Err(from.invalid("allegiance version"));
        }
        let (settings, monarch) = (from.get()?, from.get_if(records > 0)?);
        let members = from.repeat(records.saturating_sub(1))?;
        Ok(Self { total_members, followers, settings, monarch, members })
    }

    fn write(&self, to: &mut Writer) {
        let records = self.monarch.iter().len() + self.members.len();
        to.put(&[self.total_members, self.followers]).put(&[records as u16, Self::VERSION]);
        to.put(&self.settings).each(&self.monarch).each(&self.members);
    }
}

impl AllegianceMember {
    const ONLINE: u32 = 0x1;
    const HAS_TIMES: u32 = 0x4;
    const HAS_LEVEL: u32 = 0x8;
    const PASSES_UP: u32 = 0x10;
}

impl Wire for AllegianceMember {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let (guid, [xp_held, xp_passed_up, flags]) = from.get()?;
        Ok(Self {
            guid,
            xp_held,
            xp_passed_up,
            online: flags & Self::ONLINE != 0,
            passes_up: flags & Self::PASSES_UP != 0,
            gender: from.get()?,
            heritage: from.get()?,
            rank: from.get()?,
            level: from.get_if(flags & Self::HAS_LEVEL != 0)?,
            loyalty: from.get()?,
            leadership: from.get()?,
            times: from.get()?,
            name: from.get()?,
        })
    }

    fn write(&self, to: &mut Writer) {
        let flags = Self::HAS_TIMES
            | flag(self.online, Self::ONLINE)
            | flag(self.level.is_some(), Self::HAS_LEVEL)
            | flag(self.passes_up, Self::PASSES_UP);
        to.put(&self.guid).put(&[self.xp_held, self.xp_passed_up, flags]);
        to.put(&[self.gender, self.heritage]).put(&self.rank).each(&self.level);
        to.put(&[self.loyalty, self.leadership]).put(&self.times).put(&self.name);
    }
}
