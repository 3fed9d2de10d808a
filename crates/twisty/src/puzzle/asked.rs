//! Choosing the goals that a solver searches for, where it has free moves or a neutral goal.

use std::sync::Arc;

use super::leeway::{Endings, Leeway};
use crate::goal::{Centres, Goals, Labels, views};
use crate::moves::MoveSet;
use crate::{Definition, InputError, Orientation, Position, Step, TurnMetric};

/// All that a builder has worked out but the leeway.
pub(super) struct Asked<'a> {
    pub(super) definition: &'a Definition,
    pub(super) moves: &'a Arc<MoveSet>,
    pub(super) labels: &'a Labels,
    pub(super) given: &'a Arc<[Position]>,
    /// With the subgroup, if there is one. There are then no free moves.
    pub(super) goals: &'a Arc<Goals>,
    pub(super) subgroup: Option<&'a MoveSet>,
    pub(super) orientation: Orientation,
    pub(super) step: &'a Step,
    pub(super) is_neutral: bool,
    pub(super) is_lenient: bool,
    pub(super) free_moves_are_the_steps: bool,
}

impl Asked<'_> {
    pub(super) fn leeway(&self) -> Result<Leeway, InputError> {
        let parts = &*self.definition.0;
        let free = MoveSet::listed(
            parts,
            self.step.free.as_deref().unwrap_or_default(),
            TurnMetric::Turns,
        )?;
        let free = (!free.members.is_empty()).then_some(free);
        let aims = vec![Arc::clone(self.goals)];
        let mut leeway =
            Leeway { free: None, regrips: None, views: Vec::new(), aims, endings: None };
        if let Some(free) = free {
            self.add_free(&mut leeway, free)?;
        }
        if self.is_neutral {
            self.add_views(&mut leeway)?;
        }
        Ok(leeway)
    }

    fn goals(
        &self,
        orientation: Orientation,
        widening: Option<&MoveSet>,
    ) -> Result<Arc<Goals>, InputError> {
        Goals::new(self.definition, self.moves, self.given, orientation, widening).map(Arc::new)
    }

    fn add_free(&self, leeway: &mut Leeway, free: MoveSet) -> Result<(), InputError> {
        let (parts, widened) = (&*self.definition.0, self.goals(self.orientation, Some(&free))?);
        let may_recolour = !self.is_neutral
            && self.given.len() == 1
            && !parts.has_rules()
            && widened.large_subgroup().is_none();
        if may_recolour && self.free_moves_are_the_steps {
            // A step's last turn is of its own layer, wherever a solution has taken that.
            let ends = self.goals(Orientation::Fixed, Some(&free))?;
            leeway.endings = Endings::of(parts, &ends, Centres::default());
            let rotations = parts.rotation_names().join(",");
            leeway.regrips = Some(MoveSet::listed(parts, &rotations, TurnMetric::Turns)?);
        } else if may_recolour {
            // Where the moves can turn the whole puzzle, there would be an ending for every way to hold it.
            let centres = Centres::of(parts);
            let is_told = match self.orientation {
                Orientation::Any => centres.tell_every_hold,
                Orientation::Fixed => !self.is_lenient || parts.rotation_names().is_empty(),
            };
            if is_told && centres.are_left_by(self.moves) {
                leeway.endings = Endings::of(parts, &widened, centres);
                leeway.aims[0] = self.goals(Orientation::Fixed, None)?;
            }
        }
        if leeway.endings.is_none() {
            (leeway.aims[0], leeway.regrips) = (widened, None);
        }
        leeway.free = Some(free);
        Ok(())
    }

    fn add_views(&self, leeway: &mut Leeway) -> Result<(), InputError> {
        // A goal that may be held any way serves every view, unless a subgroup ties it to some faces.
        let is_shared = self.orientation == Orientation::Any && self.subgroup.is_none();
        for view in
            views(&self.definition.0, self.step.neutral.as_deref(), self.labels, self.subgroup)?
        {
            if !is_shared && !leeway.views.is_empty() {
                let turned = |goal| view.rotation.inverse().applied_to(goal);
                let given = match view.recolouring {
                    Some(_) => self.given.iter().map(turned).collect(),
                    None => Arc::clone(self.given),
                };
                let widening = view.subgroup.as_ref().or(leeway.free.as_ref());
                let goals =
                    Goals::new(self.definition, self.moves, &given, self.orientation, widening)?;
                leeway.aims.push(Arc::new(goals));
            }
            leeway.views.push((view, leeway.aims.len() - 1));
        }
        Ok(())
    }
}
