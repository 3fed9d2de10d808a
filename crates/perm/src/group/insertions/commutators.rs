//! Writing a 3-cycle as a setup and a commutator.

use std::iter::successors;
use std::sync::OnceLock;

use quarterturn_core::Cost;
use quarterturn_core::control::Stopped;

use super::arrows::arrows;
use super::board::Board;
use super::discovery::find_cycles;
use super::factor::{Variant, variants};
use super::found::{Cycle, Wanted};
use super::orbit::Triple;
use super::setups::{OrbitMoves, Setups};
use super::stage::room;
use super::turns::{Turns, Word};
use crate::budget::Budget;
use crate::group::row::{self, Point};
use crate::{GroupError, Perm};

/// Powers of generators.
type Powers = Vec<(usize, i64)>;

/// The commutators of a group in which each generator and each inverse costs 1.
pub(in crate::group) struct Commutators {
    degree: usize,
    turns: Turns,
    board: Board,
    /// For each orbit, once it has been asked about.
    tables: Vec<OnceLock<Option<Table>>>,
}

struct Table {
    cycles: Vec<Cycle>,
    /// What each of the 3-cycles that the setups lead to is made of.
    forms: Vec<Form>,
    setups: Setups,
}

struct Form {
    triple: Triple,
    cost: u32,
    /// The place of its commutator among the cycles, and whether that is backwards.
    cycle: usize,
    is_inverse: bool,
    /// The turns that were moved from its front to its end.
    moved: Word,
}

impl std::fmt::Debug for Commutators {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Commutators({} orbits)", self.tables.len())
    }
}

impl Commutators {
    pub(in crate::group) fn new(
        generators: &[Perm],
        degree: usize,
        budget: &Budget,
    ) -> Result<Self, GroupError> {
        let cost = |_, power: i64| power.unsigned_abs().try_into().unwrap_or(Cost::MAX);
        let (turns, rows) = Turns::new(generators, degree, &cost, budget)?;
        let board = Board::new(&turns, &rows, &Vec::from_iter(0..degree), budget)?;
        Ok(Self {
            degree,
            turns,
            tables: board.orbits.iter().map(|_| OnceLock::new()).collect(),
            board,
        })
    }

    /// The setup and the two halves, for a `member` of the group.
    pub(in crate::group) fn find(
        &self,
        member: &Perm,
        budget: &Budget,
    ) -> Result<[Powers; 3], GroupError> {
        let (orbit, triple) =
            self.triple(member)?.ok_or_else(|| GroupError::NotAThreeCycle(member.clone()))?;
        let table = match self.tables[orbit].get() {
            Some(table) => table,
            None => {
                let table = self.table(orbit, &budget.holding(self.board.bytes())?)?;
                self.tables[orbit].get_or_init(|| table)
            }
        };
        let none = || GroupError::NoCommutator(member.clone());
        let Table { cycles, forms, setups } = table.as_ref().ok_or_else(none)?;
        let (setup, form) = setups
            .find(&self.turns, triple, budget)
            .map_err(|it| if it == GroupError::WordsTooLong { none() } else { it })?;
        let Form { cycle, is_inverse, ref moved, .. } = forms[form];
        let [a, b] = cycles[cycle].halves.as_ref().expect("only commutators were wanted");
        let setup = self.turns.joined([&setup[..], &self.turns.inverse(moved)]);
        let [a, b] = if is_inverse { [b, a] } else { [a, b] };
        let parts = least_setup(&self.turns, [setup, a.clone(), b.clone()]);
        Ok(parts.map(|word| word.iter().map(|&id| self.turns[id].name).collect()))
    }

    /// The orbit whose pieces `member` cycles, and how, if it does just that to three.
    fn triple(&self, member: &Perm) -> Result<Option<(usize, Triple)>, GroupError> {
        // In the inverse, each point has come from its image under the member.
        let images = self.board.colours(&Vec::from_iter(
            row::from_perm(member, self.degree).into_iter().map(usize::from),
        ))?;
        let moved = arrows(&images);
        let Some(&[a, b]) = moved.first() else { return Ok(None) };
        let (number, c) = (self.board.orbit_of[usize::from(a)], images[usize::from(b)]);
        let orbit = &self.board.orbits[number];
        let triple = [a, b, c].map(|point| point - orbit.points.start as Point);
        let is_cycle = images[usize::from(c)] == a
            && moved.len() == 3 * orbit.twists.count
            && orbit.twists.piece(triple[0]) != orbit.twists.piece(triple[1]);
        Ok(is_cycle.then_some((number, triple)))
    }

    fn table(&self, orbit: usize, budget: &Budget) -> Result<Option<Table>, Stopped> {
        let (turns, room) = (&self.turns, room(1, budget.limits()));
        let cycles = find_cycles(turns, &self.board, Wanted::CommutatorsOf(orbit), budget)?
            .swap_remove(orbit);
        let (moves, mut forms, mut letters) =
            (OrbitMoves::new(turns, &self.board, orbit), Vec::new(), 0);
        for (cycle, own) in cycles.iter().enumerate() {
            budget.spend(own.word.len().pow(2))?;
            variants(turns, &moves, own, |Variant { word, triple, is_inverse, moved }| {
                if moved.is_empty() || letters < room.letters {
                    letters += word.len();
                    let cost = turns.cost(word).try_into().unwrap_or(u32::MAX);
                    forms.push(Form { triple, cost, cycle, is_inverse, moved: moved.to_vec() });
                }
            });
        }
        // Of two that cost the same the table keeps the first, and one with no setup is the easier to read.
        forms.sort_by_key(|form| form.moved.len());
        let setups = Setups::new(
            turns,
            moves,
            forms.iter().map(|form| (form.triple, form.cost)),
            room.entries,
            budget,
        )?;
        Ok(Some(Table { cycles, forms, setups }).filter(|table| !table.forms.is_empty()))
    }
}

/// The same setup and halves, in the form that has the cheapest setup. `[A, B]` is both `[A: [B, A⁻¹]]` and
/// `[B: [B⁻¹, A]]`, and four steps either way lead back to the same halves.
fn least_setup(turns: &Turns, parts: [Word; 3]) -> [Word; 3] {
    let forward = |[setup, a, b]: &[Word; 3]| {
        Some([turns.joined([&setup[..], a]), b.clone(), turns.inverse(a)])
    };
    let backward = |[setup, a, b]: &[Word; 3]| {
        Some([turns.joined([&setup[..], b]), turns.inverse(b), a.clone()])
    };
    let forms = successors(Some(parts.clone()), forward)
        .take(5)
        .chain(successors(Some(parts), backward).take(5));
    forms.min_by_key(|[setup, ..]| turns.cost(setup)).expect("there are ten")
}
