//! Layout and painting are deferred, so that many changes to an object cost one of each. *Painting*
//! copies an object's state to its scene nodes.

use super::{ObjectId, Stage, group, list, paint, pane, text};

/// A layout can ask for another. What is still unsettled after this many waits for the next frame.
const MAX_LAYOUT_ROUNDS: usize = 16;

/// How much of an object's state has yet to be copied to the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stale {
    Fresh,
    /// Its transform, alpha, grey or visibility.
    Placement,
    /// Its placement, and also what it shows.
    Content,
}

#[derive(Debug, Default)]
pub(super) struct Backlog {
    layouts: Vec<ObjectId>,
    /// Layouts that wait for the next call.
    postponed: Vec<ObjectId>,
    paintings: Vec<ObjectId>,
}

impl Stage {
    /// Has the object laid out before it is next drawn, hit or measured.
    pub(super) fn request_layout(&mut self, id: ObjectId) {
        if !std::mem::replace(&mut self.objects[id].awaits_layout, true) {
            self.backlog.layouts.push(id);
        }
    }

    /// Requests a layout when this call ends, so that the game can answer its events first.
    pub(super) fn request_layout_later(&mut self, id: ObjectId) {
        self.backlog.postponed.push(id);
    }

    pub(super) fn take_up_postponed(&mut self) {
        while let Some(id) = self.backlog.postponed.pop() {
            if self.objects.get(id).is_some() {
                self.request_layout(id);
            }
        }
    }

    /// Borrows an object to change its placement, and queues it for painting.
    pub(super) fn edit(&mut self, id: ObjectId) -> &mut super::Object {
        self.mark(id, Stale::Placement)
    }

    /// Borrows an object to change what it shows, and queues it for painting.
    pub(super) fn repaint(&mut self, id: ObjectId) -> &mut super::Object {
        self.mark(id, Stale::Content)
    }

    /// Runs the layouts, and then tells the scene what has changed.
    pub(crate) fn flush(&mut self) {
        self.run_layouts();
        while let Some(id) = self.backlog.paintings.pop() {
            let Some(object) = self.objects.get_mut(id) else { continue };
            let stale = std::mem::replace(&mut object.stale, Stale::Fresh);
            paint::paint_object(self, id, stale).unwrap_or_else(|error| self.fail(error));
        }
    }

    /// Runs the requested layouts. Any that a limit stops are kept for the next call.
    pub(crate) fn run_layouts(&mut self) {
        for _ in 0..MAX_LAYOUT_ROUNDS {
            if self.backlog.layouts.is_empty() || self.check().is_err() {
                return;
            }
            let mut due = std::mem::take(&mut self.backlog.layouts).into_iter();
            while self.check().is_ok()
                && let Some(id) = due.next()
            {
                let spent = self.steps_spent();
                self.run_layout(id);
                if self.deserves_retry(spent) {
                    self.request_layout_later(id);
                }
            }
            self.backlog.layouts.extend(due);
        }
    }

    /// Lays one object out now, if its layout was requested.
    pub(super) fn run_layout(&mut self, id: ObjectId) {
        if !self.objects.get_mut(id).is_some_and(|one| std::mem::take(&mut one.awaits_layout)) {
            return;
        }
        if self.fields.contains_key(id) {
            text::lay_out_text(self, id);
        } else if self.groups.contains_key(id) {
            group::lay_out_group(self, id);
        } else if self.lists.contains_key(id) {
            list::lay_out_list(self, id);
        } else {
            pane::measure_content(self, id);
        }
    }

    fn mark(&mut self, id: ObjectId, stale: Stale) -> &mut super::Object {
        let object = &mut self.objects[id];
        if object.stale == Stale::Fresh {
            self.backlog.paintings.push(id);
        }
        object.stale = object.stale.max(stale);
        object
    }
}
