//! Foretelling what a wider perimeter will take, from the layers that are known.

use quarterturn_core::Cost;

/// With the most bits for each key, one state in 200 outside is taken to be inside. With the fewest
/// it is one in ten, which is still better than a layer less.
const MOST_BITS: f64 = 16.0;
const FEWEST_BITS: f64 = 5.0;

/// The filters hold the outermost layers: at least this many, and all if they have few keys in all.
const FEWEST_FILTERS: usize = 24;
const FEW_KEYS: f64 = 4e6;

/// Keeping a state exactly costs about as much as this many nodes that are only hashed.
pub(super) const KEPT_COST: f64 = 6.0;

/// No perimeter goes more layers than this beyond those that are kept exactly.
const MOST_WALKED: Cost = 24;

#[derive(Clone, Copy)]
pub(super) struct RimFacts {
    /// How many different keys the last kept layer has for each of its states. Farther out it is fewer.
    pub(super) keys_per_state: f64,
    /// How many children's keys take as long as a node.
    pub(super) keys_per_node: f64,
}

pub(super) struct Forecast {
    /// The sizes of the layers that are kept exactly.
    pub(super) kept: Vec<f64>,
    /// The moves of a state, and how many times as many sequences the pruner lets by for each move
    /// more.
    pub(super) moves: f64,
    pub(super) branching: f64,
    /// Whether the pruner knows the move to a kept state, and so acts on the walk's first move too.
    pub(super) is_pruned_at_once: bool,
    pub(super) states_per_key: f64,
    pub(super) rim: Option<RimFacts>,
    /// The bytes that the filters may take.
    pub(super) room: f64,
}

impl Forecast {
    pub(super) fn depth(&self) -> Cost {
        self.kept.len() as Cost - 1
    }

    pub(super) fn last(&self) -> f64 {
        self.kept[self.kept.len() - 1]
    }

    /// How many times as large each further layer is.
    pub(super) fn growth(&self) -> f64 {
        match self.kept[..] {
            // Large and small steps may take turns.
            [_, _, _, .., before, _, last] => (last / before).sqrt(),
            [.., before, last] => last / before,
            _ => self.moves,
        }
    }

    /// The nodes of the walk from the last kept layer out to `radius`.
    pub(super) fn walk(&self, radius: Cost) -> f64 {
        let last_level = radius.saturating_sub(self.depth()) as i32 - 1;
        let nodes = |level: i32| {
            let rim = self.rim.filter(|_| level == last_level);
            self.branching.powi(level) / rim.map_or(1.0, |rim| rim.keys_per_node)
        };
        let first_moves = if self.is_pruned_at_once { self.branching } else { self.moves };
        self.last() * first_moves * (0..=last_level).map(nodes).sum::<f64>()
    }

    /// The cost of the whole perimeter, in nodes.
    pub(super) fn work(&self, radius: Cost) -> f64 {
        let expanded = self.kept.iter().sum::<f64>() - self.last();
        expanded * self.moves * KEPT_COST + self.walk(radius)
    }

    /// The keys of each filter, from the outermost in. Each holds all the layers within it.
    fn keys(&self, radius: Cost) -> Vec<f64> {
        let foretold = (1..).map(|level| self.last() * self.growth().powi(level));
        let layers = self.kept.iter().copied().chain(foretold).take(radius as usize + 1);
        let add = |within: &mut f64, layer: f64| {
            *within += layer / self.states_per_key;
            Some(*within)
        };
        let mut keys: Vec<_> = layers.scan(0.0, add).collect();
        keys.reverse();
        if let Some(rim) = self.rim {
            keys[0] *= self.states_per_key * rim.keys_per_state;
        }
        keys.truncate(FEWEST_FILTERS.max((FEW_KEYS / keys[0].max(1.0)) as usize));
        keys
    }

    pub(super) fn fits(&self, radius: Cost) -> bool {
        self.keys(radius).iter().sum::<f64>() * FEWEST_BITS / 8.0 <= self.room
    }

    /// The words of each filter, from the outermost in.
    pub(super) fn words(&self, radius: Cost) -> Vec<u64> {
        let keys = self.keys(radius);
        // In whole bits, so that nearly equal budgets come to one table in a cache.
        let bits =
            (self.room * 8.0 / keys.iter().sum::<f64>()).floor().clamp(FEWEST_BITS, MOST_BITS);
        keys.iter().map(|keys| (keys * bits / 64.0) as u64 + 1).collect()
    }

    /// The radii beyond the kept layers that fit the memory.
    pub(super) fn radii(&self) -> impl Iterator<Item = Cost> {
        (self.depth() + 1..=self.depth() + MOST_WALKED).take_while(|&radius| self.fits(radius))
    }
}
