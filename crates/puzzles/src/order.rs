//! The order of up to eight pieces, small enough to rank with two table reads.

use quarterturn_perm::Parity;

/// Three bits for each place, holding the number of the piece there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Order(pub(crate) u32);

impl Order {
    #[inline(always)]
    pub(crate) fn piece(self, place: u32) -> usize {
        (self.0 >> (3 * place) & 7) as usize
    }
}

/// Moving one piece to another place: some bits stay, the piece goes one way, and those that it
/// passes go one place the other way.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Insertion {
    stay: u32,
    piece: u32,
    passed: u32,
    piece_rotation: u8,
    passed_rotation: u8,
}

impl Insertion {
    fn new(from: u32, to: u32) -> Self {
        let (piece, span) =
            (7 << (3 * from), (8 << (3 * from.max(to))) - (1 << (3 * from.min(to))));
        let piece_rotation = (3 * (32 + to - from) % 32) as u8;
        Self {
            stay: !span,
            piece,
            passed: span ^ piece,
            piece_rotation,
            passed_rotation: if to < from { 3 } else { 29 },
        }
    }
}

impl FromIterator<usize> for Order {
    fn from_iter<I: IntoIterator<Item = usize>>(pieces: I) -> Self {
        Self((0..).zip(pieces).map(|(place, piece)| (piece as u32) << (3 * place)).sum())
    }
}

/// Lexicographic ranks. The first four places decide the leading digits of a Lehmer code, and the
/// other places the remaining digits, so each half can look up its share.
pub(crate) struct Orders {
    head: [u16; 1 << 12],
    tail: [u16; 1 << 12],
    pieces: u32,
    orders: Vec<Order>,
    parities: Vec<Parity>,
    insertions: [Insertion; 64],
}

impl Orders {
    pub(crate) fn new(pieces: usize) -> Self {
        let factorial = |n: usize| (1..=n).product::<usize>();
        let tails = factorial(pieces.saturating_sub(4));
        let insertions =
            std::array::from_fn(|pair| Insertion::new(pair as u32 / 8, pair as u32 % 8));
        let mut ranks = Self {
            head: [0; _],
            tail: [0; _],
            pieces: pieces as u32,
            orders: Vec::new(),
            parities: Vec::new(),
            insertions,
        };
        let mut unused = Vec::new();
        for rank in 0..factorial(pieces) {
            unused.extend(0..pieces);
            let digits = (0..pieces).rev().map(|later| rank / factorial(later) % (later + 1));
            ranks.parities.push(Parity::of(digits.clone().sum()));
            let order: Order = digits.map(|digit| unused.remove(digit)).collect();
            ranks.head[order.0 as usize % (1 << 12)] = (rank - rank % tails) as u16;
            ranks.tail[order.0 as usize >> 12] = (rank % tails) as u16;
            ranks.orders.push(order);
        }
        ranks
    }

    pub(crate) fn len(&self) -> usize {
        self.orders.len()
    }

    #[inline(always)]
    pub(crate) fn rank(&self, Order(bits): Order) -> usize {
        let half = |shift: u32| (bits >> shift) as usize % (1 << 12);
        usize::from(self.head[half(0)]) + usize::from(self.tail[half(12)])
    }

    /// The order after the piece in place `from` is taken out and put back in place `to`.
    #[inline(always)]
    pub(crate) fn moved(&self, Order(bits): Order, from: u32, to: u32) -> Order {
        let insertion = &self.insertions[(8 * from + to) as usize % 64];
        let piece = (bits & insertion.piece).rotate_left(insertion.piece_rotation.into());
        let passed = (bits & insertion.passed).rotate_left(insertion.passed_rotation.into());
        Order(bits & insertion.stay | piece | passed)
    }

    /// The order that has in each place what `order` has in the place that `sources` names.
    #[inline(always)]
    pub(crate) fn permuted(&self, order: Order, sources: Order) -> Order {
        (0..self.pieces).map(|place| order.piece(sources.piece(place) as u32)).collect()
    }

    pub(crate) fn parity(&self, rank: usize) -> Parity {
        self.parities[rank]
    }

    /// The order of this parity whose rank is `2 * half` or the next. Those two differ by a swap.
    pub(crate) fn unrank_with(&self, half: usize, parity: Parity) -> Order {
        self.orders[2 * half + usize::from(self.parities[2 * half] != parity)]
    }

    pub(crate) fn unrank(&self, rank: usize) -> Order {
        self.orders[rank]
    }
}
