//! What one message costs: on one thread and between two, in bursts, and as a question with its answer.
//!
//! The contenders take turns within one process, so that a noisy machine treats them alike.

use std::{
    sync::mpsc,
    time::{Duration, Instant},
};

const BURST: u32 = 1000;
const ROUNDS: usize = 15;

#[derive(Clone, Copy)]
struct Case {
    name: &'static str,
    /// Whether the two actors have a thread each.
    is_apart: bool,
    /// Whether each message is answered before the next is sent.
    asks: bool,
    messages: u32,
}

const CASES: [Case; 4] = [
    Case { name: "a message on one thread", is_apart: false, asks: false, messages: 500_000 },
    Case { name: "a message between threads", is_apart: true, asks: false, messages: 500_000 },
    Case { name: "a question on one thread", is_apart: false, asks: true, messages: 100_000 },
    Case { name: "a question between threads", is_apart: true, asks: true, messages: 5_000 },
];

type Timing = fn(Case) -> Duration;

fn main() {
    let contenders: &[(&str, Timing)] = &[
        ("actix", raw_actix::time),
        ("port", port::time),
        #[cfg(feature = "rivals")]
        ("ractor", rivals::time_ractor),
        #[cfg(feature = "rivals")]
        ("kameo", rivals::time_kameo),
    ];
    for case in CASES {
        let mut times = vec![Vec::new(); contenders.len()];
        for _ in 0..ROUNDS {
            contenders.iter().zip(&mut times).for_each(|((_, time), times)| times.push(time(case)));
        }
        times.iter_mut().for_each(|times| times.sort_unstable());
        println!("{}", case.name);
        for ((name, _), own) in contenders.iter().zip(&times) {
            let (median, actix) = (own[ROUNDS / 2], times[0][ROUNDS / 2]);
            let each = median.as_nanos() / u128::from(case.messages);
            println!("  {name:8}{each:7} ns, {:.2} x actix", median.div_duration_f64(actix));
        }
    }
}

mod port {
    use waygate_runtime::{Actor, Clock, Context, Directory, Message, Port, Reply, Threads};

    use super::*;

    #[derive(Debug)]
    struct Next;

    #[derive(Debug)]
    enum ToSink {
        Ping(u32),
        Question(Reply<()>),
    }

    impl Message for Next {}
    impl Message for ToSink {}

    struct Source {
        sink: Port<ToSink>,
        case: Case,
        sent: u32,
        done: mpsc::Sender<()>,
    }

    /// Says when each burst has ended.
    struct Sink(Port<Next>);

    impl Actor for Source {
        type Message = Next;

        fn handle(&mut self, Next: Next, ctx: &mut Context<Next>) {
            if self.sent == self.case.messages {
                self.done.send(()).unwrap();
            } else if self.case.asks {
                self.sent += 1;
                ctx.send(&self.sink, ToSink::Question(ctx.reply(|()| Next)));
            } else {
                self.sent += BURST;
                (1..=BURST).for_each(|n| ctx.send(&self.sink, ToSink::Ping(n)));
            }
        }
    }

    impl Actor for Sink {
        type Message = ToSink;

        fn handle(&mut self, message: ToSink, ctx: &mut Context<ToSink>) {
            match message {
                ToSink::Ping(BURST) => ctx.send(&self.0, Next),
                ToSink::Ping(_) => {}
                ToSink::Question(reply) => reply.send(()),
            }
        }
    }

    pub(super) fn time(case: Case) -> Duration {
        let directory = Directory::new(Clock::real(), 0);
        let (source, sink) = (directory.port("source", 1), directory.port("sink", BURST as usize));
        let threads = Threads::new().unwrap();
        let [first, second] = ["first", "second"].map(|name| threads.thread(name).unwrap());
        let ((done, finished), back, forth) = (mpsc::channel(), source.clone(), sink.clone());
        if case.is_apart { &second } else { &first }
            .start(&directory, &sink, move || Sink(back.clone()));
        first.start(&directory, &source, move || Source {
            sink: forth.clone(),
            case,
            sent: 0,
            done: done.clone(),
        });
        let began = Instant::now();
        source.send_or_drop(Next);
        finished.recv().unwrap();
        began.elapsed()
    }
}

/// For the others a task is the source, which is cheaper than an actor.
async fn drive(
    case: Case,
    mut ended: tokio::sync::mpsc::UnboundedReceiver<()>,
    send: impl Fn(u32),
    ask: impl AsyncFn(),
) -> Duration {
    let began = Instant::now();
    for _ in 0..case.messages / BURST {
        if case.asks {
            for _ in 0..BURST {
                ask().await;
            }
        } else {
            (1..=BURST).for_each(&send);
            ended.recv().await;
        }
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

/// Runs `source` with the sink that `start` has made, on the same thread or on another.
fn race<A: Send + 'static>(
    case: Case,
    start: impl AsyncFnOnce(Sink) -> A + Send + 'static,
    source: impl AsyncFnOnce(A, tokio::sync::mpsc::UnboundedReceiver<()>) -> Duration,
) -> Duration {
    let (end, ended) = tokio::sync::mpsc::unbounded_channel();
    actix::System::new().block_on(async {
        if !case.is_apart {
            return source(start(Sink(end)).await, ended).await;
        }
        let (other, (report, started)) = (actix::Arbiter::new(), tokio::sync::oneshot::channel());
        other.spawn_fn(move || {
            _ = actix::spawn(async move { report.send(start(Sink(end)).await).ok() })
        });
        let time = source(started.await.unwrap(), ended).await;
        other.stop();
        time
    })
}

mod raw_actix {
    use actix::{Actor, Addr, Context, Handler, Message};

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

    pub(super) fn time(case: Case) -> Duration {
        race(
            case,
            async |sink| sink.start(),
            async |sink: Addr<Sink>, ended| {
                drive(
                    case,
                    ended,
                    |n| sink.do_send(Ping(n)),
                    async || sink.send(Ping(0)).await.unwrap(),
                )
                .await
            },
        )
    }
}

#[cfg(feature = "rivals")]
mod rivals {
    use kameo::actor::Spawn;
    use ractor::{ActorProcessingErr, ActorRef, RpcReplyPort};

    use super::*;

    pub(super) enum ToSink {
        Ping(u32),
        Question(RpcReplyPort<()>),
    }

    impl ractor::Actor for Sink {
        type Msg = ToSink;
        type State = ();
        type Arguments = ();

        async fn pre_start(&self, _: ActorRef<ToSink>, (): ()) -> Result<(), ActorProcessingErr> {
            Ok(())
        }

        async fn handle(
            &self,
            _: ActorRef<ToSink>,
            message: ToSink,
            (): &mut (),
        ) -> Result<(), ActorProcessingErr> {
            match message {
                ToSink::Ping(n) => self.take(n),
                ToSink::Question(reply) => reply.send(()).unwrap(),
            }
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

    pub(super) fn time_ractor(case: Case) -> Duration {
        let start = async |sink: Sink| ractor::Actor::spawn(None, sink, ()).await.unwrap().0;
        race(case, start, async |sink: ActorRef<ToSink>, ended| {
            let ask = async || _ = sink.call(ToSink::Question, None).await.unwrap();
            drive(case, ended, |n| sink.cast(ToSink::Ping(n)).unwrap(), ask).await
        })
    }

    pub(super) fn time_kameo(case: Case) -> Duration {
        let start = async |sink| Sink::spawn_with_mailbox(sink, kameo::mailbox::unbounded());
        race(case, start, async |sink: kameo::actor::ActorRef<Sink>, ended| {
            drive(
                case,
                ended,
                |n| sink.tell(n).try_send().unwrap(),
                async || sink.ask(0).await.unwrap(),
            )
            .await
        })
    }
}
