//! The problems that the literature poses.

use super::{Goal, Tray};

/// The first three problems of A. V. Vasilyeva's paper on the rolling cubes.
///
/// ```
/// use quarterturn::harris::Problem;
///
/// assert!(Problem::Classic.start().to_string().starts_with("KR.... KR...."));
/// assert!(Problem::Classic.goal().to_string().starts_with("R????? R?????"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Problem {
    /// Every cube has black on top and red below. Turn them all over.
    Classic,
    /// Every face that can be seen from outside is red, and the rest are black. Hide all the red.
    Hidden,
    /// The top is red and the sides are yellow. Make the top blue and the sides a fourth colour.
    FourColour,
}

impl Problem {
    /// The position to start from.
    pub fn start(self) -> Tray {
        let text = match self {
            Self::Classic => "KR.... KR.... KR.... KR.... _ KR.... KR.... KR.... KR....",
            Self::Hidden => "RKRKKR RKKKKR RKKRKR RKRKKK _ RKKRKK RKRKRK RKKKRK RKKRRK",
            Self::FourColour => "RBYCCY RBCCCY RBCYCY RBYCCC _ RBCYCC RBYCYC RBCCYC RBCYYC",
        };
        text.parse().expect("a well-formed tray")
    }

    /// What must show at the end.
    pub fn goal(self) -> Goal {
        let text = match self {
            Self::Classic => "R????? R????? R????? R????? _ R????? R????? R????? R?????",
            Self::Hidden => "K?K??K K????K K??K?K K?K??? _ K??K?? K?K?K? K???K? K??KK?",
            Self::FourColour => "B?C??C B????C B??C?C B?C??? _ B??C?? B?C?C? B???C? B??CC?",
        };
        text.parse().expect("a well-formed goal")
    }
}
