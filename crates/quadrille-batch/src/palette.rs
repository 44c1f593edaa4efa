//! Numbers the distinct materials, so that an item stores four bytes and not a whole material.

use quadrille_draw::Material;
use rustc_hash::FxHashMap;

/// This many materials are found sooner by comparing than by hashing.
const SEARCHED: usize = 8;

/// A material's place in a [`Palette`].
pub(crate) type Kind = u32;

/// The distinct materials in use. A kind is given to another material once its last user is gone.
#[derive(Clone, Debug, Default)]
pub(crate) struct Palette {
    materials: Vec<Material>,
    users: Vec<u32>,
    free: Vec<Kind>,
    /// The kinds in use from `SEARCHED` on. Lower ones are found by a linear search.
    later_kinds: FxHashMap<Material, Kind>,
}

impl Palette {
    /// The material of each kind.
    #[inline]
    pub(crate) fn materials(&self) -> &[Material] {
        &self.materials
    }

    /// The kind of a material, which gains a user.
    #[inline]
    pub(crate) fn acquire(&mut self, material: &Material) -> Kind {
        let is_it = |(known, &users): (&Material, &u32)| {
            known.texture == material.texture && users > 0 && equal(known, material)
        };
        let found = self.materials.iter().zip(&self.users).take(SEARCHED).position(is_it);
        let kind = found.map_or_else(|| self.look_up_or_add(material), |kind| kind as Kind);
        self.users[kind as usize] += 1;
        kind
    }

    #[inline]
    pub(crate) fn release(&mut self, kind: Kind) {
        self.users[kind as usize] -= 1;
        if self.users[kind as usize] == 0 {
            self.free.push(kind);
            if kind as usize >= SEARCHED {
                self.later_kinds.remove(&self.materials[kind as usize]);
            }
        }
    }

    fn look_up_or_add(&mut self, material: &Material) -> Kind {
        if let Some(&kind) = self.later_kinds.get(material) {
            return kind;
        }
        let kind = self.free.pop().unwrap_or_else(|| {
            self.materials.push(*material);
            self.users.push(0);
            self.users.len() as Kind - 1
        });
        self.materials[kind as usize] = *material;
        if kind as usize >= SEARCHED {
            self.later_kinds.insert(*material, kind);
        }
        kind
    }
}

impl std::ops::Index<Kind> for Palette {
    type Output = Material;

    #[inline]
    fn index(&self, kind: Kind) -> &Material {
        &self.materials[kind as usize]
    }
}

/// Not inlined, because the search would then load every field of a material before it compares the
/// texture, which rules most of them out.
#[inline(never)]
fn equal(one: &Material, other: &Material) -> bool {
    one == other
}
