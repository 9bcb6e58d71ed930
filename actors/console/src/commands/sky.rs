//! Commands for the clock and the weather. Each reports the time as it then is.

use client::environment::{Adjustment, Almanac, Message};
use serde_json::json;

use super::{Args, Fields};
use crate::call::Call;

pub(super) async fn time(call: Call, args: Args) -> Fields {
    adjust(call, Adjustment::Nothing, args).await
}

pub(super) async fn set(call: Call, mut args: Args) -> Fields {
    adjust(call, Adjustment::Override(args.number()?), args).await
}

pub(super) async fn pin(call: Call, mut args: Args) -> Fields {
    adjust(call, Adjustment::PinDayFraction(args.number()?), args).await
}

pub(super) async fn pin_group(call: Call, mut args: Args) -> Fields {
    adjust(call, Adjustment::PinDayGroup(args.parse()?), args).await
}

pub(super) async fn pin_phase(call: Call, mut args: Args) -> Fields {
    adjust(call, Adjustment::PinSkyPhase(args.number_in(0.0..=1e9)?), args).await
}

pub(super) async fn unpin(call: Call, args: Args) -> Fields {
    adjust(call, Adjustment::Unpin, args).await
}

pub(super) async fn at(call: Call, mut args: Args) -> Fields {
    adjust(call, Adjustment::At { ticks: args.number_in(0.0..=1e15)? }, args).await
}

pub(super) async fn weather(call: Call, mut args: Args) -> Fields {
    let adjustment = match args.optional().map(|kind| kind.to_lowercase()).as_deref() {
        None => Adjustment::Nothing,
        Some("auto") => Adjustment::Weather(None),
        Some(kind) => {
            Adjustment::Weather(serde_json::from_value(kind.into()).map_err(|e| args.error(e))?)
        }
    };
    adjust(call, adjustment, args).await
}

async fn adjust(call: Call, adjustment: Adjustment, args: Args) -> Fields {
    args.end()?;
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
