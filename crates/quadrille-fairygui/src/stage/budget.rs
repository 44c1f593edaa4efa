//! Bounds the work of one call, whatever a package asks for.
//!
//! A *call* is one `Ui::act`, and its work is counted in *steps*. It may spend `Ui::MAX_STEPS`,
//! plus enough to lay out what already existed a few times over, so that a large UI can still be
//! resized or translated.

use super::{ObjectId, Stage, object, on_stage};
use crate::{Error, Ui};

/// What building an object or laying it out costs, as steps.
pub(super) const STEPS_PER_OBJECT: usize = 16;
/// How many times a call may lay out again all that existed before it, on top of its own steps.
const ALLOWED_RELAYOUTS: usize = 4;

#[derive(Debug, Default)]
pub(super) struct Budget {
    objects: usize,
    steps: usize,
    chain: usize,
    failure: Option<Error>,
    calls: u64,
    /// The steps that it would take to lay out all existing objects and texts.
    existing_work: usize,
    /// `existing_work` as it was when this call began.
    existing_work_at_start: usize,
}

impl Stage {
    /// Ends a call: destroys what it discarded, and reports what stopped it.
    pub(crate) fn finish_call(&mut self) -> Result<(), Error> {
        on_stage::settle_departures(self);
        object::destroy_discarded(self);
        self.take_up_postponed();
        let Budget { calls, existing_work, .. } = self.budget;
        let next = Budget {
            calls: calls + 1,
            existing_work,
            existing_work_at_start: existing_work,
            ..Budget::default()
        };
        std::mem::replace(&mut self.budget, next).failure.map_or(Ok(()), Err)
    }

    pub(super) fn call_number(&self) -> u64 {
        self.budget.calls
    }

    pub(super) fn change_existing_work(&mut self, earlier: usize, now: usize) {
        self.budget.existing_work = self.budget.existing_work + now - earlier;
    }

    pub(super) fn steps_spent(&self) -> usize {
        self.budget.steps
    }

    /// Whether work that began when `spent` steps were gone ran out of budget because of earlier
    /// work, and not because of its own size.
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

    /// Charges for work on an object. Returns false if the call has failed, in which case the work
    /// should be skipped.
    pub(super) fn spend(&mut self, id: ObjectId, steps: usize) -> bool {
        self.budget.steps = self.budget.steps.saturating_add(steps);
        if self.budget.steps
            > Ui::MAX_STEPS + ALLOWED_RELAYOUTS * self.budget.existing_work_at_start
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
