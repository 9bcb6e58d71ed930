//! What one message costs, from one actor to another on the same thread, in bursts of a thousand.
//!
//! The contenders take turns within one process, so that a noisy machine treats them alike.

use std::{
    sync::mpsc,
    time::{Duration, Instant},
};

const BURST: u32 = 1000;
const BURSTS: u32 = 1000;
const ROUNDS: usize = 15;

type Timing = fn() -> Duration;

fn main() {
    let contenders: &[(&str, Timing)] = &[
        ("actix", raw_actix::time),
        ("port", port::time),
        #[cfg(feature = "rivals")]
        ("ractor", rivals::time_ractor),
        #[cfg(feature = "rivals")]
        ("kameo", rivals::time_kameo),
    ];
    let mut times = vec![Vec::new(); contenders.len()];
    for _ in 0..ROUNDS {
        contenders.iter().zip(&mut times).for_each(|((_, time), times)| times.push(time()));
    }
    times.iter_mut().for_each(|times| times.sort_unstable());

    let actix = times[0][ROUNDS / 2];
    for ((name, _), times) in contenders.iter().zip(&times) {
        let median = times[ROUNDS / 2];
        let each = median.as_nanos() / u128::from(BURST * BURSTS);
        println!("{name:8}{each:5} ns a message, {:.2} x actix", median.div_duration_f64(actix));
    }
}

mod port {
    use waygate_runtime::{Actor, Clock, Context, Directory, Message, Port, Threads};

    use super::*;

    #[derive(Debug)]
    struct Ping(u32);

    impl Message for Ping {}

    /// Sends a burst whenever it is pinged.
    struct Source {
        sink: Port<Ping>,
        bursts: u32,
        done: mpsc::Sender<()>,
    }

    /// Pings back at the end of each burst.
    struct Sink(Port<Ping>);

    impl Actor for Source {
        type Message = Ping;

        fn handle(&mut self, _: Ping, ctx: &mut Context<Ping>) {
            if self.bursts == BURSTS {
                return self.done.send(()).unwrap();
            }
            self.bursts += 1;
            (1..=BURST).for_each(|n| ctx.send(&self.sink, Ping(n)));
        }
    }

    impl Actor for Sink {
        type Message = Ping;

        fn handle(&mut self, Ping(n): Ping, ctx: &mut Context<Ping>) {
            if n == BURST {
                ctx.send(&self.0, Ping(0));
            }
        }
    }

    pub(super) fn time() -> Duration {
        let directory = Directory::new(Clock::real(), 0);
        let (source, sink) = (directory.port("source", 1), directory.port("sink", BURST as usize));
        let thread = Threads::new().unwrap().thread("bench").unwrap();
        let ((done, finished), back, forth) = (mpsc::channel(), source.clone(), sink.clone());
        thread.start(&directory, &sink, move || Sink(back.clone()));
        thread.start(&directory, &source, move || Source {
            sink: forth.clone(),
            bursts: 0,
            done: done.clone(),
        });

        let began = Instant::now();
        source.send_or_drop(Ping(0));
        finished.recv().unwrap();
        began.elapsed()
    }
}

/// For the others, a task sends each burst and waits for the sink to say that it has ended.
async fn bursts(
    mut ended: tokio::sync::mpsc::UnboundedReceiver<()>,
    send: impl AsyncFn(u32),
) -> Duration {
    let began = Instant::now();
    for _ in 0..BURSTS {
        for n in 1..=BURST {
            send(n).await;
        }
        ended.recv().await;
    }
    began.elapsed()
}

struct Sink(tokio::sync::mpsc::UnboundedSender<()>);

impl Sink {
    fn take(&self, n: u32) {
        if n == BURST {
            self.0.send(()).unwrap();
        }
    }
}

mod raw_actix {
    use actix::{Actor, Context, Handler, Message, System};

    use super::*;

    struct Ping(u32);

    impl Message for Ping {
        type Result = ();
    }

    impl Actor for Sink {
        type Context = Context<Self>;
    }

    impl Handler<Ping> for Sink {
        type Result = ();

        fn handle(&mut self, Ping(n): Ping, _: &mut Context<Self>) {
            self.take(n);
        }
    }

    pub(super) fn time() -> Duration {
        System::new().block_on(async {
            let (end, ended) = tokio::sync::mpsc::unbounded_channel();
            let sink = Sink(end).start();
            bursts(ended, async |n| sink.do_send(Ping(n))).await
        })
    }
}

#[cfg(feature = "rivals")]
mod rivals {
    use kameo::actor::Spawn;
    use ractor::{ActorProcessingErr, ActorRef};

    use super::*;

    impl ractor::Actor for Sink {
        type Msg = u32;
        type State = ();
        type Arguments = ();

        async fn pre_start(&self, _: ActorRef<u32>, (): ()) -> Result<(), ActorProcessingErr> {
            Ok(())
        }

        async fn handle(
            &self,
            _: ActorRef<u32>,
            n: u32,
            (): &mut (),
        ) -> Result<(), ActorProcessingErr> {
            self.take(n);
            Ok(())
        }
    }

    impl kameo::Actor for Sink {
        type Args = Self;
        type Error = kameo::error::Infallible;

        async fn on_start(
            sink: Self,
            _: kameo::actor::ActorRef<Self>,
        ) -> Result<Self, Self::Error> {
            Ok(sink)
        }
    }

    impl kameo::message::Message<u32> for Sink {
        type Reply = ();

        async fn handle(&mut self, n: u32, _: &mut kameo::message::Context<Self, ()>) {
            self.take(n);
        }
    }

    fn on_one_thread(run: impl Future<Output = Duration>) -> Duration {
        tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(run)
    }

    pub(super) fn time_ractor() -> Duration {
        on_one_thread(async {
            let (end, ended) = tokio::sync::mpsc::unbounded_channel();
            let (sink, _) = ractor::Actor::spawn(None, Sink(end), ()).await.unwrap();
            bursts(ended, async |n| sink.cast(n).unwrap()).await
        })
    }

    pub(super) fn time_kameo() -> Duration {
        on_one_thread(async {
            let (end, ended) = tokio::sync::mpsc::unbounded_channel();
            let sink = Sink::spawn_with_mailbox(Sink(end), kameo::mailbox::unbounded());
            bursts(ended, async |n| sink.tell(n).try_send().unwrap()).await
        })
    }
}
