//! A design size on a screen of any size.

use quadrille_draw::{Rotation, View, glam::Vec2};

/// How a UI that was designed at one size is scaled for another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fit {
    /// All of the design is in view, and the UI is wider or taller to fill the screen.
    #[default]
    Expand,
    /// The UI is as wide as the design.
    Width,
    /// The UI is as tall as the design.
    Height,
    /// The UI is exactly the design, in the middle of the screen.
    Letterbox,
}

impl Fit {
    /// `screen`, with the scale that fits a design of this many UI units.
    ///
    /// ```
    /// # use quadrille_ui::{Fit, draw::View};
    /// let view = Fit::Expand.view(View::new(2560, 1080), [1280.0, 720.0]);
    /// assert_eq!((view.scale(), view.bounds().size().round().into()), (1.5, [1707.0, 720.0]));
    /// ```
    pub fn view(self, screen: View, design: impl Into<Vec2>) -> View {
        let (room, design) = (screen.size(), design.into());
        let ratios = Vec2::from(room.map(|side| side as f32)) / design;
        let scale = match self {
            Self::Expand | Self::Letterbox => ratios.min_element(),
            Self::Width => ratios.x,
            Self::Height => ratios.y,
        };
        if self != Self::Letterbox {
            return screen.with_scale(scale);
        }
        let size = [0, 1].map(|axis| ((design[axis] * scale).round() as u32).min(room[axis]));
        let mut bars = [0, 1].map(|axis| (room[axis] - size[axis]) / 2);
        if matches!(screen.rotation(), Rotation::Clockwise90 | Rotation::Clockwise270) {
            bars.reverse();
        }
        let [x, y] = [0, 1].map(|axis| screen.origin()[axis].saturating_add(bars[axis]));
        View::new(size[0], size[1])
            .with_scale(scale)
            .with_rotation(screen.rotation())
            .with_origin(x, y)
    }

    /// [`Fit::view`], but the design's sides are swapped when the screen is held the other way up, as in FairyGUI.
    ///
    /// ```
    /// # use quadrille_ui::{Fit, draw::View};
    /// assert_eq!(Fit::Expand.view_either_way(View::new(1080, 1920), [1280.0, 720.0]).scale(), 1.5);
    /// ```
    pub fn view_either_way(self, screen: View, design: impl Into<Vec2>) -> View {
        let ([width, height], design) = (screen.size(), design.into());
        let is_turned = width != height && (width > height) != (design.x > design.y);
        self.view(screen, if is_turned { Vec2::new(design.y, design.x) } else { design })
    }
}
