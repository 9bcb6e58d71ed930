//! Rate limits. Each deed costs some time, and a client may run only so far ahead of the clock.

use std::{collections::BTreeMap, time::Duration};

use types::Moment;

#[derive(Clone, Copy, Default)]
pub(crate) struct Allowance {
    paid_off_at: Moment,
}

impl Allowance {
    pub(crate) fn debt(self, now: Moment) -> Duration {
        self.paid_off_at - now
    }

    pub(crate) fn charge(&mut self, cost: Duration, now: Moment) {
        self.paid_off_at = self.paid_off_at.max(now) + cost;
    }
}

/// One allowance for each account, so that logging in again does not renew it.
#[derive(Default)]
pub struct Allowances(BTreeMap<String, Allowance>);

impl Allowances {
    /// Charges an account, unless that would put it more than `max_debt` ahead.
    pub fn try_charge(
        &mut self,
        account: &str,
        cost: Duration,
        max_debt: Duration,
        now: Moment,
    ) -> bool {
        if !self.0.contains_key(account) {
            self.0.retain(|_, allowance| !allowance.debt(now).is_zero());
        }
        let allowance = self.0.entry(account.to_owned()).or_default();
        let is_allowed = allowance.debt(now) + cost <= max_debt;
        if is_allowed {
            allowance.charge(cost, now);
        }
        is_allowed
    }
}
