//! The kernel: growing blocks by one move.

use quarterturn_core::control::{Monitor, StopReason, Stopped};
use quarterturn_core::{AnyBlocks, Link};

use super::mail::Mail;
use super::side::{Directory, Home, Side, Summary};
use crate::bits::{ones, population};
use crate::enumeration::bitmap::Shape;
use crate::enumeration::shuffle::{Scratch, Shuffles};
use crate::layers::{FARTHEST, Layer};

/// All that the threads of one step read.
#[derive(Clone, Copy)]
pub(super) struct Growth<'a> {
    pub(super) graph: AnyBlocks<'a>,
    pub(super) shape: Shape,
    pub(super) shuffles: &'a Shuffles,
    /// The bitmap that has the last layer, and who has which of its blocks.
    pub(super) source: &'a Side,
    pub(super) directory: &'a Directory,
    /// Whether both bitmaps have the same blocks.
    pub(super) is_doubled: bool,
    pub(super) member: usize,
    pub(super) monitor: &'a Monitor,
}

/// A move into a block that has grown.
struct Source {
    link: Link,
    /// What takes the link's target to the block that is kept in its stead.
    symmetry: Option<Link>,
    home: Home,
}

/// One thread's findings and working space.
#[derive(Default)]
pub(super) struct Grower {
    pub(super) layer: Layer,
    links: Vec<Link>,
    sources: Vec<Source>,
    before: Vec<u64>,
    scratch: Scratch,
}

impl Growth<'_> {
    /// The blocks of other members that `block` will read.
    pub(super) fn list_wants(
        &self,
        block: u64,
        grower: &mut Grower,
        wanted: &mut Vec<Home>,
    ) -> Result<(), Stopped> {
        self.find_sources(block, grower)?;
        wanted.extend(
            grower
                .sources
                .iter()
                .map(|source| source.home)
                .filter(|home| home.member != self.member),
        );
        Ok(())
    }

    /// Adds to `block`, which is at `place`, every state that has a move into the source.
    #[inline(always)]
    pub(super) fn grow(
        &self,
        (block, place): (u64, usize),
        words: &mut [u64],
        summary: &mut Summary,
        mail: &Mail,
        grower: &mut Grower,
    ) -> Result<(), Stopped> {
        // This bitmap is two layers old, so it first catches up with the other.
        if self.is_doubled && self.source.summaries[place].has_grown {
            words.copy_from_slice(self.source.block(place));
            *summary = self.source.summaries[place];
        }
        summary.has_grown = false;
        if summary.states as usize == self.shape.block_len {
            return Ok(());
        }
        self.find_sources(block, grower)?;
        let Grower { layer, sources, before, scratch, .. } = grower;
        if sources.is_empty() {
            return Ok(());
        }
        // A thread meets blocks in order, so once its sample is full no later state belongs in it.
        let is_sampling = layer.sample.len() < FARTHEST;
        if is_sampling {
            words.clone_into(before);
        }
        for &Source { link, symmetry, home } in &*sources {
            let from = if home.member == self.member {
                self.source.block(home.place)
            } else {
                mail.block(home, words.len())
            };
            match symmetry {
                Some(symmetry) => self.shuffles.pull_through(link, symmetry, from, words, scratch),
                None => self.shuffles.pull(link, from, || population(from), words, scratch),
            }
        }
        let found = population(words) - summary.states;
        *summary = Summary { states: summary.states + found, has_grown: found > 0 };
        if found > 0 {
            layer.count += u64::from(found) * orbit_len(self.graph, block);
        }
        if found > 0 && is_sampling {
            let new = (0..).step_by(64).zip(words.iter().zip(&*before));
            let mut new = new.flat_map(|(first, (now, before))| {
                ones(now ^ before).map(move |bit| first + bit as u64)
            });
            new.all(|index| layer.offer(&[block, index]));
        }
        Ok(())
    }

    #[inline(always)]
    fn find_sources(&self, block: u64, grower: &mut Grower) -> Result<(), Stopped> {
        self.graph.links(block, &mut grower.links);
        grower.sources.clear();
        for &link in &grower.links {
            let (symmetry, home) = match self.directory.locate(link.target()) {
                Some(home) => (None, Some(home)),
                None => {
                    let symmetry = self.graph.to_least_image(link.target());
                    (
                        symmetry,
                        symmetry.and_then(|symmetry| self.directory.locate(symmetry.target())),
                    )
                }
            };
            let home = home.ok_or_else(|| self.monitor.stop(StopReason::BrokenLaw))?;
            if self.source.has_grown(home) {
                grower.sources.push(Source { link, symmetry, home });
            }
        }
        Ok(())
    }
}

/// How many blocks a kept one stands for.
pub(super) fn orbit_len(graph: AnyBlocks, block: u64) -> u64 {
    let images = graph.symmetries(block);
    let fixing = images.iter().filter(|image| image.target() == block).count();
    ((1 + images.len()) / (1 + fixing)) as u64
}
