//! This process's place among those that were started with it.

use quarterturn::search::{Job, Limits};

/// The default is a process on its own.
#[derive(Default)]
pub(crate) struct Team {
    /// Its share of the machine.
    pub(crate) limits: Limits,
    pub(crate) job: Job,
    /// Whether another process does the printing.
    pub(crate) is_silent: bool,
}

impl Team {
    #[cfg(feature = "mpi")]
    pub(crate) fn join() -> Result<Self, quarterturn_mpi::WorldError> {
        use quarterturn::search::Cluster;

        let world = quarterturn_mpi::World::new()?;
        let (limits, is_silent) = (world.limits(), world.member() > 0);
        Ok(Self { limits, job: Job::new().cluster(std::sync::Arc::new(world)), is_silent })
    }

    #[cfg(not(feature = "mpi"))]
    pub(crate) fn join() -> Result<Self, std::convert::Infallible> {
        Ok(Self::default())
    }
}
