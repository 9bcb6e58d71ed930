//! The latest messages of the actors that are tapped.

use std::{collections::VecDeque, sync::Arc};

use runtime::Delivery;
use serde_json::{Value, json};
use types::Moment;

const KEPT: usize = 200;

#[derive(Default)]
pub(crate) struct Taps {
    deliveries: VecDeque<Delivery>,
    /// Messages are numbered from 1.
    pub(crate) last: u64,
    last_read: u64,
}

impl Taps {
    pub(crate) fn add(&mut self, delivery: Delivery) {
        if self.deliveries.len() == KEPT {
            self.deliveries.pop_front();
        }
        self.deliveries.push_back(delivery);
        self.last += 1;
    }

    pub(crate) fn lines(&self) -> Arc<Vec<String>> {
        Arc::new(self.deliveries.iter().map(|it| line(it, Moment::START)).collect())
    }

    pub(crate) fn take_unread(&mut self) -> Value {
        let number = std::mem::replace(&mut self.last_read, self.last);
        self.after(number)
    }

    /// `missed` counts those that were no longer kept.
    pub(crate) fn after(&self, number: u64) -> Value {
        let count = self.last.saturating_sub(number);
        let news = self.deliveries.range(self.deliveries.len().saturating_sub(count as usize)..);
        json!({
            "lines": news.clone().map(|it| line(it, Moment::START)).collect::<Vec<_>>(),
            "tapped": news.clone().map(|it| fields(it, Moment::START)).collect::<Vec<_>>(),
            "last": self.last,
            "missed": count - news.len() as u64,
        })
    }
}

/// Frames, and timers that came to nothing, would hide all else.
pub fn is_routine(Delivery { hop, sent, .. }: &Delivery) -> bool {
    hop.is_timer && *sent == 0 || matches!(&*hop.route.kind, "Frame" | "RenderSnapshot")
}

pub fn line(Delivery { hop, text, .. }: &Delivery, since: Moment) -> String {
    format!(
        "{:.3} {} > {}: {text}",
        (hop.began() - since).as_secs_f64(),
        hop.route.from,
        hop.route.to
    )
}

pub fn fields(Delivery { hop, sent, text }: &Delivery, since: Moment) -> Value {
    json!({
        "at": (hop.began() - since).as_secs_f64(),
        "from": hop.route.from,
        "to": hop.route.to,
        "kind": hop.route.kind,
        "waited_us": hop.waited().as_micros() as u64,
        "took_us": hop.took().as_micros() as u64,
        "sent": sent,
        "message": text,
    })
}
