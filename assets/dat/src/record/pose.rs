//! What a player can type between asterisks, and what it says.

use types::DataId;

use crate::codec::{Plain, Run, layout};

layout! {
    pub struct ChatPoses {
        pub id: DataId,
        let n_poses: u16 = poses.len();
        pub buckets: u16,
        pub poses: Vec<ChatPose> => Run(n_poses, Plain),
        let n_emotes: u16 = emotes.len();
        pub emote_buckets: u16,
        pub emotes: Vec<ChatEmote> => Run(n_emotes, Plain),
    }

    pub struct ChatPose {
        pub typed: String,
        pub command_name: String,
    }

    pub struct ChatEmote {
        pub command_name: String,
        pub own_text: String,
        pub others_text: String,
    }
}

impl ChatPoses {
    pub const ID: DataId = DataId(0x0E00_0007);
}
