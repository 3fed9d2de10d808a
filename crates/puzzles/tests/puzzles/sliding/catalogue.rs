//! A catalogue of the 8-puzzle, made as a user would.

use quarterturn_core::{Abstraction, Heuristic, SkipUndo};
use quarterturn_puzzles::grid::{Cell, Direction};
use quarterturn_puzzles::placement::{Pattern, Placement};
use quarterturn_puzzles::sliding::{Board, Goal, Manhattan, Sliding, Tiles};
use quarterturn_search::{Catalogue, Deals, Encoding, Enumeration, IdaStar, TableError};
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::size;

/// Some tiles, each of which is at home in the cell of its number.
struct Group {
    tiles: Vec<usize>,
    pattern: Pattern,
}

impl Abstraction<Sliding<Board>> for Group {
    type Image = Pattern;

    fn image(&self) -> &Pattern {
        &self.pattern
    }

    fn project(&self, board: &Board) -> Placement {
        let cell_of =
            |&tile| (0..9).map(Cell::new).find(|&cell| board.tile_at(cell).number() == tile);
        let cells: Vec<_> = self.tiles.iter().filter_map(cell_of).collect();
        self.pattern.place(&cells, board.blank()).unwrap()
    }
}

struct Ways {
    groups: Vec<Group>,
    deals: Vec<u64>,
}

impl Deals<Sliding<Board>> for Ways {
    type Part = Group;

    fn parts(&self) -> &[Group] {
        &self.groups
    }

    fn deals(&self) -> &[u64] {
        &self.deals
    }

    fn parts_moved(&self, parent: &Board, _: Direction, child: &Board) -> u64 {
        let tile = parent.tile_at(child.blank()).number();
        let bit =
            |(number, group): (usize, &Group)| u64::from(group.tiles.contains(&tile)) << number;
        self.groups.iter().enumerate().map(bit).sum()
    }
}

/// The deals are lists of the places of their groups among these.
fn catalogue(deals: &[&[usize]]) -> Result<Catalogue<Ways, 12>, TableError> {
    let lists = ["12", "34", "56", "78", "14", "25", "36", "58", "47", "125", "367", "48"];
    let group = |list: &str| {
        let tiles: Vec<_> = list.bytes().map(|digit| usize::from(digit - b'0')).collect();
        let homes: Vec<_> = tiles.iter().map(|&tile| Cell::new(tile as u32)).collect();
        Group { tiles, pattern: Pattern::new(size("3x3"), &homes, Cell::new(0)).unwrap() }
    };
    let deals = deals.iter().map(|deal| deal.iter().map(|place| 1 << place).sum()).collect();
    let ways = Ways { groups: lists.map(group).into(), deals };
    Catalogue::new(ways, |group| {
        Enumeration::blocks(&group.pattern).encoding(Encoding::OneBit).table()
    })
}

#[test]
fn a_catalogue_is_the_greatest_of_its_sums_and_changes_no_answer() {
    let deals: [&[usize]; 4] = [&[0, 1, 2, 3], &[4, 5, 6, 3], &[0, 6, 7, 8], &[9, 10, 11]];
    let (whole, singles) =
        (catalogue(&deals).unwrap(), deals.map(|deal| catalogue(&[deal]).unwrap()));
    let goal = Board::solved(size("3x3"), Goal::BlankFirst);
    let (puzzle, mut rng) = (Sliding::<Board>::new(&goal).unwrap(), StdRng::seed_from_u64(1));
    let search = IdaStar::new(&puzzle).pruner(SkipUndo);
    let (mut nodes, mut nodes_of_one) = (0, 0);
    for board in (0..30).map(|_| goal.random(&mut rng)) {
        let greatest = singles.iter().map(|single| single.estimate(&board)).max();
        assert_eq!(Some(whole.estimate(&board)), greatest);

        let (by_all, by_manhattan) =
            (search.clone().heuristic(&whole), search.clone().heuristic(Manhattan::new(&puzzle)));
        let found = by_all.solve(&board).unwrap();
        assert_eq!(found.moves(), by_manhattan.solve(&board).unwrap().moves());
        let counts = [by_all.count(&board), by_manhattan.count(&board)];
        let [counted, expected] = counts.map(|count| count.unwrap().solutions());
        assert_eq!(counted, expected);
        nodes += found.effort().nodes();
        nodes_of_one +=
            search.clone().heuristic(&singles[0]).solve(&board).unwrap().effort().nodes();
    }
    assert!(3 * nodes < 2 * nodes_of_one, "{nodes} nodes, and {nodes_of_one} with one deal");
}

#[test]
fn deals_that_a_catalogue_cannot_hold_are_refused() {
    assert!(matches!(catalogue(&[]), Err(TableError::Deals)));
    assert!(matches!(catalogue(&[&[0, 1, 2, 12]]), Err(TableError::Deals)));
}
