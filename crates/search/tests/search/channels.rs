//! A cluster of threads.

use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};

use quarterturn_search::{Cluster, Job};

/// Threads that stand in for processes.
#[derive(Debug)]
struct Channels {
    member: usize,
    senders: Vec<Sender<Vec<u64>>>,
    receivers: Mutex<Vec<Receiver<Vec<u64>>>>,
}

impl Cluster for Channels {
    fn member(&self) -> usize {
        self.member
    }
    fn member_count(&self) -> usize {
        self.senders.len()
    }
    fn exchange(&self, outgoing: &[&[u64]], incoming: &mut [Vec<u64>]) -> io::Result<()> {
        for (sender, words) in self.senders.iter().zip(outgoing) {
            sender.send(words.to_vec()).map_err(io::Error::other)?;
        }
        for (receiver, words) in self.receivers.lock().unwrap().iter().zip(incoming) {
            *words = receiver.recv().map_err(io::Error::other)?;
        }
        Ok(())
    }
}

/// What each of `size` members makes of `job`.
pub(crate) fn together<T: Send>(
    size: usize,
    job: &Job,
    run: impl Fn(usize, &Job) -> T + Sync,
) -> Vec<T> {
    let mut senders = vec![Vec::new(); size];
    let mut inbox = |from: usize| {
        let (sender, receiver) = channel();
        senders[from].push(sender);
        receiver
    };
    let receivers: Vec<Vec<_>> = (0..size).map(|_| (0..size).map(&mut inbox).collect()).collect();
    std::thread::scope(|scope| {
        let spawn = |(member, (senders, receivers))| {
            let (cluster, run) =
                (Channels { member, senders, receivers: Mutex::new(receivers) }, &run);
            scope.spawn(move || run(member, &job.clone().cluster(Arc::new(cluster))))
        };
        let threads: Vec<_> = senders.into_iter().zip(receivers).enumerate().map(spawn).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}
