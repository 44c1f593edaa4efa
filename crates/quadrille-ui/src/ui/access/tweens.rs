//! Starting and stopping tweens.

use quadrille_scene::Scene;

use crate::{Error, Sequence, TweenId, Ui};

/// # Tweens
impl Ui {
    /// Starts a tween or a sequence. When it comes to a property that an earlier one is moving, it takes
    /// that over, and the earlier one begins nothing more.
    pub fn play_tween(
        &mut self,
        scene: &mut Scene,
        tweens: impl Into<Sequence>,
    ) -> Result<TweenId, Error> {
        Ok(self.tweens.play(scene, &mut self.surface, tweens.into())?)
    }

    /// Whether it is running or waiting.
    pub fn is_tween_playing(&self, tween: TweenId) -> bool {
        self.tweens.is_playing(tween)
    }

    /// Stops it where it is, with no event.
    pub fn stop_tween(&mut self, tween: TweenId) {
        self.tweens.stop(tween);
    }

    /// Ends it now, with the values that its present round would end in.
    pub fn finish_tween(&mut self, scene: &mut Scene, tween: TweenId) {
        self.tweens.finish(scene, &mut self.surface, tween);
    }
}
