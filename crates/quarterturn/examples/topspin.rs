//! TopSpin as a puzzle of your own: law checks, a saved pattern database and optimal solutions.

use std::array::from_fn;

use quarterturn::laws::Laws;
use quarterturn::perm::PartialPerms;
use quarterturn::rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};
use quarterturn::search::{Automaton, Bidirectional, Enumeration, IdaStar};
use quarterturn::search::{Limits, Max, PatternDatabase};
use quarterturn::{Fingerprint, FnAbstraction, ListedGoals, Puzzle, Ranked, Reversible, UnitCost};

const RING: u8 = 12;
const TURNSTILE: u8 = 4;

/// `TOKENS` tokens on the ring, to be put in order from any place. With fewer, it is a pattern.
#[derive(Clone)]
struct TopSpin<const TOKENS: usize>;

impl<const TOKENS: usize> Puzzle for TopSpin<TOKENS> {
    /// The place of each token.
    type State = [u8; TOKENS];
    /// The first of the places that are reversed. Sliding the ring is free.
    type Move = u8;

    fn moves(&self, _: &Self::State) -> impl Iterator<Item = u8> {
        0..RING
    }

    fn apply(&self, places: &Self::State, first: u8) -> Self::State {
        places.map(|place| match (place + RING - first) % RING {
            offset @ ..TURNSTILE => (first + TURNSTILE - 1 - offset) % RING,
            _ => place,
        })
    }

    fn is_goal(&self, places: &Self::State) -> bool {
        places.windows(2).all(|pair| pair[1] == (pair[0] + 1) % RING)
    }
}

impl<const TOKENS: usize> Reversible for TopSpin<TOKENS> {
    fn inverse(&self, _: &Self::State, first: u8) -> u8 {
        first
    }
}

impl<const TOKENS: usize> ListedGoals for TopSpin<TOKENS> {
    fn goals(&self) -> impl Iterator<Item = Self::State> {
        (0..RING).map(|first| from_fn(|token| (first + token as u8) % RING))
    }
}

impl<const TOKENS: usize> TopSpin<TOKENS> {
    fn ways(&self) -> PartialPerms {
        PartialPerms::new(TOKENS, RING.into()).expect("the tokens fit the ring")
    }
}

impl<const TOKENS: usize> Ranked for TopSpin<TOKENS> {
    fn rank_count(&self) -> u64 {
        self.ways().count()
    }

    fn rank(&self, places: &Self::State) -> u64 {
        self.ways().rank(places)
    }

    fn unrank(&self, rank: u64) -> Self::State {
        let mut places = self.ways().unrank(rank);
        from_fn(|_| places.next().unwrap_or(0))
    }
}

impl<const TOKENS: usize> Fingerprint for TopSpin<TOKENS> {
    fn fingerprint(&self) -> String {
        format!("topspin ring {RING} turnstile {TURNSTILE} tokens {TOKENS}")
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (puzzle, pattern) = (TopSpin::<12>, TopSpin::<6>);
    let solved: [u8; 12] = from_fn(|token| token as u8);
    let six_from = |first: usize| {
        FnAbstraction::new(TopSpin::<6>, move |places: &[u8; 12]| from_fn(|i| places[first + i]))
    };
    let laws = Laws::new(&puzzle, solved);
    laws.puzzle()?.reversible()?.listed_goals()?.abstraction(&six_from(6))?;
    Laws::new(&pattern, [0, 1, 2, 3, 4, 5]).listed_goals()?.ranked()?;

    let folder = tempfile::tempdir()?;
    let path = folder.path().join("topspin.qtt");
    Enumeration::ranked(&pattern).table()?.save(&path)?;
    let table = Enumeration::ranked(&pattern).load(&path)?;
    assert_eq!(table.layer_counts().iter().sum::<u64>(), (7..=12).product());
    println!("pattern layers: {:?}", table.layer_counts());

    // One table serves any six consecutive tokens.
    let database = |first| PatternDatabase::new(six_from(first), &table);
    let heuristic = Max::new([database(0)?, database(3)?, database(6)?]);
    let pruner = Automaton::learn(&puzzle, &solved, |_| 0, 4, &Limits::new())?;
    laws.heuristic(&heuristic, &UnitCost)?.pruner(&pruner)?;

    let search = IdaStar::new(&puzzle).heuristic(heuristic).pruner(pruner);
    let mut rng = StdRng::seed_from_u64(1);
    let mut total = 0;
    for instance in 0..100 {
        let mut start = solved;
        start.shuffle(&mut rng);
        let solution = search.solve(&start)?;
        total += solution.cost();
        if instance < 5 {
            assert_eq!(solution.cost(), Bidirectional::new(&puzzle).solve(&start)?.cost());
        }
        assert!(puzzle.is_goal(&puzzle.replay(&start, solution.into_moves())?));
    }
    println!("100 instances solved in {total} moves");
    Ok(())
}
