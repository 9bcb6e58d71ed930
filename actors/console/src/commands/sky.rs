//! Commands for the clock and the weather. Each reports the time as it then is.

use api::console::Sky;
use client::environment::{Adjustment, Almanac, Message};
use serde_json::json;

use crate::call::{Call, Fields};

pub(super) async fn adjust(call: &Call, sky: Sky) -> Fields {
    let adjustment = match sky {
        Sky::Report => Adjustment::Nothing,
        Sky::ReportAt { ticks } => Adjustment::At { ticks },
        Sky::Set { fraction } => Adjustment::Override(fraction),
        Sky::Pin { fraction } => Adjustment::PinDayFraction(fraction),
        Sky::PinGroup(group) => Adjustment::PinDayGroup(group as _),
        Sky::PinPhase { seconds } => Adjustment::PinSkyPhase(seconds),
        Sky::Unpin => Adjustment::Unpin,
        Sky::Weather(kind) => {
            Adjustment::Weather(serde_json::from_value(kind.into()).map_err(|it| it.to_string())?)
        }
    };
    let Almanac { day_fraction, year, month, day, hour, day_group, weather } = call
        .ask(&call.client()?.environment, move |reply| Message::Adjust(adjustment, reply))
        .await??;
    Ok(json!({
        "day_fraction": day_fraction,
        "year": year,
        "month": month,
        "day": day,
        "hour": hour,
        "day_group": day_group,
        "weather": weather,
    }))
}
