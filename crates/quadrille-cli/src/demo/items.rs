//! What is in the inventory.

use quadrille::{Color, ColorMatrix, Node};

use super::kit::{Icon, Kit};

pub(super) const COMMON: Color = Color::hex(0x7880b0);
const RARE: Color = Color::hex(0x50a8ff);
const EPIC: Color = Color::hex(0xd078ff);
const FABLED: Color = Color::hex(0xffb040);

#[derive(Clone, Copy)]
pub(super) struct Item {
    icon: Icon,
    pub(super) rarity: Color,
    pub(super) count: u8,
    look: Look,
}

#[derive(Clone, Copy, PartialEq)]
enum Look {
    AsDrawn,
    /// Turned round the colour wheel, where 1 is half a turn.
    Hue(f32),
    Locked,
}

const ITEMS: [(Icon, Color, u8, Look); 22] = [
    (Icon::Sword, FABLED, 1, Look::AsDrawn),
    (Icon::Bow, RARE, 1, Look::AsDrawn),
    (Icon::Shield, EPIC, 1, Look::AsDrawn),
    (Icon::Fan, RARE, 1, Look::AsDrawn),
    (Icon::Ring, FABLED, 1, Look::AsDrawn),
    (Icon::Potion, COMMON, 24, Look::AsDrawn),
    (Icon::Potion, COMMON, 9, Look::Hue(-0.75)),
    (Icon::Potion, RARE, 3, Look::Hue(0.7)),
    (Icon::Potion, EPIC, 2, Look::Hue(-0.4)),
    (Icon::Gourd, COMMON, 5, Look::AsDrawn),
    (Icon::Gem, RARE, 18, Look::AsDrawn),
    (Icon::Gem, RARE, 7, Look::Hue(0.35)),
    (Icon::Gem, EPIC, 4, Look::Hue(0.75)),
    (Icon::Herb, COMMON, 12, Look::AsDrawn),
    (Icon::Herb, COMMON, 31, Look::Hue(-0.5)),
    (Icon::Lantern, COMMON, 2, Look::AsDrawn),
    (Icon::Scroll, RARE, 2, Look::AsDrawn),
    (Icon::Key, EPIC, 1, Look::AsDrawn),
    (Icon::Sword, FABLED, 1, Look::Locked),
    (Icon::Shield, EPIC, 1, Look::Locked),
    (Icon::Fan, RARE, 1, Look::Locked),
    (Icon::Ring, FABLED, 1, Look::Locked),
];

impl Item {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        ITEMS.into_iter().map(|(icon, rarity, count, look)| Self { icon, rarity, count, look })
    }

    pub(super) fn is_locked(&self) -> bool {
        self.look == Look::Locked
    }

    pub(super) fn icon(&self, kit: &Kit, position: [f32; 2], size: f32) -> Node {
        let icon = kit.icon(self.icon, position, size);
        if let Look::Hue(turn) = self.look {
            icon.with_filter(ColorMatrix::IDENTITY.hue(turn))
        } else {
            icon
        }
    }

    /// Its two names, its bonuses, and its lore.
    pub(super) fn words(&self) -> [&'static str; 4] {
        match self.icon {
            Icon::Sword => [
                "落霞剑",
                "Sunset Blade",
                "+142\n+18%",
                "剑身映着最后一缕晚霞。\nIts blade holds the last light of day.",
            ],
            Icon::Bow => {
                ["猎弓", "Hunter's Bow", "+96\n+25%", "It has never lost an arrow in the forest."]
            }
            Icon::Shield => {
                ["星盾", "Star Shield", "+12\n+2%", "Three captains have held the pass behind it."]
            }
            Icon::Fan => ["纸扇", "Paper Fan", "+48\n+31%", "A gift from the guest from afar."],
            Icon::Ring => ["湖之戒", "Lake Ring", "+30\n+40%", "It is never quite dry."],
            Icon::Potion => ["药水", "Potion", "+8\n+1%", "It tastes of its colour."],
            Icon::Gourd => ["桂花酒", "Sweet Wine", "+20\n+5%", "Best under a full moon."],
            Icon::Gem => ["宝石", "Gem", "+15\n+6%", "A smith can set it in a hilt."],
            Icon::Herb => ["月光草", "Moon Grass", "+2\n+3%", "It opens only after dusk."],
            Icon::Lantern => ["灯笼", "Lantern", "+0\n+9%", "For the mountain road."],
            Icon::Scroll => ["剑谱", "Sword Manual", "+55\n+0%", "The last page is missing."],
            _ => ["古塔钥匙", "Pagoda Key", "+1\n+1%", "No one recalls who locked the door."],
        }
    }
}
