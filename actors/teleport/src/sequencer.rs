//! The seven states of the flow, as a pure function of time and readiness.
//!
//! State changes happen at their exact moments, not when they are noticed, so one long tick gives
//! the same events at the same times as many short ones.

use std::time::Duration;

use client::teleport::{Event, State};
use config::TeleportStyle;

use crate::retail;

pub(crate) struct Sequencer {
    style: TeleportStyle,
    fade: Duration,
    least_stay: Duration,
    longest_stay: Duration,
    state: State,
    /// These are all times from the start of the flow.
    now: Duration,
    state_began: Duration,
    tunnel_began: Duration,
    events: Vec<(Event, Duration)>,
}

impl Sequencer {
    /// Logout begins in the world; login, death and portals begin in the tunnel.
    pub(crate) fn begin(settings: &config::Teleport, from_the_world: bool) -> Self {
        let (fade, least_stay) = match settings.style {
            TeleportStyle::Swift => (settings.swift_fade_seconds.min(settings.fade_seconds), 0.0),
            _ => (settings.fade_seconds, settings.min_tunnel_seconds),
        };
        let mut sequencer = Self {
            style: settings.style,
            fade: Duration::from_secs_f64(fade),
            least_stay: Duration::from_secs_f64(least_stay),
            longest_stay: Duration::from_secs_f64(settings.max_tunnel_seconds),
            state: State::Off,
            now: Duration::ZERO,
            state_began: Duration::ZERO,
            tunnel_began: Duration::ZERO,
            events: vec![(Event::PlayEnterSound, Duration::ZERO)],
        };
        let first = if from_the_world { State::WorldFadeOut } else { State::Tunnel };
        sequencer.enter(first, Duration::ZERO);
        sequencer
    }

    pub(crate) fn state(&self) -> State {
        self.state
    }

    /// Everything that has happened so far, and when.
    pub(crate) fn events(&self) -> &[(Event, Duration)] {
        &self.events
    }

    /// How long the flow has been waiting for the world, if it is.
    pub(crate) fn holding_for(&self) -> Option<Duration> {
        (self.state == State::Tunnel).then(|| self.now - self.state_began)
    }

    /// Moves on to `now`, given whether the world was ready since the last call.
    pub(crate) fn advance_to(&mut self, now: Duration, ready: bool) {
        while let Some((next, at)) = self.next_change(ready).filter(|&(_, at)| at <= now) {
            self.enter(next, at);
        }
        self.now = now;
    }

    /// Goes back to waiting for the world, which re-arms `Place` and the events after it.
    pub(crate) fn hold_again(&mut self) {
        if self.state >= State::Tunnel {
            self.state = State::Tunnel;
            self.state_began = self.now;
        }
    }

    /// When the state will next change, if the world stays as it is.
    pub(crate) fn next_change(&self, ready: bool) -> Option<(State, Duration)> {
        let faded = self.state_began + self.fade;
        Some(match self.state {
            State::Off => return None,
            State::WorldFadeOut => (State::TunnelFadeIn, faded),
            State::TunnelFadeIn => (State::Tunnel, faded),
            State::Tunnel => (ready.then_some(State::TunnelContinue)?, self.now),
            State::TunnelContinue => (State::TunnelFadeOut, self.end_of_stay(ready)),
            State::TunnelFadeOut => (State::WorldFadeIn, faded),
            State::WorldFadeIn => (State::Off, faded),
        })
    }

    /// The opacity of the black overlay.
    pub(crate) fn black(&self) -> f32 {
        let smoothstep = |t: f32| glam::FloatExt::smoothstep(t, 0.0, 1.0);
        if self.style == TeleportStyle::Warp { 0.0 } else { self.hidden(smoothstep) }
    }

    /// How far the field of view has shrunk to a point.
    pub(crate) fn warp(&self) -> f32 {
        if self.style == TeleportStyle::Warp { self.hidden(retail::ease) } else { 0.0 }
    }

    /// How long the tunnel has been running, while it is drawn.
    pub(crate) fn tunnel_time(&self) -> Option<Duration> {
        let drawn = (State::TunnelFadeIn..=State::TunnelFadeOut).contains(&self.state);
        drawn.then(|| self.now - self.tunnel_began)
    }

    fn hidden(&self, ease: impl Fn(f32) -> f32) -> f32 {
        let eased = || ease((self.now - self.state_began).div_duration_f32(self.fade).min(1.0));
        match self.state {
            State::WorldFadeOut | State::TunnelFadeOut => eased(),
            State::TunnelFadeIn | State::WorldFadeIn => 1.0 - eased(),
            State::Off | State::Tunnel | State::TunnelContinue => 0.0,
        }
    }

    fn end_of_stay(&self, ready: bool) -> Duration {
        let latest = self.state_began + self.longest_stay;
        let earliest = self.now.max(self.state_began + self.least_stay);
        match self.style {
            _ if !ready => latest,
            TeleportStyle::Warp => {
                latest.min(self.tunnel_began + retail::next_exit(earliest - self.tunnel_began))
            }
            _ => latest.min(earliest),
        }
    }

    fn enter(&mut self, state: State, at: Duration) {
        (self.state, self.state_began, self.now) = (state, at, at);
        let event = match state {
            State::TunnelFadeIn => return self.tunnel_began = at,
            State::WorldFadeOut | State::TunnelFadeOut => return,
            State::Tunnel => Event::EnterTunnel,
            State::TunnelContinue => Event::Place,
            State::WorldFadeIn => Event::PlayExitSound,
            State::Off => Event::FireLoginComplete,
        };
        self.events.push((event, at));
    }
}

#[cfg(test)]
mod tests {
    use Event::*;

    use super::*;

    fn begin(style: TeleportStyle, from_the_world: bool) -> Sequencer {
        Sequencer::begin(&config::Teleport { style, ..Default::default() }, from_the_world)
    }

    fn run(sequencer: &mut Sequencer, until_ms: u64, ready: bool) {
        sequencer.advance_to(Duration::from_millis(until_ms), ready);
    }

    fn timeline(sequencer: &Sequencer) -> Vec<(Event, u128)> {
        sequencer.events().iter().map(|&(event, at)| (event, at.as_millis())).collect()
    }

    #[test]
    fn a_trip_holds_until_the_world_is_ready_and_ends_four_seconds_later() {
        let mut trip = begin(TeleportStyle::Fade, false);
        run(&mut trip, 700, false);
        assert_eq!(trip.holding_for(), Some(Duration::from_millis(700)));
        run(&mut trip, 60_000, true);

        let ends = [(Place, 700), (PlayExitSound, 3700), (FireLoginComplete, 4700)];
        assert_eq!(timeline(&trip)[..2], [(PlayEnterSound, 0), (EnterTunnel, 0)]);
        assert_eq!(timeline(&trip)[2..], ends);
    }

    #[test]
    fn logout_passes_through_every_state_with_smoothstep_fades() {
        let mut logout = begin(TeleportStyle::Fade, true);
        for (ms, state, black, tunnel) in [
            (0, State::WorldFadeOut, 0.0, false),
            (250, State::WorldFadeOut, 0.15625, false),
            (1000, State::TunnelFadeIn, 1.0, true),
            (1500, State::TunnelFadeIn, 0.5, true),
            (3000, State::Tunnel, 0.0, true),
            (4000, State::TunnelContinue, 0.0, true),
            (5750, State::TunnelFadeOut, 0.84375, true),
            (6750, State::WorldFadeIn, 0.15625, false),
            (7000, State::Off, 0.0, false),
        ] {
            run(&mut logout, ms, ms > 3000);
            let shown = (logout.state(), logout.black(), logout.tunnel_time().is_some());
            assert_eq!(shown, (state, black, tunnel), "at {ms} ms");
        }
        assert_eq!(
            timeline(&logout)[..3],
            [(PlayEnterSound, 0), (EnterTunnel, 2000), (Place, 3000)]
        );
    }

    #[test]
    fn one_long_tick_gives_the_same_events_as_many_short_ones() {
        for style in [TeleportStyle::Fade, TeleportStyle::Warp, TeleportStyle::Swift] {
            for from_the_world in [false, true] {
                let [mut long, mut short] = [(); 2].map(|()| begin(style, from_the_world));
                run(&mut long, 14_000, true);
                (0..2000).for_each(|tick| run(&mut short, tick * 7, true));
                assert_eq!(long.events(), short.events());
                assert_eq!(long.events().len(), 5);
            }
        }
    }

    #[test]
    fn a_world_that_stops_being_ready_is_waited_for_five_seconds_at_most() {
        let mut trip = begin(TeleportStyle::Fade, false);
        run(&mut trip, 100, true);
        run(&mut trip, 60_000, false);
        assert_eq!(timeline(&trip)[3], (PlayExitSound, 6000));
    }

    #[test]
    fn holding_again_repeats_only_the_events_from_place_on() {
        let mut trip = begin(TeleportStyle::Fade, false);
        run(&mut trip, 3500, true);
        trip.hold_again();
        run(&mut trip, 60_000, true);

        let again = [(Place, 3500), (PlayExitSound, 6500), (FireLoginComplete, 7500)];
        assert_eq!(timeline(&trip)[4..], again);
    }

    #[test]
    fn swift_has_no_stay_and_quarter_second_fades() {
        let mut trip = begin(TeleportStyle::Swift, false);
        run(&mut trip, 60_000, true);
        assert_eq!(timeline(&trip)[4], (FireLoginComplete, 500));
    }

    #[test]
    fn warp_darkens_nothing_and_leaves_by_the_retail_exit_rule() {
        let mut trip = begin(TeleportStyle::Warp, false);
        run(&mut trip, 4675 + 255, true);
        assert_eq!((trip.black(), trip.warp()), (0.0, retail::ease(0.255)));
        run(&mut trip, 60_000, true);
        assert_eq!(timeline(&trip)[4], (FireLoginComplete, 6675));
    }
}
