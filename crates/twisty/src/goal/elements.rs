//! A small group of moves, such as a puzzle's rotations, with all its elements listed.

use indexmap::IndexSet;

use crate::InputError;
use crate::definition::{Effect, Parts, Role};

const MAX_ROTATIONS: usize = 1024;

/// A group is listed only if that moves no more pieces than this.
const MAX_WORK: usize = 1 << 25;

/// The identity is element 0.
#[derive(Debug)]
pub(super) struct Elements {
    effects: IndexSet<Effect>,
    /// For each element but the identity: an earlier one, and the generator that leads on from it.
    pub(super) parents: Vec<Parent>,
    /// For each element, its product with each generator.
    products: Vec<Vec<usize>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Parent {
    pub(super) element: usize,
    pub(super) generator: usize,
}

impl Elements {
    /// `None` if `generators` make over `most` elements.
    pub(super) fn new(identity: Effect, generators: &[&Effect], most: usize) -> Option<Self> {
        let most = most.min(MAX_WORK / (identity.0.len() * generators.len()).max(1));
        let (mut effects, mut parents) = (IndexSet::from([identity]), Vec::new());
        let mut products = Vec::new();
        while products.len() < effects.len() {
            let (element, mut row) = (products.len(), Vec::new());
            for (generator, effect) in generators.iter().enumerate() {
                let (product, is_new) = effects.insert_full(effects[element].then(effect));
                parents.extend(is_new.then_some(Parent { element, generator }));
                row.push(product);
            }
            if effects.len() > most {
                return None;
            }
            products.push(row);
        }
        Some(Self { effects, parents, products })
    }

    /// The ways to hold the puzzle that its definition's rotations give.
    pub(super) fn rotations(parts: &Parts) -> Result<Self, InputError> {
        let declared = parts.turns.values().filter(|turn| turn.role == Role::Rotation);
        Self::of_rotations(parts, &Vec::from_iter(declared.map(|turn| &turn.effect)))
    }

    pub(super) fn of_rotations(parts: &Parts, rotations: &[&Effect]) -> Result<Self, InputError> {
        Self::new(Effect::identity(&parts.sets), rotations, MAX_ROTATIONS).ok_or(
            InputError::OverLimit {
                what: "the number of ways to hold the puzzle",
                limit: MAX_ROTATIONS as u64,
            },
        )
    }

    pub(super) fn trivial(identity: Effect) -> Self {
        Self::new(identity, &[], 1).expect("the identity is one element")
    }

    pub(super) fn len(&self) -> usize {
        self.effects.len()
    }

    pub(super) fn effect(&self, element: usize) -> &Effect {
        &self.effects[element]
    }

    pub(super) fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.effects.iter()
    }

    pub(super) fn generators(&self) -> impl Iterator<Item = &Effect> {
        self.products[0].iter().map(|&element| self.effect(element))
    }

    pub(super) fn contains(&self, effect: &Effect) -> bool {
        self.effects.contains(effect)
    }

    /// The generators that make `element`, in order.
    pub(super) fn word(&self, element: usize) -> Vec<usize> {
        match element.checked_sub(1).map(|later| self.parents[later]) {
            Some(Parent { element, generator }) => [self.word(element), vec![generator]].concat(),
            None => Vec::new(),
        }
    }

    /// The element that is `first` and then `second`.
    pub(super) fn product(&self, first: usize, second: usize) -> usize {
        match second.checked_sub(1).map(|later| self.parents[later]) {
            Some(Parent { element, generator }) => {
                self.products[self.product(first, element)][generator]
            }
            None => first,
        }
    }
}
