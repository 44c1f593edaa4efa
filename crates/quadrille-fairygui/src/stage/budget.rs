//! Bounds the work of one call, whatever a package asks for.

use super::{ObjectId, Stage, object, presence};
use crate::{Error, Ui};

/// What building an object or laying it out costs, as steps.
pub(super) const STEPS_PER_OBJECT: usize = 16;
/// How often a call may redo all that stood before it, on top of its own steps.
const REDOINGS: usize = 4;

#[derive(Debug, Default)]
pub(super) struct Budget {
    objects: usize,
    steps: usize,
    chain: usize,
    failure: Option<Error>,
    calls: u64,
    /// The steps that all objects and texts stand for, and what those did when this call began.
    standing: usize,
    stood: usize,
}

impl Stage {
    /// Ends a call: destroys what it discarded, and reports what stopped it.
    pub(crate) fn finish_call(&mut self) -> Result<(), Error> {
        presence::settle_departures(self);
        object::destroy_discarded(self);
        self.take_up_postponed();
        let Budget { calls, standing, .. } = self.budget;
        let next = Budget { calls: calls + 1, standing, stood: standing, ..Budget::default() };
        std::mem::replace(&mut self.budget, next).failure.map_or(Ok(()), Err)
    }

    pub(super) fn call_number(&self) -> u64 {
        self.budget.calls
    }

    pub(super) fn change_standing_work(&mut self, earlier: usize, now: usize) {
        self.budget.standing = self.budget.standing + now - earlier;
    }

    pub(super) fn steps_spent(&self) -> usize {
        self.budget.steps
    }

    /// Whether work that began after so many steps was stopped by what came before it, and not by its own size.
    pub(super) fn deserves_retry(&self, spent: usize) -> bool {
        matches!(self.budget.failure, Some(Error::TooManySteps { .. }))
            && self.budget.steps - spent < Ui::MAX_STEPS / 2
    }

    /// Stops all reactions for the rest of the call. The first cause is kept.
    pub(super) fn fail(&mut self, error: impl Into<Error>) {
        self.budget.failure.get_or_insert(error.into());
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        self.budget.failure.clone().map_or(Ok(()), Err)
    }

    /// Whether there is time for this much work on an object.
    pub(super) fn spend(&mut self, id: ObjectId, steps: usize) -> bool {
        self.budget.steps = self.budget.steps.saturating_add(steps);
        if self.budget.steps > Ui::MAX_STEPS + REDOINGS * self.budget.stood
            && self.budget.failure.is_none()
        {
            self.fail(Error::TooManySteps { object: self.objects.label(id) });
        }
        self.budget.failure.is_none()
    }

    pub(super) fn count_object(&mut self, parent: ObjectId) -> Result<(), Error> {
        self.budget.objects += 1;
        let object =
            || self.building.first().map_or_else(|| self.objects.label(parent), |top| top.label());
        if self.budget.objects > Ui::MAX_OBJECTS {
            return Err(Error::TooManyObjects { object: object() });
        }
        if self.objects[parent].depth >= Ui::MAX_DEPTH {
            return Err(Error::TooDeep { object: object() });
        }
        self.check()
    }

    /// Runs a change that may set off others, unless a limit has been passed.
    pub(super) fn react(&mut self, id: ObjectId, change: impl FnOnce(&mut Self)) {
        if self.budget.chain >= Ui::MAX_CHAIN && self.budget.failure.is_none() {
            self.fail(Error::ChainTooLong { object: self.objects.label(id) });
        }
        if self.spend(id, 1) {
            self.budget.chain += 1;
            change(self);
            self.budget.chain -= 1;
        }
    }
}
