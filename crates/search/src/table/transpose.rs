//! Turning a table from the order that builds quickly to the order that reads quickly.

use quarterturn_core::control::{Monitor, Stopped};

use super::Entries;
use crate::hardware::{Instructions, share};

/// A thread takes this many columns at a time. That is whole words of the result, and at least a
/// whole cache line of each row.
const COLUMNS: usize = 512;

impl Entries {
    /// Exchanges rows and columns. Each of the `rows` holds `columns` entries and is padded to a
    /// multiple of 64. The result has no padding.
    pub(crate) fn transposed(
        &self,
        rows: usize,
        columns: usize,
        monitor: &Monitor,
    ) -> Result<Self, Stopped> {
        monitor.afford(2 * size_of_val(&*self.words) as u64)?;
        let mut result =
            Self::new(rows as u64 * columns as u64, self.encoding, self.bits, monitor)?;
        let bits = self.bits as usize;
        let (side, row_words) = (64 / bits, columns.div_ceil(64) * bits);
        let jobs = result.words.chunks_mut(COLUMNS / 64 * rows * bits).zip((0..).step_by(COLUMNS));
        let instructions = Instructions::choose(monitor);
        share(monitor.limits().thread_count(), jobs, |(), (words, first_column)| {
            let mut tile = [0; 64];
            let tile = &mut tile[..side];
            instructions.run(
                #[inline(always)]
                || {
                    for row in (0..rows).step_by(side) {
                        for column in (0..COLUMNS.min(columns - first_column)).step_by(side) {
                            let first = row * row_words + (first_column + column) / side;
                            for (offset, word) in tile.iter_mut().enumerate() {
                                *word = self
                                    .words
                                    .get(first + offset * row_words)
                                    .copied()
                                    .unwrap_or(0);
                            }
                            transpose_tile(tile, bits);
                            for (column, &word) in (column..).zip(&*tile) {
                                merge(words, (column * rows + row) * bits, word);
                            }
                        }
                    }
                },
            );
            monitor.charge(0)
        })?;
        Ok(result)
    }
}

/// Transposes a square of entries, one word a row, by swapping ever smaller corner squares.
#[inline(always)]
fn transpose_tile(tile: &mut [u64], bits: usize) {
    let (mut half, mut mask) = (tile.len() / 2, u64::from(u32::MAX));
    while half > 0 {
        for rows in tile.chunks_exact_mut(2 * half) {
            let (upper, lower) = rows.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> (half * bits) ^ *lower) & mask;
                *upper ^= difference << (half * bits);
                *lower ^= difference;
            }
        }
        half /= 2;
        mask ^= mask << (half * bits);
    }
}

/// Sets the bits of `value` from position `bit` on. Any that lie past the end are padding.
#[inline(always)]
fn merge(words: &mut [u64], bit: usize, value: u64) {
    let wide = u128::from(value) << (bit % 64);
    if let Some(word) = words.get_mut(bit / 64) {
        *word |= wide as u64;
    }
    if let Some(word) = words.get_mut(bit / 64 + 1) {
        *word |= (wide >> 64) as u64;
    }
}
