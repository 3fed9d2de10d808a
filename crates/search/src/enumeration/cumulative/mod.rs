//! Counting layers by blocks, in as little as one bit for each state up to symmetry.
//!
//! A bitmap holds every state within the current distance, not just the last layer. A step reads
//! one bitmap and grows another by all that is a move away, and the layer's size is the growth. If
//! blocks have a parity, one bitmap has the even blocks and the other the odd ones. Otherwise both
//! have all, and are said to be *doubled*.
//!
//! A *member* is a process of the cluster. It grows its blocks in *rounds*, before each of which it
//! fetches the others' blocks that it will read. Its threads share a round out in *runs*.

mod graph;
mod growth;
mod mail;
mod round;
mod side;

use quarterturn_core::control::{StopReason, Stopped};
use quarterturn_core::{AnyBlocks, Cost};

use self::graph::Kept;
use self::growth::{Growth, orbit_len};
use self::mail::Mail;
use self::round::{Round, round_len};
use self::side::{Directory, Side};
use super::bitmap::Shape;
use super::shuffle::Shuffles;
use crate::file::{Reader, Writer};
use crate::layers::{Estimate, FARTHEST, Layer, LayersError, Stepper, Team};

pub(super) struct Cumulative<'a> {
    graph: AnyBlocks<'a>,
    shape: Shape,
    team: Team<'a>,
    shuffles: Shuffles,
    /// One for each side, or one for both.
    directories: Vec<Directory>,
    /// The layers at even depths grow the first, and the others the second.
    sides: [Side; 2],
    mail: Mail,
}

/// What a member needs, on the assumption that no block is its own image.
pub(super) fn estimate(graph: AnyBlocks, shape: Shape, members: usize, threads: usize) -> Estimate {
    let kept = shape.blocks.div_ceil(1 + graph.symmetries(0).len() as u64);
    let copies = if graph.is_odd(0).is_some() { 1 } else { 2 };
    let (slots, words) = (kept.div_ceil(members as u64), shape.block_words() as u64);
    let stored = slots.saturating_mul(8 * (1 + words + words.div_ceil(64)));
    Estimate {
        memory: memory(graph, shape, slots.saturating_mul(copies), members, threads),
        disk: stored.saturating_mul(2),
    }
}

/// A number that changes with how the bitmaps are laid out, which a checkpoint depends on.
pub(super) fn layout(graph: AnyBlocks, shape: Shape) -> u64 {
    shape.blocks << 16
        ^ (graph.symmetries(0).len() as u64) << 1
        ^ u64::from(graph.is_odd(0).is_some())
}

/// The bytes of a member that has `slots` blocks in its two bitmaps.
fn memory(graph: AnyBlocks, shape: Shape, slots: u64, members: usize, threads: usize) -> u64 {
    let block = shape.block_words() as u64 * 8;
    let round = if members > 1 { slots.min(round_len(shape, members, threads) as u64) } else { 0 };
    // The first block's links stand for those of all. Each may be fetched, and as many served.
    let mut links = Vec::new();
    graph.links(0, &mut links);
    let blocks = slots.saturating_add(2 * links.len().max(4) as u64 * round + 4 * threads as u64);
    let shuffles = Shuffles::bytes(graph.shuffle_count(), shape.block_len);
    blocks
        .saturating_mul(block + 8)
        .saturating_add(2 * Kept::bytes(shape.blocks))
        .saturating_add(shuffles)
}

impl<'a> Cumulative<'a> {
    pub(super) fn new(graph: AnyBlocks<'a>, shape: Shape, team: Team<'a>) -> Result<Self, Stopped> {
        let (monitor, threads) = (team.monitor, team.monitor.limits().thread_count());
        let parities =
            if graph.is_odd(0).is_some() { &[Some(false), Some(true)][..] } else { &[None] };
        let directory = |&parity| {
            Kept::new(graph, shape.blocks, parity, monitor).map(|kept| Directory::new(kept, team))
        };
        let directories = parities.iter().map(directory).collect::<Result<Vec<_>, _>>()?;
        let [even, odd] = [&directories[0], &directories[directories.len() - 1]];
        monitor.afford(memory(graph, shape, even.stretch + odd.stretch, team.size, threads))?;
        let image = |shuffle, index| graph.shuffle(shuffle, index);
        let shuffles = Shuffles::compile(graph.shuffle_count(), shape.block_len, &image, monitor)?;
        let sides = [Side::new(even, shape, team)?, Side::new(odd, shape, team)?];
        Ok(Self { graph, shape, team, shuffles, directories, sides, mail: Mail::default() })
    }

    fn is_doubled(&self) -> bool {
        self.directories.len() == 1
    }

    fn add_goals(&mut self) -> Result<Layer, Stopped> {
        let (mut layer, monitor) = (Layer::default(), self.team.monitor);
        for (number, rank) in self.graph.goal_ranks().enumerate() {
            if number % 1024 == 0 {
                monitor.charge(0)?;
            }
            let (block, index) = self.shape.block_and_index(rank);
            if self.graph.is_odd(block as u64) == Some(true) {
                return Err(monitor.stop(StopReason::BrokenLaw));
            }
            if let Some(home) = self.directories[0].locate(block as u64)
                && home.member == self.team.member
                && self.sides[0].insert(home.place, index)
            {
                layer.count += orbit_len(self.graph, block as u64);
                layer.offer(&[block as u64, index as u64]);
            }
        }
        monitor.count(layer.count);
        Ok(layer)
    }

    /// How many places of `directory` make a round.
    fn round_places(&self, directory: &Directory) -> Result<usize, LayersError> {
        // Members may have different numbers of threads, and must have the same number of rounds.
        let own_threads = self.team.monitor.limits().thread_count() as u64;
        let all_threads = self.team.gather(&[own_threads])?.concat();
        let fewest = all_threads.into_iter().fold(own_threads, u64::min);
        Ok(match self.team.size {
            1 => directory.stretch as usize,
            members => round_len(self.shape, members, fewest as usize),
        })
    }

    /// Grows side `number` from the other.
    fn grow(&mut self, number: usize) -> Result<Layer, LayersError> {
        let (graph, shape, team, is_doubled) =
            (self.graph, self.shape, self.team, self.is_doubled());
        let [own, directory] =
            [number, 1 - number].map(|side| &self.directories[side % self.directories.len()]);
        self.sides[1 - number].announce(team)?;
        let places = self.round_places(own)?;
        let [even, odd] = &mut self.sides;
        let (target, source) = if number == 0 { (even, odd) } else { (odd, even) };
        let growth = Growth {
            graph,
            shape,
            shuffles: &self.shuffles,
            source,
            directory,
            is_doubled,
            member: team.member,
            monitor: team.monitor,
        };

        let mut bitmaps = target.words.chunks_mut(places * shape.block_words());
        let mut summaries = target.summaries.chunks_mut(places);
        // A stop is kept until the members next agree, so that all leave together.
        let (mut outcome, mut found) = (Ok(()), Vec::new());
        for first in (0..own.stretch as usize).step_by(places) {
            // The last member may run out of blocks early, and must still answer the others.
            let round = Round {
                directory: own,
                first,
                bitmap: bitmaps.next().unwrap_or_default(),
                summaries: summaries.next().unwrap_or_default(),
            };
            if team.size > 1 {
                let wanted = team.agree(outcome.and_then(|()| round.wants(&growth)))?;
                self.mail.fetch(&wanted, growth.source, team)?;
            }
            outcome = round.grow(&growth, &self.mail).map(|layer| found.push(layer));
        }
        team.agree(outcome.map(|()| Layer::union(found)))
    }

    /// The ranks of `sample`, and of as many of their images as there is room for.
    pub(super) fn ranks(&self, sample: &[Vec<u64>]) -> Vec<u64> {
        let blocks = self.shape.blocks;
        let states = sample
            .iter()
            .map(|state| (state[0] % blocks, state[1] as usize % self.shape.block_len));
        let mut ranks: Vec<_> =
            states.clone().map(|(block, index)| index as u64 * blocks + block).collect();
        for (block, index) in states {
            for link in self.graph.symmetries(block) {
                let rank = (self.graph.shuffle(link.shuffle(), index) ^ link.flip()) as u64
                    * blocks
                    + link.target();
                if ranks.len() < FARTHEST && !ranks.contains(&rank) {
                    ranks.push(rank);
                }
            }
        }
        ranks
    }
}

impl Stepper for Cumulative<'_> {
    fn step(&mut self, depth: Cost) -> Result<Layer, LayersError> {
        if depth > 0 {
            return self.grow(depth as usize % 2);
        }
        let goals = self.add_goals();
        self.team.agree(goals)
    }

    /// Of doubled bitmaps, the later has all that the earlier has.
    fn store(&self, depth: Cost, writer: &mut Writer) -> Result<(), LayersError> {
        let mut sides =
            (0..self.directories.len()).map(|age| &self.sides[(depth as usize + age) % 2]);
        sides.try_for_each(|side| side.store(writer, self.team))
    }

    fn restore(&mut self, depth: Cost, reader: &mut Reader) -> Result<(), LayersError> {
        for age in 0..self.directories.len() {
            self.sides[(depth as usize + age) % 2].restore(reader, self.team)?;
        }
        if self.is_doubled() {
            // Blocks that seem to have grown are copied to the other side by the next step.
            for summary in &mut self.sides[depth as usize % 2].summaries {
                summary.has_grown = summary.states > 0;
            }
        }
        Ok(())
    }
}
