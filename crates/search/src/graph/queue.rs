//! The open list of a best-first search.

use std::collections::BTreeMap;

use quarterturn_core::Cost;

/// What orders the open list: first the one, and then the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Priority {
    pub(super) total: Cost,
    pub(super) estimate: Cost,
}

/// Totals and estimates below this have their buckets in an array.
const SMALL: Cost = 256;

/// Entries with the least priority come out first, and of those the newest.
pub(super) struct Queue<Entry> {
    /// By total and estimate. Every total here is below every one in `large`.
    small: Vec<Vec<Vec<Entry>>>,
    /// No bucket of `small` before this has entries.
    least: Priority,
    large: BTreeMap<Priority, Vec<Entry>>,
    len: usize,
}

impl<Entry> Queue<Entry> {
    pub(super) fn new() -> Self {
        let least = Priority { total: SMALL, estimate: 0 };
        Self { small: Vec::new(), least, large: BTreeMap::new(), len: 0 }
    }

    /// About how much memory it holds, with the slack of growing buckets.
    pub(super) fn bytes(&self) -> u64 {
        (self.len * size_of::<Entry>() * 3 / 2 + self.large.len() * 4 * size_of::<(Entry, usize)>())
            as u64
    }

    #[inline(always)]
    pub(super) fn push(&mut self, priority: Priority, entry: Entry) {
        self.len += 1;
        if priority.total >= SMALL {
            return self.large.entry(priority).or_default().push(entry);
        }
        let (total, estimate) = (priority.total as usize, priority.estimate.min(SMALL) as usize);
        if self.small.get(total).is_none_or(|row| row.len() <= estimate) {
            self.add_bucket(total, estimate);
        }
        self.small[total][estimate].push(entry);
        self.least = self.least.min(Priority { estimate: estimate as Cost, ..priority });
    }

    #[cold]
    fn add_bucket(&mut self, total: usize, estimate: usize) {
        self.small.resize_with(self.small.len().max(total + 1), Vec::new);
        self.small[total].resize_with(estimate + 1, Vec::new);
    }

    /// The least priority that an entry has.
    #[inline]
    pub(super) fn least(&mut self) -> Option<Priority> {
        while let Some(row) = self.small.get_mut(self.least.total as usize) {
            match row.get(self.least.estimate as usize) {
                Some(bucket) if bucket.is_empty() => self.least.estimate += 1,
                Some(_) => return Some(self.least),
                None => {
                    *row = Vec::new();
                    self.least = Priority { total: self.least.total + 1, estimate: 0 };
                }
            }
        }
        self.large.keys().next().copied()
    }

    /// Moves to `taken` up to `most` entries that share the least priority, and returns it.
    #[inline]
    pub(super) fn take(&mut self, most: usize, taken: &mut Vec<Entry>) -> Option<Priority> {
        let priority = self.least()?;
        let bucket = match self.large.get_mut(&priority) {
            Some(bucket) => bucket,
            None => &mut self.small[priority.total as usize][priority.estimate as usize],
        };
        let count = most.min(bucket.len());
        taken.extend(bucket.drain(bucket.len() - count..).rev());
        if bucket.is_empty() {
            self.large.remove(&priority);
        }
        self.len -= count;
        Some(priority)
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.small.iter().flatten().chain(self.large.values()).flatten()
    }
}
