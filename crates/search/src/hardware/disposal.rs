//! Freeing memory without keeping the caller waiting.

/// Fewer states than this are freed within some milliseconds.
const MANY_STATES: usize = 1 << 18;

/// Drops `value`, which holds `states` states, on another thread if that would delay a stop.
pub(crate) fn dispose(value: impl Send + 'static, states: usize) {
    if states >= MANY_STATES {
        drop_elsewhere(Box::new(value));
    }
}

fn drop_elsewhere(value: Box<dyn Send>) {
    // If the system refuses a thread, the closure is dropped here, and the value with it.
    let _ = std::thread::Builder::new().spawn(move || drop(value));
}
