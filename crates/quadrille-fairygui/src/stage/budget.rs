//! Bounds the work of one call, whatever a package asks for.

use super::{ObjectId, Stage, object};
use crate::{Error, Ui};

#[derive(Debug, Default)]
pub(super) struct Budget {
    objects: usize,
    steps: usize,
    chain: usize,
    failure: Option<Error>,
}

impl Stage {
    /// Ends a call: destroys what it discarded, and reports what stopped it.
    pub(crate) fn finish_call(&mut self) -> Result<(), Error> {
        object::destroy_discarded(self);
        std::mem::take(&mut self.budget).failure.map_or(Ok(()), Err)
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
        if self.budget.steps > Ui::MAX_STEPS && self.budget.failure.is_none() {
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
