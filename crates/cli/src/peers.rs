//! The processes that were started with this one.

use std::sync::Arc;

use quarterturn::search::{Cluster, Limits};

/// The default is a process on its own.
#[derive(Default)]
pub(crate) struct Peers {
    /// This one's share of the machine.
    pub(crate) limits: Limits,
    pub(crate) cluster: Option<Arc<dyn Cluster>>,
}

impl Peers {
    #[cfg(feature = "mpi")]
    pub(crate) fn join() -> Result<Self, quarterturn_mpi::WorldError> {
        let world = quarterturn_mpi::World::new()?;
        Ok(Self { limits: world.limits(), cluster: Some(Arc::new(world)) })
    }

    #[cfg(not(feature = "mpi"))]
    pub(crate) fn join() -> Result<Self, std::convert::Infallible> {
        Ok(Self::default())
    }

    /// Whether another process does the printing.
    pub(crate) fn is_silent(&self) -> bool {
        self.cluster.as_ref().is_some_and(|cluster| cluster.member() > 0)
    }

    /// The first process that is not ready. All must ask, or those that are would wait for it.
    pub(crate) fn first_unready(&self, is_ready: bool) -> Option<usize> {
        let cluster = self.cluster.as_ref()?;
        let (word, mut all) = ([is_ready.into()], vec![Vec::new(); cluster.member_count()]);
        cluster.exchange(&vec![&word[..]; all.len()], &mut all).ok()?;
        all.iter().position(|words| *words == [0])
    }
}
