//! What a group is made of: its composition factors, its Sylow subgroups and its normal subgroups.

mod composition;
mod normal;
mod primes;
mod projection;
mod simple;
mod sylow;

pub use self::simple::SimpleGroup;
