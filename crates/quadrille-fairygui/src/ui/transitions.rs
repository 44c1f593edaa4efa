//! Transitions and tweens.

use quadrille_draw::glam::Vec4;

use super::Ui;
use crate::{
    Ease, Error, Goal, ObjectId, Playback, TweenId,
    format::{Easing, Key, Property, Timing},
    stage::{
        numbers::pair,
        transition,
        transition::{TransitionId, run, run::Ending},
        tween,
        tween::{Cause, Tween},
        widget::gauge,
    },
};

/// # Transitions and tweens
///
/// Transitions and tweens move with [`Ui::advance`], and no result depends on the frame rate. Times
/// are in seconds.
impl Ui {
    /// The names of a component's transitions.
    pub fn transitions(&self, id: ObjectId) -> Result<Vec<&str>, Error> {
        self.object(id)?;
        Ok(transition::all(&self.stage, id).iter().map(|one| &*one.design.name).collect())
    }

    /// How many seconds one round of a transition takes, not counting nested transitions. It is
    /// infinite if any key repeats for ever.
    pub fn transition_duration(&self, id: ObjectId, name: &str) -> Result<f32, Error> {
        let keys = &transition::get(&self.stage, self.transition(id, name)?).design.keys;
        let end = |key: &Key| {
            key.time + key.tween.as_ref().map_or(0.0, |tween| tween.timing.length() as f32)
        };
        Ok(keys.iter().map(end).fold(0.0, f32::max))
    }

    /// Plays a transition once. If it is already playing, that run is finished first.
    pub fn play_transition(&mut self, id: ObjectId, name: &str) -> Result<(), Error> {
        self.play_transition_with(id, name, Playback::default())
    }

    /// Plays a transition with repeats, after a delay, in reverse, or only in part. If it is
    /// already playing, that run is finished first.
    pub fn play_transition_with(
        &mut self,
        id: ObjectId,
        name: &str,
        playback: Playback,
    ) -> Result<(), Error> {
        let transition = self.transition(id, name)?;
        self.act(|stage| run::play(stage, transition, playback))
    }

    /// Whether a transition is playing, waiting or paused.
    pub fn is_transition_playing(&self, id: ObjectId, name: &str) -> Result<bool, Error> {
        Ok(run::number(&self.stage, self.transition(id, name)?).is_some())
    }

    /// Stops a transition where it is, with no event.
    pub fn stop_transition(&mut self, id: ObjectId, name: &str) -> Result<(), Error> {
        let transition = self.transition(id, name)?;
        self.act(|stage| run::stop(stage, transition, Ending::InPlace))
    }

    /// Ends a transition now, with the last value of every key. Its remaining labels are reported, but not its sounds.
    pub fn finish_transition(&mut self, id: ObjectId, name: &str) -> Result<(), Error> {
        let transition = self.transition(id, name)?;
        self.act(|stage| run::stop(stage, transition, Ending::Finish))
    }

    /// Whether a transition is paused: see [`Ui::set_transition_paused`].
    pub fn is_transition_paused(&self, id: ObjectId, name: &str) -> Result<bool, Error> {
        Ok(run::is_paused(&self.stage, self.transition(id, name)?))
    }

    /// Pauses or resumes a transition that is playing, together with the transitions nested in it
    /// and the movie clips that it has keys for.
    pub fn set_transition_paused(
        &mut self,
        id: ObjectId,
        name: &str,
        paused: bool,
    ) -> Result<(), Error> {
        let transition = self.transition(id, name)?;
        self.act(|stage| run::set_paused(stage, transition, paused))
    }

    /// How fast a transition plays, where 1 is the designed speed.
    pub fn time_scale(&self, id: ObjectId, name: &str) -> Result<f32, Error> {
        Ok(transition::get(&self.stage, self.transition(id, name)?).time_scale)
    }

    /// Sets how fast a transition plays from now on, from 0 to 1,000. The designed speed is 1.
    pub fn set_time_scale(&mut self, id: ObjectId, name: &str, scale: f32) -> Result<(), Error> {
        let transition = self.transition(id, name)?;
        self.act(|stage| {
            transition::set_time_scale(
                stage,
                transition,
                if scale > 0.0 { scale.min(1000.0) } else { 0.0 },
            )
        })
    }

    /// Tweens a property of an object from its present value to `goal`, replacing any tween of that
    /// property. [`Event::TweenEnded`](crate::Event::TweenEnded) reports the end.
    pub fn play_tween(
        &mut self,
        id: ObjectId,
        goal: Goal,
        seconds: f32,
        ease: Ease,
    ) -> Result<TweenId, Error> {
        self.object(id)?;
        let (property, to) = match goal {
            Goal::Position(position) => (Property::Position, pair(position)),
            Goal::Size(size) => (Property::Size, pair(size)),
            Goal::Scale(scale) => (Property::Scale, pair(scale)),
            Goal::Rotation(degrees) => (Property::Rotation, Vec4::splat(degrees)),
            Goal::Alpha(alpha) => (Property::Alpha, Vec4::splat(alpha)),
            Goal::Color(color) => self.color(id).map(|_| (Property::Color, color.to_vec4()))?,
            Goal::Value(_) => self.value(id).map(|_| (Property::Progress, Vec4::ONE))?,
        };
        self.act(|stage| {
            if let Goal::Value(value) = goal {
                gauge::aim_at(stage, id, value);
            }
            let timing = Timing::once(Easing::Named(ease), seconds);
            let played = tween::next_id(stage);
            tween::start(
                stage,
                id,
                Tween { property, to, timing, delay: 0.0, cause: Cause::Game(played) },
            );
            played
        })
    }

    pub(super) fn transition(&self, id: ObjectId, name: &str) -> Result<TransitionId, Error> {
        self.object(id)?;
        let unknown = || {
            Error::not_found(
                self.stage.objects.label(id),
                "transition",
                name,
                self.transitions(id).unwrap_or_default(),
            )
        };
        transition::named(&self.stage, id, name).ok_or_else(unknown)
    }
}
