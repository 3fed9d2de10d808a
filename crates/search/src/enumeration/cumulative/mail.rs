//! Fetching the blocks that other members have.

use super::side::{Home, Side};
use crate::layers::{LayersError, Team};

/// One round's requests and replies, member by member.
#[derive(Default)]
pub(super) struct Mail {
    /// The places of the blocks asked for, in order.
    requests: Vec<Vec<u64>>,
    replies: Vec<Vec<u64>>,
    /// What the others ask of this member, and what it sends them. They are fields only so that
    /// each round reuses their memory.
    asked: Vec<Vec<u64>>,
    sent: Vec<Vec<u64>>,
}

impl Mail {
    /// Fetches the blocks that are `wanted`, and serves the other members from `side`.
    pub(super) fn fetch(
        &mut self,
        wanted: &[Home],
        side: &Side,
        team: Team,
    ) -> Result<(), LayersError> {
        self.requests = vec![Vec::new(); team.size];
        for home in wanted {
            self.requests[home.member].push(home.place as u64);
        }
        for places in &mut self.requests {
            places.sort_unstable();
            places.dedup();
        }
        team.exchange(&self.requests, &mut self.asked)?;
        self.sent.resize_with(team.size, Vec::new);
        for (places, words) in self.asked.iter().zip(&mut self.sent) {
            words.clear();
            places.iter().for_each(|&place| words.extend_from_slice(side.block(place as usize)));
        }
        team.exchange(&self.sent, &mut self.replies)
    }

    /// A block of `words` words that was fetched.
    #[inline(always)]
    pub(super) fn block(&self, Home { member, place }: Home, words: usize) -> &[u64] {
        let number = self.requests[member].partition_point(|&other| other < place as u64);
        &self.replies[member][number * words..][..words]
    }
}
