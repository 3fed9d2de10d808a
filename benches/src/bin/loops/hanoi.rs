//! The Towers of Hanoi with four pegs and 15 discs, by A* with tables of 13 and 2 discs.

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;
use quarterturn::search::{AStar, Enumeration, Limits, PatternDatabase, Sum};
use quarterturn::{FnAbstraction, ListedGoals, Puzzle, Ranked, Reversible};
use quarterturn_benches::one_thread;

/// This many discs. A state has two bits for the peg of each, from the smallest up.
#[derive(Clone, Copy)]
struct Hanoi(u32);

/// A disc, and the bits by which its peg changes.
type Lift = (u8, u8);

impl Puzzle for Hanoi {
    type State = u32;
    type Move = Lift;

    #[inline(always)]
    fn moves(&self, &pegs: &u32) -> impl Iterator<Item = Lift> {
        let discs = 0x5555_5555 >> (32 - 2 * self.0);
        let tops = [0, 0x5555_5555, 0xaaaa_aaaa, u32::MAX].map(|peg: u32| {
            let differing = pegs ^ peg;
            (!(differing | differing >> 1) & discs).trailing_zeros() as u8 / 2
        });
        let pairs = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];
        let lift = move |(a, b): (usize, usize)| (tops[a].min(tops[b]), (a ^ b) as u8);
        pairs.into_iter().map(lift).filter(|&(disc, _)| disc < 16)
    }

    #[inline(always)]
    fn apply(&self, pegs: &u32, (disc, change): Lift) -> u32 {
        pegs ^ u32::from(change) << (2 * disc)
    }

    fn is_goal(&self, &pegs: &u32) -> bool {
        pegs == 0
    }
}

impl Reversible for Hanoi {
    fn inverse(&self, _: &u32, lift: Lift) -> Lift {
        lift
    }
}

impl ListedGoals for Hanoi {
    fn goals(&self) -> impl Iterator<Item = u32> {
        std::iter::once(0)
    }
}

impl Ranked for Hanoi {
    fn rank_count(&self) -> u64 {
        1 << (2 * self.0)
    }

    fn rank(&self, &pegs: &u32) -> u64 {
        pegs.into()
    }

    fn unrank(&self, rank: u64) -> u32 {
        rank as u32
    }
}

/// Buckets by total and by estimate, and a map from each state to its cost and its last move.
fn by_hand(start: u32, large: &[u8], small: &[u8]) -> u32 {
    let estimate = |pegs: u32| usize::from(large[pegs as usize >> 4] + small[pegs as usize & 15]);
    let mut best = HashMap::<u32, (u8, Lift), foldhash::fast::RandomState>::default();
    let mut buckets = vec![vec![Vec::new(); 256]; 256];
    best.insert(start, (0, (0, 0)));
    buckets[estimate(start)][estimate(start)].push(start);
    for total in estimate(start).. {
        let mut least = 0;
        while least <= total {
            let Some(pegs) = buckets[total][least].pop() else {
                least += 1;
                continue;
            };
            let cost = (total - least) as u8;
            if pegs == 0 {
                return cost.into();
            } else if best[&pegs].0 < cost {
                continue;
            }
            for lift in Hanoi(15).moves(&pegs) {
                let child = Hanoi(15).apply(&pegs, lift);
                match best.entry(child) {
                    Entry::Occupied(known) if known.get().0 <= cost + 1 => continue,
                    entry => entry.insert((cost + 1, lift)),
                };
                let (left, sum) = (estimate(child), usize::from(cost) + 1);
                buckets[sum + left][left].push(child);
                if sum + left == total {
                    least = least.min(left);
                }
            }
        }
    }
    unreachable!("the totals never run out")
}

pub fn run() {
    let table = |discs| Enumeration::ranked(&Hanoi(discs)).limits(Limits::new()).table().unwrap();
    let (large, small) = (table(13), table(2));
    let bytes = |discs: u32, distance: &dyn Fn(&u32) -> Option<u32>| -> Vec<u8> {
        (0..1 << (2 * discs)).map(|pegs| distance(&pegs).unwrap() as u8).collect()
    };
    let plain = [bytes(13, &|pegs| large.distance(pegs)), bytes(2, &|pegs| small.distance(pegs))];
    let heuristic = Sum::new((
        PatternDatabase::new(FnAbstraction::new(Hanoi(13), |pegs: &u32| pegs >> 4), &large)
            .unwrap(),
        PatternDatabase::new(FnAbstraction::new(Hanoi(2), |pegs: &u32| pegs & 15), &small).unwrap(),
    ));
    let (search, start) =
        (AStar::new(&Hanoi(15)).heuristic(heuristic).limits(one_thread()), (1 << 30) - 1);
    crate::compare(
        "Hanoi, 15 discs on 4 pegs",
        || search.solve(&start).unwrap().cost(),
        || by_hand(start, &plain[0], &plain[1]),
    );
}
