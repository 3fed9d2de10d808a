//! Which vector instructions may be used.

use std::sync::LazyLock;

#[derive(Clone, Copy)]
pub(crate) struct Instructions {
    /// Each is set only if the processor has it.
    pub(crate) avx2: bool,
    pub(crate) avx512bw: bool,
}

pub(crate) static INSTRUCTIONS: LazyLock<Instructions> = LazyLock::new(|| {
    let may = std::env::var_os("QUARTERTURN_PORTABLE").is_none();
    Instructions {
        avx2: may && is_x86_feature_detected!("avx2"),
        avx512bw: may && is_x86_feature_detected!("avx512bw"),
    }
});
