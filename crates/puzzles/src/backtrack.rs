//! Listing sequences of choices.

/// Every sequence of `len` items in which each is among the `choices` that follow the ones before
/// it, lazily and in the order of those choices.
pub(crate) fn sequences<T: Clone>(
    len: usize,
    choices: impl Fn(&[T]) -> Vec<T>,
) -> impl Iterator<Item = Vec<T>> {
    let mut unfinished = vec![Vec::new()];
    std::iter::from_fn(move || {
        loop {
            let prefix = unfinished.pop()?;
            if prefix.len() == len {
                return Some(prefix);
            }
            let extended = |choice| [prefix.as_slice(), &[choice]].concat();
            unfinished.extend(choices(&prefix).into_iter().rev().map(extended));
        }
    })
}
