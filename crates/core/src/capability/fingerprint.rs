/// A puzzle or metric that can say which one it is, so that a saved table is never used with
/// another.
///
/// # Laws
///
/// The text differs whenever the moves, their costs or the ranking differ, and it is the same in
/// every run of the program. The goals may be left out: tables record them anyway.
///
/// # Examples
///
/// ```
/// use quarterturn::{Fingerprint, example::Lock};
///
/// assert_eq!(Lock::<4>.fingerprint(), "lock with 4 wheels");
/// ```
pub trait Fingerprint {
    /// A name, then every parameter. The first word also starts the names of cached files.
    fn fingerprint(&self) -> String;
}
