//! All the processes of one MPI job.

use std::fmt;
use std::io;
use std::sync::{Mutex, PoisonError};

use mpi::Threading;
use mpi::environment::Universe;
use mpi::request::{WaitGuard, scope};
use mpi::traits::{Communicator, CommunicatorCollectives, Destination, Source};
use quarterturn_search::{Cluster, Limits};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

/// The most words in one message. MPI's counts have 32 bits, and some libraries count bytes with
/// them.
const MESSAGE_WORDS: usize = 1 << 17;

/// Keeps these messages apart from any that the program sends itself.
const TAG: i32 = 0x7174;

/// The processes that were started together, as a [`Cluster`]. A program that was started on its
/// own is a world of one. MPI ends when it is dropped, and if one process dies, MPI ends the
/// others.
///
/// ```
/// use std::sync::Arc;
/// use quarterturn_core::example::Lock;
/// use quarterturn_mpi::World;
/// use quarterturn_search::{Cluster, Enumeration, Job};
///
/// let world = Arc::new(World::new()?);
/// let enumeration = Enumeration::blocks(&Lock::<6>).limits(world.limits());
/// let layers = enumeration.layers_with(&Job::new().cluster(world.clone()))?;
/// assert_eq!(layers.total(), 1_000_000);
/// if world.member() == 0 {
///     println!("{:?}", layers.counts());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct World {
    /// The lock keeps two threads from calling MPI at once.
    universe: Mutex<Universe>,
    member: usize,
    member_count: usize,
    on_this_machine: usize,
}

/// Why there is no [`World`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// A process can start MPI only once.
    #[error("MPI has been started in this process already")]
    Started,
    /// The MPI library lets only one thread call it.
    #[error("the MPI library was built without MPI_THREAD_SERIALIZED")]
    Threads,
}

impl World {
    /// Starts MPI. Every process of the job must do so.
    ///
    /// # Errors
    ///
    /// [`WorldError`] if it has been started before, or cannot be used with threads.
    pub fn new() -> Result<Self, WorldError> {
        let (universe, threading) =
            mpi::initialize_with_threading(Threading::Serialized).ok_or(WorldError::Started)?;
        if threading < Threading::Serialized {
            return Err(WorldError::Threads);
        }
        let world = universe.world();
        let [member, member_count, on_this_machine] =
            [world.rank(), world.size(), world.split_shared(0).size()].map(|n| n as usize);
        Ok(Self { universe: Mutex::new(universe), member, member_count, on_this_machine })
    }

    /// The default limits, with the cores and the memory shared among the processes on this
    /// machine.
    pub fn limits(&self) -> Limits {
        // A process that is bound to some cores already sees only those.
        let cpus = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
        let (whole, cores) = (Limits::new(), System::new_with_specifics(cpus).cpus().len());
        let (threads, memory) = (
            whole.thread_count().min(cores / self.on_this_machine),
            whole.memory_budget() / self.on_this_machine as u64,
        );
        whole.threads(threads.max(1)).memory(memory)
    }
}

impl Cluster for World {
    fn member(&self) -> usize {
        self.member
    }

    fn member_count(&self) -> usize {
        self.member_count
    }

    fn exchange(&self, outgoing: &[&[u64]], incoming: &mut [Vec<u64>]) -> io::Result<()> {
        if [outgoing.len(), incoming.len()] != [self.member_count; 2] {
            return Err(io::Error::new(
                io::ErrorKind::InvalidInput,
                "an exchange has one list for each process",
            ));
        }
        let universe = self.universe.lock().unwrap_or_else(PoisonError::into_inner);
        let (world, lens) =
            (universe.world(), outgoing.iter().map(|words| words.len() as u64).collect::<Vec<_>>());
        let mut coming = vec![0u64; self.member_count];
        world.all_to_all_into(&lens, &mut coming);
        outgoing[self.member].clone_into(&mut incoming[self.member]);
        // Each process starts with another, so that no one is everyone's first.
        let others = (1..self.member_count).map(|step| (self.member + step) % self.member_count);
        scope(|scope| {
            let mut sending = Vec::new();
            for other in others.clone() {
                let process = world.process_at_rank(other as i32);
                sending.extend(outgoing[other].chunks(MESSAGE_WORDS).map(|words| {
                    WaitGuard::from(process.immediate_send_with_tag(scope, words, TAG))
                }));
            }
            for other in others.rev() {
                incoming[other].resize(coming[other] as usize, 0);
                for words in incoming[other].chunks_mut(MESSAGE_WORDS) {
                    world.process_at_rank(other as i32).receive_into_with_tag(words, TAG);
                }
            }
        });
        Ok(())
    }
}

/// The other processes would wait for ever for one that has panicked.
impl Drop for World {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.universe.get_mut().unwrap_or_else(PoisonError::into_inner).world().abort(101);
        }
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "World({} of {})", self.member, self.member_count)
    }
}
