//! A graph puzzle's group, with its elements as moves.

use quarterturn_perm::{Group, GroupError, Perm};

use super::Graph;
use crate::grid::Cell;

impl Graph {
    /// The permutations of the cells that moves can make while the blank leaves `home` and returns.
    /// Point `i`, counted from 0, is the cell with index `i`. It is computed from generators, one
    /// for each independent cycle, so it checks [`wilson`](Self::wilson) and holds for every graph.
    /// That of a board is its [`grid`](Self::grid)'s.
    ///
    /// ```
    /// use quarterturn::grid::Cell;
    /// use quarterturn::sliding::Graph;
    ///
    /// let (graph, home) = (Graph::exceptional(), Cell::new(0));
    /// let group = graph.group(home)?;
    /// assert_eq!(Vec::from_iter(group.composition_factors()?.iter().map(|it| it.name())), ["C2", "A5"]);
    ///
    /// let element = group.sylow_subgroup(5)?.generators()[0].clone();
    /// let moves = graph.moves(home, &element)?;
    /// assert_eq!(graph.permutation(home, &moves), Some(element));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GroupError`] if that passes the limits of [`Group`].
    pub fn group(&self, home: Cell) -> Result<Group, GroupError> {
        let generator = |round: Vec<Cell>| {
            let cycle: Vec<_> = round.into_iter().map(Cell::index).collect();
            Perm::from_cycles_zero_based([cycle]).expect("a round meets no cell twice")
        };
        Group::builder(self.rounds(home).into_iter().map(generator))
            .degree(self.cell_count())
            .build()
    }

    /// Where the tile in each cell goes, when the blank leaves `home` and visits the cells of `moves`. It is
    /// `None` if one of those is no neighbour of the one before, or the last is not `home`.
    pub fn permutation(&self, home: Cell, moves: &[Cell]) -> Option<Perm> {
        let (mut sources, mut blank) = (Vec::from_iter(0..self.cell_count()), home);
        for &next in moves {
            self.neighbours(blank)
                .contains(&next)
                .then(|| sources.swap(blank.index(), next.index()))?;
            blank = next;
        }
        Some(Perm::from_images_zero_based(sources).ok()?.inverse()).filter(|_| blank == home)
    }

    /// Some moves whose [`permutation`](Self::permutation) is `element`. They are not the fewest.
    ///
    /// # Errors
    ///
    /// As for [`group`](Self::group) and [`Words::word`](quarterturn_perm::Words::word).
    pub fn moves(&self, home: Cell, element: &Perm) -> Result<Vec<Cell>, GroupError> {
        let (rounds, ways) = (self.rounds(home), self.ways_to(home));
        let nearer =
            |&cell: &Cell| ways[cell.index()].filter(|_| cell != home).map(|(_, next)| next);
        let mut visited = vec![home];
        for letter in self.group(home)?.words()?.without_chain().word(element)? {
            let mut round = rounds[letter.index()].clone();
            let way_home = Vec::from_iter(std::iter::successors(nearer(&round[0]), nearer));
            // The tiles go the other way than the blank.
            if !letter.is_inverse() {
                round.reverse();
            }
            for &cell in way_home.iter().rev().skip(1).chain(&round).chain(&way_home) {
                match visited[..] {
                    [.., before, _] if before == cell => drop(visited.pop()),
                    _ => visited.push(cell),
                }
            }
        }
        Ok(visited.split_off(1))
    }
}
