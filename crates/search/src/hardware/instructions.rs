//! Choosing an instruction set at run time.
#![allow(unsafe_code)]

use std::sync::LazyLock;

use quarterturn_core::control::Monitor;

static MAY_VECTORISE: LazyLock<bool> =
    LazyLock::new(|| std::env::var_os("QUARTERTURN_PORTABLE").is_none());

/// The instructions that inner loops may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Instructions {
    /// Set only if the processor has every feature that `with_avx2` enables.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    avx2: bool,
}

impl Instructions {
    pub(crate) fn choose(monitor: &Monitor) -> Self {
        Self { avx2: !monitor.limits().is_portable() && *MAY_VECTORISE && has_avx2() }
    }

    /// Calls `kernel`, compiled for the chosen instructions. That reaches as far as inlining does,
    /// into the puzzle's own code too, so mark the closure `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: `choose` detected every feature that `with_avx2` is compiled for.
            return unsafe { with_avx2(kernel) };
        }
        kernel()
    }
}

#[cfg(target_arch = "x86_64")]
fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[cfg(not(target_arch = "x86_64"))]
fn has_avx2() -> bool {
    false
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2<T>(kernel: impl FnOnce() -> T) -> T {
    kernel()
}
