//! The order of up to eight pieces, small enough to rank with two table reads.

/// Three bits for each place, holding the number of the piece there.
#[derive(Clone, Copy)]
pub(super) struct Order(pub(super) u32);

impl Order {
    #[inline(always)]
    pub(super) fn piece(self, place: u32) -> usize {
        (self.0 >> (3 * place) & 7) as usize
    }

    /// The order after the piece in place `from` is taken out and put back in place `to`.
    #[inline(always)]
    pub(super) fn moved(self, from: u32, to: u32) -> Self {
        let (before_from, before_to) = ((1 << (3 * from)) - 1, (1 << (3 * to)) - 1);
        let others = self.0 & before_from | self.0 >> 3 & !before_from;
        Self(
            others & before_to | (self.piece(from) as u32) << (3 * to) | (others & !before_to) << 3,
        )
    }
}

impl FromIterator<usize> for Order {
    fn from_iter<I: IntoIterator<Item = usize>>(pieces: I) -> Self {
        Self((0..).zip(pieces).map(|(place, piece)| (piece as u32) << (3 * place)).sum())
    }
}

/// Lexicographic ranks. The first four places decide the leading digits of a Lehmer code, and the
/// other places the remaining digits, so each half can look up its share.
pub(super) struct OrderRanks {
    head: [u16; 1 << 12],
    tail: [u16; 1 << 12],
    orders: Vec<Order>,
}

impl OrderRanks {
    pub(super) fn new(pieces: usize) -> Self {
        let factorial = |n: usize| (1..=n).product::<usize>();
        let tails = factorial(pieces.saturating_sub(4));
        let mut ranks = Self { head: [0; _], tail: [0; _], orders: Vec::new() };
        let mut unused = Vec::new();
        for rank in 0..factorial(pieces) {
            unused.extend(0..pieces);
            let digits = (0..pieces).rev().map(|later| rank / factorial(later) % (later + 1));
            let order: Order = digits.map(|digit| unused.remove(digit)).collect();
            ranks.head[order.0 as usize % (1 << 12)] = (rank - rank % tails) as u16;
            ranks.tail[order.0 as usize >> 12] = (rank % tails) as u16;
            ranks.orders.push(order);
        }
        ranks
    }

    pub(super) fn len(&self) -> usize {
        self.orders.len()
    }

    #[inline(always)]
    pub(super) fn rank(&self, Order(bits): Order) -> usize {
        let half = |shift: u32| (bits >> shift) as usize % (1 << 12);
        usize::from(self.head[half(0)]) + usize::from(self.tail[half(12)])
    }

    pub(super) fn unrank(&self, rank: usize) -> Order {
        self.orders[rank]
    }
}
