//! The cases of a step: the positions in which it can begin, up to its free moves.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};
use quarterturn_core::control::Limits;
use quarterturn_perm::{Group, Perm};
use rand::Rng;

use crate::error::{check_limit, of_group};
use crate::goal::{Centres, kept, mask, set_up};
use crate::model::{Colours, Model, Point, Reach, Shuffle, recolouring, widened};
use crate::moves::MoveSet;
use crate::{InputError, Position, SolveError, TurnMetric, Twisty};

/// The most positions that are gone through to list the cases.
const MAX_POSITIONS: usize = 2_000_000;

/// The positions in which the step before is done. They have all the definition's pieces.
#[derive(Debug)]
pub(crate) struct Beginnings {
    model: Model,
    /// They make all those positions, and no others.
    generators: Vec<Shuffle>,
    reach: Reach,
    /// The colour that the step sees, for each of the model's.
    classes: Colours,
    free: Vec<Shuffle>,
    /// A free move after a solution solves what the same solution does under other colours. These are those.
    recolourings: Vec<Colours>,
}

impl Beginnings {
    fn new(puzzle: &Twisty, limits: &Limits) -> Result<Self, SolveError> {
        let (chosen, parts, monitor) = (&*puzzle.0, puzzle.parts(), set_up(limits));
        let before = chosen.step.after.as_ref().map(|name| parts.step(name)).transpose()?;
        let subgroup = before.and_then(|step| step.subgroup.as_ref());
        let subgroup =
            subgroup.map(|list| MoveSet::listed(parts, list, TurnMetric::Turns)).transpose()?;
        let free = chosen.leeway.free.iter().flat_map(|moves| &moves.families);
        let others = Vec::from_iter(free.map(|family| family.effect.clone()));
        let model =
            Model::new(parts, &parts.solved, &chosen.moves, subgroup.as_ref(), &others, &monitor)?;

        let done = match before {
            Some(step) => mask(parts, step, None, &Centres::of_step(parts, step)?)?
                .unwrap_or_else(|| parts.solved.clone()),
            None => Centres::of_step(parts, &chosen.step)?.alone(parts),
        };
        let generators = match &model.subgroup {
            Some(moves) => moves.clone(),
            None => keeping(&model, &model.classes_in(&done), limits)?,
        };
        let classes = model.classes_in(chosen.labels.origin()?);
        let free = chosen.leeway.free.as_ref().map(|moves| model.compile(moves, &monitor));
        let free = free.transpose()?.unwrap_or_default();
        let recolourings =
            free.iter().filter_map(|mv| recolouring(&mv.applied_to(&classes), &classes));
        Ok(Self {
            reach: Reach::new(&model.goal, &generators, &model.bars, limits).map_err(of_group)?,
            recolourings: recolourings.filter(|_| model.bars.is_empty()).collect(),
            model,
            generators,
            classes,
            free,
        })
    }

    fn seen(&self, colours: &[Point]) -> Colours {
        recoloured(colours, &self.classes)
    }

    /// What each of `moves` that is legal makes of `colours`.
    fn next(&self, colours: &[Point], moves: &[Shuffle]) -> impl Iterator<Item = Colours> {
        let is_legal = |mv: &&Shuffle| {
            self.model.bars.iter().all(|bar| bar.allows(|it| colours[it].into(), mv))
        };
        moves.iter().filter(is_legal).map(|mv| mv.applied_to(colours))
    }

    /// All that is of one case with `seen`, as the step sees it.
    fn case_of(&self, seen: Colours) -> Result<IndexSet<Colours>, InputError> {
        let (mut case, mut done) = (IndexSet::from([seen]), 0);
        while let Some(seen) = case.get_index(done).cloned() {
            case.extend(self.next(&seen, &self.free));
            case.extend(self.recolourings.iter().map(|new| recoloured(&seen, new)));
            check_limit("the number of positions in a case", case.len(), MAX_POSITIONS)?;
            done += 1;
        }
        Ok(case)
    }

    /// One of them. Each case is as likely as any other, and so is each position of a case.
    pub(crate) fn random(&self, rng: &mut impl Rng) -> Result<Position, InputError> {
        loop {
            let colours = self.reach.random(rng);
            // A case that has more positions comes up more often, so it is kept as much more seldom.
            if rng.random_range(0..self.case_of(self.seen(&colours))?.len() as u64) == 0 {
                return Ok(self.model.position(&colours));
            }
        }
    }
}

fn recoloured(colours: &[Point], new: &[Point]) -> Colours {
    colours.iter().map(|&colour| new[usize::from(colour)]).collect()
}

/// Generators of all that the model's moves can do without changing the look of `classes`.
fn keeping(model: &Model, classes: &Colours, limits: &Limits) -> Result<Vec<Shuffle>, SolveError> {
    if model.moves.iter().all(|mv| mv.applied_to(classes) == *classes) {
        return Ok(model.moves.to_vec());
    } else if !model.bars.is_empty() {
        let what = "a step after another, where some moves can be illegal,".to_owned();
        let advice = "give the earlier step as a subgroup";
        return Err(InputError::Unsupported { what, advice }.into());
    }
    let moves = model.moves.iter().filter(|mv| mv.is_generator).map(Shuffle::to_perm);
    let group = Group::builder(moves).degree(model.len()).limits(limits.clone()).build();
    let group =
        group.and_then(|all| all.colouring_stabiliser(&widened(classes))).map_err(of_group)?;
    let shuffle = |perm: &Perm| model.moves[0].with_perm(perm);
    Ok(group.generators().iter().map(shuffle).collect())
}

impl Twisty {
    pub(crate) fn beginnings(&self, limits: &Limits) -> Result<&Beginnings, SolveError> {
        kept(&self.0.beginnings, || Beginnings::new(self, limits))
    }

    /// A position for each case of its [step](crate::TwistyBuilder::step), with the solved one first and then by
    /// how much is wrong.
    ///
    /// The positions are those that its moves can make with the step [before](crate::Step::after) done. Two are
    /// of one case if the step cannot tell them apart, or if the same moves solve both between
    /// [free](crate::TwistyBuilder::free) ones. Mirror images and inverses are cases of their own.
    ///
    /// ```
    /// use quarterturn::search::Limits;
    /// use quarterturn::twisty::{Definition, Solver, Twisty};
    ///
    /// let corners = Twisty::builder(&Definition::cube(3)?).step("oll").only("CORNER").build()?;
    /// let (cases, solver) = (corners.cases(&Limits::new())?, Solver::new(&corners));
    /// assert_eq!((cases.len(), solver.solve(&cases[0])?.cost()), (8, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`SolveError`] if a limit is passed, the step has over 2,000,000 positions, or its goal is a subgroup.
    pub fn cases(&self, limits: &Limits) -> Result<Vec<Position>, SolveError> {
        let limits = &limits.clone().started();
        if self.0.subgroup.is_some() {
            let what = "a list of the cases of a subgroup".to_owned();
            return Err(
                InputError::Unsupported { what, advice: "count its cosets by layers" }.into()
            );
        }
        let (all, monitor) = (self.beginnings(limits)?, set_up(limits));
        let Beginnings { model, generators, classes, .. } = all;
        let count = Reach::new(classes, generators, &model.bars, limits).map_err(of_group)?.count();
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        check_limit(
            "the number of positions of a step whose cases are listed",
            count,
            MAX_POSITIONS,
        )?;
        monitor.afford(count as u64 * (6 * model.len() as u64 + 256))?;

        // For each position that the step can tell from the others, one with all its pieces.
        let (mut positions, mut done) =
            (IndexMap::from([(classes.clone(), model.goal.clone())]), 0);
        while positions.len() < count {
            let colours = positions[done].clone();
            all.next(&colours, generators)
                .for_each(|next| _ = positions.entry(all.seen(&next)).or_insert(next));
            monitor.charge(1)?;
            done += 1;
        }
        let wrong =
            |seen: &Colours| seen.iter().zip(classes).filter(|(own, home)| own != home).count();
        let mut in_order = Vec::from_iter(&positions);
        in_order.sort_by_cached_key(|&(seen, _)| (wrong(seen), seen));
        let (mut cases, mut listed) = (Vec::new(), HashSet::new());
        for (seen, colours) in in_order {
            if !listed.contains(seen) {
                listed.extend(all.case_of(seen.clone())?);
                cases.push(model.position(colours));
                monitor.charge(1)?;
            }
        }
        Ok(cases)
    }
}
