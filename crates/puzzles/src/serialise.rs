//! `serde` for the types that have something to check. Each comes in through its parser or
//! constructor.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::cube::Rotation;
use crate::grid::{Cell, Direction, Size};
use crate::{harris, insanity, sliding};

macro_rules! as_text {
    ($($name:ty),*) => {$(
        /// As the text that it prints and parses.
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(Error::custom)
            }
        }
    )*};
}

as_text!(Direction, Rotation, Size);
as_text!(harris::Goal, harris::Tray, harris::Word);
as_text!(insanity::Cube, insanity::Insanity, insanity::Pairs);
as_text!(sliding::Board, sliding::LabelledBoard, sliding::Labels, sliding::Moves);

/// As its index.
impl Serialize for harris::Class {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.index().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for harris::Class {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let class = Self::all().nth(usize::deserialize(deserializer)?);
        class.ok_or_else(|| Error::custom("a class is a number from 0 to 511"))
    }
}

#[derive(Serialize, Deserialize)]
struct Graph {
    cells: usize,
    edges: Vec<[usize; 2]>,
}

/// As its number of `cells` and its `edges`.
impl Serialize for sliding::Graph {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let edges = self.edges().map(|edge| edge.map(Cell::index)).collect();
        Graph { cells: self.cell_count(), edges }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for sliding::Graph {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Graph { cells, edges } = Graph::deserialize(deserializer)?;
        Self::new(cells, edges).map_err(Error::custom)
    }
}
