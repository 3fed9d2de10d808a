//! The six faces.

/// A face of a cube, as seen by the player. Arrays of six faces are in the order given here.
///
/// ```
/// use quarterturn::cube::Face;
///
/// assert_eq!((Face::Top.index(), Face::Top.opposite()), (2, Face::Bottom));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Face {
    /// Index 0.
    Bottom,
    /// Index 1, towards the player.
    Front,
    /// Index 2.
    Top,
    /// Index 3, away from the player.
    Back,
    /// Index 4.
    Left,
    /// Index 5.
    Right,
}

impl Face {
    /// Every face, in the order of their indices.
    pub const ALL: [Self; 6] =
        [Self::Bottom, Self::Front, Self::Top, Self::Back, Self::Left, Self::Right];

    /// Its place in an array of six faces.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The face on the other side.
    #[must_use]
    pub const fn opposite(self) -> Self {
        [Self::Top, Self::Back, Self::Bottom, Self::Front, Self::Right, Self::Left][self.index()]
    }
}
