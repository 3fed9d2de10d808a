//! KPuzzle JSON, in its present form and its older one.

use quarterturn_core::text;

use super::json::{Node, Object};
use super::writable::{plain_aliases, writable};
use crate::definition::{Effect, Parts, Role, find_set, role_by_name};
use crate::{Alg, Definition, DefinitionBuilder, InputError, Pieces, Position, Set, Step};

const FORMAT: &str = "KPuzzle JSON";

pub(super) fn read_definition(mut root: Object) -> Result<Definition, InputError> {
    let name = root.take(&["name"]).map(|name| name.text("a name")).transpose()?;
    let mut builder = Definition::builder(name.unwrap_or_default());
    read_orbits(root.require(&["orbits"])?, root.take(&["orbitOrdering"]), &mut builder)?;
    let solved = root.require(&["defaultPattern", "startStateData"])?;
    for (name, pieces) in
        read_pattern(solved, without_leftovers(solved, &builder.sets)?, &builder.sets)?
    {
        builder.solved(&name, &pieces)?;
    }

    let turns = root.require(&["moves"])?.object()?.fields;
    for (&name, turn) in &turns {
        turn.locate(builder.declare(name, role_by_name(name), None))?;
        builder.locate_last(turn.line);
        for (set, rows) in without_leftovers(turn, &builder.sets)?.fields {
            let mut fields = rows.object()?;
            let permutation = fields.require(&["permutation"])?;
            let sources = permutation.numbers()?;
            rows.locate(find_set(&builder.sets, set))
                .and_then(|set| permutation.locate(set.check_permutation(&sources)))?;
            let delta = fields.take(&["orientationDelta", "orientation"]);
            let twists = delta.map_or(Ok(vec![0; sources.len()]), Node::numbers)?;
            delta.unwrap_or(rows).locate(builder.moving(set, &sources, &twists))?;
            fields.finish("`permutation` or `orientationDelta`")?;
        }
    }
    if let Some(derived) = root.take(&["derivedMoves", "experimentalDerivedMoves"]) {
        for (name, moves) in derived.object()?.fields {
            let (written, line) = (moves.text("moves in quotes")?, moves.line);
            // twips lists some plain moves here again, with a mark in the place of their moves.
            if written == "_" && turns.contains_key(name) {
                continue;
            }
            let alg = Alg::from_numbered(text::lines(written).map(|part| (line, part.text())))?;
            moves.locate(builder.declare(name, role_by_name(name), Some(alg)))?;
            builder.locate_last(line);
        }
    }
    let additions = ["pieceNames", "bandages", "steps"].map(|key| root.take(&[key]));
    root.fields.retain(|key, _| !key.starts_with("experimental") && *key != "description");
    root.finish("`name`, `orbits`, `defaultPattern`, `moves`, `derivedMoves`, `pieceNames`, `bandages` or `steps`")?;
    let mut parts = builder.into_parts()?;
    parts.check_rotations()?;
    read_additions(additions, &mut parts)?;
    Ok(parts.into_definition())
}

fn read_additions(
    [names, bandages, steps]: [Option<&Node>; 3],
    parts: &mut Parts,
) -> Result<(), InputError> {
    let fields = |node: Option<_>| {
        Ok::<_, InputError>(
            node.map(Node::object).transpose()?.into_iter().flat_map(|it| it.fields),
        )
    };
    for (set, list) in fields(names)? {
        list.locate(parts.set_names(set, &texts(list)?))?;
    }
    for pieces in bandages.map(Node::items).transpose()?.unwrap_or_default() {
        pieces.locate(parts.join_named(&texts(pieces)?.join(",")))?;
    }
    for (name, settings) in fields(steps)? {
        let mut step = Step::new();
        for (key, value) in settings.object()?.fields {
            value.locate(step.set(key, &texts(value)?.join(",")))?;
        }
        settings.locate(parts.add_step(name, step))?;
    }
    Ok(())
}

/// The strings of a list, or the one that stands alone.
fn texts(node: &Node) -> Result<Vec<&str>, InputError> {
    let items = node.items().unwrap_or(std::slice::from_ref(node));
    items.iter().map(|item| item.text("a name in quotes")).collect()
}

/// The rows of a move or of the goal, without those of orbits that were cut from the definition. They
/// stay if an orbit has none, since one of them may then be misspelt.
fn without_leftovers<'a>(rows: &'a Node, sets: &[Set]) -> Result<Object<'a>, InputError> {
    let mut rows = rows.object()?;
    if rows.fields.len() > sets.len() && sets.iter().all(|set| rows.fields.contains_key(set.name()))
    {
        rows.fields.retain(|name, _| find_set(sets, name).is_ok());
    }
    Ok(rows)
}

fn read_orbits(
    orbits: &Node,
    ordering: Option<&Node>,
    builder: &mut DefinitionBuilder,
) -> Result<(), InputError> {
    // The older form is an object, whose keys are the names.
    let mut named: Vec<_> = match orbits.items() {
        Ok(items) => items.iter().map(|orbit| (None, orbit)).collect(),
        Err(_) => {
            orbits.object()?.fields.into_iter().map(|(name, orbit)| (Some(name), orbit)).collect()
        }
    };
    if let Some(ordering) = ordering {
        let order = ordering.items()?.iter().map(|name| name.text("a name"));
        let order = order.collect::<Result<Vec<_>, _>>()?;
        named.sort_by_cached_key(|(name, _)| {
            order.iter().position(|own| Some(own) == name.as_ref())
        });
    }
    for (name, orbit) in named {
        let mut fields = orbit.object()?;
        let name = name.map_or_else(|| fields.require(&["orbitName"])?.text("a name"), Ok)?;
        let slots = fields.require(&["numPieces"])?.number()?;
        let twists = fields.require(&["numOrientations", "orientations"])?.number()?;
        orbit.locate(builder.set(name, slots, twists))?;
        fields.finish("`orbitName`, `numPieces` or `numOrientations`")?;
    }
    Ok(())
}

/// The pieces of every set, checked.
fn read_pattern(
    pattern: &Node,
    orbits: Object,
    sets: &[Set],
) -> Result<Vec<(String, Pieces)>, InputError> {
    let mut read = Vec::<(String, Pieces)>::new();
    for (name, rows) in orbits.fields.into_iter().filter(|&(key, _)| key != "$schema") {
        let (set, mut fields) = (rows.locate(find_set(sets, name))?, rows.object()?);
        if read.iter().any(|(known, _)| *known == set.name) {
            return rows.locate(Err(InputError::Repeated(format!("the orbit {name}"))));
        }
        let labels = fields.require(&["pieces"])?;
        let mut pieces = Pieces::new(labels.numbers()?);
        labels.locate(set.pieces(&pieces))?;
        if let Some(twists) = fields.take(&["orientation"]) {
            pieces = pieces.twists(twists.numbers()?);
            twists.locate(set.pieces(&pieces))?;
        }
        if let Some(moduli) = fields.take(&["orientationMod"]) {
            pieces = pieces.twist_counts(moduli.numbers()?);
            moduli.locate(set.pieces(&pieces))?;
        }
        fields.finish("`pieces`, `orientation` or `orientationMod`")?;
        read.push((set.name.clone(), pieces));
    }
    match sets.iter().find(|set| read.iter().all(|(name, _)| *name != set.name)) {
        Some(set) => pattern.locate(Err(InputError::Missing(format!("the orbit {}", set.name)))),
        None => Ok(read),
    }
}

pub(super) fn read_position(
    definition: &Definition,
    pattern: &Node,
) -> Result<Position, InputError> {
    let sets = read_pattern(pattern, pattern.object()?, definition.sets())?;
    definition.position(sets.iter().map(|(name, pieces)| (name.as_str(), pieces.clone())))
}

impl Definition {
    /// The definition as KPuzzle JSON. Aliases that stand for several moves are left out, as are
    /// rotations that are no symmetries of the moves.
    ///
    /// ```
    /// use quarterturn::twisty::Definition;
    ///
    /// let read: Definition = Definition::skewb().to_kpuzzle()?.parse()?;
    /// assert_eq!(read.solved(), Definition::skewb().solved());
    /// # Ok::<(), quarterturn::twisty::InputError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`InputError::NotExpressible`] if it has `Illegal` or `Block` rules, or a rotation that is not named as one.
    pub fn to_kpuzzle(&self) -> Result<String, InputError> {
        let written = writable(self, FORMAT)?;
        if !self.0.bans.is_empty() || !self.0.bandages.is_empty() {
            return Err(InputError::NotExpressible {
                format: FORMAT,
                what: "illegal positions or joined pieces",
            });
        }
        let orbit = |set: &Set| {
            Node::from_fields([
                ("orbitName", Node::from_text(&set.name)),
                ("numPieces", Node::from_number(set.slot_count())),
                ("numOrientations", Node::from_number(set.twists.into())),
            ])
        };
        let turns = written.turns.iter().filter(|(_, turn)| turn.role != Role::Alias);
        let plain = turns.clone().filter(|(_, turn)| turn.alg.is_none());
        let moves = plain.map(|(name, turn)| (name.as_str(), self.rows_of_move(&turn.effect)));
        let derived =
            turns.filter_map(|(name, turn)| Some((name.as_str(), turn.alg.as_ref()?.to_string())));
        let derived = derived
            .chain(plain_aliases(&written))
            .map(|(name, moves)| (name, Node::from_text(&moves)));
        let mut whole = vec![
            ("name", Node::from_text(self.name())),
            ("orbits", Node::from_items(self.sets().iter().map(orbit))),
            ("defaultPattern", self.pattern(self.solved())),
            ("moves", Node::from_fields(moves)),
            ("derivedMoves", Node::from_fields(derived)),
        ];
        if self.0.has_own_names {
            whole.extend(self.names_and_steps_as_json());
        }
        Ok(Node::from_fields(whole).to_line())
    }

    fn names_and_steps_as_json(&self) -> [(&str, Node); 2] {
        let names = self.sets().iter().filter_map(|set| {
            let names =
                self.0.names.get(set.slots.clone())?.iter().map(|name| Node::from_text(name));
            Some((set.name(), Node::from_items(names)))
        });
        let steps = self.0.steps.iter().map(|(name, step)| {
            let mut step = step.clone();
            let settings = step.settings().map(|(key, value)| (key.to_lowercase(), value));
            let given = settings
                .iter()
                .filter_map(|(key, value)| Some((&**key, Node::from_text(value.as_ref()?))));
            (name.as_str(), Node::from_fields(given))
        });
        [("pieceNames", Node::from_fields(names)), ("steps", Node::from_fields(steps))]
    }

    /// `position` as a KPuzzle pattern, on one line.
    ///
    /// # Errors
    ///
    /// [`InputError`] if it is illegal, or another puzzle's.
    pub fn to_pattern(&self, position: &Position) -> Result<String, InputError> {
        self.0.check_position(position)?;
        Ok(self.pattern(position).to_line())
    }

    fn rows_of_move(&self, effect: &Effect) -> Node {
        Node::from_fields(self.sets().iter().map(|set| {
            let arrivals = &effect.0[set.slots.clone()];
            let sources =
                arrivals.iter().map(|arrival| usize::from(arrival.source) - set.slots.start);
            let twists = arrivals.iter().map(|arrival| arrival.twist);
            let rows = [
                ("permutation", Node::from_numbers(sources)),
                ("orientationDelta", Node::from_numbers(twists)),
            ];
            (set.name.as_str(), Node::from_fields(rows))
        }))
    }

    fn pattern(&self, position: &Position) -> Node {
        Node::from_fields(self.sets().iter().map(|set| {
            let pieces = position.of(set);
            let mut rows = vec![
                ("pieces", Node::from_numbers(pieces.iter().map(|piece| piece.label))),
                ("orientation", Node::from_numbers(pieces.iter().map(|piece| piece.twist))),
            ];
            if pieces.iter().any(|piece| piece.modulus != set.twists) {
                let moduli = pieces.iter().map(|piece| piece.modulus % set.twists);
                rows.push(("orientationMod", Node::from_numbers(moduli)));
            }
            (set.name.as_str(), Node::from_fields(rows))
        }))
    }
}
