//! Secure trade between two players.

use types::ObjectId;

use crate::codec::{codes, layout};

codes! {
    /// Whose offer an item is in.
    pub struct TradeSide {
        OWN = 1,
        PARTNER = 2,
    }
}

codes! {
    pub struct TradeEnd {
        NORMAL = 1,
        COMBAT = 2,
        CANCELLED = 0x51,
    }
}

layout! {
    /// The trade as the accepting client sees it. ACE needs these bytes, and ignores them.
    #[derive(Copy, Default)]
    pub struct TradeAcceptance {
        pub partner: ObjectId,
        pub stamp: f64,
        pub status: u32,
        pub initiator: ObjectId,
        pub accepted: bool,
        pub partner_accepted: bool,
    }
}
