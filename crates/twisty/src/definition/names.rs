//! The names of slots. A piece is called after the slot that is its home.

use std::borrow::Cow;
use std::collections::HashSet;

use super::builder::check_name;
use super::{Definition, Parts, find_set};
use crate::InputError;
use crate::error::{clipped, some_of};

/// The letters of `name` in order, each with the number that stands before it. So `RFU` is `UFR`.
fn letters(name: &str) -> Vec<&str> {
    let mut all = Vec::from_iter(name.split_inclusive(|c: char| !c.is_ascii_digit()));
    all.retain(|letter| !matches!(*letter, "_" | "-"));
    all.sort_unstable();
    all
}

impl Parts {
    pub(crate) fn name_of(&self, slot: usize) -> Cow<'_, str> {
        match self.names.get(slot) {
            Some(name) => name.into(),
            None => {
                let set = self.set_of(slot);
                format!("{}.{}", set.name, slot - set.slots.start + 1).into()
            }
        }
    }

    fn all_names(&self) -> Vec<Cow<'_, str>> {
        (0..self.solved.0.len()).map(|slot| self.name_of(slot)).collect()
    }

    /// The homes of the pieces in `list`, in order. The name of a set stands for all of its pieces.
    pub(crate) fn slots_named(&self, list: &str) -> Result<Vec<usize>, InputError> {
        let (names, mut slots) = (self.all_names(), Vec::new());
        let words = list.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
        for word in words.filter(|word| !word.is_empty()).collect::<indexmap::IndexSet<_>>() {
            match (self.slot_named(&names, word), find_set(&self.sets, word)) {
                (Ok(slot), _) => slots.push(slot),
                (_, Ok(set)) => slots.extend(set.slots.clone()),
                (Err(error), _) => return Err(error),
            }
        }
        if slots.is_empty() {
            return Err(InputError::Missing("a piece in the list".to_owned()));
        }
        slots.sort_unstable();
        slots.dedup();
        Ok(slots)
    }

    /// Only a built-in puzzle's names are known to be made of faces, whose order does not matter.
    fn slot_named(&self, names: &[Cow<str>], word: &str) -> Result<usize, InputError> {
        let (upper, has_faces) = (word.to_uppercase(), self.is_built_in());
        let likenesses: [&dyn Fn(&str) -> bool; 4] = [
            &|name| name == word,
            &|name| has_faces && letters(name) == letters(word),
            &|name| name.to_uppercase() == upper,
            &|name| has_faces && letters(&name.to_uppercase()) == letters(&upper),
        ];
        for is_like in likenesses {
            match Vec::from_iter((0..names.len()).filter(|&slot| is_like(&names[slot])))[..] {
                [] => {}
                [slot] => return Ok(slot),
                ref slots => {
                    let names = some_of(slots.iter().map(|&slot| &*names[slot]));
                    return Err(InputError::UnclearPiece { name: clipped(word), names });
                }
            }
        }
        Err(InputError::unknown("piece", word, names.iter().map(|name| &**name)))
    }

    pub(crate) fn set_names(&mut self, set: &str, names: &[&str]) -> Result<(), InputError> {
        let set = find_set(&self.sets, set)?.clone();
        if names.len() != set.slot_count() {
            let (slots, found) = (set.slot_count(), names.len());
            return Err(InputError::WrongCount { set: set.name, slots, found });
        }
        let mut all = Vec::from_iter(self.all_names().into_iter().map(Cow::into_owned));
        for (slot, name) in set.slots.zip(names) {
            check_name(name)?;
            if name.contains(';') {
                return Err(InputError::unexpected("a name without a semicolon", name));
            }
            all[slot] = (*name).to_owned();
        }
        let mut known = HashSet::new();
        if let Some(name) = all.iter().find(|name| !known.insert(*name)) {
            return Err(InputError::Repeated(format!("the piece {name}")));
        }
        (self.names, self.has_own_names) = (all, true);
        Ok(())
    }
}

impl Definition {
    /// The name of each slot, in the order of a [`Position`](crate::Position)'s pieces. A piece is called
    /// after the slot that is its home. A slot that was given no name is such as `EDGE.3`, counted from 1.
    ///
    /// Wherever pieces are listed, spaces or commas separate them, and the name of a set stands for all of
    /// its pieces. Letter case does not matter unless it tells two pieces apart, and nor does the order of
    /// a built-in puzzle's faces.
    ///
    /// ```
    /// let names = quarterturn::twisty::Definition::cube(3)?.piece_names();
    /// assert!(names.len() == 26 && names[0] == "UFR");
    /// # Ok::<(), quarterturn::twisty::InputError>(())
    /// ```
    pub fn piece_names(&self) -> Vec<String> {
        self.0.all_names().into_iter().map(Cow::into_owned).collect()
    }

    /// The same puzzle, with these names for the slots of `set`.
    ///
    /// ```
    /// use quarterturn::twisty::Definition;
    ///
    /// let ring: Definition = "turn = (1,2,3)".parse()?;
    /// let ring = ring.with_piece_names("STICKER", &["ann", "bob", "cy"])?;
    /// assert_eq!(ring.piece_names()[1], "bob");
    /// # Ok::<(), quarterturn::twisty::InputError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`InputError`] if the set is unknown or has another number of slots, or a name is taken or is not
    /// one word.
    pub fn with_piece_names(self, set: &str, names: &[&str]) -> Result<Self, InputError> {
        self.changed(|parts| {
            parts.set_names(set, names)?;
            // A step may speak of a name that is gone.
            parts.steps.values().try_for_each(|step| parts.check_step(step))
        })
    }
}
