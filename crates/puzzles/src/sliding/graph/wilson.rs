//! The group of a graph puzzle by theorem.

use quarterturn_perm::BigUint;

use super::Graph;
use super::parts::Part;
use crate::grid::Cell;

/// What a 2-connected graph's puzzle can do to the `n` tiles while the blank returns home (R. M.
/// Wilson, *Graph puzzles, homotopy, and the alternating group*, 1974).
///
/// ```
/// use quarterturn::sliding::{Graph, Wilson};
///
/// let fifteen = Graph::grid("4x4".parse()?)?;
/// assert_eq!(fifteen.wilson(), Some(Wilson::Alternating));
/// assert_eq!(Wilson::Alternating.order(15), 653_837_184_000u64.into());
/// assert_eq!(Graph::exceptional().wilson(), Some(Wilson::Exceptional));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Wilson {
    /// The graph is a ring, and the tiles can only go round it.
    Cyclic,
    /// The graph is [`Graph::exceptional`], and the group is PGL(2,5), a sixth of all permutations.
    Exceptional,
    /// Any other graph with no cycle of odd length has the even permutations.
    Alternating,
    /// The rest have every permutation.
    Symmetric,
}

impl Wilson {
    /// The order of the group with this many tiles.
    pub fn order(self, tiles: u16) -> BigUint {
        match self {
            Self::Cyclic => tiles.into(),
            Self::Exceptional => 120u8.into(),
            Self::Alternating => (3..=tiles).product(),
            Self::Symmetric => (2..=tiles).product(),
        }
    }
}

impl Part {
    /// A round has one cell fewer than its cycle. A part without rounds counts as a ring of one
    /// tile.
    pub(super) fn class(&self) -> Wilson {
        let lengths: Vec<_> = self.rounds.iter().map(|round| round.len() + 1).collect();
        match lengths[..] {
            [] | [_] => Wilson::Cyclic,
            // Seven cells in two cycles have a third, and the three lengths add up to 16.
            [5, 5 | 6] | [6, 5] if self.cells.len() == 6 => Wilson::Exceptional,
            _ if lengths.iter().all(|length| length % 2 == 0) => Wilson::Alternating,
            _ => Wilson::Symmetric,
        }
    }
}

impl Graph {
    /// The graph's class in Wilson's theorem, if it is 2-connected: it has at least three cells,
    /// and stays in one piece when any one is taken away.
    pub fn wilson(&self) -> Option<Wilson> {
        match &self.parts(Cell(0))[..] {
            [whole] if !whole.rounds.is_empty() => Some(whole.class()),
            _ => None,
        }
    }
}
