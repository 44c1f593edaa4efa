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
/// They move with [`Ui::advance`], and no result depends on the frame rate. Times are in seconds.
impl Ui {
    /// The names of a component's transitions.
    pub fn transitions(&self, id: ObjectId) -> Result<Vec<&str>, Error> {
        self.object(id)?;
        Ok(transition::all(&self.stage, id).iter().map(|one| &*one.design.name).collect())
    }

    /// How long a round of a transition's own keys takes: infinite if any repeats for ever.
    pub fn transition_duration(&self, id: ObjectId, name: &str) -> Result<f32, Error> {
        let keys = &transition::get(&self.stage, self.transition(id, name)?).design.keys;
        let end = |key: &Key| {
            key.time + key.tween.as_ref().map_or(0.0, |tween| tween.timing.length() as f32)
        };
        Ok(keys.iter().map(end).fold(0.0, f32::max))
    }

    /// Plays a transition once. One that is playing already is finished first.
    pub fn play_transition(&mut self, id: ObjectId, name: &str) -> Result<(), Error> {
        self.play_transition_with(id, name, Playback::default())
    }

    /// The same with repeats, a delay, in reverse, or only in part.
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

    /// What [`Ui::set_transition_paused`] set.
    pub fn is_transition_paused(&self, id: ObjectId, name: &str) -> Result<bool, Error> {
        Ok(run::is_paused(&self.stage, self.transition(id, name)?))
    }

    /// Freezes a transition that is playing, with those nested in it and the clips that it has keys for; or lets it go on.
    pub fn set_transition_paused(
        &mut self,
        id: ObjectId,
        name: &str,
        paused: bool,
    ) -> Result<(), Error> {
        let transition = self.transition(id, name)?;
        self.act(|stage| run::set_paused(stage, transition, paused))
    }

    /// What [`Ui::set_time_scale`] set.
    pub fn time_scale(&self, id: ObjectId, name: &str) -> Result<f32, Error> {
        Ok(transition::get(&self.stage, self.transition(id, name)?).time_scale)
    }

    /// Sets how fast a transition plays, from now on: from 0 to 1,000.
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

    /// Takes a property from its present value to another, in place of any tween that it has.
    /// [`Event::TweenEnded`](crate::Event::TweenEnded) follows.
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
