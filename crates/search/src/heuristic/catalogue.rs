//! The greatest of many sums of pattern databases, at little more than the cost of two.

use std::array::from_fn;
use std::sync::Arc;

use quarterturn_core::control::StopReason;
use quarterturn_core::{
    Abstraction, Cost, Heuristic, ListedGoals, Profile, Puzzle, Ranked, Reversible, SampledMove,
    Transition, UNREACHABLE,
};

use crate::bits::ones;
use crate::table::{DistanceTable, Entries, Suitability, TableError};

/// A set of parts is the bits of a word, and there are as many lanes for sums.
const MOST: usize = 64;

/// A node that follows few parts has at most this many, as a rule. They are copied in one piece.
const FEW: usize = 8;

type Image<P, T> = <<T as Deals<P>>::Part as Abstraction<P>>::Image;

/// Several ways to deal a puzzle's pieces into groups, for a [`Catalogue`]. Each deal is a
/// [`Partition`](quarterturn_core::Partition), and a group that is in several is listed once.
///
/// # Laws
///
/// A move changes the projections of the [parts that it moves](Self::parts_moved), and no others. Each deal has
/// exactly one of those.
pub trait Deals<P: Puzzle>: Sync {
    /// One group of pieces.
    type Part: Abstraction<P>;

    /// All the groups, of which there are at most 64.
    fn parts(&self) -> &[Self::Part];

    /// For each deal, a bit for each of its parts. There are at most 64 deals.
    fn deals(&self) -> &[u64];

    /// A bit for each part that moves when `mv` takes `parent` to `child`.
    fn parts_moved(&self, parent: &P::State, mv: P::Move, child: &P::State) -> u64;
}

/// The greatest of the sums of [pattern databases] that some [`Deals`] of up to `N` parts give. Each deal
/// misjudges other states, so the more there are, the fewer nodes a search takes (Holte, Felner, Newton,
/// Meshulam and Furcy, 2006). Clones share the tables.
///
/// Reading every table at every node would cost as much as that saves. But most nodes of IDA\* have nothing to
/// spare: some deal already takes all that the bound leaves. Below such a node only those deals are followed,
/// since any other must lose ground twice before it can cut anything. The 24-puzzle's 15 deals then read
/// little over two tables a node, in place of six. Other searches read them all, and are better served by [`Additive`](crate::Additive).
///
/// ```
/// use quarterturn::example::{Half, Lock, Turn};
/// use quarterturn::search::{Catalogue, Deals, Enumeration, IdaStar};
/// use quarterturn::Abstraction;
///
/// struct OneDeal;
///
/// impl Deals<Lock<6>> for OneDeal {
///     type Part = Half;
///
///     fn parts(&self) -> &[Half] {
///         &[Half::Low, Half::High]
///     }
///     fn deals(&self) -> &[u64] {
///         &[0b11]
///     }
///     fn parts_moved(&self, _: &u32, turn: Turn, _: &u32) -> u64 {
///         1 << (turn.wheel() / 3)
///     }
/// }
///
/// let halves = Catalogue::<_, 2>::new(OneDeal, |half| Enumeration::blocks(half.image()).table())?;
/// assert_eq!(IdaStar::new(&Lock::<6>).heuristic(halves).solve(&314_159)?.cost(), 15);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// [pattern databases]: quarterturn_core::glossary#pattern-database
#[derive(Clone, Debug)]
pub struct Catalogue<T, const N: usize> {
    deals: T,
    /// Slots beyond the last part repeat it.
    tables: [Arc<Entries>; N],
    /// For each part and each deal, all ones if it is in that deal. So a few vector operations change all sums.
    in_deals: Arc<[[u16; MOST]; N]>,
    suitabilities: [Suitability; N],
}

/// What is known of the parts that a node follows. The fields are in the order of use, since most nodes touch
/// only the first few hundred bytes.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
#[allow(unnameable_types, reason = "only engines hold a memo")]
#[repr(C)]
pub struct Followed<State, const N: usize> {
    /// A bit for each part that is followed, and for each of those that has just moved.
    followed: u64,
    moved: u64,
    /// No deal that is followed has a lower sum if it `is_narrowed`, and none has a higher one if not.
    level: Cost,
    is_narrowed: bool,
    /// The parts that are followed, in order and without gaps.
    parts: [Part<State>; N],
    /// The bit to read for each part that has moved, in order.
    pending: [u64; N],
    /// The sum of each deal, until it is narrowed.
    sums: [u16; MOST],
}

#[derive(Clone, Copy, Debug)]
struct Part<State> {
    projection: State,
    distance: u16,
}

/// Where part `number` is among those that are `followed`.
#[inline(always)]
fn place_of(number: usize, followed: u64) -> usize {
    (followed & !(u64::MAX << number)).count_ones() as usize
}

impl<T, const N: usize> Catalogue<T, N> {
    /// Calls `table` for each part, to build or fetch the table of that part's image.
    ///
    /// # Errors
    ///
    /// The first error from `table`, [`TableError::WrongImage`], [`TableError::PartCount`] or
    /// [`TableError::Deals`].
    pub fn new<P, M>(
        deals: T,
        mut table: impl FnMut(&T::Part) -> Result<DistanceTable<Image<P, T>, M>, TableError>,
    ) -> Result<Self, TableError>
    where
        P: Puzzle,
        T: Deals<P, Part: Abstraction<P, Image: Ranked + ListedGoals + Reversible>>,
    {
        const { assert!(N <= MOST, "a catalogue has at most 64 parts") };
        let (parts, sets) = (deals.parts(), deals.deals());
        if !(1..=N).contains(&parts.len()) {
            return Err(TableError::PartCount { parts: parts.len(), room: N });
        }
        let tables = parts.iter().map(|part| table(part)?.entries_for(part.image()));
        let tables = tables.collect::<Result<Vec<_>, TableError>>()?;
        let fits = |&set: &u64| {
            let depths = ones(set).map(|part| Some(tables.get(part)?.depth()));
            depths.sum::<Option<usize>>().is_some_and(|sum| sum < u16::MAX.into())
        };
        if !(1..=MOST).contains(&sets.len()) || !sets.iter().all(fits) {
            return Err(TableError::Deals);
        }
        let is_in =
            |part: usize, deal: usize| sets.get(deal).is_some_and(|set| set >> part & 1 == 1);
        Ok(Self {
            in_deals: Arc::new(from_fn(|part| {
                from_fn(|deal| u16::MAX * u16::from(is_in(part, deal)))
            })),
            tables: from_fn(|slot| Arc::clone(&tables[slot.min(tables.len() - 1)])),
            suitabilities: from_fn(|_| Suitability::default()),
            deals,
        })
    }

    /// Adds `change` to the sum of each deal that has `part`.
    #[inline(always)]
    fn add(&self, sums: &mut [u16; MOST], part: usize, change: u16) {
        for (sum, is_in) in sums.iter_mut().zip(&self.in_deals[part]) {
            *sum = sum.wrapping_add(change & is_in);
        }
    }

    /// Follows a move in each part that it belongs to, and asks for their entries.
    #[inline(always)]
    fn seek<P: Puzzle, State: Copy>(
        &self,
        memo: &mut Followed<State, N>,
        (parent, mv, child): (&P::State, P::Move, &P::State),
    ) where
        T: Deals<P, Part: Abstraction<P, Image: Ranked<State = State>>>,
    {
        let (parts, followed) = (self.deals.parts(), memo.followed);
        memo.moved = self.deals.parts_moved(parent, mv, child) & followed;
        for (pending, number) in memo.pending.iter_mut().zip(ones(memo.moved)) {
            let (part, projection) =
                (&parts[number], &mut memo.parts[place_of(number, followed)].projection);
            let after = part.follow(projection, parent, mv, child);
            (*pending, *projection) = (self.tables[number].seek(part.image().rank(&after)), after);
        }
    }
}

impl<State: Copy, const N: usize> Followed<State, N> {
    /// Takes from `parent` the parts of just those `deals` that have the greatest sum.
    #[inline(always)]
    fn narrow(&mut self, parent: &Self, deals: &[u64]) {
        let if_greatest =
            |(&set, &sum): (&u64, &u16)| if Cost::from(sum) == parent.level { set } else { 0 };
        self.followed =
            deals.iter().zip(&parent.sums).map(if_greatest).fold(0, |all, set| all | set);
        for (part, number) in self.parts.iter_mut().zip(ones(self.followed)) {
            *part = parent.parts[number];
        }
    }
}

impl<P, T, const N: usize> Heuristic<P> for Catalogue<T, N>
where
    P: Puzzle,
    T: Deals<P, Part: Abstraction<P, Image: Ranked<State: Copy>>>,
{
    type Memo = Followed<<Image<P, T> as Puzzle>::State, N>;

    fn start(&self, state: &P::State) -> (Self::Memo, Cost) {
        let (all, mut sums, mut is_solvable) = (self.deals.parts(), [0; MOST], true);
        let mut part = |number: usize| {
            let projection = all[number].project(state);
            let distance = self.tables[number].distance(all[number].image(), &projection);
            is_solvable &= distance != UNREACHABLE;
            self.add(&mut sums, number, distance as u16);
            Part { projection, distance: distance as u16 }
        };
        let parts = Vec::from_iter((0..all.len()).map(&mut part));
        let level =
            if is_solvable { sums.into_iter().fold(0, u16::max).into() } else { UNREACHABLE };
        let memo = Followed {
            followed: u64::MAX >> (MOST - all.len()),
            moved: 0,
            level,
            is_narrowed: false,
            parts: from_fn(|slot| parts[slot.min(parts.len() - 1)]),
            pending: [0; N],
            sums,
        };
        (memo, level)
    }

    #[inline(always)]
    fn advance(&self, memo: &mut Self::Memo, parent: &P::State, mv: P::Move, child: &P::State) {
        self.seek(memo, (parent, mv, child));
    }

    #[inline(always)]
    fn advance_stage(&self, _: usize, memo: &mut Self::Memo, step: Transition<P, Self::Memo>) {
        let Transition { parent_memo: before, parent, mv, child, allowance, .. } = step;
        (memo.followed, memo.level) = (before.followed, before.level);
        memo.is_narrowed = before.is_narrowed || before.level > allowance;
        if before.is_narrowed {
            let (few, count) = (FEW.min(N), before.followed.count_ones() as usize);
            memo.parts[..few].copy_from_slice(&before.parts[..few]);
            if count > few {
                memo.parts[few..count].copy_from_slice(&before.parts[few..count]);
            }
        } else if memo.is_narrowed {
            memo.narrow(before, self.deals.deals());
        } else {
            (memo.parts, memo.sums) = (before.parts, before.sums);
        }
        self.seek(memo, (parent, mv, child));
    }

    #[inline(always)]
    fn finish(&self, memo: &mut Self::Memo) -> Cost {
        let Followed { followed, moved, level, is_narrowed, parts, pending, sums } = memo;
        let changes = pending.iter().zip(ones(*moved)).map(
            #[inline(always)]
            |(&bit, number)| {
                let distance = &mut parts[place_of(number, *followed)].distance;
                let after = self.tables[number].beside(bit, *distance);
                (number, i32::from(after) - i32::from(std::mem::replace(distance, after)))
            },
        );
        if *is_narrowed {
            // Each deal has one part that moved, so its sum changes as that does.
            let (mut least, mut greatest) = (i32::MAX, i32::MIN);
            for (_, change) in changes {
                (least, greatest) = (least.min(change), greatest.max(change));
            }
            let estimate = level.saturating_add_signed(greatest);
            *level = level.saturating_add_signed(least.min(greatest));
            return estimate;
        }
        let mut changed = *sums;
        for (number, change) in changes {
            self.add(&mut changed, number, change as u16);
        }
        (*sums, *level) = (changed, changed.into_iter().fold(0, u16::max).into());
        *level
    }

    #[inline(always)]
    fn profile(&self) -> Profile {
        Profile::TABLES
    }

    fn check(&self, sample: &[SampledMove<P>]) -> Result<(), StopReason> {
        for (slot, part) in self.deals.parts().iter().enumerate() {
            let project = |state: &P::State| part.project(state);
            self.suitabilities[slot].check(&self.tables[slot], part.image(), &project, sample)?;
        }
        Ok(())
    }
}
